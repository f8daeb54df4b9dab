//! Adds and removes TOML in the style of the text around it.

use super::{Changes, covers};
use crate::file::File;
use crate::place::{Span, line_end, line_start};
use crate::tree::{Entry, Form, Node, Statement, Table};

const BLANKS: [char; 5] = [' ', '\t', '\u{a0}', '\u{202f}', '\u{3000}'];

/// Changes to one file.
pub(super) struct Writer<'a> {
    pub changes: &'a mut Changes,
    pub index: usize,
    pub file: &'a File,
}

impl File {
    fn next_line(&self, offset: usize) -> usize {
        self.text.len().min(line_end(&self.text, offset) + 1)
    }

    fn is_blank_line(&self, start: usize) -> bool {
        self.text[start..line_end(&self.text, start)]
            .trim()
            .is_empty()
    }

    /// The white space before `offset`, if there is nothing else on its line.
    fn indent(&self, offset: usize) -> Option<&str> {
        let before = self.text[..offset].trim_end_matches(BLANKS);
        (before.is_empty() || before.ends_with('\n')).then(|| &self.text[before.len()..offset])
    }

    /// The end of the blanks after `offset`, and of a comma among them.
    fn after_comma(&self, offset: usize) -> usize {
        let rest = self.text[offset..].trim_start_matches(BLANKS);
        self.text.len()
            - rest
                .strip_prefix(',')
                .unwrap_or(rest)
                .trim_start_matches(BLANKS)
                .len()
    }

    fn ends_line(&self, offset: usize) -> bool {
        self.text[self.after_comma(offset)..]
            .chars()
            .next()
            .is_none_or(|c| c == '\n' || c == '#')
    }

    /// A section's lines with the comments that cling to them, but without the last line break.
    pub(super) fn block(&self, section: usize) -> Span {
        let span = self.tree.statements[section].span;
        let mut below = self.next_line(span.end);
        let mut end = line_end(&self.text, span.end);
        while self.is_comment_line(below) {
            end = line_end(&self.text, below);
            below = self.next_line(below);
        }
        // With no blank line after them, they are about what follows.
        let end = if self.is_blank_line(below) {
            end
        } else {
            line_end(&self.text, span.end)
        };
        Span::new(self.comments_above(span.start), end)
    }

    /// The keys of a statement as written, up to that of `name`.
    fn keys_up_to(&self, statement: &Statement, name: Span) -> &str {
        let key = statement.keys.iter().find(|key| key.holds(name));
        &self.text[statement.keys[0].start..key.unwrap_or(&name).end]
    }

    /// The section that holds `offset`.
    pub(super) fn section_at(&self, offset: usize) -> Option<usize> {
        let mut statements = self.tree.statements.iter();
        statements.rposition(|found| found.form == Form::Section && found.span.start <= offset)
    }

    /// A blank line, unless the file keeps its sections close together.
    pub(super) fn gap(&self) -> &'static str {
        let sections = self
            .tree
            .statements
            .iter()
            .filter(|found| found.form == Form::Section);
        if sections.count() > 1 && !self.text.trim().contains("\n\n") {
            "\n"
        } else {
            "\n\n"
        }
    }
}

