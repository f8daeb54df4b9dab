//! What makes `load("res://x.brain.toml")` work, in the editor, in a game and in an export.

use std::cell::RefCell;

use godot::classes::{IResourceFormatLoader, ResourceLoader};
use godot::prelude::*;

use super::{MobBrain, files};
use crate::convert::from_texts;

thread_local! {
    static LOADER: RefCell<Option<Gd<MobBrainLoader>>> = const { RefCell::new(None) };
}

pub fn add_loader() {
    let loader = MobBrainLoader::new_gd();
    ResourceLoader::singleton().add_resource_format_loader(&loader);
    LOADER.set(Some(loader));
}

pub fn remove_loader() {
    if let Some(loader) = LOADER.take() {
        ResourceLoader::singleton().remove_resource_format_loader(&loader);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = ResourceFormatLoader)]
struct MobBrainLoader;

#[godot_api]
impl IResourceFormatLoader for MobBrainLoader {
    fn get_recognized_extensions(&self) -> PackedStringArray {
        // Claiming `toml` would stop Godot from treating all other TOML files as text.
        from_texts(["brain.toml", "scxml"])
    }

    fn recognize_path(&self, path: GString, _type: StringName) -> bool {
        files::is_brain(&path.to_string())
    }

    fn handles_type(&self, name: StringName) -> bool {
        name == "MobBrain" || name == "Resource"
    }

    fn get_resource_type(&self, path: GString) -> GString {
        GString::from(if files::is_brain(&path.to_string()) {
            "MobBrain"
        } else {
            ""
        })
    }

    fn get_dependencies(&self, path: GString, _add_types: bool) -> PackedStringArray {
        let included = files::included_by(&path.to_string());
        let paths = included.into_iter().map(|(path, _)| path);
        from_texts(paths.filter(|path| files::is_brain(path)))
    }

    fn load(&self, path: GString, _original: GString, _threads: bool, _cache: i32) -> Variant {
        match MobBrain::open(&path.to_string()) {
            Ok(brain) => brain.to_variant(),
            Err(error) => error.to_variant(),
        }
    }
}
