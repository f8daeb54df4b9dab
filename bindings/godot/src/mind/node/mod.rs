//! The registered class: its properties and signals.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;

use super::life::WRONG_THREAD;
use super::{Mind, Setup, net};
use crate::body::{Animator, FacingMode};
use crate::brain::MobBrain;

use crate::report::{self, Outcome};
use crate::runtime;
use crate::task::MobTask;

/// The state machine of one enemy: add it as a child of the enemy.
///
/// Its states come from a `brain` file, or else from `MobState` children, `add_state` or
/// `use_enum`. With a file, those three attach hooks to its states by name.
///
/// The file's params and variables appear in the Inspector. **Params** tunes this enemy alone,
/// **Vars** gives starting values, and under **Bind** a variable can follow a property or a method.
///
/// A state is named by its full dotted path or any unique ending of it. All signals are emitted
/// before the call that caused them returns. A change that a handler asks of its own mind is made
/// after the signals under way. A handler may free the enemy. Use it on the main thread only.
///
/// ```gdscript
/// func _physics_process(_delta: float) -> void:
///     mind.set_var("distance", position.distance_to(player.position))
///     if mind.is_in("chase"):
///         velocity = position.direction_to(player.position) * 40.0
///         move_and_slide()
/// ```
#[derive(GodotClass)]
#[class(tool, base = Node)]
pub struct MobMind {
    /// The brain file. Minds that share one are stepped as one crowd. Changing it starts afresh.
    #[export]
    #[var(get, set)]
    brain: PhantomVar<Option<Gd<MobBrain>>>,
    /// Steps once each physics frame, after every `_physics_process`, respecting pause, process
    /// mode and time scale. Turn it off to call `step` yourself.
    #[export]
    #[var(get, set)]
    auto_step: PhantomVar<bool>,
    /// Stops this mind's clock and update hooks. It still takes `send` and `switch_to`.
    #[export]
    #[var(get, set)]
    paused: PhantomVar<bool>,
    /// The rate of this mind's clock, and of its update hooks' `delta`, from 0 to 1,000.
    #[export(range = (0.0, 4.0, 0.01, or_greater))]
    #[var(get, set)]
    time_scale: PhantomVar<f64>,
    /// Minds of any brains with the same name here share tokens, variables and told events. Those
    /// that name none share one squad. Changing it fails the states that hold a token.
    #[export]
    #[var(get, set)]
    squad: PhantomVar<GString>,
    /// Calls `retire` as it leaves the tree, so that its states' exits run when the enemy is removed,
    /// freed or moved to another parent. It starts afresh if it enters the tree again.
    #[export]
    #[var(get, set)]
    retire_on_exit: PhantomVar<bool>,
    /// Without a brain file, the state to start in. If empty, the first.
    #[export]
    #[var(get, set)]
    initial_state: PhantomVar<GString>,
    /// Plays the animation named like the state, or like its nearest ancestor that has one. A
    /// state's `animation` datum names another. It may also be an AnimationTree or an AnimatedSprite.
    /// If empty, a brain that senses or moves uses the one that its enemy has.
    #[var(get, set, hint = NODE_TYPE, hint_string = "AnimationPlayer,AnimationTree,AnimatedSprite2D,AnimatedSprite3D", usage_flags = [DEFAULT])]
    animation_player: PhantomVar<Option<Gd<Node>>>,
    /// Only the multiplayer authority decides. The node at the same path on each other peer gets
    /// the same signals, hooks and time in state; `send`, `switch_to` and `set_var` do nothing there.
    #[export]
    #[var(get, set)]
    replicated: PhantomVar<bool>,
    /// Seeds the brain's random choices and durations. With -1, a seed is drawn with `randi()`.
    #[export]
    #[var(get, set)]
    random_seed: PhantomVar<i64>,
    /// Binds each variable that has no binding to the variable of the same name in the parent's
    /// script. One named `is_...`, `has_...` or `can_...` also finds a method, such as `is_on_floor`.
    #[export]
    #[var(get, set)]
    bind_by_name: PhantomVar<bool>,
    /// Any values that this mind's states and scripts share. The brain's conditions cannot read them.
    #[var(get, set)]
    blackboard: PhantomVar<VarDictionary>,
    /// Whether it senses and moves for its parent, if the brain has `[senses]` or starts a standard
    /// task. Turn it off to do all of that in a script.
    #[export_group(name = "Body", prefix = "body_")]
    #[export]
    #[var(get, set)]
    body_enabled: PhantomVar<bool>,
    /// For a platformer: it goes left and right, and a CharacterBody falls. Otherwise 2D is top-down.
    #[export]
    #[var(get, set)]
    body_side_on: PhantomVar<bool>,
    /// It moves freely, without gravity.
    #[export]
    #[var(get, set)]
    body_flying: PhantomVar<bool>,
    /// Half its width. With 0, that of its collision shape, or else 16 pixels or half a metre.
    #[export(range = (0.0, 100.0, 0.01, or_greater))]
    #[var(get, set)]
    body_radius: PhantomVar<f32>,
    /// The speed of a move that gives none. With 0, eight radii a second.
    #[export(range = (0.0, 1000.0, 0.01, or_greater))]
    #[var(get, set)]
    body_speed: PhantomVar<f32>,
    /// In degrees a second. With 0, it turns at once.
    #[export(range = (0.0, 1440.0, 1.0, or_greater))]
    #[var(get, set)]
    body_turn_rate: PhantomVar<f32>,
    /// Multiplies the project's default gravity.
    #[export(range = (0.0, 8.0, 0.01, or_greater))]
    #[var(get, set)]
    body_gravity_scale: PhantomVar<f32>,
    /// The node that shows which way it faces. If empty, the enemy's first sprite when flipping, and
    /// the enemy itself when turning.
    #[export(node_path = ("Node2D", "Node3D"))]
    #[var(get, set)]
    body_facing_node: PhantomVar<NodePath>,
    /// Whether that node is flipped or turned. Auto flips in 2D, and turns in 3D.
    #[export]
    #[var(get, set)]
    body_facing_mode: PhantomVar<FacingMode>,
    /// For art that faces left in 2D, or +Z in 3D as most imported models do.
    #[export]
    #[var(get, set)]
    body_art_is_reversed: PhantomVar<bool>,
    /// A Path, or a node whose children are markers, for `patrol` and `next_waypoint`. If empty, a
    /// child of the enemy that is a Path or is named Waypoints.
    #[export(node_path = ("Node2D", "Node3D"))]
    #[var(get, set)]
    body_waypoints: PhantomVar<NodePath>,
    /// The physics layers that block its sight and count as walls and floors. With none, the enemy's
    /// collision mask.
    #[export(flags_2d_physics)]
    #[var(get, set)]
    body_ray_mask: PhantomVar<u32>,
    mind: Rc<Mind>,
    /// Its entries in `MINDS`.
    keys: RefCell<Vec<u64>>,
    base: Base<Node>,
}

