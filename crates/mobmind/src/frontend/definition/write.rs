//! Writes a built definition as TOML and notes where each part went, so that a brain from code
//! has a source to point into and to be loaded from again.

use std::fmt::Write;

use super::{Entry, Kind, Node, Table};
use crate::chart::Span;
use crate::report::Report;
use crate::value::Value;

pub(super) fn write(top: &mut Table, report: &mut Report) -> String {
    let mut writer = Writer {
        text: String::new(),
        report,
    };
    writer.section(top, "");
    writer.text
}

struct Writer<'a> {
    text: String,
    report: &'a mut Report,
}

impl Writer<'_> {
    fn since(&self, start: usize) -> Span {
        Span::new(0, start..self.text.len())
    }

    fn section(&mut self, table: &mut Table, prefix: &str) {
        for entry in table
            .entries
            .iter_mut()
            .filter(|entry| entry.node.as_table().is_none())
        {
            self.pair(entry);
            self.text.push('\n');
        }
        for entry in &mut table.entries {
            if let Kind::Table(inner) = &mut entry.node.kind {
                self.text
                    .push_str(if self.text.is_empty() { "[" } else { "\n[" });
                let header = self.text.len();
                self.text.push_str(prefix);
                entry.key_span = self.key(&entry.key);
                entry.node.span = entry.key_span;
                let prefix = format!("{}.", &self.text[header..]);
                self.text.push_str("]\n");
                self.section(inner, &prefix);
            }
        }
    }

    fn pair(&mut self, entry: &mut Entry) {
        entry.key_span = self.key(&entry.key);
        if matches!(entry.node.kind, Kind::Faulty) {
            let message = format!(
                "`{}` is both a setting of this state and its child; rename the child",
                entry.key
            );
            self.report.error(entry.key_span, message);
        }
        self.text.push_str(" = ");
        self.value(&mut entry.node);
    }

    fn key(&mut self, key: &str) -> Span {
        if key.is_empty()
            || !key
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
        {
            return self.quoted(key);
        }
        self.text.push_str(key);
        self.since(self.text.len() - key.len())
    }

    fn quoted(&mut self, text: &str) -> Span {
        self.text.push('"');
        let start = self.text.len();
        for c in text.chars() {
            match c {
                '"' | '\\' => self.text.extend(['\\', c]),
                _ if c.is_control() => _ = write!(self.text, "\\u{:04X}", u32::from(c)),
                _ => self.text.push(c),
            }
        }
        let span = self.since(start);
        self.text.push('"');
        span
    }

    fn value(&mut self, node: &mut Node) {
        let start = self.text.len();
        match &mut node.kind {
            Kind::Text(text) => return node.span = self.quoted(text),
            Kind::Value(Value::Number(number)) if number.is_nan() => self.text.push_str("nan"),
            // Written out in full, it would not fit in a TOML integer.
            Kind::Value(Value::Number(number)) if number.abs() >= 1e15 => {
                _ = write!(self.text, "{number:e}")
            }
            Kind::Value(value) => _ = write!(self.text, "{value}"),
            Kind::List(items) => self.enclosed(["[", "]"], items, Self::value),
            Kind::Table(table) => self.enclosed(["{ ", " }"], &mut table.entries, Self::pair),
            Kind::Faulty => self.text.push_str("..."),
        }
        node.span = self.since(start);
    }

    fn enclosed<T>(
        &mut self,
        [open, close]: [&str; 2],
        items: &mut [T],
        each: fn(&mut Self, &mut T),
    ) {
        self.text.push_str(open);
        for (index, item) in items.iter_mut().enumerate() {
            self.text.push_str(if index == 0 { "" } else { ", " });
            each(self, item);
        }
        self.text.push_str(close);
    }
}
