//! Which states can end, and which can fail. Where it is not certain, they can.

use crate::chart::{Chart, State, StepKind};

/// The standard tasks that go on until they are cancelled, in a game that is set up for them.
const ENDLESS: [&str; 3] = ["circle", "patrol", "wander"];

#[derive(Clone, Copy, Default)]
pub(super) struct Endings {
    pub can_end: bool,
    pub can_fail: bool,
}

/// For each state.
pub(super) fn endings(chart: &Chart) -> Vec<Endings> {
    let mut all = vec![Endings::default(); chart.states.len()];
    for (index, state) in chart.states.iter().enumerate().rev() {
        let mut children = state.children.iter().map(|&child| all[usize::from(child)]);
        all[index] = if state.chooser.is_some() {
            Endings {
                can_end: true,
                can_fail: true,
            }
        } else if state.parallel {
            let can_end = children.clone().all(|region| region.can_end);
            Endings {
                can_end,
                can_fail: children.any(|region| region.can_fail),
            }
        } else {
            of_steps(chart, state)
        };
        all[index].can_end |= state
            .children
            .iter()
            .any(|&child| chart.state(child).is_final);
        // It fails when its agent changes squad.
        all[index].can_fail |= state.gate.claim.is_some();
    }
    all
}

fn of_steps(chart: &Chart, state: &State) -> Endings {
    let Some(list) = state.steps.filter(|list| !list.looping) else {
        return Endings::default();
    };
    Endings {
        can_end: !is_endless(chart, list.root),
        can_fail: can_fail(chart, list.root),
    }
}

fn is_endless(chart: &Chart, step: usize) -> bool {
    let mut inside = chart.steps_in(step);
    match chart.steps[step].kind {
        StepKind::Task { task, .. } => {
            chart.tasks[task].is_standard && ENDLESS.contains(&chart.tasks[task].name.as_str())
        }
        StepKind::Sequence | StepKind::Together | StepKind::Optional => {
            inside.any(|inner| is_endless(chart, inner))
        }
        StepKind::Action(_)
        | StepKind::Wait(_)
        | StepKind::Until(_)
        | StepKind::Require(_)
        | StepKind::Repeat(_)
        | StepKind::Limit { .. }
        | StepKind::When(_) => false,
    }
}

fn can_fail(chart: &Chart, step: usize) -> bool {
    match chart.steps[step].kind {
        StepKind::Task { .. }
        | StepKind::Require(_)
        | StepKind::Limit {
            succeeds: false, ..
        } => true,
        StepKind::Action(_) | StepKind::Wait(_) | StepKind::Until(_) | StepKind::Optional => false,
        StepKind::Sequence
        | StepKind::Together
        | StepKind::Repeat(_)
        | StepKind::Limit { .. }
        | StepKind::When(_) => chart.steps_in(step).any(|inner| can_fail(chart, inner)),
    }
}
