//! A state's steps as numbered lines.

use mobmind::{StateInfo, StepId, StepInfo};

/// One line of a state's steps, such as `2.1 play(lunge), limit 2s`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StepLine {
    step: StepId,
    number: String,
    text: String,
}

impl StepLine {
    /// The step, which [`Agent::current_steps`](mobmind::Agent::current_steps) gives while it is under way.
    pub fn step(&self) -> StepId {
        self.step
    }

    /// Its place: `2.` in the state's own list, and `2.1` inside that step.
    pub fn number(&self) -> &str {
        &self.number
    }

    /// The step as written, followed by the other keys of its table.
    pub fn text(&self) -> &str {
        &self.text
    }
}

/// A line for each step of a state, and for each step inside those, in order.
pub fn step_lines(state: StateInfo<'_>) -> Vec<StepLine> {
    let mut lines = Vec::new();
    for (step, place) in state.steps().zip(1..) {
        add(&mut lines, step, format!("{place}."));
    }
    lines
}

fn add(lines: &mut Vec<StepLine>, mut step: StepInfo<'_>, number: String) {
    // Each key of a table is a step around the rest, and shares its line.
    let mut words = Vec::new();
    while let (Some(only), None) = (step.inner().next(), step.inner().nth(1)) {
        words.push(step.text());
        step = only;
    }
    words.retain(|word| !["in order", "together"].contains(word));
    if words.is_empty() || step.text() != "in order" {
        words.push(step.text());
    }
    words.reverse();
    let colon = if step.inner().next().is_some() {
        ":"
    } else {
        ""
    };
    let outer = number.trim_end_matches('.').to_owned();
    lines.push(StepLine {
        step: step.id(),
        number,
        text: words.join(", ") + colon,
    });
    for (inner, place) in step.inner().zip(1..) {
        add(lines, inner, format!("{outer}.{place}"));
    }
}
