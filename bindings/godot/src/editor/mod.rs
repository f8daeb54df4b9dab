//! The editor's side of the addon. Its views are GDScript, in `addon/editor`.

mod analysis;
mod calls;
mod export;
mod layout;
mod trial;

use godot::classes::{EditorPlugin, Engine, IEditorPlugin, Script};
use godot::prelude::*;

use self::export::MobExportPlugin;
use crate::runtime;

/// Where the project keeps the addon: usually `res://addons/mobmind`.
fn addon_folder() -> String {
    let manager = Engine::singleton().get_singleton("GDExtensionManager");
    let loaded = manager.map(|mut manager| manager.call("get_loaded_extensions", &[]));
    let loaded: PackedStringArray = loaded.map(|paths| paths.to()).unwrap_or_default();
    let mut paths = loaded.as_slice().iter().map(ToString::to_string);
    let folder = paths.find_map(|path| Some(path.strip_suffix("/mobmind.gdextension")?.to_owned()));
    folder.unwrap_or_else(|| "res://addons/mobmind".into())
}

/// The plugin that Godot registers by itself, so that there is nothing to enable.
#[derive(GodotClass)]
#[class(tool, internal, base = EditorPlugin)]
struct MobEditorPlugin {
    exporter: Option<Gd<MobExportPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for MobEditorPlugin {
    fn init(base: Base<EditorPlugin>) -> Self {
        // Only a registered plugin is asked for a main screen, before it enters the tree. The
        // script answers that, and every other call that is not answered here.
        if let Ok(script) = try_load::<Script>(&format!("{}/editor/main.gd", addon_folder())) {
            base.to_init_gd().set_script(&script);
        }
        Self {
            exporter: None,
            base,
        }
    }

    fn enter_tree(&mut self) {
        let exporter = MobExportPlugin::new_gd();
        self.base_mut().add_export_plugin(&exporter);
        self.exporter = Some(exporter);
    }

    fn process(&mut self, _delta: f64) {
        runtime::poll_if_due();
    }

    fn exit_tree(&mut self) {
        if let Some(exporter) = self.exporter.take() {
            self.base_mut().remove_export_plugin(&exporter);
        }
    }
}
