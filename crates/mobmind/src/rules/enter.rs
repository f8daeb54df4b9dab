//! Entering states: towards the targets, then by memory or by default.

use super::{Event, Run, Scope};
use crate::agent::{Agent, Slots};
use crate::chart::{ROOT, StateIndex, Target};
use crate::log::Change;
use crate::time::NEVER;

impl Agent<'_> {
    /// Reports the states that a target stands for now, and the histories whose default that uses.
    pub(super) fn resolve(
        &self,
        target: Target,
        report: &mut impl FnMut(StateIndex),
        defaulted: &mut impl FnMut(usize),
    ) {
        match target {
            Target::State(state) => report(state),
            Target::Resume { state, deep } => {
                report(state);
                self.recall(state, deep, report);
            }
            Target::History(history) => self.resolve_history(history, report, defaulted),
        }
    }

    fn resolve_history(
        &self,
        index: usize,
        report: &mut impl FnMut(StateIndex),
        defaulted: &mut impl FnMut(usize),
    ) {
        let history = &self.chart().histories[index];
        if self.recall(history.parent, history.deep, report) {
            return;
        }
        defaulted(index);
        for &target in &history.default {
            match target {
                Target::History(inner) => self.resolve_history(inner, report, defaulted),
                _ => report(self.chart().target_state(target)),
            }
        }
        if history.default.is_empty() {
            self.report_defaults(history.parent, report);
        }
    }

    fn report_defaults(&self, parent: StateIndex, report: &mut impl FnMut(StateIndex)) {
        let state = self.chart().state(parent);
        let mut named = state.initial.iter().filter_map(|&target| match target {
            Target::State(state) => Some(state),
            _ => None,
        });
        report(
            named
                .next()
                .or(state.children.first().copied())
                .unwrap_or(parent),
        );
        named.for_each(report);
    }

    /// Reports the leaves, or the children, that were active when a state was last left, if it was.
    fn recall(&self, state: StateIndex, deep: bool, report: &mut impl FnMut(StateIndex)) -> bool {
        let slots = self.layout().state(state);
        let Some(memory) = slots
            .memory
            .filter(|&memory| self.record.state(memory).is_some())
        else {
            return false;
        };
        for below in (1..slots.lanes.len()).filter_map(|at| self.record.state(memory + 2 * at)) {
            let remembered = self.chart().state(below);
            if (remembered.children.is_empty() || remembered.chooser.is_some()) && deep
                || remembered.parent == state && !deep
            {
                report(below);
            }
        }
        true
    }
}

impl Run<'_> {
    /// Makes the entry under way pass through a target.
    #[inline]
    pub fn want(&mut self, target: Target) {
        let mut wanted = std::mem::take(&mut self.work.wanted);
        let mut defaulted = std::mem::take(&mut self.work.defaulted);
        self.agent().resolve(
            target,
            &mut |state| wanted.insert(wanted.partition_point(|&earlier| earlier < state), state),
            &mut |history| defaulted.push(history),
        );
        self.work.wanted = wanted;
        self.work.defaulted = defaulted;
    }

    #[inline]
    fn wanted_inside(&self, state: StateIndex) -> Option<StateIndex> {
        let wanted = &self.work.wanted;
        let next = wanted
            .get(wanted.partition_point(|&earlier| earlier <= state))
            .copied();
        next.filter(|&next| next < self.chart.state(state).end)
    }

    /// Enters a state and what belongs below it. Entering the root is not logged.
    pub fn enter(&mut self, state: StateIndex) {
        self.enter_alone(state);
        if !self.chart.state(state).children.is_empty() {
            self.enter_children(state);
        }
    }

    #[inline]
    pub(super) fn enter_alone(&mut self, state: StateIndex) {
        let slots = self.layout.state(state);
        if state != ROOT {
            self.record.fill_lane(0, slots.lanes.start, state, self.now);
            self.log(Change::Enter, state);
        } else if let Some(entered) = slots.entered {
            self.record.set_ticks(entered, self.now);
        }
        for draw in slots.draws.clone().step_by(4) {
            self.draw(draw);
        }
        self.forget_held(state);
        self.forget_runs(state);
        self.await_answer(state);
        if self.layout.has_duties || self.layout.has_gates {
            self.note_entry(state);
        }
        let entered = self.chart.state(state);
        self.run(&entered.enter, Scope::at(0));
        slots.captures.iter().for_each(|&wait| self.capture(wait));
        if entered.steps.is_some() {
            self.begin_steps(state);
        }
        if entered.is_final {
            self.finish(entered.parent);
        }
    }

    pub fn enter_children(&mut self, parent: StateIndex) {
        let state = self.chart.state(parent);
        if !state.parallel && self.wanted_inside(parent).is_none() {
            state.initial.iter().for_each(|&target| self.want(target));
            self.run(&state.initial_actions, Scope::at(0));
        }
        for position in 0..self.work.defaulted.len() {
            let history = &self.chart.histories[self.work.defaulted[position]];
            if history.parent == parent {
                self.run(&history.default_actions, Scope::at(0));
            }
        }
        if state.parallel {
            state.children.iter().for_each(|&region| self.enter(region));
        } else if let Some(wanted) = self.wanted_inside(parent) {
            self.enter(self.chart.child_towards(parent, wanted));
        }
    }

    /// Announces that a state has finished, and so each parallel state that it was the last in.
    pub(super) fn finish(&mut self, parent: StateIndex) {
        for state in self.chart.lineage(parent) {
            let finished = self.chart.state(state);
            if state != parent && !(finished.parallel && self.agent().outcome(state).is_some()) {
                break;
            }
            self.await_answer(state);
            if let Some(event) = finished.done_event {
                self.work.raised.push(Event::plain(event));
            }
        }
    }

    #[inline]
    fn await_answer(&mut self, state: StateIndex) {
        if let Some(answered) = self.layout.state(state).answered {
            self.record[answered] = 0;
        }
    }

    /// Nobody has watched a state's held conditions while it was not active.
    #[inline]
    pub(super) fn forget_held(&mut self, state: StateIndex) {
        for &transition in &self.layout.state(state).held {
            if let Some((_, since)) = self.layout.transitions[transition].held {
                self.record.set_ticks(since, NEVER);
            }
        }
    }
}
