//! Error messages for broken syntax in an expression.

use super::characters::unexpected;
use super::expression::Parser;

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
    /// Reports that what comes next is not the `wanted` thing.
    pub fn expected<T>(&mut self, wanted: &str) -> Option<T> {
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
