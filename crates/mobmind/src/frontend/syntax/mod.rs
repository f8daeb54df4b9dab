//! The small languages inside a brain's strings: names, expressions, actions and durations.

pub(crate) mod action;
pub(crate) mod characters;
pub(crate) mod duration;
pub(crate) mod expression;
mod mistakes;
mod scanner;
mod term;

use std::ops::Range;

use crate::chart::expr::Term;
use crate::chart::{Dialect, Span};
use crate::report::Report;
use crate::value::Value;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Type {
    Number,
    Flag,
}

impl Type {
    pub fn of(value: Value) -> Self {
        if value.is_flag() {
            Self::Flag
        } else {
            Self::Number
        }
    }
}

impl std::fmt::Display for Type {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::Number => "number",
            Self::Flag => "flag",
        })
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
}

/// What names mean where an expression stands.
pub(crate) trait Context {
    fn dialect(&self) -> Dialect;

    fn report(&mut self) -> &mut Report;

    /// The term that a name stands for; `None` once the fault has been reported.
    fn look_up(&mut self, reference: Reference, name: Written<'_>) -> Option<(Term, Type)>;
}
