//! The brain's variables and params as properties.

use std::rc::Rc;

use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyHintInfo, PropertyInfo, PropertyUsageFlags};
use mobmind::{Brain, Value, ValueInfo, ValueType};

use super::Mind;
use super::settings::Section;
use crate::convert::{to_text, to_value_for};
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

fn property(section: Section, name: &str, variant_type: VariantType) -> PropertyInfo {
    PropertyInfo {
        variant_type,
        usage: PropertyUsageFlags::EDITOR,
        ..PropertyInfo::new_export::<bool>(&format!("{}{name}", section.prefix()))
    }
}

fn hint(hint: PropertyHint, text: &str) -> PropertyHintInfo {
    PropertyHintInfo {
        hint,
        hint_string: text.into(),
    }
}

/// A range is only for the slider, so a figure outside it can still be typed.
fn slider<Id: Copy>(info: ValueInfo<'_, Id>, step: &str) -> PropertyHintInfo {
    match (info.min(), info.max()) {
        (Some(min), Some(max)) if min.is_finite() && max.is_finite() => {
            let text = format!("{min},{max},{step},or_greater,or_less,prefer_slider");
            hint(PropertyHint::RANGE, &text)
        }
        _ => PropertyHintInfo::none(),
    }
}

fn typed_property<Id: Copy>(
    section: Section,
    info: ValueInfo<'_, Id>,
    is_2d: bool,
) -> PropertyInfo {
    let of = |variant_type| property(section, info.name(), variant_type);
    match info.value_type() {
        ValueType::Flag => of(VariantType::BOOL),
        ValueType::Int => of(VariantType::INT).with_hint_info(slider(info, "1")),
        ValueType::Choice => {
            let names: Vec<_> = info.choices().iter().map(|name| name.as_str()).collect();
            of(VariantType::STRING).with_hint_info(hint(PropertyHint::ENUM, &names.join(",")))
        }
        ValueType::Entity => of(VariantType::NODE_PATH),
        // Unticked, it is `none`.
        ValueType::Point => PropertyInfo {
            usage: PropertyUsageFlags::EDITOR | PropertyUsageFlags::CHECKABLE,
            ..of(if is_2d {
                VariantType::VECTOR2
            } else {
                VariantType::VECTOR3
            })
        },
        _ => of(VariantType::FLOAT).with_hint_info(slider(info, "0.001")),
    }
}

/// What the file starts a variable or a param with, and what a setting for it would amount to.
fn start_and_value(
    brain: &Brain,
    section: Section,
    name: &str,
    variant: &Variant,
) -> Option<(Value, Option<Value>)> {
    fn of<Id: Copy>(info: ValueInfo<'_, Id>, variant: &Variant) -> (Value, Option<Value>) {
        (info.start(), to_value_for(info, variant).ok())
    }
    match section {
        Section::Vars => Some(of(brain.var_info(name).ok()?, variant)),
        Section::Params => Some(of(brain.param_info(name).ok()?, variant)),
        Section::Bind | Section::Senses => None,
    }
}

impl Mind {
    pub(super) fn files_brain(&self) -> Option<Brain> {
        let resource = self.setup.borrow().brain.clone()?;
        Some(resource.bind().edition().ok()?.brain.clone())
    }

    fn brains_fields(&self, brain: &Brain) -> Vec<PropertyInfo> {
        let (is_2d, namesakes) = (self.is_2d(), self.namesakes(brain));
        let params = brain
            .params()
            .map(|it| typed_property(Section::Params, it, is_2d));
        let vars = brain.vars().map(|var| {
            let mut field = typed_property(Section::Vars, var, is_2d);
            if var.is_reading() {
                field.usage = PropertyUsageFlags::NONE;
            }
            field
        });
        let bindings = brain.vars().map(|var| {
            let namesake = namesakes.iter().find(|(name, _)| name == var.name());
            let text = namesake.map_or("not bound".into(), |(_, to)| format!("{to} (by name)"));
            property(Section::Bind, var.name(), VariantType::STRING)
                .with_hint_info(hint(PropertyHint::PLACEHOLDER_TEXT, &text))
        });
        let senses = brain.senses().map(|sense| {
            let group = format!("the group {}", sense.group());
            property(Section::Senses, sense.name(), VariantType::STRING)
                .with_hint_info(hint(PropertyHint::PLACEHOLDER_TEXT, &group))
        });
        params.chain(senses).chain(vars).chain(bindings).collect()
    }

