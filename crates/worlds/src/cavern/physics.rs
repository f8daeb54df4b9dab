//! Boxes that fall and slide among rocks.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Facing;
use crate::STEP;

/// Slow enough that no step crosses a ledge.
pub(super) const TERMINAL_SPEED: f32 = 900.0;

/// Boxes that overlap by less than this only touch; it absorbs rounding.
const SKIN: f32 = 0.01;

/// A box with its sides along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    pub(super) fn around(centre: Vec2, size: Vec2) -> Self {
        Self {
            min: centre - size / 2.0,
            max: centre + size / 2.0,
        }
    }

    /// As tall as a body, from its centre to `reach` ahead.
    pub(super) fn ahead_of(centre: Vec2, size: Vec2, facing: Facing, reach: f32) -> Self {
        Self::around(
            centre + Vec2::X * facing.sign() * reach / 2.0,
            Vec2::new(reach, size.y),
        )
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        self.min.x + SKIN < other.max.x
            && other.min.x + SKIN < self.max.x
            && self.min.y + SKIN < other.max.y
            && other.min.y + SKIN < self.max.y
    }

    pub(super) fn is_crossed_by(self, from: Vec2, to: Vec2) -> bool {
        let (one, other) = (
            (self.min - from) / (to - from),
            (self.max - from) / (to - from),
        );
        one.min(other).max_element().max(0.0) <= one.max(other).min_element().min(1.0)
    }

    /// How far a level ray goes before it meets this box: below zero if it starts inside.
    pub(super) fn met_by_ray(self, origin: Vec2, facing: Facing) -> Option<f32> {
        let (near, far) = match facing {
            Facing::Left => (origin.x - self.max.x, origin.x - self.min.x),
            Facing::Right => (self.min.x - origin.x, self.max.x - origin.x),
        };
        (far > 0.0 && (self.min.y..=self.max.y).contains(&origin.y)).then_some(near)
    }
}

pub(super) fn is_blocked(area: Rect, rocks: &[Rect]) -> bool {
    rocks.iter().any(|rock| rock.overlaps(area))
}

/// How far a level ray goes before it meets a rock, up to `range`.
pub(super) fn clear_distance(origin: Vec2, facing: Facing, range: f32, rocks: &[Rect]) -> f32 {
    rocks
        .iter()
        .filter_map(|rock| rock.met_by_ray(origin, facing))
        .fold(range, f32::min)
}

/// Moves a box for one step under gravity, and returns whether it then stands on rock.
pub(super) fn slide(
    centre: &mut Vec2,
    velocity: &mut Vec2,
    size: Vec2,
    gravity: f32,
    rocks: &[Rect],
) -> bool {
    velocity.y = (velocity.y + gravity * STEP).min(TERMINAL_SPEED);
    let is_falling = velocity.y > 0.0;
    for axis in 0..2 {
        let speed = velocity[axis];
        centre[axis] += speed * STEP;
        let mut area = Rect::around(*centre, size);
        for rock in rocks {
            if speed != 0.0 && rock.overlaps(area) {
                let face = if speed > 0.0 {
                    rock.min[axis]
                } else {
                    rock.max[axis]
                };
                centre[axis] = face - size[axis] / 2.0 * speed.signum();
                velocity[axis] = 0.0;
                area = Rect::around(*centre, size);
            }
        }
    }
    is_falling && velocity.y == 0.0
}
