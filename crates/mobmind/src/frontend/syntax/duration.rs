//! Parses lengths of time: `0.4s`, `400 ms`, `2`, `3/60s`, a name, or two of these around `to`.

use super::Written;
use super::characters::{is_name_char, lookalike_fault};
use super::numerals::habit;
use super::scanner::number_length;
use crate::time::{Ticks, duration_ticks};

/// The text on each side of `to`, or all of it.
pub(crate) fn ends(source: Written<'_>) -> (Written<'_>, Option<Written<'_>>) {
    let Some(to) = source.text.split_whitespace().find(|&word| word == "to") else {
        return (source.trim(), None);
    };
    let at = to.as_ptr().addr() - source.text.as_ptr().addr();
    (
        source.part(0..at).trim(),
        Some(source.part(at + 2..source.text.len()).trim()),
    )
}

/// Whether `text` is more likely a mistyped name than a mistyped number.
pub(crate) fn looks_like_name(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c == '.' || is_name_char(c))
        && !text.starts_with('.')
        && !matches!(text, "inf" | "nan")
}

/// What follows the number that `text` starts with.
pub(crate) fn unit(text: &str) -> &str {
    amount(text).1
}

/// The number or the fraction that `text` starts with, and the rest.
fn amount(text: &str) -> (Option<f64>, &str) {
    fn number(text: &str) -> (Option<f64>, &str) {
        let (digits, rest) = text.split_at(number_length(text));
        (digits.parse().ok(), rest.trim_start())
    }
    let (whole, rest) = number(text);
    match rest.strip_prefix('/').map(|rest| number(rest.trim_start())) {
        Some((parts, rest)) => (whole.zip(parts).map(|(whole, parts)| whole / parts), rest),
        None => (whole, rest),
    }
}

/// A fixed length, counted in `default_unit` if it names none.
pub(crate) fn fixed(text: &str, default_unit: &str) -> Result<Ticks, String> {
    let signless = text.strip_prefix(['-', '+']).unwrap_or(text).trim_start();
    let number = amount(signless).0;
    let unit = Some(unit(signless))
        .filter(|unit| !unit.is_empty())
        .unwrap_or(default_unit);
    let seconds = match (number, unit) {
        (Some(number), "s") => number,
        (Some(number), "ms") => number / 1000.0,
        _ => {
            let habit = || Some(format!("`{text}` is not a duration: it {}", habit(text)?));
            return Err(lookalike_fault(text).or_else(habit).unwrap_or_else(|| {
                format!(
                    "`{text}` is not a duration; write it as \"0.4s\", \"400ms\" or \"1s to 3s\""
                )
            }));
        }
    };
    let seconds = if text.starts_with('-') {
        -seconds
    } else {
        seconds
    };
    duration_ticks(seconds).ok_or_else(|| format!("`{text}` {}", range_fault(seconds)))
}

/// Why this many seconds, which is out of range, is no duration.
pub(crate) fn range_fault(seconds: f64) -> &'static str {
    if seconds < 0.0 {
        "is negative, and a duration never is"
    } else if seconds.is_nan() {
        "is not a number, so it cannot be a duration"
    } else {
        "is too long for a duration: the limit is 50 years"
    }
}
