//! An agent's place in its steps: as facts, and back again in a brain that may have been edited.

use super::catalog::age;
use super::facts::Fact;
use super::migration::MigrationKind;
use super::migrator::{Migrator, Subject};
use super::slots::fit_payload;
use crate::agent::{Agent, Progress, Slots};
use crate::chart::{StateIndex, StepKind};
use crate::ids::Ticket;
use crate::time::Ticks;

pub(super) fn describe_steps(agent: &Agent<'_>, state: StateIndex, facts: &mut Vec<Fact>) {
    let (chart, record) = (agent.chart(), agent.record);
    let has_steps = chart.state(state).steps.is_some();
    let is_news = |progress: &Progress| {
        has_steps || !matches!(progress, Progress::Waiting | Progress::Running)
    };
    facts.extend(
        agent
            .progress(state)
            .filter(is_news)
            .map(|progress| Fact::Progress(state, progress)),
    );
    for step in agent.live_steps(state) {
        let slots = &agent.layout().steps[step];
        let (count, began, length) = match (&chart.steps[step].kind, slots.wait) {
            (&StepKind::Task { task, ref args, .. }, _) => {
                let (ticket, began) = (record.word(slots.count), age(record.ticks(slots.began)));
                facts.push(Fact::Task {
                    step,
                    task,
                    ticket,
                    began,
                });
                facts.extend(
                    (0..args.len())
                        .map(|field| Fact::Arg(field, record.value(slots.items, field).into())),
                );
                continue;
            }
            (_, Some(wait)) => (
                wait.draw.map_or(0, |draw| record.word(draw)),
                age(record.ticks(slots.began)),
                wait.captured.map_or(0, |slot| record.ticks(slot)),
            ),
            (StepKind::Repeat(_), _) => (record.word(slots.count), 0, 0),
            (StepKind::Until(_), _) => (0, 0, 0),
            // The others follow from the steps inside them.
            _ => continue,
        };
        facts.push(Fact::Step {
            step,
            count,
            began,
            length,
        });
    }
}

/// A step of the new brain that was under way, and the position of its fact.
type Live = (usize, usize);

impl Migrator {
    pub(super) fn fit_steps(&mut self, subject: &mut Subject<'_>) {
        let (chart, layout) = (subject.brain.chart(), subject.brain.layout());
        self.gaps.unbegun.clear();
        self.gaps.cancelled.clear();
        let (mut live, mut broken, mut running) = (Vec::<Live>::new(), Vec::new(), Vec::new());
        for (position, &fact) in subject.facts.iter().enumerate() {
            match fact {
                Fact::Step { step: old, .. } | Fact::Task { step: old, .. } => {
                    match self.step_matches[old] {
                        (_, Some(step)) if self.fits(subject, step, fact) => {
                            live.push((step, position))
                        }
                        // Without a step that it waited in, the agent has lost its place.
                        (owner, _) if self.waits_in[old] => broken.extend(self.kept(owner)),
                        _ => {}
                    }
                }
                Fact::Progress(old, progress)
                    if let Some(state) = self.kept(old)
                        && let Some(slot) = layout.state(state).progress =>
                {
                    let is_running = progress == Progress::Running;
                    running.extend(is_running.then_some((old, state)));
                    subject.record[slot] = if is_running {
                        Progress::Waiting
                    } else {
                        progress
                    } as u8;
                }
                _ => {}
            }
        }
        live.sort_unstable();
        live.dedup_by_key(|live| live.0);
        let mut resumed = Vec::new();
        for (old, state) in running {
            let (Some(list), Some(slot)) = (chart.state(state).steps, layout.state(state).progress)
            else {
                continue;
            };
            if !broken.contains(&state) && self.place(subject, list.root, &live) == Some(true) {
                subject.record[slot] = Progress::Running as u8;
                resumed.push(state);
            } else {
                subject.record[slot] = Progress::Waiting as u8;
                self.tally.add(MigrationKind::StepsRestarted, old.into());
                self.gaps.unbegun.push(state);
            }
        }
        for &fact in subject.facts {
            if let Fact::Task {
                step,
                task,
                ticket: ticket @ 1..,
                ..
            } = fact
                && self
                    .kept(self.step_matches[step].0)
                    .is_none_or(|state| !resumed.contains(&state))
                && let Some(map) = &self.renaming.tasks[task]
            {
                self.gaps.cancelled.push((map.index, Ticket(ticket)));
            }
        }
    }

