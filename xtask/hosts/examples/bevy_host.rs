//! Plays a scenario on the entities of a headless Bevy app, and prints what its observers hear.

use std::collections::HashMap;
use std::process::ExitCode;
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_mobmind::{
    BrainAsset, BrainValue, CrowdError, Crowds, Cue, Entered, Exited, Fault, Mind, MobmindApp,
    MobmindPlugin, Reloaded, Returned, Suspended, TaskCancelled, TaskStarted,
};
use bevy_time::Time;
use mobmind::scenario::{Happening, Host, HostError};
use mobmind::{Agent, AgentId, Brain, Crowd, Error, Snapshot, Squads, Ticket, Value};
use mobmind_hosts::cast::{Cast, FIRST, Place, Saved};

type Outcome<T = ()> = Result<T, HostError>;

#[derive(Resource, Default)]
struct Heard {
    log: Vec<(Entity, Happening)>,
    fault: Option<String>,
    migration: String,
}

/// The component of every task. The scenario gives the answers.
struct Awaited;

struct BevyHost {
    app: App,
    cast: Cast,
    /// One for each crowd.
    brains: Vec<Handle<BrainAsset>>,
    places: HashMap<Entity, Place>,
    /// A living entity for each id that the scenario has named. Bevy would forget any other.
    extras: HashMap<u64, Entity>,
}

fn hear<E: EntityEvent>(app: &mut App, describe: fn(&E) -> Happening) {
    app.add_observer(move |on: On<E>, mut heard: ResMut<Heard>| {
        heard.log.push((on.event_target(), describe(&on)));
    });
}

impl BevyHost {
    fn new() -> Self {
        let mut app = App::new();
        app.add_plugins((
            TaskPoolPlugin::default(),
            AssetPlugin::default(),
            MobmindPlugin,
        ))
        .init_resource::<Time>()
        .init_resource::<Heard>()
        .add_observer(|on: On<Fault>, mut heard: ResMut<Heard>| {
            heard.fault = Some(on.error.to_string())
        })
        .add_observer(|on: On<Reloaded>, mut heard: ResMut<Heard>| {
            heard.migration = on.migration.to_string()
        });
        hear::<Entered>(&mut app, |on| Happening::Enter(on.path().into()));
        hear::<Exited>(&mut app, |on| Happening::Exit(on.path().into()));
        hear::<Suspended>(&mut app, |on| Happening::Suspend(on.path().into()));
        hear::<Returned>(&mut app, |on| Happening::Return(on.path().into()));
        hear::<Cue>(&mut app, |on| {
            Happening::Emit(on.name().into(), on.payload().into())
        });
        hear::<TaskStarted>(&mut app, |on| {
            Happening::Start(on.task.name().into(), on.task.args().into())
        });
        hear::<TaskCancelled>(&mut app, |on| Happening::Cancel(on.name().into()));
        Self {
            app,
            cast: Cast::default(),
            brains: Vec::new(),
            places: HashMap::new(),
            extras: HashMap::new(),
        }
    }

    fn entity(&self) -> Entity {
        let found = self.places.iter().find(|it| *it.1 == self.cast.selected);
        found.map_or(Entity::PLACEHOLDER, |it| *it.0)
    }

    fn for_world(&mut self, value: Value) -> Value {
        let Value::Entity(id) = value else {
            return value;
        };
        let spawn = || self.app.world_mut().spawn_empty().id();
        self.extras.entry(id).or_insert_with(spawn).to_value()
    }

    fn for_scenario(&self, value: Value) -> Value {
        let found = self
            .extras
            .iter()
            .find(|(_, entity)| entity.to_value() == value);
        found.map_or(value, |(&id, _)| Value::Entity(id))
    }

    /// A copy of a crowd that holds the scenario's ids.
    fn as_written(&mut self, crowd: usize) -> Outcome<Crowd> {
        let mut crowd = self.crowd(crowd)?.clone();
        crowd.map_entities(|id| self.for_scenario(Value::Entity(id)).as_entity());
        Ok(crowd)
    }

    fn explain<T: ToString>(
        &mut self,
        ask: impl FnOnce(Agent) -> Result<T, Error>,
    ) -> Outcome<String> {
        let (crowd, id) = self.cast.selected;
        Ok(ask(self.as_written(crowd)?.agent(AgentId::from_bits(id))?)?.to_string())
    }

    fn crowds(&mut self) -> &mut Crowds {
        self.app.world_mut().resource_mut::<Crowds>().into_inner()
    }

    fn crowd(&mut self, crowd: usize) -> Outcome<&mut Crowd> {
        let brain = self.brains[crowd].id();
        Ok(self
            .crowds()
            .crowd_mut(brain)
            .ok_or("the brain has no crowd")?)
    }

    fn heard(&mut self) -> &mut Heard {
        self.app.world_mut().resource_mut::<Heard>().into_inner()
    }

