//! The moves that keep a velocity: `dash`, `brake` and `jump`.

use super::leg::Leg;
use super::{Args, Field, Job, Kind, Progress, Status};
use crate::error::Trouble;
use crate::motion::{Decay, Steer};
use crate::settings::Settings;
use crate::stance::Stance;
use crate::{INSTANT, LIMIT, Vec3};

/// The seconds for which a wall must hold a dash up to end it.
const HELD_UP: f32 = 0.1;

/// What a `dash` or a `brake` goes by, once it has its velocity.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Glide {
    pub drag: f32,
    stop: Option<f32>,
    pub is_brake: bool,
    /// Of the last whole step, since most are as long.
    decay: Decay,
}

impl Glide {
    /// It has stopped at this many times `stop`, which rounding may keep it from reaching.
    pub const STOPPED: f32 = 1.0001;

    pub fn of(args: Args<'_>) -> Self {
        Self {
            drag: args.number(Field::Drag).unwrap_or(0.0),
            stop: args.number(Field::Stop),
            is_brake: args.kind() == Kind::Brake,
            decay: Decay::default(),
        }
    }

    #[inline(always)]
    pub fn is_held_up(velocity: Vec3, actual: Vec3) -> bool {
        actual.dot(velocity) < velocity.length_squared() / 10.0
    }

    #[inline(always)]
    pub fn stop(&self, settings: &Settings) -> f32 {
        self.stop.unwrap_or(settings.speed / 10.0)
    }

    #[inline(always)]
    pub fn decay(&self, seconds: f32) -> Decay {
        self.decay.or_new(self.drag * seconds)
    }

    /// `None` once it has stopped, and before it has begun.
    #[inline(always)]
    pub fn steer(&mut self, leg: &mut Leg, stance: &Stance) -> Option<Steer> {
        let velocity = leg.velocity?;
        let (speed, stop) = (velocity.length(), self.stop(&stance.settings));
        leg.is_held_up = leg.age > 0.0 && Self::is_held_up(velocity, stance.actual);
        if speed <= stop * Self::STOPPED
            || speed < stance.slack
            || leg.is_held_up && leg.held_up + INSTANT >= HELD_UP
        {
            return None;
        }
        self.decay = self.decay(stance.seconds);
        let Decay {
            mut mean, mut left, ..
        } = self.decay;
        // It moves only until it is down to `stop`, so that it goes as far at any frame rate.
        if speed * left < stop {
            left = stop / speed;
            mean = (1.0 - left) / self.decay.exponent;
        }
        Some(Steer {
            velocity: velocity * mean,
            last_velocity: velocity * left,
            facing: (!self.is_brake).then(|| velocity / speed),
            effort: None,
            avoids: false,
        })
    }
}

impl Job<'_> {
    /// A brake is a dash that keeps the way and the speed that the body has.
    pub(super) fn dash(&mut self, leg: &mut Leg) -> Progress {
        let (memory, stance, mut glide) = (self.memory(), self.stance(), Glide::of(self.args));
        leg.velocity.get_or_insert_with(|| {
            let carried = memory.carried.length();
            let way = self
                .place(Field::Toward)
                .and_then(|place| stance.way_to(place.position.into()));
            match (glide.is_brake, self.args.number(Field::Speed)) {
                (true, most) => memory.carried.clamp_length_max(most.unwrap_or(LIMIT)),
                (false, None) if carried > 0.0 => way.map_or(memory.carried, |way| way * carried),
                (false, speed) => {
                    way.unwrap_or(memory.facing) * speed.unwrap_or(3.0 * memory.settings.speed)
                }
            }
        });
        Ok(glide
            .steer(leg, &stance)
            .map_or(Status::Done(None), Status::Steering))
    }

    pub(super) fn jump(&mut self, leg: &mut Leg) -> Progress {
        if leg.velocity.is_none() {
            self.take_off(leg)?;
        }
        let (memory, velocity) = (self.memory(), leg.velocity.unwrap_or_default());
        if leg.age > 0.0 && memory.on_floor && memory.rise <= 0.0 {
            return Ok(Status::Done(None));
        }
        if leg.is_stuck(&self.stance()) {
            return Err(Trouble::Stuck.into());
        }
        let to_go = leg.goal.map(|goal| {
            (goal - memory.position)
                .dot(velocity.normalize_or_zero())
                .max(0.0)
        });
        let mean = to_go.map_or(velocity, |to_go| {
            self.stance()
                .covering(velocity.normalize_or_zero() * to_go, velocity.length())
        });
        Ok(Status::Steering(Steer {
            velocity: mean,
            avoids: false,
            ..Steer::at(velocity, memory.settings.radius)
        }))
    }

    fn take_off(&mut self, leg: &mut Leg) -> Result<(), Trouble> {
        let (memory, speed) = (self.memory(), self.args.number(Field::Speed));
        if !memory.settings.falls() {
            return Err(Trouble::NoGravity);
        }
        if !memory.on_floor {
            return Err(Trouble::NotOnFloor);
        }
        let (gravity, up) = (memory.settings.gravity, memory.settings.space.up());
        let rise = (2.0 * gravity * self.length(Field::Height, 4.0)).sqrt();
        leg.goal = self.place(Field::Toward).map(|place| place.position.into());
        leg.velocity = Some(match leg.goal.map(|goal| goal - memory.position) {
            Some(offset) => {
                // Until it comes down to the place's height; or to the top, if that is out of reach.
                let flight = (rise
                    + (rise * rise - 2.0 * gravity * offset.dot(up))
                        .max(0.0)
                        .sqrt())
                    / gravity;
                (memory.level(offset) / flight.max(0.01)).clamp_length_max(speed.unwrap_or(LIMIT))
            }
            None => speed.map_or(memory.carried, |speed| memory.facing * speed),
        });
        self.body.memory.launch(rise);
        Ok(())
    }
}
