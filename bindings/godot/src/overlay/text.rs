//! What an overlay says.

use godot::prelude::*;
use mobmind::{Agent, Value};

use crate::mind::Mind;

/// Paths that are longer than this together give way to their last names.
const MOST_CHARACTERS: usize = 20;

/// The innermost states, and the time in the first.
pub fn line(agent: Agent<'_>) -> String {
    let paths = || agent.active_leaves().map(|leaf| agent.brain().path(leaf));
    let is_long = paths().map(|path| path.chars().count()).sum::<usize>() > MOST_CHARACTERS;
    let names = paths().map(|path| match path.rsplit_once('.') {
        Some((_, name)) if is_long => name,
        _ => path,
    });
    let seconds = agent.time_in(agent.leaf()).unwrap_or(0.0);
    format!("{} {seconds:.1} s", names.collect::<Vec<_>>().join(", "))
}

/// A line for each innermost or suspended state, variable, running timer and plain blackboard entry.
pub fn lines(mind: &Mind, agent: Agent<'_>) -> String {
    let brain = agent.brain();
    let time = |state| {
        let seconds = agent.time_in(state).unwrap_or(0.0);
        format!("{} {seconds:.1} s", brain.path(state))
    };
    let mut lines: Vec<_> = agent.active_leaves().map(time).collect();
    let suspended = agent.suspended_states();
    lines.extend(suspended.map(|state| format!("({} suspended)", brain.path(state))));
    // A follower's other variables only hold their starting values.
    let follows = mind.seat().is_some_and(|seat| seat.group.is_following());
    let vars = brain.vars().filter(|var| !follows || var.is_replicated());
    lines.extend(vars.filter_map(|var| {
        let value = short(mind, agent.get(var.id()).ok()?);
        Some(format!("{} {value}", var.name()))
    }));
    lines.extend(brain.timers().filter_map(|timer| {
        let left = agent.timer(timer.id())?.remaining();
        Some(format!("{} {left:.1} s left", timer.name()))
    }));
    let blackboard = mind.blackboard();
    let plain = blackboard.iter_shared().filter(|(_, value)| {
        !matches!(
            value.get_type(),
            VariantType::OBJECT | VariantType::ARRAY | VariantType::DICTIONARY
        )
    });
    lines.extend(plain.map(|(key, value)| format!("{key} {value}")));
    lines.join("\n")
}

fn short(mind: &Mind, value: Value) -> String {
    match value {
        Value::Number(number) => ((f64::from(number) * 100.0).round() / 100.0).to_string(),
        Value::Point(point) => point.map(|part| short(mind, Value::Number(part))).join(","),
        other => mind.to_text(other),
    }
}
