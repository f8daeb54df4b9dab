//! What a body remembers of the move that it is making.

use serde::{Deserialize, Serialize};

use crate::INSTANT;
use crate::Vec3;
use crate::motion::Steer;
use crate::stance::Stance;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Leg {
    pub ticket: u32,
    /// The entity that it goes by, and whether a sense has lost that since.
    pub follows: Option<u64>,
    pub has_lost: bool,
    pub age: f32,
    pub headway: Headway,
    /// What is left of a pause.
    pub pause: f32,
    /// A place of its own choosing.
    pub goal: Option<Vec3>,
    /// Where the place was when it last steered for it.
    pub aim: Option<Vec3>,
    pub route: Route,
    /// The seconds since the host told the route, and that it has been waiting for a map.
    pub route_age: f32,
    pub unmapped: f32,
    /// Of a dash or a jump, once that has begun.
    pub velocity: Option<Vec3>,
    /// For how long a dash has been held up.
    pub held_up: f32,
    pub is_held_up: bool,
    pub is_reversed: bool,
    /// Of the ring that it circles on.
    pub centre: Option<Vec3>,
}

/// Where it last made progress, how long it has tried since, and at what speed.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Headway {
    pub anchor: Vec3,
    pub stalled: f32,
    pub effort: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Route {
    Unasked,
    /// The host has no paths.
    Open,
    Straight,
    Via(Vec3),
    Unmapped,
    None,
}

impl Leg {
    pub fn new(ticket: u32, position: Vec3, follows: Option<u64>) -> Self {
        Self {
            ticket,
            follows,
            has_lost: false,
            age: 0.0,
            headway: Headway {
                anchor: position,
                stalled: 0.0,
                effort: 0.0,
            },
            pause: 0.0,
            goal: None,
            aim: None,
            route: Route::Unasked,
            route_age: 0.0,
            unmapped: 0.0,
            velocity: None,
            held_up: 0.0,
            is_held_up: false,
            is_reversed: false,
            centre: None,
        }
    }

    /// Forgets its goal, to set out for another after a pause.
    pub fn rest(&mut self, position: Vec3, pause: f32) {
        let Self {
            age,
            is_reversed,
            centre,
            ..
        } = *self;
        *self = Self {
            age,
            is_reversed,
            centre,
            pause,
            ..Self::new(self.ticket, position, self.follows)
        };
    }

    #[inline(always)]
    pub fn goes_on(&self, ticket: u32) -> bool {
        self.ticket == ticket && !self.has_lost
    }

    /// Of its clocks, only its ages and its headway are running.
    pub fn is_plain(&self) -> bool {
        self.pause == 0.0
            && self.route != Route::Unmapped
            && !self.is_held_up
            && self.centre.is_none()
    }

    pub fn is_resting(&self) -> bool {
        self.pause > INSTANT
    }

    /// Whether it has made no progress for a while.
    #[inline(always)]
    pub fn is_stuck(&mut self, stance: &Stance) -> bool {
        let covered = stance.position - self.headway.anchor;
        // Only for a jump is it progress to rise or fall.
        let covered = self.velocity.map_or(stance.level(covered), |_| covered);
        let headway = &mut self.headway;
        if covered.length_squared() > headway.progress(stance.settings.radius) {
            (headway.anchor, headway.stalled) = (stance.position, 0.0);
        }
        headway.stalled + INSTANT >= Headway::PATIENCE
    }

    #[inline(always)]
    pub fn advance(&mut self, steer: Steer, seconds: f32) {
        self.age += seconds;
        self.route_age += seconds;
        self.pause = (self.pause - seconds).max(0.0);
        self.unmapped = if self.route == Route::Unmapped {
            self.unmapped + seconds
        } else {
            0.0
        };
        let stalled = self.headway.stalled + Headway::proof(seconds);
        (self.headway.stalled, self.headway.effort) =
            steer.effort.map_or((0.0, 0.0), |effort| (stalled, effort));
        self.held_up = if self.is_held_up {
            self.held_up + seconds.min(0.05)
        } else {
            0.0
        };
        if let Some(velocity) = &mut self.velocity {
            *velocity = steer.last_velocity;
        }
    }
}

impl Headway {
    /// The seconds without progress after which a body is stuck.
    pub const PATIENCE: f32 = 1.0;

    /// The square of the length that counts as progress: a tenth of what it should cover.
    #[inline(always)]
    pub fn progress(&self, radius: f32) -> f32 {
        let length = (self.effort * (Self::PATIENCE / 10.0)).min(radius);
        length * length
    }

    /// What a step counts for. One long step is no proof: a host may move the body a step late.
    #[inline(always)]
    pub fn proof(seconds: f32) -> f32 {
        seconds.min(Self::PATIENCE / 4.0)
    }
}
