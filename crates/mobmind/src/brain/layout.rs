//! Where each fact about an agent lies in its record.
//!
//! A record is a few little-endian bytes. It starts with the **lanes**: one for each state that
//! can be active at the same time as the others, holding which state is there and when it was
//! entered. States that exclude each other share a lane, and the lanes read in document order.
//! All else has a slot only in brains that use it.

use std::ops::Range;

use super::TooLarge;
use super::inert::inert_states;
use crate::chart::{Chart, Destination, Duration, Length, ROOT, Schedule, StateIndex, Target};

use crate::time::NEVER;

/// A position in a record.
pub(crate) type Offset = usize;

pub(crate) struct Layout {
    pub lanes: usize,
    /// The size of all but memories, stack slots and sends, which come last and are seldom read.
    pub hot: usize,
    pub states: Vec<StateSlots>,
    pub transitions: Vec<TransitionSlots>,
    pub timers: Vec<TimerSlots>,
    pub vars: Vec<VarSlot>,
    /// The state of the agent's RNG, a `u64`.
    pub rng: Option<Offset>,
    /// SCXML's waiting sends, soonest first: [`Self::SEND_SIZE`] bytes each.
    pub sends: Range<Offset>,
    /// Every slot outside the lanes that holds a point in time or [`NEVER`].
    pub moments: Vec<Offset>,
    /// The states that have a stack slot.
    pub keepers: Vec<StateIndex>,
    /// All states' `any_triggers` together.
    pub any_triggers: u64,
    pub has_locks: bool,
    pub has_memories: bool,
    pub has_instants: bool,
    pub has_held: bool,
    pub has_timed: bool,
    /// The record of an agent before it spawns.
    pub blank: Vec<u8>,
}

#[derive(Clone, Default)]
pub(crate) struct StateSlots {
    /// Its own lane, then those of its descendants. The root has only the latter.
    pub lanes: Range<usize>,
    /// When it was entered. A root that has no use for the time has no slot.
    pub entered: Option<Offset>,
    /// The trigger bits of its `any`.
    pub any_triggers: u64,
    /// The same for the `go` of a leaf and its ancestors. Empty for a state with children.
    pub go_triggers: u64,
    /// It is a top-level leaf, and while it is active a step has nothing to do.
    pub is_inert: bool,
    /// The `u32` draws that are made afresh on each entry.
    pub draws: Range<Offset>,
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
}

#[derive(Clone, Copy)]
pub(crate) struct TimedSlots {
    pub wait: Wait,
    pub schedule: Schedule,
    /// The draw that staggers it.
    pub phase: Option<Offset>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct TransitionSlots {
    pub after: Option<Wait>,
    /// How long the condition must hold, and since when it has.
    pub held: Option<(Wait, Offset)>,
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
}

/// Variables lie outside the record, in columns of their type.
#[derive(Clone, Copy)]
pub(crate) enum VarSlot {
    Number(usize),
    Flag(usize),
}

#[derive(Default)]
struct Allocator {
    size: usize,
    moments: Vec<Offset>,
    has_draws: bool,
}

impl Allocator {
    fn take(&mut self, bytes: usize) -> Offset {
        let offset = self.size;
        self.size = self.size.saturating_add(bytes);
        offset
    }

    fn moment(&mut self) -> Offset {
        self.moments.push(self.size);
        self.take(8)
    }

    fn draw(&mut self) -> Offset {
        self.has_draws = true;
        self.take(4)
    }

    fn wait(&mut self, duration: &Duration) -> Wait {
        Wait {
            shortest: duration.shortest,
            longest: duration.longest.unwrap_or(duration.shortest),
            draw: duration.longest.map(|_| self.draw()),
        }
    }
}

impl Layout {
    pub const MAX_SIZE: usize = 4 << 20;
    /// A `u16` state, which is the root in an empty lane, then a time.
    pub const LANE_SIZE: usize = 10;
    /// A deadline, then a `u32` index into `Chart::sends`.
    pub const SEND_SIZE: usize = 12;

