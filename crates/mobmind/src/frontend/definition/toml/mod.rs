//! Reads TOML into a definition.
//!
//! The tables are assembled here from `toml_parser`'s events, because brains need two things that
//! TOML libraries do not give: bare keys in any script, and order of first mention.

mod assemble;
mod misplaced;

use std::collections::BTreeMap;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use super::{MAX_STATE_DEPTH, Table};
use crate::chart::Span;
use crate::frontend::syntax::characters::{is_name_char, unexpected};
use crate::frontend::syntax::numerals::habit_fault;
use crate::report::{MAX_FAULTS, Report};

pub(super) use assemble::Origin;

/// Room for the deepest state and the lists and tables of its settings.
const MAX_NESTING: usize = MAX_STATE_DEPTH + 10;

/// The file's top table, or `None` if its syntax is too broken to say what was meant.
pub(crate) fn read(text: &str, file: u32, report: &mut Report) -> Option<Table> {
    let plain = with_plain_spaces(text);
    let source = Source::new(&plain);
    let tokens = source.lex().into_vec();
    let mut events = Vec::with_capacity(tokens.len() / 2);
    let mut keep = |event: Event| {
        use EventKind::{Comment, KeySep, Newline, ValueSep, Whitespace};
        if !matches!(
            event.kind(),
            Whitespace | Comment | Newline | KeySep | ValueSep
        ) {
            events.push(event);
        }
    };
    let mut errors: Vec<ParseError> = Vec::new();
    let mut note = |error| errors.extend((errors.len() <= MAX_FAULTS).then_some(error));
    let mut validated = ValidateWhitespace::new(&mut keep, source);
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut validated, MAX_NESTING as u32),
        &mut note,
    );
    if !report_syntax(&plain, file, &tokens, &errors, report) {
        return None;
    }
    // Strings are taken from the text as it was written.
    let top = assemble::document(Source::new(text), file, events, report)?;
    misplaced::report(&top, report).then_some(top)
}

/// Replaces the spaces that web pages and input methods leave, byte for byte so that spans hold.
fn with_plain_spaces(text: &str) -> String {
    text.replace('\u{a0}', "  ")
        .replace(['\u{3000}', '\u{202f}'], "   ")
}

/// Reports one fault for each broken line, and tells whether there were none.
fn report_syntax(
    text: &str,
    file: u32,
    tokens: &[Token],
    errors: &[ParseError],
    report: &mut Report,
) -> bool {
    let newlines: Vec<usize> = text.match_indices('\n').map(|(at, _)| at).collect();
    let line_of = |offset: usize| newlines.partition_point(|&newline| newline < offset);
    let mut faults = BTreeMap::new();
    // These come first: a curly quote is the cause of whatever else is wrong with its line.
    for (position, token) in tokens.iter().enumerate() {
        let (start, end) = (token.span().start(), token.span().end());
        let raw = &text[start..end];
        let fault = match token.kind() {
            TokenKind::Atom if !raw.is_ascii() => raw
                .char_indices()
                .find(|&(_, c)| !c.is_ascii() && !is_name_char(c))
                .map(|(at, c)| (start + at..start + at + c.len_utf8(), unexpected(c))),
            TokenKind::BasicString | TokenKind::LiteralString
                if raw.len() < 2 || !raw.ends_with(&raw[..1]) =>
            {
                let curly = raw.chars().find(|c| matches!(c, '“' | '”' | '‘' | '’'));
                let cause = curly.map_or_else(String::new, |c| format!(": {}", unexpected(c)));
                Some((
                    start..end,
                    format!("this string has no closing quote{cause}"),
                ))
            }
            TokenKind::Equals => number_with_comma(text, &tokens[position + 1..]),
            _ => None,
        };
        if let Some(fault) = fault {
            faults.entry(line_of(start)).or_insert(fault);
        }
    }
    for error in errors {
        let bytes = place(error);
        faults
            .entry(line_of(bytes.start))
            .or_insert_with(|| (bytes, explain(error)));
    }
    let sound = faults.is_empty();
    for (bytes, message) in faults.into_values() {
        report.error(Span::new(file, bytes), message);
    }
    sound
}

/// The fault of a value such as `1,5`, which TOML reads as a number and the start of another key.
fn number_with_comma(
    text: &str,
    after_equals: &[Token],
) -> Option<(std::ops::Range<usize>, String)> {
    let is_space = |token: &&Token| token.kind() == TokenKind::Whitespace;
    let value = &after_equals[after_equals.iter().take_while(is_space).count()..];
    let clings = |token: &&Token| {
        matches!(
            token.kind(),
            TokenKind::Atom | TokenKind::Dot | TokenKind::Comma
        )
    };
    let (mut number, rest) = value.split_at(value.iter().take_while(clings).count());
    let is_comma = |token: &Token| token.kind() == TokenKind::Comma;
    let ends_in_key = rest
        .iter()
        .find(|token| !is_space(token))
        .is_some_and(|token| token.kind() == TokenKind::Equals);
    if ends_in_key || number.last().is_some_and(is_comma) {
        number = &number[..number.iter().rposition(is_comma)?];
    }
    number.iter().any(is_comma).then_some(())?;
    let bytes = number.first()?.span().start()..number.last()?.span().end();
    habit_fault(&text[bytes.clone()]).map(|fault| (bytes, fault))
}

fn place(error: &ParseError) -> std::ops::Range<usize> {
    let span = error.unexpected().or(error.context()).unwrap_or_default();
    span.start()..span.end()
}

fn too_deep() -> String {
    format!("this is nested too deeply: the limit is {MAX_STATE_DEPTH} levels")
}

fn explain(error: &ParseError) -> String {
    if error.description().contains("recurs") {
        return too_deep();
    }
    let expected =
        error
            .expected()
            .unwrap_or_default()
            .iter()
            .filter_map(|expected| match expected {
                Expected::Literal("\n") => Some("a new line".into()),
                Expected::Literal(sign) => Some(format!("`{sign}`")),
                Expected::Description(words) => Some((*words).into()),
                _ => None,
            });
    match expected.collect::<Vec<String>>().join(" or ") {
        expected if expected.is_empty() => error.description().into(),
        expected => format!("{}; expected {expected}", error.description()),
    }
}
