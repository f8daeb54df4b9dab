//! Gathers the files that a brain includes or extends, and bounds what they add up to.

use std::collections::HashMap;
use std::io;

use crate::chart::{Source, Span};
use crate::frontend::definition::{Entry, Table};
use crate::frontend::syntax::Written;
use crate::frontend::syntax::characters::escape_hint;
use crate::frontend::text::{NOT_TEXT, decode};
use crate::report::Report;

pub(crate) const MAX_FILE_BYTES: usize = 8 << 20;
const MAX_INCLUDE_DEPTH: usize = 16;
const MAX_INCLUSIONS: usize = 1_000;

pub(crate) type Reader<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

pub(crate) fn too_large() -> String {
    let limit = MAX_FILE_BYTES >> 20;
    format!("this brain is too large: the limit is {limit} MiB, with all that it includes")
}

#[cfg(feature = "toml")]
pub(crate) use crate::frontend::definition::toml::read as parse;

#[cfg(not(feature = "toml"))]
pub(crate) fn parse(_: &str, file: u32, report: &mut Report) -> Option<Table> {
    report.fail(
        Span::new(file, 0..0),
        "brain files need the `toml` feature of mobmind",
    )
}

#[derive(Default)]
pub(super) struct Files {
    pub sources: Vec<Source>,
    /// For each source, its definition, unless it could not be read.
    tops: Vec<Option<Table>>,
    /// The file that is named at a place, for each such place that is sound.
    links: HashMap<(u32, u32), usize>,
    /// For the `extends` at a place, the base with all but the params of its variants merged in.
    /// A variant that only sets params has none of its own.
    merged: HashMap<(u32, u32), Table>,
}

/// What a file amounts to with everything that it includes written out.
#[derive(Clone, Copy, Default)]
struct Bulk {
    bytes: usize,
    inclusions: usize,
    depth: usize,
}

impl Files {
    pub fn gather(main: Source, top: Option<Table>, read: Reader<'_>, report: &mut Report) -> Self {
        let mut gatherer = Gatherer {
            files: Self::default(),
            known: HashMap::new(),
            open: Vec::new(),
            bytes_read: main.text.len(),
            files_asked: 0,
            read,
            report,
        };
        if gatherer.add(main, top).is_none() {
            gatherer.files.tops[0] = None;
        }
        gatherer.files
    }

    pub fn main(&self) -> Option<&Table> {
        self.tops[0].as_ref()
    }

    pub fn merged_at(&self, span: Span) -> Option<&Table> {
        self.merged.get(&(span.source, span.start))
    }

    fn merge_variant(&mut self, variant: &Table) -> Option<()> {
        let span = variant.get("extends")?.node.span;
        let is_merged = |entry: &&Entry| !matches!(entry.key.as_str(), "extends" | "params");
        let mut sections = variant.entries().iter().filter(is_merged).peekable();
        sections.peek()?;
        let mut base = self.named_at(span)?;
        while let Some(extends) = base.get("extends") {
            base = self
                .merged_at(extends.node.span)
                .or(self.named_at(extends.node.span))?;
        }
        let mut whole = base.clone();
        for section in sections {
            // A declaration replaces its namesake whole, while a state keeps its other settings.
            whole.merge(
                section,
                if section.key == "state" {
                    usize::MAX
                } else {
                    1
                },
            );
        }
        self.merged.insert((span.source, span.start), whole);
        Some(())
    }

    /// The definition of the file that is named at `span`.
    pub fn named_at(&self, span: Span) -> Option<&Table> {
        self.tops[*self.links.get(&(span.source, span.start))?].as_ref()
    }
}

struct Gatherer<'a> {
    files: Files,
    known: HashMap<String, (usize, Bulk)>,
    /// The chain of files that leads to the one at hand.
    open: Vec<String>,
    bytes_read: usize,
    files_asked: usize,
    read: Reader<'a>,
    report: &'a mut Report,
}

