//! The small languages inside a brain's strings: names, expressions, actions and durations.

pub(crate) mod action;
pub(crate) mod characters;
pub(crate) mod duration;
pub(crate) mod expression;
mod functions;
mod mistakes;
pub(crate) mod numerals;
mod scanner;
pub(crate) mod step;
mod term;
mod types;

use std::ops::Range;

use crate::chart::expr::{Expr, Term};
use crate::chart::{Dialect, Span};
use crate::report::Report;
use crate::value::{Symbol, Value};
pub(crate) use types::Type;

/// A string of a brain, with the place where it was written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Written<'a> {
    pub text: &'a str,
    pub span: Span,
}

impl<'a> Written<'a> {
    /// Some bytes of the text. Where escapes have shifted the columns, its place is the whole's.
    pub fn part(self, bytes: Range<usize>) -> Written<'a> {
        let start = self.span.start as usize;
        let verbatim = self.span.end as usize - start == self.text.len();
        let span = if verbatim {
            Span::new(self.span.source, start + bytes.start..start + bytes.end)
        } else {
            self.span
        };
        Written {
            text: &self.text[bytes],
            span,
        }
    }

    pub fn trim(self) -> Written<'a> {
        let start = self.text.len() - self.text.trim_start().len();
        self.part(start..start + self.text.trim().len())
    }

    /// The parts between white space.
    #[cfg(feature = "scxml")]
    pub fn words(self) -> impl Iterator<Item = Written<'a>> {
        self.text.split_whitespace().map(move |word| {
            let start = word.as_ptr().addr() - self.text.as_ptr().addr();
            self.part(start..start + word.len())
        })
    }
}

impl std::fmt::Display for Written<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.text)
    }
}

/// The ways in which an expression uses a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reference {
    Value,
    Field,
    Running,
    Remaining,
    In,
    Since,
    Tag,
}

/// What names mean where an expression stands.
pub(crate) trait Context {
    fn dialect(&self) -> Dialect;

    fn report(&mut self) -> &mut Report;

    /// The term that a name stands for; `None` once the fault has been reported.
    fn look_up(&mut self, reference: Reference, name: Written<'_>) -> Option<(Term, Type)>;

    /// The choice of this name, if the brain has one.
    fn choice(&self, _name: &str) -> Option<Symbol> {
        None
    }

    /// The names that an expression of a choice can come to.
    fn choices(&self, _expr: &Expr) -> Vec<Symbol> {
        Vec::new()
    }
}

impl Report {
    /// A text constant. A control character could forge a line of a trace, or steer a terminal.
    pub(crate) fn text_value(&mut self, text: Written<'_>) -> Option<Value> {
        match text.text.chars().find(|c| c.is_control()) {
            Some(control) => self.fail(
                text.span,
                format!(
                    "a text cannot hold {}{}",
                    characters::describe(control),
                    characters::escape_hint(text.text)
                ),
            ),
            None => Some(Value::text(text.text)),
        }
    }
}
