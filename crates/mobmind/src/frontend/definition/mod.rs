//! A brain as written and not yet checked: the tree of tables that both a file and the builder make.

pub(crate) mod builder;
pub(crate) mod declaration;
pub(crate) mod sense_builder;
pub(crate) mod state_builder;
pub(crate) mod step_builder;
#[cfg(feature = "toml")]
pub(crate) mod toml;
mod write;

use std::collections::HashMap;

use crate::chart::Span;
use crate::frontend::syntax::Written;
use crate::value::{Datum, Value};

/// How deeply states may nest.
pub(crate) const MAX_STATE_DEPTH: usize = 100;

/// Tables up to this size are searched without an index.
const SMALL_TABLE: usize = 12;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// For text, the bytes between the quotes.
    pub span: Span,
    pub kind: Kind,
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    Text(String),
    Value(Value),
    List(Vec<Node>),
    Table(Box<Table>),
    /// Its fault has been reported.
    Faulty,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub key: String,
    pub key_span: Span,
    pub node: Node,
}

/// Entries in the order of their first mention.
#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    entries: Vec<Entry>,
    index: HashMap<String, usize>,
    #[cfg(feature = "toml")]
    origin: toml::Origin,
}

impl Table {
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.position(key).map(|position| &self.entries[position])
    }

    /// Puts an entry in place of its namesake, or last. Tables are merged for `depth` levels.
    pub fn merge(&mut self, entry: &Entry, depth: usize) {
        let own = self.slot(&entry.key, entry.key_span, || Kind::Faulty.into());
        match (&mut own.kind, entry.node.as_table()) {
            (Kind::Table(own), Some(other)) if depth > 0 => other
                .entries
                .iter()
                .for_each(|inner| own.merge(inner, depth - 1)),
            _ => {
                let position = self.position(&entry.key).unwrap_or_default();
                self.entries[position] = entry.clone();
            }
        }
    }

    fn position(&self, key: &str) -> Option<usize> {
        if self.index.is_empty() {
            self.entries.iter().position(|entry| entry.key == key)
        } else {
            self.index.get(key).copied()
        }
    }

    /// The node under `key`, which `make` makes if there is none.
    fn slot(&mut self, key: &str, key_span: Span, make: impl FnOnce() -> Node) -> &mut Node {
        let position = self.position(key).unwrap_or_else(|| {
            self.entries.push(Entry {
                key: key.into(),
                key_span,
                node: make(),
            });
            if self.entries.len() > SMALL_TABLE {
                let unindexed = self.entries.iter().enumerate().skip(self.index.len());
                self.index
                    .extend(unindexed.map(|(position, entry)| (entry.key.clone(), position)));
            }
            self.entries.len() - 1
        });
        &mut self.entries[position].node
    }
}

impl Entry {
    pub fn name(&self) -> Written<'_> {
        Written {
            text: &self.key,
            span: self.key_span,
        }
    }
}

impl Node {
    pub fn as_table(&self) -> Option<&Table> {
        match &self.kind {
            Kind::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<Written<'_>> {
        match &self.kind {
            Kind::Text(text) => Some(Written {
                text,
                span: self.span,
            }),
            _ => None,
        }
    }
}

impl From<Kind> for Node {
    fn from(kind: Kind) -> Self {
        Self {
            span: Span::default(),
            kind,
        }
    }
}

/// How a file writes a value of this type.
impl From<Value> for Kind {
    fn from(value: Value) -> Self {
        match value {
            Value::Flag(_) => Self::Value(value),
            _ => value.as_number().map_or_else(
                || Self::Text(value.to_string()),
                |number| Self::Value(number.into()),
            ),
        }
    }
}

impl From<Table> for Kind {
    fn from(table: Table) -> Self {
        Self::Table(Box::new(table))
    }
}

impl From<Datum> for Kind {
    fn from(datum: Datum) -> Self {
        match datum {
            Datum::Number(number) => Self::Value(number.into()),
            Datum::Flag(flag) => Self::Value(flag.into()),
            Datum::Text(text) => Self::Text(text),
        }
    }
}