    fn fault(&mut self) -> Outcome {
        self.heard()
            .fault
            .take()
            .map_or(Ok(()), |fault| Err(fault.into()))
    }

    /// Without the time plugin, a frame has no fixed step.
    fn set_brain(&mut self, crowd: usize, brain: &Brain) -> Outcome {
        for task in brain.tasks() {
            self.app.add_task(task.name(), |_| Awaited);
        }
        let mut brains = self.app.world_mut().resource_mut::<Assets<BrainAsset>>();
        brains.insert(&self.brains[crowd], brain.clone().into())?;
        self.app.update();
        self.fault()
    }

    fn add_crowd(&mut self, brain: &Brain) -> Outcome {
        let (crowd, assets) = (
            self.brains.len(),
            self.app.world().resource::<Assets<BrainAsset>>(),
        );
        self.brains.push(assets.reserve_handle());
        self.set_brain(crowd, brain)?;
        self.crowd(crowd)?.set_seed(crowd as u64);
        Ok(())
    }

    fn add_agent(&mut self, name: &str, brain: &Brain, seed: Option<u64>) -> Outcome {
        let crowd = self.cast.crowd_of(brain).unwrap_or(self.brains.len());
        if crowd == self.brains.len() {
            self.add_crowd(brain)?;
            self.cast.brains.push(brain.clone());
        }
        let handle = self.brains[crowd].clone();
        let mind = match seed {
            Some(seed) => Mind::seeded(handle, seed),
            None => Mind::new(handle),
        };
        let entity = self.app.world_mut().spawn(mind).id();
        self.app.update();
        let place = (crowd, self.crowds().agent(entity)?.id().to_bits());
        self.places.insert(entity, place);
        self.cast.add(name, place);
        self.fault()
    }

    fn answer(
        &mut self,
        task: &str,
        give: impl FnOnce(&mut Crowds, Entity, Ticket) -> Result<(), CrowdError>,
    ) -> Outcome<bool> {
        let agent = self.app.world().resource::<Crowds>().agent(self.entity())?;
        let runs = agent
            .tasks()
            .filter(|run| agent.brain().task_name(run.task()) == task);
        let Some(ticket) = runs.map(|run| run.ticket()).min() else {
            return Ok(false);
        };
        self.call(|crowds, entity| give(crowds, entity, ticket))
            .map(|()| true)
    }

    /// Makes a call on the entity, and lets the observers hear of it.
    fn call<E: Into<HostError>>(
        &mut self,
        call: impl FnOnce(&mut Crowds, Entity) -> Result<(), E>,
    ) -> Outcome {
        let entity = self.entity();
        let outcome = call(self.crowds(), entity);
        self.app.update();
        outcome.map_err(Into::into)
    }
}

impl Host for BevyHost {
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Outcome {
        self.add_agent(FIRST, brain, seed)
    }

    fn spawn(&mut self, name: &str, brain: &Brain) -> Outcome {
        self.add_agent(name, brain, None)
    }

    fn select(&mut self, name: &str) -> Outcome {
        self.cast.select(name);
        Ok(())
    }

    fn despawn(&mut self) -> Outcome {
        let entity = self.entity();
        self.cast.remove();
        Ok(self.app.world_mut().try_despawn(entity)?)
    }

    fn finish(&mut self, task: &str, result: Option<Value>) -> Outcome<bool> {
        let result = result.map(|value| self.for_world(value));
        self.answer(task, |crowds, entity, ticket| {
            crowds.finish(entity, ticket, result)
        })
    }

    fn fail(&mut self, task: &str) -> Outcome<bool> {
        self.answer(task, Crowds::fail)
    }

    fn set(&mut self, var: &str, value: Value) -> Outcome {
        let value = self.for_world(value);
        self.call(|crowds, entity| crowds.set(entity, var, value))
    }

    fn get(&mut self, var: &str) -> Outcome<Value> {
        let entity = self.entity();
        let value = self.crowds().get(entity, var)?;
        Ok(self.for_scenario(value))
    }

    fn set_param(&mut self, param: &str, value: Value) -> Outcome {
        let value = self.for_world(value);
        Ok(self.crowd(self.cast.selected.0)?.set_param(param, value)?)
    }

    fn tune(&mut self, param: &str, value: Option<Value>) -> Outcome {
        let value = value.map(|value| self.for_world(value));
        self.call(|crowds, entity| match value {
            Some(value) => crowds.tune(entity, param, value),
            None => crowds.untune(entity, param),
        })
    }

    fn set_time_scale(&mut self, scale: f32) -> Outcome {
        self.call(|crowds, entity| crowds.set_time_scale(entity, scale))
    }

    fn restart(&mut self) -> Outcome {
        self.call(Crowds::restart)
    }

    fn retire(&mut self) -> Outcome {
        self.cast.remove();
        self.call(Crowds::retire)
    }

    fn send(&mut self, event: &str, args: &[Value]) -> Outcome {
        let args: Vec<_> = args.iter().map(|&arg| self.for_world(arg)).collect();
        self.call(|crowds, entity| crowds.send_with(entity, event, &args))
    }

