//! Going to a place, by the host's paths; going away from one; and walking straight on.

use mobmind::Value;

use super::leg::{Leg, Route};
use super::{Args, Field, Halt, Job, Progress, Status};
use crate::Vec3;
use crate::body::Body;
use crate::error::{Trouble, vector};
use crate::motion::Steer;
use crate::query::{Answer, Query, Question};
use crate::stance::Stance;
use crate::targets::Target;
use crate::{INSTANT, LIMIT};

/// The seconds for which a path is trusted.
const ROUTE_LIFE: f32 = 0.25;

/// The seconds that a body waits for a navigation map.
pub(super) const MAP_PATIENCE: f32 = 2.0;

/// The seconds that a body stands when it can walk neither way, so that it does not turn on every step.
const HEMMED_PAUSE: f32 = 0.5;

/// The radii by which a path may fall short of the place of a `move_to`, and still be followed. A
/// target jumps, or stands on a crate, and a noise comes from a wall.
const SHORTFALL: f32 = 8.0;

/// The arguments of a `move_to`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Approach {
    pub place: Value,
    speed: Option<f32>,
    within: Option<f32>,
    avoids: bool,
}

/// Where a body is going, and how.
#[derive(Clone, Copy)]
pub(crate) struct Trip {
    goal: Vec3,
    pub within: f32,
    pub speed: f32,
    /// How far short of the goal a path may end, and still be followed.
    shortfall: f32,
}

impl Approach {
    pub fn of(args: Args<'_>) -> Self {
        Self {
            place: args.value(Field::Place),
            speed: args.number(Field::Speed),
            within: args.number(Field::Within),
            avoids: args.value(Field::Avoid).as_flag().unwrap_or(true),
        }
    }

    #[inline(always)]
    pub fn trip(&self, stance: &Stance, place: Target) -> Trip {
        let radius = stance.settings.radius;
        // Two solid bodies cannot get closer than side by side.
        let beside = || match self.place {
            Value::Entity(_) if place.radius > 0.0 => (radius + place.radius) * 1.1,
            Value::Entity(_) => radius * 2.5,
            _ => 0.0,
        };
        Trip {
            goal: place.position.into(),
            within: self.within.unwrap_or_else(beside),
            speed: self.speed.unwrap_or(stance.settings.speed),
            shortfall: SHORTFALL * radius,
        }
    }

    /// As [`Leg::travel`].
    #[inline(always)]
    pub fn steer(&self, leg: &mut Leg, stance: &Stance, trip: Trip) -> Result<Option<Steer>, Halt> {
        // It has run into the entity that it goes to, whose shape may be far from round.
        let is_closing = |way: Vec3| stance.actual.dot(way) >= trip.speed / 2.0;
        if stance.touches_goal && leg.age > 0.0 && !stance.way_to(trip.goal).is_some_and(is_closing)
        {
            return Ok(None);
        }
        let avoids = self.avoids;
        Ok(leg
            .travel(stance, trip)?
            .map(|steer| Steer { avoids, ..steer }))
    }
}

