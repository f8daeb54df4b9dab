//! Takes values out of a definition, and reports those of the wrong shape.

use crate::frontend::definition::{Entry, Kind, Node, Table};
use crate::frontend::syntax::Written;
use crate::frontend::syntax::characters::{RESERVED, name_fault};
use crate::frontend::syntax::numerals::habit_fault;
use crate::report::Report;
use crate::value::Value;

impl Report {
    /// Reports that what is under `key` is not the `wanted` kind of thing.
    pub(super) fn misshapen<T>(&mut self, key: &str, node: &Node, wanted: &str) -> Option<T> {
        let found = match &node.kind {
            Kind::Faulty => return None,
            Kind::Text(text)
                if wanted.contains("number")
                    && let Some(fault) = habit_fault(text) =>
            {
                return self.fail(
                    node.span,
                    format!("`{key}` takes a number without quotes, and {fault}"),
                );
            }
            Kind::Text(text) if text.parse::<f32>().is_ok() || text.parse::<bool>().is_ok() => {
                "text in quotes"
            }
            Kind::Text(_) => "text",
            Kind::Value(Value::Flag(_)) => "a flag",
            Kind::Value(_) => "a number",
            Kind::List(_) => "a list",
            Kind::Table(_) => "a table",
        };
        self.fail(node.span, format!("`{key}` takes {wanted}, not {found}"))
    }

    pub(super) fn flag(&mut self, entry: &Entry) -> bool {
        match entry.node.kind {
            Kind::Value(Value::Flag(flag)) => flag,
            _ => self
                .misshapen(&entry.key, &entry.node, "`true` or `false`")
                .unwrap_or(false),
        }
    }

    /// `wanted` is what the text is, such as "a state's name".
    pub(super) fn text<'a>(&mut self, entry: &'a Entry, wanted: &str) -> Option<Written<'a>> {
        self.item(&entry.key, &entry.node, wanted)
    }

    fn item<'a>(&mut self, key: &str, node: &'a Node, wanted: &str) -> Option<Written<'a>> {
        let text = node.as_text().map(Written::trim);
        text.or_else(|| self.misshapen(key, node, &format!("{wanted} in quotes")))
    }

    /// A list of strings, or one string without its brackets.
    pub(super) fn texts<'a>(&mut self, entry: &'a Entry, wanted: &str) -> Vec<Written<'a>> {
        let items = match &entry.node.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(&entry.node),
        };
        items
            .iter()
            .filter_map(|item| self.item(&entry.key, item, wanted))
            .collect()
    }

    pub(super) fn table<'a>(&mut self, entry: &'a Entry) -> Option<&'a Table> {
        entry
            .node
            .as_table()
            .or_else(|| self.misshapen(&entry.key, &entry.node, "a table"))
    }

    /// A list of tables, each with the node that holds its place.
    pub(super) fn tables<'a>(
        &mut self,
        entry: &'a Entry,
        example: &str,
    ) -> Vec<(&'a Table, &'a Node)> {
        let key = &entry.key;
        let mut complain = |node| {
            self.misshapen(
                key,
                node,
                &format!("a list of tables, as in `{key} = [{{ {example} }}]`"),
            )
        };
        match &entry.node.kind {
            Kind::List(items) => {
                let table = |item: &'a Node| {
                    item.as_table()
                        .map(|table| (table, item))
                        .or_else(|| complain(item))
                };
                items.iter().filter_map(table).collect()
            }
            _ => Vec::from_iter(complain(&entry.node)),
        }
    }

    /// Reports each key of `table` that is not `known`, and tells whether there were none.
    pub(super) fn only_keys(&mut self, table: &Table, known: &[&str], what: &str) -> bool {
        let mut sound = true;
        for entry in table
            .entries()
            .iter()
            .filter(|entry| !known.contains(&entry.key.as_str()))
        {
            self.unknown_key(entry, known, what);
            sound = false;
        }
        sound
    }

    pub(super) fn unknown_key(&mut self, entry: &Entry, known: &[&str], what: &str) {
        let mut hint = self.suggestion(&entry.key, known.iter().copied());
        if matches!(entry.key.as_str(), "extends" | "replicate") {
            hint = "; it belongs at the top of the file, before any `[table]`".into();
        } else if hint.is_empty() {
            hint = format!("; the known ones are {}", known.join(", "));
        }
        self.error(
            entry.key_span,
            format!("unknown {what} `{}`{hint}", entry.key),
        );
    }

    /// Whether `name`, which expressions must be able to mention, can be the name of `what`.
    pub(super) fn is_value_name(&mut self, name: Written<'_>, what: &str) -> bool {
        let fault = if RESERVED.contains(&name.text) {
            "is a reserved word of expressions"
        } else if name.text.starts_with(|c: char| c.is_ascii_digit())
            && name.text.parse::<f32>().is_ok()
        {
            "reads as a number"
        } else {
            return self.is_name(name, what);
        };
        self.error(
            name.span,
            format!("`{name}` {fault}, so it cannot name {what}"),
        );
        false
    }

    /// A whole number from 1 up.
    pub(super) fn count(&mut self, entry: &Entry) -> Option<u32> {
        match entry.node.kind {
            Kind::Value(Value::Number(count)) if count >= 1.0 && count.fract() == 0.0 => {
                Some(count as u32)
            }
            Kind::Value(Value::Number(count)) => self.fail(
                entry.node.span,
                format!(
                    "`{}` takes a whole number from 1 up, not {count}",
                    entry.key
                ),
            ),
            _ => self.misshapen(&entry.key, &entry.node, "a whole number"),
        }
    }

    /// Whether `name` can be the name of `what`, such as "a state".
    pub(crate) fn is_name(&mut self, name: Written<'_>, what: &str) -> bool {
        name_fault(name.text, what)
            .map(|fault| self.error(name.span, fault))
            .is_none()
    }
}
