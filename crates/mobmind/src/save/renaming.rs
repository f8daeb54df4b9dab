//! What the indices of a save stand for in another brain.

use std::collections::HashMap;

use super::names::NameTable;
use crate::brain::Brain;
use crate::chart::{ROOT, Signal, StateIndex};
use crate::error::NameKind;
use crate::ids::{StateId, Ticket};
use crate::log::{Entries, Log, What};
use crate::value::ValueType;

/// For each index of an old name table, the index in a new brain.
#[derive(Clone, Debug)]
pub(crate) struct Renaming {
    pub states: Vec<Option<StateIndex>>,
    /// How deep each old state lay.
    pub depths: Vec<u16>,
    pub vars: Vec<Option<usize>>,
    pub timers: Vec<Option<usize>>,
    pub sends: Vec<Option<usize>>,
    pub params: Vec<Option<usize>>,
    pub buffers: Vec<Option<PayloadMap>>,
    pub tasks: Vec<Option<PayloadMap>>,
    pub tokens: Vec<Option<usize>>,
}

impl Renaming {
    pub fn new(old: &NameTable<'_>, brain: &Brain) -> Self {
        let (chart, names) = (brain.chart(), brain.names());
        let mut depths = vec![0; old.states.len()];
        for (state, &(_, parent)) in old.states.iter().enumerate().skip(1) {
            depths[state] = depths[usize::from(parent)] + 1;
        }
        let var = |&(name, old): &(&str, ValueType)| {
            let var = names.exactly(NameKind::Variable, name);
            var.filter(|&var| {
                let new = chart.vars[var].kind();
                new == old || new.is_numeric() && old.is_numeric()
            })
        };
        let timer = |name: &&str| names.exactly(NameKind::Timer, name);
        let mut sends = HashMap::new();
        for (index, send) in chart.sends.iter().enumerate() {
            let event = &*chart.events[send.event].name;
            sends.entry((event, Some(&*send.id))).or_insert(index);
            sends.entry((event, None)).or_insert(index);
        }
        let send = |&(event, id): &(&str, &str)| {
            let found = sends.get(&(event, Some(id))).or(sends.get(&(event, None)));
            found.copied()
        };
        let buffer = |(name, fields): &(&str, Vec<&str>)| {
            let event = names.exactly(NameKind::Event, name)?;
            let buffer = (*brain.layout().buffer_of.get(event)?)?;
            Some(PayloadMap::new(buffer, fields, &chart.events[event]))
        };
        let task = |(name, fields): &(&str, Vec<&str>)| {
            let task = names.exactly(NameKind::Task, name)?;
            Some(PayloadMap::new(task, fields, &chart.tasks[task]))
        };
        let tokens: HashMap<_, _> = chart
            .tokens
            .iter()
            .map(|token| token.name.as_str())
            .zip(0..)
            .collect();
        Self {
            tasks: old.tasks.iter().map(task).collect(),
            tokens: old
                .tokens
                .iter()
                .map(|name| tokens.get(name).copied())
                .collect(),
            params: old
                .params
                .iter()
                .map(|name| names.exactly(NameKind::Param, name))
                .collect(),
            buffers: old.buffers.iter().map(buffer).collect(),
            states: rename_states(old, brain),
            depths,
            vars: old.vars.iter().map(var).collect(),
            timers: old.timers.iter().map(timer).collect(),
            sends: old.sends.iter().map(send).collect(),
        }
    }

    #[inline]
    pub fn state(&self, old: StateIndex) -> Option<StateIndex> {
        self.states[usize::from(old)]
    }

