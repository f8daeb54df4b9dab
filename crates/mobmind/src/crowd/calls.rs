//! Stepping, and what the host can ask of one agent.

use super::Crowd;
use crate::brain::{Find, Key};
use crate::error::Error;
use crate::ids::{AgentId, EventId, StateId};
use crate::recording::Call;
use crate::rules::Event;
use crate::time::{MAX_CLOCK, Ticks, advance};
use crate::value::Value;

impl Crowd {
    /// Advances every agent that is not paused by `seconds`, which may be an `f32` or an `f64`.
    ///
    /// A length within a millionth of 1/N s counts as exactly 1/N s, so that a delay of 0.5 s ends
    /// on the 30th step at 60 Hz. Once the log has found its size, a step allocates nothing.
    ///
    /// # Errors
    /// [`Error::BadStep`] changes nothing. [`Error::CutOff`] names the first agent whose chain of
    /// transitions was cut off; all agents have still had their whole step.
    #[inline]
    pub fn step(&mut self, seconds: impl Into<f64>) -> Result<(), Error> {
        let seconds = seconds.into();
        if seconds != self.last_step.0 || self.last_step.1 > MAX_CLOCK - self.store.now {
            self.last_step = (seconds, advance(self.store.now, seconds)?);
        }
        self.step_ticks(self.last_step.1)
    }

    #[inline]
    pub(crate) fn step_ticks(&mut self, length: Ticks) -> Result<(), Error> {
        self.feed_log();
        self.recorded(|_| Call::Step(length), |crowd| crowd.store.step(length))
    }

    /// Hands an agent an event, as if it had raised it, and lets it settle.
    ///
    /// An event that nothing takes is dropped, and so is a name that the brain does not have.
    /// [`Brain::event`](crate::Brain::event) catches a typo.
    pub fn send(&mut self, agent: AgentId, event: impl Key<EventId>) -> Result<(), Error> {
        self.send_with(agent, event, &[])
    }

    /// Like [`send`](Self::send), with values for the payload's first fields, in their order.
    pub fn send_with(
        &mut self,
        agent: AgentId,
        event: impl Key<EventId>,
        args: &[Value],
    ) -> Result<(), Error> {
        let (row, index) = (
            self.store.row_of(agent)?,
            Find::try_find(event, self.brain()),
        );
        self.recorded(
            |_| Call::Send(row, index, args.into()),
            |crowd| {
                let event = Event::from_host(crowd.brain(), event, args)?;
                crowd.store.send(row, event)
            },
        )
    }

    /// Moves an agent to a state the short way, whatever its locks. Nothing happens if the state
    /// is active.
    pub fn goto(&mut self, agent: AgentId, state: impl Key<StateId>) -> Result<(), Error> {
        let (row, state) = (self.store.row_of(agent)?, self.brain().state_index(state)?);
        self.recorded(
            |_| Call::Goto(row, state.into()),
            |crowd| crowd.store.call(row, |run| run.goto(state, false)),
        )
    }

    /// Like [`goto`](Self::goto), but an active state is left and entered again.
    pub fn reenter(&mut self, agent: AgentId, state: impl Key<StateId>) -> Result<(), Error> {
        let (row, state) = (self.store.row_of(agent)?, self.brain().state_index(state)?);
        self.recorded(
            |_| Call::Reenter(row, state.into()),
            |crowd| crowd.store.call(row, |run| run.goto(state, true)),
        )
    }

    /// Starts an agent's chance afresh from a seed. Draws already made stand.
    pub fn reseed(&mut self, agent: AgentId, seed: u64) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(
            |_| Call::Reseed(row, seed),
            |crowd| crowd.store.call(row, |run| run.seed(seed)),
        )
    }

    /// Stops an agent's clock: [`step`](Self::step) passes it by, and its delays and timers wait.
    /// It still takes events and `goto`.
    pub fn pause(&mut self, agent: AgentId) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(
            |_| Call::Pause(row),
            |crowd| crowd.store.set_paused(row, true),
        );
        Ok(())
    }

    /// Lets a paused agent's clock run on from where it stopped.
    pub fn unpause(&mut self, agent: AgentId) -> Result<(), Error> {
        let row = self.store.row_of(agent)?;
        self.recorded(
            |_| Call::Unpause(row),
            |crowd| crowd.store.set_paused(row, false),
        );
        Ok(())
    }

    /// Steps one agent alone, paused or not. Pausing it and calling this gives it its own clock.
    pub fn step_agent(&mut self, agent: AgentId, seconds: impl Into<f64>) -> Result<(), Error> {
        let (row, length) = (self.store.row_of(agent)?, advance(0, seconds.into())?);
        self.recorded(
            |_| Call::StepAgent(row, length),
            |crowd| crowd.store.step_row(row, length),
        )
    }
}
