//! The calls in an expression.

use super::characters::lookalike_fault;
use super::expression::{Binary, Level, Parser, Part, common_type};
use super::{Reference, Type, Written};
use crate::chart::expr::{Expr, Operator, Term};

const FUNCTIONS: [&str; 13] = [
    "running",
    "remaining",
    "in",
    "since",
    "abs",
    "min",
    "max",
    "floor",
    "round",
    "clamp",
    "if",
    "has_tag",
    "random",
];

impl<'a> Parser<'a, '_> {
    /// What follows the opening parenthesis of a call.
    pub(super) fn call(&mut self, function: Written<'a>, start: usize) -> Option<Part> {
        match (function.text, self.javascript) {
            ("abs", false) | ("Math.abs", true) => self.single(Term::Abs, function, start),
            ("floor", false) => self.single(Term::Floor, function, start),
            ("round", false) => self.single(Term::Round, function, start),
            ("min", false) | ("Math.min", true) => self.pair(Operator::Min, function, start),
            ("max", false) | ("Math.max", true) => self.pair(Operator::Max, function, start),
            ("clamp", false) => {
                let [value, low, high] = self.operands()?;
                let raised = self.combine(
                    Binary::Arithmetic(Operator::Max),
                    function,
                    start,
                    value,
                    low,
                )?;
                self.combine(
                    Binary::Arithmetic(Operator::Min),
                    function,
                    start,
                    raised,
                    high,
                )
            }
            ("if", false) => self.conditional(function, start),
            ("random", false) => self.random(function, start),
            ("running", false) => self.question(Reference::Running, start),
            ("remaining", false) => self.question(Reference::Remaining, start),
            ("since", false) => self.question(Reference::Since, start),
            ("has_tag", false) => self.question(Reference::Tag, start),
            ("in", false) | ("In", true) => self.question(Reference::In, start),
            _ => self.unknown_function(function, start),
        }
    }

    /// Exactly `N` expressions, and the closing parenthesis.
    fn operands<const N: usize>(&mut self) -> Option<[Part; N]> {
        let mut parts = Vec::new();
        for position in 1..=N {
            parts.push(self.tighter_than(Level::Whole)?);
            self.require(if position == N { ")" } else { "," })?;
        }
        parts.try_into().ok()
    }

    fn single(
        &mut self,
        wrap: fn(Box<Expr>) -> Term,
        function: Written<'a>,
        start: usize,
    ) -> Option<Part> {
        let [operand] = self.operands()?;
        self.wrap(wrap, Type::Number, function, start, operand)
    }

    fn pair(&mut self, operator: Operator, function: Written<'a>, start: usize) -> Option<Part> {
        let [left, right] = self.operands()?;
        self.combine(Binary::Arithmetic(operator), function, start, left, right)
    }

    fn conditional(&mut self, function: Written<'a>, start: usize) -> Option<Part> {
        let [flag, yes, no] = self.operands()?;
        let (yes, no) = self.reconcile(yes, no);
        let gives = common_type(&yes, &no);
        let is_sound = self.check(&flag, Type::Flag, function)
            & self.check(&yes, gives, function)
            & self.check(&no, gives, function);
        let depth = flag.depth.max(yes.depth).max(no.depth) + 1;
        let term = Term::If(Box::new([flag.expr, yes.expr, no.expr]));
        self.part(term, is_sound.then_some(gives), start, depth)
    }

    fn random(&mut self, function: Written<'a>, start: usize) -> Option<Part> {
        let [low, high] = self.operands()?;
        let is_sound =
            self.check(&low, Type::Number, function) & self.check(&high, Type::Number, function);
        let Some(position) = self.randoms else {
            let message = "`random` can only stand in an action or a task's argument; assign it to a variable, or use `chance`";
            self.context.report().error(function.span, message);
            return self.leaf(None, start);
        };
        self.randoms = Some(position + 1);
        let depth = low.depth.max(high.depth) + 1;
        let term = Term::Random(position, Box::new(low.expr), Box::new(high.expr));
        self.part(term, is_sound.then_some(Type::Number), start, depth)
    }

    /// A call that asks about a timer, a state or a tag.
    fn question(&mut self, reference: Reference, start: usize) -> Option<Part> {
        let name = match reference {
            _ if self.javascript => self.state_id()?,
            Reference::Running | Reference::Remaining => self.name("a timer's name")?,
            Reference::Tag => self.name("a tag")?,
            _ if self.scanner.path().is_empty() => return self.expected("a state's name"),
            _ => self.scanner.take(self.scanner.path().len()),
        };
        self.require(")")?;
        let found = self.context.look_up(reference, name);
        self.leaf(found, start)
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
