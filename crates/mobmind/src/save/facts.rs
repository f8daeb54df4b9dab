//! An agent's record as a list of facts. Only what still matters is listed, and every time is
//! relative to the agent's clock, so that two agents with the same future have the same facts.

use crate::agent::{Agent, Slots};
use crate::brain::{Brain, Layout, Offset};
use crate::chart::{ROOT, Schedule, StateIndex};
use crate::error::DecodeError;
use crate::time::{MAX_CLOCK, MAX_DURATION, NEVER, Ticks};
use crate::wire::{Decoded, Put, Reader, require};

/// The furthest back that a record's times reach.
const MAX_AGE: Ticks = 2 * MAX_CLOCK;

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
    Dice(u64),
}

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
}

impl Role {
    const ALL: [Self; 7] = [
        Self::After,
        Self::Lock,
        Self::Moment,
        Self::Period,
        Self::Stagger,
        Self::HeldLength,
        Self::HeldSince,
    ];
}

/// How many of each thing facts may refer to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub states: usize,
    pub timers: usize,
    pub sends: usize,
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
            Self::Dice(_) => (10, 0),
        };
        out.put_index(subject << 4 | kind);
        if let Self::Draw(slot, _) | Self::Held(slot, _) = self {
            out.put_index(slot.position << 3 | slot.role as usize);
            out.put_index(slot.target);
        }
        match self {
            Self::Active(_, ticks)
            | Self::Timer(_, ticks)
            | Self::TimerLength(_, ticks)
            | Self::Held(_, ticks)
            | Self::Left(_, ticks)
            | Self::Send(_, ticks) => out.put_ticks(ticks),
            Self::Draw(_, bits) => out.put_bytes(&bits.to_le_bytes()),
            Self::Answered(_) => {}
            Self::Remembered { state, .. } => out.put_index(state),
            Self::Suspended { keeper, time, .. } => {
                out.put_index(keeper);
                out.put_ticks(time);
            }
            Self::Dice(bits) => out.put_bytes(&bits.to_le_bytes()),
        }
    }

    #[inline]
    fn read(reader: &mut Reader<'_>, bounds: Bounds) -> Decoded<Self> {
        let head = reader.index(u32::MAX as usize)?;
        let (kind, subject) = (head & 15, head >> 4);
        let bound = match kind {
            1 | 2 => bounds.timers,
            9 => bounds.sends,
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
            10 => Self::Dice(u64::from_le_bytes(reader.array()?)),
            _ => return Err(DecodeError::Malformed("a fact is of an unknown kind")),
        })
    }
}

/// Where a brain keeps the facts that are not found through an agent's active states.
#[derive(Clone, Debug)]
pub(crate) struct Catalog {
    /// For each state, its draws and held conditions.
    pub slots: Vec<Vec<(SlotName, Offset)>>,
    remembering: Vec<(StateIndex, Offset)>,
    tracked: Vec<StateIndex>,
}

impl Catalog {
    pub fn new(brain: &Brain) -> Self {
        let layout = brain.layout();
        let states = || (0..layout.states.len()).map(|state| state as StateIndex);
        let memory = |state| Some((state, layout.state(state).memory?));
        let is_tracked = |&state: &StateIndex| layout.state(state).left.is_some();
        Self {
            slots: states().map(|state| slots_of(brain, state)).collect(),
            remembering: states().filter_map(memory).collect(),
            tracked: states().filter(is_tracked).collect(),
        }
    }

