//! Files as the service has read them, each once.

use std::collections::HashMap;
use std::io;

use mobmind::{Brain, decode_text};

use crate::marks::{Link, Marks};
use crate::parse::parse;
use crate::paths;
use crate::place::{Lines, Location, Position, Span, line_end, line_start};
use crate::tree::{Entry, Table, Tree};

pub(crate) type Reader<'a> = &'a mut dyn FnMut(&str) -> io::Result<Vec<u8>>;

#[derive(Debug)]
pub(crate) struct File {
    pub name: String,
    /// As the library sees it: every line ends in `\n`.
    pub text: String,
    /// How the lines end in the editor.
    pub line_break: &'static str,
    pub lines: Lines,
    pub tree: Tree,
    pub marks: Marks,
}

impl File {
    pub fn new(name: &str, bytes: &[u8]) -> Self {
        // The library reports a file that is too large or no text.
        let fits = bytes.len() <= Brain::MAX_FILE_BYTES;
        let text = fits
            .then(|| decode_text(name, bytes).ok())
            .flatten()
            .unwrap_or_default();
        let tree = if is_xml(&text) {
            Tree::default()
        } else {
            parse(&text)
        };
        Self {
            name: name.into(),
            line_break: if bytes.contains(&b'\r') { "\r\n" } else { "\n" },
            lines: Lines::new(&text),
            marks: Marks::new(&text, &tree.top),
            tree,
            text,
        }
    }

    pub fn offset(&self, position: Position) -> usize {
        self.lines.offset(&self.text, position)
    }

    pub fn location(&self, span: Span) -> Location {
        Location {
            file: self.name.clone(),
            start: self.lines.position(span.start),
            end: self.lines.position(span.end),
        }
    }

    /// The entry of the state with that path in this file.
    pub fn state(&self, path: &str) -> Option<(&Entry, &Table)> {
        let entry = match path {
            "" => self.tree.top.get("state")?,
            _ => {
                let (parent, name) = paths::split(path);
                self.state(parent)?.1.get(name)?
            }
        };
        Some((entry, entry.node.table()?))
    }

    /// Whether the line that starts at `start` holds only a comment.
    pub fn is_comment_line(&self, start: usize) -> bool {
        let comment = self
            .tree
            .comment_in(Span::new(start, line_end(&self.text, start)));
        comment.is_some_and(|comment| self.text[start..comment.start].trim().is_empty())
    }

    /// The start of the comment lines just above `offset`, or else of its line. Those that open
    /// the file are about all of it.
    pub fn comments_above(&self, offset: usize) -> usize {
        let own = line_start(&self.text, offset);
        let mut start = own;
        while start > 0 && self.is_comment_line(line_start(&self.text, start - 1)) {
            start = line_start(&self.text, start - 1);
        }
        if start == 0 { own } else { start }
    }
}

pub(crate) fn is_xml(text: &str) -> bool {
    text.trim_start().starts_with('<')
}

/// The first is the file that is being edited.
#[derive(Debug, Default)]
pub(crate) struct Files {
    pub all: Vec<File>,
    /// None for a file that could not be read.
    by_name: HashMap<String, Option<usize>>,
    /// The file that is named at a place of a file.
    links: HashMap<(usize, Span), usize>,
}

impl Files {
    pub fn add(&mut self, name: &str, bytes: &[u8]) -> usize {
        self.by_name
            .insert(name_from("", name), Some(self.all.len()));
        self.all.push(File::new(name, bytes));
        self.all.len() - 1
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        *self
            .by_name
            .get(name)
            .or_else(|| self.by_name.get(&name_from("", name)))?
    }

    pub fn open(&mut self, name: &str, read: Reader<'_>) -> Option<usize> {
        let key = name_from("", name);
        if let Some(&known) = self.by_name.get(&key) {
            return known;
        }
        self.by_name.insert(key, None);
        Some(self.add(name, &read(name).ok()?))
    }

    /// Reads all that `first` leads to, as far as a brain may go.
    pub fn follow_links(&mut self, first: usize, read: Reader<'_>) {
        let (mut waiting, mut bytes, mut followed) = (vec![first], 0, 0);
        while let Some(from) = waiting.pop() {
            let file = &self.all[from];
            let named = |link: &Link| (link.span, name_from(&file.name, &link.name));
            let links: Vec<_> = file
                .marks
                .links()
                .take(MAX_INCLUDES + 1)
                .map(named)
                .collect();
            for (span, name) in links {
                followed += 1;
                if bytes > Brain::MAX_FILE_BYTES || followed > MAX_INCLUDES {
                    return;
                }
                if let Some(to) = self.open(&name, read)
                    && self.links.insert((from, span), to).is_none()
                    && !waiting.contains(&to)
                {
                    bytes += self.all[to].text.len();
                    waiting.push(to);
                }
            }
        }
    }

    pub fn linked(&self, from: usize, span: Span) -> Option<usize> {
        self.links.get(&(from, span)).copied()
    }
}

/// The library's limit.
pub(crate) const MAX_INCLUDES: usize = 1_000;

/// The name by which the library asks for `relative` when the file `from` mentions it.
pub(crate) fn name_from(from: &str, relative: &str) -> String {
    let mut asked = None;
    let text = format!("extends = {}", crate::edit::quoted(relative));
    _ = Brain::load_with(from, text, |name| {
        asked = Some(name.to_owned());
        Err(io::ErrorKind::NotFound.into())
    });
    // It does not ask for the file that it already has.
    asked.unwrap_or_else(|| from.into())
}
