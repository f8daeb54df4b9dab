//! A mind's variables, tuning and time scale, in Godot's types.

use std::rc::Rc;

use godot::classes::CanvasItem;
use godot::prelude::*;
use mobmind::{Brain, Crowd, ParamId, SpawnOptions, Value, ValueInfo, ValueType, VarId};

use super::inspector::Field;
use super::settings::Section;
use super::{Mind, Seat, net};
use crate::convert::{self};
use crate::report::{self, Outcome};
use crate::{entity, squad};

/// The library's limit, which a mind must know before it has a crowd.
const MOST_TIME_SCALE: f64 = 1000.0;

impl Mind {
    /// Whether its points are Vector2s: whether the nearest ancestor that has a place is 2D.
    pub(super) fn is_2d(&self) -> bool {
        let mut ancestors = std::iter::successors(self.parent(), |node| node.get_parent());
        let placed = ancestors.find(|node| node.is_class("CanvasItem") || node.is_class("Node3D"));
        placed.is_some_and(|node| node.try_cast::<CanvasItem>().is_ok())
    }

    /// A follower's agent holds its authority's ids.
    pub fn object(&self, id: u64) -> Option<Gd<Object>> {
        if !self.seat().is_some_and(|seat| seat.group.is_following()) {
            return entity::object(id);
        }
        let link = self.link.borrow();
        Some(entity::find(&self.node()?, link.paths.get(&id)?)?.upcast())
    }

    pub fn to_variant(&self, value: Value) -> Variant {
        match value {
            Value::Entity(id) => self.object(id).to_variant(),
            Value::Point(_) => convert::from_value_in(value, self.is_2d()),
            _ => convert::from_value(value),
        }
    }

    /// A value as text, with a node's name for an entity.
    pub fn to_text(&self, value: Value) -> String {
        match value {
            Value::Entity(id) => entity::title(self.object(id)),
            _ => value.to_string(),
        }
    }

    /// As a script would give it, or as a scene does: with a path from this node for an entity.
    pub(super) fn to_value<Id: Copy>(
        &self,
        info: ValueInfo<'_, Id>,
        variant: &Variant,
    ) -> Outcome<Value> {
        if info.value_type() != ValueType::Entity || variant.get_type() != VariantType::NODE_PATH {
            return convert::to_value_for(info, variant);
        }
        let path = variant.to_string();
        match self.node().and_then(|node| entity::find(&node, &path)) {
            Some(node) => Ok(Value::Entity(entity::id_of(&node))),
            None if path.is_empty() => Ok(Value::None),
            None => Err(format!("`{}`: there is no node at `{path}`", info.name()).into()),
        }
    }

    pub(super) fn set_var(self: &Rc<Self>, name: &StringName, value: &Variant) -> Outcome {
        if self.seat.borrow().is_none() && self.is_scripted() {
            self.blackboard().set(name, value);
            return Ok(());
        }
        let Some(Seat { group, agent }) = self.start()? else {
            return self.refuse_while_starting();
        };
        let (var, kind) = match group.var(name) {
            Ok(found) => found,
            Err(_) if self.is_scripted() => {
                self.blackboard().set(name, value);
                return Ok(());
            }
            Err(unknown) => return Err(unknown),
        };
        let value = match convert::to_plain_value(kind, value) {
            Some(value) => value,
            None => self.to_value(group.crowd().brain().var_info(var)?, value)?,
        };
        if let Some(mut crowd) = group.deciding() {
            crowd.set(agent, var, value)?;
        }
        if squad::are_in_use() && !group.is_following() {
            self.share(var, value);
        }
        self.write_binding(var);
        Ok(())
    }

    pub(super) fn get_var(self: &Rc<Self>, name: &StringName) -> Outcome<Variant> {
        if self.is_scripted() {
            let value = self.blackboard().get(name);
            return value.ok_or_else(|| format!("the blackboard has no `{name}`").into());
        }
        self.start()?;
        net::review(self);
        self.forget_freed_entities();
        self.read_bindings_even_if_finished();
        let Some(Seat { group, agent }) = self.seat() else {
            let field = Field::Setting(Section::Vars, &name.to_string());
            return Ok(self.field(&field).unwrap_or_default());
        };
        let (var, crowd) = (group.var(name)?.0, group.crowd());
        Ok(self.to_variant(match crowd.get(agent, var) {
            Ok(value) => value,
            Err(_) => crowd.brain().var_info(var)?.start(),
        }))
    }

    /// The place of a choice among the names of its variable or param.
    pub(super) fn get_enum(self: &Rc<Self>, name: &StringName) -> Outcome<Option<i64>> {
        self.prepare()?;
        let found = self.peek(|agent| convert::choice_index(agent, &name.to_string()));
        found.transpose()
    }

