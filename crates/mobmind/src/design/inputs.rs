//! What conditions read, as the solver's unknowns, and the examples that its answers give.

use std::fmt;

use super::question::{Params, Question};
use super::solver::{NodeId, Range};
use crate::chart::expr::Comparison;
use crate::chart::{StateIndex, Variable};
use crate::value::{MAX_INT, Value, ValueType};

const FROM_ZERO: Range = Range::between(0.0, f32::INFINITY);
const INTS: Range = Range::between(-MAX_INT as f32, MAX_INT as f32);

/// The most names of one choice that the solver is told of.
const MAX_CHOICES: usize = 64;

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
    /// Of a tag that too many states have.
    HasTag(usize),
    /// The state has ended, and no transition has answered that.
    Ended(StateIndex),
    Failed(StateIndex),
}

/// Values with which the conditions hold.
#[derive(Default)]
pub(super) struct Example<'a> {
    pub values: Vec<(Input<'a>, Value)>,
    shown: Vec<String>,
}

impl<'a> Question<'a> {
    /// Values that are only compared get a number each, from zero for `none`.
    fn number_of(&mut self, value: Value) -> f32 {
        if value.as_number().is_some() || value.is_flag() {
            return value.raw();
        }
        let known = self.symbols.iter().position(|&known| known == value);
        known.unwrap_or_else(|| {
            self.work += self.symbols.len();
            self.symbols.push(value);
            self.symbols.len() - 1
        }) as f32
    }

    pub fn constant(&mut self, value: Value) -> NodeId {
        let number = self.number_of(value);
        self.problem.constant(number)
    }

    pub fn input(&mut self, input: Input<'a>) -> NodeId {
        if let Some(&node) = self.replaced.get(&input).or_else(|| self.nodes.get(&input)) {
            return node;
        }
        match input {
            Input::Param(_) if self.params == Params::AsWritten => self.constant(self.usual(input)),
            Input::Remaining(timer) if !self.outline.started[timer] => self.problem.constant(0.0),
            Input::Failed(state) if !self.outline.endings[usize::from(state)].can_fail => {
                self.problem.truth(false)
            }
            _ => {
                let node = self.unknown_like(input);
                self.inputs.push((input, node));
                self.nodes.insert(input, node);
                if let (Input::Var(var), Params::AsWritten) = (input, self.params) {
                    self.keep_readings_plausible(var);
                }
                node
            }
        }
    }

    /// A game may write any reading, but an example is of no use unless a body could sense it.
    fn keep_readings_plausible(&mut self, var: usize) {
        let vars = &self.outline.chart.vars;
        let subject = self.outline.subjects.get(&var).copied().unwrap_or(var);
        let known = |var: usize| Some((var, *self.nodes.get(&Input::Var(var))?));
        let readings: Vec<_> = vars[subject]
            .readings
            .iter()
            .filter_map(|&it| known(it))
            .collect();
        let whose = known(subject);
        for (reading, node) in readings {
            if let Some((_, whose)) = whose {
                let (none, unknown) = (
                    self.constant(Value::None),
                    self.constant(vars[reading].start),
                );
                let is_nobody = self.problem.compare(Comparison::Equal, whose, none);
                let is_known = self.problem.compare(Comparison::NotEqual, node, unknown);
                let both = self.problem.and(is_nobody, is_known);
                self.problem.forbid(both);
            }
            if vars[reading].start == Value::Number(f32::INFINITY) {
                let zero = self.problem.constant(0.0);
                let is_negative = self.problem.compare(Comparison::Less, node, zero);
                self.problem.forbid(is_negative);
            }
        }
    }

