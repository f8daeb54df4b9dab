//! Where the progress of steps, gates and choosers lies in a record.

use super::slots::{Allocator, StateSlots, StepSlots};
use crate::chart::{Chart, StepKind};

/// The slots of a state that need no draw.
pub(super) fn place_progress(chart: &Chart, states: &mut [StateSlots], space: &mut Allocator) {
    for (index, state) in chart.states.iter().enumerate() {
        let slots = &mut states[index];
        slots.progress = state.can_fail().then(|| space.take(1));
        slots.round = state
            .steps
            .filter(|list| list.looping)
            .map(|_| space.take(8));
        slots.used = state.gate.once.then(|| space.take(1));
        if let Some(chooser) = state.chooser {
            slots.streak = chooser.max_run.map(|_| space.streak());
            slots.marks = space.take(state.children.len())..space.size;
            for (&child, mark) in state.children.iter().zip(slots.marks.clone()) {
                states[usize::from(child)].mark = Some(mark);
            }
        }
    }
}

pub(super) fn place_steps(
    chart: &Chart,
    states: &[StateSlots],
    space: &mut Allocator,
) -> Vec<StepSlots> {
    let mut slots = vec![StepSlots::default(); chart.steps.len()];
    let can_suspend = chart
        .transitions
        .iter()
        .any(|transition| transition.suspend);
    // States of one lane exclude each other, and so share their bytes; but a suspended one keeps its own.
    let group = |root: usize| {
        if can_suspend {
            root
        } else {
            states[usize::from(chart.steps[root].owner)].lanes.start
        }
    };
    let mut roots: Vec<usize> = chart
        .states
        .iter()
        .filter_map(|state| Some(state.steps?.root))
        .collect();
    roots.sort_by_key(|&root| group(root));
    for roots in roots.chunk_by(|&one, &other| group(one) == group(other)) {
        overlay(chart, roots.iter().copied(), &mut slots, space);
    }
    slots
}

/// Places steps of which only one runs at a time.
fn overlay(
    chart: &Chart,
    steps: impl Iterator<Item = usize>,
    slots: &mut [StepSlots],
    space: &mut Allocator,
) {
    let (start, mut end) = (space.size, space.size);
    for step in steps {
        space.size = start;
        place(chart, step, slots, space);
        end = end.max(space.size);
    }
    space.size = end;
}

fn place(chart: &Chart, step: usize, slots: &mut [StepSlots], space: &mut Allocator) {
    let own = &mut slots[step];
    match &chart.steps[step].kind {
        StepKind::Action(_)
        | StepKind::Until(_)
        | StepKind::Require(_)
        | StepKind::Optional
        | StepKind::When(_) => {}
        StepKind::Sequence | StepKind::Repeat(_) => own.count = space.take(4),
        StepKind::Wait(duration) | StepKind::Limit { duration, .. } => {
            let mut wait = space.wait(duration);
            space.capture(&mut wait, &mut Vec::new());
            (own.began, own.wait) = (space.take(8), Some(wait));
        }
        StepKind::Task { args, .. } => {
            (own.count, own.began, own.items) =
                (space.take(4), space.take(8), space.values(args.len()))
        }
        StepKind::Together => {
            own.items = space.take(chart.steps_in(step).count());
            return chart
                .steps_in(step)
                .for_each(|inner| place(chart, inner, slots, space));
        }
    }
    overlay(chart, chart.steps_in(step), slots, space);
}
