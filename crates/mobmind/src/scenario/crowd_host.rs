//! The host that `mobmind trace` and `mobmind test` use.

use std::collections::HashSet;

use super::host::{Happening, Host, HostError};
use crate::agent::Agent;
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::ids::{AgentId, StateId, TransitionId};
use crate::log::What;
use crate::save::Snapshot;
use crate::value::Value;

/// Runs a scenario's agent in a [`Crowd`] of one, and notes what it covers.
///
/// Each scenario gets a fresh crowd, while the coverage adds up.
#[derive(Debug, Default)]
pub struct CrowdHost {
    crowd: Option<Crowd>,
    entered: HashSet<StateId>,
    taken: HashSet<TransitionId>,
}

impl CrowdHost {
    /// Whether any scenario so far has entered this state.
    pub fn has_entered(&self, state: StateId) -> bool {
        self.entered.contains(&state)
    }

    /// Whether any scenario so far has taken this transition.
    pub fn has_taken(&self, transition: TransitionId) -> bool {
        self.taken.contains(&transition)
    }

    fn crowd(&mut self) -> Result<&mut Crowd, HostError> {
        Ok(self.crowd.as_mut().ok_or("no scenario has started")?)
    }

    fn with_id(&mut self) -> Result<(&mut Crowd, AgentId), HostError> {
        let crowd = self.crowd()?;
        let id = crowd.agents().next().ok_or("there is no agent")?;
        Ok((crowd, id))
    }

    fn agent(&mut self) -> Result<Agent<'_>, HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.agent(id)?)
    }
}

impl Host for CrowdHost {
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Result<(), HostError> {
        let crowd = self.crowd.insert(Crowd::new(brain));
        match seed {
            Some(seed) => crowd.spawn_seeded(seed)?,
            None => crowd.spawn()?,
        };
        Ok(())
    }

    fn set(&mut self, var: &str, value: Value) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.set(id, var, value)?)
    }

    fn send(&mut self, event: &str, args: &[Value]) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.send_with(id, event, args)?)
    }

    fn goto(&mut self, state: &str) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.goto(id, state)?)
    }

    fn step(&mut self, seconds: f64) -> Result<(), HostError> {
        Ok(self.crowd()?.step(seconds)?)
    }

    fn take_log(&mut self) -> Result<Vec<Happening>, HostError> {
        let mut happenings = Vec::new();
        let Some(crowd) = &mut self.crowd else {
            return Ok(happenings);
        };
        for entry in crowd.log() {
            match entry.what {
                What::Enter(state) => self.entered.extend([state]),
                What::Transition(transition) => self.taken.extend([transition]),
                _ => {}
            }
            happenings.extend(Happening::of(crowd.brain(), entry));
        }
        crowd.clear_log();
        Ok(happenings)
    }

    fn active_leaves(&mut self) -> Result<Vec<String>, HostError> {
        let agent = self.agent()?;
        Ok(agent
            .active_leaves()
            .map(|leaf| agent.brain().path(leaf).to_owned())
            .collect())
    }

    fn get(&mut self, var: &str) -> Result<Value, HostError> {
        Ok(self.agent()?.get(var)?)
    }

    fn set_param(&mut self, param: &str, value: Value) -> Result<(), HostError> {
        Ok(self.crowd()?.set_param(param, value)?)
    }

    fn tune(&mut self, param: &str, value: Option<Value>) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(match value {
            Some(value) => crowd.tune(id, param, value),
            None => crowd.untune(id, param),
        }?)
    }

    fn set_time_scale(&mut self, scale: f32) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.set_time_scale(id, scale)?)
    }

    fn restart(&mut self) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.restart(id)?)
    }

    fn retire(&mut self) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.retire(id)?)
    }

    fn reenter(&mut self, state: &str) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.reenter(id, state)?)
    }

    fn reseed(&mut self, seed: u64) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.reseed(id, seed)?)
    }

    fn set_paused(&mut self, paused: bool) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(if paused {
            crowd.pause(id)
        } else {
            crowd.unpause(id)
        }?)
    }

    fn save(&mut self) -> Result<Vec<u8>, HostError> {
        Ok(self.crowd()?.snapshot().to_bytes())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<String, HostError> {
        let snapshot = Snapshot::from_bytes(snapshot)?;
        if snapshot.len() != 1 {
            return Err("it does not hold exactly one agent".into());
        }
        Ok(self.crowd()?.restore(&snapshot)?.to_string())
    }

    fn reload(&mut self, brain: &Brain) -> Result<String, HostError> {
        Ok(self.crowd()?.reload(brain).to_string())
    }

    fn why_not(&mut self, state: &str) -> Result<String, HostError> {
        Ok(self.agent()?.why_not(state)?.to_string())
    }

    fn why_not_event(&mut self, event: &str, args: &[Value]) -> Result<String, HostError> {
        Ok(self.agent()?.why_not_event(event, args)?.to_string())
    }
}
