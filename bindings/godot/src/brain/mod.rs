//! The `MobBrain` resource.

pub mod files;
mod loader;
mod opened;
mod subscription;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use godot::classes::{FileAccess, Os};
use godot::global::Error;
use godot::init::is_editor_hint;
use godot::prelude::*;
use mobmind::{Brain, Diagnostics};

use self::files::Files;
pub use self::loader::{add_loader, remove_loader};
pub use self::opened::all_opened;
pub use self::subscription::{Edition, Subscription};
use crate::convert::{from_texts, from_value, to_param};
use crate::report::{self, Outcome};
use crate::runtime;

/// An enemy's states and transitions, read from a file.
///
/// `load()` gives one for a file whose name ends in `.brain.toml` or `.scxml`. Faults are printed
/// with their file and line, and a game then gets `null`. Give it to a `MobMind` or a `MobCrowd`.
///
/// While a game runs from its project folder, an edit to the file, or to one that it includes,
/// reaches living agents within a second. A faulty edit is reported, and the old brain runs on.
#[derive(GodotClass)]
#[class(init, tool, base = Resource)]
pub struct MobBrain {
    /// The path and text of each file in turn, by which Godot copies this resource.
    #[var(get, set, usage_flags = [STORAGE, INTERNAL])]
    sources: PhantomVar<PackedStringArray>,
    edition: Option<Edition>,
    faults: Option<Diagnostics>,
    /// Counts changes to `edition`.
    revision: Arc<AtomicU64>,
    files: Files,
    /// Differs from `files`, but may be a save that is still under way.
    unsettled: Option<Files>,
    base: Base<Resource>,
}

#[godot_api]
impl MobBrain {
    /// Makes a brain from the text of a file, or prints its faults and returns `null`.
    /// `path` names it in messages, tells TOML from SCXML, and is where includes are looked for.
    #[func]
    fn from_text(
        text: GString,
        #[opt(default = "res://brain.toml")] path: GString,
    ) -> Option<Gd<Self>> {
        let mut resource = Self::new_gd();
        let (brain, _) = files::compile(&path.to_string(), text.to_string().into());
        let accepted = resource.bind_mut().accept(brain);
        accepted.then_some(resource)
    }

    /// Reads the file again now, also in an exported game, and moves living agents over.
    /// With faults it prints them, changes nothing and returns `false`.
    #[func(gd_self)]
    pub fn reload(mut this: Gd<Self>) -> bool {
        this.bind_mut().follow_move();
        let path = this.bind().file().map(String::from);
        let accepted = match path {
            Some(path) => this.bind_mut().read(&path).is_ok(),
            None => this
                .bind()
                .answer(Err("this brain has no file to reload".into())),
        };
        Self::announce(this);
        accepted
    }

    /// Overrides a param for every agent that uses this resource. For a variant, `duplicate()` it
    /// first.
    #[func(gd_self)]
    fn set_param(mut this: Gd<Self>, name: StringName, value: Variant) {
        let outcome = this.bind_mut().tune(&name.to_string(), &value);
        this.bind().answer(outcome);
        Self::announce(this);
    }

    /// A param's value, overridden or not.
    #[func]
    fn get_param(&self, name: StringName) -> Variant {
        let value = self
            .edition()
            .and_then(|it| Ok(it.crowd().param(&name.to_string())?));
        self.answer(value.map(from_value))
    }

    /// The full path of every state, in document order.
    #[func]
    fn get_states(&self) -> PackedStringArray {
        let brain = self.edition().map(|edition| &edition.brain);
        self.answer(brain.map(|brain| from_texts(brain.states().map(|state| state.path()))))
    }

    /// What `mobmind check` would print: faults, or else design warnings such as a state that
    /// nothing reaches. The editor shows these by itself.
    #[func]
    pub fn get_warnings(&self) -> PackedStringArray {
        let design = || Some(self.edition.as_ref()?.brain.design_warnings());
        let found = self.faults.clone().or_else(design);
        from_texts(
            found
                .iter()
                .flat_map(Diagnostics::iter)
                .map(ToString::to_string),
        )
    }

    #[func]
    fn get_sources(&self) -> PackedStringArray {
        match &self.edition {
            Some(edition) => from_texts(edition.brain.sources().flat_map(<[&str; 2]>::from)),
            None => PackedStringArray::new(),
        }
    }

