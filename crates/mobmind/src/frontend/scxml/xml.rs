//! The XML under SCXML: decoding, parsing, and elements with their places.

use std::collections::HashSet;

use crate::chart::Span;
use crate::diagnostic::Diagnostics;
use crate::frontend::syntax::Written;
use crate::frontend::text::decode_text;
use crate::report::Report;

const NAMESPACE: &str = "http://www.w3.org/2005/07/scxml";

/// Not an editor's own: to ignore it would leave out a part of the chart.
const XINCLUDE: &str = "http://www.w3.org/2001/XInclude";

// The XML parser compares these pairwise, so they are counted before it runs.
const MAX_ATTRIBUTES: usize = 256;
const MAX_PREFIXES: usize = 32;

/// Like any text, or else as Latin-1 if the XML declaration says so.
pub(super) fn decode(file_name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    decode_text(file_name, bytes).or_else(|fault| {
        let latin: String = bytes.iter().copied().map(char::from).collect();
        let declaration = latin
            .split('>')
            .next()
            .unwrap_or_default()
            .to_lowercase()
            .replace('\'', "\"");
        let is_latin = ["\"iso-8859-1\"", "\"latin1\"", "\"windows-1252\""]
            .iter()
            .any(|name| declaration.contains(name));
        if is_latin {
            decode_text(file_name, latin.as_bytes())
        } else {
            Err(fault)
        }
    })
}

pub(super) struct Document<'a> {
    tree: roxmltree::Document<'a>,
    /// The white space before the XML declaration, which XML forbids and people leave.
    margin: usize,
}

impl<'a> Document<'a> {
    pub fn parse(text: &'a str, report: &mut Report) -> Option<Self> {
        within_limits(text, report)?;
        let body = text.trim_start();
        let margin = text.len() - body.len();
        let (at, message) = match roxmltree::Document::parse(body) {
            Ok(tree) => return Some(Self { tree, margin }),
            Err(roxmltree::Error::DtdDetected) => (
                body.find("<!DOCTYPE").unwrap_or(0),
                "a DTD (`<!DOCTYPE>`) is not supported; remove it".into(),
            ),
            Err(error) => {
                let cause = error
                    .to_string()
                    .replace(&format!(" at {}", error.pos()), "");
                let at = match error {
                    roxmltree::Error::UnclosedRootNode
                    | roxmltree::Error::UnexpectedEndOfStream => body.trim_end().len(),
                    _ => offset(body, error.pos()),
                };
                let hint = match error {
                    roxmltree::Error::InvalidChar(_, b'<', _)
                    | roxmltree::Error::InvalidAttributeValue(_) => {
                        "; in an attribute, write `<` as `&lt;`"
                    }
                    roxmltree::Error::MalformedEntityReference(_) => "; write `&` as `&amp;`",
                    _ => "",
                };
                (at, format!("this is not well-formed XML: {cause}{hint}"))
            }
        };
        report.fail(Span::new(0, margin + at..margin + at), message)
    }

    pub fn root(&self) -> Element<'_> {
        Element {
            node: self.tree.root_element(),
            margin: self.margin,
        }
    }
}

fn offset(text: &str, position: roxmltree::TextPos) -> usize {
    let lines = text
        .split_inclusive('\n')
        .take(position.row.saturating_sub(1) as usize);
    let start: usize = lines.map(str::len).sum();
    let columns = text[start..]
        .chars()
        .take(position.col.saturating_sub(1) as usize);
    start + columns.map(char::len_utf8).sum::<usize>()
}

fn within_limits(text: &str, report: &mut Report) -> Option<()> {
    let mut attributes = 0;
    for (at, sign) in text.match_indices(['<', '=']) {
        match sign {
            "<" => attributes = 0,
            _ => attributes += usize::from(text[at + 1..].trim_start().starts_with(['"', '\''])),
        }
        if attributes > MAX_ATTRIBUTES {
            return report.fail(
                Span::new(0, at..at),
                format!("too many attributes on one element: the limit is {MAX_ATTRIBUTES}"),
            );
        }
    }
    let mut prefixes = HashSet::new();
    let mut at = 0;
    for part in text.split("xmlns:") {
        if at > 0 {
            prefixes.insert(part.split('=').next().unwrap_or_default().trim());
        }
        if prefixes.len() > MAX_PREFIXES {
            return report.fail(
                Span::new(0, at..at),
                format!("too many namespace prefixes: the limit is {MAX_PREFIXES}"),
            );
        }
        at += part.len() + "xmlns:".len();
    }
    Some(())
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    node: roxmltree::Node<'a, 'a>,
    margin: usize,
}

