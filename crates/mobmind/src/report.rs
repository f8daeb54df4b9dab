//! Collects faults by span, then turns them all into [`Diagnostics`] in one pass over the text.

use unicode_width::UnicodeWidthChar;

use crate::chart::{Source, Span};
use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::suggest::{nearest, offer};

pub(crate) const MAX_FAULTS: usize = 10_000;
const MAX_MESSAGE_CHARS: usize = 800;

/// How many characters of a long line are shown on each side of the fault.
const CONTEXT_CHARS: usize = 100;

/// The work allowed for finding nearest names, in pairs of characters compared. Without a bound,
/// thousands of typos among thousands of states would take minutes.
const SUGGESTION_BUDGET: usize = 20_000_000;

/// Searches this cheap are made even when the budget is spent.
const CHEAP_SUGGESTION: usize = 2_000;

#[derive(Debug, PartialEq)]
struct Fault {
    span: Span,
    code: Option<&'static str>,
    message: String,
}

#[derive(Debug, Default)]
pub(crate) struct Report {
    faults: Vec<Fault>,
    suggestion_work: usize,
}

impl Report {
    pub fn error(&mut self, span: Span, message: impl AsRef<str>) {
        self.add(span, None, message.as_ref());
    }

    pub fn warning(&mut self, span: Span, code: &'static str, message: impl AsRef<str>) {
        self.add(span, Some(code), message.as_ref());
    }

    /// Reports an error, for callers that then have no result.
    pub fn fail<T>(&mut self, span: Span, message: impl AsRef<str>) -> Option<T> {
        self.error(span, message);
        None
    }

    fn add(&mut self, span: Span, code: Option<&'static str>, message: &str) {
        let message = match self.faults.len() {
            ..MAX_FAULTS => printable(message, MAX_MESSAGE_CHARS),
            MAX_FAULTS => format!("more than {MAX_FAULTS} faults; the rest are not listed"),
            _ => return,
        };
        self.faults.push(Fault {
            span,
            code,
            message,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.faults.is_empty()
    }

    /// The end of a message that offers the candidate nearest to `name`; empty if none is near.
    pub fn suggestion<'a>(
        &mut self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> String {
        if self.faults.len() > MAX_FAULTS {
            return String::new();
        }
        let allowed = SUGGESTION_BUDGET.saturating_sub(self.suggestion_work) + CHEAP_SUGGESTION;
        let mut work = 0;
        let affordable: Vec<&str> = candidates
            .into_iter()
            .take_while(|candidate| {
                work += (name.len() + 4) * (candidate.len() + 4);
                work <= allowed
            })
            .collect();
        self.suggestion_work += work.min(allowed);
        nearest(name, affordable).map_or_else(String::new, |near| offer(name, near))
    }

    pub fn finish(mut self, sources: &[Source]) -> Diagnostics {
        self.faults.sort_by(|a, b| {
            (a.span.source, a.span.start, &a.message).cmp(&(
                b.span.source,
                b.span.start,
                &b.message,
            ))
        });
        // A file that is included twice has each of its faults twice.
        self.faults.dedup();
        let unknown = Source::default();
        let mut cursor = Cursor::default();
        let place = |fault: Fault| {
            let source = sources.get(fault.span.source as usize).unwrap_or(&unknown);
            let start = source.text.floor_char_boundary(fault.span.start as usize);
            cursor.advance(fault.span.source, &source.text, start);
            let length = (fault.span.end as usize).saturating_sub(start);
            let (source_line, underline) = excerpt(&source.text, start, length);
            Diagnostic {
                severity: fault.code.map_or(Severity::Error, |_| Severity::Warning),
                code: fault.code,
                file: printable(&source.name, MAX_MESSAGE_CHARS),
                line: cursor.line + 1,
                column: cursor.column + 1,
                message: fault.message,
                source_line,
                underline,
            }
        };
        Diagnostics(self.faults.into_iter().map(place).collect())
    }

    /// One error at the end of `text`, which is as much of the file as could be read.
    pub fn single(file_name: &str, text: &str, message: impl AsRef<str>) -> Diagnostics {
        let mut report = Self::default();
        report.error(Span::new(0, text.len()..text.len()), message);
        report.finish(&[Source {
            name: file_name.into(),
            text: text.into(),
        }])
    }
}

/// A place in a file that only moves forwards, so that many faults cost one pass.
#[derive(Default)]
struct Cursor {
    source: u32,
    offset: usize,
    line: usize,
    column: usize,
}

impl Cursor {
    fn advance(&mut self, source: u32, text: &str, offset: usize) {
        if source != self.source {
            *self = Self {
                source,
                ..Self::default()
            };
        }
        let passed = &text[self.offset..offset];
        match passed.rsplit_once('\n') {
            Some((lines, rest)) => {
                self.line += lines.matches('\n').count() + 1;
                self.column = rest.chars().count();
            }
            None => self.column += passed.chars().count(),
        }
        self.offset = offset;
    }
}

/// The line around `start`, and the cells of it that the `length` bytes from there cover.
fn excerpt(text: &str, start: usize, length: usize) -> (String, std::ops::Range<usize>) {
    let in_line = |&c: &char| c != '\n';
    let before: Vec<char> = text[..start]
        .chars()
        .rev()
        .take_while(in_line)
        .take(CONTEXT_CHARS + 1)
        .collect();
    let mut line = String::from(if before.len() > CONTEXT_CHARS {
        "…"
    } else {
        ""
    });
    line.extend(
        before
            .iter()
            .take(CONTEXT_CHARS)
            .rev()
            .copied()
            .map(neutralise),
    );
    let first = line.chars().map(cells).sum();
    let mut last = first;
    for (count, (offset, c)) in text[start..]
        .char_indices()
        .take_while(|(_, c)| in_line(c))
        .enumerate()
    {
        if count == CONTEXT_CHARS {
            line.push('…');
            break;
        }
        line.push(neutralise(c));
        if offset < length {
            last += cells(c);
        }
    }
    (line, first..last)
}

/// Text that cannot steer a terminal, with its middle left out if it is longer than `limit`.
fn printable(text: &str, limit: usize) -> String {
    if text.len() <= limit || text.chars().nth(limit).is_none() {
        return text.chars().map(neutralise).collect();
    }
    let tail = text
        .char_indices()
        .rev()
        .nth(limit / 4)
        .map_or(0, |(offset, _)| offset);
    let head = text.chars().take(limit / 4);
    head.chain(['…'])
        .chain(text[tail..].chars())
        .map(neutralise)
        .collect()
}

fn neutralise(c: char) -> char {
    match c {
        '\t' | '\n' => ' ',
        // Separators and direction overrides rearrange what a terminal shows.
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => '\u{fffd}',
        c if c.is_control() => '\u{fffd}',
        c => c,
    }
}

/// How many columns of a terminal a character takes.
fn cells(c: char) -> usize {
    c.width().unwrap_or(1)
}