impl Writer<'_> {
    pub fn insert(&mut self, offset: usize, text: &str) {
        self.changes.insert(self.index, offset, text);
    }

    fn remove(&mut self, start: usize, end: usize) {
        self.changes.remove(self.index, Span::new(start, end));
    }

    /// Puts a new section after the one that holds `offset`, or else at the end of the file.
    pub fn add_section(&mut self, offset: Option<usize>, text: &str) {
        let file = self.file;
        let section = offset.and_then(|offset| file.section_at(offset));
        match section.map_or(file.text.trim_end().len(), |section| {
            file.block(section).end
        }) {
            0 => self.insert(0, &format!("{text}\n")),
            end => self.insert(end, &[file.gap(), text].concat()),
        }
    }

    /// With the blank lines before it, or after it if it comes first.
    pub fn remove_section(&mut self, section: usize) {
        let (file, block) = (self.file, self.file.block(section));
        match file.text[..block.start].trim_end().len() {
            0 => self.remove(
                0,
                line_start(
                    &file.text,
                    file.text.len() - file.text[block.end..].trim_start().len(),
                )
                .max(block.end),
            ),
            before => self.remove(line_end(&file.text, before), block.end),
        }
    }

    /// Declares a state again if its first mention, which gives it its place among its siblings,
    /// is among what is `removed`. Tells whether it did.
    pub fn restore(&mut self, state: &Entry, removed: &[(Span, String)]) -> bool {
        let file = self.file;
        let is_removed = |name: Span| covers(removed, name);
        let first = state.mentions[0];
        let statement = &file.tree.statements[first.statement];
        let has_header = state
            .node
            .table()
            .is_some_and(|table| table.section.is_some());
        let mut kept = state
            .mentions
            .iter()
            .filter(|mention| !is_removed(mention.span));
        let path = file.keys_up_to(statement, first.span);
        if !is_removed(first.span) || has_header {
            return false;
        } else if statement.form == Form::Section
            && kept
                .clone()
                .all(|kept| file.tree.statements[kept.statement].form == Form::Section)
        {
            match file.text[..file.block(first.statement).start]
                .trim_end()
                .len()
            {
                0 => self.insert(0, &format!("[{path}]{}", file.gap())),
                before => self.insert(
                    line_end(&file.text, before),
                    &format!("{}[{path}]", file.gap()),
                ),
            }
        } else if kept.next().is_none() {
            self.changes
                .0
                .retain(|&(other, span), _| other != self.index || !span.holds(first.span));
            self.changes
                .replace(self.index, statement.span, format!("{path} = {{}}"));
        } else {
            return false;
        }
        true
    }

    /// Adds to a list or a table between brackets, whose span is `whole`.
    pub fn append(&mut self, whole: Span, items: &[Span], text: &str) {
        let file = self.file;
        let Some(last) = items.last() else {
            let inner = Span::new(whole.start + 1, whole.end - 1);
            let pad = if file.text[whole.start..].starts_with('{') {
                " "
            } else {
                ""
            };
            return match inner.of(&file.text).contains('\n') {
                true => self.insert(line_end(&file.text, whole.start), &format!("\n    {text},")),
                false => self
                    .changes
                    .replace(self.index, inner, [pad, text, pad].concat()),
            };
        };
        match file.indent(last.start).filter(|_| file.ends_line(last.end)) {
            Some(indent) => {
                let has_comma = file.text[last.end..file.after_comma(last.end)].contains(',');
                self.insert(last.end, if has_comma { "" } else { "," });
                let comma = if has_comma { "," } else { "" };
                self.insert(
                    line_end(&file.text, last.end),
                    &format!("\n{indent}{text}{comma}"),
                );
            }
            None => self.insert(last.end, &format!(", {text}")),
        }
    }

    /// Like `append`, but a list that is all on one line gets a line for each item.
    pub fn append_transition(&mut self, whole: Span, items: &[Span], text: &str) {
        let file = self.file;
        if items.is_empty() || whole.of(&file.text).contains('\n') {
            return self.append(whole, items, text);
        }
        let line = &file.text[line_start(&file.text, whole.start)..];
        let indent = &line[..line.len() - line.trim_start_matches(BLANKS).len()];
        let mut end = whole.start + 1;
        for item in items {
            let comma = if end == whole.start + 1 { "" } else { "," };
            self.changes.replace(
                self.index,
                Span::new(end, item.start),
                format!("{comma}\n{indent}    "),
            );
            end = item.end;
        }
        self.changes.replace(
            self.index,
            Span::new(end, whole.end - 1),
            format!(",\n{indent}    {text},\n{indent}"),
        );
    }

    /// Removes those of the `items` between two brackets that are `doomed`, with their commas.
    pub fn remove_between(&mut self, items: &[Span], doomed: impl Fn(Span) -> bool) {
        let file = self.file;
        let last_kept = items.iter().rposition(|&item| !doomed(item));
        for (at, item) in items.iter().enumerate().filter(|(_, item)| doomed(**item)) {
            let previous = items[..at]
                .last()
                .filter(|previous| file.after_comma(previous.end) == item.start);
            if file.indent(item.start).is_some() && file.ends_line(item.end) {
                self.remove(file.comments_above(item.start), file.next_line(item.end));
            } else if let Some(previous) = previous.filter(|_| last_kept < Some(at)) {
                self.remove(previous.end, item.end);
            } else {
                // The comma may stand on a later line, after comments.
                let gap = Span::new(
                    item.end,
                    items.get(at + 1).map_or(item.end, |next| next.start),
                );
                let mut commas = gap
                    .of(&file.text)
                    .match_indices(',')
                    .map(|(at, _)| gap.start + at);
                let comma = commas.find(|&at| {
                    file.tree
                        .comment_in(Span::new(line_start(&file.text, at).max(gap.start), at))
                        .is_none()
                });
                self.remove(item.start, file.after_comma(comma.unwrap_or(item.end)));
            }
        }
    }

    /// Removes every statement that mentions `entry`. `table` holds it.
    pub fn remove_entry(&mut self, table: &Table, entry: &Entry) {
        let file = self.file;
        let mut inline = Vec::new();
        for mention in &entry.mentions {
            let statement = &file.tree.statements[mention.statement];
            match statement.form {
                Form::Section => self.remove_section(mention.statement),
                Form::Line => match file.comments_above(statement.span.start) {
                    0 => self.remove(0, file.next_line(statement.span.end)),
                    start => self.remove(start - 1, line_end(&file.text, statement.span.end)),
                },
                Form::Inline => inline.push(statement.span),
            }
        }
        self.remove_between(table.inline.as_ref().unwrap_or(&inline), |pair| {
            inline.contains(&pair)
        });
    }

    /// Removes the `doomed` items of a list, and the list if that is all of them.
    pub fn remove_items(&mut self, table: &Table, list: &Entry, doomed: impl Fn(&Node) -> bool) {
        let items = list.node.items();
        let gone: Vec<_> = items.iter().filter(|item| doomed(item)).collect();
        if gone.is_empty() {
            return;
        }
        if gone.len() == items.len() {
            // In a variant, an empty list still hides the base's.
            if self.file.marks.extends.is_some() && list.node.span.holds(gone[0].span) {
                return self.changes.replace(self.index, list.node.span, "[]");
            }
            return self.remove_entry(table, list);
        }
        let mut bracketed = Vec::new();
        for item in gone {
            match item.table().filter(|table| table.section.is_some()) {
                Some(table) => {
                    table
                        .section
                        .into_iter()
                        .for_each(|section| self.remove_section(section));
                    // Its own lists may have headers too.
                    table
                        .entries
                        .iter()
                        .for_each(|entry| self.remove_entry(table, entry));
                }
                None => bracketed.push(item.span),
            }
        }
        let spans: Vec<_> = items.iter().map(|item| item.span).collect();
        self.remove_between(&spans, |span| bracketed.binary_search(&span).is_ok());
    }

    /// Adds `key = value` to a table that has braces or a header. False if it has neither.
    pub fn add_pair(&mut self, node: &Node, pair: &str) -> bool {
        let file = self.file;
        match node.table() {
            Some(Table {
                inline: Some(pairs),
                ..
            }) => self.append(node.span, pairs, pair),
            Some(Table {
                section: Some(section),
                ..
            }) => {
                let span = file.tree.statements[*section].span;
                let mut lines = file.tree.statements[*section..]
                    .iter()
                    .take_while(|found| span.holds(found.span));
                let indent = file.indent(lines.nth(1).map_or(span.start, |first| first.span.start));
                self.insert(
                    line_end(&file.text, span.end),
                    &format!("\n{}{pair}", indent.unwrap_or_default()),
                );
            }
            _ => return false,
        }
        true
    }

    /// Adds `key = value` to a state, however that is written.
    pub fn add_setting(&mut self, state: &Entry, pair: &str) {
        if self.add_pair(&state.node, pair) {
            return;
        }
        let file = self.file;
        let statements = || {
            state
                .mentions
                .iter()
                .map(|mention| (mention.span, &file.tree.statements[mention.statement]))
        };
        let Some((name, statement)) = statements()
            .rfind(|(_, found)| found.form != Form::Section)
            .or(statements().next())
        else {
            return;
        };
        let path = file.keys_up_to(statement, name);
        let Span { start, end } = statement.span;
        let indent = file.indent(start).unwrap_or_default();
        match statement.form {
            // So far, only its children have headers.
            Form::Section => self.insert(
                file.comments_above(start),
                &format!("{indent}[{path}]\n{indent}{pair}{}", file.gap()),
            ),
            Form::Line => self.insert(
                line_end(&file.text, end),
                &format!("\n{indent}{path}.{pair}"),
            ),
            Form::Inline => self.insert(end, &format!(", {path}.{pair}")),
        }
    }
}
