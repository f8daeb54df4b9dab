//! Reads TOML into a definition.
//!
//! The tables are assembled here from `toml_parser`'s events, because brains need two things that
//! TOML libraries do not give: bare keys in any script, and order of first mention.

mod assemble;

use std::collections::BTreeMap;

use toml_parser::lexer::{Token, TokenKind};
use toml_parser::parser::{Event, EventKind, RecursionGuard, ValidateWhitespace, parse_document};
use toml_parser::{Expected, ParseError, Source};

use super::{MAX_STATE_DEPTH, Table};
use crate::chart::Span;
use crate::frontend::syntax::characters::{is_name_char, unexpected};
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
    assemble::document(Source::new(text), file, events, report)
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
    for token in tokens {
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