    pub(super) fn new(chart: &Chart) -> Result<Self, TooLarge> {
        let mut states = assign_lanes(chart);
        let lanes = states[0].lanes.end;
        let mut space = Allocator::default();
        space.take(lanes * Self::LANE_SIZE);

        let timers = chart.timers.iter().map(|timer| {
            let is_fixed = matches!(timer.duration.shortest, Length::Fixed(_));
            let wait = space.wait(&timer.duration);
            let total = (!is_fixed || wait.draw.is_some()).then(|| space.take(8));
            TimerSlots {
                wait,
                deadline: space.moment(),
                total,
            }
        });
        let timers = timers.collect();

        let root = chart.state(ROOT);
        if !(root.timed.is_empty() && root.any.is_empty() && root.go.is_empty()) {
            states[0].entered = Some(space.moment());
        }
        let mut transitions = vec![TransitionSlots::default(); chart.transitions.len()];
        for (state, slots) in states.iter_mut().enumerate() {
            place_state(chart, state, slots, &mut transitions, &mut space);
        }
        note_triggers(chart, &mut states);
        inert_states(chart).for_each(|state| states[usize::from(state)].is_inert = true);

        let picks = |destination: &Destination| matches!(destination, Destination::Pick(_));
        let has_chance = space.has_draws || chart.transitions.iter().any(|t| picks(&t.destination));
        let rng = has_chance.then(|| space.take(8));
        let hot = space.size;
        let keepers = place_targets(chart, &mut states, lanes, &mut space);
        let sends = place_sends(chart, &mut space);
        if space.size > Self::MAX_SIZE {
            return Err(TooLarge);
        }
        let mut blank = vec![0; space.size];
        for &moment in &space.moments {
            blank[moment..moment + 8].copy_from_slice(&NEVER.to_le_bytes());
        }
        Ok(Self {
            any_triggers: states.iter().fold(0, |all, state| all | state.any_triggers),
            has_locks: states.iter().any(|state| state.lock.is_some()),
            has_memories: states.iter().any(|state| state.memory.is_some()),
            has_held: states.iter().any(|state| !state.held.is_empty()),
            has_timed: states.iter().any(|state| !state.timed.is_empty()),
            has_instants: chart
                .transitions
                .iter()
                .any(|transition| transition.instant),
            vars: place_vars(chart),
            moments: space.moments,
            lanes,
            hot,
            states,
            transitions,
            timers,
            rng,
            sends,
            keepers,
            blank,
        })
    }

    #[inline]
    pub fn state(&self, state: StateIndex) -> &StateSlots {
        &self.states[usize::from(state)]
    }

    /// Every duration in the brain.
    pub fn waits(&self) -> impl Iterator<Item = Wait> + '_ {
        let states = self.states.iter();
        let transitions = self.transitions.iter();
        (states.flat_map(|state| state.timed.iter().map(|timed| timed.wait).chain(state.lock)))
            .chain(transitions.flat_map(|t| t.after.into_iter().chain(t.held.map(|held| held.0))))
            .chain(self.timers.iter().map(|timer| timer.wait))
    }
}

fn assign_lanes(chart: &Chart) -> Vec<StateSlots> {
    let mut widths = vec![0; chart.states.len()];
    for (index, state) in chart.states.iter().enumerate().rev() {
        let below = state
            .children
            .iter()
            .map(|&child| widths[usize::from(child)]);
        let below = if state.parallel {
            below.sum()
        } else {
            below.max().unwrap_or(0)
        };
        widths[index] = below + usize::from(index != 0);
    }
    let mut slots = vec![StateSlots::default(); chart.states.len()];
    slots[0].lanes = 0..widths[0];
    for (index, state) in chart.states.iter().enumerate() {
        let mut lane = slots[index].lanes.start + usize::from(index != 0);
        for child in state.children.iter().map(|&child| usize::from(child)) {
            slots[child].lanes = lane..lane + widths[child];
            slots[child].entered = Some(lane * Layout::LANE_SIZE + 2);
            if state.parallel {
                lane += widths[child];
            }
        }
    }
    slots
}

