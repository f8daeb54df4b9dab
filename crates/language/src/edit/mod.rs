//! Changes to a brain as small edits of its text, which keep comments and layout.

mod layout;
mod rename;
mod states;
mod transitions;

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::io;

use mobmind::{Brain, Diagnostics};

pub use transitions::Trigger;

use crate::analysis::Analysis;
use crate::file::is_xml;
use crate::place::{Lines, Location, Span};

/// Text to put in place of other text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    location: Location,
    text: String,
}

impl Edit {
    /// What is replaced; empty for an insertion. It may be in another file.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// What replaces it, with that file's line breaks.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// Why a change was refused, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EditError(String);

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for EditError {}

/// `text` after those of the `edits` that are for `file`.
///
/// The edits of one change never overlap, and those of each file are listed last first, so an
/// editor can also make them one after another.
pub fn apply(file: &str, text: &str, edits: &[Edit]) -> String {
    let body = text.trim_start_matches('\u{feff}');
    let mark = text.len() - body.len();
    // A lone carriage return ends a line too.
    let lines = Lines::new(&body.replace("\r\n", " \n").replace('\r', "\n"));
    let own = edits.iter().rev().filter(|edit| edit.location.file == file);
    let offset = |position| mark + lines.offset(body, position);
    splice(
        text,
        Span::new(0, text.len()),
        own.map(|edit| {
            (
                Span::new(offset(edit.location.start), offset(edit.location.end)),
                &*edit.text,
            )
        }),
    )
}

/// The part `whole` of `text`, with changes that are in order.
fn splice<'a>(text: &str, whole: Span, changes: impl Iterator<Item = (Span, &'a str)>) -> String {
    let (mut result, mut at) = (String::new(), whole.start);
    for (span, new) in changes {
        result.extend([&text[at..span.start.max(at)], new]);
        at = at.max(span.end);
    }
    result + &text[at..whole.end]
}

/// A TOML string that holds `text`.
pub(crate) fn quoted(text: &str) -> String {
    let mut result = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => result.extend(['\\', c]),
            _ if c.is_control() => _ = write!(result, "\\u{:04X}", u32::from(c)),
            _ => result.push(c),
        }
    }
    result + "\""
}

type Outcome<T = Vec<Edit>> = Result<T, EditError>;

fn refuse<T>(message: impl Into<String>) -> Outcome<T> {
    Err(EditError(message.into()))
}

/// Replacements by file and place. One that lies in an earlier one gives way to that.
#[derive(Default)]
struct Changes(BTreeMap<(usize, Span), String>);

impl Changes {
    fn replace(&mut self, file: usize, span: Span, text: impl Into<String>) {
        self.0.insert((file, span), text.into());
    }

    fn insert(&mut self, file: usize, offset: usize, text: &str) {
        self.0
            .entry((file, Span::at(offset)))
            .or_default()
            .push_str(text);
    }

    fn remove(&mut self, file: usize, span: Span) {
        self.replace(file, span, "");
    }

    /// One file's, in order, with those that touch joined into one.
    fn of(&self, file: usize) -> Vec<(Span, String)> {
        let mut own: Vec<_> = self
            .0
            .range((file, Span::at(0))..(file + 1, Span::at(0)))
            .collect();
        own.sort_by_key(|((_, span), _)| {
            (span.start, span.start < span.end, usize::MAX - span.end)
        });
        let mut joined: Vec<(Span, String)> = Vec::new();
        for (&(_, span), text) in own {
            match joined.last_mut() {
                Some((last, _)) if last.holds(span) && span.start < span.end => {}
                Some((last, before)) if span.start <= last.end => {
                    last.end = last.end.max(span.end);
                    before.push_str(text);
                }
                _ => joined.push((span, text.clone())),
            }
        }
        joined
    }
}

/// Whether one of a file's changes replaces all of `span`.
fn covers(changes: &[(Span, String)], span: Span) -> bool {
    let first = changes.partition_point(|(changed, _)| changed.end < span.end);
    changes
        .get(first)
        .is_some_and(|(changed, _)| changed.holds(span))
}

impl Analysis {
    fn edits(&self, changes: &Changes) -> Vec<Edit> {
        let mut edits = Vec::new();
        for (index, file) in self.files.all.iter().enumerate() {
            let real = changes
                .of(index)
                .into_iter()
                .filter(|(span, text)| span.of(&file.text) != text);
            edits.extend(real.rev().map(|(span, text)| Edit {
                location: file.location(span),
                text: text.replace('\n', file.line_break),
            }));
        }
        edits
    }

    /// The edits, unless they would give errors to a brain that has none.
    fn checked(&self, changes: &Changes) -> Outcome {
        for model in &self.models {
            if let Err(errors) = self.load(model.main, changes)
                && let Some(error) = errors.iter().next()
                && self.load(model.main, &Changes::default()).is_ok()
            {
                let (file, line) = (error.file(), error.source_line().trim());
                return refuse(format!("{}\nin {file}: {line}", error.message()));
            }
        }
        Ok(self.edits(changes))
    }

    fn load(&self, main: usize, changes: &Changes) -> Result<Brain, Diagnostics> {
        let changed = |file: usize| {
            let (text, own) = (&self.files.all[file].text, changes.of(file));
            splice(
                text,
                Span::new(0, text.len()),
                own.iter().map(|(span, new)| (*span, &**new)),
            )
        };
        Brain::load_with(&self.files.all[main].name, changed(main), |name| {
            Ok(changed(self.files.find(name).ok_or(io::ErrorKind::NotFound)?).into())
        })
    }

    /// Where brackets or quotes are missing, it is not certain what text belongs to what.
    fn require_sound_syntax(&self) -> Outcome<()> {
        for (index, file) in self
            .files
            .all
            .iter()
            .enumerate()
            .filter(|(index, _)| self.model().uses(*index))
        {
            if index == 0 && is_xml(&file.text) {
                return refuse("only TOML brains can be edited from the chart");
            }
            if let Some(offset) = file.tree.broken {
                let line = file.lines.position(offset).line + 1;
                return refuse(format!(
                    "first mend the syntax in line {line} of {}",
                    file.name
                ));
            }
        }
        Ok(())
    }

    fn state_at(&self, path: &str) -> Outcome<usize> {
        self.model()
            .paths
            .find(path)
            .ok_or_else(|| EditError(format!("no state has the path `{path}`")))
    }
}
