//! One brain with its includes and variants laid out: its states, and the names that it declares.

use std::collections::HashMap;

use mobmind::Brain;

use crate::file::{Files, MAX_INCLUDES};
use crate::kind::Kind;
use crate::marks::{Declaration, MAX_PATH_BYTES};
use crate::paths::{Paths, Viewpoint, join};
use crate::place::Span;

#[derive(Debug, Default)]
pub(crate) struct Model {
    /// The file that is loaded to get this brain.
    pub main: usize,
    pub paths: Paths,
    pub states: Vec<State>,
    pub scopes: Vec<Scope>,
    /// The states come first, under their own indices.
    pub symbols: Vec<Symbol>,
    pub names: HashMap<(Kind, Space, String), usize>,
    /// In the order of file and place.
    pub mentions: Vec<Mention>,
    pub targets: Vec<Target>,
    /// The bytes laid out so far, each file as often as it is used.
    bytes: usize,
    path_bytes: usize,
}

#[derive(Debug, Default)]
pub(crate) struct State {
    /// Where it is written: a base before its variants, and those before the file that it includes.
    pub layers: Vec<Layer>,
    /// The scope whose root it is.
    pub inner: Option<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Layer {
    pub scope: usize,
    pub file: usize,
    pub local: usize,
}

/// One inclusion of a file.
#[derive(Debug)]
pub(crate) struct Scope {
    pub root: usize,
    pub outer: Option<usize>,
    /// The base and then its variants, each with the brain's state for each of its own.
    pub files: Vec<(usize, Vec<usize>)>,
}

/// Where a name is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    Brain,
    Scope(usize),
    /// Among the fields of that symbol.
    Fields(usize),
}

#[derive(Debug)]
pub(crate) struct Symbol {
    pub kind: Kind,
    pub name: String,
    pub space: Space,
    /// The file and the place of its declaration, or else of its first mention.
    pub home: Option<(usize, Span)>,
    pub declaration: Option<Declaration>,
    pub fields: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Mention {
    pub file: usize,
    pub span: Span,
    pub symbol: usize,
}

/// A name or a path that leads to a state.
#[derive(Debug)]
pub(crate) struct Target {
    pub file: usize,
    pub span: Span,
    pub from: Viewpoint,
    pub state: usize,
}

impl Model {
    pub fn new(files: &Files, main: usize) -> Self {
        let mut model = Self {
            main,
            ..Self::default()
        };
        model.state(String::new());
        model.lay_out(files, main, 0, None);
        model.resolve(files);
        model
    }

    fn state(&mut self, path: String) -> usize {
        self.paths.find(&path).unwrap_or_else(|| {
            self.states.push(State::default());
            self.symbols.push(Symbol {
                kind: Kind::State,
                name: path.clone(),
                space: Space::Brain,
                home: None,
                declaration: None,
                fields: Vec::new(),
            });
            self.paths.push(path)
        })
    }

    /// A scope, and then those around it.
    pub fn outwards(&self, scope: Option<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(scope, |&scope| self.scopes[scope].outer)
    }

    pub fn uses(&self, file: usize) -> bool {
        self.scopes.iter().any(|scope| scope.has(file))
    }

    fn lay_out(&mut self, files: &Files, top: usize, root: usize, outer: Option<usize>) {
        let mut chain = Vec::new();
        let mut next = Some(top);
        while let Some(file) = next {
            self.bytes += files.all[file].text.len();
            let states = files.all[file].marks.states.iter();
            let added = states.map(|state| self.paths.of(root).len() + state.path.len());
            self.path_bytes = added.fold(self.path_bytes, usize::saturating_add);
            let is_cycle = chain.contains(&file)
                || self
                    .outwards(outer)
                    .any(|scope| self.scopes[scope].has(file));
            let is_full = self.bytes > Brain::MAX_FILE_BYTES
                || self.path_bytes > 2 * MAX_PATH_BYTES
                || self.scopes.len() > MAX_INCLUDES;
            if is_cycle || is_full {
                break;
            }
            chain.push(file);
            next = files.all[file]
                .marks
                .extends
                .as_ref()
                .and_then(|link| files.linked(file, link.span));
        }
        let scope = self.scopes.len();
        self.scopes.push(Scope {
            root,
            outer,
            files: Vec::new(),
        });
        self.states[root].inner = Some(scope);
        let mut includes = Vec::new();
        for &file in chain.iter().rev() {
            let mut states = Vec::new();
            for (local, written) in files.all[file].marks.states.iter().enumerate() {
                let state = self.state(join(self.paths.of(root), &written.path));
                self.states[state].layers.push(Layer { scope, file, local });
                states.push(state);
                let included = written
                    .include
                    .as_ref()
                    .and_then(|link| files.linked(file, link.span));
                includes.extend(included.map(|included| (state, included)));
            }
            self.scopes[scope].files.push((file, states));
        }
        // Last first, since a variant's `include` replaces its base's.
        for (state, included) in includes.into_iter().rev() {
            if self.states[state].inner.is_none() {
                self.lay_out(files, included, state, Some(scope));
            }
        }
    }

    /// The mentions that lie within `span`.
    pub fn mentions_in(&self, file: usize, span: Span) -> &[Mention] {
        let first = self
            .mentions
            .partition_point(|found| (found.file, found.span.start) < (file, span.start));
        let rest = &self.mentions[first..];
        &rest[..rest.partition_point(|found| found.file == file && found.span.end <= span.end)]
    }
}

impl Scope {
    pub fn has(&self, file: usize) -> bool {
        self.files.iter().any(|(own, _)| *own == file)
    }
}
