//! Why a gate is shut, and why a chooser does not enter a child.

use super::Obstacle;
use super::forecast::Forecast;
use super::report::Remark;
use crate::agent::{Agent, Mark, Slots, Standing};
use crate::chart::{Order, ROOT, StateIndex, Target, Transition};
use crate::rules::{Access, Scope};
use crate::time::seconds;

impl Agent<'_> {
    /// All that is shut on a transition's way to a target, outermost first.
    pub(super) fn shut_gates(&self, transition: &Transition, target: Target) -> Vec<Obstacle> {
        let way = self.gated_way(transition, self.chart().target_state(target));
        let way: Vec<StateIndex> = way.collect();
        way.iter()
            .rev()
            .flat_map(|&state| self.gate(state))
            .collect()
    }

    /// The rules stop at the first part of a gate that is shut; this gives them all.
    fn gate(&self, state: StateIndex) -> Vec<Obstacle> {
        let (gate, slots) = (&self.chart().state(state).gate, self.layout().state(state));
        let mut obstacles = Vec::new();
        if slots.used.is_some_and(|slot| self.record[slot] != 0) {
            let state = self.path_of(state);
            obstacles.push(Obstacle::Once { state });
        }
        if let Some((wait, since)) = slots.cooldown.zip(self.ticks_since(state))
            && let left @ 1.. = self.length(wait) - since
        {
            let (state, seconds) = (self.path_of(state), seconds(left));
            obstacles.push(Obstacle::Cooldown { state, seconds });
        }
        if let Some(when) = &gate.when {
            let clauses = self.failing_clauses(when, Scope::default(), true);
            obstacles.extend(clauses.into_iter().map(|obstacle| match obstacle {
                Obstacle::Condition { clause, values } => {
                    let state = self.path_of(state);
                    Obstacle::Gate {
                        state,
                        clause,
                        values,
                    }
                }
                other => other,
            }));
        }
        // An agent asks for a token only once all else holds, so until then no answer is due.
        let is_worth_telling = match self.access(state) {
            Access::Open => false,
            Access::Unanswered => obstacles.is_empty(),
            Access::Refused => true,
        };
        obstacles.extend(
            gate.claim
                .filter(|_| is_worth_telling)
                .map(|token| self.lack_of(token)),
        );
        obstacles
    }

    pub(super) fn lack_of(&self, index: usize) -> Obstacle {
        let token = self.chart().tokens[index].name.to_string();
        let rested = self.record.ticks(self.layout().tokens[index].rested);
        match (self.squad(), self.claim(index).standing) {
            (None, _) if rested > self.now => {
                let seconds = seconds(rested - self.now);
                Obstacle::TokenResting { token, seconds }
            }
            (squad, standing) => Obstacle::NoToken {
                token,
                is_refused: squad.is_none() || standing == Standing::Refused,
                holders: Vec::new(),
            },
        }
    }

    /// A remark for each chooser that would have to pick its way to an inactive state.
    pub(super) fn choices_of(&self, aim: StateIndex, step: &Forecast<'_>) -> Vec<Remark> {
        let chart = self.chart();
        let mut remarks = Vec::new();
        for child in chart
            .lineage(aim)
            .take_while(|&state| !self.is_active(state))
        {
            let index = chart.state(child).parent;
            let parent = chart.state(index);
            if parent.chooser.is_some() {
                let chooser = if index == ROOT {
                    "(root)"
                } else {
                    &parent.path
                };
                let subject = format!("{chooser} chooses {}", chart.state(child).path);
                remarks.push(Remark::new(subject, self.passed_over(child, step)));
            } else if !parent.parallel && !parent.initial.contains(&Target::State(child)) {
                break;
            }
        }
        remarks.reverse();
        remarks
    }

    /// Empty exactly if the next step enters this child of a chooser.
    fn passed_over(&self, child: StateIndex, step: &Forecast<'_>) -> Vec<Obstacle> {
        if self.is_finished() {
            return vec![Obstacle::Finished];
        }
        if !self.paused && step.enters(child) {
            return Vec::new();
        }
        let (chooser, end) = (self.chart().state(child).parent, step.end(self));
        let mut obstacles = Vec::from_iter(self.paused.then_some(Obstacle::Paused));
        if !self.is_active(chooser) && !end.is_active(chooser) {
            let owner = self.path_of(chooser);
            obstacles.push(Obstacle::Inactive { owner });
        }
        let mut own = self.own_faults(child);
        // The step may shut the gate itself, as when it exits a state that has a cooldown.
        if own.is_empty() && obstacles.is_empty() {
            own = end.gate(child);
        }
        let is_open = own.is_empty();
        obstacles.extend(own);
        let rival = self.rival_of(child, is_open, step);
        match (obstacles.is_empty(), rival.is_empty()) {
            (true, true) => vec![self.beaten(step.winner(self, (chooser, false), None))],
            _ => [obstacles, rival].concat(),
        }
    }

    /// What would keep its chooser from picking a child, whatever its siblings do.
    fn own_faults(&self, child: StateIndex) -> Vec<Obstacle> {
        let (own, state) = (self.chart().state(child), self.path_of(child));
        let mut obstacles = self.gate(child);
        let weight = self.weight(child);
        if let Some(formula) = own
            .weight
            .as_ref()
            .filter(|_| weight <= 0.0 || weight.is_nan())
        {
            let (state, written) = (state.clone(), formula.text.clone());
            obstacles.push(Obstacle::Weightless {
                state,
                written,
                weight,
            });
        }
        let is_in_round = self.is_active(own.parent) && self.outcome(own.parent).is_none();
        if is_in_round && self.mark(child) != Mark::Untried {
            let has_failed = self.mark(child) == Mark::Failed;
            obstacles.push(Obstacle::Tried { state, has_failed });
        }
        obstacles
    }

    /// What the chooser does in the next step instead.
    fn rival_of(&self, child: StateIndex, is_open: bool, step: &Forecast<'_>) -> Vec<Obstacle> {
        let (own, end) = (self.chart().state(child), step.end(self));
        let Some(chooser) = self.chart().state(own.parent).chooser else {
            return Vec::new();
        };
        if !end.is_active(own.parent) {
            return Vec::new();
        }
        let other = end.active_child(own.parent);
        if let Some(other) = other.filter(|&other| self.is_active(other) && !step.enters(other)) {
            let state = self.path_of(other);
            return [vec![Obstacle::Busy { state }], self.waits_in(other)].concat();
        }
        if !is_open {
            return Vec::new();
        }
        if let Some(chance) = own
            .chance
            .as_ref()
            .filter(|_| end.mark(child) == Mark::Tried)
        {
            let chance = end.eval(&chance.root, Scope::default());
            return vec![Obstacle::Unlucky { chance }];
        }
        let Some(other) = other else {
            let state = self.path_of(own.parent);
            return vec![Obstacle::NoPick { state }];
        };
        let streak = self.layout().state(own.parent).streak;
        let streak = streak.and_then(|slot| self.record.streak(slot));
        if let Some(((last, times), most)) = streak.zip(chooser.max_run)
            && last == child
            && times >= most
        {
            let state = self.path_of(child);
            return vec![Obstacle::MaxRun { state, most }];
        }
        let scores =
            (chooser.order == Order::Best).then(|| [other, child].map(|it| end.weight(it)));
        vec![Obstacle::Preferred {
            state: self.path_of(other),
            scores,
        }]
    }
}
