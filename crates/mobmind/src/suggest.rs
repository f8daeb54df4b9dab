//! The nearest known name to a mistyped one.

/// Longer names are compared by their start only, to keep a hint cheap.
const LONGEST: usize = 64;

/// The candidate that `name` is most likely a typo for, if any is close.
pub(crate) fn nearest<'a>(
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let folded = |text: &str, into: &mut String| {
        into.clear();
        into.extend(text.chars().flat_map(char::to_lowercase).take(LONGEST));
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
