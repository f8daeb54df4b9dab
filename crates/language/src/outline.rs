//! The file's declarations and states as a tree.

use crate::analysis::Analysis;
use crate::file::File;
use crate::kind::Kind;
use crate::place::{Location, Span};
use crate::schema::{Content, Shape};
use crate::tree::Entry;

/// A section, a declaration or a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutlineItem {
    name: String,
    kind: Kind,
    location: Location,
    extent: Location,
    children: Vec<OutlineItem>,
}

impl OutlineItem {
    /// Its own name, without its parent's.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Its name in the text.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// From the first to the last text that belongs to it.
    pub fn extent(&self) -> &Location {
        &self.extent
    }

    /// A section's declarations, or a state's children.
    pub fn children(&self) -> &[OutlineItem] {
        &self.children
    }
}

impl Analysis {
    /// The sections of declarations and the top-level states that this file holds, in its order.
    pub fn outline(&self) -> Vec<OutlineItem> {
        let file = self.file();
        let mut items = Vec::new();
        for section in &file.tree.top.entries {
            let shape = Shape::top()
                .property(&section.key)
                .unwrap_or(Shape::UNKNOWN);
            if shape.is("state") {
                items.extend(states(file, section));
            } else if let Some(Content::Name(kind)) = shape.keys().and_then(Shape::content) {
                let declared = entries(section).map(|entry| item(file, entry, kind, Vec::new()));
                items.push(item(file, section, Kind::Section, declared.collect()));
            }
        }
        items.sort_by_key(|item| item.extent.start);
        items
    }
}

fn entries(outer: &Entry) -> impl Iterator<Item = &Entry> {
    let entries = outer
        .node
        .table()
        .into_iter()
        .flat_map(|table| &table.entries);
    entries.filter(|entry| !entry.key.trim().is_empty())
}

fn states(file: &File, parent: &Entry) -> Vec<OutlineItem> {
    let children = entries(parent).filter(|entry| entry.node.table().is_some());
    children
        .map(|child| item(file, child, Kind::State, states(file, child)))
        .collect()
}

fn item(file: &File, entry: &Entry, kind: Kind, children: Vec<OutlineItem>) -> OutlineItem {
    let name = entry.main().span;
    let statements = entry
        .mentions
        .iter()
        .map(|mention| file.tree.statements[mention.statement].span);
    let extent = statements.fold(name, |all, one| {
        Span::new(all.start.min(one.start), all.end.max(one.end))
    });
    OutlineItem {
        name: entry.key.clone(),
        kind,
        location: file.location(name),
        extent: file.location(extent),
        children,
    }
}