    fn goto(&mut self, state: &str) -> Outcome {
        self.call(|crowds, entity| crowds.goto(entity, state))
    }

    fn reenter(&mut self, state: &str) -> Outcome {
        self.call(|crowds, entity| crowds.reenter(entity, state))
    }

    fn step(&mut self, seconds: f64) -> Outcome {
        // Bevy counts nanoseconds. Rounding to the engine's coarser unit first keeps that harmless.
        let mut clock = Crowd::new(self.crowd(self.cast.selected.0)?.brain());
        clock.step(seconds)?;
        let world = self.app.world_mut();
        world
            .resource_mut::<Time>()
            .advance_by(Duration::try_from_secs_f64(clock.time())?);
        world.run_schedule(FixedUpdate);
        self.fault()
    }

    fn reseed(&mut self, seed: u64) -> Outcome {
        self.call(|crowds, entity| crowds.reseed(entity, seed))
    }

    fn set_paused(&mut self, paused: bool) -> Outcome {
        self.call(if paused {
            Crowds::pause
        } else {
            Crowds::unpause
        })
    }

    fn take_log(&mut self) -> Outcome<Vec<Happening>> {
        let mut log = Vec::new();
        for (entity, mut happening) in std::mem::take(&mut self.heard().log) {
            if let Happening::Emit(_, args) | Happening::Start(_, args) = &mut happening {
                args.iter_mut()
                    .for_each(|arg| *arg = self.for_scenario(*arg));
            }
            log.push((self.places[&entity], happening));
        }
        Ok(self.cast.arrange(&log))
    }

    fn active_leaves(&mut self) -> Outcome<Vec<String>> {
        let agent = self.app.world().resource::<Crowds>().agent(self.entity())?;
        Ok(agent
            .active_leaves()
            .map(|leaf| agent.brain().path(leaf).into())
            .collect())
    }

    fn save(&mut self) -> Outcome<Vec<u8>> {
        let mut squads = self.crowds().squads().clone();
        squads.map_entities(|id| self.for_scenario(Value::Entity(id)).as_entity());
        let crowds =
            (0..self.brains.len()).map(|it| Ok(self.as_written(it)?.snapshot().to_bytes()));
        let (squads, crowds) = (squads.to_bytes(), crowds.collect::<Outcome<_>>()?);
        Ok(self.cast.pack(Saved { squads, crowds }))
    }

    fn restore(&mut self, snapshot: &[u8]) -> Outcome<String> {
        let brain = self.cast.brains[0].clone();
        self.restore_all(snapshot, &[(FIRST, &brain)])
    }

    /// As a game that loads a save in another run.
    fn restore_all(&mut self, snapshot: &[u8], agents: &[(&str, &Brain)]) -> Outcome<String> {
        let (cast, saved) = Cast::unpack(snapshot, agents)?;
        *self = Self::new();
        for brain in &cast.brains {
            self.add_crowd(brain)?;
        }
        let mut notes = Vec::new();
        for (crowd, snapshot) in saved.crowds.iter().enumerate() {
            let (brain, snapshot) = (self.brains[crowd].id(), Snapshot::from_bytes(snapshot)?);
            notes.push(self.crowds().restore(brain, &snapshot)?.to_string());
            let mut ids = HashMap::new();
            self.crowd(crowd)?.clone().map_entities(|id| {
                ids.insert(id, self.for_world(Value::Entity(id)).as_entity());
                None
            });
            self.crowd(crowd)?.map_entities(|id| ids[&id]);
        }
        if !saved.squads.is_empty() {
            let mut squads = Squads::from_bytes(&saved.squads)?;
            squads.map_entities(|id| self.for_world(Value::Entity(id)).as_entity());
            *self.crowds().squads_mut() = squads;
        }
        for (_, place @ (crowd, id)) in cast.living() {
            let mind = Mind::adopt(self.brains[crowd].clone(), AgentId::from_bits(id));
            self.places
                .insert(self.app.world_mut().spawn(mind).id(), place);
        }
        self.cast = cast;
        self.app.update();
        notes.retain(|note| !note.is_empty());
        Ok(notes.join("\n"))
    }

    fn reload(&mut self, brain: &Brain) -> Outcome<String> {
        let crowd = self.cast.selected.0;
        self.cast.brains[crowd] = brain.clone();
        self.set_brain(crowd, brain)?;
        Ok(std::mem::take(&mut self.heard().migration))
    }

    fn why_not(&mut self, state: &str) -> Outcome<String> {
        self.explain(|agent| agent.why_not(state))
    }

    fn why_not_event(&mut self, event: &str, args: &[Value]) -> Outcome<String> {
        self.explain(|agent| agent.why_not_event(event, args))
    }
}

fn main() -> ExitCode {
    mobmind_hosts::trace(std::env::args_os().skip(1), &mut BevyHost::new())
}
