//! The facts that a save holds about an agent, and their bytes.

use crate::agent::{Claim, Mark, Progress};
use crate::chart::{MAX_FIELDS, StateIndex};
use crate::error::DecodeError;
use crate::time::{MAX_CLOCK, MAX_DURATION, Ticks};
use crate::value::{Bits, Symbol};
use crate::wire::{Decoded, Put, Reader, require};

/// The furthest back that a record's times reach.
pub(super) const MAX_AGE: Ticks = 2 * MAX_CLOCK;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fact {
    /// A state and the time in it. The root is listed only if it keeps time.
    Active(StateIndex, Ticks),
    /// A timer and what is left of it.
    Timer(usize, Ticks),
    /// The length that a running timer was started with, where that can vary.
    TimerLength(usize, Ticks),
    Draw(SlotName, u32),
    /// For how long a condition has held.
    Held(SlotName, Ticks),
    /// A state and the time since it was left.
    Left(StateIndex, Ticks),
    /// A `done` transition has answered this state's finishing.
    Answered(StateIndex),
    /// When `owner` was last left, `state` was active.
    Remembered {
        owner: StateIndex,
        state: StateIndex,
    },
    Suspended {
        state: StateIndex,
        keeper: StateIndex,
        time: Ticks,
    },
    /// A waiting send and the time until it is due. These are listed soonest first.
    Send(usize, Ticks),
    Rng(u64),
    /// What a wait came to when it read its variable.
    Length(SlotName, Ticks),
    /// The time in state at which one of a state's `at` and `every` entries last ran.
    Ran {
        state: StateIndex,
        position: usize,
        time: Ticks,
    },
    /// One of the `max_run`s of `owner` has picked `state` so often in a row.
    Streak {
        owner: StateIndex,
        position: usize,
        state: StateIndex,
        count: u32,
    },
    /// A buffer keeps its event for this long. The payload follows.
    Buffered(usize, Ticks),
    /// A field, by position, of the payload at hand.
    Arg(usize, Bits),
    /// A param, and the agent's own value for it.
    Tuned(usize, Bits),
    /// The bits of the time scale.
    TimeScale(u32),
    /// The name of its squad.
    Squad(Symbol),
    Progress(StateIndex, Progress),
    /// The time in a looping state at which its steps last began.
    Round(StateIndex, Ticks),
    Mark(StateIndex, Mark),
    /// A state with `once` has been entered.
    Used(StateIndex),
    /// A step that is under way: its rounds to go or its draw, when it began, and what it captured.
    Step {
        step: usize,
        count: u32,
        began: Ticks,
        length: Ticks,
    },
    /// A step that waits for a task. The ticket is zero while it is suspended. The arguments follow.
    Task {
        step: usize,
        task: usize,
        ticket: u32,
        began: Ticks,
    },
    /// The last ticket that was issued.
    Tickets(u32),
    /// A token, the dealings over it, and what is left of its rest.
    Token(usize, Claim, Ticks),
}

/// A fact's first integer has four bits for its kind. This says that the kind follows.
const LONG_KIND: usize = 15;

/// Names one of a state's draws or held conditions in a way that survives edits around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SlotName {
    pub state: StateIndex,
    pub role: Role,
    /// The first target of its transition, or the root.
    pub target: StateIndex,
    /// How many with the same role and target come before it.
    pub position: usize,
}

/// The numbers are part of the format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    After = 0,
    Lock = 1,
    Moment = 2,
    Period = 3,
    Stagger = 4,
    HeldLength = 5,
    /// The only one that is a time, not a draw.
    HeldSince = 6,
    Cooldown = 7,
}

impl Role {
    const ALL: [Self; 8] = [
        Self::After,
        Self::Lock,
        Self::Moment,
        Self::Period,
        Self::Stagger,
        Self::HeldLength,
        Self::HeldSince,
        Self::Cooldown,
    ];
}

/// How many of each thing facts may refer to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub states: usize,
    pub timers: usize,
    pub sends: usize,
    pub params: usize,
    pub buffers: usize,
    pub steps: usize,
    pub tasks: usize,
    pub tokens: usize,
}

