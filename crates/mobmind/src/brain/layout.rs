//! Where each part of an agent lies in its record.
//!
//! A record is a few little-endian bytes. It starts with the **lanes**: one for each state that
//! can be active at the same time as the others, holding which state is there and when it was
//! entered. States that exclude each other share a lane, and the lanes read in document order.
//! All else has a slot only in brains that use it.

use std::ops::Range;

use super::TooLarge;
use super::slots::{
    Allocator, BufferSlots, Offset, StateSlots, StepSlots, TimedSlots, TimerSlots, TokenSlots,
    TransitionSlots, VarSlot, Wait,
};
use super::step_layout::{place_progress, place_steps};
use crate::chart::{Chart, Length, ROOT, Schedule, Signal, State, StateIndex, Target};
use crate::value::ValueType;

use crate::time::NEVER;

pub(crate) struct Layout {
    pub lanes: usize,
    /// The size of all but memories, stack slots and sends, which come last and are seldom read.
    pub hot: usize,
    pub states: Vec<StateSlots>,
    pub transitions: Vec<TransitionSlots>,
    pub timers: Vec<TimerSlots>,
    pub vars: Vec<VarSlot>,
    pub buffers: Vec<BufferSlots>,
    pub steps: Vec<StepSlots>,
    pub tokens: Vec<TokenSlots>,
    /// The last ticket that was issued, a `u32`.
    pub tickets: Option<Offset>,
    /// For each event, its buffer. Empty if there are none.
    pub buffer_of: Vec<Option<usize>>,
    /// The slots that a restart leaves alone.
    pub lasting: Range<Offset>,
    /// When each `at` and `every` last ran. That follows from the time in its state until a length
    /// changes, so a record has these slots, after all others, only from then on.
    pub runs: Range<Offset>,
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
    pub has_gates: bool,
    pub has_choosers: bool,
    /// A step may have more to do than its transitions and timed entries.
    pub has_duties: bool,
    /// The record of an agent before it spawns.
    pub blank: Vec<u8>,
}

impl Layout {
    pub const MAX_SIZE: usize = 4 << 20;
    /// A `u16` state, which is the root in an empty lane, then a time.
    pub const LANE_SIZE: usize = 10;
    /// A deadline, then a `u32` index into `Chart::sends`.
    pub const SEND_SIZE: usize = 12;
    /// Two bytes and two `u32`s: see `Claim`.
    pub const CLAIM_SIZE: usize = 10;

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
        let buffers = chart.buffers.iter().map(|buffer| BufferSlots {
            wait: space.wait(&buffer.duration),
            deadline: space.moment(),
            args: space.values(chart.events[buffer.event].fields.len()),
        });
        let buffers = buffers.collect();

        place_progress(chart, &mut states, &mut space);
        let steps = place_steps(chart, &states, &mut space);
        let first_lasting = space.size;
        let tickets = (!chart.tasks.is_empty()).then(|| space.take(4));
        let tokens = chart.tokens.iter().map(|_| TokenSlots {
            claim: space.take(Self::CLAIM_SIZE),
            rested: space.moment(),
        });
        let tokens = tokens.collect();
        // A body takes its seed from the agent's.
        let body_draws =
            |task: &Signal| task.is_standard && matches!(&*task.name, "wander" | "pick_point");
        let rng = (space.has_draws || chart.has_chance() || chart.tasks.iter().any(body_draws))
            .then(|| space.take(8));
        let lasting = first_lasting..space.size;
        let hot = space.size;
        let keepers = place_targets(chart, &mut states, lanes, &mut space);
        let sends = place_sends(chart, &mut space);
        let size = space.size;
        for timed in states.iter_mut().flat_map(|state| &mut state.timed) {
            timed.last_run = space.take(8);
        }
        if space.size > Self::MAX_SIZE {
            return Err(TooLarge);
        }
        let mut blank = vec![0; size];
        for &moment in &space.moments {
            blank[moment..moment + 8].copy_from_slice(&NEVER.to_le_bytes());
        }
        Ok(Self {
            any_triggers: states.iter().fold(0, |all, state| all | state.any_triggers),
            has_locks: chart
                .states
                .iter()
                .any(|state| state.lock.is_some() || state.is_locked),
            has_memories: states.iter().any(|state| state.memory.is_some()),
            has_held: states.iter().any(|state| !state.held.is_empty()),
            has_timed: states.iter().any(|state| !state.timed.is_empty()),
            has_instants: chart
                .transitions
                .iter()
                .any(|transition| transition.instant),
            vars: place_vars(chart),
            buffers,
            buffer_of: index_buffers(chart),
            steps,
            tokens,
            tickets,
            has_gates: chart
                .states
                .iter()
                .any(|state| !state.gate.is_empty() || state.chooser.is_some()),
            has_choosers: chart.states.iter().any(|state| state.chooser.is_some()),
            has_duties: !chart.buffers.is_empty() || chart.states.iter().any(State::can_fail),
            lasting,
            runs: size..space.size,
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
        (states.flat_map(|state| {
            state
                .timed
                .iter()
                .map(|timed| timed.wait)
                .chain(state.lock)
                .chain(state.cooldown)
        }))
        .chain(transitions.flat_map(|t| t.after.into_iter().chain(t.held.map(|held| held.0))))
        .chain(self.timers.iter().map(|timer| timer.wait))
        .chain(self.buffers.iter().map(|buffer| buffer.wait))
        .chain(self.steps.iter().filter_map(|step| step.wait))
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
    slots.cooldown = state
        .gate
        .cooldown
        .as_ref()
        .map(|cooldown| space.wait(cooldown));
    for timed in &state.timed {
        slots.timed.push(TimedSlots {
            wait: space.wait(&timed.duration),
            schedule: timed.schedule,
            phase: (timed.schedule == Schedule::Staggered).then(|| space.draw()),
            last_run: 0,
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

    let captures = &mut slots.captures;
    let timed = slots.timed.iter_mut().map(|timed| &mut timed.wait);
    for wait in timed
        .chain(&mut slots.lock)
        .chain(&mut slots.cooldown)
        .chain(held.iter_mut().map(|held| &mut held.1))
    {
        space.capture(wait, captures);
    }
    for transition in owned.clone() {
        let own = &mut transitions[transition];
        own.after
            .iter_mut()
            .for_each(|wait| space.capture(wait, captures));
        own.streak = chart.transitions[transition]
            .max_run
            .map(|_| space.streak());
    }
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
        states[index].go_triggers = if state.children.is_empty() || state.chooser.is_some() {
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

fn index_buffers(chart: &Chart) -> Vec<Option<usize>> {
    let mut by_event = Vec::new();
    for (index, buffer) in chart.buffers.iter().enumerate() {
        by_event.resize(chart.events.len(), None);
        by_event[buffer.event] = Some(index);
    }
    by_event
}

fn place_vars(chart: &Chart) -> Vec<VarSlot> {
    let (mut numbers, mut flags, mut values) = (0.., 0.., 0..);
    let slots = chart.vars.iter().filter_map(|var| match var.kind() {
        ValueType::Number => numbers.next().map(VarSlot::Number),
        ValueType::Int => numbers.next().map(VarSlot::Int),
        ValueType::Flag => flags.next().map(VarSlot::Flag),
        _ => values.next().map(VarSlot::Value),
    });
    slots.collect()
}
