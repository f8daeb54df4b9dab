//! The full paths of a brain's states, and what a name means among them. A test compares this
//! with the targets that the library finds.

use std::collections::{BTreeMap, HashMap};

pub(crate) fn join(parent: &str, name: &str) -> String {
    match (parent, name) {
        ("", only) | (only, "") => only.into(),
        _ => format!("{parent}.{name}"),
    }
}

/// The parent's path, and the name.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

/// The rest of `path`, if that is `outer` or lies inside it.
pub(crate) fn within<'a>(outer: &str, path: &'a str) -> Option<&'a str> {
    match path.strip_prefix(outer)? {
        rest if rest.is_empty() || outer.is_empty() => Some(rest),
        rest => rest.strip_prefix('.'),
    }
}

#[derive(Debug, Default)]
pub(crate) struct Paths {
    list: Vec<String>,
    index: HashMap<String, usize>,
    /// Spelt backwards, so that paths with one ending lie together.
    endings: BTreeMap<Vec<u8>, usize>,
}

/// Where a name is written: the root of its file, and the state that owns the setting.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewpoint {
    pub root: usize,
    pub owner: usize,
}

fn backwards(path: &str) -> Vec<u8> {
    path.bytes().rev().collect()
}

impl Paths {
    pub fn push(&mut self, path: String) -> usize {
        let state = self.list.len();
        self.endings.insert(backwards(&path), state);
        self.index.insert(path.clone(), state);
        self.list.push(path);
        state
    }

    pub fn all(&self) -> &[String] {
        &self.list
    }

    pub fn of(&self, state: usize) -> &str {
        &self.list[state]
    }

    pub fn find(&self, path: &str) -> Option<usize> {
        self.index.get(path).copied()
    }

    pub fn below(&self, state: usize, path: &str) -> Option<usize> {
        self.find(&join(self.of(state), path))
    }

    /// A child, else a sibling or the owner, else a full path, else a unique ending.
    pub fn resolve(&self, from: Viewpoint, name: &str) -> Option<usize> {
        if let Some(full) = name.strip_prefix('.') {
            return self.below(from.root, full).filter(|_| !full.is_empty());
        }
        let sibling = || {
            self.find(&join(split(self.of(from.owner)).0, name))
                .filter(|_| from.owner != from.root)
        };
        let near = self
            .below(from.owner, name)
            .or_else(sibling)
            .filter(|_| !name.contains('.'));
        near.or_else(|| self.below(from.root, name)).or_else(|| {
            let ending = backwards(&format!(".{name}"));
            let alike = self
                .endings
                .range(ending.clone()..)
                .take_while(|(path, _)| path.starts_with(&ending));
            let mut inside = alike.map(|(_, &state)| state).filter(|&state| {
                within(self.of(from.root), self.of(state))
                    .is_some_and(|rest| rest.len() > name.len())
            });
            inside.next().filter(|_| inside.next().is_none())
        })
    }

    /// The shortest name for `state` that has at least `parts` parts. None outside the file.
    pub fn name(&self, from: Viewpoint, state: usize, parts: usize) -> Option<String> {
        let path = within(self.of(from.root), self.of(state)).filter(|path| !path.is_empty())?;
        let endings = path.rmatch_indices('.').map(|(dot, _)| &path[dot + 1..]);
        let mut names = endings.skip(parts.saturating_sub(1)).chain([path]);
        let found = names.find(|name| self.resolve(from, name) == Some(state));
        Some(found.map_or_else(|| format!(".{path}"), Into::into))
    }
}
