//! From text or code to a brain, and what is said when that fails.

mod builder;
mod diagnostics;
mod documents;
mod expressions;
mod forms;
mod habits;
mod includes;
mod limits;
#[cfg(feature = "scxml")]
mod scxml;
#[cfg(feature = "scxml")]
mod scxml_cases;
mod scxml_data;

use mobmind::{Brain, Diagnostics};

/// Loads the first of several files.
pub fn load(files: &[(&str, &str)]) -> Result<Brain, Diagnostics> {
    Brain::from_sources(files.iter().copied())
}

/// Each fault as `line:column message`.
pub fn faults(result: Result<Brain, Diagnostics>) -> Vec<String> {
    let diagnostics = result.expect_err("the brain should be refused");
    diagnostics
        .iter()
        .map(|fault| format!("{}:{} {}", fault.line(), fault.column(), fault.message()))
        .collect()
}

/// The message of the only fault.
#[track_caller]
pub fn only_fault(result: Result<Brain, Diagnostics>) -> String {
    let diagnostics = result.expect_err("the brain should be refused");
    assert_eq!(diagnostics.len(), 1, "{diagnostics}");
    diagnostics.iter().next().unwrap().message().into()
}

/// Everything that the public API tells of a brain, to compare two of them.
pub fn outline(brain: &Brain) -> Vec<String> {
    let mut lines = Vec::new();
    for value in brain.vars() {
        lines.push(format!(
            "var {} {} {}",
            value.name(),
            value.start(),
            value.is_replicated()
        ));
    }
    lines.extend(
        brain
            .params()
            .map(|param| format!("param {} {}", param.name(), param.start())),
    );
    lines.extend(
        brain
            .timers()
            .map(|timer| format!("timer {} {}", timer.name(), timer.duration())),
    );
    lines.extend(brain.events().map(|event| {
        format!(
            "event {} {:?}",
            event.name(),
            Vec::from_iter(event.fields())
        )
    }));
    lines.extend(
        brain
            .cues()
            .map(|cue| format!("cue {} {:?}", cue.name(), Vec::from_iter(cue.fields()))),
    );
    for state in std::iter::once(brain.root()).chain(brain.states()) {
        let shape = (
            state.initial().map(|child| child.name()),
            state.is_parallel(),
            state.is_final(),
            state.is_host_entered(),
            state.lock(),
        );
        let actions = (
            Vec::from_iter(state.enter_actions()),
            Vec::from_iter(state.exit_actions()),
            Vec::from_iter(state.timed_actions()),
        );
        let extras = (Vec::from_iter(state.tags()), Vec::from_iter(state.data()));
        lines.push(format!(
            "state {} {shape:?} {actions:?} {extras:?}",
            state.path()
        ));
        for go in state.transitions() {
            let targets = Vec::from_iter(go.targets().map(|target| target.path()));
            let details = (
                go.is_interrupt(),
                go.is_return(),
                Vec::from_iter(go.weights()),
                Vec::from_iter(go.actions()),
            );
            lines.push(format!("go {targets:?} {} {details:?}", go.label()));
        }
    }
    lines
}
