//! What a scene has set for one mind, in place of what its brain file says.
//!
//! Only what differs from the file is saved, so that later edits to the file take effect. Godot has
//! no way to save "not set" over an inherited value, so a setting that came from a scene and was set
//! back is saved as `reverted/PROPERTY = true`.

use godot::prelude::*;

use super::Mind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Section {
    Params,
    Vars,
    Bind,
    Senses,
}

impl Section {
    pub const ALL: [Self; 4] = [Self::Params, Self::Vars, Self::Bind, Self::Senses];

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Params => "params/",
            Self::Vars => "vars/",
            Self::Bind => "bind/",
            Self::Senses => "senses/",
        }
    }

    pub fn split(property: &str) -> Option<(Self, &str)> {
        let mut sections = Self::ALL.into_iter();
        sections.find_map(|section| Some((section, property.strip_prefix(section.prefix())?)))
    }
}

struct Setting {
    section: Section,
    name: String,
    /// Kept when it is reverted: a scene that sets it again to an inherited value saves no value.
    value: Variant,
    is_reverted: bool,
    may_be_inherited: bool,
    /// A scene has reverted it, so one that inherits that must say if it does not.
    was_loaded_reverted: bool,
}

#[derive(Default)]
pub struct Settings(Vec<Setting>);

impl Settings {
    fn position(&self, section: Section, name: &str) -> Option<usize> {
        let mut all = self.0.iter();
        all.position(|setting| setting.section == section && setting.name == name)
    }

    pub fn get(&self, section: Section, name: &str) -> Option<Variant> {
        let setting = &self.0[self.position(section, name)?];
        (!setting.is_reverted).then(|| setting.value.clone())
    }

    pub fn list(&self, section: Section) -> Vec<(String, Variant)> {
        let all = self.0.iter();
        all.filter(|setting| setting.section == section && !setting.is_reverted)
            .map(|setting| (setting.name.clone(), setting.value.clone()))
            .collect()
    }

    fn set(&mut self, section: Section, name: &str, value: Option<Variant>, is_loading: bool) {
        match (self.position(section, name), value) {
            (None, None) => {}
            (None, Some(value)) => self.0.push(Setting {
                section,
                name: name.into(),
                value,
                is_reverted: false,
                may_be_inherited: is_loading,
                was_loaded_reverted: false,
            }),
            (Some(at), Some(value)) => (self.0[at].value, self.0[at].is_reverted) = (value, false),
            (Some(at), None) if self.0[at].may_be_inherited => self.0[at].is_reverted = true,
            (Some(at), None) => drop(self.0.remove(at)),
        }
    }

    /// The properties for which a scene must say whether they are reverted.
    pub fn revertible(&self) -> impl Iterator<Item = String> {
        let all = self.0.iter();
        all.filter(|setting| setting.is_reverted || setting.was_loaded_reverted)
            .map(|setting| format!("{}{}", setting.section.prefix(), setting.name))
    }

    pub fn is_reverted(&self, section: Section, name: &str) -> bool {
        self.position(section, name)
            .is_some_and(|at| self.0[at].is_reverted)
    }

    pub fn load_reverted(&mut self, section: Section, name: &str, is_reverted: bool) {
        if let Some(at) = self.position(section, name) {
            self.0[at].is_reverted = is_reverted;
            self.0[at].was_loaded_reverted = true;
        }
    }
}

impl Mind {
    /// With None, the file decides again.
    pub(super) fn set_setting(&self, section: Section, name: &str, value: Option<Variant>) {
        let is_loading = self.node().is_some_and(|node| !node.is_inside_tree());
        let settings = &mut self.setup.borrow_mut().settings;
        settings.set(section, name, value, is_loading);
    }
}