    /// A new unknown that can be whatever `input` can.
    pub fn unknown_like(&mut self, input: Input<'_>) -> NodeId {
        let usual = self.number_of(self.usual(input));
        let declared = self.declaration(input);
        match (input, declared.map(Variable::kind)) {
            (Input::Time(_) | Input::Remaining(_) | Input::Since(_), _) => {
                self.problem.unknown(FROM_ZERO, usual)
            }
            (Input::In(_) | Input::HasTag(_) | Input::Ended(_) | Input::Failed(_), _)
            | (_, Some(ValueType::Flag)) => self.problem.unknown(Range::FLAG, usual),
            (_, None | Some(ValueType::Number)) => self.problem.unknown(Range::NUMBERS, usual),
            // Its type may be narrower in this event than in the transition's others.
            (Input::Field(_), Some(ValueType::Int)) if self.params == Params::Any => {
                self.problem.unknown(Range::NUMBERS, usual)
            }
            (_, Some(ValueType::Int)) => self.problem.whole_unknown(INTS, usual),
            _ => {
                let node = self
                    .problem
                    .whole_unknown(INTS.intersection(FROM_ZERO), usual);
                let is_exact =
                    self.params == Params::AsWritten || !matches!(input, Input::Field(_));
                let choices = declared.map_or(&[][..], |declared| &declared.domain.choices);
                if is_exact && (1..=MAX_CHOICES).contains(&choices.len()) {
                    let mut is_some = self.problem.truth(false);
                    for &choice in choices {
                        let choice = self.constant(Value::Choice(choice));
                        let is_it = self.problem.compare(Comparison::Equal, node, choice);
                        is_some = self.problem.or(is_some, is_it);
                    }
                    self.problem.require(is_some);
                }
                node
            }
        }
    }

    fn declaration(&self, input: Input<'_>) -> Option<&'a Variable> {
        let chart = self.outline.chart;
        match input {
            Input::Var(var) => Some(&chart.vars[var]),
            Input::Param(param) => Some(&chart.params[param]),
            Input::Field(name) => Some(chart.events[self.event?].field(name)?.1),
            _ => None,
        }
    }

    /// What an input is until somebody changes it.
    fn usual(&self, input: Input<'_>) -> Value {
        match input {
            Input::Since(_) => Value::Number(f32::INFINITY),
            Input::In(_) | Input::HasTag(_) | Input::Ended(_) | Input::Failed(_) => {
                Value::Flag(false)
            }
            _ => (self.declaration(input)).map_or(Value::Number(0.0), |it| it.start),
        }
    }

    /// The value that the solver's number stands for.
    fn value_of(&self, input: Input<'_>, number: f32) -> Value {
        let usual = self.usual(input);
        let Some(declared) = self.declaration(input) else {
            return ValueType::of(usual).cast(number.into());
        };
        let known = self.symbols.get(number as usize);
        let known = known.and_then(|&known| declared.domain.accept(known));
        match declared.kind() {
            kind @ (ValueType::Number | ValueType::Flag | ValueType::Int) => {
                kind.cast(number.into())
            }
            ValueType::Choice => known.unwrap_or(usual),
            ValueType::Text => known.unwrap_or_else(|| Value::text("other")),
            ValueType::Point => known.unwrap_or(Value::Point([number, 0.0, 0.0])),
            ValueType::Entity | ValueType::Place => known.unwrap_or(Value::Entity(number as u64)),
        }
    }

    pub fn example(&self, solution: &[f32]) -> Example<'a> {
        let chart = self.outline.chart;
        let mut example = Example::default();
        for &(input, node) in &self.inputs {
            let value = self.value_of(input, solution[node]);
            example.values.push((input, value));
            let name = match input {
                Input::Var(var) => chart.vars[var].name.clone(),
                Input::Field(name) => format!("event.{name}"),
                Input::Since(_) | Input::Ended(_) | Input::Failed(_) => continue,
                _ if value == self.usual(input) => continue,
                Input::Param(param) => chart.params[param].name.clone(),
                Input::Time(_) => "time".to_owned(),
                Input::Remaining(timer) => format!("remaining({})", chart.timers[timer].name),
                Input::In(state) => format!("in({})", chart.state(state).path),
                Input::HasTag(tag) => format!("has_tag({})", chart.tags[tag].name),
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
