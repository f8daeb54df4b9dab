//! The nearest known name to a mistyped one.

use unicode_normalization::UnicodeNormalization;

/// Longer names are compared by their start only, to keep a hint cheap.
const LONGEST: usize = 64;

/// The candidate that `name` is most likely a typo for, if any is close.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let folded = |text: &str, into: &mut String| {
        into.clear();
        into.extend(text.nfd().flat_map(char::to_lowercase).take(LONGEST));
    };
    let (mut typed, mut known) = (String::new(), String::new());
    folded(name, &mut typed);
    let length = typed.chars().count();
    let mut allowed = length.div_ceil(3).min(4);
    let mut best = None;
    for candidate in candidates {
        folded(candidate, &mut known);
        let known_length = known.chars().count();
        if known_length.abs_diff(length) > allowed {
            continue;
        }
        let distance = strsim::osa_distance(&typed, &known);
        if distance <= allowed && distance < length.max(known_length) {
            best = Some(candidate);
            match distance.checked_sub(1) {
                Some(closer) => allowed = closer,
                None => break,
            }
        }
    }
    best
}

/// What to add to an offer of `known` for `typed`, if the eye cannot tell them apart.
pub(crate) fn hidden_difference(typed: &str, known: &str) -> String {
    if typed != known && typed.nfd().eq(known.nfd()) {
        return " It looks the same, but its accents or syllables are encoded differently; copy it from where it is declared".into();
    }
    // Greek and Cyrillic have letters that look like Latin ones, and some characters have no shape.
    let is_disguised = |ascii: char, other: char| {
        ascii.is_ascii() && matches!(other, '\u{370}'..='\u{52f}' | '\u{200b}'..='\u{200f}')
    };
    match known
        .chars()
        .zip(typed.chars())
        .find(|(known, typed)| known != typed)
    {
        Some((known, typed)) if is_disguised(known, typed) || is_disguised(typed, known) => {
            format!(
                " It has U+{:04X} where this has U+{:04X}",
                u32::from(known),
                u32::from(typed)
            )
        }
        _ => String::new(),
    }
}

/// The end of a message that offers `known` for `typed`.
pub(crate) fn offer(typed: &str, known: &str) -> String {
    format!(
        "; did you mean `{known}`?{}",
        hidden_difference(typed, known)
    )
}
