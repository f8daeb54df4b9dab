//! The one implementation of the rules, written over a single agent's storage.
//!
//! Questions (`eval`, `timing`, `choose`) are pure methods of [`Agent`]. Changes (`take`, `enter`,
//! `suspend`, `actions`, `calls`) are methods of [`Run`], which lasts for one call by the host.

mod actions;
mod adapt;
mod calls;
mod choose;
mod choosers;
mod enter;
mod eval;
mod events;
mod gates;
mod lifecycle;
mod loops;
mod options;
mod quiet;
mod rng;
mod schedule;
mod sends;
mod squad;
mod steps;
mod suspend;
mod take;
mod tasks;
mod timing;

pub(crate) use calls::{MAX_ROUNDS, cut_off_error};
pub(crate) use choose::{Choice, Goal, Move, Obstacle, Trigger};
pub(crate) use eval::Scope;
pub(crate) use events::Event;
use events::Queue;
pub(crate) use gates::Shut;
pub(crate) use quiet::Outlook;
pub(crate) use rng::mix;
pub(crate) use squad::{Access, Letter, Subject};
pub(crate) use tasks::Answer;
pub(crate) use timing::share;

use crate::agent::{Agent, Blackboard, Write};
use crate::brain::Layout;
use crate::chart::{Chart, StateIndex};
use crate::error::Error;
use crate::ids::AgentId;
use crate::log::{Change, Codebook, Log};
use crate::time::Ticks;

/// What the rules produce, and the buffers that they reuse from one agent to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Workspace {
    pub log: Log,
    /// For the caller to commit to the board.
    pub writes: Vec<Write>,
    /// What agents have for their squads, until those take it.
    pub mail: Vec<Letter>,
    /// For measuring coverage: which steps have begun. Empty unless somebody asks.
    pub begun: Vec<bool>,
    /// The rounds of `repeat` that have taken no time during this call.
    instant_rounds: usize,
    /// The first call that was refused, or chain that was cut off.
    pub fault: Option<Error>,
    raised: Queue,
    /// SCXML's sends without a delay, which wait until nothing raised is left.
    sent: Queue,
    pub choice: Choice,
    /// The moves under way, in reverse document order.
    ordered: Vec<Move>,
    /// The states that the entry under way must pass through, in document order.
    wanted: Vec<StateIndex>,
    /// The histories whose default the entry under way uses.
    defaulted: Vec<usize>,
    /// The states that came back from suspension during this call.
    returned: Vec<StateIndex>,
    /// The keepers whose suspended states are being exited.
    abandoning: Vec<StateIndex>,
    checkpoint: loops::Checkpoint,
}

impl Workspace {
    /// Room for what an ordinary brain needs, so that a rare transition does not allocate.
    pub fn with_room() -> Self {
        const ROOM: usize = 16;
        Self {
            writes: Vec::with_capacity(ROOM),
            raised: Queue::with_capacity(ROOM),
            choice: Choice {
                kept: Vec::with_capacity(ROOM),
                searched: Vec::with_capacity(ROOM),
                ..Choice::default()
            },
            wanted: Vec::with_capacity(ROOM),
            ordered: Vec::with_capacity(ROOM),
            returned: Vec::with_capacity(ROOM),
            abandoning: Vec::with_capacity(ROOM),
            ..Self::default()
        }
    }

    /// The outcome of the calls since this was last asked.
    #[inline]
    pub fn outcome(&mut self) -> Result<(), Error> {
        match self.fault {
            None => Ok(()),
            Some(_) => self.fault.take().map_or(Ok(()), Err),
        }
    }
}

/// One call's changes to one agent.
pub(crate) struct Run<'a> {
    board: &'a Blackboard,
    chart: &'a Chart,
    layout: &'a Layout,
    record: &'a mut [u8],
    id: AgentId,
    now: Ticks,
    /// The part of this step for which timed actions have not run yet.
    untimed: Ticks,
    /// Where this agent's part of `work.writes` begins.
    first_write: usize,
    work: &'a mut Workspace,
}

impl<'a> Run<'a> {
    #[inline]
    pub fn new(
        board: &'a Blackboard,
        record: &'a mut [u8],
        id: AgentId,
        now: Ticks,
        work: &'a mut Workspace,
    ) -> Self {
        work.returned.clear();
        work.instant_rounds = 0;
        let (chart, layout) = (board.brain.chart(), board.brain.layout());
        let first_write = work.writes.len();
        Self {
            board,
            chart,
            layout,
            record,
            id,
            now,
            untimed: 0,
            first_write,
            work,
        }
    }

    #[inline]
    pub fn agent(&self) -> Agent<'_> {
        Agent {
            board: self.board,
            record: self.record,
            writes: &self.work.writes[self.first_write..],
            id: self.id,
            now: self.now,
            paused: false,
        }
    }

    #[inline]
    fn log(&mut self, change: Change, state: StateIndex) {
        self.work.log.push(self.id, Codebook::change(change, state));
    }
}