    /// The old brain's log in the new one's codes, without the entries about what that lacks.
    pub fn translate(&self, entries: Entries<'_>, old: &Brain, new: &Brain) -> Log {
        let mut log = Log::default();
        for entry in entries {
            let Some(what) = self.rename(entry.what, old, new) else {
                continue;
            };
            log.args.extend(entry.ticket.map(Ticket::stored));
            if let Some((was, is)) = old.payload_of(entry.what).zip(new.payload_of(what)) {
                let given = was.fields.iter().zip(entry.args);
                for field in &is.fields {
                    let found = given.clone().find(|(old, _)| old.name == field.name);
                    log.args.push(
                        found
                            .and_then(|(_, &value)| field.domain.accept(value))
                            .unwrap_or(field.start),
                    );
                }
            }
            log.push(entry.agent, new.codebook().code(what));
        }
        log
    }

    fn rename(&self, what: What, old: &Brain, new: &Brain) -> Option<What> {
        let state = |state: StateId| Some(new.state_id(self.states[state.index()]?));
        Some(match what {
            What::Spawn | What::Despawn | What::Goto | What::CatchUp | What::Restart => what,
            What::Exit(old) => What::Exit(state(old)?),
            What::Enter(old) => What::Enter(state(old)?),
            What::Suspend(old) => What::Suspend(state(old)?),
            What::Return(old) => What::Return(state(old)?),
            What::Cue(cue) => What::Cue(new.cue(cue).ok()?),
            What::TaskStart(task) => What::TaskStart(new.task(task).ok()?),
            What::TaskCancel(task) => What::TaskCancel(new.task(task).ok()?),
            What::Transition(transition) => {
                let transition = self.transition(transition.index(), old, new)?;
                What::Transition(new.transition_id(transition))
            }
        })
    }

    /// The transition in the same list that leads the same way, at the same place if there is one.
    fn transition(&self, index: usize, old: &Brain, new: &Brain) -> Option<usize> {
        let (old, new) = (old.chart(), new.chart());
        let was = &old.transitions[index];
        let owners = [old.state(was.owner), new.state(self.state(was.owner)?)];
        let [old_list, list] = owners.map(|owner| match was.interrupt {
            true => owner.any.clone(),
            false => owner.go.clone(),
        });
        let same_place = list.clone().nth(index - old_list.start);
        same_place.into_iter().chain(list).find(|&candidate| {
            let targets = new.transitions[candidate].targets();
            (was.targets().map(|to| self.state(old.target_state(to))))
                .eq(targets.map(|to| Some(new.target_state(to))))
        })
    }
}

/// A former name wins over a present one only while its state is new, so that a name which has
/// been given to another state since is taken over once, and not again on every reload.
fn rename_states(old: &NameTable<'_>, brain: &Brain) -> Vec<Option<StateIndex>> {
    let exactly = |path: &str| {
        let state = brain.names().exactly(NameKind::State, path)?;
        Some(state as StateIndex).filter(|&state| state != ROOT)
    };
    let mut states: Vec<_> = old.states.iter().map(|(path, _)| exactly(path)).collect();
    let mut is_new = vec![true; brain.chart().states.len()];
    for &state in states.iter().flatten() {
        is_new[usize::from(state)] = false;
    }
    let mut heirs = HashMap::new();
    for (index, state) in brain.chart().states.iter().enumerate().skip(1) {
        for former in &state.former_paths {
            heirs.entry(former.as_str()).or_insert(index);
        }
    }
    for (state, (path, _)) in states.iter_mut().zip(&old.states) {
        if let Some(&heir) = heirs.get(path)
            && (state.is_none() || is_new[heir])
        {
            *state = Some(heir as StateIndex);
        }
    }
    states[0] = Some(ROOT);
    states
}

/// An old payload's index in the new brain, and the position there of each of its fields.
#[derive(Clone, Debug)]
pub(crate) struct PayloadMap {
    pub index: usize,
    pub fields: Vec<Option<usize>>,
}

impl PayloadMap {
    fn new(index: usize, old: &[&str], new: &Signal) -> Self {
        let fields = old.iter().map(|name| Some(new.field(name)?.0)).collect();
        Self { index, fields }
    }
}
