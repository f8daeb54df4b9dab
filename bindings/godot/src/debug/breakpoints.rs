//! Stopping the game as a mind enters a state.

use std::cell::RefCell;

use godot::classes::Engine;
use godot::prelude::*;
use mobmind::{Brain, StateId};

use super::{debugger, tell};
use crate::mind::Mind;
use crate::report::Outcome;

struct Breakpoint {
    brain: String,
    state: String,
    /// A node's path, or empty for every mind of the brain.
    mind: String,
}

thread_local! {
    static BREAKPOINTS: RefCell<Vec<Breakpoint>> = const { RefCell::new(Vec::new()) };
}

/// What a brain is known by from one run to the next.
pub fn key(brain: &Brain) -> &str {
    brain.sources().next().map_or("", |(file, _)| file)
}

pub fn set(list: &VarArray) -> Outcome {
    let read = |entry: Variant| {
        let entry: VarArray = entry.try_to()?;
        let [brain, state, mind] =
            [0, 1, 2].map(|at| entry.get(at).unwrap_or_default().to_string());
        Ok(Breakpoint { brain, state, mind })
    };
    BREAKPOINTS.set(list.iter_shared().map(read).collect::<Outcome<_>>()?);
    Ok(())
}

pub fn stop_if_set(mind: &Mind, state: StateId) {
    let hit = mind.peek(|agent| {
        let (brain, path) = (key(agent.brain()), agent.brain().path(state));
        let applies = |it: &Breakpoint| {
            it.state == path && it.brain == brain && (it.mind.is_empty() || it.mind == mind.place())
        };
        let is_set = BREAKPOINTS.with_borrow(|list| list.iter().any(applies));
        is_set.then(|| path.to_owned())
    });
    if let (Some(path), Some(node)) = (hit.flatten(), mind.node())
        && !debugger("is_skipping_breakpoints", &[]).booleanize()
    {
        tell("stopped", &varray![node.instance_id().to_i64(), path]);
        // This returns when the user goes on. Until then it serves the editor's questions.
        let language = Engine::singleton().get_script_language(0);
        debugger("script_debug", vslice![language, true, false]);
    }
}
