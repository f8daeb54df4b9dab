//! Listing an agent's facts. Only what still matters is listed, and every time is relative to the
//! agent's clock, so that two agents with the same future have the same facts.

use std::collections::BTreeMap;

use super::facts::{Fact, MAX_AGE, Role, SlotName};
use super::steps::describe_steps;
use crate::agent::{Agent, Blackboard, Claim, Mark, Slots};
use crate::brain::{Brain, Layout, Offset, Wait};
use crate::chart::{ROOT, Schedule, StateIndex};
use crate::time::{NEVER, Ticks};

/// Where a brain keeps the facts that are not found through an agent's active states.
#[derive(Clone)]
pub(crate) struct Catalog {
    /// For each state.
    pub slots: Vec<NamedSlots>,
    streaks: Vec<(StateIndex, usize, Offset)>,
    remembering: Vec<(StateIndex, Offset)>,
    tracked: Vec<StateIndex>,
    single_use: Vec<(StateIndex, Offset)>,
}

impl Catalog {
    pub fn new(brain: &Brain) -> Self {
        let layout = brain.layout();
        let states = || (0..layout.states.len()).map(|state| state as StateIndex);
        let memory = |state| Some((state, layout.state(state).memory?));
        let is_tracked = |&state: &StateIndex| layout.state(state).left.is_some();
        let slots: Vec<_> = states().map(|state| NamedSlots::of(brain, state)).collect();
        let streaks = states().zip(&slots).flat_map(|(state, own)| {
            own.streaks
                .iter()
                .enumerate()
                .map(move |(position, &slot)| (state, position, slot))
        });
        Self {
            streaks: streaks.collect(),
            slots,
            single_use: states()
                .filter_map(|state| Some((state, layout.state(state).used?)))
                .collect(),
            remembering: states().filter_map(memory).collect(),
            tracked: states().filter(is_tracked).collect(),
        }
    }

