//! Error messages for broken syntax in an expression.

use std::ops::Range;

use super::characters::{is_name_char, unexpected};
use super::expression::Parser;
use super::numerals::habit_fault;
use crate::chart::Span;

/// What people write from habit, with what is meant; longer signs first.
const HABITS: [(&str, &str); 10] = [
    ("===", "=="),
    ("!==", "!="),
    ("=>", ">="),
    ("=<", "<="),
    ("=!", "!="),
    ("~=", "!="),
    ("<>", "!="),
    ("=", "=="),
    ("&", "&&"),
    ("|", "||"),
];

impl Parser<'_, '_> {
    /// The fault of the number that was just read, if it is what broke the syntax.
    pub(super) fn number_habit(&self) -> Option<(Span, String)> {
        let written = self.scanner.source.part(self.number_around());
        Some((written.span, habit_fault(written.text)?))
    }

    /// The number that was just read, with a `%` or any commas and digits that cling to it.
    fn number_around(&self) -> Range<usize> {
        let (text, end) = (self.scanner.source.text, self.scanner.end);
        let in_number = |c: char| c.is_ascii_digit() || matches!(c, '.' | ',');
        let before = text[..end]
            .strip_suffix('%')
            .unwrap_or(&text[..end])
            .trim_end_matches(in_number);
        // The digits at the end of a name are no number.
        let start = match before.ends_with(is_name_char) {
            true => {
                before.len()
                    + text[before.len()..end]
                        .find(',')
                        .unwrap_or(end - before.len())
            }
            false => before.len(),
        };
        let after = text[end..].trim_start_matches(in_number);
        let whole = &text[start..text.len() - after.len()];
        let start = start + whole.len() - whole.trim_start_matches(',').len();
        start..start + whole.trim_matches(',').len()
    }

    /// Reports that what comes next is not the `wanted` thing.
    pub fn expected<T>(&mut self, wanted: &str) -> Option<T> {
        if let Some((span, fault)) = self.number_habit() {
            return self.context.report().fail(span, fault);
        }
        let rest = self.scanner.rest();
        let word = self.scanner.word();
        let habit = HABITS.iter().find(|(habit, _)| rest.starts_with(habit));
        let after_value = !wanted.starts_with("a ");
        let (length, message) = match (rest.chars().next(), habit) {
            (None, _) => (0, format!("expected {wanted}, but the text ends here")),
            (_, Some((habit, meant))) if after_value && wanted != "`(`" => (
                habit.len(),
                format!("`{habit}` is not an operator here; did you mean `{meant}`?"),
            ),
            (Some('`'), _) if self.javascript => (
                1,
                "template strings are not supported; write a text in quotes".into(),
            ),
            (Some('[' | '{'), _) if self.javascript => (
                1,
                "arrays and objects are not supported; data is numbers, flags and texts".into(),
            ),
            (Some('"' | '\''), _) => (
                1,
                format!(
                    "expected {wanted}, found a quote; names go without quotes, and only a text field takes text"
                ),
            ),
            _ if !word.is_empty() => {
                let operators = if after_value && !self.javascript {
                    &["and", "or"][..]
                } else {
                    &[]
                };
                let hint = self
                    .context
                    .report()
                    .suggestion(&word.to_lowercase(), operators.iter().copied());
                (
                    word.len(),
                    format!("expected {wanted}, found `{word}`{hint}"),
                )
            }
            (Some(c), _) if c.is_ascii_graphic() => (1, format!("expected {wanted}, found `{c}`")),
            (Some(c), _) => (c.len_utf8(), unexpected(c)),
        };
        self.context
            .report()
            .fail(self.scanner.peek(length).span, message)
    }
}
