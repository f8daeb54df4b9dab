//! Turning toward a way, no faster than the turn rate.

use std::f32::consts::PI;

use crate::Vec3;
use crate::settings::Space;

/// The radians by which a turn may exceed its rate to get there.
const LEEWAY: f32 = 1e-4;

/// Remembers the sine and cosine of the last angle, since most bodies turn as far in most steps.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turner(Option<(f32, (f32, f32))>);

impl Turner {
    /// An arc is at most π/2 times as long as its chord. This is a little over the square of that.
    pub const ARC: f32 = 2.5;

    /// The facing after a turn of at most so many radians. NaN is no limit.
    #[inline(always)]
    pub fn turn(&mut self, space: Space, facing: Vec3, way: Vec3, most: f32) -> Vec3 {
        match way.distance_squared(facing) * Self::ARC <= most * most {
            true => way,
            false => self.turn_far(space, facing, way, most),
        }
    }

    #[inline(never)]
    pub fn turn_far(&mut self, space: Space, facing: Vec3, way: Vec3, most: f32) -> Vec3 {
        if space.is_side_on() || most.is_nan() || most >= PI {
            return way;
        }
        self.0.take_if(|(angle, _)| *angle != most);
        let (_, (sin, cos)) = *self.0.get_or_insert_with(|| (most, libm::sincosf(most)));
        let along = way.dot(facing);
        let aside = way - facing * along;
        let across = aside.length();
        // The sine and cosine of what would be left of the turn.
        let left = (across * cos - along * sin, along * cos + across * sin);
        if left.0 <= 0.0 && sin > 0.0 || left.0 <= LEEWAY && left.1 > 0.0 {
            return way;
        }
        // Straight behind it, either side will do.
        let aside = match across > 1e-3 {
            true => aside / across,
            false => (space.turned(facing, 1.0))
                .reject_from_normalized(facing)
                .normalize_or(Vec3::X),
        };
        space.level(facing * cos + aside * sin).normalize_or(way)
    }
}
