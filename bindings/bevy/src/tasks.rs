//! Keeping [`Running`] components in step with agents' tasks, and passing their answers on.

use std::any::TypeId;
use std::collections::{HashMap, HashSet};

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use mobmind::{Error, Ticket, Value};

use crate::body::Lack;
use crate::crowds::Outcome;
use crate::running::{Answer, RunId};
use crate::{Body, CrowdError, Crowds, Fault, Running, Task};

type Start = Box<dyn Fn(&mut EntityWorldMut, RunId, &Task) + Send + Sync>;

/// One type of [`Running`].
struct Kind {
    component: TypeId,
    worn: fn(&EntityWorldMut) -> Option<RunId>,
    remove: fn(&mut EntityWorldMut),
}

#[derive(Resource, Default)]
pub(crate) struct Tasks {
    kinds: Vec<Kind>,
    /// By a task's name: its place in `kinds`, and how to insert its component.
    starts: HashMap<String, (usize, Start)>,
    /// The tasks that were found to have no component.
    reported: HashSet<String>,
    /// The entities whose agents had tasks when they were last looked at.
    busy: EntityHashSet,
}

impl Tasks {
    /// Says whether `T` is new.
    pub fn add<T: Send + Sync + 'static>(
        &mut self,
        task: &str,
        start: impl Fn(&Task) -> T + Send + Sync + 'static,
    ) -> bool {
        let component = TypeId::of::<T>();
        let known = self.kinds.iter().position(|it| it.component == component);
        let kind = known.unwrap_or_else(|| {
            self.kinds.push(Kind {
                component,
                worn: |entity| Some(entity.get::<Running<T>>()?.run),
                remove: |entity| _ = entity.remove::<Running<T>>(),
            });
            self.kinds.len() - 1
        });
        let start: Start = Box::new(move |entity, run, task| {
            let (state, answer) = (start(task), None);
            entity.insert(Running { state, run, answer });
        });
        self.starts.insert(task.into(), (kind, start));
        known.is_none()
    }

    pub fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.starts.keys().map(String::as_str)
    }

    /// Makes an entity's components agree with its agent, whatever has led there.
    pub fn refresh(&mut self, world: &mut World, entity: Entity) {
        let running = world.resource::<Crowds>().runs(entity, world);
        if !running.is_empty() {
            self.busy.insert(entity);
        } else if !self.busy.remove(&entity) {
            return;
        }
        for (index, kind) in self.kinds.iter().enumerate() {
            // An observer of another kind may have despawned it.
            let Ok(mut target) = world.get_entity_mut(entity) else {
                return;
            };
            let with_start = running.iter().filter_map(|(run, task)| {
                let (kind, start) = self.starts.get(task.name())?;
                (*kind == index).then_some((*run, task, start))
            });
            let (oldest, worn) = (
                with_start.min_by_key(|it| it.0.ticket),
                (kind.worn)(&target),
            );
            if oldest.map(|it| it.0) == worn {
                continue;
            }
            // Removing first lets observers hear of the end of one run and the start of the next.
            (kind.remove)(&mut target);
            if let Some((run, task, start)) = oldest.filter(|_| !target.is_despawned()) {
                start(&mut target, run, task);
            }
        }
        let has_body = world.get::<Body>(entity).is_some();
        let crowds = world.resource_mut::<Crowds>().into_inner();
        for (run, task) in running
            .iter()
            .filter(|it| !self.starts.contains_key(it.1.name()))
        {
            if task
                .brain
                .task_info(task.id)
                .is_ok_and(|it| it.is_standard())
            {
                match crowds.seat_mut(entity) {
                    Some((troop, _)) if !has_body && !troop.is_replica() => {
                        troop.warn(entity, Lack::Body)
                    }
                    _ => continue,
                }
            }
            if crowds.answer(entity, *run, Answer::Fail) && self.reported.insert(task.name().into())
            {
                let (entity, error) = (Some(entity), Error::UnimplementedTask(task.name().into()));
                crowds.faults.push(Fault { entity, error });
            }
        }
    }
}

impl Crowds {
    /// Says that a task has succeeded, with a result if it gives one, in place of an answer through
    /// its [`Running`]. A ticket that is no longer running changes nothing.
    pub fn finish(&mut self, entity: Entity, ticket: Ticket, result: Option<Value>) -> Outcome {
        self.unsure.push(entity);
        let result = result.map(|value| self.given.note(value));
        self.with(entity, |crowd, agent| match result {
            Some(result) => crowd.finish_with(agent, ticket, result),
            None => crowd.finish(agent, ticket),
        })
    }

    /// Says that a task has failed, in the way of [`finish`](Self::finish).
    pub fn fail(&mut self, entity: Entity, ticket: Ticket) -> Outcome {
        self.unsure.push(entity);
        self.with(entity, |crowd, agent| crowd.fail(agent, ticket))
    }

    /// Says whether the answer was this peer's to give.
    fn answer(&mut self, entity: Entity, run: RunId, answer: Answer) -> bool {
        let counts = self.seat_of(entity).is_ok_and(|(troop, agent)| {
            let is_same = (troop.index, agent) == run.place && troop.restores == run.restores;
            is_same && !troop.is_replica() && troop.crowd().contains(agent)
        });
        if !counts {
            return false;
        }
        let finished = match answer {
            Answer::Finish(result) => self.finish(entity, run.ticket, result),
            Answer::Fail => Ok(()),
        };
        // If the task has finished, this comes too late to count.
        let failed = self.fail(entity, run.ticket);
        if let Err(CrowdError::Crowd(error)) = finished.and(failed) {
            let entity = Some(entity);
            self.faults.push(Fault { entity, error });
        }
        true
    }

    fn runs(&self, entity: Entity, world: &World) -> Vec<(RunId, Task)> {
        let (Ok((troop, _)), Ok(agent)) = (self.seat_of(entity), self.agent(entity)) else {
            return Vec::new();
        };
        let localise = |&value: &Value| self.localise(troop.index, value, world.entities());
        let runs = agent.tasks().map(|running| {
            let (id, ticket) = (running.task(), running.ticket());
            let run = RunId {
                place: (troop.index, agent.id()),
                restores: troop.restores,
                task: id,
                ticket,
            };
            let args = running.args().iter().map(localise).collect();
            (
                run,
                Task {
                    brain: agent.brain().clone(),
                    id,
                    ticket,
                    args,
                    age: running.age(),
                },
            )
        });
        runs.collect()
    }
}

type Touched<'w, 's, T> = Query<'w, 's, (Entity, &'static Running<T>), Changed<Running<T>>>;

pub(crate) fn collect_answers<T: Send + Sync + 'static>(
    mut crowds: ResMut<Crowds>,
    touched: Touched<T>,
) {
    // The order of a query is not the same on every peer.
    let answers = touched
        .iter()
        .filter_map(|(entity, it)| Some((entity, it.run, it.answer?)));
    let mut answers: Vec<_> = answers.collect();
    answers.sort_by_key(|(_, run, _)| run.place);
    for (entity, run, answer) in answers {
        crowds.answer(entity, run, answer);
    }
}
