//! Puts a chart's conditions to the solver.

use rustc_hash::FxHashMap;

use super::inputs::{Example, Input};
use super::outline::Outline;
use super::solver::{Budget, Node, NodeId, Problem, Range, Verdict};
use crate::chart::expr::{Comparison, Expr, Term};
use crate::chart::{Destination, Duration, Length, ROOT, StateIndex, Target, Transition};
use crate::time::seconds;
use crate::value::Value;

/// The most `in()` terms that are related to each other.
const MAX_RELATED: usize = 16;

/// The host may override params. So "never" must be true of any values, and a fault that only
/// shows with some inputs must show with the params in the file.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Params {
    Any,
    AsWritten,
}

pub(super) struct Question<'a> {
    pub problem: Problem,
    /// States that are known to be active.
    pub active: Vec<StateIndex>,
    /// The event at hand, whose payload conditions may read.
    pub event: Option<usize>,
    /// What stands for these inputs in the conditions that are added next.
    pub replaced: FxHashMap<Input<'a>, NodeId>,
    pub outline: &'a Outline<'a>,
    pub params: Params,
    pub inputs: Vec<(Input<'a>, NodeId)>,
    pub nodes: FxHashMap<Input<'a>, NodeId>,
    /// The choices, texts, entities and points that have been given a number: their position here.
    pub symbols: Vec<Value>,
    pub work: usize,
}

pub(super) enum Answer<'a> {
    Possible(Example<'a>),
    Impossible,
    Unknown,
}

impl<'a> Question<'a> {
    pub fn new(outline: &'a Outline<'a>, params: Params, active: StateIndex) -> Self {
        Self {
            problem: Problem::default(),
            active: vec![active],
            event: None,
            replaced: FxHashMap::default(),
            outline,
            params,
            inputs: Vec::new(),
            nodes: FxHashMap::default(),
            symbols: vec![Value::None],
            work: 0,
        }
    }

