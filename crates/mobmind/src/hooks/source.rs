//! What a hook queue needs of the agents that it serves.

use super::Request;
use crate::agent::Agent;
use crate::crowd::Crowd;
use crate::error::Error;
use crate::ids::{AgentId, StateId};
use crate::log::Entries;
use crate::rules::Answer;

/// Agents that a [`HookQueue`](crate::HookQueue) can serve: a crowd or a replica.
pub trait HookSource: sealed::Source {}

pub(super) mod sealed {
    use super::{Agent, AgentId, Entries, Error, Request, StateId};

    pub trait Source {
        fn unread(&self) -> Entries<'_>;
        fn mark_read(&mut self);
        fn view_of(&self, agent: AgentId) -> Option<Agent<'_>>;
        /// Appends the agents in a state; with none, all agents.
        fn list_agents(&self, state: Option<StateId>, agents: &mut Vec<AgentId>);
        fn fulfil(&mut self, agent: AgentId, request: &Request) -> Result<(), Error>;
    }
}

impl HookSource for Crowd {}

impl sealed::Source for Crowd {
    fn unread(&self) -> Entries<'_> {
        self.log()
    }

    fn mark_read(&mut self) {
        self.clear_log();
    }

    fn view_of(&self, agent: AgentId) -> Option<Agent<'_>> {
        self.agent(agent).ok()
    }

    fn list_agents(&self, state: Option<StateId>, agents: &mut Vec<AgentId>) {
        match state {
            Some(state) => agents.extend(self.agents_in(state).into_iter().flatten()),
            None => agents.extend(self.agents()),
        }
    }

    fn fulfil(&mut self, agent: AgentId, request: &Request) -> Result<(), Error> {
        match *request {
            Request::Goto(state) => self.goto(agent, state),
            Request::Reenter(state) => self.reenter(agent, state),
            Request::Send(event, args) => self.send_with(agent, event, &args),
            // No brain has an event without a name, though SCXML's `*` takes any.
            Request::Settle => self.send(agent, ""),
            Request::Restart => self.restart(agent),
            Request::Finish(ticket, result) => {
                self.answer(self.store.row_of(agent)?, ticket, Answer::Finish(result))
            }
            Request::Fail(ticket) => self.fail(agent, ticket),
        }
    }
}
