//! What a binding names: a property or a method, of the parent or of a node that it can reach.

use std::cell::Cell;

use godot::classes::Script;
use godot::prelude::*;

use super::property;
use crate::convert::type_name;
use crate::mind::hook::try_call;
use crate::report::Outcome;
use crate::spelling::is_alike;

/// Only a method that asks something is bound by its name alone, since it is called in each step.
const QUESTIONS: [&str; 3] = ["is_", "has_", "can_"];

pub struct Source {
    /// A property, then the parts of it.
    members: Vec<StringName>,
    method: Option<StringName>,
    /// From the parent. None for the parent itself.
    path: Option<NodePath>,
    /// Whether `path` has ever led to a node, so that its absence is no slip.
    was_found: Cell<bool>,
    /// Whether the property is known to exist, so that null is its value and not a slip.
    is_vetted: Cell<bool>,
}

impl Source {
    /// Reads `health`, `velocity:x`, `is_on_floor()`, `$Shield` or `$Ray.is_colliding()`.
    pub fn parse(text: &str, parent: &Gd<Node>) -> Self {
        let (path, members) = split_node(text, parent);
        let mut members: Vec<_> = members
            .split([':', '.'])
            .filter(|member| !member.is_empty())
            .collect();
        let method = members.pop_if(|last| last.ends_with("()"));
        Self {
            members: members.into_iter().map(StringName::from).collect(),
            method: method.map(|call| call.trim_end_matches("()").into()),
            path: path.map(NodePath::from),
            was_found: Cell::default(),
            is_vetted: Cell::default(),
        }
    }

    /// Its value, which is null while a node on the way is absent.
    ///
    /// # Safety
    ///
    /// `parent` must not have been freed.
    #[allow(unsafe_code)]
    pub unsafe fn get(&self, parent: &Gd<Node>) -> Outcome<Variant> {
        let other;
        let holder = if self.path.is_none() {
            parent
        } else if let Some(node) = self.holder(parent) {
            other = node;
            &other
        } else {
            let may_be_absent = self.is_node() || self.was_found.get();
            return may_be_absent
                .then(Variant::nil)
                .ok_or_else(|| self.no_node().into());
        };
        let mut value = match self.members.first() {
            // SAFETY: the caller vouches for the parent, and another node has just been looked up.
            Some(name) => unsafe { crate::direct::get(holder, name) },
            None => holder.to_variant(),
        };
        if value.is_nil() && !self.is_vetted.replace(true) && holder.is_instance_valid() {
            self.vet(holder)?;
        }
        for name in self.members.iter().skip(1) {
            if !is_absent(&value) {
                let lacking = || format!("{} has no `{name}`", type_name(&value));
                value = property::member(&value, name).ok_or_else(lacking)?;
            }
        }
        match &self.method {
            _ if is_absent(&value) => Ok(Variant::nil()),
            Some(method) => try_call(&value, method, &[])
                .ok_or_else(|| format!("there is no method `{method}` without arguments").into()),
            None => Ok(value),
        }
    }

    /// Does nothing to a method, or to a node that is absent.
    pub fn set(&self, parent: &Gd<Node>, value: &Variant) {
        let Some(mut holder) = self.holder(parent).filter(|_| self.is_writable()) else {
            return;
        };
        match &self.members[..] {
            [name] => holder.set(name, value),
            path => {
                let path: Vec<_> = path.iter().map(ToString::to_string).collect();
                holder.set_indexed(&path.join(":"), value);
            }
        }
    }

    pub fn is_writable(&self) -> bool {
        self.method.is_none() && !self.is_node()
    }

    /// Whether null may stand for a node on the way, rather than for the value at the end.
    pub fn is_indirect(&self) -> bool {
        self.path.is_some() || self.method.is_some() || self.members.len() > 1
    }

    /// Finds what is missing without running a script, as the editor must.
    pub fn check(&self, parent: &Gd<Node>) -> Outcome {
        let holder = self.holder(parent).ok_or_else(|| self.no_node())?;
        match (self.members.first(), &self.method) {
            (Some(head), _) if !has_property(&holder, &head.to_string()) => self.no_property(head),
            (None, Some(method)) if !has_method(&holder, &method.to_string()) => {
                Err(format!("{} has no method `{method}`", self.holder_name()).into())
            }
            _ => Ok(()),
        }
    }