    /// Lists all that shapes an agent's future. Runs that follow from the brain as it is are listed
    /// only `for_any_brain`.
    pub fn describe(&self, agent: &Agent<'_>, for_any_brain: bool, facts: &mut Vec<Fact>) {
        self.describe_visible(agent, facts);
        let (layout, record) = (agent.layout(), agent.record);
        for state in agent.present() {
            let slots = &self.slots[usize::from(state)];
            slots.describe(record, false, facts);
            for &(name, offset) in slots.held.iter().filter(|_| agent.is_active(state)) {
                let since = Some(record.ticks(offset)).filter(|&since| since != NEVER);
                facts.extend(since.map(|since| Fact::Held(name, age(agent.now - since))));
            }
            for (position, timed) in layout.state(state).timed.iter().enumerate() {
                let time = agent.ticks_present(state);
                let last = agent.last_run(timed, time);
                if for_any_brain || last != agent.regular_last_run(timed, time) {
                    facts.extend(last.map(|last| Fact::Ran {
                        state,
                        position,
                        time: age(last),
                    }));
                }
            }
            let children = agent
                .chart()
                .state(state)
                .children
                .iter()
                .take(layout.state(state).marks.len());
            let marks = children
                .map(|&child| (child, agent.mark(child)))
                .filter(|child| child.1 != Mark::Untried);
            facts.extend(marks.map(|(child, mark)| Fact::Mark(child, mark)));
            facts.extend(
                layout
                    .state(state)
                    .round
                    .map(|slot| Fact::Round(state, age(record.ticks(slot)))),
            );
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
        let used = self
            .single_use
            .iter()
            .filter(|&&(_, slot)| record[slot] != 0);
        facts.extend(used.map(|&(state, _)| Fact::Used(state)));
        facts.extend(layout.tickets.map(|slot| Fact::Tickets(record.word(slot))));
        for (token, slots) in layout.tokens.iter().enumerate() {
            let rest = record.ticks(slots.rested).max(agent.now) - agent.now;
            if agent.claim(token) != Claim::default() || rest > 0 {
                facts.push(Fact::Token(token, agent.claim(token), rest));
            }
        }
        for &(owner, position, slot) in &self.streaks {
            facts.extend(record.streak(slot).map(|(state, count)| Fact::Streak {
                owner,
                position,
                state,
                count,
            }));
        }
        for (buffer, slots) in layout
            .buffers
            .iter()
            .enumerate()
            .filter(|&(buffer, _)| agent.is_buffered(buffer))
        {
            facts.push(Fact::Buffered(
                buffer,
                record.ticks(slots.deadline) - agent.now,
            ));
            let fields = 0..agent.chart().events[agent.chart().buffers[buffer].event]
                .fields
                .len();
            facts.extend(
                fields.map(|field| Fact::Arg(field, record.value(slots.args, field).into())),
            );
        }
        let sends = layout.sends.clone().step_by(Layout::SEND_SIZE);
        for slot in sends.take_while(|&slot| record.ticks(slot) != NEVER) {
            let wait = (record.ticks(slot) - agent.now).max(0);
            facts.push(Fact::Send(record.word(slot + 8) as usize, wait));
        }
        let rng = layout.rng.map(|slot| u64::from_le_bytes(record.read(slot)));
        facts.extend(rng.map(Fact::Rng));
    }

    /// Lists what the host can read of an agent, its variables aside.
    pub fn describe_visible(&self, agent: &Agent<'_>, facts: &mut Vec<Fact>) {
        let (layout, record) = (agent.layout(), agent.record);
        facts.clear();
        for state in agent.active_from_root() {
            if layout.state(state).entered.is_some() {
                facts.push(Fact::Active(state, age(agent.ticks_in(state))));
            }
            self.slots[usize::from(state)].describe(record, true, facts);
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
            self.slots[usize::from(state)].describe(record, true, facts);
        }
        for (timer, slots) in layout.timers.iter().enumerate() {
            if agent.timer_ticks(timer) > 0 {
                facts.push(Fact::Timer(timer, agent.timer_ticks(timer)));
                let length = slots.total.map(|total| record.ticks(total));
                facts.extend(length.map(|length| Fact::TimerLength(timer, length)));
            }
        }
        describe_tuning(agent.board, agent.id.row(), facts);
        if layout.has_duties {
            agent
                .present()
                .for_each(|state| describe_steps(agent, state, facts));
        }
        for &state in &self.tracked {
            let since = agent.ticks_since(state);
            facts.extend(since.map(|since| Fact::Left(state, age(since))));
            // A cooldown keeps the length that it came to when its state was entered.
            if since.is_some()
                && layout.state(state).cooldown.is_some()
                && !agent.present().any(|own| own == state)
            {
                self.slots[usize::from(state)].describe_where(
                    record,
                    |role| role == Role::Cooldown,
                    facts,
                );
            }
        }
    }
}

pub(super) fn describe_tuning(board: &Blackboard, row: usize, facts: &mut Vec<Fact>) {
    let Some(tuning) = &board.tuning else { return };
    facts.extend(
        tuning
            .params_of(row)
            .map(|(param, own)| Fact::Tuned(param, own.value.into())),
    );
    let scale = Some(tuning.clocks.scale(row)).filter(|&scale| scale != 1.0);
    facts.extend(scale.map(|scale| Fact::TimeScale(scale.to_bits())));
    facts.extend(tuning.squad(row).map(Fact::Squad));
}

pub(super) fn age(ticks: Ticks) -> Ticks {
    ticks.clamp(0, MAX_AGE)
}

/// The slots of one state that have no index of their own.
#[derive(Clone, Default)]
pub(crate) struct NamedSlots {
    pub draws: Vec<(SlotName, Offset)>,
    /// Since when each condition has held.
    pub held: Vec<(SlotName, Offset)>,
    /// The waits that have read a variable.
    pub captures: Vec<(SlotName, Wait)>,
    pub streaks: Vec<Offset>,
}

impl NamedSlots {
    pub fn of(brain: &Brain, state: StateIndex) -> Self {
        let (chart, layout) = (brain.chart(), brain.layout());
        let mut slots = Self::default();
        let mut counts = BTreeMap::new();
        // Draws and captures are counted apart.
        let mut name = |role: Role, target: StateIndex, is_capture: bool| {
            let count = counts.entry((role as u8, target, is_capture)).or_insert(0);
            *count += 1;
            SlotName {
                state,
                role,
                target,
                position: *count - 1,
            }
        };
        let mut waits = Vec::from_iter(
            layout
                .state(state)
                .lock
                .map(|lock| (Role::Lock, ROOT, lock, None)),
        );
        waits.extend(
            layout
                .state(state)
                .cooldown
                .map(|wait| (Role::Cooldown, ROOT, wait, None)),
        );
        slots.streaks.extend(layout.state(state).streak);
        for timed in &layout.state(state).timed {
            let role = if timed.schedule == Schedule::Once {
                Role::Moment
            } else {
                Role::Period
            };
            waits.push((role, ROOT, timed.wait, timed.phase));
        }
        let owner = chart.state(state);
        for transition in owner.any.clone().chain(owner.go.clone()) {
            let target = chart.transitions[transition].targets().next();
            let target = target.map_or(ROOT, |target| chart.target_state(target));
            let own = layout.transitions[transition];
            waits.extend(own.after.map(|wait| (Role::After, target, wait, None)));
            if let Some((wait, since)) = own.held {
                waits.push((Role::HeldLength, target, wait, None));
                slots
                    .held
                    .push((name(Role::HeldSince, target, false), since));
            }
            slots.streaks.extend(own.streak);
        }
        for (role, target, wait, phase) in waits {
            slots
                .draws
                .extend(wait.draw.map(|draw| (name(role, target, false), draw)));
            slots
                .draws
                .extend(phase.map(|draw| (name(Role::Stagger, ROOT, false), draw)));
            slots
                .captures
                .extend(wait.captured.map(|_| (name(role, target, true), wait)));
        }
        slots
    }

    /// Lists the draws and captured lengths that the host can read, or else the others.
    fn describe(&self, record: &[u8], is_visible: bool, facts: &mut Vec<Fact>) {
        self.describe_where(
            record,
            |role| matches!(role, Role::After | Role::Lock | Role::Cooldown) == is_visible,
            facts,
        );
    }

    fn describe_where(
        &self,
        record: &[u8],
        is_listed: impl Fn(Role) -> bool,
        facts: &mut Vec<Fact>,
    ) {
        let is_wanted = |name: &SlotName| is_listed(name.role);
        let draws = self.draws.iter().filter(|draw| is_wanted(&draw.0));
        facts.extend(draws.map(|&(name, offset)| Fact::Draw(name, record.word(offset))));
        let captures = self.captures.iter().filter(|capture| is_wanted(&capture.0));
        facts
            .extend(captures.filter_map(|&(name, wait)| {
                Some(Fact::Length(name, record.ticks(wait.captured?)))
            }));
    }
}