    /// Settings that the brain has no use for are listed too: they are kept through a faulty edit,
    /// and can be reverted after a renaming.
    pub(super) fn fields(&self) -> Vec<PropertyInfo> {
        let known = self.files_brain().map(|brain| self.brains_fields(&brain));
        let (mut fields, settings) = (known.unwrap_or_default(), &self.setup.borrow().settings);
        for section in Section::ALL {
            for (name, value) in settings.list(section) {
                let stale = property(section, &name, value.get_type());
                let is_it = |field: &PropertyInfo| field.property_name == stale.property_name;
                let at = fields.iter().position(is_it).unwrap_or_else(|| {
                    fields.push(stale);
                    fields.len() - 1
                });
                fields[at].usage |= PropertyUsageFlags::STORAGE;
            }
        }
        fields.extend(settings.revertible().map(|path| PropertyInfo {
            usage: PropertyUsageFlags::STORAGE,
            ..PropertyInfo::new_export::<bool>(&format!("{REVERTED}{path}"))
        }));
        fields
    }

    pub(super) fn field(&self, field: &Field<'_>) -> Option<Variant> {
        let settings = &self.setup.borrow().settings;
        let (section, name) = match *field {
            Field::Reverted(at, name) => return Some(settings.is_reverted(at, name).to_variant()),
            Field::Setting(section, name) => (section, name),
        };
        let living = self.peek(|agent| match section {
            Section::Vars => agent.get(name).ok(),
            Section::Params => agent.param(name).ok(),
            Section::Bind | Section::Senses => None,
        });
        if let Some(value) = living.flatten() {
            return Some(self.to_variant(value));
        }
        let Some(set) = settings.get(section, name) else {
            return self.field_default(field);
        };
        let brain = self.files_brain();
        Some(
            match brain.and_then(|it| start_and_value(&it, section, name, &set)?.1) {
                Some(value) => self.to_variant(value),
                None => set
                    .try_to::<i64>()
                    .map_or(set, |it| (it as f64).to_variant()),
            },
        )
    }

    pub(super) fn field_default(&self, field: &Field<'_>) -> Option<Variant> {
        match *field {
            Field::Reverted(..) => Some(false.to_variant()),
            Field::Setting(Section::Bind | Section::Senses, _) => Some("".to_variant()),
            Field::Setting(Section::Vars, name) => {
                Some(self.to_variant(self.files_brain()?.var_info(name).ok()?.start()))
            }
            Field::Setting(Section::Params, name) => {
                let resource = self.setup.borrow().brain.clone()?;
                let crowd = resource.bind().edition().ok()?.crowd();
                Some(self.to_variant(crowd.param(name).ok()?))
            }
        }
    }

    pub(super) fn set_field(self: &Rc<Self>, field: &Field<'_>, variant: &Variant) -> Outcome {
        match *field {
            Field::Reverted(section, name) => {
                let settings = &mut self.setup.borrow_mut().settings;
                settings.load_reverted(section, name, variant.booleanize());
            }
            Field::Setting(Section::Bind, name) => {
                self.set_binding(name, &to_text(variant).unwrap_or_default())?;
            }
            Field::Setting(Section::Senses, name) => {
                self.set_sense_group(name, &to_text(variant).unwrap_or_default());
            }
            Field::Setting(Section::Vars, name) if self.seat().is_some() => {
                self.set_var(&name.into(), variant)?;
            }
            Field::Setting(Section::Params, name) if self.seat().is_some() => {
                self.tune(name, variant)?
            }
            Field::Setting(section, name) => {
                let brain = self.files_brain();
                let values = brain.and_then(|it| start_and_value(&it, section, name, variant));
                let is_unset = variant.is_nil()
                    || variant.try_to::<NodePath>().is_ok_and(|it| it.is_empty())
                    || values.is_some_and(|(start, value)| value == Some(start));
                self.set_setting(section, name, (!is_unset).then(|| variant.clone()));
            }
        }
        Ok(())
    }
}
