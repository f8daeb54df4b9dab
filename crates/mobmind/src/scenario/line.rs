//! Reading one line of a scenario.

use crate::chart::expr::Comparison;
use crate::frontend::syntax::characters::{is_name_char, lookalike_fault, name_fault};
use crate::suggest::nearest;
use crate::value::{Domain, Value, parse_untyped, without_underscores};

/// The most steps in one line: over half a year at 60 Hz.
const MAX_STEPS: u64 = 1_000_000_000;

/// Each command, and how it is written.
const COMMANDS: [(&str, &str); 25] = [
    ("set", "set VARIABLE VALUE"),
    ("send", "send EVENT [VALUE...]"),
    ("goto", "goto STATE"),
    ("step", "step [COUNT]"),
    ("show", "show"),
    ("expect", "expect [not] STATE`, or `expect VARIABLE < VALUE"),
    ("why", "why STATE`, or `why send EVENT [VALUE...]"),
    ("param", "param PARAM VALUE"),
    ("tune", "tune PARAM VALUE"),
    ("untune", "untune PARAM"),
    ("time_scale", "time_scale RATE"),
    ("restart", "restart"),
    ("retire", "retire"),
    ("reenter", "reenter STATE"),
    ("finish", "finish TASK [RESULT]"),
    ("fail", "fail TASK"),
    ("spawn", "spawn NAME [BRAIN]"),
    ("as", "as NAME"),
    ("despawn", "despawn"),
    ("seed", "seed NUMBER"),
    ("pause", "pause"),
    ("unpause", "unpause"),
    ("save", "save FILE"),
    ("restore", "restore FILE"),
    ("reload", "reload FILE"),
];

/// Longest first, so that `<=` is not read as `<`.
const COMPARISONS: [(&str, Comparison); 7] = [
    ("<=", Comparison::LessOrEqual),
    (">=", Comparison::GreaterOrEqual),
    ("==", Comparison::Equal),
    ("!=", Comparison::NotEqual),
    ("<", Comparison::Less),
    (">", Comparison::Greater),
    ("=", Comparison::Equal),
];