#[godot_api]
impl MobMind {
    /// What an enum's next-state method may return to stay. Also the `from` of the first transition.
    #[constant]
    pub const KEEP_STATE: i64 = -1;

    /// A state was entered, parents first.
    #[signal]
    fn state_entered(path: GString);

    /// A state was left, children first.
    #[signal]
    fn state_exited(path: GString);

    /// Comes between the exits and the entries of a change, with the innermost state of each.
    #[signal]
    fn state_changed(last: GString, current: GString);

    /// An interrupt put a state aside, with its time, without leaving it.
    #[signal]
    fn state_suspended(path: GString);

    /// A suspended state is active again.
    #[signal]
    fn state_returned(path: GString);

    /// The brain ran `emit(name, ...)`. `args` holds the payload in the order of its fields.
    #[signal]
    fn cue(name: GString, args: VarArray);

    /// The brain's steps have started a task. Its method is called next, on the authority alone.
    #[signal]
    fn task_started(task: Gd<MobTask>);

    /// The brain no longer wants a task that was running.
    #[signal]
    fn task_cancelled(task: Gd<MobTask>);

    /// A standard task, such as `move_to`, has failed or has given up one of its goals.
    #[signal]
    fn task_failed(task: GString, reason: GString);

    #[func]
    fn get_brain(&self) -> Option<Gd<MobBrain>> {
        self.read(|setup| setup.brain.clone())
    }

    #[func]
    fn set_brain(&self, brain: Option<Gd<MobBrain>>) {
        self.change(|mind| {
            let old = std::mem::replace(&mut mind.setup.borrow_mut().brain, brain.clone());
            if old != brain {
                mind.leave();
                mind.start_soon();
                self.show_in_editor(old, brain);
            }
        });
    }

    #[func]
    fn get_auto_step(&self) -> bool {
        self.read(|setup| !setup.by_hand)
    }

    #[func]
    fn set_auto_step(&self, on: bool) {
        self.change(|mind| mind.setup.borrow_mut().by_hand = !on);
    }

    #[func]
    fn get_paused(&self) -> bool {
        self.read(|setup| setup.paused)
    }

