//! Going to a place, by the host's paths; going away from one; and walking straight on.

use glam::Vec3;

use super::leg::{Leg, Route};
use super::{Field, Halt, Job, Progress, Status};
use crate::INSTANT;
use crate::body::Body;
use crate::error::{Trouble, vector};
use crate::motion::Steer;
use crate::query::{Answer, Query, Question};

/// The seconds for which a path is trusted.
const ROUTE_LIFE: f32 = 0.25;

/// The seconds that a body waits for a navigation map.
pub(super) const MAP_PATIENCE: f32 = 2.0;

/// The seconds that a body stands when it can walk neither way, so that it does not turn on every step.
const HEMMED_PAUSE: f32 = 0.5;

/// The radii by which a path may fall short of the place of a `move_to`, and still be followed. A
/// target jumps, or stands on a crate, and a noise comes from a wall.
const SHORTFALL: f32 = 8.0;

impl Job<'_> {
    #[inline]
    pub(super) fn move_to(&mut self, leg: &mut Leg) -> Progress {
        let place = self.place(Field::Place).ok_or(Trouble::NoPlace)?;
        let radius = self.memory().settings.radius;
        // Two solid bodies cannot get closer than side by side.
        let beside = if place.radius > 0.0 {
            (radius + place.radius) * 1.1
        } else {
            radius * 2.5
        };
        let within = self
            .number(Field::Within)
            .unwrap_or(if leg.follows.is_some() { beside } else { 0.0 });
        let avoids = self.value(Field::Avoid).as_flag().unwrap_or(true);
        let goal = place.position.into();
        if self.is_stopped_by(leg, goal) {
            return Ok(Status::Done(None));
        }
        Ok(
            match self.travel(leg, goal, (within, SHORTFALL * radius))? {
                Some(steer) => Status::Steering(Steer { avoids, ..steer }),
                None => Status::Done(None),
            },
        )
    }

    /// Whether it has run into the entity that it goes to, whose shape may be far from round.
    #[inline]
    fn is_stopped_by(&self, leg: &Leg, goal: Vec3) -> bool {
        let memory = self.memory();
        let is_closing = |way: Vec3| memory.actual.dot(way) >= self.speed() / 2.0;
        self.body.frame.touches_goal
            && leg.age > 0.0
            && !memory.way_to(goal).is_some_and(is_closing)
    }

    /// `None` on arriving. It follows a path that falls short by no more than `shortfall`.
    pub(super) fn travel(
        &mut self,
        leg: &mut Leg,
        goal: Vec3,
        (within, shortfall): (f32, f32),
    ) -> Result<Option<Steer>, Halt> {
        let (memory, speed) = (&self.body.memory, self.speed());
        let (position, radius, slack) = (memory.position, memory.settings.radius, memory.slack());
        // Origins and navigation meshes lie at various heights, but another storey is another place.
        let storey = within.max(memory.settings.feet + 3.0 * radius);
        let is_on_storey =
            |place: Vec3| (place - position).dot(memory.settings.space.up()).abs() <= storey;
        let is_near = |place: Vec3, within: f32| {
            memory.level(place - position).length() <= within.max(slack) && is_on_storey(place)
        };
        // A place that flees has always moved on by the time that the body gets to where it was.
        let has_caught_up = leg.aim.is_some_and(|aim| {
            is_near(aim, within) && aim.distance(goal) <= radius.max(speed * self.seconds())
        });
        if is_near(goal, within) || has_caught_up {
            return Ok(None);
        }
        let is_at_corner =
            matches!(leg.route, Route::Via(corner) if memory.way_to(corner).is_none());
        let is_stale = match leg.route {
            Route::Open | Route::None => false,
            Route::Unasked | Route::Unmapped => true,
            Route::Straight | Route::Via(_) => {
                is_at_corner || leg.route_age + INSTANT >= ROUTE_LIFE
            }
        };
        // It asks once a step at most.
        if is_stale && (leg.route == Route::Unasked || leg.route_age > 0.0) {
            self.queries.push(Query::new(
                Question::Path(within.max(radius) + shortfall),
                memory.entity,
                position,
                goal,
            ));
            return Err(Halt::Asking);
        }
        let offset = match leg.route {
            Route::None => return Err(Trouble::NoPath.into()),
            Route::Unmapped if leg.unmapped + INSTANT >= MAP_PATIENCE => {
                return Err(Trouble::NoMap.into());
            }
            Route::Unmapped | Route::Unasked => return Ok(Some(Steer::default())),
            // The path ends here, just short of a goal that is off the map.
            Route::Via(_) if is_at_corner && is_near(goal, radius) => return Ok(None),
            // It waits a little, as a target that has jumped comes down again.
            Route::Via(_) if is_at_corner => Vec3::ZERO,
            Route::Via(corner) => memory.level(corner - position),
            Route::Open | Route::Straight => memory.level(goal - position),
        };
        if leg.is_stuck(memory) {
            return Err(Halt::Failed(match is_at_corner {
                true => Trouble::NoPath,
                false => Trouble::Stuck,
            }));
        }
        // It aims a little inside, so that rounding cannot leave it outside.
        let to_go = memory.level(goal - position).length() - (within - slack).max(0.0);
        let offset = if matches!(leg.route, Route::Via(_)) && !is_on_storey(goal) {
            offset
        } else if to_go > slack / 2.0 {
            offset.clamp_length_max(to_go)
        } else {
            Vec3::ZERO
        };
        leg.aim = Some(goal);
        Ok(Some(Steer::at(self.covering(offset, speed), speed)))
    }

    pub(super) fn move_away(&mut self, leg: &mut Leg) -> Progress {
        let place = self
            .place(Field::Place)
            .ok_or(Trouble::NoPlace)?
            .position
            .into();
        let (memory, distance, speed) = (
            self.memory(),
            self.length(Field::Distance, 10.0),
            self.speed(),
        );
        let is_clear_of = |place: Vec3| memory.position.distance(place) >= distance;
        if is_clear_of(place) || leg.aim.is_some_and(is_clear_of) {
            return Ok(Status::Done(None));
        }
        if leg.is_stuck(memory) {
            return Err(Trouble::Stuck.into());
        }
        leg.aim = Some(place);
        let (offset, way) = (
            place - memory.position,
            -memory.way_to(place).unwrap_or(memory.facing),
        );
        let (level, height) = (
            memory.level(offset).length(),
            (offset - memory.level(offset)).length(),
        );
        let to_go =
            (distance * distance - height * height).max(0.0).sqrt() - level + memory.slack();
        let steer = Steer::at(self.covering(way * to_go, speed), speed);
        self.keep_off_ledge(steer).map(Status::Steering)
    }

    /// Whether there is a wall and whether there is a floor, a step along this way.
    fn ground(&mut self, way: Vec3) -> Result<(bool, bool), Halt> {
        let frame = &self.body.frame;
        frame.ahead.filter(|_| frame.probed == way).ok_or_else(|| {
            self.body.probe(way, self.queries);
            Halt::Asking
        })
    }

    /// For a move that has no reason to jump down, and no path to keep it on the floor.
    pub(super) fn keep_off_ledge(&mut self, steer: Steer) -> Result<Steer, Halt> {
        let stands = self.memory().settings.falls() && self.memory().on_floor;
        match steer.velocity.try_normalize().filter(|_| stands) {
            Some(way) if !self.ground(way)?.1 => Err(Trouble::Blocked.into()),
            _ => Ok(steer),
        }
    }

    pub(super) fn walk(&mut self, leg: &mut Leg) -> Progress {
        let (is_at_wall, has_floor) = self.ground(self.memory().facing)?;
        let (speed, memory) = (self.speed(), &mut self.body.memory);
        if is_at_wall || !has_floor && memory.is_on_floor() {
            let has_walked = leg.aim.is_some();
            if !has_walked && memory.is_hemmed_in && leg.age + INSTANT < HEMMED_PAUSE {
                return Ok(Status::Steering(Steer::default()));
            }
            memory.is_hemmed_in = !has_walked;
            return Err(Trouble::Blocked.into());
        }
        if speed > 0.0 && leg.is_stuck(memory) {
            return Err(Trouble::Stuck.into());
        }
        // It goes no further than it has probed, however long the step.
        let stride = memory.facing * memory.settings.radius;
        (leg.aim, memory.is_hemmed_in) = (Some(memory.position + stride), false);
        Ok(Status::Steering(Steer {
            facing: None,
            avoids: false,
            ..Steer::at(self.covering(stride, speed), speed)
        }))
    }
}

impl Body {
    pub(crate) fn take_path(&mut self, query: &Query) {
        if let Some(leg) = &mut self.memory.leg {
            leg.route_age = 0.0;
            leg.route = match query.answer {
                Answer::Unknown => Route::Open,
                Answer::Yes if query.point == query.to => Route::Straight,
                Answer::Yes => vector(query.point, "corner").map_or(Route::None, Route::Via),
                Answer::No => Route::None,
                Answer::Later => Route::Unmapped,
            };
        }
    }
}
