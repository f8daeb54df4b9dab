//! Recognising, after an edit, the parts of a state that have no names.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use super::renaming::Renaming;
use crate::chart::{Chart, ROOT, Schedule, State, StateIndex};
use crate::wire::{Decoded, Put, Reader, signature};

/// Hashes of what a state's parts say.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signatures {
    /// For each transition with `held`: its first target, and its condition.
    held: Vec<(StateIndex, u32)>,
    /// For each `at` and `every`: its length, and its actions.
    timed: Vec<[u32; 2]>,
    /// For each step: its text, and whether it has no steps inside it.
    pub steps: Vec<(u32, bool)>,
}

/// Where the parts of an old state are in the new one.
#[derive(Clone, Debug, Default)]
pub(super) struct Matches {
    /// By old target and position among those with that target.
    pub held: HashMap<(StateIndex, usize), usize>,
    pub timed: Vec<Option<usize>>,
    pub steps: Vec<Option<usize>>,
}

impl Signatures {
    pub fn of(chart: &Chart, state: &State) -> Self {
        let owned = state
            .any
            .clone()
            .chain(state.go.clone())
            .map(|index| &chart.transitions[index]);
        let held = owned
            .filter(|transition| transition.held.is_some())
            .map(|transition| {
                let target = transition
                    .targets()
                    .next()
                    .map_or(ROOT, |target| chart.target_state(target));
                (
                    target,
                    signature(transition.when.iter().map(|when| &*when.text)),
                )
            });
        let timed = state.timed.iter().map(|timed| {
            let kind = if timed.schedule == Schedule::Once {
                "at"
            } else {
                "every"
            };
            let actions = timed.actions.iter().map(|action| &*action.text);
            [
                signature([kind, &timed.duration.text]),
                signature([kind].into_iter().chain(actions)),
            ]
        });
        let steps = chart.steps_of(state).map(|step| {
            (
                signature([&*chart.steps[step].text]),
                chart.steps[step].end == step + 1,
            )
        });
        Self {
            steps: steps.collect(),
            held: held.collect(),
            timed: timed.collect(),
        }
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        out.put_index(self.held.len());
        for &(target, condition) in &self.held {
            out.put_index(target);
            out.put_integer(condition.into());
        }
        out.put_index(self.timed.len());
        self.timed
            .as_flattened()
            .iter()
            .for_each(|&hash| out.put_integer(hash.into()));
        out.put_index(self.steps.len());
        for &(text, is_innermost) in &self.steps {
            out.put_integer(text.into());
            out.put_flag(is_innermost);
        }
    }

    pub fn read(reader: &mut Reader<'_>, states: usize) -> Decoded<Self> {
        Ok(Self {
            held: reader.list(usize::MAX, |reader| {
                Ok((reader.index(states)? as StateIndex, reader.word()?))
            })?,
            timed: reader.list(usize::MAX, |reader| Ok([reader.word()?, reader.word()?]))?,
            steps: reader.list(usize::MAX, |reader| Ok((reader.word()?, reader.flag()?)))?,
        })
    }

    /// A count goes with its condition. A timed entry is the same if its length or its actions are.
    pub(super) fn matches(&self, new: &Self, renaming: &Renaming) -> Matches {
        let mut held = Pairing::new(self.held.len(), new.held.len());
        held.pair(
            self.held
                .iter()
                .map(|&(target, when)| (renaming.state(target), when)),
            new.held.iter().map(|&(target, when)| (Some(target), when)),
        );
        held.pair(
            self.held.iter().map(|held| held.1),
            new.held.iter().map(|held| held.1),
        );
        let mut timed = Pairing::new(self.timed.len(), new.timed.len());
        for part in [0..2, 1..2, 0..1] {
            let key = |hashes: &[u32; 2]| hashes[part.clone()].to_vec();
            timed.pair(self.timed.iter().map(key), new.timed.iter().map(key));
        }
        // A step that is written several times is told apart by its neighbours.
        let mut steps = Pairing::new(self.steps.len(), new.steps.len());
        for (before, after) in [(1, 1), (1, 0), (0, 1), (0, 0)] {
            let keys = |all: &[(u32, bool)]| -> Vec<_> {
                let key = |at: usize| {
                    (
                        all.get(at.wrapping_sub(before)).copied(),
                        all[at],
                        all.get(at + after).copied(),
                    )
                };
                (0..all.len()).map(key).collect()
            };
            steps.pair(keys(&self.steps).into_iter(), keys(&new.steps).into_iter());
        }
        let mut counts = HashMap::new();
        let named = self
            .held
            .iter()
            .zip(held.found)
            .filter_map(|(&(target, _), found)| {
                let count = counts.entry(target).or_insert(0);
                *count += 1;
                Some(((target, *count - 1), found?))
            });
        Matches {
            held: named.collect(),
            timed: timed.found,
            steps: steps.found,
        }
    }
}

/// Pairs old things with new ones, in passes from the surest likeness to the faintest.
pub(super) struct Pairing {
    /// For each old one, the position of its new one.
    pub found: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing {
    pub fn new(old: usize, new: usize) -> Self {
        Self {
            found: vec![None; old],
            is_taken: vec![false; new],
        }
    }

    /// Pairs those that are left and have equal keys, in order.
    pub fn pair<K: Hash + Eq>(
        &mut self,
        old: impl Iterator<Item = K>,
        new: impl Iterator<Item = K>,
    ) {
        let mut free: HashMap<K, VecDeque<usize>> = HashMap::new();
        for (position, key) in new
            .enumerate()
            .filter(|&(position, _)| !self.is_taken[position])
        {
            free.entry(key).or_default().push_back(position);
        }
        for (found, key) in self
            .found
            .iter_mut()
            .zip(old)
            .filter(|(found, _)| found.is_none())
        {
            *found = free.get_mut(&key).and_then(VecDeque::pop_front);
            found.inspect(|&position| self.is_taken[position] = true);
        }
    }
}