    /// Lists all that shapes an agent's future.
    pub fn describe(&self, agent: &Agent<'_>, facts: &mut Vec<Fact>) {
        self.describe_visible(agent, facts);
        let (layout, record) = (agent.layout(), agent.record);
        for state in agent
            .active_from_root()
            .chain(agent.suspended().map(|kept| kept.0))
        {
            for &(name, offset) in &self.slots[usize::from(state)] {
                match name.role {
                    Role::After | Role::Lock => {}
                    Role::HeldSince if !agent.is_active(state) || record.ticks(offset) == NEVER => {
                    }
                    Role::HeldSince => {
                        facts.push(Fact::Held(name, age(agent.now - record.ticks(offset))));
                    }
                    _ => facts.push(Fact::Draw(name, record.word(offset))),
                }
            }
            let answered = layout.state(state).answered;
            if answered.is_some_and(|slot| record[slot] != 0) {
                facts.push(Fact::Answered(state));
            }
        }
        for &(owner, memory) in &self.remembering {
            let places = 0..layout.state(owner).lanes.len();
            let states = places.filter_map(|place| record.state(memory + 2 * place));
            facts.extend(states.map(|state| Fact::Remembered { owner, state }));
        }
        let sends = layout.sends.clone().step_by(Layout::SEND_SIZE);
        for slot in sends.take_while(|&slot| record.ticks(slot) != NEVER) {
            let wait = (record.ticks(slot) - agent.now).max(0);
            facts.push(Fact::Send(record.word(slot + 8) as usize, wait));
        }
        let rng = layout.rng.map(|slot| u64::from_le_bytes(record.read(slot)));
        facts.extend(rng.map(Fact::Dice));
    }

    /// Lists what the host can read of an agent, its variables aside.
    pub fn describe_visible(&self, agent: &Agent<'_>, facts: &mut Vec<Fact>) {
        let (layout, record) = (agent.layout(), agent.record);
        let draws = |state: StateIndex| {
            let slots = self.slots[usize::from(state)].iter();
            slots
                .filter(|(name, _)| matches!(name.role, Role::After | Role::Lock))
                .map(|&(name, offset)| Fact::Draw(name, record.word(offset)))
        };
        facts.clear();
        for state in agent.active_from_root() {
            if layout.state(state).entered.is_some() {
                facts.push(Fact::Active(state, age(agent.ticks_in(state))));
            }
            facts.extend(draws(state));
        }
        for (state, keeper) in agent.suspended() {
            let (stack_slot, lane) = (
                layout.state(keeper).stack_slot,
                layout.state(state).lanes.start,
            );
            facts.push(Fact::Suspended {
                state,
                keeper,
                time: stack_slot.map_or(0, |stack_slot| age(record.lane_time(stack_slot, lane))),
            });
            facts.extend(draws(state));
        }
        for (timer, slots) in layout.timers.iter().enumerate() {
            if agent.timer_ticks(timer) > 0 {
                facts.push(Fact::Timer(timer, agent.timer_ticks(timer)));
                let length = slots.total.map(|total| record.ticks(total));
                facts.extend(length.map(|length| Fact::TimerLength(timer, length)));
            }
        }
        for &state in &self.tracked {
            let since = agent.ticks_since(state);
            facts.extend(since.map(|since| Fact::Left(state, age(since))));
        }
    }
}

fn age(ticks: Ticks) -> Ticks {
    ticks.clamp(0, MAX_AGE)
}

fn slots_of(brain: &Brain, state: StateIndex) -> Vec<(SlotName, Offset)> {
    let (chart, layout) = (brain.chart(), brain.layout());
    let mut slots = Vec::new();
    let mut counts = std::collections::BTreeMap::new();
    let mut add = |role: Role, target: StateIndex, offset: Option<Offset>| {
        let Some(offset) = offset else { return };
        let count = counts.entry((role as u8, target)).or_insert(0);
        let name = SlotName {
            state,
            role,
            target,
            position: *count,
        };
        *count += 1;
        slots.push((name, offset));
    };
    let lock = layout.state(state).lock;
    add(Role::Lock, ROOT, lock.and_then(|lock| lock.draw));
    for timed in &layout.state(state).timed {
        match timed.schedule {
            Schedule::Once => add(Role::Moment, ROOT, timed.wait.draw),
            _ => add(Role::Period, ROOT, timed.wait.draw),
        }
        add(Role::Stagger, ROOT, timed.phase);
    }
    let owner = chart.state(state);
    for transition in owner.any.clone().chain(owner.go.clone()) {
        let target = chart.transitions[transition].targets().next();
        let target = target.map_or(ROOT, |target| chart.target_state(target));
        let waits = layout.transitions[transition];
        add(Role::After, target, waits.after.and_then(|wait| wait.draw));
        if let Some((wait, since)) = waits.held {
            add(Role::HeldLength, target, wait.draw);
            add(Role::HeldSince, target, Some(since));
        }
    }
    slots
}