    #[func]
    fn set_paused(&self, on: bool) {
        self.change(|mind| mind.setup.borrow_mut().paused = on);
    }

    #[func]
    fn get_time_scale(&self) -> f64 {
        let scale = self.mind().map(|mind| mind.time_scale());
        report::or_blank(scale, || "MobMind".into())
    }

    #[func]
    fn set_time_scale(&self, scale: f64) {
        self.change(|mind| mind.answer(mind.set_time_scale(scale)));
    }

    #[func]
    fn get_squad(&self) -> GString {
        self.read(|setup| GString::from(&setup.squad))
    }

    #[func]
    fn set_squad(&self, name: GString) {
        self.change(|mind| {
            mind.setup.borrow_mut().squad = name.to_string();
            mind.join_squad();
        });
    }

    #[func]
    fn get_retire_on_exit(&self) -> bool {
        self.read(|setup| setup.retires_on_exit)
    }

    #[func]
    fn set_retire_on_exit(&self, on: bool) {
        self.change(|mind| {
            let was_on = std::mem::replace(&mut mind.setup.borrow_mut().retires_on_exit, on);
            // By a signal, since hooks cannot run during a notification.
            let (mut node, retire) = (self.base().clone(), self.base().callable("retire"));
            match on {
                _ if on == was_on || is_editor_hint() => {}
                true => _ = node.connect("tree_exiting", &retire),
                false => node.disconnect("tree_exiting", &retire),
            }
        });
    }

    #[func]
    fn get_initial_state(&self) -> GString {
        self.read(|setup| GString::from(&setup.initial_state))
    }

    #[func]
    fn set_initial_state(&self, state: GString) {
        self.change(|mind| {
            mind.setup.borrow_mut().initial_state = state.to_string();
            mind.start_soon();
        });
    }

    #[func]
    fn get_animation_player(&self) -> Option<Gd<Node>> {
        self.mind.animation_player()
    }

    #[func]
    fn set_animation_player(&self, player: Option<Gd<Node>>) {
        self.change(|mind| match player {
            Some(node) if Animator::of(node.clone()).is_none() => {
                report::error(
                    &mind.place(),
                    format!(
                        "the {} `{}` is not an AnimationPlayer, an AnimationTree or an AnimatedSprite",
                        node.get_class(),
                        node.get_name()
                    ),
                );
            }
            _ => {
mind.setup.borrow_mut().animation_player = player.map(|node| node.instance_id());
mind.refit_soon();
}
        });
    }

    #[func]
    fn get_replicated(&self) -> bool {
        self.read(|setup| setup.replicated)
    }

    #[func]
    fn set_replicated(&self, on: bool) {
        self.change(|mind| {
            if std::mem::replace(&mut mind.setup.borrow_mut().replicated, on) != on {
                net::register(mind);
                // Changing crowds can run scripts, which must wait until the struct is free.
                mind.must_change_seat.set(true);
                mind.start_soon();
            }
        });
    }

    #[func]
    fn get_random_seed(&self) -> i64 {
        self.read(|setup| setup.seed.unwrap_or(-1))
    }

    #[func]
    fn set_random_seed(&self, seed: i64) {
        self.change(|mind| mind.reseed(seed));
    }

    #[func]
    fn get_bind_by_name(&self) -> bool {
        self.read(|setup| setup.binds_by_name)
    }

    #[func]
    fn set_bind_by_name(&self, on: bool) {
        self.change(|mind| {
            mind.setup.borrow_mut().binds_by_name = on;
            mind.bind_again();
            if is_editor_hint() {
                let refresh = self.base().callable("notify_property_list_changed");
                refresh.call_deferred(&[]);
            }
        });
    }

    #[func]
    fn get_blackboard(&self) -> VarDictionary {
        self.read(|setup| setup.blackboard.clone())
    }

    #[func]
    fn set_blackboard(&self, blackboard: VarDictionary) {
        self.change(|mind| mind.setup.borrow_mut().blackboard = blackboard);
    }

    #[func]
    fn get_body_enabled(&self) -> bool {
        self.read(|setup| setup.body.enabled)
    }

    #[func]
    fn set_body_enabled(&self, value: bool) {
        self.set_option(|body| body.enabled = value);
    }

    #[func]
    fn get_body_side_on(&self) -> bool {
        self.read(|setup| setup.body.side_on)
    }

    #[func]
    fn set_body_side_on(&self, value: bool) {
        self.set_option(|body| body.side_on = value);
    }

