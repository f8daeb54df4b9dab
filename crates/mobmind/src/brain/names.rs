//! Finding a brain's parts by name or by handle.

use std::collections::HashMap;

use crate::chart::{Chart, Dialect};
use crate::error::{Error, NameKind};
use crate::ids::{CueId, RawHandle, StateId, TaskId, TransitionId};
use crate::log::Codebook;
use crate::suggest::nearest;

pub(crate) struct Names {
    /// One for each [`NameKind`], in its order.
    tables: [Table; 9],
    /// States by the last part of their path.
    endings: HashMap<String, Vec<usize>>,
    /// The event that stands for unknown ones, where names match by prefix.
    prefix_matching: Option<Option<usize>>,
}

#[derive(Default)]
struct Table {
    names: Vec<String>,
    handles: Vec<RawHandle>,
    by_name: HashMap<String, usize>,
    by_hash: HashMap<u64, usize>,
}

impl Table {
    fn new(names: impl Iterator<Item = String>) -> Self {
        let mut table = Self::default();
        for (index, name) in names.enumerate() {
            let mut hash = crate::wire::hash(name.as_bytes());
            let handle = loop {
                let handle = RawHandle::new(hash, index);
                if *table.by_hash.entry(handle.name_hash()).or_insert(index) == index {
                    break handle;
                }
                hash = hash.wrapping_add(1);
            };
            table.handles.push(handle);
            table.by_name.insert(name.clone(), index);
            table.names.push(name);
        }
        table
    }
}

impl Names {
    pub fn new(chart: &Chart) -> Self {
        let transitions = chart
            .transitions
            .iter()
            .enumerate()
            .map(|(index, transition)| {
                let owner = chart.state(transition.owner);
                let (list, first) = match transition.interrupt {
                    true => ("any", owner.any.start),
                    false => ("go", owner.go.start),
                };
                format!("{}/{list}/{}", owner.path, index - first + 1)
            });
        let tables = [
            Table::new(chart.states.iter().map(|state| state.path.clone())),
            Table::new(transitions),
            Table::new(chart.events.iter().map(|event| event.name.clone())),
            Table::new(chart.cues.iter().map(|cue| cue.name.clone())),
            Table::new(chart.timers.iter().map(|timer| timer.name.clone())),
            Table::new(chart.params.iter().map(|param| param.name.clone())),
            Table::new(chart.vars.iter().map(|var| var.name.clone())),
            Table::new(chart.tasks.iter().map(|task| task.name.clone())),
            Table::new(chart.states.iter().flat_map(|state| {
                (0..chart.steps_of(state).len()).map(|step| format!("{}/steps/{step}", state.path))
            })),
        ];
        let mut endings: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, state) in chart.states.iter().enumerate().skip(1) {
            endings
                .entry(last_part(&state.path).to_owned())
                .or_default()
                .push(index);
        }
        let wildcard = chart.events.iter().position(|event| event.name == "*");
        let prefix_matching = (chart.dialect == Dialect::Scxml).then_some(wildcard);
        Self {
            tables,
            endings,
            prefix_matching,
        }
    }

    #[inline]
    pub fn handle(&self, kind: NameKind, index: usize) -> RawHandle {
        self.tables[kind as usize].handles[index]
    }

    #[inline]
    pub fn by_handle(&self, kind: NameKind, handle: RawHandle) -> Option<usize> {
        match self.tables[kind as usize].handles.get(handle.index()) {
            Some(ours) if ours.name_hash() == handle.name_hash() => Some(handle.index()),
            _ => self.by_hash(kind, handle),
        }
    }

    #[cold]
    fn by_hash(&self, kind: NameKind, handle: RawHandle) -> Option<usize> {
        self.tables[kind as usize]
            .by_hash
            .get(&handle.name_hash())
            .copied()
    }

    pub fn codebook(&self, chart: &Chart) -> Codebook {
        let handles = |kind| self.tables[kind as usize].handles.iter().copied();
        let arities = chart.cues.iter().map(|cue| cue.fields.len());
        Codebook::new(
            handles(NameKind::State).map(StateId),
            handles(NameKind::Transition).map(TransitionId),
            handles(NameKind::Cue).map(CueId).zip(arities),
            handles(NameKind::Task)
                .map(TaskId)
                .zip(chart.tasks.iter().map(|task| task.fields.len())),
        )
    }

    /// The index of exactly this name or full path.
    pub fn exactly(&self, kind: NameKind, name: &str) -> Option<usize> {
        self.tables[kind as usize].by_name.get(name).copied()
    }

    pub fn by_name(&self, kind: NameKind, name: &str) -> Option<usize> {
        match kind {
            NameKind::State => self.state(name),
            NameKind::Event => self.event(name),
            _ => self.exactly(kind, name),
        }
    }

    /// The error for a name that [`by_name`](Self::by_name) did not find.
    #[cold]
    pub fn explain_miss(&self, kind: NameKind, name: &str) -> Error {
        let names = &self.tables[kind as usize].names;
        if kind == NameKind::State && self.states_ending(name).nth(1).is_some() {
            let paths = self
                .states_ending(name)
                .map(|state| names[state].clone())
                .collect();
            return Error::AmbiguousState {
                name: name.to_owned(),
                paths,
            };
        }
        let known = || names.iter().map(String::as_str);
        let nearest = nearest(name, known()).or_else(|| nearest(name, known().map(last_part)));
        Error::UnknownName {
            kind,
            name: name.to_owned(),
            nearest: nearest.map(str::to_owned),
        }
    }

    fn state(&self, name: &str) -> Option<usize> {
        let exact = self.exactly(NameKind::State, name.strip_prefix('.').unwrap_or(name));
        exact.filter(|&state| state != 0).or_else(|| {
            let mut matches = self.states_ending(name);
            matches.next().filter(|_| matches.next().is_none())
        })
    }

    /// The states with a longer path that ends this way.
    fn states_ending<'a>(&'a self, ending: &'a str) -> impl Iterator<Item = usize> + 'a {
        let paths = &self.tables[NameKind::State as usize].names;
        let candidates = self
            .endings
            .get(last_part(ending))
            .into_iter()
            .flatten()
            .copied();
        candidates.filter(move |&state| {
            paths[state]
                .strip_suffix(ending)
                .is_some_and(|start| start.ends_with('.'))
        })
    }

    /// In SCXML, whatever matches an unknown name also matches its longest known prefix.
    fn event(&self, name: &str) -> Option<usize> {
        let Some(wildcard) = self.prefix_matching else {
            return self.exactly(NameKind::Event, name);
        };
        std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
            .find_map(|prefix| self.exactly(NameKind::Event, prefix))
            .or(wildcard)
    }
}

fn last_part(path: &str) -> &str {
    path.rsplit('.').next().unwrap_or(path)
}
