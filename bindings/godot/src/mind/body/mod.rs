//! A mind's body: getting one, and its part in each step.

mod api;
mod clips;
mod warnings;

use std::cell::{Cell, RefCell};

use godot::prelude::*;
use mobmind::{AgentId, Brain, ParamId, Symbol, TaskId, Value, VarId};
use mobmind_body::{Animation, Body, Notice, Query};

use super::settings::Section;
use super::{Mind, Seat};
use crate::body::{Animator, Rig, scene};
use crate::group::Group;
use crate::report::{self, Outcome};

// What each frame needs comes first.
#[derive(Default)]
#[repr(C)]
pub struct Embodiment {
    /// Never borrowed while a script runs.
    rig: RefCell<Option<Box<Rig>>>,
    /// The rig must be made again before the next step.
    is_stale: Cell<bool>,
    /// Whether a `play` is on show, which `clip` then describes.
    is_playing: Cell<bool>,
    clip: RefCell<Option<clips::Clip>>,
    /// By the index of the task: whether the body runs it, and not a script.
    runs: RefCell<Vec<bool>>,
    /// How the enemy was turned when it first had a body.
    first_basis: Cell<Option<Basis>>,
    /// It was restored outside the tree, where it has no global position.
    awaits_tree: Cell<bool>,
}

/// A body that has looked round, and awaits its agent.
pub struct Newborn {
    body: Body,
    pub readings: Vec<(VarId, Value)>,
}

impl Mind {
    pub fn refit_soon(&self) {
        self.body.is_stale.set(true);
    }

    pub fn is_in_shared_step(&self) -> bool {
        self.is_running.get() && !self.takes_turns.get()
    }

    /// Whether a task is the body's to run, on this peer or on the authority.
    pub(super) fn body_runs(&self, group: &Group, task: TaskId) -> bool {
        self.refit_if_stale(group);
        self.body.runs.borrow().get(task.index()) == Some(&true)
    }

    pub(super) fn bodys_animator(&self) -> Option<Animator> {
        self.refit_if_stale(&self.seat()?.group);
        let animator = self.body.rig.borrow().as_ref()?.animator.clone();
        animator.filter(|it| it.node.is_instance_valid())
    }

    fn sensed_group(&self, sense: &str) -> Option<String> {
        let group = self.setup.borrow().settings.get(Section::Senses, sense);
        group.map(|group| group.to_string())
    }

    fn new_rig(&self, brain: &Brain) -> Outcome<Option<Rig>> {
        let options = self.setup.borrow().body.clone();
        let is_wanted =
            |node: &Gd<Node>| options.enabled && brain.uses_body() && node.is_inside_tree();
        let Some(node) = self.node().filter(is_wanted) else {
            return Ok(None);
        };
        let mut rig = Rig::new(&node, &options, brain)?;
        rig.animator = self.find_animator(brain);
        Ok(Some(rig))
    }

