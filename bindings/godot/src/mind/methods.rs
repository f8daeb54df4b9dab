//! The script methods that tasks are named after.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::prelude::*;

use super::bindings::scripts_of;
use crate::spelling::is_alike;

#[derive(Clone)]
pub struct Method {
    pub name: StringName,
    /// How many parameters it has for a task's arguments.
    pub parameters: usize,
    /// Whether a `MobTask` follows those.
    pub takes_task: bool,
}

/// By script and task, since listing a script's methods takes long.
#[derive(Default)]
pub struct Methods(RefCell<HashMap<(InstanceId, String), Option<Method>>>);

impl Methods {
    pub fn find(&self, node: &Gd<Node>, task: &str) -> Option<Method> {
        let key = (node.get_script()?.instance_id(), task.to_owned());
        let mut known = self.0.borrow_mut();
        known.entry(key).or_insert_with(|| find(node, task)).clone()
    }

    pub fn forget(&self) {
        self.0.take();
    }
}

/// The methods of a node's script, and of the scripts that it extends.
fn declared(node: &Gd<Node>) -> Vec<VarDictionary> {
    let lists: Vec<_> = scripts_of(node)
        .map(|it| it.get_script_method_list())
        .collect();
    lists.iter().flat_map(Array::iter_shared).collect()
}

pub fn names(node: &Gd<Node>) -> Vec<String> {
    declared(node).iter().map(name).collect()
}

fn name(info: &VarDictionary) -> String {
    info.get_or_nil("name").to_string()
}

/// Only a script's own methods count: a task `play` or `hide` is not the engine's.
pub fn find(node: &Gd<Node>, task: &str) -> Option<Method> {
    let declared = declared(node);
    let all = || declared.iter().cloned();
    let alike = |info: &VarDictionary| !name(info).starts_with('_') && is_alike(&name(info), task);
    let info = all()
        .find(|info| name(info) == task)
        .or_else(|| all().find(alike))?;
    let parameters: AnyArray = info.get_or_nil("args").try_to().ok()?;
    let last = parameters
        .iter_shared()
        .last()
        .and_then(|it| it.try_to::<VarDictionary>().ok());
    let is_task = |it: VarDictionary| {
        it.get_or_nil("class_name").to_string() == "MobTask" || name(&it) == "task"
    };
    let takes_task = last.is_some_and(is_task);
    Some(Method {
        name: StringName::from(&name(&info)),
        parameters: parameters.len() - usize::from(takes_task),
        takes_task,
    })
}