    #[cold]
    fn vet(&self, holder: &Gd<Node>) -> Outcome {
        match self.members.first() {
            Some(head) if property::member(&holder.to_variant(), head).is_none() => {
                self.no_property(head)
            }
            _ => Ok(()),
        }
    }

    fn no_property(&self, name: &StringName) -> Outcome {
        Err(format!("{} has no property `{name}`", self.holder_name()).into())
    }

    fn is_node(&self) -> bool {
        self.members.is_empty() && self.method.is_none()
    }

    fn holder(&self, parent: &Gd<Node>) -> Option<Gd<Node>> {
        let Some(path) = &self.path else {
            return Some(parent.clone());
        };
        let node = parent.get_node_or_null(path)?;
        self.was_found.set(true);
        Some(node)
    }

    fn holder_name(&self) -> String {
        let path = self.path.as_ref();
        path.map_or("the parent".into(), |path| format!("`{path}`"))
    }

    fn no_node(&self) -> String {
        format!("the parent has no node {}", self.holder_name())
    }
}

fn is_absent(value: &Variant) -> bool {
    match value.get_type() {
        VariantType::NIL => true,
        VariantType::OBJECT => !value.booleanize(),
        _ => false,
    }
}

/// The node's path, if there is one, and the rest.
fn split_node<'a>(text: &'a str, parent: &Gd<Node>) -> (Option<&'a str>, &'a str) {
    let unmarked = text.strip_prefix('$').unwrap_or(text);
    // The dots of `../Other` belong to the path.
    let begins_member = |&(at, sign): &(usize, &str)| {
        sign == ":" || !(unmarked[..at].is_empty() || unmarked[..at].ends_with(['.', '/']))
    };
    let end = unmarked.match_indices([':', '.']).find(begins_member);
    let (path, members) = unmarked.split_at(end.map_or(unmarked.len(), |(at, _)| at));
    let path = path.trim_matches('"');
    let is_node = text.starts_with(['$', '%'])
        || !path.is_empty() && parent.has_node(path) && !has_property(parent, path);
    if is_node {
        (Some(path), members)
    } else {
        (None, text)
    }
}

pub fn scripts_of(node: &Gd<Node>) -> impl Iterator<Item = Gd<Script>> + use<> {
    std::iter::successors(node.get_script(), |script| script.get_base_script())
}

fn names(list: Array<VarDictionary>) -> Vec<String> {
    let infos = list.iter_shared();
    infos
        .map(|info| info.get_or_nil("name").to_string())
        .collect()
}

// In the editor, a node shows only its script's exported properties, so the script is asked too.
fn script_properties(node: &Gd<Node>) -> impl Iterator<Item = String> + use<> {
    scripts_of(node).flat_map(|script| names(script.get_script_property_list()))
}

fn has_property(node: &Gd<Node>, name: &str) -> bool {
    script_properties(node).any(|own| own == name)
        || names(node.get_property_list())
            .iter()
            .any(|own| own == name)
}

fn has_method(node: &Gd<Node>, name: &str) -> bool {
    let mut scripted = scripts_of(node).flat_map(|script| names(script.get_script_method_list()));
    node.has_method(name) || scripted.any(|own| own == name)
}

/// The members of a parent that variables can be bound to by their names alone.
pub struct Namesakes {
    parent: Gd<Node>,
    properties: Vec<String>,
}

impl Namesakes {
    pub fn of(parent: &Gd<Node>) -> Self {
        Self {
            parent: parent.clone(),
            properties: script_properties(parent).collect(),
        }
    }

    pub fn find(&self, name: &str) -> Option<String> {
        let own = || self.properties.iter();
        let alike = || own().find(|own| !own.starts_with('_') && is_alike(own, name));
        if let Some(property) = own().find(|own| *own == name).or_else(alike) {
            return Some(property.clone());
        }
        let is_question = QUESTIONS.iter().any(|start| name.starts_with(start));
        let spellings = [
            name.into(),
            GString::from(name).to_pascal_case().to_string(),
        ];
        let method = spellings
            .into_iter()
            .find(|method: &String| is_question && has_method(&self.parent, method))?;
        Some(format!("{method}()"))
    }
}
