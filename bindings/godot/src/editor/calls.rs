//! What the scripts in `addon/editor` ask of the extension. The names begin with `_`, and have no
//! doc comments, so that Godot's help leaves them out: they are no part of the addon's API.

use godot::prelude::*;

use super::analysis::MobBrainAnalysis;
use super::layout;
use super::trial::MobBrainTrial;
use crate::brain::{MobBrain, all_opened, files};

#[godot_api(secondary)]
impl MobBrain {
    #[func]
    fn _get_layout(&self, brief: bool) -> VarDictionary {
        let edition = self.edition().ok();
        edition.map_or_else(VarDictionary::new, |it| layout::of(&it.brain, brief))
    }

    #[func]
    fn _get_file(&self) -> String {
        self.file().unwrap_or_default().into()
    }

    #[func]
    fn _try_out(&self) -> Option<Gd<RefCounted>> {
        Some(MobBrainTrial::new(&self.edition().ok()?.brain).upcast())
    }

    // `texts` stand in for files, by path. Edits follow into the `project` files that use this one.
    #[func]
    fn _analyse(path: String, texts: VarDictionary, project: PackedStringArray) -> Gd<RefCounted> {
        MobBrainAnalysis::new(&path, &texts, &project).upcast()
    }

    #[func]
    fn _is_brain_file(path: String) -> bool {
        files::is_brain(&path)
    }

    // Gives `text` and `line_end`, or `error`.
    #[func]
    fn _read_text(path: String) -> VarDictionary {
        match files::read_text(&path) {
            Ok((text, line_end)) => vdict! { "text" => text, "line_end" => line_end },
            Err(error) => vdict! { "error" => error.to_string() },
        }
    }

    // By file, the brains whose path has been taken from them.
    #[func]
    fn _get_displaced() -> VarDictionary {
        let mut displaced = VarDictionary::new();
        for brain in all_opened().iter().filter(|it| it.get_path().is_empty()) {
            if let Some(file) = brain.bind().file()
                && !displaced.contains_key(file)
            {
                displaced.set(file, brain);
            }
        }
        displaced
    }
}
