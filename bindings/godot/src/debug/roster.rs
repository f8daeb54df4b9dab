//! The list of minds.

use std::collections::BTreeMap;

use godot::prelude::*;
use mobmind::Agent;

use crate::convert::from_texts;
use crate::mind::Mind;
use crate::runtime;

/// More rows than this are of no use to read, and the filters reach the others.
const MOST_ROWS: usize = 200;

/// What the list calls a mind: its enemy's name, unless Godot made that up.
pub fn title(mind: &Mind, agent: Agent<'_>) -> String {
    let enemy = mind.node().map(|node| node.get_parent().unwrap_or(node));
    let name = enemy
        .map(|node| node.get_name().to_string())
        .unwrap_or_default();
    match name.rsplit_once('@') {
        Some((_, number)) => format!("{} {number}", agent.brain().name()),
        None => name,
    }
}

pub fn leaves(agent: Agent<'_>) -> PackedStringArray {
    from_texts(agent.active_leaves().map(|it| agent.brain().path(it)))
}

/// The number of minds, the number that pass the filters, the first of those, and how many minds are
/// in each state.
pub fn list(state: &str, text: &str) -> VarArray {
    let text = text.to_lowercase();
    let (mut total, mut passed, mut rows) = (0, 0, VarArray::new());
    let mut counts = BTreeMap::<String, i64>::new();
    let mut visit = |mind: &Mind, agent: Agent<'_>| {
        total += 1;
        let mut is_in_state = state.is_empty();
        for path in agent.active_states().map(|it| agent.brain().path(it)) {
            *counts.entry(path.into()).or_default() += 1;
            is_in_state |= path == state;
        }
        let has_text = |name: &str| name.to_lowercase().contains(&text);
        if is_in_state && (has_text(agent.brain().name()) || has_text(&title(mind, agent))) {
            passed += 1;
            if let Some(node) = mind.node().filter(|_| rows.len() < MOST_ROWS) {
                let id = node.instance_id().to_i64();
                rows.push(&varray![id, title(mind, agent), &leaves(agent)].to_variant());
            }
        }
    };
    for group in runtime::groups() {
        group.for_each_member(|mind| _ = mind.peek(|agent| visit(mind, agent)));
    }
    let mut states = VarDictionary::new();
    for (path, count) in counts {
        states.set(path, count);
    }
    varray![total, passed, &rows, &states]
}
