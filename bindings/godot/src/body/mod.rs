//! Godot's side of `mobmind-body`: poses, rays, paths and animations from nodes, and motion to them.
//!
//! The small build of godot-rust has no physics, navigation or animation classes, so those are
//! called by name.

mod animator;
mod facing;
mod legs;
mod navigation;
mod options;
mod rays;
mod rig;
pub mod scene;
mod size;
mod spatial;

use godot::classes::Engine;
use godot::prelude::*;
use mobmind::Crowd;
use mobmind_body::{Query, Swarm};

pub use self::animator::Animator;
pub use self::options::{FacingMode, Options};
pub use self::rays::Rays;
pub use self::rig::Rig;
pub use self::size::Size;
pub use self::spatial::{Spatial, to_place, to_variant};
use crate::report::Outcome;

const MOVABLE: [&str; 4] = [
    "CharacterBody2D",
    "CharacterBody3D",
    "RigidBody2D",
    "RigidBody3D",
];

/// Answers queries until the bodies have none left. `ask` is `sense` or `act`. No script may run.
pub fn settle(
    bodies: &mut Swarm,
    crowd: &mut Crowd,
    ask: impl for<'a> FnOnce(
        &'a mut Swarm,
        &mut Crowd,
        &mut mobmind_body::Targets,
    ) -> Outcome<&'a mut [Query]>,
    mut answer: impl FnMut(&mut Query),
) -> Outcome {
    scene::with_targets(|targets| {
        let mut queries = ask(bodies, crowd, targets)?;
        while !queries.is_empty() {
            queries.iter_mut().for_each(&mut answer);
            queries = bodies.next_queries(crowd, targets);
        }
        Ok(())
    })
}

fn singleton(name: &str) -> Option<Gd<Object>> {
    Engine::singleton().get_singleton(name)
}

/// Nearest first. Those of another enemy, such as a rider, are left out.
fn descendants(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let has_mind = |node: &Gd<Node>| {
        let children = node.get_children();
        children.iter_shared().any(|it| it.is_class("MobMind"))
    };
    let mut found: Vec<_> = node.get_children().iter_shared().collect();
    let mut next = 0;
    while let Some(inner) = found.get(next).cloned() {
        if has_mind(&inner) {
            found.remove(next);
        } else {
            found.extend(inner.get_children().iter_shared());
            next += 1;
        }
    }
    found
}

fn is_any(node: &Gd<Node>, classes: &[&str]) -> bool {
    classes.iter().any(|&class| node.is_class(class))
}
