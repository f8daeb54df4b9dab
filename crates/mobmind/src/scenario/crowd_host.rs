//! The host that `mobmind trace` and `mobmind test` use.

use std::collections::HashSet;

use super::FIRST_AGENT;
use super::host::{Happening, Host, HostError};
use super::stage::{Actor, SQUAD, Stage};
use crate::agent::Agent;
use crate::brain::Brain;
use crate::crowd::Crowd;
use crate::error::Error;
use crate::ids::{AgentId, StateId, StepId, TransitionId};
use crate::log::What;
use crate::rules::Answer;
use crate::value::Value;
use crate::why::WhyNot;

/// Runs a scenario's agents in [`Crowd`]s, and notes what they cover.
///
/// Each scenario gets fresh crowds, while the coverage adds up.
#[derive(Debug, Default)]
pub struct CrowdHost {
    stage: Stage,
    /// The name of the agent that calls go to.
    selected: String,
    begun: HashSet<StepId>,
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

    /// Whether any scenario so far has begun this step.
    pub fn has_begun(&self, step: StepId) -> bool {
        self.begun.contains(&step)
    }

    /// The position of the selected agent's crowd, and its id.
    fn selected(&self) -> Result<(usize, AgentId), HostError> {
        let actor = self
            .stage
            .living()
            .find(|actor| actor.name == self.selected);
        Ok(actor
            .map(|actor| (actor.crowd, actor.id))
            .ok_or("there is no agent")?)
    }

    fn crowd(&mut self) -> Result<&mut Crowd, HostError> {
        Ok(self.with_id()?.0)
    }

    fn with_id(&mut self) -> Result<(&mut Crowd, AgentId), HostError> {
        let (crowd, id) = self.selected()?;
        Ok((&mut self.stage.crowds[crowd], id))
    }

    fn answer(&mut self, task: &str, answer: Answer) -> Result<bool, HostError> {
        let (crowd, id) = self.with_id()?;
        let task = crowd.brain().task(task)?;
        let tickets = crowd
            .agent(id)?
            .tasks()
            .filter(|running| running.task() == task);
        let oldest = tickets.map(|running| running.ticket()).min();
        Ok(oldest
            .map(|ticket| crowd.answer(id.row(), ticket, answer))
            .transpose()?
            .is_some())
    }

    /// Only the first agent's brain counts, since handles of others may have the same names.
    fn note_coverage(&mut self) {
        let Some(crowd) = self.stage.crowds.first_mut() else {
            return;
        };
        for entry in crowd.log() {
            match entry.what {
                What::Enter(state) => self.entered.extend([state]),
                What::Transition(transition) => self.taken.extend([transition]),
                _ => {}
            }
        }
        let begun = crowd.store.take_begun_steps().into_iter().enumerate();
        self.begun.extend(
            begun
                .filter(|step| step.1)
                .map(|(step, _)| crowd.brain().step_id(step)),
        );
    }

    fn with_holders(&self, answer: WhyNot) -> String {
        let holders = |token: &str| {
            let holds = |actor: &&Actor| {
                self.stage.crowds[actor.crowd]
                    .agent(actor.id)
                    .is_ok_and(|agent| agent.tokens().any(|own| own == token))
            };
            self.stage
                .living()
                .filter(holds)
                .map(|actor| actor.name.clone())
                .collect()
        };
        answer.with_holders(holders).to_string()
    }

    /// The agent to which the scenario's lines go, as the last line left it.
    ///
    /// # Errors
    ///
    /// If no scenario has started, or that agent is gone.
    pub fn agent(&self) -> Result<Agent<'_>, HostError> {
        let (crowd, id) = self.selected()?;
        Ok(self.stage.crowds[crowd].agent(id)?)
    }
}

impl Host for CrowdHost {
    fn start(&mut self, brain: &Brain, seed: Option<u64>) -> Result<(), HostError> {
        (self.stage, self.selected) = (Stage::default(), FIRST_AGENT.into());
        Ok(self.stage.spawn(FIRST_AGENT, brain, seed)?)
    }

