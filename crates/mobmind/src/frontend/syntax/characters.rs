//! What names are made of, and what to say about characters that only look right.

pub(crate) const MAX_NAME_CHARS: usize = 200;

/// Words of expressions that no variable or param may be named.
pub(crate) const RESERVED: [&str; 13] = [
    "or", "and", "not", "inf", "true", "false", "time", "running", "in", "abs", "min", "max",
    "event",
];

/// Letters and digits of any script, the marks that some scripts join to them, and `_`.
pub(crate) fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || unicode_ident::is_xid_continue(c)
}

/// Why `name` cannot be the name of `what`, such as "a state".
pub(crate) fn name_fault(name: &str, what: &str) -> Option<String> {
    if name.is_empty() {
        return Some(format!("the name of {what} cannot be empty"));
    }
    if name.chars().nth(MAX_NAME_CHARS).is_some() {
        return Some(format!(
            "the name of {what} is too long: the limit is {MAX_NAME_CHARS} characters"
        ));
    }
    let stray = describe(name.chars().find(|&c| !is_name_char(c))?);
    Some(format!(
        "`{name}` cannot name {what}: it holds {stray}, and names use only letters, digits and `_`"
    ))
}

/// The ASCII that a word processor or an input method turned into `c`, and what `c` is called.
fn lookalike(c: char) -> Option<(String, &'static str)> {
    let (plain, called) = match c {
        '\u{ff01}'..='\u{ff5e}' => {
            let plain = char::from_u32(u32::from(c) - 0xfee0)?;
            return Some((plain.into(), "the full-width character"));
        }
        '“' | '”' | '„' | '«' | '»' | '「' | '」' => ("\"", "the curly quote"),
        '‘' | '’' => ("'", "the curly quote"),
        '。' => (".", "the full-width character"),
        '、' => (",", "the full-width character"),
        '【' => ("[", "the full-width character"),
        '】' => ("]", "the full-width character"),
        '《' | '〈' => ("<", "the full-width character"),
        '》' | '〉' => (">", "the full-width character"),
        '−' | '–' | '—' | '‐' | '‑' => ("-", "the dash"),
        '×' => ("*", "the sign"),
        '÷' => ("/", "the sign"),
        '≤' => ("<=", "the sign"),
        '≥' => (">=", "the sign"),
        '≠' => ("!=", "the sign"),
        '∞' => ("inf", "the sign"),
        '\u{3000}' => (" ", "the full-width space"),
        '\u{a0}' | '\u{202f}' => (" ", "the no-break space"),
        _ => return None,
    };
    Some((plain.into(), called))
}

/// A character as a message names it.
pub(crate) fn describe(c: char) -> String {
    let code = u32::from(c);
    match lookalike(c) {
        Some((_, called)) => format!("{called} `{c}` (U+{code:04X})"),
        None if c == ' ' => "a space".into(),
        None if c.is_ascii_graphic() => format!("`{c}`"),
        None if c.is_control() => format!("the control character U+{code:04X}"),
        None => format!("the character `{c}` (U+{code:04X})"),
    }
}

/// The message for a character that does not belong where it stands.
pub(crate) fn unexpected(c: char) -> String {
    match lookalike(c) {
        Some((plain, _)) => {
            format!("unexpected {}; did you mean `{plain}`?", describe(c)).replacen("the ", "", 1)
        }
        None => format!("unexpected {}", describe(c)).replacen("the ", "", 1),
    }
}

/// The message for the first character of `text` that stands in for an ASCII one.
pub(crate) fn lookalike_fault(text: &str) -> Option<String> {
    text.chars()
        .find(|&c| lookalike(c).is_some())
        .map(unexpected)
}

pub(crate) const BACKSLASH: &str =
    "in double quotes a backslash begins an escape, so write a path with `/`";

/// The end of a message about a text in which something like the `\t` of `parts\town` became one character.
pub(crate) fn escape_hint(text: &str) -> String {
    match text.contains(['\t', '\n', '\r', '\u{8}', '\u{c}', '\u{1b}']) {
        true => format!("; {BACKSLASH}"),
        false => String::new(),
    }
}