    #[func]
    fn set_sources(&mut self, sources: PackedStringArray) {
        let pairs = sources.as_slice().chunks_exact(2);
        if pairs.len() > 0 {
            self.accept(Brain::from_sources(
                pairs.map(|it| (it[0].to_string(), it[1].to_string())),
            ));
        }
    }
}

impl MobBrain {
    fn open(path: &str) -> Result<Gd<Self>, Error> {
        let mut resource = Self::new_gd();
        let outcome = resource.bind_mut().read(path);
        if is_editor_hint() {
            opened::add(&resource);
        }
        match outcome {
            // The editor would refuse to open every scene that uses it.
            Err(Error::ERR_PARSE_ERROR) if is_editor_hint() => Ok(resource),
            outcome => outcome.map(|()| resource),
        }
    }

    /// A resource with no file, for a brain that has been checked.
    pub fn holding(brain: &Brain) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().edition = Some(Edition::plain(brain.clone()));
        resource
    }

    /// The file that it was read from.
    pub fn file(&self) -> Option<&str> {
        self.files.paths().next()
    }

    /// Goes over to the resource's path, which Godot changes when it moves the file.
    fn follow_move(&mut self) {
        let path = self.base().get_path().to_string();
        if let Some(main) = self.files.0.first_mut()
            && main.0 != path
            && files::is_brain(&path)
            // In a game, a remap for a language also makes the two differ.
            && (is_editor_hint() || !FileAccess::file_exists(&main.0))
        {
            *main = (path, None);
        }
    }

    pub fn edition(&self) -> Outcome<&Edition> {
        let hint = "this MobBrain is empty or has faults; load one from a .brain.toml file";
        Ok(self.edition.as_ref().ok_or(hint)?)
    }

    /// Reloads once the files have changed, and have then stayed the same between two calls.
    pub fn poll(mut this: Gd<Self>) {
        if this.bind_mut().has_settled_edit() {
            Self::reload(this);
        }
    }

    fn has_settled_edit(&mut self) -> bool {
        let is_packed =
            |path: &str| path.starts_with("res://") && !Os::singleton().has_feature("editor");
        if self.files.paths().all(is_packed) {
            return false;
        }
        self.follow_move();
        let now = Some(self.files.read_again()).filter(|now| *now != self.files);
        if now.is_none() || now != self.unsettled {
            self.unsettled = now;
            return false;
        }
        self.files = self.unsettled.take().unwrap_or_default();
        // A file that was moved or deleted is no edit.
        self.files.0[0].1.is_some()
    }

    fn read(&mut self, path: &str) -> Result<(), Error> {
        let bytes = files::read(path).map_err(|error| {
            report::error(path, error);
            Error::ERR_FILE_CANT_OPEN
        })?;
        let brain;
        (brain, self.files) = files::compile(path, bytes);
        if let Ok(brain) = &brain
            && is_editor_hint()
        {
            report::diagnostics(&brain.design_warnings());
        }
        self.accept(brain)
            .then_some(())
            .ok_or(Error::ERR_PARSE_ERROR)
    }

    fn accept(&mut self, brain: Result<Brain, Diagnostics>) -> bool {
        self.faults = brain.as_ref().err().cloned();
        match brain {
            Ok(brain) => {
                let params = self
                    .edition
                    .take()
                    .map(|old| old.params)
                    .unwrap_or_default();
                self.edition = Some(Edition { brain, params });
                self.revision.fetch_add(1, Ordering::Release);
            }
            Err(faults) => report::diagnostics(&faults),
        }
        self.faults.is_none()
    }

    fn tune(&mut self, name: &str, value: &Variant) -> Outcome {
        let mut edition = self.edition()?.clone();
        let (param, value) = to_param(&edition.brain, name, value)?;
        edition.crowd().set_param(param, value)?;
        edition.params.retain(|(other, _)| *other != param);
        edition.params.push((param, value));
        self.edition = Some(edition);
        self.revision.fetch_add(1, Ordering::Release);
        Ok(())
    }

    fn announce(mut this: Gd<Self>) {
        runtime::refresh_groups();
        this.emit_changed();
    }

    fn answer<T: Default>(&self, outcome: Outcome<T>) -> T {
        report::or_blank(outcome, || self.file().unwrap_or("MobBrain").into())
    }
}
