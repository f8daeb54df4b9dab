//! States and hooks that come from scripts: `add_state`, `use_enum` and `MobState` nodes.

use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Brain, Diagnostics, StateId};

use super::Mind;
use super::hook::Hook;
use crate::convert::to_text;
use crate::report::{self, Outcome};
use crate::spelling::{ends_alike, is_alike};
use crate::state::MobState;

pub const NO_STATES: &str = "this MobMind has no states: give it a brain or MobState children, or call add_state() or use_enum()";

#[derive(Default)]
pub struct StateHooks {
    pub update: Option<Hook>,
    pub enter: Option<Hook>,
    pub exit: Option<Hook>,
    pub suspend: Option<Hook>,
    pub resume: Option<Hook>,
}

impl StateHooks {
    fn of_node(node: &Gd<Node>) -> Self {
        Self {
            update: Hook::method(node, "update"),
            enter: Hook::method(node, "enter"),
            exit: Hook::method(node, "exit"),
            suspend: Hook::method(node, "suspend"),
            resume: Hook::method(node, "resume"),
        }
    }
}

#[derive(Clone, Default)]
pub struct Enumeration {
    pub members: Vec<(String, i64)>,
    pub next_state: Option<Hook>,
    pub transition: Option<Hook>,
    pub tick: Option<Hook>,
}

pub fn enum_members(states: &AnyDictionary) -> Outcome<Vec<(String, i64)>> {
    let member = |(name, value): (Variant, Variant)| Some((to_text(&name)?, value.try_to().ok()?));
    let members: Option<Vec<_>> = states.iter_shared().map(member).collect();
    members
        .filter(|members| !members.is_empty())
        .ok_or_else(|| "use_enum() takes an enum with at least one member".into())
}

/// A mind's hooks, by the states of the brain that it runs.
#[derive(Default)]
pub struct Attached {
    pub hooks: HashMap<StateId, Vec<Rc<StateHooks>>>,
    pub enumeration: Enumeration,
    enum_values: Vec<(StateId, i64)>,
}

impl Attached {
    pub fn enum_state(&self, value: i64) -> Option<StateId> {
        self.enum_values
            .iter()
            .find(|member| member.1 == value)
            .map(|member| member.0)
    }

    /// The value of a state, or of its nearest ancestor that has one.
    pub fn enum_value(&self, brain: &Brain, state: StateId) -> Option<i64> {
        let mut lineage =
            std::iter::successors(brain.state_info(state).ok(), |state| state.parent());
        lineage.find_map(|state| {
            Some(
                self.enum_values
                    .iter()
                    .find(|member| member.0 == state.id())?
                    .1,
            )
        })
    }
}

/// A state by its name as the brain spells it, or else as a node or an enum would.
pub fn find_state(brain: &Brain, name: &str) -> Outcome<StateId> {
    brain.state(name).or_else(|unknown| {
        let (ending, is_full) = (name.trim_start_matches('.'), name.starts_with('.'));
        // `WindUp` is `wind_up` before it is `windup`.
        let snake: Vec<_> = name
            .split('.')
            .map(|part| GString::from(part).to_snake_case().to_string())
            .collect();
        if let Ok(state) = brain.state(&snake.join(".")) {
            return Ok(state);
        }
        let whole = brain.states().filter(|it| is_alike(it.path(), ending));
        let mut found: Vec<_> = whole.collect();
        if found.is_empty() && !is_full {
            found.extend(brain.states().filter(|it| ends_alike(it.path(), ending)));
        }
        match found[..] {
            [only] => Ok(only.id()),
            [] => Err(unknown.into()),
            _ => {
                let paths: Vec<_> = found.iter().map(|state| state.path()).collect();
                Err(format!("`{name}` could be any of {paths:?}").into())
            }
        }
    })
}

fn build(paths: &[String], initial: &str) -> Result<Brain, Diagnostics> {
    let mut builder = Brain::builder("script");
    for path in paths {
        builder = builder.state(path, |state| state);
    }
    let mut inner = initial;
    while let Some((outer, child)) = inner.rsplit_once('.') {
        builder = builder.state(outer, |state| state.initial(child));
        inner = outer;
    }
    if !inner.is_empty() {
        builder = builder.root(|root| root.initial(inner));
    }
    builder.build()
}

impl Mind {
    pub(super) fn is_scripted(&self) -> bool {
        self.setup.borrow().brain.is_none()
    }

    pub(super) fn state_nodes(&self) -> Vec<(String, Gd<Node>)> {
        self.node().iter().flat_map(MobState::below).collect()
    }