    /// Looks at the scene afresh. A follower has a rig too, for its animations.
    fn refit(&self, group: &Group) {
        self.body.is_stale.set(false);
        let brain = group.crowd().brain().clone();
        self.body.rig.take();
        let mut rig = self.new_rig(&brain).unwrap_or_else(|fault| {
            self.warn_once(group, &fault.to_string());
            None
        });
        let is_bodys = |task: mobmind::SignalInfo<'_, TaskId>| {
            task.is_standard() && !self.has_own_task(group, task.name())
        };
        let is_enabled = self.setup.borrow().body.enabled;
        let is_awaited = is_enabled && self.node().is_some_and(|node| !node.is_inside_tree());
        let runs = brain
            .tasks()
            .map(|task| (rig.is_some() || is_awaited) && is_bodys(task));
        self.body.runs.replace(runs.collect());
        if let Some(rig) = rig.as_mut().filter(|_| !self.follows()) {
            let first =
                (self.body.first_basis.get()).unwrap_or_else(|| rig.enemy.transform().basis);
            self.body.first_basis.set(Some(first));
            rig.unturn_route(first);
            let own = |sense: &str| self.sensed_group(sense).map(|group| Symbol::new(&group));
            rig.put_on(
                brain
                    .senses()
                    .map(|it| own(it.name()).unwrap_or(it.group())),
            );
        }
        self.body.rig.replace(rig.map(Box::new));
    }

    #[inline]
    fn refit_if_stale(&self, group: &Group) {
        if self.body.is_stale.get() {
            self.refit_and_embody(group);
        }
    }

    fn refit_and_embody(&self, group: &Group) {
        self.refit(group);
        if let Some(Seat { agent, .. }) = self.seat() {
            let old = group.bodies.borrow_mut().remove(agent);
            let had_one = old.is_some();
            if let Some(mut body) = old.or_else(|| self.new_body(group)) {
                if let Some(rig) = self
                    .body
                    .rig
                    .borrow()
                    .as_ref()
                    .filter(|it| had_one && it.has_fixed_route)
                {
                    _ = body.set_waypoints(&rig.waypoints);
                }
                self.embody(group, agent, body);
            }
        }
    }

    fn new_body(&self, group: &Group) -> Option<Body> {
        let body = self.body.rig.borrow().as_ref()?.new_body();
        let warn = |fault| self.warn_once(group, &format!("it cannot have a body: {fault}"));
        body.map_err(warn).ok()
    }

    /// Applies what the scene says to a body, whether that is new or saved.
    fn configure(&self, group: &Group, body: &mut Body) -> Option<()> {
        let settings = self.body.rig.borrow().as_ref()?.settings;
        if let Err(fault) = body.set_settings(settings) {
            self.warn_once(group, &fault.to_string());
        }
        let brain = group.crowd().brain().clone();
        for sense in brain.senses() {
            body.set_group(sense.name(), self.sensed_group(sense.name()).as_deref());
        }
        for (task, &runs) in brain.tasks().zip(self.body.runs.borrow().iter()) {
            body.leave_to_host(task.name(), !runs);
        }
        Some(())
    }

    pub(super) fn embody(&self, group: &Group, agent: AgentId, mut body: Body) {
        if self.configure(group, &mut body).is_some()
            && let Some(crowd) = group.deciding()
        {
            // A retired mind has no agent, and needs no body.
            _ = group.bodies.borrow_mut().insert(&crowd, agent, body);
        }
    }

    /// Before a spawn or a restart, so that the first actions have readings.
    pub(super) fn look_round(&self, group: &Group, tuning: &[(ParamId, Value)]) -> Option<Newborn> {
        self.refit(group);
        let mut body = self.new_body(group)?;
        self.configure(group, &mut body)?;
        scene::refresh();
        let (crowd, mut bodies) = (group.deciding()?, group.bodies.borrow_mut());
        let readings = scene::with_targets(|targets| {
            let queries = bodies.first_look(&crowd, targets, &mut body, tuning);
            queries
                .iter_mut()
                .for_each(|query| self.answer_query(query));
            bodies.first_readings(&crowd, targets, &mut body, tuning)
        });
        Some(Newborn { body, readings })
    }

    pub(super) fn give_birth(&self, group: &Group, agent: AgentId, newborn: Option<Newborn>) {
        self.forget_clip();
        self.body.awaits_tree.set(false);
        if let Some(Newborn { body, .. }) = newborn {
            self.embody(group, agent, body);
        }
    }

    pub(super) fn copy_of_body(&self) -> Option<Body> {
        let Seat { group, agent } = self.seat()?;
        let mut body = group.bodies.borrow_mut().get_mut(agent)?.clone();
        if let Some(rig) = self.body.rig.borrow_mut().as_mut() {
            rig.tell_pose(&mut body);
        }
        Some(body)
    }

    /// After a restore. Without a saved body, it begins afresh where its node is.
    pub(super) fn restore_body(&self, saved: Option<Body>) {
        let Some(Seat { group, agent }) = self.seat() else {
            return;
        };
        self.forget_clip();
        self.body.awaits_tree.set(false);
        self.refit(&group);
        if let (Some(rig), Some(body)) = (self.body.rig.borrow_mut().as_mut(), &saved) {
            rig.take_pose(body);
        }
        match saved.or_else(|| self.new_body(&group)) {
            Some(body) if self.body.rig.borrow().is_some() => self.embody(&group, agent, body),
            Some(body) => {
                self.body.awaits_tree.set(true);
                _ = (group.bodies.borrow_mut()).insert(&group.crowd(), agent, body);
            }
            None => drop(group.bodies.borrow_mut().remove(agent)),
        }
    }

    /// Finishes a restore that was made outside the tree.
    pub(super) fn take_saved_pose(&self) {
        let Some(Seat { group, agent }) = self.seat().filter(|_| self.body.awaits_tree.get())
        else {
            return;
        };
        let saved = group.bodies.borrow_mut().remove(agent);
        self.restore_body(saved);
        if let Some(leaf) = self.peek(|agent| agent.leaf()) {
            self.animate(leaf);
        }
    }

    fn with_parts<T>(
        &self,
        group: &Group,
        action: impl FnOnce(&mut Rig, &mut Body) -> T,
    ) -> Option<T> {
        let agent = self.seat.borrow().as_ref()?.agent;
        let (mut rig, mut bodies) = (self.body.rig.borrow_mut(), group.bodies.borrow_mut());
        Some(action(rig.as_mut()?, bodies.get_mut(agent)?))
    }

    pub fn read_pose(&self, group: &Group) {
        self.refit_if_stale(group);
        // A body that is left alone goes on at a fraction of the cost.
        let is_as_led = (self.body.rig.borrow_mut().as_deref_mut()).is_some_and(Rig::is_as_led);
        if !is_as_led && let Some(Err(fault)) = self.with_parts(group, Rig::read) {
            self.warn_once(group, &format!("its parent cannot be driven: {fault}"));
        }
    }

    pub fn held_entities(&self) -> Vec<u64> {
        let held = self.peek(|agent| {
            let vars = agent.brain().vars().flat_map(|var| agent.get(var.id()));
            let params = agent.brain().params().flat_map(|it| agent.param(it.id()));
            let args = agent.tasks().flat_map(|task| task.args().to_vec());
            vars.chain(params)
                .chain(args)
                .filter_map(Value::as_entity)
                .collect()
        });
        held.unwrap_or_default()
    }

    pub fn answer_query(&self, query: &mut Query) {
        if let Some(rig) = self.body.rig.borrow_mut().as_mut() {
            rig.answer(query);
        }
    }

    /// Returns what there is to [`show`](Self::show), which runs scripts and so must wait.
    pub fn apply_motion(&self, group: &Group, seconds: f32) -> Option<Option<Animation>> {
        let motion = (group.bodies.borrow()).motion(self.seat.borrow().as_ref()?.agent)?;
        self.body.rig.borrow_mut().as_mut()?.apply(&motion, seconds);
        Some(motion.animation).filter(|it| it.is_some() || self.body.is_playing.get())
    }

    pub fn tell_of(&self, group: &Group, notice: Notice) {
        let text = notice.to_string();
        if notice.trouble.is_mistake() {
            self.warn_once(group, &format!("{text}{}", self.cure(notice.trouble)));
        }
        let reason = text.split_once(": ").map_or("", |parts| parts.1);
        self.emit(
            group,
            |names| &names.task_failed,
            vslice![notice.during, reason],
        );
    }

    fn warn_once(&self, group: &Group, message: &str) {
        if group.slips.is_new(message) {
            report::warning(&self.place(), message);
        }
    }

    /// The way that its body faces, and what is left of its path.
    pub fn body_lines(&self) -> Option<(Vector3, Vec<Vector3>)> {
        let Seat { group, .. } = self.seat()?;
        self.with_parts(&group, |rig, body| {
            (Vector3::from_array(body.facing()), rig.path().to_vec())
        })
    }
}