impl Leg {
    /// `None` on arriving. It halts with `Asking` when it needs a path.
    #[inline(always)]
    fn travel(&mut self, stance: &Stance, trip: Trip) -> Result<Option<Steer>, Halt> {
        let Trip {
            goal,
            within,
            speed,
            ..
        } = trip;
        let Stance {
            position,
            settings,
            slack,
            seconds,
            ..
        } = *stance;
        let is_on_storey = |place: Vec3| {
            // Origins and navigation meshes lie at various heights, but another storey is another place.
            let storey = within.max(settings.feet + 3.0 * settings.radius);
            (place - position).dot(settings.space.up()).abs() <= storey
        };
        let is_near = |place: Vec3, within: f32| {
            stance.level(place - position).length_squared() <= within * within
                && is_on_storey(place)
        };
        let near = within.max(slack);
        // A place that flees has always moved on by the time that the body gets to where it was.
        let has_caught_up = self.aim.is_some_and(|aim| {
            is_near(aim, near) && aim.distance(goal) <= settings.radius.max(speed * seconds)
        });
        if is_near(goal, near) || has_caught_up {
            return Ok(None);
        }
        let is_at_corner =
            matches!(self.route, Route::Via(corner) if stance.way_to(corner).is_none());
        let is_stale = match self.route {
            Route::Open | Route::None => false,
            Route::Unasked | Route::Unmapped => true,
            Route::Straight | Route::Via(_) => {
                is_at_corner || self.route_age + INSTANT >= ROUTE_LIFE
            }
        };
        // It asks once a step at most.
        if is_stale && (self.route == Route::Unasked || self.route_age > 0.0) {
            return Err(Halt::Asking);
        }
        let straight = stance.level(goal - position);
        let distance = straight.length();
        // It aims a little inside, so that rounding cannot leave it outside.
        let to_go = distance - (within - slack).max(0.0);
        let to_go = if to_go > slack / 2.0 { to_go } else { 0.0 };
        let (offset, length, most) = match self.route {
            Route::Open | Route::Straight => (straight, distance, to_go),
            Route::None => return Err(Trouble::NoPath.into()),
            Route::Unmapped if self.unmapped + INSTANT >= MAP_PATIENCE => {
                return Err(Trouble::NoMap.into());
            }
            Route::Unmapped | Route::Unasked => return Ok(Some(Steer::default())),
            // The path ends here, just short of a goal that is off the map.
            Route::Via(_) if is_at_corner && is_near(goal, settings.radius.max(slack)) => {
                return Ok(None);
            }
            // It waits a little, as a target that has jumped comes down again.
            Route::Via(_) if is_at_corner => (Vec3::ZERO, 0.0, 0.0),
            Route::Via(corner) => {
                let offset = stance.level(corner - position);
                let most = if is_on_storey(goal) { to_go } else { LIMIT };
                (offset, offset.length(), most)
            }
        };
        if self.is_stuck(stance) {
            // A path can end a hair closer to a wall than the body can get.
            let is_at_end = matches!(self.route, Route::Via(_)) && length < settings.radius / 10.0;
            return Err(Halt::Failed(match is_at_end {
                true => Trouble::NoPath,
                false => Trouble::Stuck,
            }));
        }
        self.aim = Some(goal);
        let stride = length.min(most);
        Ok(Some(match stride > 0.0 && speed > 0.0 {
            true => Steer::along(offset / length, speed.min(stride / seconds), speed),
            false => Steer::at(Vec3::ZERO, speed),
        }))
    }
}

impl Job<'_> {
    pub(super) fn move_to(&mut self, leg: &mut Leg) -> Progress {
        let (approach, stance) = (Approach::of(self.args), self.stance());
        let trip = approach.trip(&stance, self.place(Field::Place).ok_or(Trouble::NoPlace)?);
        if self.args.signature.is_pathless {
            leg.route = Route::Open;
        }
        let going = self.ask_way(trip, approach.steer(leg, &stance, trip))?;
        Ok(going.map_or(Status::Done(None), Status::Steering))
    }

    /// `None` on arriving.
    pub(super) fn travel(
        &mut self,
        leg: &mut Leg,
        goal: Vec3,
        within: f32,
    ) -> Result<Option<Steer>, Halt> {
        let trip = Trip {
            goal,
            within,
            speed: self.speed(),
            shortfall: 0.0,
        };
        self.ask_way(trip, leg.travel(&self.stance(), trip))
    }

    /// Asks the host for the path that a trip has halted for.
    fn ask_way<T>(&mut self, trip: Trip, going: Result<T, Halt>) -> Result<T, Halt> {
        if let Err(Halt::Asking) = going {
            let memory = &self.body.memory;
            let question = Question::Path(trip.within.max(memory.settings.radius) + trip.shortfall);
            self.queries.push(Query::new(
                question,
                memory.entity,
                memory.position,
                trip.goal,
            ));
        }
        going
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
        if leg.is_stuck(&self.stance()) {
            return Err(Trouble::Stuck.into());
        }
        leg.aim = Some(place);
        let (offset, way) = (
            place - memory.position,
            -self.stance().way_to(place).unwrap_or(memory.facing),
        );
        let (level, height) = (
            memory.level(offset).length(),
            (offset - memory.level(offset)).length(),
        );
        let to_go =
            (distance * distance - height * height).max(0.0).sqrt() - level + self.stance().slack;
        let steer = Steer::at(self.stance().covering(way * to_go, speed), speed);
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
        let (speed, stance, memory) = (self.speed(), self.stance(), &mut self.body.memory);
        if is_at_wall || !has_floor && memory.is_on_floor() {
            let has_walked = leg.aim.is_some();
            if !has_walked && memory.is_hemmed_in && leg.age + INSTANT < HEMMED_PAUSE {
                return Ok(Status::Steering(Steer::default()));
            }
            memory.is_hemmed_in = !has_walked;
            return Err(Trouble::Blocked.into());
        }
        if speed > 0.0 && leg.is_stuck(&stance) {
            return Err(Trouble::Stuck.into());
        }
        // It goes no further than it has probed, however long the step.
        let stride = memory.facing * memory.settings.radius;
        (leg.aim, memory.is_hemmed_in) = (Some(memory.position + stride), false);
        Ok(Status::Steering(Steer {
            facing: None,
            avoids: false,
            ..Steer::at(stance.covering(stride, speed), speed)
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
