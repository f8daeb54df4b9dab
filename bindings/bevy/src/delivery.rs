//! From the crowds' logs to markers and observers.

use std::mem::take;

use bevy_ecs::prelude::*;
use mobmind::{AgentId, What};

use crate::markers::Markers;
use crate::tasks::Tasks;
use crate::troop::Notice;
use crate::{
    Arrived, Crowds, Cue, Despawned, Entered, Exited, Mind, Restarted, Returned, Suspended, Task,
    TaskCancelled, TaskStarted,
};

/// Observers may cause more entries. Past this many rounds those wait for the next delivery, so
/// that two observers which answer each other cannot hang a frame.
const ROUNDS: usize = 8;

pub(crate) fn deliver(world: &mut World) {
    for _ in 0..ROUNDS {
        let crowds = world.resource_mut::<Crowds>().into_inner();
        crowds.drain_logs();
        let reloads = take(&mut crowds.reloads);
        if reloads.is_empty()
            && crowds.notices.is_empty()
            && crowds.unsure.is_empty()
            && crowds.faults.is_empty()
        {
            return;
        }
        let mut notices = take(&mut crowds.notices);
        let (unsure, faults) = (take(&mut crowds.unsure), take(&mut crowds.faults));

        refresh_markers(world, &unsure, &notices);
        refresh_tasks(world, unsure, &notices);
        for reloaded in reloads {
            if !reloaded.migration.is_empty() {
                log::warn!("a reload changed running agents:\n{}", reloaded.migration);
            }
            world.trigger(reloaded);
            world.flush();
        }
        for notice in notices.drain(..) {
            announce(world, notice);
        }
        for fault in faults {
            log::error!("{}", fault.error);
            world.trigger(fault);
            world.flush();
        }

        // The buffer is kept for the next step.
        let mut crowds = world.resource_mut::<Crowds>();
        notices.append(&mut crowds.notices);
        crowds.notices = notices;
    }
}

fn refresh_tasks(world: &mut World, mut entities: Vec<Entity>, notices: &[Notice]) {
    let changes = notices.iter().filter(|it| {
        matches!(
            it.what,
            What::TaskStart(_) | What::TaskCancel(_) | What::Despawn
        )
    });
    entities.extend(changes.filter_map(|notice| notice.entity));
    entities.dedup();
    if !entities.is_empty() {
        world.resource_scope(|world, mut tasks: Mut<Tasks>| {
            for entity in entities {
                tasks.refresh(world, entity);
            }
        });
    }
}

fn refresh_markers(world: &mut World, unsure: &[Entity], notices: &[Notice]) {
    if world.resource::<Markers>().is_empty() {
        return;
    }
    let mut entities = unsure.to_vec();
    let moves = notices.iter().filter(|it| !matches!(it.what, What::Cue(_)));
    entities.extend(moves.filter_map(|notice| notice.entity));
    entities.dedup();
    world.resource_scope(|world, mut markers: Mut<Markers>| {
        markers.resolve(world.resource::<Crowds>());
        for entity in entities {
            markers.refresh(world, entity);
        }
    });
}

/// Finds an entity for a replica's new agent.
fn welcome(world: &mut World, index: usize, agent: AgentId) -> Option<()> {
    let crowds = world.resource_mut::<Crowds>().into_inner();
    let troop = crowds.troops[index].as_mut()?;
    troop.arriving.remove(&agent);
    let brain = troop.asset;
    if !crowds.claims.contains_key(&(brain, agent)) {
        world.trigger(Arrived { brain, agent });
        world.flush();
    }
    let mut crowds = world.resource_mut::<Crowds>();
    let entity = *crowds.claims.get(&(brain, agent))?;
    if !crowds.contains(entity) {
        let member = crowds.seat(entity, index, agent)?;
        world.get_entity_mut(entity).ok()?.insert(member);
    }
    refresh_markers(world, &[entity], &[]);
    refresh_tasks(world, vec![entity], &[]);
    Some(())
}

fn announce(world: &mut World, notice: Notice) {
    let Notice {
        entity,
        place: place @ (index, agent),
        what,
        catching_up,
        ticket,
        mut payload,
        brain,
    } = notice;
    if what == What::Spawn {
        welcome(world, index, agent);
        return;
    }
    let crowds = world.resource::<Crowds>();
    let entity = entity.or_else(|| crowds.troops[index].as_ref()?.entity(agent));
    // An earlier observer may have despawned the entity, or given it another mind.
    let Some(entity) = entity.filter(|&entity| crowds.place(entity) == Some(place)) else {
        return;
    };
    for value in &mut payload {
        *value = crowds.localise(index, *value, world.entities());
    }
    macro_rules! trigger {
        ($event:ident, $state:ident) => {
            world.trigger($event {
                entity,
                state: $state,
                catching_up,
                brain,
            })
        };
    }
    match what {
        What::Enter(state) => trigger!(Entered, state),
        What::Exit(state) => trigger!(Exited, state),
        What::Suspend(state) => trigger!(Suspended, state),
        What::Return(state) => trigger!(Returned, state),
        What::TaskStart(id) if let Some(ticket) = ticket => {
            let task = Task {
                brain,
                id,
                ticket,
                args: payload,
                age: 0.0,
            };
            world.trigger(TaskStarted { entity, task });
        }
        What::TaskCancel(task) if let Some(ticket) = ticket => world.trigger(TaskCancelled {
            entity,
            task,
            ticket,
            brain,
        }),
        What::Restart => world.trigger(Restarted { entity }),
        What::Cue(cue) => world.trigger(Cue {
            entity,
            cue,
            payload,
            brain,
        }),
        What::Despawn => {
            world.trigger(Despawned { entity });
            world.flush();
            // An observer may have given it another mind.
            if world.resource::<Crowds>().place(entity) == Some(place) {
                world.commands().entity(entity).try_remove::<Mind>();
            }
        }
        _ => {}
    }
    // Each observer sees what the commands of those before it did.
    world.flush();
}
