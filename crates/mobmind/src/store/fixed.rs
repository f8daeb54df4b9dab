//! Waking agents whose states wait only for lengths with fixed bounds, as most do, without asking
//! the rules how long those are.

// A new variant must not pass as one that is known to be safe.
#![deny(clippy::wildcard_enum_match_arm)]

use super::index::{Column, Index};
use super::program::{Alarm, Program};
use crate::agent::Slots;
use crate::brain::{Brain, Offset, Wait};
use crate::chart::{Length, ROOT, Schedule, StateIndex};
use crate::rules::share;
use crate::time::{NEVER, Ticks};

/// An [`Alarm`] whose length depends on no param and no variable.
pub(super) struct FixedAlarm {
    kind: Kind,
    /// The slot with the moment that it counts from.
    from: Offset,
    shortest: Ticks,
    /// For a random length: how much longer it can be, and the slot with its draw.
    extra: Option<(Ticks, Offset)>,
    column: Column,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// An `after` or a `held`.
    Delay,
    At,
    /// With the slot of its draw, if it is staggered.
    Every(Option<Offset>),
}

/// For each state, its alarms if all are fixed. Empty for a brain whose agents have other deadlines.
pub(super) fn fixed_alarms(brain: &Brain, program: &Program) -> Vec<Option<Vec<FixedAlarm>>> {
    let layout = brain.layout();
    if layout.has_duties || !layout.sends.is_empty() || !program.alarms(ROOT).is_empty() {
        return Vec::new();
    }
    let states = (0..).take(layout.states.len());
    let of_state = |state| {
        let alarms = program.alarms(state).iter();
        alarms
            .map(|alarm| FixedAlarm::new(alarm, state, brain))
            .collect()
    };
    states.map(of_state).collect()
}

impl FixedAlarm {
    fn new(alarm: &Alarm, state: StateIndex, brain: &Brain) -> Option<Self> {
        let entered = brain.layout().state(state).entered?;
        let (kind, from, wait, column) = match *alarm {
            Alarm::After { wait, open } => (Kind::Delay, entered, wait, open),
            Alarm::Gate {
                transition, open, ..
            } => {
                let slots = brain.layout().transitions[transition];
                let is_alone = slots.after.is_none() && !brain.chart().transitions[transition].done;
                let (wait, since) = slots.held.filter(|_| is_alone)?;
                (Kind::Delay, since, wait, open)
            }
            Alarm::Timed { slots, due } => match slots.schedule {
                Schedule::Once => (Kind::At, entered, slots.wait, due),
                Schedule::Every | Schedule::Staggered => {
                    (Kind::Every(slots.phase), entered, slots.wait, due)
                }
            },
            Alarm::Until { .. } => return None,
        };
        let Wait {
            shortest: Length::Fixed(shortest),
            longest: Length::Fixed(longest),
            draw,
            captured: None,
        } = wait
        else {
            return None;
        };
        (shortest > 0).then_some(Self {
            kind,
            from,
            shortest,
            extra: draw.map(|draw| (longest - shortest, draw)),
            column,
        })
    }
}

impl Index {
    /// Does what [`refresh`](Self::refresh) does in a step, for a record that keeps no runs. Time
    /// alone can only end a timer or a delay. `None` if a state has other alarms: it must then be
    /// refreshed after all.
    #[inline(always)]
    pub(super) fn refresh_fixed(
        &mut self,
        program: &Program,
        row: usize,
        record: &[u8],
        (now, step): (Ticks, Ticks),
    ) -> Option<()> {
        program.fixed_alarms.first()?;
        let mut wake = Ticks::MAX;
        for &(deadline, column) in &program.timers {
            let deadline = record.ticks(deadline);
            self.set_unguarded(column, row, deadline > now);
            wake = wake.min(if deadline > now { deadline } else { Ticks::MAX });
        }
        for &lane in &program.alarm_lanes {
            let state = record.lane(0, lane).unwrap_or(ROOT);
            for alarm in program.fixed_alarms.get(usize::from(state))?.as_ref()? {
                let from = record.ticks(alarm.from);
                if from == NEVER {
                    continue;
                }
                let (mut time, mut length) = (now - from, alarm.shortest);
                if let Some((extra, draw)) = alarm.extra {
                    length += share(extra, record.word(draw));
                }
                if let Kind::Every(Some(draw)) = alarm.kind {
                    time += share(length, record.word(draw));
                }
                if time < length {
                    wake = wake.min(now - time + length);
                    continue;
                }
                let mut overdue = time - length;
                if let Kind::Every(_) = alarm.kind {
                    overdue = time % length;
                    wake = wake.min(now - overdue + length);
                }
                if alarm.kind == Kind::Delay || overdue < step {
                    self.set(alarm.column, row, true);
                }
            }
        }
        self.set_wake(row, wake as f32);
        Some(())
    }
}
