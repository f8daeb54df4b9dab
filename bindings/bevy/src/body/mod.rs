//! Bevy's side of `mobmind-body`: poses and targets from components, and motion to them.

mod birth;
mod calls;
mod components;
mod lacks;
mod places;
mod queries;
mod scene;
mod step;

pub use birth::restart;
pub use components::{Body, Controller, Facing, Groups, Motion};
pub use queries::{AnswerQueries, BodyQueries, BodyQuery, Question};
pub use step::Troubled;

pub(crate) use birth::join;
pub(crate) use lacks::Lack;
pub(crate) use scene::Scene;
pub(crate) use step::{act, announce, has_bodies, sense};

use bevy_ecs::prelude::*;

/// A saved body may hold any bits.
fn entity_of(bits: u64) -> Entity {
    Entity::try_from_bits(bits).unwrap_or(Entity::PLACEHOLDER)
}
