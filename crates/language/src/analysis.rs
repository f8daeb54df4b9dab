//! The service's one entry point, and the ways from a name to its other mentions.

use std::collections::{BTreeSet, HashMap};
use std::io;

use mobmind::{Brain, Diagnostics};

use crate::file::{File, Files};
use crate::kind::Kind;
use crate::marks::Role;
use crate::model::{Mention, Model};
use crate::place::{Location, Position, Span};

/// What is known about one brain file and the files that it uses. Positions are in that file.
#[derive(Debug)]
pub struct Analysis {
    pub(crate) files: Files,
    /// This file's brain, then those of the project that share a file with it.
    pub(crate) models: Vec<Model>,
    pub(crate) loaded: Result<Brain, Diagnostics>,
}

/// Symbols that stand or fall together, and all their mentions.
#[derive(Default)]
pub(crate) struct Family {
    /// Each with its model.
    pub symbols: BTreeSet<(usize, usize)>,
    /// Each with its file.
    pub mentions: BTreeSet<(usize, Span)>,
}

impl Analysis {
    /// Reads `text`, which may be half typed. `read` supplies the files that it includes or
    /// extends, as for [`Brain::load_with`]; give it the editor's unsaved text where there is any.
    pub fn new(file: &str, text: &str, mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Self {
        let mut files = Files::default();
        files.add(file, text.as_bytes());
        // The library must see the same bytes, and each file is asked for once.
        let mut known = HashMap::new();
        let loaded = Brain::load_with(file, text, |name| {
            let bytes = read(name);
            known.insert(name.to_owned(), bytes.as_ref().ok().cloned());
            bytes
        });
        files.follow_links(0, &mut |name| match known.remove(name) {
            Some(bytes) => bytes.ok_or_else(|| io::ErrorKind::NotFound.into()),
            None => read(name),
        });
        Self {
            models: vec![Model::new(&files, 0)],
            files,
            loaded,
        }
    }

    /// Also reads the project's other brain files, so that references, renames and edits reach
    /// those that include or extend this one, or share a file with it.
    #[must_use]
    pub fn with_project(
        mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Self {
        let mut others = Vec::new();
        let mut seen: BTreeSet<_> = self.models.iter().map(|model| model.main).collect();
        for name in names {
            if let Some(file) = self
                .files
                .open(name.as_ref(), &mut read)
                .filter(|&file| seen.insert(file))
            {
                self.files.follow_links(file, &mut read);
                others.push(Model::new(&self.files, file));
            }
        }
        let mut next = 0;
        while let Some(model) = self.models.get(next) {
            let shares = |other: &mut Model| {
                other
                    .scopes
                    .iter()
                    .flat_map(|scope| &scope.files)
                    .any(|(file, _)| model.uses(*file))
            };
            let related: Vec<_> = others.extract_if(.., shares).collect();
            self.models.extend(related);
            next += 1;
        }
        self
    }

    /// The brain, unless the text has errors.
    pub fn brain(&self) -> Option<&Brain> {
        self.loaded.as_ref().ok()
    }

    /// Where the name at `position` is declared; of an undeclared event, cue or tag, its first
    /// mention; of a file's name, the start of that file.
    pub fn definition(&self, position: Position) -> Option<Location> {
        let offset = self.file().offset(position);
        let mark = &self.file().marks.all[self.file().marks.at(offset)?];
        let (file, span) = match mark.role {
            Role::Name(Kind::File) => (self.files.linked(0, mark.span)?, Span::at(0)),
            _ => self.model().symbols[self.mention_at(offset)?.symbol].home?,
        };
        Some(self.files.all[file].location(span))
    }

    /// Every mention of the name at `position`, with its declaration. This file's come first.
    pub fn references(&self, position: Position) -> Vec<Location> {
        let mention = self.mention_at(self.file().offset(position));
        let family = mention
            .map(|mention| self.family(mention.symbol))
            .unwrap_or_default();
        family
            .mentions
            .into_iter()
            .map(|(file, span)| self.files.all[file].location(span))
            .collect()
    }

    pub(crate) fn file(&self) -> &File {
        &self.files.all[0]
    }

    pub(crate) fn model(&self) -> &Model {
        &self.models[0]
    }

    pub(crate) fn mention_at(&self, offset: usize) -> Option<Mention> {
        let marks = &self.file().marks;
        let mentions = self
            .model()
            .mentions_in(0, marks.all[marks.at(offset)?].span);
        mentions
            .iter()
            .find(|mention| mention.span.touches(offset))
            .copied()
    }

    /// One place can mention several symbols: in a file that is included twice or by two brains,
    /// or as a field of two events. To rename one of them is to rename all.
    pub(crate) fn family(&self, symbol: usize) -> Family {
        let mut family = Family {
            symbols: [(0, symbol)].into(),
            ..Family::default()
        };
        loop {
            let known = (family.symbols.len(), family.mentions.len());
            for (index, model) in self.models.iter().enumerate() {
                for mention in &model.mentions {
                    let (symbol, place) = ((index, mention.symbol), (mention.file, mention.span));
                    if family.symbols.contains(&symbol) || family.mentions.contains(&place) {
                        family.symbols.insert(symbol);
                        family.mentions.insert(place);
                    }
                }
            }
            if known == (family.symbols.len(), family.mentions.len()) {
                return family;
            }
        }
    }
}
