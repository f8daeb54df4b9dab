//! Puts a chart's conditions to the solver, and reads examples from its answers.

use std::fmt;

use rustc_hash::FxHashMap;

use super::outline::Outline;
use super::solver::{Budget, Node, NodeId, Problem, Range, Verdict};
use crate::chart::expr::{Comparison, Expr, Operator, Term};
use crate::chart::{Destination, Duration, Length, StateIndex, Transition};
use crate::time::seconds;
use crate::value::{Value, ValueType};

const FROM_ZERO: Range = Range::between(0.0, f32::INFINITY);

/// The most `in()` terms that are related to each other.
const MAX_RELATED: usize = 16;

/// Something that a condition reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Input<'a> {
    Var(usize),
    Param(usize),
    Field(&'a str),
    Time(StateIndex),
    Remaining(usize),
    In(StateIndex),
    Since(StateIndex),
}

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
    outline: &'a Outline<'a>,
    params: Params,
    inputs: Vec<(Input<'a>, NodeId)>,
    nodes: FxHashMap<Input<'a>, NodeId>,
    work: usize,
}

pub(super) enum Answer<'a> {
    Possible(Example<'a>),
    Impossible,
    Unknown,
}

/// Values with which the conditions hold.
#[derive(Default)]
pub(super) struct Example<'a> {
    pub values: Vec<(Input<'a>, Value)>,
    shown: Vec<String>,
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
        if transition.held.is_some() || transition.done {
            needs.push(self.problem.unknown(Range::FLAG, 0.0));
        }
        if let Destination::Pick(candidates) | Destination::Best(candidates) =
            &transition.destination
        {
            let zero = self.problem.constant(0.0);
            let mut some_weight = self.problem.truth(false);
            for candidate in candidates {
                let weight = self.term(&candidate.weight.root, owner);
                let positive = self.problem.compare(Comparison::Less, zero, weight);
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
                Length::Var(_) => question.problem.unknown(FROM_ZERO, 0.0),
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
        let mut operands = [0; 2];
        for (slot, operand) in operands.iter_mut().zip(expr.operands()) {
            *slot = self.term(operand, owner);
        }
        let [left, right] = operands;
        match &expr.term {
            Term::Constant(value) => self.problem.constant(value.raw()),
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
            Term::Not(_) => self.problem.not(left),
            Term::Negate(_) => self.problem.add(Node::Negate(left)),
            Term::Abs(_) => self.problem.add(Node::Abs(left)),
            Term::And(..) => self.problem.and(left, right),
            Term::Or(..) => self.problem.or(left, right),
            Term::Compare(comparison, ..) => self.problem.compare(*comparison, left, right),
            Term::HasTag(_) | Term::Same(..) => self.problem.unknown(Range::FLAG, 0.0),
            Term::Floor(_)
            | Term::Round(_)
            | Term::If(_)
            | Term::Random(..)
            | Term::Arithmetic(Operator::Remainder, ..) => {
                self.problem.unknown(Range::NUMBERS, 0.0)
            }
            Term::Arithmetic(operator, ..) => self.problem.arithmetic(*operator, left, right),
        }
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

    fn input(&mut self, input: Input<'a>) -> NodeId {
        if let Some(&node) = self.replaced.get(&input).or_else(|| self.nodes.get(&input)) {
            return node;
        }
        match input {
            Input::Param(_) if self.params == Params::AsWritten => {
                self.problem.constant(self.usual(input).raw())
            }
            Input::Remaining(timer) if !self.outline.started[timer] => self.problem.constant(0.0),
            _ => {
                let node = self.unknown_like(input);
                self.inputs.push((input, node));
                self.nodes.insert(input, node);
                node
            }
        }
    }

    /// A new unknown that can be whatever `input` can.
    pub fn unknown_like(&mut self, input: Input<'_>) -> NodeId {
        let usual = self.usual(input);
        let range = match input {
            Input::Time(_) | Input::Remaining(_) | Input::Since(_) => FROM_ZERO,
            _ if usual.is_flag() => Range::FLAG,
            _ => Range::NUMBERS,
        };
        self.problem.unknown(range, usual.raw())
    }

    /// What an input is until somebody changes it.
    fn usual(&self, input: Input<'_>) -> Value {
        let chart = self.outline.chart;
        match input {
            Input::Var(var) => chart.vars[var].start,
            Input::Param(param) => chart.params[param].start,
            Input::Field(name) => (self.event.iter())
                .flat_map(|&event| &chart.events[event].fields)
                .find(|field| field.name == name)
                .map_or(Value::Number(0.0), |field| field.start),
            Input::Time(_) | Input::Remaining(_) => Value::Number(0.0),
            Input::Since(_) => Value::Number(f32::INFINITY),
            Input::In(_) => Value::Flag(false),
        }
    }

    fn example(&self, solution: &[f32]) -> Example<'a> {
        let chart = self.outline.chart;
        let mut example = Example::default();
        for &(input, node) in &self.inputs {
            let value = ValueType::of(self.usual(input)).cast(solution[node].into());
            example.values.push((input, value));
            let name = match input {
                Input::Var(var) => chart.vars[var].name.clone(),
                Input::Field(name) => format!("event.{name}"),
                Input::Since(_) => continue,
                _ if value == self.usual(input) => continue,
                Input::Param(param) => chart.params[param].name.clone(),
                Input::Time(_) => "time".to_owned(),
                Input::Remaining(timer) => format!("remaining({})", chart.timers[timer].name),
                Input::In(state) => format!("in({})", chart.state(state).path),
            };
            example.shown.push(format!("{name} = {value}"));
        }
        example
    }
}

/// Reads as the end of a sentence, and is empty if no value matters.
impl fmt::Display for Example<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.shown.is_empty() {
            return Ok(());
        }
        write!(f, ", for example with {}", self.shown.join(", "))
    }
}