    /// Whether a step can take up a fact: its state was kept, and it is of the same kind.
    fn fits(&self, subject: &Subject<'_>, step: usize, fact: Fact) -> bool {
        let step = &subject.brain.chart().steps[step];
        self.was_kept(step.owner)
            && match (&step.kind, fact) {
                (
                    &StepKind::Task { task, .. },
                    Fact::Task {
                        task: old, ticket, ..
                    },
                ) => {
                    // A task has a ticket just while its state is active.
                    let is_active = subject
                        .record
                        .lane(0, subject.brain.layout().state(step.owner).lanes.start)
                        == Some(step.owner);
                    is_active == (ticket != 0)
                        && self.renaming.tasks[old]
                            .as_ref()
                            .is_some_and(|map| map.index == task)
                }
                (
                    StepKind::Wait(_)
                    | StepKind::Until(_)
                    | StepKind::Limit { .. }
                    | StepKind::Repeat(_),
                    Fact::Step { .. },
                ) => true,
                _ => false,
            }
    }

    /// Writes the slots of a step, and says whether it is under way. None if the steps that were
    /// can no longer be at once.
    fn place(&self, subject: &mut Subject<'_>, step: usize, live: &[Live]) -> Option<bool> {
        let (chart, slots) = (subject.brain.chart(), &subject.brain.layout().steps[step]);
        let inside = &live[live.partition_point(|live| live.0 < step)
            ..live.partition_point(|live| live.0 < chart.steps[step].end)];
        let waits = |live: &Live| chart.steps[live.0].end == live.0 + 1;
        if !inside.iter().any(waits) {
            return Some(false);
        }
        let own = inside
            .first()
            .filter(|live| live.0 == step)
            .map(|live| live.1);
        let (count, began, length) = match own.map(|position| subject.facts[position]) {
            Some(Fact::Step {
                count,
                began,
                length,
                ..
            }) => (count, began, length),
            Some(Fact::Task { ticket, began, .. }) => (ticket, began, 0),
            // A new limit counts from when the step inside it began.
            _ => (
                0,
                inside
                    .iter()
                    .filter_map(|live| began_of(subject.facts[live.1]))
                    .max()
                    .unwrap_or(0),
                0,
            ),
        };
        if let Some(wait) = slots.wait {
            subject.record.set_ticks(slots.began, began);
            wait.draw
                .inspect(|&draw| subject.record.write(draw, count.to_le_bytes()));
            wait.captured
                .inspect(|&slot| subject.record.set_ticks(slot, length));
        }
        match chart.steps[step].kind {
            StepKind::Task { task, .. } => {
                let position = own?;
                let Fact::Task { task: old, .. } = subject.facts[position] else {
                    return None;
                };
                subject.record.write(slots.count, count.to_le_bytes());
                subject.record.set_ticks(slots.began, began);
                let (args, map) = (
                    &subject.facts[position + 1..],
                    self.renaming.tasks[old].as_ref()?,
                );
                fit_payload(args, map, &chart.tasks[task], slots.items, subject.record);
            }
            StepKind::Sequence => {
                let mut current = None;
                for inner in chart.steps_in(step) {
                    if self.place(subject, inner, inside)? && current.replace(inner).is_some() {
                        return None;
                    }
                }
                subject
                    .record
                    .write(slots.count, (current? as u32).to_le_bytes());
            }
            StepKind::Together => {
                for (inner, is_running) in chart.steps_in(step).zip(slots.items..) {
                    subject.record[is_running] = self.place(subject, inner, inside)?.into();
                }
            }
            StepKind::Repeat(_) => {
                subject.record.write(slots.count, count.to_le_bytes());
                self.place(subject, step + 1, inside)?;
            }
            StepKind::Limit { .. } | StepKind::Optional | StepKind::When(_) => {
                _ = self.place(subject, step + 1, inside)?
            }
            StepKind::Action(_) | StepKind::Wait(_) | StepKind::Until(_) | StepKind::Require(_) => {
            }
        }
        Some(true)
    }
}

fn began_of(fact: Fact) -> Option<Ticks> {
    match fact {
        Fact::Step { began, .. } | Fact::Task { began, .. } => Some(began),
        _ => None,
    }
}