impl<'a> Element<'a> {
    pub fn name(self) -> &'a str {
        self.node.tag_name().name()
    }

    fn place(self, bytes: std::ops::Range<usize>) -> Span {
        Span::new(0, self.margin + bytes.start..self.margin + bytes.end)
    }

    /// The place of its opening `<` and its name.
    pub fn span(self) -> Span {
        let start = self.node.range().start;
        let tag = &self.node.document().input_text()[start..];
        let length = tag.find(|c: char| c.is_whitespace() || matches!(c, '/' | '>'));
        self.place(start..start + length.unwrap_or(1))
    }

    /// Whether it is SCXML's, rather than an editor's own.
    pub fn is_scxml(self) -> bool {
        let namespace = self.node.tag_name().namespace();
        self.node.is_element()
            && namespace.is_none_or(|namespace| namespace.is_empty() || namespace == NAMESPACE)
    }

    /// An attribute, unless it is missing or blank, as editors leave those not filled in.
    pub fn get(self, name: &str) -> Option<Written<'a>> {
        let mut attributes = self.node.attributes();
        let attribute = attributes.find(|attribute| {
            attribute.name() == name && attribute.namespace().is_none_or(|space| space == NAMESPACE)
        })?;
        let value = Written {
            text: attribute.value(),
            span: self.place(attribute.range_value()),
        }
        .trim();
        Some(value).filter(|value| !value.text.is_empty())
    }

    pub fn require(self, name: &str, report: &mut Report) -> Option<Written<'a>> {
        self.get(name)
            .or_else(|| report.fail(self.span(), format!("`<{}>` needs `{name}`", self.name())))
    }

    /// An attribute that takes one of a few words.
    pub fn choice(self, name: &str, words: &[&str], report: &mut Report) -> Option<&'a str> {
        let value = self.get(name)?;
        if words.contains(&value.text) {
            return Some(value.text);
        }
        let message = format!(
            "`{name}=\"{value}\"` is not supported on `<{}>`; it can be \"{}\"",
            self.name(),
            words.join("\" or \"")
        );
        report.fail(value.span, message)
    }

    /// The text directly inside it.
    pub fn texts(self) -> impl Iterator<Item = Written<'a>> {
        let texts = self.node.children().filter(|child| child.is_text());
        let written = texts.map(move |child| {
            Written {
                text: child.text().unwrap_or_default(),
                span: self.place(child.range()),
            }
            .trim()
        });
        written.filter(|written| !written.text.is_empty())
    }

    /// Refuses the attributes that are not `known`, and tells whether there were none.
    pub fn only_attributes(self, known: &[&str], report: &mut Report) -> bool {
        let mut sound = true;
        for attribute in self.node.attributes() {
            let name = attribute.name();
            if !known.contains(&name)
                && self.get(name).is_some()
                && attribute.namespace().is_none_or(|space| space == NAMESPACE)
            {
                let hint = report.suggestion(name, known.iter().copied());
                let message = format!(
                    "the attribute `{name}` of `<{}>` is not supported{hint}",
                    self.name()
                );
                report.error(self.place(attribute.range_qname()), message);
                sound = false;
            }
        }
        sound
    }

    /// Its SCXML children of the `known` kinds. Other kinds, and stray text, are refused.
    pub fn children(self, known: &[&str], report: &mut Report) -> Vec<Self> {
        if !matches!(self.name(), "data" | "assign" | "content") {
            for text in self.texts() {
                report.error(
                    text.span,
                    format!("text inside `<{}>` is not supported", self.name()),
                );
            }
        }
        let children = self.node.children().map(|node| Self { node, ..self });
        for child in children
            .clone()
            .filter(|child| child.node.tag_name().namespace() == Some(XINCLUDE))
        {
            report.error(
                child.span(),
                format!(
                    "XInclude's `<{}>` is not supported; put the whole chart in one file",
                    child.name()
                ),
            );
        }
        let is_known = |child: &Self| {
            let name = child.name();
            if !known.contains(&name) {
                let hint = report.suggestion(name, known.iter().copied());
                report.error(
                    child.span(),
                    format!(
                        "`<{name}>` is not supported inside `<{}>`{hint}",
                        self.name()
                    ),
                );
            }
            known.contains(&name)
        };
        children
            .filter(|child| child.is_scxml())
            .filter(is_known)
            .collect()
    }
}
