//! Writing facts into a record. Whatever they say, the record ends up one that the rules can run.

use std::cmp::Reverse;

use super::arrange::{Arrangement, Placed, WantedState};
use super::catalog::Catalog;
use super::facts::Fact;
use super::matching::{Matches, Signatures};
use super::migration::{MigrationKind, Tally};
use super::names::NameTable;
use super::renaming::Renaming;
use crate::agent::Slots;
use crate::brain::{Brain, Offset, Wait};
use crate::chart::{ROOT, StateIndex};
use crate::ids::Ticket;
use crate::time::Ticks;

/// Moves the agents of one save into one brain.
#[derive(Clone)]
pub(crate) struct Migrator {
    pub catalog: Catalog,
    pub renaming: Renaming,
    /// What has been dropped or moved, for all agents so far.
    pub tally: Tally,
    pub gaps: Gaps,
    /// For each old state. None for version 1.
    pub(super) matches: Option<Vec<Matches>>,
    /// For each old step: its old state, and the step that it is now.
    pub(super) step_matches: Vec<(StateIndex, Option<usize>)>,
    /// For each old step: is it one that an agent waits in, rather than one around others?
    pub(super) waits_in: Vec<bool>,
    arrangement: Arrangement,
    wanted: Vec<WantedState>,
    /// The states that the agent at hand has, active or suspended.
    pub(super) present: Vec<StateIndex>,
    /// For each state of the brain: is it present, and if so, was it kept?
    is_kept: Vec<Option<bool>>,
}

/// What the facts of the last agent left for the rules to do.
#[derive(Clone, Default)]
pub(crate) struct Gaps {
    /// The active states that it did not have before, in document order.
    pub fresh: Vec<StateIndex>,
    /// The states that it had and that the brain still has, but that it could not keep.
    pub lost: Vec<StateIndex>,
    pub undrawn: Vec<Offset>,
    pub uncaptured: Vec<Wait>,
    /// The states whose steps must begin again.
    pub unbegun: Vec<StateIndex>,
    /// The tasks that were running and no longer are.
    pub cancelled: Vec<(usize, Ticket)>,
    pub is_unseeded: bool,
}

/// The agent at hand.
pub(super) struct Subject<'a> {
    pub brain: &'a Brain,
    pub facts: &'a [Fact],
    pub record: &'a mut [u8],
    pub now: Ticks,
}

impl Migrator {
    pub fn new(old: &NameTable<'_>, brain: &Brain) -> Self {
        let (chart, renaming) = (brain.chart(), Renaming::new(old, brain));
        let matches = |(old, state): (&Signatures, &Option<StateIndex>)| {
            state.map_or_else(Matches::default, |state| {
                old.matches(&Signatures::of(chart, chart.state(state)), &renaming)
            })
        };
        let matches: Option<Vec<Matches>> = old
            .signatures
            .as_ref()
            .map(|old| old.iter().zip(&renaming.states).map(matches).collect());
        let (mut step_matches, mut waits_in) = (Vec::new(), Vec::new());
        for ((own, found), owner) in old
            .signatures
            .iter()
            .flatten()
            .zip(matches.iter().flatten())
            .zip(0..)
        {
            let first = renaming
                .state(owner)
                .map_or(0, |state| chart.steps_of(chart.state(state)).start);
            let step = |position| {
                found
                    .steps
                    .get(position)
                    .copied()
                    .flatten()
                    .map(|step: usize| first + step)
            };
            step_matches.extend((0..own.steps.len()).map(|position| (owner, step(position))));
            waits_in.extend(own.steps.iter().map(|step| step.1));
        }
        Self {
            catalog: Catalog::new(brain),
            matches,
            step_matches,
            waits_in,
            renaming,
            tally: Tally::default(),
            gaps: Gaps::default(),
            arrangement: Arrangement::default(),
            wanted: Vec::new(),
            present: Vec::new(),
            is_kept: vec![None; brain.chart().states.len()],
        }
    }

    /// Overwrites the record of an agent whose clock is at `now`.
    pub fn fit(&mut self, brain: &Brain, facts: &[Fact], record: &mut [u8], now: Ticks) {
        record.make_blank(brain.layout());
        for state in self.present.drain(..) {
            self.is_kept[usize::from(state)] = None;
        }
        let subject = &mut Subject {
            brain,
            facts,
            record,
            now,
        };
        self.fit_active(subject);
        if !brain.layout().keepers.is_empty() {
            self.fit_suspended(subject);
        }
        self.note_losses(facts);
        self.fit_memories(subject);
        self.fit_slots(subject);
        self.fit_timers(subject);
        self.fit_sends(subject);
        self.fit_runs(subject);
        self.fit_buffers(subject);
        self.fit_steps(subject);
    }

    /// Lists the states that `pick` finds, innermost first: where a state has moved to another
    /// parent, the agent goes with the state.
    fn list_wanted(
        &mut self,
        facts: &[Fact],
        pick: impl Fn(&Renaming, Fact) -> Option<(StateIndex, Ticks)>,
    ) {
        let renaming = &self.renaming;
        self.wanted.clear();
        self.wanted.extend(facts.iter().filter_map(|&fact| {
            let (old, time) = pick(renaming, fact)?;
            let state = renaming.state(old)?;
            Some(WantedState { old, state, time })
        }));
        let rank = |one: &WantedState| (Reverse(renaming.depths[usize::from(one.old)]), one.old);
        self.wanted.sort_unstable_by_key(rank);
    }

