//! Answering tasks.

use super::Crowd;
use crate::error::Error;
use crate::ids::{AgentId, Ticket};
use crate::recording::Call;
use crate::rules::Answer;
use crate::value::Value;

impl Crowd {
    /// Says that a task has succeeded. The steps go on, and the agent settles, within this call.
    /// A ticket that is no longer running changes nothing.
    ///
    /// ```
    /// use mobmind::{Brain, Crowd};
    ///
    /// let brain = Brain::from_toml(r#"
    ///     tasks.reload = {}
    ///     [state.empty]
    ///     steps = ["reload()"]
    ///     go = [{ to = "ready", done = true }]
    ///     [state.ready]
    /// "#)?;
    /// let mut crowd = Crowd::new(&brain);
    /// let archer = crowd.spawn()?;
    /// let ticket = crowd.log().find_map(|entry| entry.ticket).unwrap();
    /// crowd.finish(archer, ticket)?;
    /// assert!(crowd.agent(archer)?.is_in("ready"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn finish(&mut self, agent: AgentId, ticket: Ticket) -> Result<(), Error> {
        self.answer(self.store.row_of(agent)?, ticket, Answer::Finish(None))
    }

    /// Like [`finish`](Self::finish), with the task's result.
    pub fn finish_with(
        &mut self,
        agent: AgentId,
        ticket: Ticket,
        result: impl Into<Value>,
    ) -> Result<(), Error> {
        self.answer(
            self.store.row_of(agent)?,
            ticket,
            Answer::Finish(Some(result.into())),
        )
    }

    /// Says that a task has failed, in the way of [`finish`](Self::finish).
    pub fn fail(&mut self, agent: AgentId, ticket: Ticket) -> Result<(), Error> {
        self.answer(self.store.row_of(agent)?, ticket, Answer::Fail)
    }

    pub(crate) fn answer(
        &mut self,
        row: usize,
        ticket: Ticket,
        answer: Answer,
    ) -> Result<(), Error> {
        self.recorded(
            |_| Call::Answer(row, ticket, answer),
            |crowd| crowd.store.call(row, |run| run.answer(ticket, answer)),
        )
    }
}
