//! What kind of body it is, and the geometry of the space that it moves in.

use glam::BVec3A;
use serde::{Deserialize, Serialize};

use crate::Vec3;
use crate::error::{BodyError, amount};

/// Which ways a body can go. A 2D host gives 0 for every `z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Space {
    /// Along `x` and `y`, without gravity: seen from above, or flying in a side-on game.
    TopDown,
    /// Along `x`, and it falls toward larger `y`, as in Godot.
    SideOnYDown,
    /// Along `x`, and it falls toward smaller `y`, as in Bevy and Unity.
    SideOnYUp,
    /// Along `x` and `z`, and it falls toward smaller `y`.
    Walking3d,
    /// Along all three, without gravity.
    Flying3d,
}

impl Space {
    /// Zero where nothing falls.
    #[inline(always)]
    pub(crate) fn up(self) -> Vec3 {
        const UP: [Vec3; 5] = [Vec3::ZERO, Vec3::NEG_Y, Vec3::Y, Vec3::Y, Vec3::ZERO];
        UP[self as usize]
    }

    /// The part of a vector along which a body can steer.
    #[inline(always)]
    pub(crate) fn level(self, vector: Vec3) -> Vec3 {
        const AXES: [BVec3A; 5] = [
            BVec3A::new(true, true, false),
            BVec3A::new(true, false, false),
            BVec3A::new(true, false, false),
            BVec3A::new(true, false, true),
            BVec3A::TRUE,
        ];
        Vec3::select(AXES[self as usize], vector, Vec3::ZERO)
    }

    #[inline]
    pub(crate) fn is_side_on(self) -> bool {
        matches!(self, Self::SideOnYDown | Self::SideOnYUp)
    }

    /// A direction turned about the vertical. Side-on, that is the nearer of left and right.
    pub(crate) fn turned(self, way: Vec3, radians: f32) -> Vec3 {
        let (sin, cos) = libm::sincosf(radians);
        match self {
            Self::TopDown => Vec3::new(way.x * cos - way.y * sin, way.x * sin + way.y * cos, 0.0),
            Self::SideOnYDown | Self::SideOnYUp => way * cos.signum(),
            Self::Walking3d | Self::Flying3d => {
                Vec3::new(way.x * cos - way.z * sin, way.y, way.x * sin + way.z * cos)
            }
        }
    }

    /// The angle that [`turned`](Self::turned) adds to.
    pub(crate) fn bearing(self, way: Vec3) -> f32 {
        libm::atan2f(if self == Self::TopDown { way.y } else { way.z }, way.x)
    }
}

/// In radians, and exact for small angles too.
pub(crate) fn angle_between(one: Vec3, other: Vec3) -> f32 {
    // The cross product of registers is fused on some processors, and rounds differently.
    let (one, other) = (glam::Vec3::from(one), glam::Vec3::from(other));
    // Adding zero makes a negative zero positive, so that a zero vector is at no angle.
    libm::atan2f(one.cross(other).length(), one.dot(other) + 0.0)
}

/// A body's figures, in the world's lengths. What a task leaves out is picked from them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// Which ways it can go.
    pub space: Space,
    /// Half its width. More than zero.
    pub radius: f32,
    /// How far its feet are below its position. It starts as `radius`.
    pub feet: f32,
    /// How far its eyes are above its position. It starts as 0.
    pub eyes: f32,
    /// Of a move that gives none. It starts as 8 radii a second.
    pub speed: f32,
    /// It starts as 60 radii a second squared. With 0, a body that walks is always on the floor.
    pub gravity: f32,
    /// Degrees a second, or infinite. It starts as 720. A side-on body always turns at once.
    pub turn_rate: f32,
    /// A [push](crate::Body::push) falls by exp(-`push_drag` t). It starts as 8.
    pub push_drag: f32,
}

impl Settings {
    /// Figures that suit a body of this size.
    pub fn new(space: Space, radius: f32) -> Self {
        Self {
            space,
            radius,
            feet: radius,
            eyes: 0.0,
            speed: 8.0 * radius,
            gravity: 60.0 * radius,
            turn_rate: 720.0,
            push_drag: 8.0,
        }
    }

    pub(crate) fn check(&self) -> Result<(), BodyError> {
        if self.radius < 1e-6 {
            return Err(BodyError::BadNumber("radius"));
        }
        if self.turn_rate.is_nan() || self.turn_rate <= 0.0 {
            return Err(BodyError::BadNumber("turn rate"));
        }
        let figures = [
            (self.radius, "radius"),
            (self.feet, "depth of the feet"),
            (self.eyes, "height of the eyes"),
            (self.speed, "speed"),
            (self.gravity, "gravity"),
            (self.push_drag, "drag of a push"),
        ];
        figures
            .into_iter()
            .try_for_each(|(figure, name)| amount(figure, name).map(drop))
    }

    #[inline]
    pub(crate) fn falls(&self) -> bool {
        self.gravity > 0.0 && !matches!(self.space, Space::TopDown | Space::Flying3d)
    }
}