impl Fact {
    pub fn write_all(facts: &[Self], out: &mut Vec<u8>) {
        out.put_index(facts.len());
        facts.iter().for_each(|fact| fact.write(out));
    }

    /// Hands over each fact of a list.
    pub fn read_all(
        reader: &mut Reader<'_>,
        bounds: Bounds,
        mut take: impl FnMut(Self),
    ) -> Decoded<()> {
        for _ in 0..reader.count()? {
            take(Self::read(reader, bounds)?);
        }
        Ok(())
    }

    fn write(self, out: &mut Vec<u8>) {
        let (kind, subject) = match self {
            Self::Active(state, _) => (0, state.into()),
            Self::Timer(timer, _) => (1, timer),
            Self::TimerLength(timer, _) => (2, timer),
            Self::Draw(slot, _) => (3, slot.state.into()),
            Self::Held(slot, _) => (4, slot.state.into()),
            Self::Left(state, _) => (5, state.into()),
            Self::Answered(state) => (6, state.into()),
            Self::Remembered { owner, .. } => (7, owner.into()),
            Self::Suspended { state, .. } => (8, state.into()),
            Self::Send(send, _) => (9, send),
            Self::Rng(_) => (10, 0),
            Self::Ran { state, .. } => (11, state.into()),
            Self::Length(slot, _) => (12, slot.state.into()),
            Self::Arg(field, _) => (13, field),
            Self::Tuned(param, _) => (14, param),
            Self::TimeScale(_) => (15, 0),
            Self::Streak { owner, .. } => (16, owner.into()),
            Self::Buffered(buffer, _) => (17, buffer),
            Self::Squad(_) => (18, 0),
            Self::Progress(state, _) => (19, state.into()),
            Self::Round(state, _) => (20, state.into()),
            Self::Mark(state, _) => (21, state.into()),
            Self::Used(state) => (22, state.into()),
            Self::Step { step, .. } => (23, step),
            Self::Task { step, .. } => (24, step),
            Self::Tickets(_) => (25, 0),
            Self::Token(token, ..) => (26, token),
        };
        out.put_index(subject << 4 | kind.min(LONG_KIND));
        if kind >= LONG_KIND {
            out.put_index(kind);
        }
        if let Self::Draw(slot, _) | Self::Length(slot, _) | Self::Held(slot, _) = self {
            out.put_index(slot.position << 3 | slot.role as usize);
            out.put_index(slot.target);
        }
        match self {
            Self::Active(_, ticks)
            | Self::Timer(_, ticks)
            | Self::TimerLength(_, ticks)
            | Self::Held(_, ticks)
            | Self::Left(_, ticks)
            | Self::Round(_, ticks)
            | Self::Length(_, ticks)
            | Self::Buffered(_, ticks)
            | Self::Send(_, ticks) => out.put_ticks(ticks),
            Self::Draw(_, bits) | Self::TimeScale(bits) => out.put_bytes(&bits.to_le_bytes()),
            Self::Answered(_) | Self::Used(_) => {}
            Self::Squad(name) => out.put_text(name.as_str()),
            Self::Progress(_, progress) => out.put_index(progress as u8),
            Self::Mark(_, mark) => out.put_index(mark as u8),
            Self::Step {
                count,
                began,
                length,
                ..
            } => {
                out.put_integer(count.into());
                out.put_ticks(began);
                out.put_ticks(length);
            }
            Self::Task {
                task,
                ticket,
                began,
                ..
            } => {
                out.put_index(task);
                out.put_integer(ticket.into());
                out.put_ticks(began);
            }
            Self::Tickets(last) => out.put_integer(last.into()),
            Self::Token(_, claim, rest) => {
                out.put_bytes(&claim.to_bytes());
                out.put_ticks(rest);
            }
            Self::Remembered { state, .. } => out.put_index(state),
            Self::Suspended { keeper, time, .. } => {
                out.put_index(keeper);
                out.put_ticks(time);
            }
            Self::Rng(bits) => out.put_bytes(&bits.to_le_bytes()),
            Self::Ran { position, time, .. } => {
                out.put_index(position);
                out.put_ticks(time);
            }
            Self::Streak {
                position,
                state,
                count,
                ..
            } => {
                out.put_index(position);
                out.put_index(state);
                out.put_integer(count.into());
            }
            Self::Arg(_, value) | Self::Tuned(_, value) => out.put_typed_value(value.into()),
        }
    }

