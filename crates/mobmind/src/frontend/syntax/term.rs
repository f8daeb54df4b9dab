//! The terms of an expression: numbers, names, calls and parentheses.

use super::characters::{is_name_char, lookalike_fault};
use super::expression::{Binary, Level, Parser, Part};
use super::scanner::number_length;
use super::{Reference, Type, Written};
use crate::chart::expr::{Operator, Term};
use crate::value::Value;

const FUNCTIONS: [&str; 7] = ["running", "remaining", "in", "since", "abs", "min", "max"];

/// Stands in for a term that had a fault.
const FAULTY: Term = Term::Constant(Value::Flag(false));

impl<'a> Parser<'a, '_> {
    pub(super) fn term(&mut self) -> Option<Part> {
        let start = self.scanner.at;
        if self.scanner.eat("(") {
            let inner = self.tighter_than(Level::Whole)?;
            self.require(")")?;
            return self.part(inner.expr.term, inner.gives, start, inner.depth);
        }
        let rest = self.scanner.rest();
        let digits = number_length(rest);
        // A name may start with digits, as `2nd_wind` does.
        if digits > 0 && !rest[digits..].starts_with(is_name_char) {
            return self.number(digits);
        }
        let word = if self.javascript || digits > 0 {
            self.scanner.path()
        } else {
            self.scanner.word()
        };
        if word.is_empty() || !self.javascript && matches!(word, "and" | "or" | "not") {
            return self.expected(if word == "not" {
                "a value (put `not ...` in parentheses)"
            } else {
                "a value"
            });
        }
        let name = self.scanner.take(word.len());
        if self.scanner.eat("(") {
            return self.call(name, start);
        }
        let found = self.named(name)?;
        self.leaf(found, start)
    }

    fn leaf(&mut self, found: Option<(Term, Type)>, start: usize) -> Option<Part> {
        let (term, gives) = found.unzip();
        self.part(term.unwrap_or(FAULTY), gives, start, 0)
    }

    fn number(&mut self, length: usize) -> Option<Part> {
        let start = self.scanner.at;
        let written = self.scanner.take(length);
        let found = match written.text.parse::<f32>() {
            Ok(number) if number.is_finite() => Some((Term::Constant(number.into()), Type::Number)),
            _ => self.context.report().fail(
                written.span,
                format!("`{written}` is too large for a 32-bit number"),
            ),
        };
        self.leaf(found, start)
    }

    /// The outer `None` is for broken syntax, the inner one for a name that means nothing.
    fn named(&mut self, name: Written<'a>) -> Option<Option<(Term, Type)>> {
        let constant = |value: Value| Some((Term::Constant(value), Type::of(value)));
        Some(match (name.text, self.javascript) {
            ("true", _) => constant(true.into()),
            ("false", _) => constant(false.into()),
            ("inf", false) | ("Infinity", true) => constant(f32::INFINITY.into()),
            ("time", false) => Some((Term::Time, Type::Number)),
            ("event", false) => {
                if !self.scanner.eat(".") {
                    return self
                        .context
                        .report()
                        .fail(name.span, "`event` needs a field, as in `event.damage`");
                }
                let field = self.name("a field's name")?;
                self.context.look_up(Reference::Field, field)
            }
            ("running" | "in" | "abs" | "min" | "max", false) => return self.expected("`(`"),
            _ => self.context.look_up(Reference::Value, name),
        })
    }

    /// What follows the opening parenthesis of a call.
    fn call(&mut self, function: Written<'a>, start: usize) -> Option<Part> {
        let reference = match (function.text, self.javascript) {
            ("abs", false) | ("Math.abs", true) => {
                let operand = self.tighter_than(Level::Whole)?;
                self.require(")")?;
                return self.wrap(Term::Abs, Type::Number, function, start, operand);
            }
            ("min", false) | ("Math.min", true) => {
                return self.pair(Operator::Min, function, start);
            }
            ("max", false) | ("Math.max", true) => {
                return self.pair(Operator::Max, function, start);
            }
            ("running", false) => Reference::Running,
            ("remaining", false) => Reference::Remaining,
            ("since", false) => Reference::Since,
            ("in", false) | ("In", true) => Reference::In,
            _ => return self.unknown_function(function, start),
        };
        let name = match reference {
            _ if self.javascript => self.state_id()?,
            Reference::Running | Reference::Remaining => self.name("a timer's name")?,
            _ if self.scanner.path().is_empty() => return self.expected("a state's name"),
            _ => self.scanner.take(self.scanner.path().len()),
        };
        self.require(")")?;
        let found = self.context.look_up(reference, name);
        self.leaf(found, start)
    }

    fn pair(&mut self, operator: Operator, function: Written<'a>, start: usize) -> Option<Part> {
        let left = self.tighter_than(Level::Whole)?;
        self.require(",")?;
        let right = self.tighter_than(Level::Whole)?;
        self.require(")")?;
        self.combine(Binary::Arithmetic(operator), function, start, left, right)
    }

    fn unknown_function(&mut self, function: Written<'a>, start: usize) -> Option<Part> {
        let report = self.context.report();
        let message = if self.javascript {
            format!(
                "`{function}()` is not supported; the functions are `In`, `Math.abs`, `Math.min` and `Math.max`"
            )
        } else if let Some(fault) = lookalike_fault(function.text) {
            fault
        } else {
            let mut hint = report.suggestion(function.text, FUNCTIONS);
            if hint.is_empty() {
                hint = format!("; the functions are {}", FUNCTIONS.join(", "));
            }
            format!("no function is named `{function}`{hint}")
        };
        report.error(function.span, message);
        // Nobody knows what its arguments should be, but what follows them can still be checked.
        let mut open = 1;
        let closing = self.scanner.rest().find(|c| {
            open += i32::from(c == '(') - i32::from(c == ')');
            open == 0
        })?;
        self.scanner.take(closing + 1);
        self.leaf(None, start)
    }

    pub(super) fn name(&mut self, wanted: &str) -> Option<Written<'a>> {
        match self.scanner.word().len() {
            0 => self.expected(wanted),
            length => Some(self.scanner.take(length)),
        }
    }

    /// In quotes, or bare as SCXML's null data model has it.
    fn state_id(&mut self) -> Option<Written<'a>> {
        let rest = self.scanner.rest();
        let Some(quote) = rest.chars().next().filter(|c| matches!(c, '\'' | '"')) else {
            let length = rest.find(|c: char| c == ')' || c.is_whitespace());
            return match length.unwrap_or(rest.len()) {
                0 => self.expected("a state's id"),
                length => Some(self.scanner.take(length)),
            };
        };
        match rest[1..].find(quote) {
            Some(length) => Some(self.scanner.take(length + 2).part(1..length + 1)),
            None => self
                .context
                .report()
                .fail(self.scanner.peek(1).span, "this id has no closing quote"),
        }
    }
}