    pub(super) fn scripted_paths(&self) -> Vec<String> {
        let setup = self.setup.borrow();
        let members = setup
            .enumeration
            .iter()
            .flat_map(|it| &it.members)
            .map(|it| it.0.clone());
        let nodes = self.state_nodes().into_iter().map(|(path, _)| path);
        nodes
            .chain(members)
            .chain(setup.states.iter().map(|it| it.0.clone()))
            .collect()
    }

    pub(super) fn scripted_brain(&self) -> Outcome<Brain> {
        let paths = self.scripted_paths();
        if paths.is_empty() {
            return Err(NO_STATES.into());
        }
        // The places in these faults are in a file that the script never sees.
        let messages = |faults: Diagnostics| {
            faults
                .iter()
                .map(|it| it.message())
                .collect::<Vec<_>>()
                .join("; ")
        };
        let brain = build(&paths, "").map_err(messages)?;
        match self.setup.borrow().initial_state.as_str() {
            "" => Ok(brain),
            name => {
                let initial = self
                    .state(&brain, &name.to_variant())
                    .map_err(|fault| format!("initial_state: {fault}"))?;
                Ok(build(&paths, brain.path(initial)).map_err(messages)?)
            }
        }
    }

    pub(super) fn add_state(self: &Rc<Self>, name: String, hooks: StateHooks) -> Outcome {
        let brain = self.seat().map(|seat| seat.group.crowd().brain().clone());
        let known = brain.map(|brain| find_state(&brain, &name));
        let is_new = match known {
            Some(Err(unknown)) if !self.is_scripted() => return Err(unknown),
            known => !matches!(known, Some(Ok(_))),
        };
        self.setup.borrow_mut().states.push((name, Rc::new(hooks)));
        if !is_new {
            self.attach();
            return Ok(());
        }
        self.change_seat()
            .inspect_err(|_| drop(self.setup.borrow_mut().states.pop()))
    }

    pub(super) fn use_enum(self: &Rc<Self>, enumeration: Enumeration) -> Outcome {
        let before = self
            .setup
            .borrow_mut()
            .enumeration
            .replace(Rc::new(enumeration));
        self.change_seat()
            .inspect_err(|_| self.setup.borrow_mut().enumeration = before)
    }

    /// Matches hooks to the brain that it now runs, and reports those that fit nothing.
    pub fn attach(&self) {
        let Some(seat) = self.seat() else { return };
        let brain = seat.group.crowd().brain().clone();
        let find = |name: &str| {
            let state = brain
                .state(&format!(".{name}"))
                .or_else(|_| find_state(&brain, name));
            state
                .map_err(|unknown| report::error(&self.place(), unknown))
                .ok()
        };
        let (setup, mut queue) = (self.setup.borrow(), seat.group.hooks.borrow_mut());
        let mut attached = Attached::default();
        let nodes = self.state_nodes().into_iter();
        let nodes = nodes.map(|(path, node)| (path, Rc::new(StateHooks::of_node(&node))));
        for (name, hooks) in nodes.chain(setup.states.iter().cloned()) {
            let Some(state) = find(&name) else { continue };
            if hooks.update.is_some() {
                queue.watch_updates(state);
            }
            attached.hooks.entry(state).or_default().push(hooks);
        }
        if let Some(given) = &setup.enumeration {
            let values = given
                .members
                .iter()
                .filter_map(|(name, value)| Some((find(name)?, *value)));
            attached.enum_values = values.collect();
            attached.enumeration = Enumeration {
                members: Vec::new(),
                next_state: given
                    .next_state
                    .clone()
                    .or_else(|| self.owners_method("get_next_state")),
                transition: given
                    .transition
                    .clone()
                    .or_else(|| self.owners_method("transition_state")),
                tick: given
                    .tick
                    .clone()
                    .or_else(|| self.owners_method("tick_physics")),
            };
            // The root's update comes before all others, and the tick after them.
            queue.watch_updates(brain.root().id());
            queue.watch_ticks();
        }
        self.attached.replace(Rc::new(attached));
    }

    /// The nodes whose scripts set this mind up: itself, its parent and its scene's root.
    pub(super) fn owners(&self) -> Vec<Gd<Node>> {
        let around = |node: Gd<Node>| [Some(node.clone()), node.get_parent(), node.get_owner()];
        self.node().into_iter().flat_map(around).flatten().collect()
    }

    fn owners_method(&self, name: &str) -> Option<Hook> {
        self.owners()
            .iter()
            .find_map(|node| Hook::method(node, name))
    }
}