    pub(super) fn forget_freed_entities(&self) {
        if let Some(Seat { group, agent }) = &*self.seat.borrow()
            && let Some(vars) = &*group.entity_vars.borrow()
            && let Some(mut crowd) = group.deciding()
        {
            entity::sweep_agent(&mut crowd, *agent, vars);
        }
    }

    pub(super) fn get_param(&self, name: &str) -> Outcome<Variant> {
        let brain = self.files_brain().ok_or("only a brain file has params")?;
        brain.param(name)?;
        let field = Field::Setting(Section::Params, name);
        Ok(self.field(&field).unwrap_or_default())
    }

    /// With null, the brain's value applies again. It does not start the mind.
    pub(super) fn tune(&self, name: &str, variant: &Variant) -> Outcome {
        let seat = self.seat();
        let living = seat.as_ref().map(|seat| seat.group.crowd().brain().clone());
        let brain = living.or_else(|| self.files_brain());
        let brain = brain.ok_or("only a brain file has params")?;
        let param = brain.param(name)?;
        let value = (!variant.is_nil()).then(|| self.checked_param(&brain, name, variant));
        let value = value.transpose()?;
        if let Some(Seat { group, agent }) = seat
            && let Some(mut crowd) = group.deciding().filter(|it| it.contains(agent))
        {
            match value {
                Some((_, value)) => crowd.tune(agent, param, value)?,
                None => crowd.untune(agent, param)?,
            }
        }
        self.set_setting(Section::Params, name, value.map(|_| variant.clone()));
        Ok(())
    }

    pub(super) fn time_scale(&self) -> f64 {
        let asked = self.setup.borrow().time_scale.unwrap_or(1.0);
        let living = self.peek(|agent| agent.time_scale());
        // A restore or an authority may have changed it.
        living
            .filter(|&it| it != asked as f32)
            .map_or(asked, f64::from)
    }

    pub(super) fn set_time_scale(&self, scale: f64) -> Outcome {
        if !(0.0..=MOST_TIME_SCALE).contains(&scale) {
            return Err(format!("time_scale is from 0 to {MOST_TIME_SCALE}, not {scale}").into());
        }
        self.setup.borrow_mut().time_scale = Some(scale);
        if let Some(Seat { group, agent }) = self.seat()
            && let Some(mut crowd) = group.deciding().filter(|it| it.contains(agent))
        {
            crowd.set_time_scale(agent, scale as f32)?;
        }
        Ok(())
    }

    pub(super) fn checked_var(
        &self,
        brain: &Brain,
        name: &str,
        variant: &Variant,
    ) -> Outcome<(VarId, Value)> {
        let info = brain.var_info(name)?;
        Ok((info.id(), self.to_value(info, variant)?))
    }

    pub(super) fn checked_param(
        &self,
        brain: &Brain,
        name: &str,
        variant: &Variant,
    ) -> Outcome<(ParamId, Value)> {
        let info = brain.param_info(name)?;
        let value = self.to_value(info, variant)?;
        // Only a crowd knows what a param that sets a duration can be.
        Crowd::new(brain).set_param(info.id(), value)?;
        Ok((info.id(), value))
    }

    /// One faulty setting is warned of, and does not keep the enemy from starting.
    fn checked_settings<T>(
        &self,
        section: Section,
        check: impl Fn(&str, &Variant) -> Outcome<T>,
    ) -> Vec<T> {
        let settings = self.setup.borrow().settings.list(section);
        let checked = settings.iter().map(|(name, value)| check(name, value));
        let warn = |fault| report::warning(&self.place(), fault);
        checked.filter_map(|it| it.map_err(warn).ok()).collect()
    }

    /// The scene's starting values, then those of the bound properties.
    pub(super) fn starting_values(&self, brain: &Brain) -> Vec<(VarId, Value)> {
        let check = |name: &str, value: &Variant| self.checked_var(brain, name, value);
        let mut values = self.checked_settings(Section::Vars, check);
        values.extend(self.bound_values());
        values
    }

    pub(super) fn starting_params(&self, brain: &Brain) -> Vec<(ParamId, Value)> {
        let check = |name: &str, value: &Variant| self.checked_param(brain, name, value);
        self.checked_settings(Section::Params, check)
    }

    pub(super) fn spawn_options(
        &self,
        vars: Vec<(VarId, Value)>,
        params: Vec<(ParamId, Value)>,
    ) -> SpawnOptions {
        let mut options = SpawnOptions::new();
        for (var, value) in vars {
            options = options.set(var, value);
        }
        for (param, value) in params {
            options = options.tune(param, value);
        }
        let setup = self.setup.borrow();
        if squad::are_in_use() {
            options = options.squad(&setup.squad);
        }
        options
            .seed(convert::to_seed(setup.seed.unwrap_or(-1)))
            .time_scale(setup.time_scale.unwrap_or(1.0) as f32)
    }
}
