//! A snapshot of one agent. A store would take kilobytes for it, and games keep thousands.

use super::Image;
use crate::agent::{Agent, Blackboard};
use crate::ids::AgentId;
use crate::time::Ticks;

#[derive(Clone)]
pub(crate) struct Lone {
    pub board: Blackboard,
    record: Vec<u8>,
    now: Ticks,
    paused: bool,
    /// The seed of a machine that has yet to start.
    pub unstarted: Option<u64>,
}

impl Lone {
    pub fn new(agent: &Agent<'_>, unstarted: Option<u64>) -> Self {
        let mut lone = Self {
            board: Blackboard::new(agent.brain(), 1),
            record: agent.record.into(),
            now: 0,
            paused: false,
            unstarted,
        };
        lone.hold(agent, unstarted);
        lone
    }

    /// Becomes another agent of the same brain, without allocating.
    pub fn hold(&mut self, agent: &Agent<'_>, unstarted: Option<u64>) {
        self.board.params.clone_from(&agent.board.params);
        self.board.copy_row(0, agent.board, agent.id.row());
        agent.record.clone_into(&mut self.record);
        (self.now, self.paused, self.unstarted) = (agent.now, agent.paused, unstarted);
    }

    pub fn agent(&self) -> Agent<'_> {
        Agent {
            board: &self.board,
            record: &self.record,
            writes: &[],
            id: AgentId::new(0, 1),
            now: self.now,
            paused: self.paused,
        }
    }

    /// The same as a crowd of one.
    pub fn image(&self) -> Image {
        let mut image = Image::new(&self.board.brain);
        image.hold(&self.agent(), self.unstarted);
        image
    }
}
