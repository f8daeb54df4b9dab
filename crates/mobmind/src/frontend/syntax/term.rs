//! The terms of an expression: numbers, texts, names and parentheses.

use super::characters::is_name_char;
use super::expression::{Level, Parser, Part};
use super::scanner::number_length;
use super::{Reference, Type, Written};
use crate::chart::expr::Term;
use crate::value::Value;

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
        if self.takes_text && rest.starts_with(['\'', '"']) {
            return self.quoted_text();
        }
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
        // SCXML's `_event.data['x']` is one name.
        let is_indexed = self.javascript && rest.starts_with("_event.data[");
        let end = is_indexed.then(|| rest.find(']')).flatten();
        let name = self.scanner.take(end.map_or(word.len(), |end| end + 1));
        if self.scanner.eat("(") {
            return self.call(name, start);
        }
        let found = self.named(name)?;
        self.leaf(found, start)
    }

    pub(super) fn leaf(&mut self, found: Option<(Term, Type)>, start: usize) -> Option<Part> {
        let (term, gives) = found.unzip();
        self.part(term.unwrap_or(FAULTY), gives, start, 0)
    }

    fn quoted_text(&mut self) -> Option<Part> {
        let (start, rest) = (self.scanner.at, self.scanner.rest());
        let Some(length) = rest[1..].find(&rest[..1]) else {
            return self
                .context
                .report()
                .fail(self.scanner.peek(1).span, "this text has no closing quote");
        };
        let text = self.scanner.take(length + 2).part(1..length + 1);
        if self.javascript && text.text.contains('\\') {
            return self
                .context
                .report()
                .fail(text.span, "escapes in a text are not supported");
        }
        let found = self.context.report().text_value(text);
        self.leaf(
            found.map(|value| (Term::Constant(value), Type::Text)),
            start,
        )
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
            _ => {
                let name = self.with_reading(name);
                self.context.look_up(Reference::Value, name)
            }
        })
    }

    /// The name that was just taken, with the `.distance` or the like that follows it.
    pub(super) fn with_reading(&mut self, name: Written<'a>) -> Written<'a> {
        let (start, rest) = (self.scanner.end - name.text.len(), self.scanner.rest());
        let is_attached = self.scanner.at == self.scanner.end;
        if is_attached
            && rest
                .strip_prefix('.')
                .is_some_and(|rest| rest.starts_with(char::is_alphabetic))
        {
            self.scanner.take(self.scanner.path().len());
            return self.scanner.source.part(start..self.scanner.end);
        }
        name
    }

    pub(super) fn name(&mut self, wanted: &str) -> Option<Written<'a>> {
        match self.scanner.word().len() {
            0 => self.expected(wanted),
            length => Some(self.scanner.take(length)),
        }
    }
}
