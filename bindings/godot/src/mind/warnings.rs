//! The warnings of the Scene dock.

use godot::init::is_editor_hint;
use godot::prelude::*;
use mobmind::{Brain, Error};

use super::bindings::{Source, scripts_of};
use super::scripts::find_state;
use super::settings::Section;
use super::tasks::no_method;
use super::{Mind, methods};
use crate::report::Outcome;

fn fault<T>(what: &str, outcome: Outcome<T>) -> Option<String> {
    outcome.err().map(|fault| format!("{what}{fault}"))
}

impl Mind {
    pub(super) fn update_warnings(&self) {
        if let Some(node) = self
            .node()
            .filter(|node| is_editor_hint() && node.is_inside_tree())
        {
            node.callable("update_configuration_warnings")
                .call_deferred(&[]);
        }
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let setup = self.setup.borrow();
        let mut faults = Vec::new();
        let Some(resource) = &setup.brain else {
            if !self.do_scripts_mention(&["add_state", "use_enum"]) {
                faults.extend(fault("", self.scripted_brain()));
            }
            return faults;
        };
        if !setup.initial_state.is_empty() {
            faults.push("initial_state: the brain file chooses the initial state".into());
        }
        if let Some(brain) = self.files_brain() {
            for (path, _) in self.state_nodes() {
                faults.extend(fault("MobState: ", find_state(&brain, &path)));
            }
            faults.extend(self.setting_faults(&brain));
            faults.extend(self.task_faults(&brain));
            faults.extend(self.cue_faults(&brain));
            faults.extend(self.animation_faults(&brain));
        }
        let of_brain = resource.bind().get_warnings();
        faults.extend(of_brain.as_slice().iter().map(ToString::to_string));
        faults
    }

    fn setting_faults(&self, brain: &Brain) -> Vec<String> {
        let (mut faults, bound) = (Vec::new(), self.bound(brain));
        for (name, value) in self.setup.borrow().settings.list(Section::Params) {
            faults.extend(fault("Params: ", self.checked_param(brain, &name, &value)));
        }
        for (name, value) in self.setup.borrow().settings.list(Section::Vars) {
            faults.extend(fault("Vars: ", self.checked_var(brain, &name, &value)));
            if let Some((_, text)) = bound.iter().find(|(var, _)| *var == name) {
                faults.push(format!(
                    "Vars: `{name}` is bound, so it starts as `{text}` and not as {value}"
                ));
            }
        }
        for (name, text) in &bound {
            faults.extend(fault("Bind: ", brain.var_id(name).map_err(Into::into)));
            if let Some(parent) = self.parent() {
                faults.extend(fault("Bind: ", Source::parse(text, &parent).check(&parent)));
            }
        }
        faults
    }

    fn task_faults(&self, brain: &Brain) -> Vec<String> {
        let (owners, given) = (self.owners(), &self.setup.borrow().tasks);
        let is_done = |task: &str| {
            given.iter().any(|it| it.0 == task)
                || owners.iter().any(|it| methods::find(it, task).is_some())
        };
        let has_body = self.setup.borrow().body.enabled;
        let names = brain
            .tasks()
            .filter(|task| !(has_body && task.is_standard()))
            .map(|task| task.name());
        let mut faults: Vec<_> = names.filter(|task| !is_done(task)).map(no_method).collect();
        if !faults.is_empty() && self.do_scripts_mention(&["add_task"]) {
            faults.clear();
        }
        faults.extend(self.body_faults(brain, is_done));
        faults
    }

    /// Methods that nothing calls, and that are nearly named after a cue that has none.
    fn cue_faults(&self, brain: &Brain) -> Vec<String> {
        if !brain.uses_body() {
            return Vec::new();
        }
        let owners: Vec<_> = self.cue_owners().collect();
        let names: Vec<_> = owners.iter().flat_map(methods::names).collect();
        let is_called = |method: &str| {
            let connections = owners.iter().map(|it| it.get_incoming_connections());
            let mut callables = connections.flat_map(|all| {
                Vec::from_iter(
                    all.iter_shared()
                        .flat_map(|it| it.get_or_nil("callable").try_to::<Callable>()),
                )
            });
            sources(&owners).any(|source| source.matches(method).count() > 1)
                || callables.any(|it| it.method_name().is_some_and(|name| name == method))
        };
        let fault = |method: &String| {
            let Err(Error::UnknownName { nearest, .. }) = brain.cue(method.strip_prefix("_on_")?)
            else {
                return None;
            };
            let meant = format!("_on_{}", nearest?);
            (!names.contains(&meant) && !is_called(method))
                .then(|| format!("nothing calls `{method}`; did you mean `{meant}`?"))
        };
        names.iter().filter_map(fault).collect()
    }

    /// Scripts do not run in the editor, so all that can be told is whether they might call these.
    pub(super) fn do_scripts_mention(&self, methods: &[&str]) -> bool {
        sources(&self.owners()).any(|source| methods.iter().any(|method| source.contains(method)))
    }
}

fn sources(nodes: &[Gd<Node>]) -> impl Iterator<Item = String> {
    let scripts = nodes.iter().flat_map(scripts_of);
    scripts.map(|script| script.get_source_code().to_string())
}
