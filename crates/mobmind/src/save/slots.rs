//! Fitting the facts that are not about which states an agent has.

use super::facts::{Fact, Role, SlotName};
use super::migration::MigrationKind;
use super::migrator::{Migrator, Subject};
use super::renaming::PayloadMap;
use crate::agent::{Blackboard, Slots};
use crate::brain::{Layout, Offset};
use crate::chart::Signal;
use crate::time::NEVER;
use crate::value::Value;

impl Migrator {
    fn renamed(&self, old: SlotName) -> Option<SlotName> {
        // A cooldown outlasts its state.
        let state = if old.role == Role::Cooldown {
            self.renaming.state(old.state)
        } else {
            self.kept(old.state)
        };
        Some(SlotName {
            state: state?,
            target: self.renaming.state(old.target)?,
            ..old
        })
    }

    fn held_slot(&self, old: SlotName) -> Option<Offset> {
        let held = &self.catalog.slots[usize::from(self.kept(old.state)?)].held;
        match &self.matches {
            Some(matches) => Some(
                held[*matches[usize::from(old.state)]
                    .held
                    .get(&(old.target, old.position))?]
                .1,
            ),
            // Version 1 knows a condition only by its target.
            None => find(held, self.renamed(old)?),
        }
    }

    pub(super) fn fit_slots(&mut self, subject: &mut Subject<'_>) {
        let (layout, record) = (subject.brain.layout(), &mut *subject.record);
        self.gaps.undrawn.clear();
        self.gaps.uncaptured.clear();
        for &state in &self.present {
            let slots = &self.catalog.slots[usize::from(state)];
            if let Some(used) = layout.state(state).used {
                record[used] = 1;
            }
            self.gaps
                .undrawn
                .extend(slots.draws.iter().map(|draw| draw.1));
            self.gaps
                .uncaptured
                .extend(slots.captures.iter().map(|capture| capture.1));
        }
        self.gaps.is_unseeded = layout.rng.is_some();
        for &fact in subject.facts {
            let slots = |name: SlotName| &self.catalog.slots[usize::from(name.state)];
            match fact {
                Fact::Draw(old, bits)
                    if let Some(slot) = self
                        .renamed(old)
                        .and_then(|name| find(&slots(name).draws, name)) =>
                {
                    record.write(slot, bits.to_le_bytes());
                    self.gaps.undrawn.retain(|&other| other != slot);
                }
                Fact::Length(old, ticks)
                    if let Some(slot) = self
                        .renamed(old)
                        .and_then(|name| find(&slots(name).captures, name)?.captured) =>
                {
                    record.set_ticks(slot, ticks);
                    self.gaps
                        .uncaptured
                        .retain(|other| other.captured != Some(slot));
                }
                Fact::Held(name, time) if let Some(slot) = self.held_slot(name) => {
                    record.set_ticks(slot, subject.now - time);
                }
                Fact::Left(old, time)
                    if let Some(state) = self.renaming.state(old)
                        && let Some(slot) = layout.state(state).left =>
                {
                    record.set_ticks(slot, subject.now - time);
                }
                Fact::Answered(old)
                    if let Some(state) = self.kept(old)
                        && let Some(slot) = layout.state(state).answered =>
                {
                    record[slot] = 1;
                }
                Fact::Streak {
                    owner,
                    position,
                    state,
                    count,
                } if let Some((owner, state)) =
                    self.renaming.state(owner).zip(self.renaming.state(state))
                    && let Some(&slot) =
                        self.catalog.slots[usize::from(owner)].streaks.get(position) =>
                {
                    record.set_streak(slot, state, count);
                }
                Fact::Round(old, time)
                    if let Some(slot) =
                        self.kept(old).and_then(|state| layout.state(state).round) =>
                {
                    record.set_ticks(slot, time)
                }
                Fact::Mark(old, mark)
                    if let Some(slot) = self
                        .renaming
                        .state(old)
                        .and_then(|state| layout.state(state).mark) =>
                {
                    record[slot] = mark as u8
                }
                Fact::Used(old)
                    if let Some(slot) = self
                        .renaming
                        .state(old)
                        .and_then(|state| layout.state(state).used) =>
                {
                    record[slot] = 1
                }
                Fact::Tickets(last) if let Some(slot) = layout.tickets => {
                    record.write(slot, last.to_le_bytes())
                }
                Fact::Token(old, claim, rest) if let Some(token) = self.renaming.tokens[old] => {
                    claim.store(record, layout.tokens[token].claim);
                    record.set_ticks(layout.tokens[token].rested, subject.now + rest);
                }
                Fact::Rng(bits) if let Some(slot) = layout.rng => {
                    record.write(slot, bits.to_le_bytes());
                    self.gaps.is_unseeded = false;
                }
                _ => {}
            }
        }
    }

