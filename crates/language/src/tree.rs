//! A file's TOML with every place kept, including what is only half typed.

use std::collections::HashMap;

use crate::place::Span;

#[derive(Debug, Default)]
pub(crate) struct Tree {
    pub top: Table,
    pub statements: Vec<Statement>,
    pub comments: Vec<Span>,
    /// Where the syntax first had to be guessed.
    pub broken: Option<usize>,
}

/// A `[header]` with the lines under it, or a `key = value`.
#[derive(Debug)]
pub(crate) struct Statement {
    pub form: Form,
    pub span: Span,
    /// With their quotes.
    pub keys: Vec<Span>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Section,
    Line,
    /// Between braces.
    Inline,
}

#[derive(Debug, Default)]
pub(crate) struct Table {
    /// In the order of their first mention. A key that is wrongly given twice is here twice.
    pub entries: Vec<Entry>,
    pub index: HashMap<String, usize>,
    /// The statement of its own header, if it has one.
    pub section: Option<usize>,
    /// Its pairs, if it is written between braces.
    pub inline: Option<Vec<Span>>,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub key: String,
    /// Each time that the key is written, as in `[a.b]` and `[a.c]`. Never empty.
    pub mentions: Vec<KeyMention>,
    pub node: Node,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyMention {
    /// Without quotes.
    pub span: Span,
    pub statement: usize,
}

#[derive(Debug)]
pub(crate) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug)]
pub(crate) enum Value {
    Missing,
    /// A number, a flag, or a word that lacks its quotes.
    Atom,
    /// What stands between the quotes, and the same with its escapes decoded.
    Text(Span, String),
    List(Vec<Node>),
    Table(Box<Table>),
}

impl Table {
    pub fn get(&self, key: &str) -> Option<&Entry> {
        self.index.get(key).map(|&at| &self.entries[at])
    }

    /// Of a state: the entry for `key`, unless that is a child.
    pub fn setting(&self, key: &str) -> Option<&Entry> {
        self.get(key).filter(|entry| entry.node.table().is_none())
    }

    pub fn push(&mut self, entry: Entry) -> usize {
        let at = self.entries.len();
        self.index.entry(entry.key.clone()).or_insert(at);
        self.entries.push(entry);
        at
    }
}

impl Entry {
    /// The mention in its own header, or else the first.
    pub fn main(&self) -> KeyMention {
        let section = self.node.table().and_then(|table| table.section);
        let mut mentions = self.mentions.iter();
        let own = mentions.find(|mention| Some(mention.statement) == section);
        *own.unwrap_or(&self.mentions[0])
    }
}

impl Node {
    pub fn table(&self) -> Option<&Table> {
        match &self.value {
            Value::Table(table) => Some(table),
            _ => None,
        }
    }

    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Text(_, text) => Some(text),
            _ => None,
        }
    }

    /// A list's items. Anything else counts as a list of one.
    pub fn items(&self) -> &[Self] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

impl Tree {
    /// All that is written for an item of a list: for `[[a]]`, the lines under it too.
    pub fn extent(&self, node: &Node) -> Span {
        let section = node.table().and_then(|table| table.section);
        section.map_or(node.span, |section| self.statements[section].span)
    }

    /// The first comment that starts in `span`.
    pub fn comment_in(&self, span: Span) -> Option<Span> {
        let first = self
            .comments
            .partition_point(|found| found.start < span.start);
        self.comments
            .get(first)
            .copied()
            .filter(|found| found.start < span.end)
    }
}
