//! What to say about a number that is written as another language or country would.

use super::scanner::number_length;

/// What C, C#, Rust and shaders put after a number.
const TYPE_SUFFIXES: [&str; 9] = ["f", "d", "l", "u", "f32", "f64", "i32", "u32", "ul"];

/// Not those of time, which durations have their own words for.
const UNITS: [&str; 5] = ["px", "deg", "rad", "°", "x"];

/// Goes on from "`text` ", with the cause and the cure. None if `text` is no such number.
pub(crate) fn habit(text: &str) -> Option<String> {
    let signless = text.trim_start_matches(['-', '+']);
    let sign = if text.starts_with('-') { "-" } else { "" };
    let (number, rest) = signless.split_at(number_length(signless));
    let value: f64 = number.parse().ok()?;
    let suffix = rest.trim_start().to_ascii_lowercase();
    let plain = format!("{sign}{value}");
    if suffix == "%" {
        // Dividing would show digits that were never written.
        let fraction: f64 = format!("{value}e-2").parse().ok()?;
        Some(format!(
            "is a percentage, and brains have only plain numbers; write `{sign}{fraction}` or `{plain}`"
        ))
    } else if TYPE_SUFFIXES.contains(&suffix.as_str()) {
        Some(format!(
            "has a suffix, and numbers take none; did you mean `{plain}`?"
        ))
    } else if UNITS.contains(&suffix.as_str()) {
        Some(format!(
            "has a unit, and numbers take none; did you mean `{plain}`?"
        ))
    } else {
        separators(sign, signless)
    }
}

fn separators(sign: &str, text: &str) -> Option<String> {
    const GROUPING: [char; 3] = [',', ' ', '\''];
    let digits = text.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == ' ');
    let unit = &text[digits.len()..];
    let is_digits =
        |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = digits.split(GROUPING).collect();
    let (first, later) = groups.split_first()?;
    let is_thousands = |group: &&str| {
        group
            .split('.')
            .next()
            .is_some_and(|whole| whole.len() == 3)
    };
    let is_numeric = groups
        .iter()
        .flat_map(|group| group.split('.'))
        .all(is_digits);
    if later.is_empty() || !is_numeric {
        return None;
    }
    let is_grouped =
        first.len() <= 3 && *first != "0" && !first.contains('.') && later.iter().all(is_thousands);
    let grouped = is_grouped.then(|| format!("`{sign}{}{unit}`", groups.concat()));
    // Where a comma is the decimal mark, a point groups the thousands.
    let decimal = (digits.split_once(','))
        .filter(|(whole, part)| {
            is_digits(part) && whole.split('.').skip(1).all(|group| group.len() == 3)
        })
        .map(|(whole, part)| format!("`{sign}{}.{part}{unit}`", whole.replace(['.', ' '], "")));
    Some(match (decimal, grouped) {
        (Some(decimal), None) => {
            format!("has a decimal comma, and numbers take a point; did you mean {decimal}?")
        }
        (None, Some(grouped)) => format!("has its thousands set apart; did you mean {grouped}?"),
        (Some(decimal), Some(grouped)) => {
            format!("has a comma, and numbers take none; write {decimal} or {grouped}")
        }
        (None, None) => return None,
    })
}

/// The whole message.
pub(crate) fn habit_fault(text: &str) -> Option<String> {
    habit(text).map(|habit| format!("`{text}` {habit}"))
}
