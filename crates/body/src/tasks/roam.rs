//! The moves that never end: `patrol`, `wander` and `circle`.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use super::leg::{Leg, Route};
use super::{Field, Halt, Job, Kind, Progress, Status};
use crate::Vec3;
use crate::body::Memory;
use crate::error::Trouble;
use crate::motion::Steer;
use crate::ring::Rings;

/// The least seconds between two goals when the first could not be reached.
const SETBACK_PAUSE: f32 = 0.25;

impl Job<'_> {
    pub(super) fn next_waypoint(&mut self) -> Progress {
        let waypoint = self.memory().waypoint()?;
        self.body.memory.pass_waypoint();
        Ok(Status::Done(Some(waypoint)))
    }

    pub(super) fn patrol(&mut self, leg: &mut Leg) -> Progress {
        // The second round sets out for the next waypoint in the step that reaches one.
        for _ in 0..2 {
            let waypoint = self.memory().waypoint()?;
            if let Some(steer) = self.visit(leg, waypoint)? {
                return Ok(Status::Steering(steer));
            }
            self.body.memory.pass_waypoint();
        }
        Ok(Status::Steering(Steer::default()))
    }

    pub(super) fn wander(&mut self, leg: &mut Leg) -> Progress {
        let radius = self.length(Field::Radius, 10.0);
        for _ in 0..2 {
            let memory = &mut self.body.memory;
            let goal = *leg.goal.get_or_insert_with(|| {
                let (space, turn, out) = (memory.settings.space, memory.roll(), memory.roll());
                let goal = memory.home + space.turned(Vec3::X, turn * TAU) * radius * out.sqrt();
                // At its own height, since it may have fallen or climbed since it spawned.
                memory.position + memory.level(goal - memory.position)
            });
            if let Some(steer) = self.visit(leg, goal)? {
                return Ok(Status::Steering(steer));
            }
        }
        Ok(Status::Steering(Steer::default()))
    }

    /// Waits out the pause, then goes to a goal. `None` when it has got there or given up.
    fn visit(&mut self, leg: &mut Leg, goal: Vec3) -> Result<Option<Steer>, Halt> {
        if leg.is_resting() {
            return Ok(Some(Steer::default()));
        }
        let mut pause = self.args.number(Field::Pause).unwrap_or(0.0);
        let going = match self.travel(leg, goal, 0.0) {
            Ok(Some(steer)) if self.args.kind() == Kind::Wander && leg.route == Route::Open => {
                self.keep_off_ledge(steer).map(Some)
            }
            going => going,
        };
        match going {
            Ok(None) => {}
            // Without a map, the next goal is no better than this one.
            Err(Halt::Failed(Trouble::NoMap)) => {
                (self.trouble, leg.unmapped) = (Some(Trouble::NoMap), 0.0);
                return Ok(Some(Steer::default()));
            }
            Err(Halt::Failed(trouble)) => {
                (self.trouble, pause) = (Some(trouble), pause.max(SETBACK_PAUSE))
            }
            going => return going,
        }
        leg.rest(self.memory().position, pause);
        Ok(None)
    }

    pub(super) fn circle(&mut self, leg: &mut Leg) -> Progress {
        let centre = self
            .place(Field::Place)
            .ok_or(Trouble::NoPlace)?
            .position
            .into();
        let (radius, speed) = (self.length(Field::Radius, 8.0), self.speed());
        let (position, inward) = (self.memory().position, self.stance().way_to(centre));
        let out = self.memory().level(position - centre).length();
        leg.centre = Some(centre);
        if leg.is_resting() {
            return Ok(Status::Steering(Steer {
                facing: inward,
                ..Steer::default()
            }));
        }
        if out > 1.5 * radius + self.memory().settings.radius {
            match self.travel(leg, centre, radius) {
                Ok(Some(steer)) => return Ok(Status::Steering(steer)),
                Ok(None) => {}
                Err(Halt::Asking) => return Err(Halt::Asking),
                Err(Halt::Failed(trouble)) => {
                    self.trouble = Some(trouble);
                    leg.rest(position, SETBACK_PAUSE);
                    return Ok(Status::Steering(Steer::default()));
                }
            }
        }
        let (memory, space) = (&self.body.memory, self.body.memory.settings.space);
        if leg.is_stuck(&self.stance()) {
            (self.trouble, leg.is_reversed) = (Some(Trouble::Stuck), !leg.is_reversed);
            leg.rest(position, 0.0);
        }
        // The stride goes first to reaching the ring, and what is left of it to going round.
        let stride = speed * self.seconds();
        let outward = (radius - out).clamp(-stride, stride);
        // Those with little room ahead hang back, which spreads them out.
        let room = self
            .targets
            .rings
            .room_ahead(memory.entity, leg.is_reversed)
            .unwrap_or(1.0);
        let along =
            (stride * stride - outward * outward).max(0.0).sqrt() * (room * room).clamp(0.25, 1.0);
        let goes_round = !space.is_side_on() && radius > self.stance().slack;
        let turn = if goes_round {
            (along / radius).min(FRAC_PI_4)
        } else {
            0.0
        };
        // From the centre it backs out, and from straight above it goes sideways.
        let way = inward.map_or(-memory.facing, |inward| -inward);
        let way = if way.y.abs() > 0.999 && space == crate::Space::Flying3d {
            space.turned(Vec3::X, FRAC_PI_2)
        } else {
            way
        };
        let goal = centre
            + space.turned(way, if leg.is_reversed { -turn } else { turn }) * (out + outward);
        let offset = memory.level(goal - position);
        let velocity = if goes_round || offset.length() > self.stance().slack {
            self.stance().covering(offset, speed)
        } else {
            Vec3::ZERO
        };
        let effort = (velocity != Vec3::ZERO).then(|| velocity.length().min(radius));
        Ok(Status::Steering(Steer {
            facing: inward,
            effort,
            ..Steer::at(velocity, speed)
        }))
    }
}

impl Memory {
    fn waypoint(&self) -> Result<Vec3, Trouble> {
        let index = self
            .next_waypoint
            .checked_rem(self.waypoints.len())
            .ok_or(Trouble::NoWaypoints)?;
        Ok(self.waypoints[index])
    }

    fn pass_waypoint(&mut self) {
        self.next_waypoint = (self.next_waypoint % self.waypoints.len() + 1) % self.waypoints.len();
    }

    /// Tells the others where on its ring it is, if it circles.
    #[inline]
    pub fn take_seat(&self, rings: &mut Rings) {
        let Some((follows, centre)) = self
            .leg
            .as_ref()
            .and_then(|leg| Some((leg.follows, leg.centre?)))
        else {
            return rings.unseat(self.entity);
        };
        let [x, y, z] = centre.to_array().map(|part| u64::from(part.to_bits()));
        let key = follows.map_or((x << 32 | y, z), |entity| (entity, u64::MAX));
        rings.seat(
            self.entity,
            key,
            self.settings.space.bearing(self.position - centre),
        );
    }
}
