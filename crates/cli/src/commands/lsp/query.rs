//! One analysis of one file, with its places as the protocol counts them: in UTF-16 units.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::io;
use std::path::PathBuf;

use line_index::{LineIndex, WideEncoding, WideLineCol};
use lsp_types::{self as lsp, Uri};
use mobmind::decode_text;
use mobmind_language::{Analysis, Location, Position};

use super::documents::Documents;
use super::names::{Names, path_of, uri_of};

pub struct Query<'a> {
    pub analysis: Analysis,
    pub name: String,
    /// The file, and those that it asked for.
    pub files: BTreeSet<PathBuf>,
    documents: &'a Documents,
    names: Names,
    lines: RefCell<HashMap<String, LineIndex>>,
}

impl<'a> Query<'a> {
    pub fn new(documents: &'a Documents, uri: &Uri) -> io::Result<Self> {
        let path = path_of(uri);
        let names = Names::around(&path);
        let name = names.name(&path);
        let text = match documents.open.get(&path) {
            Some(document) => &document.text,
            None => &decode_text(&name, &documents.read(&path)?).map_err(io::Error::other)?,
        };
        let mut files = BTreeSet::from([path]);
        let analysis = Analysis::new(&name, text, |name| {
            files.insert(names.path(name));
            documents.read(&names.path(name))
        });
        Ok(Self {
            analysis,
            name,
            files,
            documents,
            names,
            lines: RefCell::default(),
        })
    }

    pub fn with_project(mut self) -> io::Result<Self> {
        let (documents, names) = (self.documents, &self.names);
        let paths =
            documents.neighbours(&names.path(&self.name), names.godot_project.as_deref())?;
        let others = paths.iter().map(|path| names.name(path));
        self.analysis = self
            .analysis
            .with_project(others, |name| documents.read(&names.path(name)));
        Ok(self)
    }

    fn convert(&self, file: &str, place: WideLineCol, from: WideEncoding, to: WideEncoding) -> u32 {
        let mut known = self.lines.borrow_mut();
        let lines = known.entry(file.into()).or_insert_with(|| {
            let bytes = self
                .documents
                .read(&self.names.path(file))
                .unwrap_or_default();
            LineIndex::new(&decode_text(file, &bytes).unwrap_or_default())
        });
        let converted = lines
            .to_utf8(from, place)
            .and_then(|bytes| lines.to_wide(to, bytes));
        converted.unwrap_or(place).col
    }

    pub fn ours(&self, position: lsp::Position) -> Position {
        let place = WideLineCol {
            line: position.line,
            col: position.character,
        };
        let column = self.convert(&self.name, place, WideEncoding::Utf16, WideEncoding::Utf32);
        Position {
            line: position.line as usize,
            column: column as usize,
        }
    }

    pub fn theirs(&self, file: &str, position: Position) -> lsp::Position {
        let place = WideLineCol {
            line: position.line as u32,
            col: position.column as u32,
        };
        let character = self.convert(file, place, WideEncoding::Utf32, WideEncoding::Utf16);
        lsp::Position {
            line: place.line,
            character,
        }
    }

    pub fn range(&self, location: &Location) -> lsp::Range {
        lsp::Range {
            start: self.theirs(location.file(), location.start()),
            end: self.theirs(location.file(), location.end()),
        }
    }

    pub fn location(&self, location: &Location) -> lsp::Location {
        let path = self.names.path(location.file());
        // An editor knows an open file only by the spelling that it gave.
        let open = self.documents.open.get(&path);
        let uri = open.map_or_else(|| uri_of(&path), |document| document.uri.clone());
        lsp::Location {
            uri,
            range: self.range(location),
        }
    }
}
