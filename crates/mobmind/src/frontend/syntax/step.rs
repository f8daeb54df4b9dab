//! Parses a step that is written as a string.

use super::action::Argument;
use super::expression::Parser;
use super::scanner::Scanner;
use super::{Context, Written};
use crate::chart::Variable;

/// A step of the form `name(...)` or `variable = name(...)`.
pub(crate) struct Call<'a> {
    pub result: Option<Written<'a>>,
    pub name: Written<'a>,
    /// All that follows the opening parenthesis.
    rest: Written<'a>,
}

impl<'a> Call<'a> {
    pub fn of(source: Written<'a>) -> Option<Self> {
        let mut scanner = Scanner::new(source);
        let result = scanner.assigned_name();
        let name = scanner.take(scanner.word().len());
        (!name.text.is_empty() && scanner.eat("(")).then(|| Self {
            result,
            name,
            rest: source.part(scanner.at..source.text.len()),
        })
    }

    /// What stands between the parentheses, for a call that takes one thing.
    pub fn inside(&self, context: &mut dyn Context) -> Option<Written<'a>> {
        let length = self.rest.text.len();
        match self.rest.text.ends_with(')') {
            true => Some(self.rest.part(0..length - 1).trim()),
            false => context.report().fail(
                self.rest.part(length..length).span,
                "expected `)`, but the text ends here",
            ),
        }
    }

    /// The arguments of a task, and whether they have a `random`.
    pub fn arguments(
        &self,
        fields: &[Variable],
        context: &mut dyn Context,
    ) -> Option<(Vec<Argument<'a>>, bool)> {
        let mut parser = Parser::new(self.rest, context);
        parser.randoms = Some(0);
        let arguments = match parser.scanner.rest().starts_with(')') {
            true => Vec::new(),
            false => parser.arguments(fields)?,
        };
        parser.require(")")?;
        parser.finish_action()?;
        Some((arguments, parser.randoms != Some(0)))
    }
}
