//! The brain's variables as properties.

use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use mobmind::{Brain, Value};

use super::Mind;
use super::settings::Section;
use crate::convert::{from_value, to_text, to_value_of};
use crate::report::Outcome;

const REVERTED: &str = "reverted/";

/// A property that depends on the brain, such as `vars/NAME`.
pub enum Field<'a> {
    Setting(Section, &'a str),
    Reverted(Section, &'a str),
}

impl<'a> Field<'a> {
    pub fn parse(property: &'a str) -> Option<Self> {
        Some(match property.strip_prefix(REVERTED) {
            Some(rest) => Section::split(rest).map(|(at, name)| Self::Reverted(at, name))?,
            None => Section::split(property).map(|(at, name)| Self::Setting(at, name))?,
        })
    }
}

fn property(name: &str, variant_type: VariantType, hint: PropertyHint, text: &str) -> PropertyInfo {
    let hint = PropertyHintInfo {
        hint,
        hint_string: text.into(),
    };
    PropertyInfo {
        variant_type,
        ..PropertyInfo::new_export::<bool>(name).with_hint_info(hint)
    }
}

impl Mind {
    pub(super) fn files_brain(&self) -> Option<Brain> {
        let resource = self.setup.borrow().brain.clone()?;
        Some(resource.bind().edition().ok()?.brain.clone())
    }

    fn files_value(&self, name: &str) -> Option<Value> {
        let brain = self.files_brain()?;
        Some(brain.vars().find(|var| var.name() == name)?.start())
    }

    /// Settings for variables that the brain lacks are listed too: they are kept through a faulty
    /// edit, and can be reverted after a renaming.
    pub(super) fn fields(&self) -> Vec<PropertyInfo> {
        let brain = self.files_brain();
        let namesakes: Vec<_> = brain.iter().flat_map(|it| self.namesakes(it)).collect();
        let settings = &self.setup.borrow().settings;
        let vars = || brain.iter().flat_map(|brain| brain.vars());
        let mut fields = Vec::new();
        let mut add = |section: Section, name: &str, variant_type, hint, text: &str| {
            let path = format!("{}{name}", section.prefix());
            let mut info = property(&path, variant_type, hint, text);
            info.usage = match settings.get(section, name) {
                Some(_) => PropertyUsageFlags::DEFAULT,
                None => PropertyUsageFlags::EDITOR,
            };
            fields.push(info);
        };
        let stale = |section| {
            let mut listed = settings.list(section);
            listed.retain(|(name, _)| vars().all(|var| var.name() != name));
            listed
        };
        let values = vars().map(|var| (var.name().to_owned(), from_value(var.start())));
        for (name, value) in values.chain(stale(Section::Vars)) {
            add(
                Section::Vars,
                &name,
                value.get_type(),
                PropertyHint::NONE,
                "",
            );
        }
        let names = vars().map(|var| var.name().to_owned());
        for name in names.chain(stale(Section::Bind).into_iter().map(|(name, _)| name)) {
            let namesake = namesakes.iter().find(|(var, _)| *var == name);
            let text = namesake.map_or("not bound".into(), |(_, to)| format!("{to} (by name)"));
            let hint = PropertyHint::PLACEHOLDER_TEXT;
            add(Section::Bind, &name, VariantType::STRING, hint, &text);
        }
        fields.extend(settings.revertible().map(|path| PropertyInfo {
            usage: PropertyUsageFlags::STORAGE,
            ..PropertyInfo::new_export::<bool>(&format!("{REVERTED}{path}"))
        }));
        fields
    }

    pub(super) fn field(&self, field: &Field<'_>) -> Option<Variant> {
        let settings = &self.setup.borrow().settings;
        match *field {
            Field::Reverted(section, name) => {
                Some(settings.is_reverted(section, name).to_variant())
            }
            Field::Setting(section, name) => {
                let living = match section {
                    Section::Vars => self.peek(|agent| agent.get(name).ok()).flatten(),
                    Section::Bind => None,
                };
                let set = living.map(from_value).or(settings.get(section, name));
                set.or_else(|| self.field_default(field))
            }
        }
    }

    pub(super) fn field_default(&self, field: &Field<'_>) -> Option<Variant> {
        match *field {
            Field::Reverted(..) => Some(false.to_variant()),
            Field::Setting(Section::Bind, _) => Some("".to_variant()),
            Field::Setting(Section::Vars, name) => self.files_value(name).map(from_value),
        }
    }

    pub(super) fn set_field(self: &Rc<Self>, field: &Field<'_>, variant: &Variant) -> Outcome {
        match *field {
            Field::Reverted(section, name) => {
                let settings = &mut self.setup.borrow_mut().settings;
                settings.load_reverted(section, name, variant.booleanize());
                Ok(())
            }
            Field::Setting(Section::Bind, name) => {
                self.set_binding(name, &to_text(variant).unwrap_or_default())
            }
            Field::Setting(Section::Vars, name) if self.seat().is_some() => {
                self.set_var(&name.into(), variant)
            }
            Field::Setting(section, name) => {
                let value = (!variant.is_nil())
                    .then(|| to_value_of(name, variant))
                    .transpose()?;
                let value = value.filter(|&value| Some(value) != self.files_value(name));
                self.set_setting(section, name, value.map(from_value));
                Ok(())
            }
        }
    }
}