    #[func]
    fn get_body_flying(&self) -> bool {
        self.read(|setup| setup.body.flying)
    }

    #[func]
    fn set_body_flying(&self, value: bool) {
        self.set_option(|body| body.flying = value);
    }

    #[func]
    fn get_body_radius(&self) -> f32 {
        self.read(|setup| setup.body.radius)
    }

    #[func]
    fn set_body_radius(&self, value: f32) {
        self.set_figure("body_radius", value, |body| &mut body.radius);
    }

    #[func]
    fn get_body_speed(&self) -> f32 {
        self.read(|setup| setup.body.speed)
    }

    #[func]
    fn set_body_speed(&self, value: f32) {
        self.set_figure("body_speed", value, |body| &mut body.speed);
    }

    #[func]
    fn get_body_turn_rate(&self) -> f32 {
        self.read(|setup| setup.body.turn_rate)
    }

    #[func]
    fn set_body_turn_rate(&self, value: f32) {
        self.set_figure("body_turn_rate", value, |body| &mut body.turn_rate);
    }

    #[func]
    fn get_body_gravity_scale(&self) -> f32 {
        self.read(|setup| setup.body.gravity_scale)
    }

    #[func]
    fn set_body_gravity_scale(&self, value: f32) {
        self.set_figure("body_gravity_scale", value, |body| &mut body.gravity_scale);
    }

    #[func]
    fn get_body_facing_node(&self) -> NodePath {
        self.read(|setup| setup.body.facing_node.clone())
    }

    #[func]
    fn set_body_facing_node(&self, value: NodePath) {
        self.set_option(|body| body.facing_node = value);
    }

    #[func]
    fn get_body_facing_mode(&self) -> FacingMode {
        self.read(|setup| setup.body.facing_mode)
    }

    #[func]
    fn set_body_facing_mode(&self, value: FacingMode) {
        self.set_option(|body| body.facing_mode = value);
    }

    #[func]
    fn get_body_art_is_reversed(&self) -> bool {
        self.read(|setup| setup.body.art_is_reversed)
    }

    #[func]
    fn set_body_art_is_reversed(&self, value: bool) {
        self.set_option(|body| body.art_is_reversed = value);
    }

    #[func]
    fn get_body_waypoints(&self) -> NodePath {
        self.read(|setup| setup.body.waypoints.clone())
    }

    #[func]
    fn set_body_waypoints(&self, value: NodePath) {
        self.set_option(|body| body.waypoints = value);
    }

    #[func]
    fn get_body_ray_mask(&self) -> u32 {
        self.read(|setup| setup.body.ray_mask)
    }

    #[func]
    fn set_body_ray_mask(&self, value: u32) {
        self.set_option(|body| body.ray_mask = value);
    }
}

impl MobMind {
    /// A scene may be built on any thread, but a started mind shares its crowd with others.
    fn mind(&self) -> Outcome<&Rc<Mind>> {
        if is_main_thread() || !self.mind.has_started.load(Ordering::Relaxed) {
            Ok(&self.mind)
        } else {
            Err(WRONG_THREAD.into())
        }
    }

    pub(super) fn claim(&self, key: u64) -> Outcome<Rc<Mind>> {
        let mind = self.mind()?.clone();
        if is_main_thread() {
            self.keys.borrow_mut().push(key);
        }
        Ok(mind)
    }

    pub(super) fn read<T: Default>(&self, read: impl FnOnce(&Setup) -> T) -> T {
        report::or_blank(self.mind().map(|mind| read(&mind.setup.borrow())), || {
            "MobMind".into()
        })
    }

    pub(super) fn change(&self, change: impl FnOnce(&Rc<Mind>)) {
        let changed = self.mind().map(|mind| {
            change(mind);
            mind.update_clock();
            mind.update_warnings();
        });
        report::or_blank(changed, || "MobMind".into());
    }

    fn show_in_editor(&self, old: Option<Gd<MobBrain>>, new: Option<Gd<MobBrain>>) {
        if !is_editor_hint() {
            return;
        }
        new.iter().for_each(runtime::watch);
        for method in [
            "notify_property_list_changed",
            "update_configuration_warnings",
        ] {
            let refresh = self.base().callable(method);
            old.clone()
                .into_iter()
                .for_each(|mut brain| brain.disconnect("changed", &refresh));
            new.clone()
                .into_iter()
                .for_each(|mut brain| _ = brain.connect("changed", &refresh));
            refresh.call_deferred(&[]);
        }
    }
}

// Last, since it needs a macro that the derive above defines.
mod virtuals;
