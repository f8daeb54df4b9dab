//! What the host can ask of an agent: send, goto and step. Each ends settled.

use super::Workspace;
use super::loops::FIRST_CHECKPOINT;
use super::steps::Nudge;
use super::{Event, Obstacle, Run, Scope, Trigger};
use crate::agent::Agent;
use crate::agent::Slots;
use crate::chart::{Chart, MAX_FIELDS, ROOT, StateIndex};
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::ids::AgentId;
use crate::time::{NEVER, Ticks};
use crate::value::Value;

/// The most rounds in one settle.
pub(crate) const MAX_ROUNDS: usize = 1000;

impl Run<'_> {
    /// An event that the brain does not know is `None`: nothing takes it, but the agent settles.
    pub fn send(&mut self, event: Option<Event<'_>>) {
        event
            .into_iter()
            .for_each(|event| self.work.raised.push(event));
        self.settle();
    }

    pub fn goto(&mut self, target: StateIndex, reenter: bool) {
        let agent = self.agent();
        if target != ROOT && !agent.is_finished() && (reenter || !agent.is_active(target)) {
            let lacking = agent.tokens_lacking(target).next();
            if let Some(token) = lacking {
                self.work
                    .fault
                    .get_or_insert(Error::NoToken(self.chart.tokens[token].name.to_string()));
                return;
            }
            self.take(&[agent.short_move(target)], None);
            self.settle();
        }
    }

    /// Runs a step of this length. The clock has been advanced already.
    pub fn step(&mut self, step: Ticks) {
        if self.agent().is_finished() {
            return;
        }
        self.untimed = step;
        if self.layout.has_duties {
            self.read_answers();
        }
        if self.layout.has_held {
            self.watch_held(step);
        }
        self.choose_and_take(Trigger::Poll);
        self.finish_step(step);
    }

    /// All of a step that follows the polled transitions.
    #[inline(always)]
    fn finish_step(&mut self, step: Ticks) {
        let mut is_settled = self.settle();
        if self.layout.has_duties {
            self.offer_buffered();
        }
        self.untimed = 0;
        let has_work = self.layout.has_timed || !self.layout.steps.is_empty();
        if has_work && !self.agent().is_finished() && self.run_timed(step) {
            is_settled = false;
        }
        if !is_settled {
            self.settle();
        }
        if self.layout.has_choosers {
            self.run_choosers();
        }
    }

    /// The step of an agent for which nothing is due, and no other polled transition is enabled.
    pub fn step_with_only(&mut self, transition: usize, step: Ticks) {
        self.untimed = step;
        match self.agent().consider(transition, None) {
            Ok(only) => self.take(&[only], None),
            Err(Obstacle::NoToken(_)) => self.ask_for_targets(transition),
            Err(_) => {}
        }
        if self.layout.has_duties {
            self.finish_step(step);
        } else if !self.settle() {
            self.untimed = 0;
            self.settle();
        }
    }

    fn watch_held(&mut self, step: Ticks) {
        self.for_each_active(|run, state| {
            for &transition in &run.layout.state(state).held {
                let agent = run.agent();
                let scope = Scope::at(agent.ticks_in(state));
                let when = run.chart.transitions[transition].when.as_ref();
                let holds = when.is_none_or(|when| agent.holds(&when.root, scope));
                run.note_held(transition, holds, step);
            }
        });
    }

    /// A condition that is true now counts as having held since the start of this step.
    #[inline]
    pub fn note_held(&mut self, transition: usize, holds: bool, step: Ticks) {
        match self.layout.transitions[transition].held {
            Some((_, since)) if !holds => self.record.set_ticks(since, NEVER),
            Some((_, since)) if self.record.ticks(since) == NEVER => {
                self.record.set_ticks(since, self.now - step)
            }
            _ => {}
        }
    }

    /// Runs timed entries and steps, and says whether any may have done something.
    fn run_timed(&mut self, step: Ticks) -> bool {
        let mut ran = false;
        self.for_each_active(|run, state| {
            for (position, slots) in run.layout.state(state).timed.iter().enumerate() {
                let time = run.agent().ticks_in(state);
                if run.agent().is_due(slots, time, step) && !run.work.returned.contains(&state) {
                    run.note_run(slots, time, step);
                    run.run(
                        &run.chart.state(state).timed[position].actions,
                        Scope::at(time),
                    );
                    ran = true;
                }
            }
            if run.chart.state(state).steps.is_some()
                && run.agent().ticks_in(state) >= step
                && !run.work.returned.contains(&state)
            {
                run.nudge_steps(state, Nudge::Clock);
                ran = true;
            }
        });
        ran
    }

    #[inline]
    pub(super) fn for_each_active(&mut self, mut visit: impl FnMut(&mut Self, StateIndex)) {
        visit(self, ROOT);
        for lane in 0..self.layout.lanes {
            if let Some(state) = self.record.lane(0, lane) {
                visit(self, state);
            }
        }
    }

    /// Says whether anything was chosen.
    pub(super) fn choose_and_take(&mut self, trigger: Trigger<'_>) -> bool {
        // Borrowed field by field, since moving the buffers out costs as much as most choices do.
        let Workspace { writes, choice, .. } = &mut *self.work;
        let agent = Agent {
            board: self.board,
            record: self.record,
            writes: &writes[self.first_write..],
            id: self.id,
            now: self.now,
            paused: false,
        };
        agent.choose(trigger, choice);
        if choice.notes.is_unlucky || !choice.notes.wishes.is_empty() {
            self.act_on_notes();
        }
        let is_chosen = !self.work.choice.kept.is_empty();
        if is_chosen {
            let kept = std::mem::take(&mut self.work.choice.kept);
            self.take(&kept, trigger.event());
            self.work.choice.kept = kept;
        }
        is_chosen
    }

    fn act_on_notes(&mut self) {
        for position in 0..self.work.choice.notes.wishes.len() {
            self.ask_for_targets(self.work.choice.notes.wishes[position]);
        }
        if self.work.choice.notes.is_unlucky {
            self.roll();
        }
    }

    /// Says whether it came to rest, rather than being cut off.
    #[inline]
    pub fn settle(&mut self) -> bool {
        let is_idle =
            !self.layout.has_instants && self.work.raised.is_empty() && self.chart.sends.is_empty();
        is_idle || self.run_rounds()
    }

    fn run_rounds(&mut self) -> bool {
        let mut involved = Vec::new();
        let (first_entry, mut round, mut skipped) = (self.work.log.packed.len(), 0, 0);
        while round + skipped < MAX_ROUNDS {
            if !self.run_round() {
                return true;
            }
            // Only a chain this long is likely to need explaining.
            if round + skipped >= MAX_ROUNDS / 2 {
                involved.extend(self.work.choice.kept.iter().map(|taken| taken.owner));
            }
            round += 1;
            if round >= FIRST_CHECKPOINT && skipped == 0 {
                skipped = self.skip_repeats(round);
            }
        }
        if skipped == 0 && FastPath::RepeatedRounds.is_on() {
            self.work.log.fold_repeats(first_entry);
        }
        let is_settled = !self.has_more_to_do();
        if !is_settled {
            self.cut_off(involved);
        }
        self.forget_events();
        is_settled
    }

    /// Says whether there was something to do.
    fn run_round(&mut self) -> bool {
        if self.agent().is_finished() {
            self.forget_events();
            return false;
        }
        if self.layout.has_instants && self.choose_and_take(Trigger::Instant) {
            return true;
        }
        let mut args = [Value::None; MAX_FIELDS];
        let event = match self.work.raised.is_empty() {
            false => self.work.raised.pop(&mut args),
            true => self.next_sent(&mut args),
        };
        event.map(|event| self.receive(event)).is_some()
    }

    fn has_more_to_do(&mut self) -> bool {
        let mut choice = std::mem::take(&mut self.work.choice);
        let agent = self.agent();
        agent.choose(Trigger::Instant, &mut choice);
        let has_events = !self.work.raised.is_empty()
            || !self.work.sent.is_empty()
            || agent
                .next_send()
                .is_some_and(|deadline| deadline <= self.now);
        let has_more = !agent.is_finished() && (has_events || !choice.kept.is_empty());
        self.work.choice = choice;
        has_more
    }

    pub(super) fn forget_events(&mut self) {
        self.work.raised.clear();
        self.work.sent.clear();
    }

    pub(super) fn cut_off(&mut self, mut involved: Vec<StateIndex>) {
        if involved.is_empty() || involved.contains(&ROOT) {
            involved.extend(self.agent().leaves());
        }
        self.work
            .fault
            .get_or_insert_with(|| cut_off_error(self.chart, self.id, involved));
    }
}

pub(crate) fn cut_off_error(chart: &Chart, agent: AgentId, mut involved: Vec<StateIndex>) -> Error {
    involved.sort_unstable();
    involved.dedup();
    let named = involved.into_iter().filter(|&state| state != ROOT);
    Error::CutOff {
        agent,
        states: named.map(|state| chart.state(state).path.clone()).collect(),
    }
}
