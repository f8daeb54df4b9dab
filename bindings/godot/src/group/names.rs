//! The names of a group's states and variables, as scripts give and get them on every frame.

use godot::prelude::*;
use mobmind::{StateId, ValueType, VarId};
use rustc_hash::FxHashMap;

use super::Group;
use crate::report::Outcome;
use crate::{entity, squad};

/// Names in Godot's types, made once.
#[derive(Default)]
pub struct Names {
    paths: FxHashMap<StateId, (GString, Variant)>,
    states: FxHashMap<Box<[char]>, StateId>,
    vars: Vec<(StringName, VarId, ValueType)>,
}

impl Group {
    pub fn path(&self, state: StateId) -> Variant {
        self.names
            .borrow()
            .paths
            .get(&state)
            .map(|path| path.1.clone())
            .unwrap_or_default()
    }

    pub fn var(&self, name: &StringName) -> Outcome<(VarId, ValueType)> {
        let names = self.names.borrow();
        if let Some(&(_, var, kind)) = names.vars.iter().find(|(own, ..)| own == name) {
            return Ok((var, kind));
        }
        let crowd = self.crowd();
        let info = crowd.brain().var_info(&name.to_string())?;
        Ok((info.id(), info.value_type()))
    }

    pub(super) fn learn_names(&self) {
        let (crowd, mut names) = (self.crowd(), self.names.borrow_mut());
        let states = crowd.brain().states();
        names.paths = states
            .map(|state| (state.id(), (state.path().into(), state.path().to_variant())))
            .collect();
        names.states.clear();
        names.vars = crowd
            .brain()
            .vars()
            .map(|var| (var.name().into(), var.id(), var.value_type()))
            .collect();
        self.squad_use.replace(squad::Use::of(crowd.brain()));
        self.entity_vars.replace(entity::vars_of(crowd.brain()));
        self.uses_body.set(crowd.brain().uses_body());
    }

    pub fn path_text(&self, state: StateId) -> GString {
        let names = self.names.borrow();
        names
            .paths
            .get(&state)
            .map(|path| path.0.clone())
            .unwrap_or_default()
    }

    /// `find` is asked once for each spelling. Enum values differ from mind to mind, and are not kept.
    pub fn state(
        &self,
        name: &Variant,
        find: impl FnOnce() -> Outcome<StateId>,
    ) -> Outcome<StateId> {
        let text: GString = match name.get_type() {
            VariantType::STRING => name.to(),
            VariantType::STRING_NAME => GString::from(&name.to::<StringName>()),
            _ => return find(),
        };
        if let Some(&state) = self.names.borrow().states.get(text.chars()) {
            return Ok(state);
        }
        let state = find()?;
        self.names
            .borrow_mut()
            .states
            .insert(text.chars().into(), state);
        Ok(state)
    }
}
