//! Moving the enemy's node, without overruling a game that moves it too.

use godot::classes::Engine;
use godot::prelude::*;
use mobmind_body::{Body, BodyError, Motion, Pose};

use super::spatial::{Spatial, to_variant};
use super::{MOVABLE, is_any, scene};
use crate::convert::to_point;
use crate::{entity, names};

pub struct Legs {
    node: Spatial,
    /// Only for a `CharacterBody`.
    character: Option<Gd<Node>>,
    /// The physics engine has it, or an animation.
    is_rigid: bool,
    up: Vector3,
    /// The node's position and `velocity` as the last step left them.
    position: Vector3,
    velocity: Vector3,
    /// How fast the last step really moved it.
    actual: Vector3,
    seconds: f32,
    mover: Mover,
    /// The last step fell short of its velocity.
    is_held_up: bool,
    /// The node is yet to move since a restore, so the saved body knows its speed and floor better.
    is_restored: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Mover {
    Body,
    /// A script calls `move_and_slide` with the velocity that the body leaves.
    Script,
    /// A script moves it by a velocity of its own.
    Game,
}

impl Legs {
    pub fn new(node: Spatial, up: Vector3) -> Self {
        let mut legs = Self {
            character: node.is_a("CharacterBody").then(|| node.node()),
            is_rigid: node.is_a("RigidBody"),
            position: node.position(),
            velocity: Vector3::ZERO,
            actual: Vector3::ZERO,
            seconds: 0.0,
            mover: Mover::Body,
            is_held_up: false,
            is_restored: false,
            node,
            up,
        };
        legs.velocity = legs.own_velocity();
        legs
    }

    /// Godot's default treats some walls as floors and ceilings, which only suits a body that falls.
    pub fn prepare(&mut self) {
        if let Some(character) = &mut self.character {
            let is_floating = self.up == Vector3::ZERO;
            character.set("motion_mode", &i64::from(is_floating).to_variant());
            if !is_floating && self.position.is_finite() {
                character.call("apply_floor_snap", &[]);
                self.position = self.node.position();
            }
        }
    }

    fn own_velocity(&self) -> Vector3 {
        let own = self
            .character
            .as_ref()
            .map(|it| it.get(&names::get(|it| &it.velocity)));
        own.as_ref().and_then(to_point).unwrap_or_default()
    }

    fn set_own_velocity(&mut self, velocity: Vector3) {
        if let Some(character) = &mut self.character {
            let own = to_variant(velocity, self.node.is_2d());
            character.set(&names::get(|it| &it.velocity), &own);
            self.velocity = velocity;
        }
    }

    /// After a step: whether a plain node has gone just where its motion led.
    #[inline]
    pub fn has_followed(&self, motion: &Motion) -> bool {
        self.character.is_none()
            && self.position.to_array() == motion.position
            && self.actual.to_array() == motion.velocity
    }

    /// In place of [`read`](Self::read), for one that has followed: whether it is still there.
    #[inline]
    pub fn has_stayed(&mut self) -> bool {
        let has_stayed = self.node.position() == self.position;
        if has_stayed {
            self.actual = Vector3::ZERO;
        }
        has_stayed
    }

    /// Tells the body where the node is, and what the game has done to its velocity. Returns the way
    /// that the game has moved it, if it has.
    #[inline]
    pub fn read(&mut self, body: &mut Body) -> Result<Vector3, BodyError> {
        let (position, velocity) = (self.node.position(), self.own_velocity());
        let moved = position - std::mem::replace(&mut self.position, position);
        let before = std::mem::replace(&mut self.velocity, velocity);
        let is_moved = moved != Vector3::ZERO && self.seconds > 0.0;
        let has_slid =
            is_moved && (moved / self.seconds - before).length() < before.length() / 10.0;
        self.mover = match self.mover {
            _ if !is_moved || self.character.is_none() => Mover::Body,
            _ if velocity != before => Mover::Game,
            Mover::Game => Mover::Game,
            _ if has_slid => Mover::Script,
            _ => Mover::Body,
        };
        if is_moved && (self.mover != Mover::Body || self.actual == Vector3::ZERO) {
            self.actual = (moved / self.seconds).limit_length(Some(1e8));
        }
        self.tell_pose(position, body)?;
        (self.actual, self.is_restored) = (Vector3::ZERO, false);
        if velocity != before && self.mover == Mover::Body {
            let change = velocity - before;
            let rise = change.dot(self.up);
            let whole_rise = if rise == 0.0 {
                0.0
            } else {
                velocity.dot(self.up)
            };
            body.push((change + self.up * (whole_rise - rise)).to_array())?;
        }
        Ok(moved)
    }

