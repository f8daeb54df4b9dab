//! What comes back to the host, and the passing of a step's time for a body.

use mobmind::Symbol;
use serde::{Deserialize, Serialize};

use crate::LIMIT;
use crate::Vec3;
use crate::body::{Body, Memory};
use crate::turn::Turner;

/// What the host should do with a body in this step. Every number is finite.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// To be kept up for the whole step, in lengths for each second of the host's. Gravity,
    /// pushes and the agent's time scale are in it.
    pub velocity: [f32; 3],
    /// Where that velocity leads, for a host without collisions.
    pub position: [f32; 3],
    /// The way that it faces.
    pub facing: [f32; 3],
    /// Whether the host may bend the velocity to avoid other bodies.
    pub avoids: bool,
    /// The move that is running is the game's own, so the host should leave the velocity to it.
    pub is_replaced: bool,
    /// What the last `play` started, until it ends or is cancelled.
    pub animation: Option<Animation>,
}

/// An animation that a body plays.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Animation {
    /// Its name, as the brain writes it.
    pub name: Symbol,
    /// The host should start it now, at `position`: it is new, or the body has just been restored.
    pub starts: bool,
    /// The seconds that have been played, at normal speed.
    pub position: f32,
    /// How fast it plays. The agent's time scale is in it.
    pub speed: f32,
    /// The seconds over which it fades in.
    pub blend: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Playing {
    #[serde(with = "crate::save::symbol")]
    pub name: Symbol,
    /// Of the task that waits for it, if one does.
    pub ticket: Option<u32>,
    /// `None` if it loops.
    pub length: Option<f32>,
    pub position: f32,
    pub speed: f32,
    pub blend: f32,
    #[serde(skip)]
    pub is_shown: bool,
}

/// What a move wants of this step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Steer {
    /// The mean over the step.
    pub velocity: Vec3,
    /// At the step's end.
    pub last_velocity: Vec3,
    pub facing: Option<Vec3>,
    /// The speed at which it ought to be getting somewhere, unless it means to stand.
    pub effort: Option<f32>,
    pub avoids: bool,
}

impl Steer {
    /// `way` is a unit vector.
    #[inline(always)]
    pub fn along(way: Vec3, speed: f32, effort: f32) -> Self {
        Self {
            velocity: way * speed,
            last_velocity: way * speed,
            facing: Some(way),
            effort: Some(effort),
            avoids: true,
        }
    }

    #[inline]
    pub fn at(velocity: Vec3, effort: f32) -> Self {
        Self {
            velocity,
            last_velocity: velocity,
            facing: velocity.try_normalize(),
            effort: Some(effort),
            avoids: true,
        }
    }
}

/// What drag does to a velocity over a step, as shares of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Decay {
    /// The drag times the step's length.
    pub exponent: f32,
    pub mean: f32,
    pub left: f32,
}

impl Default for Decay {
    fn default() -> Self {
        Self {
            exponent: 0.0,
            mean: 1.0,
            left: 1.0,
        }
    }
}

impl Decay {
    /// Itself, if it is of this exponent.
    #[inline(always)]
    pub fn or_new(self, exponent: f32) -> Self {
        match self.exponent == exponent {
            true => self,
            false => Self::new(exponent),
        }
    }

    pub fn new(exponent: f32) -> Self {
        Self {
            exponent,
            mean: if exponent < 1e-6 {
                1.0
            } else {
                -libm::expm1f(-exponent) / exponent
            },
            left: libm::expf(-exponent),
        }
    }
}

#[inline(always)]
pub(crate) fn within_limit(vector: Vec3) -> Vec3 {
    vector.clamp(Vec3::splat(-LIMIT), Vec3::splat(LIMIT))
}

impl Motion {
    pub(crate) fn standing(memory: &Memory) -> Self {
        Self {
            velocity: [0.0; 3],
            position: memory.position.into(),
            facing: memory.facing.into(),
            avoids: false,
            is_replaced: false,
            animation: None,
        }
    }
}

