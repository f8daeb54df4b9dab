//! The entry point that Godot calls.
#![allow(unsafe_code)]

use godot::prelude::*;

use crate::{brain, mind, runtime};

struct Addon;

#[gdextension]
// SAFETY: the trait asks that no script share a node between threads against Godot's own rules.
unsafe impl ExtensionLibrary for Addon {
    fn on_stage_init(stage: InitStage) {
        if stage == InitStage::Scene {
            brain::add_loader();
            mind::hot_calls::register();
        }
    }

    fn on_stage_deinit(stage: InitStage) {
        // Godot crashes at exit if anything of ours outlives this library.
        if stage == InitStage::Scene {
            runtime::shut_down();
            brain::remove_loader();
        }
    }
}
