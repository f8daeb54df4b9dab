//! What Godot tells and asks a `MobMind`: notifications, and the properties that depend on its brain.

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::init::{is_editor_hint, is_main_thread};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use super::MobMind;
use crate::convert::from_texts;
use crate::mind::inspector::Field;
use crate::mind::{MINDS, Mind, net};
use crate::runtime;

/// The editor's game view sends these as it stops and starts the game.
const SUSPENDED: i32 = 9003;
const UNSUSPENDED: i32 = 9004;

impl MobMind {
    fn with_field<T>(
        this: &Gd<Self>,
        property: &StringName,
        action: impl FnOnce(&Rc<Mind>, &Field<'_>) -> T,
    ) -> Option<T> {
        let property = property.to_string();
        let field = Field::parse(&property)?;
        Some(action(&Mind::of(this).ok()?, &field))
    }

    fn join_clock(&mut self) {
        self.base_mut().set_physics_process_internal(false);
        self.mind.has_joined_clock.set(self.base().is_inside_tree());
        self.mind.update_clock();
        runtime::step_soon();
    }
}

#[godot_api]
impl INode for MobMind {
    fn init(base: Base<Node>) -> Self {
        Self {
            brain: PhantomVar::default(),
            auto_step: PhantomVar::default(),
            paused: PhantomVar::default(),
            time_scale: PhantomVar::default(),
            squad: PhantomVar::default(),
            retire_on_exit: PhantomVar::default(),
            initial_state: PhantomVar::default(),
            animation_player: PhantomVar::default(),
            replicated: PhantomVar::default(),
            random_seed: PhantomVar::default(),
            bind_by_name: PhantomVar::default(),
            blackboard: PhantomVar::default(),
            body_enabled: PhantomVar::default(),
            body_side_on: PhantomVar::default(),
            body_flying: PhantomVar::default(),
            body_radius: PhantomVar::default(),
            body_speed: PhantomVar::default(),
            body_turn_rate: PhantomVar::default(),
            body_gravity_scale: PhantomVar::default(),
            body_facing_node: PhantomVar::default(),
            body_facing_mode: PhantomVar::default(),
            body_art_is_reversed: PhantomVar::default(),
            body_waypoints: PhantomVar::default(),
            body_ray_mask: PhantomVar::default(),

            mind: Mind::new(base.to_init_gd()),
            keys: RefCell::default(),
            base,
        }
    }

    // Notifications, unlike `ready` and the like, still arrive when a script extends this class.
    // The struct is borrowed throughout, so nothing here may run a hook.
    fn on_notification(&mut self, what: NodeNotification) {
        use NodeNotification as N;
        match what {
            N::CHILD_ORDER_CHANGED => self.mind.update_warnings(),
            // What it needs may have been added beside it.
            N::EDITOR_POST_SAVE => self.mind.update_warnings(),
            _ if is_editor_hint() => {}
            N::INTERNAL_PHYSICS_PROCESS if !is_main_thread() => {
                self.base_mut()
                    .call_deferred("notification", &[i32::from(what).to_variant()]);
            }
            N::INTERNAL_PHYSICS_PROCESS => self.join_clock(),
            N::ENTER_TREE => {
                // Its first step is to be in the same frame as its parent's first `_physics_process`.
                self.base_mut().set_physics_process_internal(true);
                self.mind.has_left_tree.set(false);
                if self.mind.setup.borrow().retires_on_exit {
                    self.mind.come_back();
                }
                self.mind.refit_soon();
                self.mind.start_soon();
                net::register(&self.mind);
            }
            N::PATH_RENAMED => net::register(&self.mind),
            N::EXIT_TREE => {
                self.mind.refit_soon();
                net::unregister(&self.mind);
                self.mind.has_joined_clock.set(false);
                self.mind.has_left_tree.set(true);
                self.mind.update_clock();
            }
            N::PARENTED | N::UNPARENTED => self.mind.follow_parent(what == N::PARENTED),
            N::PAUSED
            | N::UNPAUSED
            | N::DISABLED
            | N::ENABLED
            | N::Unknown(SUSPENDED | UNSUSPENDED) => {
                self.mind.update_clock();
            }
            // Godot would go on using the freed object once the handler returned.
            N::PREDELETE if self.mind.emitting.get() > 0 => {
                self.mind.is_doomed.set(true);
                net::unregister(&self.mind);
                self.mind.leave();
                self.base_mut().cancel_free();
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        from_texts(self.mind.warnings())
    }

    #[func(gd_self)]
    fn on_get_property_list(this: Gd<Self>) -> Vec<PropertyInfo> {
        Mind::of(&this)
            .map(|mind| mind.fields())
            .unwrap_or_default()
    }

    #[func(gd_self)]
    fn on_get(this: Gd<Self>, property: StringName) -> Option<Variant> {
        Self::with_field(&this, &property, |mind, field| mind.field(field))?
    }

    #[func(gd_self)]
    fn on_set(this: Gd<Self>, property: StringName, value: Variant) -> bool {
        let set = |mind: &Rc<Mind>, field: &Field<'_>| {
            mind.answer(mind.set_field(field, &value));
            mind.update_warnings();
        };
        Self::with_field(&this, &property, set).is_some()
    }

    #[func(gd_self)]
    fn on_property_get_revert(this: Gd<Self>, property: StringName) -> Option<Variant> {
        Self::with_field(&this, &property, |mind, field| {
            mind.field_default(field).unwrap_or_default()
        })
    }
}

impl Drop for MobMind {
    fn drop(&mut self) {
        self.mind.is_freed.set(true);
        self.mind.leave();
        for key in self.keys.take() {
            MINDS.with_borrow_mut(|minds| minds.remove(&key));
        }
    }
}
