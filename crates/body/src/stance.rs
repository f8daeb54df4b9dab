//! What a move needs to know of its body. It is a copy, so that the move can change the body's leg.

use crate::Vec3;
use crate::body::Body;
use crate::settings::Settings;

#[derive(Clone, Copy)]
pub(crate) struct Stance {
    pub settings: Settings,
    pub position: Vec3,
    pub actual: Vec3,
    /// The step's length, on the agent's clock.
    pub seconds: f32,
    /// Places that are closer than this are the same.
    pub slack: f32,
    pub touches_goal: bool,
}

/// Far from the origin, floats are coarse: by this share of the distance.
pub(crate) const GRAIN: f32 = 4.0 * f32::EPSILON;

#[inline(always)]
pub(crate) fn slack(radius: f32, position: Vec3) -> f32 {
    (radius * 0.005).max(position.abs().max_element() * GRAIN)
}

impl Body {
    #[inline(always)]
    pub(crate) fn stance(&self) -> Stance {
        let memory = &self.memory;
        Stance {
            settings: memory.settings,
            position: memory.position,
            actual: memory.actual,
            seconds: self.frame.seconds,
            slack: slack(memory.settings.radius, memory.position),
            touches_goal: self.frame.touches_goal,
        }
    }
}

impl Stance {
    #[inline(always)]
    pub fn level(&self, vector: Vec3) -> Vec3 {
        self.settings.space.level(vector)
    }

    /// The direction of a place, unless that is on top of the body.
    #[inline]
    pub fn way_to(&self, place: Vec3) -> Option<Vec3> {
        let offset = self.level(place - self.position);
        let length = offset.length();
        (length > self.slack).then(|| offset / length)
    }

    /// The velocity that covers an offset in this step, or as much of it as the speed allows.
    #[inline]
    pub fn covering(&self, offset: Vec3, speed: f32) -> Vec3 {
        // `min` passes over the NaN of a zero offset in a zero step.
        offset.normalize_or_zero() * speed.min(offset.length() / self.seconds)
    }
}
