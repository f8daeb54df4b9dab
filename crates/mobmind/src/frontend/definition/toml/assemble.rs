//! Puts the events of well-formed TOML together into tables.

use toml_parser::decoder::ScalarKind;
use toml_parser::parser::{Event, EventKind};
use toml_parser::{ParseError, Source};

use super::{MAX_NESTING, explain, place, too_deep};
use crate::chart::{MAX_STATES, Span};
use crate::frontend::definition::{Kind, Node, Table};
use crate::frontend::syntax::characters::{BACKSLASH, lookalike_fault};
use crate::frontend::syntax::numerals::habit_fault;
use crate::report::Report;

/// How a table came to be, which decides how TOML lets it be added to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Origin {
    #[default]
    Inline,
    Header,
    /// Only named on the way to a longer header.
    Implied,
    DottedKey,
}

type Key = (String, Span);

pub(super) fn document(
    source: Source<'_>,
    file: u32,
    events: Vec<Event>,
    report: &mut Report,
) -> Option<Table> {
    let events = events.into_iter().peekable();
    Assembler {
        source,
        file,
        events,
        report,
        in_states: false,
        states: 0,
    }
    .document()
}

struct Assembler<'a> {
    source: Source<'a>,
    file: u32,
    events: std::iter::Peekable<std::vec::IntoIter<Event>>,
    report: &'a mut Report,
    /// Whether a new table is a state: it is under `state`, and not in a list.
    in_states: bool,
    /// With the root.
    states: usize,
}