    #[inline]
    fn read(reader: &mut Reader<'_>, bounds: Bounds) -> Decoded<Self> {
        let head = reader.index(u32::MAX as usize)?;
        let kind = match head & 15 {
            LONG_KIND => reader.index(u8::MAX.into())?,
            short => short,
        };
        let subject = head >> 4;
        let bound = match kind {
            1 | 2 => bounds.timers,
            9 => bounds.sends,
            13 => MAX_FIELDS,
            14 => bounds.params,
            17 => bounds.buffers,
            23 | 24 => bounds.steps,
            26 => bounds.tokens,
            _ => bounds.states,
        };
        require(subject < bound, "an agent refers to what has no name")?;
        let state = subject as StateIndex;
        let other = |reader: &mut Reader<'_>| Ok(reader.index(bounds.states)? as StateIndex);
        let slot = |reader: &mut Reader<'_>| -> Decoded<SlotName> {
            let place = reader.index(u32::MAX as usize)?;
            let role = Role::ALL.get(place & 7).copied();
            let role = role.filter(|&role| (role == Role::HeldSince) == (kind == 4));
            Ok(SlotName {
                state,
                role: role.ok_or(DecodeError::Malformed("a draw is of an unknown kind"))?,
                target: other(reader)?,
                position: place >> 3,
            })
        };
        Ok(match kind {
            0 => Self::Active(state, reader.ticks(MAX_AGE)?),
            1 => Self::Timer(subject, reader.ticks(MAX_DURATION)?),
            2 => Self::TimerLength(subject, reader.ticks(MAX_DURATION)?),
            3 => Self::Draw(slot(reader)?, u32::from_le_bytes(reader.array()?)),
            4 => Self::Held(slot(reader)?, reader.ticks(MAX_AGE)?),
            5 => Self::Left(state, reader.ticks(MAX_AGE)?),
            6 => Self::Answered(state),
            7 => Self::Remembered {
                owner: state,
                state: other(reader)?,
            },
            8 => Self::Suspended {
                state,
                keeper: other(reader)?,
                time: reader.ticks(MAX_AGE)?,
            },
            9 => Self::Send(subject, reader.ticks(MAX_DURATION)?),
            10 => Self::Rng(u64::from_le_bytes(reader.array()?)),
            11 => Self::Ran {
                state,
                position: reader.word()? as usize,
                time: reader.ticks(MAX_AGE)?,
            },
            12 => Self::Length(slot(reader)?, reader.ticks(MAX_DURATION)?),
            13 => Self::Arg(subject, reader.typed_value()?.into()),
            14 => Self::Tuned(subject, reader.typed_value()?.into()),
            15 => Self::TimeScale(u32::from_le_bytes(reader.array()?)),
            16 => Self::Streak {
                owner: state,
                position: reader.word()? as usize,
                state: other(reader)?,
                count: reader.word()?,
            },
            17 => Self::Buffered(subject, reader.ticks(MAX_DURATION)?),
            18 => Self::Squad(Symbol::new(reader.text()?)),
            19 => Self::Progress(state, Progress::ALL[reader.index(Progress::ALL.len())?]),
            20 => Self::Round(state, reader.ticks(MAX_AGE)?),
            21 => Self::Mark(state, Mark::ALL[reader.index(Mark::ALL.len())?]),
            22 => Self::Used(state),
            23 => Self::Step {
                step: subject,
                count: reader.word()?,
                began: reader.ticks(MAX_AGE)?,
                length: reader.ticks(MAX_DURATION)?,
            },
            24 => Self::Task {
                step: subject,
                task: reader.index(bounds.tasks)?,
                ticket: reader.word()?,
                began: reader.ticks(MAX_AGE)?,
            },
            25 => Self::Tickets(reader.word()?),
            26 => Self::Token(
                subject,
                Claim::from_bytes(reader.array()?),
                reader.ticks(MAX_DURATION)?,
            ),
            _ => return Err(DecodeError::Malformed("a fact is of an unknown kind")),
        })
    }
}
