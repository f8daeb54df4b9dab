//! What a host did wrong, and what a body could not do.

use std::fmt;

use mobmind::{AgentId, Symbol};

use crate::LIMIT;
use crate::Vec3;

/// Why a call was refused. It has changed nothing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum BodyError {
    /// The named figure is NaN, negative where it cannot be, or beyond 10⁹.
    BadNumber(&'static str),
    /// The entity has not been placed among the targets.
    NoTarget(u64),
    /// The crowd has no such agent.
    NoAgent(AgentId),
    /// The bytes are not a saved body, or are one of a later version.
    BadSave,
}

impl fmt::Display for BodyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadNumber(name) => write!(f, "the {name} is NaN or out of range"),
            Self::NoTarget(entity) => write!(f, "the entity {entity} has not been placed"),
            Self::NoAgent(agent) => write!(f, "the crowd has no agent {agent}"),
            Self::BadSave => f.write_str("this is not a saved body, or it is from a later version"),
        }
    }
}

impl std::error::Error for BodyError {}

#[inline]
pub(crate) fn vector(value: impl Into<Vec3>, name: &'static str) -> Result<Vec3, BodyError> {
    let value = value.into();
    let is_sound = value.abs().cmple(Vec3::splat(LIMIT)).all();
    is_sound.then_some(value).ok_or(BodyError::BadNumber(name))
}

pub(crate) fn amount(value: f32, name: &'static str) -> Result<f32, BodyError> {
    let is_sound = (0.0..=LIMIT).contains(&value);
    is_sound.then_some(value).ok_or(BodyError::BadNumber(name))
}

/// Something that a body could not do, for a host to show or to log.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Notice {
    /// Whose body it is.
    pub agent: AgentId,
    /// The standard task or the event that it was busy with.
    pub during: &'static str,
    /// What went wrong.
    pub trouble: Trouble,
}

/// Why a task failed, or gave up one of its goals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trouble {
    /// The place is `none`, or an entity that is gone, lost or was never placed.
    NoPlace,
    /// The host found no path.
    NoPath,
    /// For two seconds, the host has answered that its navigation map is not ready.
    NoMap,
    /// For a second, it has come no further.
    Stuck,
    /// It has walked up to a wall or a ledge.
    Blocked,
    /// The host gave it no waypoints.
    NoWaypoints,
    /// None of the points that it tried can be reached.
    NoPoint,
    /// It was in the air.
    NotOnFloor,
    /// It has no gravity to jump against.
    NoGravity,
    /// The host has no such animation.
    NoAnimation(Symbol),
    /// The brain's chain of transitions was cut off, as by [`mobmind::Error::CutOff`].
    CutOff,
}

impl Trouble {
    /// Whether the scene or the brain needs mending. The others happen in any game.
    pub fn is_mistake(self) -> bool {
        matches!(
            self,
            Self::NoMap | Self::NoWaypoints | Self::NoGravity | Self::NoAnimation(_) | Self::CutOff
        )
    }
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{}`: ", self.during)?;
        f.write_str(match self.trouble {
            Trouble::NoPlace => "the place is none, lost or gone",
            Trouble::NoPath => "there is no path",
            Trouble::NoMap => "the navigation map is not ready",
            Trouble::Stuck => "the body is stuck",
            Trouble::Blocked => "the body is at a wall or a ledge",
            Trouble::NoWaypoints => "the body has no waypoints",
            Trouble::NoPoint => "no point there can be reached",
            Trouble::NotOnFloor => "the body is not on the floor",
            Trouble::NoGravity => "the body has no gravity",
            Trouble::NoAnimation(name) => return write!(f, "there is no animation {name:?}"),
            Trouble::CutOff => "the brain's chain of transitions was cut off",
        })
    }
}