impl Assembler<'_> {
    fn document(mut self) -> Option<Table> {
        let mut top = Table::default();
        self.pairs(&mut top, 0)?;
        while let Some(opening) = self.events.next() {
            let path = self.keys(0)?;
            self.events.next();
            // What stands under a faulty header is still read, for its own faults.
            let mut discarded = Table::default();
            let table = if opening.kind() == EventKind::ArrayTableOpen {
                let table = self.list_header(&mut top, &path);
                self.in_states = false;
                table
            } else {
                self.table_header(&mut top, &path)
            };
            self.pairs(table.unwrap_or(&mut discarded), path.len())?;
        }
        self.has_room().then_some(top)
    }

    /// The checker counts states too, but only after all of a huge file has been put together.
    fn count_table(&mut self, span: Span) {
        self.states += usize::from(self.in_states);
        if self.in_states && self.states == MAX_STATES + 2 {
            self.report
                .error(span, format!("too many states: the limit is {MAX_STATES}"));
        }
    }

    fn has_room(&self) -> bool {
        self.states <= MAX_STATES + 1
    }

    fn new_named_table(&mut self, origin: Origin, span: Span) -> Node {
        self.count_table(span);
        new_table(origin, span)
    }

    fn span(&self, event: Event) -> Span {
        Span::new(self.file, event.span().start()..event.span().end())
    }

    fn keys(&mut self, depth: usize) -> Option<Vec<Key>> {
        let mut keys = Vec::new();
        while let Some(event) = self
            .events
            .next_if(|event| event.kind() == EventKind::SimpleKey)
        {
            let raw = self.source.get(event)?;
            let span = self.span(event);
            self.has_room().then_some(())?;
            if depth + keys.len() > MAX_NESTING {
                return self.report.fail(span, too_deep());
            }
            let mut key = String::new();
            let mut error: Option<ParseError> = None;
            match event.encoding() {
                // Which characters a name may hold is checked with the name.
                None if !raw.is_empty() => key.push_str(raw.as_str()),
                _ => raw.decode_key(&mut key, &mut error),
            }
            if let Some(error) = error {
                return self
                    .report
                    .fail(Span::new(self.file, place(&error)), explain(&error));
            }
            if depth + keys.len() == 0 {
                self.in_states = key == "state";
            }
            keys.push((key, span));
        }
        Some(keys)
    }

    fn pairs(&mut self, table: &mut Table, depth: usize) -> Option<()> {
        while self
            .events
            .peek()
            .is_some_and(|event| event.kind() == EventKind::SimpleKey)
        {
            let path = self.keys(depth)?;
            self.events.next();
            let node = self.value(depth + path.len())?;
            let (key, parents) = path.split_last()?;
            if let Some(table) = self.descend(table, parents, Origin::DottedKey) {
                if table.get(&key.0).is_some() {
                    self.duplicate::<()>(key);
                }
                table.slot(&key.0, key.1, || node);
            }
        }
        Some(())
    }

    fn value(&mut self, depth: usize) -> Option<Node> {
        let event = self.events.next()?;
        let mut span = self.span(event);
        if depth > MAX_NESTING {
            return self.report.fail(span, too_deep());
        }
        let kind = match event.kind() {
            EventKind::Scalar => return self.scalar(event),
            EventKind::InlineTableOpen => {
                self.count_table(span);
                let mut table = Table::default();
                self.pairs(&mut table, depth)?;
                table.into()
            }
            EventKind::ArrayOpen => {
                let in_states = std::mem::take(&mut self.in_states);
                let mut items = Vec::new();
                while self.events.peek()?.kind() != EventKind::ArrayClose {
                    items.push(self.value(depth + 1)?);
                }
                self.in_states = in_states;
                Kind::List(items)
            }
            _ => return self.report.fail(span, "expected a value"),
        };
        span.end = self.events.next()?.span().end() as u32;
        Some(Node { span, kind })
    }

    fn scalar(&mut self, event: Event) -> Option<Node> {
        let raw = self.source.get(event)?;
        let written = raw.as_str();
        let mut span = self.span(event);
        let mut text = String::new();
        let mut error: Option<ParseError> = None;
        let scalar = raw.decode_scalar(&mut text, &mut error);
        let number = |number: Option<f32>| match number {
            Some(number) if number.is_finite() || !written.contains(char::is_numeric) => {
                Ok(Kind::Value(number.into()))
            }
            _ => Err(format!("`{written}` is too large for a 32-bit number")),
        };
        let kind = match (scalar, error) {
            (_, Some(error))
                if written.starts_with('"') && error.description().contains("escape")
                    || error.description().contains("unicode") =>
            {
                Err(format!(
                    "this string has an escape that means nothing: {BACKSLASH}"
                ))
            }
            (_, Some(error)) if event.encoding().is_some() => Err(explain(&error)),
            (_, Some(_)) | (ScalarKind::DateTime, _) => Err(unquoted_fault(written)),
            (ScalarKind::Boolean(flag), _) => Ok(Kind::Value(flag.into())),
            (ScalarKind::Integer(radix), _) if radix.value() != 10 => number(
                u128::from_str_radix(&text, radix.value())
                    .ok()
                    .map(|whole| whole as f32),
            ),
            (ScalarKind::Integer(_) | ScalarKind::Float, _) => number(text.parse().ok()),
            (ScalarKind::String, _) => {
                let quotes = if written.len() >= 6
                    && written.as_bytes()[..3] == [written.as_bytes()[0]; 3]
                {
                    3
                } else {
                    1
                };
                span.start += quotes + u32::from(written[quotes as usize..].starts_with('\n'));
                span.end -= quotes;
                Ok(Kind::Text(text))
            }
        };
        let kind = kind.unwrap_or_else(|message| {
            self.report.error(span, message);
            Kind::Faulty
        });
        Some(Node { span, kind })
    }

    fn duplicate<T>(&mut self, (key, span): &Key) -> Option<T> {
        self.report.fail(
            *span,
            format!("duplicate key: `{key}` is already defined above"),
        )
    }

    /// Follows `path`, making the tables that are missing as `origin`.
    fn descend<'t>(
        &mut self,
        mut table: &'t mut Table,
        path: &[Key],
        origin: Origin,
    ) -> Option<&'t mut Table> {
        for key in path {
            let inner = match &mut table
                .slot(&key.0, key.1, || self.new_named_table(origin, key.1))
                .kind
            {
                Kind::List(items) => items
                    .last_mut()
                    .map(|item| &mut item.kind)
                    .filter(|_| origin == Origin::Implied),
                other => Some(other),
            };
            let Some(Kind::Table(inner)) = inner else {
                return self.duplicate(key);
            };
            match (origin, inner.origin) {
                (_, Origin::Inline) | (Origin::DottedKey, Origin::Header) => {
                    return self.duplicate(key);
                }
                (Origin::DottedKey, _) => inner.origin = Origin::DottedKey,
                _ => {}
            }
            table = inner;
        }
        Some(table)
    }

    fn table_header<'t>(&mut self, top: &'t mut Table, path: &[Key]) -> Option<&'t mut Table> {
        let (key, parents) = path.split_last()?;
        let parent = self.descend(top, parents, Origin::Implied)?;
        let position = parent.position(&key.0).unwrap_or(parent.entries.len());
        parent.slot(&key.0, key.1, || {
            self.new_named_table(Origin::Implied, key.1)
        });
        let entry = &mut parent.entries[position];
        match &mut entry.node.kind {
            Kind::Table(table) if table.origin == Origin::Implied => {
                table.origin = Origin::Header;
                entry.key_span = key.1;
                Some(table)
            }
            _ => self.duplicate(key),
        }
    }

    fn list_header<'t>(&mut self, top: &'t mut Table, path: &[Key]) -> Option<&'t mut Table> {
        let (key, parents) = path.split_last()?;
        let parent = self.descend(top, parents, Origin::Implied)?;
        let is_new = parent.get(&key.0).is_none();
        let empty = || Node {
            span: key.1,
            kind: Kind::List(Vec::new()),
        };
        let from_header = |item: &Node| {
            item.as_table()
                .is_some_and(|table| table.origin == Origin::Header)
        };
        match &mut parent.slot(&key.0, key.1, empty).kind {
            Kind::List(items) if is_new || items.last().is_some_and(from_header) => {
                items.push(new_table(Origin::Header, key.1));
                match &mut items.last_mut()?.kind {
                    Kind::Table(table) => Some(table),
                    _ => None,
                }
            }
            _ => self.duplicate(key),
        }
    }
}

fn new_table(origin: Origin, span: Span) -> Node {
    Node {
        span,
        kind: Table {
            origin,
            ..Table::default()
        }
        .into(),
    }
}

fn unquoted_fault(written: &str) -> String {
    let lower = written.to_lowercase();
    match written.parse::<f32>() {
        _ if written.is_empty() => "a value is missing here".into(),
        Ok(number) => {
            format!("TOML does not write numbers as `{written}`; did you mean `{number}`?")
        }
        _ if lower == "true" || lower == "false" => {
            format!("`{written}` is not a flag; did you mean `{lower}`?")
        }
        _ => lookalike_fault(written)
            .or_else(|| habit_fault(written))
            .unwrap_or_else(|| {
                format!(
                    "`{written}` is not a number or a flag; text needs quotes, as in \"{written}\""
                )
            }),
    }
}
