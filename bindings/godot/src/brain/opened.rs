//! The brains that the editor has loaded from files, on any thread.

use std::sync::{Mutex, PoisonError};

use godot::prelude::*;

use super::MobBrain;

static OPENED: Mutex<Vec<InstanceId>> = Mutex::new(Vec::new());

pub fn add(brain: &Gd<MobBrain>) {
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    opened.push(brain.instance_id());
}

/// Those that are still alive, the newest first.
pub fn all_opened() -> Vec<Gd<MobBrain>> {
    let mut opened = OPENED.lock().unwrap_or_else(PoisonError::into_inner);
    opened.retain(|id| id.lookup_validity());
    let brains = opened.iter().rev();
    brains
        .filter_map(|&id| Gd::try_from_instance_id(id).ok())
        .collect()
}
