//! The slots of an agent's record, and handing them out.

use std::ops::Range;

use crate::chart::{Duration, Length, Schedule};
use crate::time::Ticks;
use crate::value::Bits;

/// A position in a record.
pub(crate) type Offset = usize;

#[derive(Clone, Default)]
pub(crate) struct StateSlots {
    /// Its own lane, then those of its descendants. The root has only the latter.
    pub lanes: Range<usize>,
    /// When it was entered. A root that has no use for the time has no slot.
    pub entered: Option<Offset>,
    /// The trigger bits of its `any`.
    pub any_triggers: u64,
    /// The same for the `go` of a leaf and its ancestors. Empty for a state that is never a leaf.
    pub go_triggers: u64,
    /// The `u32` draws that are made afresh on each entry.
    pub draws: Range<Offset>,
    /// The waits whose variables are read on each entry.
    pub captures: Vec<Wait>,
    pub lock: Option<Wait>,
    pub timed: Vec<TimedSlots>,
    /// Its transitions that have `held`.
    pub held: Vec<usize>,
    /// For `resume`: the states that were in `lanes` when it was last left, a `u16` each.
    pub memory: Option<Offset>,
    /// When it was last left.
    pub left: Option<Offset>,
    /// What it suspended: a copy of all lanes, with the time in each state for its entry.
    pub stack_slot: Option<Offset>,
    /// A byte, set once a `done` transition has answered its finishing.
    pub answered: Option<Offset>,
    /// A byte, for a state that can fail: how far it has come.
    pub progress: Option<Offset>,
    /// With `loop`: the time in state at which its steps last began.
    pub round: Option<Offset>,
    /// For a chooser: a byte for each child, saying how it has fared in this round.
    pub marks: Range<Offset>,
    /// For a chooser's child: its byte among those.
    pub mark: Option<Offset>,
    /// For a chooser's `max_run`.
    pub streak: Option<Offset>,
    pub cooldown: Option<Wait>,
    /// For `once`: a byte, set when it is entered.
    pub used: Option<Offset>,
}

#[derive(Clone, Copy)]
pub(crate) struct TimedSlots {
    pub wait: Wait,
    pub schedule: Schedule,
    /// The draw that staggers it.
    pub phase: Option<Offset>,
    /// In a record that [keeps runs](super::Layout::runs): the time in state when it last ran.
    pub last_run: Offset,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TransitionSlots {
    pub after: Option<Wait>,
    /// How long the condition must hold, and since when it has.
    pub held: Option<(Wait, Offset)>,
    /// For `max_run`.
    pub streak: Option<Offset>,
}

#[derive(Clone, Copy)]
pub(crate) struct TimerSlots {
    pub wait: Wait,
    /// When it ends.
    pub deadline: Offset,
    /// The length that it was started with, where that can vary.
    pub total: Option<Offset>,
}

/// A duration. A random one keeps its draw, not its length, so that edits apply at once.
#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub shortest: Length,
    pub longest: Length,
    pub draw: Option<Offset>,
    /// With a variable at either end: the length, worked out when the wait began.
    pub captured: Option<Offset>,
}

impl Wait {
    /// Its length, if that is the same for every agent at every time.
    #[inline(always)]
    pub fn fixed(self) -> Option<Ticks> {
        match (self.shortest, self.draw, self.captured) {
            (Length::Fixed(ticks), None, None) => Some(ticks),
            _ => None,
        }
    }
}

/// What a step that is under way must remember. Steps that exclude each other share their bytes.
#[derive(Clone, Copy, Default)]
pub(crate) struct StepSlots {
    /// A `u32`: a sequence's current step, a repeat's rounds to go, or a task's ticket.
    pub count: Offset,
    /// The time in state at which a wait, a limit or a task began.
    pub began: Offset,
    pub wait: Option<Wait>,
    /// A task's arguments; for steps that run together, a byte for each, set while it runs.
    pub items: Offset,
}

/// An agent's dealings with its squad over one token.
#[derive(Clone, Copy)]
pub(crate) struct TokenSlots {
    pub claim: Offset,
    /// For an agent without a squad: when the token has rested.
    pub rested: Offset,
}

/// Variables lie outside the record, in columns of their type.
#[derive(Clone, Copy)]
pub(crate) enum VarSlot {
    Number(usize),
    /// Among the numbers, so that conditions on it are vectorised too.
    Int(usize),
    Flag(usize),
    /// Any other type.
    Value(usize),
}

#[derive(Clone, Copy)]
pub(crate) struct BufferSlots {
    pub wait: Wait,
    /// When the event that it keeps is forgotten.
    pub deadline: Offset,
    /// The event's payload.
    pub args: Offset,
}

#[derive(Default)]
pub(super) struct Allocator {
    pub size: usize,
    pub moments: Vec<Offset>,
    pub has_draws: bool,
}

impl Allocator {
    pub fn take(&mut self, bytes: usize) -> Offset {
        let offset = self.size;
        self.size = self.size.saturating_add(bytes);
        offset
    }

    pub fn moment(&mut self) -> Offset {
        self.moments.push(self.size);
        self.take(8)
    }

    pub fn draw(&mut self) -> Offset {
        self.has_draws = true;
        self.take(4)
    }

    pub fn wait(&mut self, duration: &Duration) -> Wait {
        Wait {
            shortest: duration.shortest,
            longest: duration.longest.unwrap_or(duration.shortest),
            draw: duration.longest.map(|_| self.draw()),
            captured: None,
        }
    }

    /// Gives a wait that reads a variable a slot for the length that it came to.
    pub fn capture(&mut self, wait: &mut Wait, captures: &mut Vec<Wait>) {
        if [wait.shortest, wait.longest]
            .iter()
            .any(|end| matches!(end, Length::Var(_)))
        {
            wait.captured = Some(self.take(8));
            captures.push(*wait);
        }
    }

    pub fn values(&mut self, count: usize) -> Offset {
        self.take(count * Bits::SIZE)
    }

    /// The state that was picked last, a `u16`, and how often in a row, a `u32`.
    pub fn streak(&mut self) -> Offset {
        self.take(6)
    }
}
