//! A `MobCrowd`'s agents, and what happened to them up to the last step.

use std::ops::Range;

use godot::prelude::*;
use mobmind::{AgentId, Brain, Crowd, Error, Ticket, Value, VarId, What};

use super::flock::{Flock, Surroundings};
use crate::body::scene;
use crate::brain::{MobBrain, Subscription};
use crate::convert::from_value_in;
use crate::recording::Tape;
use crate::report::Outcome;
use crate::slips::Slips;
use crate::{entity, envelope, query, squad};

/// So many steps of a recording are gathered before they go to the file.
const STEPS_PER_WRITE: u32 = 16;
pub struct Horde {
    pub crowd: Crowd,
    pub tape: Tape,
    pub slips: Slips,
    /// None until an agent is given a body.
    pub flock: Option<Flock>,
    subscription: Subscription,
    /// None if its agents can hold no entities.
    entity_vars: Option<Vec<VarId>>,
    pub squad_use: Option<squad::Use>,
    sweeper: entity::Sweeper,
    steps: u32,
    log: Vec<(AgentId, What, Range<usize>, Option<Ticket>)>,
    args: Vec<Value>,
    /// The brain whose names `log` uses.
    logged_brain: Brain,
}

impl Horde {
    pub fn new(resource: &Gd<MobBrain>) -> Outcome<Self> {
        let (subscription, edition) = Subscription::new(resource)?;
        Ok(Self {
            crowd: edition.crowd(),
            tape: Tape::default(),
            slips: Slips::default(),
            flock: None,
            subscription,
            entity_vars: entity::vars_of(&edition.brain),
            squad_use: squad::Use::of(&edition.brain),
            sweeper: entity::Sweeper::default(),
            steps: 0,
            log: Vec::new(),
            args: Vec::new(),
            logged_brain: edition.brain,
        })
    }

    pub fn refresh(&mut self) {
        if let Some(edition) = self.subscription.news() {
            edition.apply(&mut self.crowd);
            entity::note_change();
            self.slips.forget();
            self.flock
                .iter_mut()
                .for_each(|it| it.follow_groups(&edition.brain));
            self.squad_use = squad::Use::of(&edition.brain);
            self.entity_vars = entity::vars_of(&edition.brain);
        }
    }

    pub fn forget_freed_entities(&mut self, agent: AgentId) {
        if let Some(vars) = &self.entity_vars {
            entity::sweep_agent(&mut self.crowd, agent, vars);
        }
    }

    pub fn drop_body(&self, agent: AgentId) {
        if let Some(flock) = &self.flock {
            flock.bodies.borrow_mut().remove(agent);
        }
    }

    pub fn save(&mut self) -> PackedByteArray {
        let bytes = PackedByteArray::from(self.crowd.snapshot().to_bytes());
        let mut entities = VarDictionary::new();
        if let Some(root) = entity::root().filter(|_| self.entity_vars.is_some()) {
            entities = entity::describe(&mut self.crowd, &root);
        }
        if let Some((flock, root)) = self.flock.as_ref().zip(entity::root()) {
            let bodies = flock.save(&root, &mut entities);
            entities.set("bodies", &bodies);
        }
        envelope::seal(&bytes, &entities)
    }

    pub fn restore(&mut self, saved: &PackedByteArray) -> Outcome {
        let (bytes, entities) = envelope::open(saved)?;
        let bodies = entities
            .get_or_nil("bodies")
            .try_to()
            .ok()
            .zip(entity::root());
        let bodies = bodies
            .map(|(saved, root)| Flock::read(&saved, &root, &entities))
            .transpose()?;
        let flock = bodies
            .as_ref()
            .map(|_| Flock::new(self.crowd.brain()))
            .transpose()?;
        self.crowd.restore(&query::snapshot(&bytes)?)?;
        self.flock = flock;
        if let Some((flock, bodies)) = self.flock.as_ref().zip(bodies) {
            for (agent, body) in bodies {
                // It may have been despawned just before the save.
                _ = flock.bodies.borrow_mut().insert(&self.crowd, agent, body);
            }
        }
        if let Some(root) = entity::root().filter(|_| self.entity_vars.is_some()) {
            entity::adopt(&mut self.crowd, &entities, &root, false);
        }
        self.crowd.clear_log();
        self.take_log();
        Ok(())
    }

    pub fn step(&mut self, seconds: f64, around: &mut Surroundings) -> Outcome {
        if self.entity_vars.is_some() {
            self.sweeper.sweep(&mut self.crowd);
        }
        // A step of a bad length is the crowd's to report.
        let flock = self.flock.as_ref().filter(|flock| {
            self.sweeper.held().iter().copied().for_each(scene::follow);
            flock.sense(&mut self.crowd, seconds, around).is_ok()
        });
        let outcome = self.crowd.step(seconds);
        if let Some(flock) = flock {
            flock.act(&mut self.crowd, around, &self.slips)?;
        }
        if !matches!(outcome, Err(Error::BadStep(_))) {
            self.take_log();
        }
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS_PER_WRITE) {
            self.tape.write(&mut self.crowd);
        }
        Ok(outcome?)
    }

    pub fn take_log(&mut self) {
        self.log.clear();
        self.args.clear();
        for entry in self.crowd.log() {
            if !matches!(entry.what, What::Transition(_) | What::Goto) {
                let first = self.args.len();
                self.args.extend_from_slice(entry.args);
                self.log.push((
                    entry.agent,
                    entry.what,
                    first..self.args.len(),
                    entry.ticket,
                ));
            }
        }
        self.crowd.clear_log();
        self.logged_brain = self.crowd.brain().clone();
    }

    /// The rows of the living agents that this happened to.
    pub fn rows_where(&self, what: What) -> PackedInt32Array {
        let entries = self
            .log
            .iter()
            .filter(|entry| entry.1 == what && self.crowd.contains(entry.0));
        entries
            .map(|entry| entry.0.row() as i32)
            .collect::<Vec<_>>()
            .into()
    }

    pub fn log(&self, is_2d: bool) -> Array<VarDictionary> {
        let brain = &self.logged_brain;
        let describe =
            |(agent, what, args, ticket): &(AgentId, What, Range<usize>, Option<Ticket>)| {
                let (word, name) = match *what {
                    What::Spawn => ("spawn", ""),
                    What::Despawn => ("despawn", ""),
                    What::TaskStart(task) => ("start", brain.task_name(task)),
                    What::TaskCancel(task) => ("cancel", brain.task_name(task)),
                    What::Restart => ("restart", ""),
                    What::Enter(state) => ("enter", brain.path(state)),
                    What::Exit(state) => ("exit", brain.path(state)),
                    What::Suspend(state) => ("suspend", brain.path(state)),
                    What::Return(state) => ("return", brain.path(state)),
                    What::Cue(cue) => ("emit", brain.cue_name(cue)),
                    _ => return None,
                };
                let mut entry = VarDictionary::new();
                entry.set("agent", agent.to_bits() as i64);
                entry.set("what", word);
                entry.set("name", name);
                let args = self.args[args.clone()]
                    .iter()
                    .map(|&it| from_value_in(it, is_2d));
                entry.set("args", &args.collect::<VarArray>());
                ticket.inspect(|ticket| entry.set("ticket", ticket.to_bits()));
                Some(entry)
            };
        self.log.iter().filter_map(describe).collect()
    }
}

impl Drop for Horde {
    fn drop(&mut self) {
        self.tape.stop(&mut self.crowd);
    }
}
