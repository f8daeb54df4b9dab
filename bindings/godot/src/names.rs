//! The StringNames that each frame needs. Making one takes a lock and a look-up, so they are kept.

use std::cell::RefCell;

use godot::prelude::*;

pub struct Names {
    pub call: StringName,
    pub cue: StringName,
    pub get_connection_status: StringName,
    pub multiplayer: StringName,
    pub multiplayer_peer: StringName,
    pub state_changed: StringName,
    pub state_entered: StringName,
    pub state_exited: StringName,
    pub state_returned: StringName,
    pub state_suspended: StringName,
    pub task_cancelled: StringName,
    pub task_started: StringName,
}

thread_local! {
    static NAMES: RefCell<Option<Names>> = const { RefCell::new(None) };
}

pub fn get(pick: fn(&Names) -> &StringName) -> StringName {
    NAMES.with_borrow_mut(|names| {
        pick(names.get_or_insert_with(|| Names {
            call: "call".into(),
            cue: "cue".into(),
            get_connection_status: "get_connection_status".into(),
            multiplayer: "multiplayer".into(),
            multiplayer_peer: "multiplayer_peer".into(),
            state_changed: "state_changed".into(),
            state_entered: "state_entered".into(),
            state_exited: "state_exited".into(),
            state_returned: "state_returned".into(),
            state_suspended: "state_suspended".into(),
            task_cancelled: "task_cancelled".into(),
            task_started: "task_started".into(),
        }))
        .clone()
    })
}

/// Godot counts any that are left at exit as leaks.
pub fn forget() {
    NAMES.set(None);
}