fn place_state(
    chart: &Chart,
    index: usize,
    slots: &mut StateSlots,
    transitions: &mut [TransitionSlots],
    space: &mut Allocator,
) {
    let state = &chart.states[index];
    let owned = state.any.clone().chain(state.go.clone());
    let first_draw = space.size;
    slots.lock = state.lock.as_ref().map(|lock| space.wait(lock));
    for timed in &state.timed {
        slots.timed.push(TimedSlots {
            wait: space.wait(&timed.duration),
            schedule: timed.schedule,
            phase: (timed.schedule == Schedule::Staggered).then(|| space.draw()),
        });
    }
    let mut held = Vec::new();
    for transition in owned.clone() {
        let written = &chart.transitions[transition];
        transitions[transition].after = written.after.as_ref().map(|after| space.wait(after));
        held.extend(
            written
                .held
                .as_ref()
                .map(|held| (transition, space.wait(held))),
        );
    }
    slots.draws = first_draw..space.size;

    for (transition, wait) in held {
        transitions[transition].held = Some((wait, space.moment()));
        slots.held.push(transition);
    }
    slots.left = state.track_exit.then(|| space.moment());
    slots.answered = owned
        .into_iter()
        .any(|t| chart.transitions[t].done)
        .then(|| space.take(1));
}

fn note_triggers(chart: &Chart, states: &mut [StateSlots]) {
    let triggers = |list: &Range<usize>| {
        chart.transitions[list.clone()]
            .iter()
            .fold(0, |all, one| all | one.trigger_bits())
    };
    let mut inherited = vec![0; states.len()];
    for (index, state) in chart.states.iter().enumerate() {
        inherited[index] = inherited[usize::from(state.parent)] | triggers(&state.go);
        states[index].any_triggers = triggers(&state.any);
        states[index].go_triggers = if state.children.is_empty() {
            inherited[index]
        } else {
            0
        };
    }
}

/// Gives memories to the states that are resumed, and stack slots to those that suspend others.
fn place_targets(
    chart: &Chart,
    states: &mut [StateSlots],
    lanes: usize,
    space: &mut Allocator,
) -> Vec<StateIndex> {
    let targets = chart
        .transitions
        .iter()
        .flat_map(|transition| transition.targets());
    let resumed = targets.filter_map(|target| match target {
        Target::Resume { state, .. } => Some(state),
        _ => None,
    });
    let remembered = resumed.chain(chart.histories.iter().map(|history| history.parent));
    for state in remembered.filter(|&state| state != ROOT) {
        let slots = &mut states[usize::from(state)];
        let size = 2 * slots.lanes.len();
        slots.memory.get_or_insert_with(|| space.take(size));
    }
    let suspending = chart
        .transitions
        .iter()
        .filter(|transition| transition.suspend);
    let targets = suspending.flat_map(|transition| transition.targets());
    let mut keepers: Vec<StateIndex> = targets.map(|target| chart.target_state(target)).collect();
    keepers.sort_unstable();
    keepers.dedup();
    for &keeper in &keepers {
        states[usize::from(keeper)].stack_slot = Some(space.take(lanes * Layout::LANE_SIZE));
    }
    keepers
}

fn place_sends(chart: &Chart, space: &mut Allocator) -> Range<Offset> {
    let start = space.size;
    let delayed = chart.sends.iter().filter(|send| send.delay > 0).count();
    if delayed > 0 {
        for _ in 0..(32 + 2 * delayed).min(1024) {
            space.moment();
            space.take(Layout::SEND_SIZE - 8);
        }
    }
    start..space.size
}

fn place_vars(chart: &Chart) -> Vec<VarSlot> {
    let (mut numbers, mut flags) = (0.., 0..);
    let slots = chart
        .vars
        .iter()
        .filter_map(|var| match var.start.is_flag() {
            true => flags.next().map(VarSlot::Flag),
            false => numbers.next().map(VarSlot::Number),
        });
    slots.collect()
}
