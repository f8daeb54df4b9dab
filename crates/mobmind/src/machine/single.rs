//! One agent's storage, with its own clock.

use super::link::Link;
use crate::agent::{Agent, Blackboard};
use crate::brain::Brain;
use crate::error::Error;
use crate::hooks::{HookSource, Request, Source};
use crate::ids::{AgentId, StateId};
use crate::log::Entries;
use crate::rules::{Answer, Event, Run, Workspace};
use crate::time::{MAX_CLOCK, Ticks, advance};

#[derive(Clone, Debug)]
pub(crate) struct SingleAgent {
    pub board: Blackboard,
    pub record: Box<[u8]>,
    pub now: Ticks,
    /// The seed to spawn with, until the agent has.
    pub unstarted: Option<u64>,
    /// The last step's length, which the next most likely has too.
    last_step: (f64, (Ticks, f64)),
    pub(super) link: Option<Box<Link>>,
}

impl SingleAgent {
    pub const ID: AgentId = AgentId::new(0, 1);

    pub fn new(brain: &Brain) -> Self {
        let mut board = Blackboard::new(brain, 1);
        board.reset(0);
        let record = brain.layout().blank.as_slice().into();
        Self {
            board,
            record,
            now: 0,
            unstarted: Some(0),
            last_step: (0.0, (0, 0.0)),
            link: None,
        }
    }

    #[inline]
    pub fn agent(&self) -> Agent<'_> {
        let Self {
            board, record, now, ..
        } = self;
        Agent {
            board,
            record,
            writes: &[],
            id: Self::ID,
            now: *now,
            paused: false,
        }
    }

    /// The length of a step on its own clock, in ticks and in seconds, if that clock can take it.
    #[inline]
    pub fn step_length(&mut self, seconds: f64) -> Result<(Ticks, f64), Error> {
        if seconds != self.last_step.0 || self.last_step.1.0 > MAX_CLOCK - self.now {
            self.board.last_step = advance(self.now, seconds)?;
            let length = self
                .board
                .scaled(0, self.board.last_step)
                .min(MAX_CLOCK - self.now);
            self.last_step = (
                seconds,
                (length, seconds * f64::from(self.agent().time_scale())),
            );
        }
        Ok(self.last_step.1)
    }

    /// Called when the time scale may have changed.
    pub fn forget_step(&mut self) {
        self.last_step.0 = f64::NAN;
    }

    /// Called before a param changes.
    pub fn prepare_param(&mut self, param: usize) {
        if self.board.params.is_timed(param) && self.unstarted.is_none() {
            self.record = self.agent().record_with_runs();
        }
    }

    /// Runs the rules, which log to `work`; but not in a replica.
    pub fn call(
        &mut self,
        work: &mut Workspace,
        call: impl FnOnce(&mut Run<'_>),
    ) -> Result<(), Error> {
        if self.is_replica() {
            return Ok(());
        }
        let logged = (work.log.packed.len(), work.log.args.len());
        call(&mut Run::new(
            &self.board,
            &mut self.record,
            Self::ID,
            self.now,
            work,
        ));
        self.board.commit(&mut work.writes);
        if self.link.is_some() {
            self.pass_on(&work.log, logged);
        }
        work.outcome()
    }
}

/// A single agent with the workspace that holds its log.
pub(super) struct Logged<'a>(pub &'a mut SingleAgent, pub &'a mut Workspace);

impl HookSource for Logged<'_> {}

impl Source for Logged<'_> {
    #[inline]
    fn unread(&self) -> Entries<'_> {
        self.1.log.entries(self.0.board.brain.codebook())
    }

    fn mark_read(&mut self) {
        self.1.log.clear();
    }

    #[inline]
    fn view_of(&self, _: AgentId) -> Option<Agent<'_>> {
        Some(self.0.agent())
    }

    fn list_agents(&self, _: Option<StateId>, agents: &mut Vec<AgentId>) {
        agents.push(SingleAgent::ID);
    }

    fn fulfil(&mut self, _: AgentId, request: &Request) -> Result<(), Error> {
        let brain = &self.0.board.brain;
        match *request {
            Request::Goto(state) | Request::Reenter(state) => {
                let (state, reenter) =
                    (brain.state_index(state)?, *request != Request::Goto(state));
                self.0.call(self.1, |run| run.goto(state, reenter))
            }
            Request::Send(event, ref args) => {
                let event = Event::from_host(brain, event, args)?;
                self.0.call(self.1, |run| run.send(event))
            }
            Request::Restart if self.0.is_replica() => Ok(()),
            Request::Restart => {
                let exited = self.0.call(self.1, |run| run.exit_all());
                self.0.board.reset_vars(0);
                exited.and(self.0.call(self.1, |run| run.enter_afresh()))
            }
            Request::Finish(ticket, result) => self
                .0
                .call(self.1, |run| run.answer(ticket, Answer::Finish(result))),
            Request::Fail(ticket) => self.0.call(self.1, |run| run.answer(ticket, Answer::Fail)),
            Request::Settle => {
                let event = Event::from_host(brain, "", &[])?;
                self.0.call(self.1, |run| run.send(event))
            }
        }
    }
}
