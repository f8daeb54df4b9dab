//! The moves that keep a velocity: `dash`, `brake` and `jump`.

use super::leg::Leg;
use super::{Field, Job, Kind, Progress, Status};
use crate::error::Trouble;
use crate::motion::{Steer, mean_decay};
use crate::{INSTANT, LIMIT};

/// The seconds for which a wall must hold a dash up to end it.
const HELD_UP: f32 = 0.1;

impl Job<'_> {
    /// A brake is a dash that keeps the way and the speed that the body has.
    pub(super) fn dash(&mut self, leg: &mut Leg) -> Progress {
        let (memory, is_brake) = (self.memory(), self.signature.kind == Kind::Brake);
        let velocity = *leg.velocity.get_or_insert_with(|| {
            let carried = memory.carried.length();
            let way = self
                .place(Field::Toward)
                .and_then(|place| memory.way_to(place.position.into()));
            match (is_brake, self.number(Field::Speed)) {
                (true, most) => memory.carried.clamp_length_max(most.unwrap_or(LIMIT)),
                (false, None) if carried > 0.0 => way.map_or(memory.carried, |way| way * carried),
                (false, speed) => {
                    way.unwrap_or(memory.facing) * speed.unwrap_or(3.0 * memory.settings.speed)
                }
            }
        });
        let (speed, drag) = (velocity.length(), self.number(Field::Drag).unwrap_or(0.0));
        let stop = self
            .number(Field::Stop)
            .unwrap_or(memory.settings.speed / 10.0);
        leg.is_held_up = leg.age > 0.0 && memory.actual.dot(velocity) < speed * speed / 10.0;
        if speed <= stop * 1.0001
            || speed < memory.slack()
            || leg.is_held_up && leg.held_up + INSTANT >= HELD_UP
        {
            return Ok(Status::Done(None));
        }
        // It moves only until it is down to `stop`, so that it goes as far at any frame rate.
        let seconds = self.seconds();
        let moving = if drag > 0.0 {
            seconds.min(libm::logf(speed / stop) / drag)
        } else {
            seconds
        };
        let share = if moving < seconds {
            moving / seconds
        } else {
            1.0
        };
        Ok(Status::Steering(Steer {
            velocity: velocity * mean_decay(drag * moving) * share,
            last_velocity: velocity * libm::expf(-drag * moving),
            facing: velocity.try_normalize().filter(|_| !is_brake),
            effort: None,
            avoids: false,
        }))
    }

    pub(super) fn jump(&mut self, leg: &mut Leg) -> Progress {
        if leg.velocity.is_none() {
            self.take_off(leg)?;
        }
        let (memory, velocity) = (self.memory(), leg.velocity.unwrap_or_default());
        if leg.age > 0.0 && memory.on_floor && memory.rise <= 0.0 {
            return Ok(Status::Done(None));
        }
        if leg.is_stuck(memory) {
            return Err(Trouble::Stuck.into());
        }
        let to_go = leg.goal.map(|goal| {
            (goal - memory.position)
                .dot(velocity.normalize_or_zero())
                .max(0.0)
        });
        let mean = to_go.map_or(velocity, |to_go| {
            self.covering(velocity.normalize_or_zero() * to_go, velocity.length())
        });
        Ok(Status::Steering(Steer {
            velocity: mean,
            avoids: false,
            ..Steer::at(velocity, memory.settings.radius)
        }))
    }

    fn take_off(&mut self, leg: &mut Leg) -> Result<(), Trouble> {
        let (memory, speed) = (self.memory(), self.number(Field::Speed));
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