impl Memory {
    /// The facing after turning toward a way for so long.
    #[inline(always)]
    pub fn turned_toward(&self, way: Vec3, seconds: f32) -> Vec3 {
        let most = self.settings.turn_rate.to_radians() * seconds;
        Turner::default().turn(self.settings.space, self.facing, way, most)
    }
}

impl Body {
    /// Lets the step's time pass. This comes once, when all tasks have had their say.
    #[inline(always)]
    pub(crate) fn advance(
        &mut self,
        steer: Option<Steer>,
        facing: Option<Vec3>,
        is_replaced: bool,
    ) {
        let (memory, seconds) = (&mut self.memory, self.frame.seconds);
        let scale = self.frame.scale;
        if let Some(way) = facing.or(steer.and_then(|steer| steer.facing)) {
            memory.facing = memory.turned_toward(way, seconds);
        }
        if steer.is_none() && !self.frame.is_paused && self.frame.budget > 0 {
            memory.leg = None;
        }
        let mut velocity = Vec3::ZERO;
        if seconds > 0.0 {
            if let Some((leg, steer)) = memory.leg.as_mut().zip(steer) {
                leg.advance(steer, seconds);
            }
            if steer.is_some() || memory.is_coasting {
                memory.carried = steer.unwrap_or_default().last_velocity;
            }
            memory.is_coasting = steer.is_none();
            self.frame.untold_scale = scale;
            velocity = steer.unwrap_or_default().velocity;
            if memory.pushed != Vec3::ZERO {
                velocity += memory.drift(seconds);
            }
            velocity += memory.fall(seconds);
        }
        memory.scale = scale;
        let velocity = within_limit(velocity * scale);
        let position = within_limit(memory.position + velocity * self.frame.real_seconds);
        let animation = memory.playing.as_mut().map(|playing| {
            let starts = !std::mem::replace(&mut playing.is_shown, true);
            let Playing {
                name,
                position,
                speed,
                blend,
                ..
            } = *playing;
            playing.position += speed * seconds;
            Animation {
                name,
                starts,
                position,
                speed: speed * scale,
                blend,
            }
        });
        self.motion = Motion {
            velocity: velocity.into(),
            position: position.into(),
            facing: memory.facing.into(),
            avoids: steer.is_some_and(|steer| steer.avoids),
            is_replaced,
            animation,
        };
    }
}

impl Memory {
    #[inline(never)]
    fn drift(&mut self, seconds: f32) -> Vec3 {
        let lift = self.pushed.dot(self.settings.space.up());
        if lift != 0.0 {
            self.launch(lift);
        }
        let (pushed, decay) = (
            self.level(self.pushed),
            Decay::new(self.settings.push_drag * seconds),
        );
        self.pushed = pushed * decay.left;
        if self.pushed.length() < self.settings.radius * 0.01 {
            self.pushed = Vec3::ZERO;
        }
        pushed * decay.mean
    }

    /// Gives it this upward speed, which the host's last word must not pass for a ceiling.
    pub fn launch(&mut self, rise: f32) {
        self.rise = rise;
        self.actual = self.level(self.actual) + self.settings.space.up() * rise;
    }

    /// On a floor it still presses down, which is how physics engines know that it is there.
    #[inline(always)]
    fn fall(&mut self, seconds: f32) -> Vec3 {
        if !self.settings.falls() {
            self.rise = 0.0;
            return Vec3::ZERO;
        }
        let up = self.settings.space.up();
        let is_at_ceiling = self.rise > 0.0 && self.actual.dot(up) <= 0.0;
        if is_at_ceiling || self.on_floor && self.rise < 0.0 {
            self.rise = 0.0;
        }
        let loss = self.settings.gravity * seconds;
        let mean = self.rise - loss / 2.0;
        self.rise = (self.rise - loss).max(-LIMIT);
        up * mean
    }
}