    /// Values with which each of two transitions on one event is the first enabled in its list.
    pub fn about_pair(
        outline: &'a Outline<'a>,
        event: usize,
        pair: [usize; 2],
        budget: &mut Budget,
    ) -> Option<Example<'a>> {
        let transitions = &outline.chart.transitions;
        let mut question = Self::new(outline, Params::AsWritten, transitions[pair[0]].owner);
        question.active.push(transitions[pair[1]].owner);
        question.event = Some(event);
        for index in pair {
            question.require(&transitions[index]);
            for &earlier in outline.earlier(index, Some(event)) {
                question.forbid(&transitions[earlier]);
            }
        }
        match question.ask(budget) {
            Answer::Possible(example) => Some(example),
            Answer::Impossible | Answer::Unknown => None,
        }
    }

    pub fn require(&mut self, transition: &'a Transition) {
        let enabled = self.enabled(transition);
        self.problem.require(enabled);
    }

    pub fn forbid(&mut self, transition: &'a Transition) {
        let enabled = self.enabled(transition);
        self.problem.forbid(enabled);
    }

    /// Forbids a transition, unless one of `shields` is enabled too.
    pub fn forbid_unless(&mut self, transition: &'a Transition, shields: &[&'a Transition]) {
        let mut wins = self.enabled(transition);
        for shield in shields {
            let enabled = self.enabled(shield);
            let disabled = self.problem.not(enabled);
            wins = self.problem.and(wins, disabled);
        }
        self.problem.forbid(wins);
    }

    pub fn ask(&self, budget: &mut Budget) -> Answer<'a> {
        budget.spend(self.work);
        match self.problem.solve(budget) {
            Verdict::Possible(values) => Answer::Possible(self.example(&values)),
            Verdict::Impossible => Answer::Impossible,
            Verdict::Unknown => Answer::Unknown,
        }
    }

    /// Whether a transition's own settings let it be taken. Locks are left to the caller.
    pub fn enabled(&mut self, transition: &'a Transition) -> NodeId {
        let owner = transition.owner;
        let mut needs = Vec::new();
        needs.extend(
            transition
                .when
                .as_ref()
                .map(|when| self.term(&when.root, owner)),
        );
        needs.extend(
            transition
                .after
                .as_ref()
                .map(|after| self.has_passed(after, owner)),
        );
        needs.extend(transition.done.then(|| self.input(Input::Ended(owner))));
        needs.extend(transition.failed.then(|| self.input(Input::Failed(owner))));
        if let Destination::To(targets) = &transition.destination {
            needs.extend(
                targets
                    .iter()
                    .filter_map(|&target| self.gates_are_open(transition, target)),
            );
        }
        if transition.held.is_some() {
            needs.push(self.problem.unknown(Range::FLAG, 0.0));
        }
        if let Some(chance) = &transition.chance {
            let chance = self.term(&chance.root, owner);
            needs.push(self.is_lucky(chance));
        }
        if let Destination::Pick(candidates) | Destination::Best(candidates) =
            &transition.destination
        {
            let zero = self.problem.constant(0.0);
            let mut some_weight = self.problem.truth(false);
            for candidate in candidates {
                let weight = self.term(&candidate.weight.root, owner);
                let mut positive = self.problem.compare(Comparison::Less, zero, weight);
                if let Some(when) = &candidate.when {
                    let is_open = self.term(&when.root, owner);
                    positive = self.problem.and(positive, is_open);
                }
                if let Some(is_open) = self.gates_are_open(transition, candidate.target) {
                    positive = self.problem.and(positive, is_open);
                }
                some_weight = self.problem.or(some_weight, positive);
            }
            needs.push(some_weight);
        }
        needs.extend(self.has_somewhere_to_go(transition));
        let all = needs
            .into_iter()
            .reduce(|all, need| self.problem.and(all, need));
        all.unwrap_or_else(|| self.problem.truth(true))
    }

    /// None if there is no gate on the way to the target.
    fn gates_are_open(&mut self, transition: &Transition, target: Target) -> Option<NodeId> {
        let chart = self.outline.chart;
        let target = chart.target_state(target);
        let mut all = None;
        for index in chart.lineage(target).take_while(|&state| state != ROOT) {
            let state = chart.state(index);
            let is_entered_again = match transition.interrupt {
                true => index == target && transition.reenter,
                false => index == target || index == transition.owner && transition.reenter,
            };
            if chart.contains(index, transition.owner) && !is_entered_again {
                break;
            }
            let mut is_open = state
                .gate
                .when
                .as_ref()
                .map(|when| self.term(&when.root, index));
            // The rest of a gate depends on the agent's past, as does a chooser's round.
            let may_have_failed = chart.state(state.parent).chooser.is_some()
                && transition.on.is_empty()
                && self.outline.endings[usize::from(index)].can_fail;
            if state.gate.cooldown.is_some()
                || state.gate.once
                || state.gate.claim.is_some()
                || may_have_failed
            {
                let rest = self.problem.unknown(Range::FLAG, 1.0);
                is_open = Some(is_open.map_or(rest, |when| self.problem.and(when, rest)));
            }
            let Some(mut is_open) = is_open else { continue };
            // An interrupt takes the short way, and passes no gate of a state that is active.
            if transition.interrupt && !is_entered_again {
                let is_in = self.is_in(index);
                is_open = self.problem.or(is_in, is_open);
            }
            all = Some(all.map_or(is_open, |all| self.problem.and(all, is_open)));
        }
        all
    }

    /// Whether a roll with this chance succeeds.
    fn is_lucky(&mut self, chance: NodeId) -> NodeId {
        let roll = self
            .problem
            .unknown(Range::between(0.0, 1_f32.next_down()), 0.0);
        self.problem.compare(Comparison::Less, roll, chance)
    }

    /// A polled `go` rests while its target is an active descendant of its owner.
    fn has_somewhere_to_go(&mut self, transition: &Transition) -> Option<NodeId> {
        let chart = self.outline.chart;
        let mut targets = self
            .outline
            .targets(transition)
            .filter(|_| !transition.interrupt);
        let inner = targets.find(|&target| transition.yields_to_active(chart, target))?;
        Some(if matches!(transition.destination, Destination::To(_)) {
            let arrived = self.is_in(inner);
            self.problem.not(arrived)
        } else {
            self.problem.unknown(Range::FLAG, 1.0)
        })
    }

    fn has_passed(&mut self, after: &Duration, owner: StateIndex) -> NodeId {
        let time = self.input(Input::Time(owner));
        let reached = |question: &mut Self, length| {
            let length = match length {
                Length::Fixed(ticks) => question.problem.constant(seconds(ticks) as f32),
                Length::Param(param) => question.input(Input::Param(param)),
                // It was read on entry, and may have changed since.
                Length::Var(var) => question.unknown_like(Input::Var(var)),
            };
            question
                .problem
                .compare(Comparison::LessOrEqual, length, time)
        };
        let first = reached(self, after.shortest);
        let Some(longest) = after.longest else {
            return first;
        };
        // Between the two ends, it is a matter of luck.
        let second = reached(self, longest);
        let luck = self.problem.unknown(Range::FLAG, 0.0);
        let either = self.problem.or(first, second);
        let (lucky, both) = (
            self.problem.and(either, luck),
            self.problem.and(first, second),
        );
        self.problem.or(lucky, both)
    }

    pub fn term(&mut self, expr: &'a Expr, owner: StateIndex) -> NodeId {
        self.work += 4;
        let mut operands = [0; 3];
        for (slot, operand) in operands.iter_mut().zip(expr.operands()) {
            *slot = self.term(operand, owner);
        }
        let [left, right, last] = operands;
        match &expr.term {
            Term::Constant(value) => self.constant(*value),
            Term::Var(var) => self.input(Input::Var(*var)),
            Term::Param(param) => self.input(Input::Param(*param)),
            Term::Field(name) => self.input(Input::Field(name)),
            Term::Time => self.input(Input::Time(owner)),
            Term::Remaining(timer) => self.input(Input::Remaining(*timer)),
            Term::Running(timer) => {
                let remaining = self.input(Input::Remaining(*timer));
                let zero = self.problem.constant(0.0);
                self.problem.compare(Comparison::Less, zero, remaining)
            }
            Term::In(state) => self.is_in(*state),
            Term::Since(state) => self.input(Input::Since(*state)),
            Term::HasTag(tag) => self.has_tag(*tag),
            Term::Floor(_) => self.problem.add(Node::Floor(left)),
            Term::Round(_) => self.problem.add(Node::Round(left)),
            Term::Same(..) => self.problem.compare(Comparison::Equal, left, right),
            Term::If(_) => self.problem.choose(left, right, last),
            Term::Random(..) => self.problem.unknown(Range::NUMBERS, 0.0),
            Term::Not(_) => self.problem.not(left),
            Term::Negate(_) => self.problem.add(Node::Negate(left)),
            Term::Abs(_) => self.problem.add(Node::Abs(left)),
            Term::And(..) => self.problem.and(left, right),
            Term::Or(..) => self.problem.or(left, right),
            Term::Compare(comparison, ..) => self.problem.compare(*comparison, left, right),
            Term::Arithmetic(operator, ..) => self.problem.arithmetic(*operator, left, right),
        }
    }

    fn has_tag(&mut self, tag: usize) -> NodeId {
        let states = &self.outline.chart.tags[tag].states;
        if states.len() > MAX_RELATED / 2 {
            return self.input(Input::HasTag(tag));
        }
        let mut is_in_any = self.problem.truth(false);
        for &state in states {
            let is_in = self.is_in(state);
            is_in_any = self.problem.or(is_in_any, is_in);
        }
        is_in_any
    }

    fn is_in(&mut self, state: StateIndex) -> NodeId {
        let outline = self.outline;
        if self
            .active
            .iter()
            .any(|&given| outline.follows_from(state, given))
        {
            return self.problem.truth(true);
        }
        if self
            .active
            .iter()
            .any(|&given| outline.are_exclusive(state, given))
        {
            return self.problem.truth(false);
        }
        if let Some(&known) = self.nodes.get(&Input::In(state)) {
            return known;
        }
        let recent = self.inputs.iter().rev().take(MAX_RELATED).copied();
        let recent: Vec<(Input<'_>, NodeId)> = recent.collect();
        let node = self.input(Input::In(state));
        for (input, other_node) in recent {
            let Input::In(other) = input else { continue };
            let (absent, other_absent) = (self.problem.not(node), self.problem.not(other_node));
            let rules = [
                (outline.are_exclusive(state, other), node, other_node),
                (outline.follows_from(state, other), absent, other_node),
                (outline.follows_from(other, state), node, other_absent),
            ];
            for (_, one, other) in rules.into_iter().filter(|rule| rule.0) {
                let both = self.problem.and(one, other);
                self.problem.forbid(both);
            }
        }
        node
    }
}
