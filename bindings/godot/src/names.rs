//! The StringNames that each frame needs. Making one takes a lock and a look-up, so they are kept.

use std::cell::RefCell;

use godot::prelude::*;

macro_rules! names {
    ($($name:ident)*) => {
        pub struct Names {
            $(pub $name: StringName,)*
        }

        impl Names {
            fn new() -> Self {
                Self {
                    $($name: stringify!($name).into(),)*
                }
            }
        }
    };
}

names! {
    agent_set_max_speed agent_set_velocity avoidance_enabled buffer call collider cue
    direct_space_state facing flip_h from get_collider get_connection_status get_slide_collision
    get_slide_collision_count hit_from_inside instance_count intersect_ray is_on_floor move_and_slide multiplayer
    multiplayer_peer normal state_changed state_entered state_exited state_returned state_suspended
    task_cancelled task_failed task_started to transform_format use_colors use_custom_data velocity
}

thread_local! {
    static NAMES: RefCell<Option<Names>> = const { RefCell::new(None) };
}

pub fn get(pick: fn(&Names) -> &StringName) -> StringName {
    NAMES.with_borrow_mut(|names| pick(names.get_or_insert_with(Names::new)).clone())
}

/// Godot counts any that are left at exit as leaks.
pub fn forget() {
    NAMES.set(None);
}
