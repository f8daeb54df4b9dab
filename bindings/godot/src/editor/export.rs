//! What goes into an exported game.

use godot::classes::{EditorExportPlugin, IEditorExportPlugin};
use godot::prelude::*;

use super::addon_folder;
use crate::brain::files;

/// Packs the included files that Godot would leave out, since their names make them no resource,
/// and leaves out the editor's own scripts and icons.
#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorExportPlugin)]
pub struct MobExportPlugin {
    added: Vec<String>,
    base: Base<EditorExportPlugin>,
}

#[godot_api]
impl IEditorExportPlugin for MobExportPlugin {
    fn get_name(&self) -> GString {
        // Plugins run in the order of their names, and "GDScript" would pack the editor's scripts.
        "Brains of mobmind".into()
    }

    fn export_file(&mut self, path: GString, _type: GString, _features: PackedStringArray) {
        let path = path.to_string();
        let is_in = |folder: &str| path.starts_with(&format!("{}/{folder}/", addon_folder()));
        if is_in("editor") || is_in("icons") {
            self.base_mut().skip();
            return;
        }
        if !files::is_brain(&path) {
            return;
        }
        for (included, bytes) in files::included_by(&path) {
            if !files::is_brain(&included) && !self.added.contains(&included) {
                self.base_mut().add_file(&included, &bytes.into(), false);
                self.added.push(included);
            }
        }
    }

    fn export_end(&mut self) {
        self.added.clear();
    }

    fn customize_resource(
        &mut self,
        _resource: Gd<Resource>,
        _path: GString,
    ) -> Option<Gd<Resource>> {
        None
    }

    fn customize_scene(&mut self, _scene: Gd<Node>, _path: GString) -> Option<Gd<Node>> {
        None
    }

    fn get_customization_configuration_hash(&self) -> u64 {
        0
    }
}