    /// Makes the arranged states present.
    fn admit(&mut self) {
        for Placed { state, time } in self.arrangement.states() {
            self.present.push(state);
            self.is_kept[usize::from(state)] = Some(time.is_some());
            if time.is_none() {
                self.tally.add(MigrationKind::StateEntered, state.into());
            }
        }
    }

    fn fit_active(&mut self, subject: &mut Subject<'_>) {
        let Subject { brain, now, .. } = *subject;
        self.list_wanted(subject.facts, |_, fact| match fact {
            Fact::Active(state, time) => Some((state, time)),
            _ => None,
        });
        if let Some(entered) = brain.layout().state(ROOT).entered {
            let root = self.wanted.last().filter(|one| one.state == ROOT);
            let time = root.map_or(0, |root| root.time);
            subject.record.set_ticks(entered, now - time);
        }
        self.arrangement.arrange(brain, ROOT, &self.wanted);
        self.present.push(ROOT);
        self.is_kept[0] = Some(true);
        self.admit();
        self.gaps.fresh.clear();
        for Placed { state, time } in self.arrangement.states() {
            let (lane, entered) = (
                brain.layout().state(state).lanes.start,
                now - time.unwrap_or(0),
            );
            subject.record.fill_lane(0, lane, state, entered);
            if time.is_none() {
                self.gaps.fresh.push(state);
            }
        }
    }

    /// A suspension stands if its keeper is present, and if a return could still swap the two.
    fn fit_suspended(&mut self, subject: &mut Subject<'_>) {
        let (brain, chart) = (subject.brain, subject.brain.chart());
        let mut next = 0;
        while let Some(&keeper) = self.present.get(next) {
            next += 1;
            let stack_slot = brain.layout().state(keeper).stack_slot;
            let Some(stack_slot) = stack_slot.filter(|_| self.was_kept(keeper)) else {
                continue;
            };
            self.list_wanted(subject.facts, |renaming, fact| match fact {
                Fact::Suspended {
                    state,
                    keeper: own,
                    time,
                } if renaming.state(own) == Some(keeper) => Some((state, time)),
                _ => None,
            });
            let top = self.wanted.first().and_then(|one| {
                let apart = |&state: &StateIndex| !chart.contains(state, keeper);
                chart.lineage(one.state).take_while(apart).last()
            });
            let Some(top) = top.filter(|&top| {
                let domain = chart.state(chart.state(top).parent);
                let is_absent = self.is_kept[usize::from(top)].is_none();
                is_absent && !domain.parallel && chart.is_inside(keeper, chart.state(top).parent)
            }) else {
                continue;
            };
            self.arrangement.arrange(brain, top, &self.wanted);
            self.admit();
            for Placed { state, time } in self.arrangement.states() {
                let lane = brain.layout().state(state).lanes.start;
                let time = time.unwrap_or(0);
                subject.record.fill_lane(stack_slot, lane, state, time);
            }
        }
    }

    pub(super) fn was_kept(&self, state: StateIndex) -> bool {
        self.is_kept[usize::from(state)] == Some(true)
    }

    pub(super) fn kept(&self, old: StateIndex) -> Option<StateIndex> {
        let state = self.renaming.state(old);
        state.filter(|&state| self.was_kept(state))
    }

    fn note_losses(&mut self, facts: &[Fact]) {
        self.gaps.lost.clear();
        for &fact in facts {
            let (old, kind) = match fact {
                Fact::Active(state, _) => (state, MigrationKind::StateDropped),
                Fact::Suspended { state, .. } => (state, MigrationKind::SuspensionDropped),
                _ => continue,
            };
            if self.kept(old).is_none() {
                self.tally.add(kind, old.into());
                self.gaps.lost.extend(self.renaming.state(old));
            }
        }
        self.gaps.lost.sort_unstable();
        self.gaps.lost.dedup();
    }

    fn fit_memories(&mut self, subject: &mut Subject<'_>) {
        let brain = subject.brain;
        let owner_of = |fact: &Fact| match *fact {
            Fact::Remembered { owner, .. } => Some(owner),
            _ => None,
        };
        for facts in subject.facts.chunk_by(|a, b| owner_of(a) == owner_of(b)) {
            let Some(old) = owner_of(&facts[0]) else {
                continue;
            };
            // A memory that nothing resumes any more is no loss.
            let owner = self.renaming.state(old);
            let memory = owner.and_then(|owner| brain.layout().state(owner).memory);
            let Some((owner, memory)) = owner.zip(memory) else {
                continue;
            };
            self.list_wanted(facts, |_, fact| match fact {
                Fact::Remembered { state, .. } => Some((state, 0)),
                _ => None,
            });
            self.arrangement.arrange(brain, owner, &self.wanted);
            let size = 2 * brain.layout().state(owner).lanes.len();
            subject.record[memory..][..size].fill(0);
            for Placed { state, .. } in self.arrangement.states() {
                let place = memory + 2 * self.arrangement.position(brain, state);
                subject.record.write(place, state.to_le_bytes());
            }
            let granted = |one: &&WantedState| self.arrangement.contains(brain, one.state);
            if self.wanted.iter().filter(granted).count() < facts.len() {
                self.tally.add(MigrationKind::MemoryDropped, old.into());
            }
        }
    }
}