    #[inline(always)]
    pub fn tell_pose(&mut self, position: Vector3, body: &mut Body) -> Result<(), BodyError> {
        if self.is_restored {
            return body.set_position(position.to_array());
        }
        let on_floor = self.up == Vector3::ZERO
            || self
                .character
                .as_mut()
                .is_none_or(|it| it.call(&names::get(|it| &it.is_on_floor), &[]).booleanize());
        body.set_pose(Pose::new(
            position.to_array(),
            self.actual.to_array(),
            on_floor,
        ))
    }

    pub fn is_held_up(&self) -> bool {
        self.is_held_up
    }

    pub fn is_games(&self) -> bool {
        self.mover == Mover::Game || self.is_rigid
    }

    /// For a step in which the game has the node.
    pub fn rest(&mut self, seconds: f32) {
        self.seconds = seconds;
    }

    /// No script has run since the pose was read.
    pub fn walk(&mut self, velocity: Vector3, seconds: f32) {
        self.seconds = seconds;
        let Some(mut character) = self.character.clone() else {
            if velocity != Vector3::ZERO {
                let position = self.position + velocity * seconds;
                if position.is_finite() {
                    self.node.set_position(position);
                    (self.position, self.actual) = (position, velocity);
                }
            }
            return;
        };

        let frame = match Engine::singleton().is_in_physics_frame() {
            true => character.get_physics_process_delta_time(),
            false => character.get_process_delta_time(),
        } as f32;
        let from = self.position;
        if self.mover == Mover::Script || seconds <= 0.0 || frame <= 0.0 || !from.is_finite() {
            return self.set_own_velocity(velocity);
        }
        // `move_and_slide` goes by the engine's frame, whatever the length of this step.
        let stretch = seconds / frame;
        self.set_own_velocity(velocity * stretch);
        character.call(&names::get(|it| &it.move_and_slide), &[]);
        self.velocity = self.own_velocity();
        if stretch != 1.0 {
            self.set_own_velocity(self.velocity / stretch);
        }
        self.position = self.node.position();
        self.actual = (self.position - from) / seconds;
        let level = |velocity: Vector3| (velocity - self.up * velocity.dot(self.up)).length();
        self.is_held_up = level(self.actual) < level(velocity) * 0.95;
    }

    /// The targets and other bodies that the last move ran into.
    pub fn feel(&mut self, body: &mut Body) {
        let Some(character) = &mut self.character else {
            return;
        };
        let count = character.call(&names::get(|it| &it.get_slide_collision_count), &[]);
        for index in 0..count.try_to::<i32>().unwrap_or(0) {
            let collision =
                character.call(&names::get(|it| &it.get_slide_collision), vslice![index]);
            let other = collision
                .call(&names::get(|it| &it.get_collider), &[])
                .try_to::<Gd<Node>>();
            let counts = |it: &Gd<Node>| is_any(it, &MOVABLE) || scene::knows(entity::id_of(it));
            if let Some(other) = other.ok().filter(counts) {
                scene::follow(entity::id_of(&other));
                body.touch(entity::id_of(&other));
            }
        }
    }

    /// Puts the node where a saved body was.
    pub fn jump_to(&mut self, position: Vector3) {
        self.node.set_position(position);
        self.set_own_velocity(Vector3::ZERO);
        (self.position, self.actual, self.mover) =
            (self.node.position(), Vector3::ZERO, Mover::Body);
        self.is_restored = true;
    }
}