impl Gatherer<'_> {
    /// Adds a file and all that it names. `None` when a limit is passed, which ends the load.
    fn add(&mut self, source: Source, top: Option<Table>) -> Option<(usize, Bulk)> {
        let index = self.files.sources.len();
        let name = join("", &source.name);
        let mut bulk = Bulk {
            bytes: source.text.len(),
            ..Bulk::default()
        };
        self.files.sources.push(source);
        self.files.tops.push(None);
        self.open.push(name.clone());
        for mention in top.as_ref().map(mentions).unwrap_or_default() {
            let Some((file, inner)) = self.follow(join(&name, mention.text), mention.span)? else {
                continue;
            };
            bulk.bytes += inner.bytes;
            bulk.inclusions += inner.inclusions + 1;
            bulk.depth = bulk.depth.max(inner.depth + 1);
            self.within_limits(bulk, mention.span)?;
            self.files
                .links
                .insert((mention.span.source, mention.span.start), file);
        }
        self.open.pop();
        top.as_ref().and_then(|top| self.files.merge_variant(top));
        self.files.tops[index] = top;
        self.known.insert(name, (index, bulk));
        Some((index, bulk))
    }

    /// The inner `None` is for a file that cannot be used, which does not end the load.
    fn follow(&mut self, name: String, span: Span) -> Option<Option<(usize, Bulk)>> {
        if let Some(first) = self.open.iter().position(|open| *open == name) {
            let cycle = self.open[first..].join(" -> ");
            return Some(
                self.report
                    .fail(span, format!("these files form a cycle: {cycle} -> {name}")),
            );
        }
        if let Some(&known) = self.known.get(&name) {
            return Some(Some(known));
        }
        self.files_asked += 1;
        self.within_limits(
            Bulk {
                bytes: 0,
                inclusions: self.files_asked,
                depth: self.open.len(),
            },
            span,
        )?;
        let bytes = match (self.read)(&name) {
            Ok(bytes) => bytes,
            Err(error) => {
                let message = match escape_hint(&name) {
                    hint if hint.is_empty() => format!("cannot read `{name}`: {error}"),
                    hint => format!("no file has this name, which holds a control character{hint}"),
                };
                return Some(self.report.fail(span, message));
            }
        };
        self.bytes_read += bytes.len();
        self.within_limits(
            Bulk {
                bytes: self.bytes_read,
                ..Bulk::default()
            },
            span,
        )?;
        let file = self.files.sources.len() as u32;
        let (top, text) = match decode(&bytes) {
            Ok(text) if text.trim_start().starts_with('<') => (
                self.report.fail(
                    span,
                    format!("`{name}` is XML; only TOML brains can be included or extended"),
                ),
                text,
            ),
            Ok(text) => (parse(&text, file, self.report), text),
            Err(text) => (
                self.report
                    .fail(Span::new(file, text.len()..text.len()), NOT_TEXT),
                text,
            ),
        };
        self.add(Source { name, text }, top).map(Some)
    }

    fn within_limits(&mut self, bulk: Bulk, span: Span) -> Option<()> {
        if bulk.bytes > MAX_FILE_BYTES {
            self.report.fail(span, too_large())
        } else if bulk.inclusions > MAX_INCLUSIONS {
            self.report.fail(
                span,
                format!("too many includes: the limit is {MAX_INCLUSIONS} in all"),
            )
        } else if bulk.depth > MAX_INCLUDE_DEPTH {
            self.report.fail(
                span,
                format!("includes are nested too deeply: the limit is {MAX_INCLUDE_DEPTH} files"),
            )
        } else {
            Some(())
        }
    }
}

/// Every file name in a definition, in document order.
fn mentions(top: &Table) -> Vec<Written<'_>> {
    fn below<'a>(state: &'a Table, found: &mut Vec<Written<'a>>) {
        found.extend(state.get("include").and_then(|entry| entry.node.as_text()));
        for child in state
            .entries()
            .iter()
            .filter_map(|entry| entry.node.as_table())
        {
            below(child, found);
        }
    }
    let mut found = Vec::from_iter(top.get("extends").and_then(|entry| entry.node.as_text()));
    if let Some(root) = top.get("state").and_then(|entry| entry.node.as_table()) {
        below(root, &mut found);
    }
    found
}

/// The name of `relative` as seen from the file `from`, without the steps that cancel out.
pub(crate) fn join(from: &str, relative: &str) -> String {
    // Windows' extended paths take no forward slashes.
    let separator = if from.starts_with(r"\\?\") || relative.starts_with(r"\\?\") {
        "\\"
    } else {
        "/"
    };
    let first = relative.split(['/', '\\']).next().unwrap_or_default();
    let is_absolute = relative.starts_with(['/', '\\']) || first.ends_with(':');
    let mut parts: Vec<&str> = from.split(['/', '\\']).filter(|_| !is_absolute).collect();
    parts.pop();
    for part in relative.split(['/', '\\']) {
        match (part, parts.last()) {
            (".", _) => {}
            ("..", Some(&last)) if !matches!(last, "" | "..") && !last.ends_with(':') => {
                _ = parts.pop()
            }
            _ => parts.push(part),
        }
    }
    parts.join(separator)
}