/// Names are slices of the line, which is how a fault finds its column.
#[derive(Debug)]
pub(super) enum Command<'a> {
    Set(&'a str, &'a str),
    Param(&'a str, &'a str),
    Tune(&'a str, Option<&'a str>),
    TimeScale(&'a str),
    Restart,
    Retire,
    Send(&'a str, Vec<&'a str>),
    Goto(&'a str),
    Reenter(&'a str),
    Step(u64),
    Show,
    ExpectState {
        state: &'a str,
        active: bool,
    },
    ExpectValue {
        var: &'a str,
        comparison: Comparison,
        value: &'a str,
        written: &'a str,
    },
    Why(&'a str),
    WhySend(&'a str, Vec<&'a str>),
    Finish(&'a str, Option<&'a str>),
    Fail(&'a str),
    Spawn(&'a str, Option<&'a str>),
    As(&'a str),
    Despawn,
    Seed(u64),
    Pause(bool),
    Save(&'a str),
    Restore(&'a str),
    Reload(&'a str),
}

/// What is wrong, and the part of the line that is.
#[derive(Debug)]
pub(super) struct Fault<'a> {
    pub at: &'a str,
    pub message: String,
}

pub(super) fn fault(at: &str, message: impl ToString) -> Fault<'_> {
    Fault {
        at,
        message: message.to_string(),
    }
}

/// White space, and the invisible marks that copying and joining files leave behind.
fn is_blank(letter: char) -> bool {
    letter.is_whitespace()
        || matches!(
            letter,
            '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{1a}'
        )
}

/// A line without its comment and margins. Empty if there is nothing to do.
pub(super) fn content(line: &str) -> &str {
    line.split('#')
        .next()
        .unwrap_or(line)
        .trim_matches(is_blank)
}

pub(super) fn parse(content: &str) -> Result<Command<'_>, Fault<'_>> {
    let (word, rest) = content.split_at(content.find(is_blank).unwrap_or(content.len()));
    let rest = rest.trim_start_matches(is_blank);
    let known = COMMANDS
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word));
    if let (Some((name @ ("save" | "restore" | "reload"), _)), Some(file)) =
        (known, file_name(rest))
    {
        return Ok(match *name {
            "save" => Command::Save(file),
            "restore" => Command::Restore(file),
            _ => Command::Reload(file),
        });
    }
    if let Some(("spawn", _)) = known
        && !rest.is_empty()
    {
        let (name, file) = rest.split_at(rest.find(is_blank).unwrap_or(rest.len()));
        return match name_fault(name, "an agent") {
            Some(message) => Err(fault(name, message)),
            None => Ok(Command::Spawn(
                name,
                file_name(file.trim_start_matches(is_blank)),
            )),
        };
    }
    refuse_stray_signs(content)?;
    let &(name, usage) = known.ok_or_else(|| unknown_command(word))?;

    let is_separator = |letter| {
        is_blank(letter)
            || (letter == '=' && matches!(name, "set" | "param" | "tune" | "time_scale"))
    };
    let words: Vec<&str> = rest
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .collect();
    if let ("expect", Some(command)) = (name, expect_value(rest)) {
        return Ok(command);
    }
    Ok(match (name, &words[..]) {
        ("set", [var, written]) => Command::Set(var, written),
        ("param", [param, written]) => Command::Param(param, written),
        ("tune", [param, written]) => Command::Tune(param, Some(written)),
        ("untune", [param]) => Command::Tune(param, None),
        ("time_scale", [rate]) => Command::TimeScale(rate),
        ("restart", []) => Command::Restart,
        ("retire", []) => Command::Retire,
        ("send", [event, args @ ..]) => Command::Send(event, args.to_vec()),
        ("goto", [state]) => Command::Goto(state),
        ("reenter", [state]) => Command::Reenter(state),
        ("step", []) => Command::Step(1),
        ("step", [count]) => Command::Step(whole_number(count, "a count of steps", MAX_STEPS)?),
        ("finish", [task]) => Command::Finish(task, None),
        ("finish", [task, result]) => Command::Finish(task, Some(result)),
        ("fail", [task]) => Command::Fail(task),
        ("as", [name]) => Command::As(name),
        ("despawn", []) => Command::Despawn,
        ("show", []) => Command::Show,
        ("expect", [state]) => Command::ExpectState {
            state,
            active: true,
        },
        ("expect", ["not", state]) => Command::ExpectState {
            state,
            active: false,
        },
        ("why", [state]) => Command::Why(state),
        ("why", ["send", event, args @ ..]) => Command::WhySend(event, args.to_vec()),
        ("seed", [seed]) => Command::Seed(whole_number(seed, "a seed", u64::MAX)?),
        ("pause", []) => Command::Pause(true),
        ("unpause", []) => Command::Pause(false),
        _ => return Err(fault(content, format!("`{name}` is written `{usage}`"))),
    })
}

fn unknown_command(word: &str) -> Fault<'_> {
    let names = || COMMANDS.iter().map(|(name, _)| *name);
    let hint = match nearest(word, names()).or((word == "resume").then_some("unpause")) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!(
            "the commands are {}",
            names().collect::<Vec<_>>().join(", ")
        ),
    };
    fault(
        word,
        format!("there is no command {}; {hint}", quoted(word)),
    )
}

/// Keyboards for other scripts, and word processors, give signs that look like ours.
fn refuse_stray_signs(content: &str) -> Result<(), Fault<'_>> {
    if let Some(code) = content.matches("\x1b[").next() {
        return Err(fault(
            code,
            "unexpected colour code from a terminal; save the file as plain text",
        ));
    }
    let mut signs = content
        .matches(|letter: char| !letter.is_ascii() && !is_name_char(letter) && !is_blank(letter));
    signs
        .find_map(|sign| Some(fault(sign, lookalike_fault(sign)?)))
        .map_or(Ok(()), Err)
}

/// The rest of the line, so that a name may have spaces. Quotes around it are allowed.
fn file_name(rest: &str) -> Option<&str> {
    let unquoted = ['"', '\'']
        .iter()
        .find_map(|&quote| rest.strip_prefix(quote)?.strip_suffix(quote));
    Some(unquoted.unwrap_or(rest)).filter(|name| !name.is_empty())
}

pub(super) fn event_name(word: &str) -> Result<&str, Fault<'_>> {
    match word.contains(['(', ',', '"', '\'']) {
        true => Err(fault(
            word,
            "write an event and its values with only spaces between: `send hit 5`",
        )),
        false => Ok(word),
    }
}

/// Nothing if there is no comparison in it.
fn expect_value(rest: &str) -> Option<Command<'_>> {
    let (var, comparison, written) = COMPARISONS.iter().find_map(|&(sign, comparison)| {
        let (var, written) = rest.split_once(sign)?;
        Some((
            var.trim_matches(is_blank),
            comparison,
            written.trim_matches(is_blank),
        ))
    })?;
    Some(Command::ExpectValue {
        var,
        comparison,
        value: written,
        written: rest,
    })
}

/// Reads a word as a value of this type; with none, as a number or a flag.
pub(super) fn value<'a>(word: &'a str, domain: Option<&Domain>) -> Result<Value, Fault<'a>> {
    let parsed = domain.map_or_else(|| parse_untyped(word), |domain| domain.parse(word));
    parsed.map_err(|advice| fault(word, format!("{} is not a value; {advice}", quoted(word))))
}

fn whole_number<'a>(word: &'a str, what: &str, most: u64) -> Result<u64, Fault<'a>> {
    let number = without_underscores(word)
        .parse()
        .ok()
        .filter(|&number| number <= most);
    let message = || {
        format!(
            "{} is not {what}; write a whole number from 0 to {most}",
            quoted(word)
        )
    };
    number.ok_or_else(|| fault(word, message()))
}

/// A user's word in backticks, kept short.
fn quoted(word: &str) -> String {
    const LONGEST: usize = 60;
    let mut letters = word.chars();
    let shown: String = letters.by_ref().take(LONGEST).collect();
    format!(
        "`{shown}{}`",
        if letters.next().is_some() { "…" } else { "" }
    )
}