    fn set(&mut self, var: &str, value: Value) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        crowd.set(id, var, value)?;
        if crowd.brain().var_info(var)?.is_shared() {
            let value = crowd.get(id, var)?;
            self.stage.squads.set(SQUAD, var, value);
            self.stage.exchange(0.0, false)?;
        }
        Ok(())
    }

    fn send(&mut self, event: &str, args: &[Value]) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.send_with(id, event, args)?)
    }

    fn goto(&mut self, state: &str) -> Result<(), HostError> {
        let (crowd, id) = self.selected()?;
        match self.stage.crowds[crowd].goto(id, state) {
            Err(Error::NoToken(_)) => {
                self.stage.exchange(0.0, false)?;
                Ok(self
                    .stage
                    .squads
                    .goto(&mut self.stage.crowds[crowd], id, state)?)
            }
            outcome => Ok(outcome?),
        }
    }

    fn step(&mut self, seconds: f64) -> Result<(), HostError> {
        Ok(self.stage.step(seconds)?)
    }

    fn take_log(&mut self) -> Result<Vec<Happening>, HostError> {
        self.note_coverage();
        let (Stage { crowds, actors, .. }, mut happenings) = (&mut self.stage, Vec::new());
        for Actor { name, crowd, id } in actors {
            let entries = crowds[*crowd].log().filter(|entry| entry.agent == *id);
            let own = entries.filter_map(|entry| Happening::of(crowds[*crowd].brain(), entry));
            happenings.extend(own.map(|own| {
                if name == FIRST_AGENT {
                    own
                } else {
                    Happening::Other(name.clone(), own.into())
                }
            }));
        }
        crowds.iter_mut().for_each(Crowd::clear_log);
        Ok(happenings)
    }

    fn finish(&mut self, task: &str, result: Option<Value>) -> Result<bool, HostError> {
        self.answer(task, Answer::Finish(result))
    }

    fn fail(&mut self, task: &str) -> Result<bool, HostError> {
        self.answer(task, Answer::Fail)
    }

    fn spawn(&mut self, name: &str, brain: &Brain) -> Result<(), HostError> {
        Ok(self.stage.spawn(name, brain, None)?)
    }

    fn select(&mut self, name: &str) -> Result<(), HostError> {
        name.clone_into(&mut self.selected);
        Ok(())
    }

    fn despawn(&mut self) -> Result<(), HostError> {
        let (crowd, id) = self.with_id()?;
        Ok(crowd.despawn(id)?)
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
        Ok(self.stage.to_bytes())
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<String, HostError> {
        let brain = self
            .stage
            .crowds
            .first()
            .ok_or("no scenario has started")?
            .brain()
            .clone();
        self.selected = FIRST_AGENT.into();
        self.restore_all(snapshot, &[(FIRST_AGENT, &brain)])
    }

    fn restore_all(
        &mut self,
        snapshot: &[u8],
        agents: &[(&str, &Brain)],
    ) -> Result<String, HostError> {
        let notes;
        (self.stage, notes) = Stage::from_bytes(snapshot, agents)?;
        Ok(notes)
    }

    fn reload(&mut self, brain: &Brain) -> Result<String, HostError> {
        let crowd = self.crowd()?;
        let migration = crowd.reload(brain);
        // Those that were noted are of the old brain.
        crowd.store.take_begun_steps();
        Ok(migration.to_string())
    }

    fn why_not(&mut self, state: &str) -> Result<String, HostError> {
        let answer = self.agent()?.why_not(state)?;
        Ok(self.with_holders(answer))
    }

    fn why_not_event(&mut self, event: &str, args: &[Value]) -> Result<String, HostError> {
        let answer = self.agent()?.why_not_event(event, args)?;
        Ok(self.with_holders(answer))
    }
}