    /// In a record that keeps runs, an entry that is not said to have run never has.
    pub(super) fn fit_runs(&self, subject: &mut Subject<'_>) {
        let layout = subject.brain.layout();
        let Some(matches) = self
            .matches
            .as_ref()
            .filter(|_| subject.record.len() > layout.runs.start)
        else {
            return;
        };
        layout
            .runs
            .clone()
            .step_by(8)
            .for_each(|slot| subject.record.set_ticks(slot, NEVER));
        for &fact in subject.facts {
            if let Fact::Ran {
                state: old,
                position,
                time,
            } = fact
                && let Some(state) = self.kept(old)
                && let Some(&Some(position)) = matches[usize::from(old)].timed.get(position)
            {
                subject
                    .record
                    .set_ticks(layout.state(state).timed[position].last_run, time);
            }
        }
    }

    pub(super) fn fit_buffers(&mut self, subject: &mut Subject<'_>) {
        let (chart, layout) = (subject.brain.chart(), subject.brain.layout());
        for (position, &fact) in subject.facts.iter().enumerate() {
            let Fact::Buffered(old, left) = fact else {
                continue;
            };
            let Some(map) = &self.renaming.buffers[old] else {
                self.tally.add(MigrationKind::BufferDropped, old);
                continue;
            };
            let (slots, event) = (
                layout.buffers[map.index],
                &chart.events[chart.buffers[map.index].event],
            );
            subject.record.set_ticks(slots.deadline, subject.now + left);
            fit_payload(
                &subject.facts[position + 1..],
                map,
                event,
                slots.args,
                subject.record,
            );
        }
    }

    /// Stores an old variable's value, and says whether the brain had a place for it.
    pub(super) fn fit_var(
        &self,
        old: usize,
        value: Value,
        board: &mut Blackboard,
        row: usize,
    ) -> bool {
        let accepted =
            |var: usize| Some((var, board.brain.chart().vars[var].domain.accept(value)?));
        self.renaming.vars[old]
            .and_then(accepted)
            .map(|(var, value)| board.store(row, var, value))
            .is_some()
    }

    /// Gives a row the tuning, the time scale and the squad that the facts list, and no other.
    pub fn fit_tuning(&mut self, facts: &[Fact], board: &mut Blackboard, row: usize) {
        board.clear_tuning(row);
        for &fact in facts {
            match fact {
                Fact::Tuned(old, value) => {
                    let param = self.renaming.params[old];
                    if param.is_none_or(|param| board.tune(row, param, Some(value.into())).is_err())
                    {
                        self.tally.add(MigrationKind::TuningDropped, old);
                    }
                }
                Fact::Squad(squad) => board.set_squad(row, Some(squad)),
                // Only a forged one is refused.
                Fact::TimeScale(bits) => _ = board.set_time_scale(row, f32::from_bits(bits)),
                _ => {}
            }
        }
    }

    pub(super) fn fit_timers(&mut self, subject: &mut Subject<'_>) {
        let (layout, record) = (subject.brain.layout(), &mut *subject.record);
        for &fact in subject.facts {
            let (Fact::Timer(old, ticks) | Fact::TimerLength(old, ticks)) = fact else {
                continue;
            };
            let slots = self.renaming.timers[old].map(|timer| &layout.timers[timer]);
            match (fact, slots) {
                (Fact::Timer(..), Some(slots)) => {
                    record.set_ticks(slots.deadline, subject.now + ticks);
                }
                (Fact::Timer(..), None) => self.tally.add(MigrationKind::TimerDropped, old),
                _ => {}
            }
            // A timer whose length could not vary before counts as started with what is left.
            if let Some(total) = slots.and_then(|slots| slots.total) {
                record.set_ticks(total, ticks);
            }
        }
    }

    pub(super) fn fit_sends(&mut self, subject: &mut Subject<'_>) {
        let room = subject.brain.layout().sends.clone();
        let mut slots = room.step_by(Layout::SEND_SIZE);
        let mut latest = NEVER;
        for &fact in subject.facts {
            let Fact::Send(old, wait) = fact else {
                continue;
            };
            if let Some(send) = self.renaming.sends[old]
                && let Some(slot) = slots.next()
            {
                latest = latest.max(subject.now + wait);
                subject.record.set_ticks(slot, latest);
                subject.record.write(slot + 8, (send as u32).to_le_bytes());
            } else {
                self.tally.add(MigrationKind::SendDropped, old);
            }
        }
    }
}

fn find<T: Copy>(slots: &[(SlotName, T)], name: SlotName) -> Option<T> {
    slots.iter().find(|slot| slot.0 == name).map(|slot| slot.1)
}

/// Writes the payload that `facts` begin with. A field that is new, or refuses its value, has its default.
pub(super) fn fit_payload(
    facts: &[Fact],
    map: &PayloadMap,
    signal: &Signal,
    base: Offset,
    record: &mut [u8],
) {
    for (position, field) in signal.fields.iter().enumerate() {
        record.set_value(base, position, field.start);
    }
    for &fact in facts {
        let Fact::Arg(old, value) = fact else { break };
        if let Some(&Some(position)) = map.fields.get(old)
            && let Some(value) = signal.fields[position].domain.accept(value.into())
        {
            record.set_value(base, position, value);
        }
    }
}
