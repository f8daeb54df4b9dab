//! The moves of a body that cruises. Each gives up, with nothing changed, as soon as it might end.

use mobmind::Value;

use super::sight::{Goals, Sight};
use crate::{LIMIT, Vec3};
use crate::body::Body;
use crate::motion::Steer;
use crate::senses::point_in;
use crate::settings::{Settings, Space};
use crate::stance::slack;
use crate::targets::Target;
use crate::tasks::{Approach, Glide, Headway, Leg, Route, Trip};

/// A slower velocity needs no limiting.
const FASTEST: f32 = LIMIT / 2.0;

/// More than a length, however it and the positions are rounded.
#[inline(always)]
fn margin(length: f32, slack: f32) -> f32 {
    (length + 3.0 * slack) * 1.01
}

/// What a move needs of a body's settings.
#[derive(Clone, Copy, Debug)]
pub(super) struct Build {
    pub space: Space,
    radius: f32,
    /// Radians a second.
    pub turn_rate: f32,
}

impl Build {
    fn of(settings: Settings) -> Self {
        Self {
            space: settings.space,
            radius: settings.radius,
            turn_rate: settings.turn_rate.to_radians(),
        }
    }
}

impl Default for Build {
    fn default() -> Self {
        Self::of(Settings::new(Space::TopDown, 1.0))
    }
}

/// A `move_to` in a host that has no paths.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pursuit {
    pub velocity: Vec3,
    aim: Vec3,
    anchor: Vec3,
    stalled: f32,
    age: f32,
    route_age: f32,
    within: f32,
    speed: f32,
    progress: f32,
    pub build: Build,
    /// Which of the sense's members it goes to, if not to a point.
    member: Option<u8>,
    pub avoids: bool,
}

impl Pursuit {
    pub fn of(body: &Body, approach: &Approach, sight: &Sight) -> Option<Self> {
        let leg = (body.memory.leg.as_ref())
            .filter(|leg| leg.route == Route::Open && leg.velocity.is_none())?;
        let (member, place) = match approach.place {
            Value::Entity(entity) => sight.find(entity).map(|(at, place)| (Some(at), place))?,
            point => (None, Target::at(point_in(point)?.into())),
        };
        let (stance, aim) = (body.stance(), leg.aim?);
        let Trip { within, speed, .. } = approach.trip(&stance, place);
        let is_far = stance.level(aim - stance.position).length() > margin(within, stance.slack);
        (is_far && speed > 0.0 && speed < FASTEST && leg.headway.effort == speed).then_some(Self {
            velocity: body.memory.carried,
            aim,
            anchor: leg.headway.anchor,
            stalled: leg.headway.stalled,
            age: leg.age,
            route_age: leg.route_age,
            within,
            speed,
            progress: leg.headway.progress(stance.settings.radius),
            build: Build::of(body.memory.settings),
            member,
            avoids: approach.avoids,
        })
    }

    /// As `Leg::travel` and `Leg::advance`, for a whole stride that ends well short of arriving. So
    /// the next step cannot have caught up with where the goal is now.
    #[inline(always)]
    pub fn steer(&mut self, position: Vec3, goals: &Goals, seconds: f32) -> Option<Steer> {
        let Build { space, radius, .. } = self.build;
        let goal = self.member.map_or(self.aim, |member| goals.of(member));
        let straight = space.level(goal - position);
        let near = margin(self.within + self.speed * seconds, slack(radius, position));
        let (mut headway, covered) = (self.headway(), space.level(position - self.anchor));
        let is_far = straight.length_squared() > near * near;
        if !is_far || headway.is_stuck(position, covered, self.progress) {
            return None;
        }
        let steer = Steer::along(straight / straight.length(), self.speed, self.speed);
        headway.advance(steer.effort, seconds);
        (self.anchor, self.stalled) = (headway.anchor, headway.stalled);
        (self.age, self.route_age) = (self.age + seconds, self.route_age + seconds);
        (self.aim, self.velocity) = (goal, steer.velocity);
        Some(steer)
    }

    #[inline(always)]
    fn headway(&self) -> Headway {
        Headway {
            anchor: self.anchor,
            stalled: self.stalled,
            effort: self.speed,
        }
    }

    /// Returns the velocity that the body carries.
    pub fn tell(&self, leg: &mut Leg) -> Vec3 {
        (leg.age, leg.route_age) = (self.age, self.route_age);
        (leg.aim, leg.headway) = (Some(self.aim), self.headway());
        self.velocity
    }
}

/// A `dash` or a `brake` that nothing holds up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Slide {
    velocity: Vec3,
    /// Over the last step.
    pub mean: Vec3,
    glide: Glide,
    stop: f32,
    age: f32,
    route_age: f32,
    pub build: Build,
}

impl Slide {
    pub fn of(body: &Body, glide: &Glide) -> Option<Self> {
        let (memory, leg) = (&body.memory, body.memory.leg.as_ref()?);
        let velocity = leg.velocity?;
        (velocity.length() < FASTEST && !Glide::is_held_up(velocity, memory.actual)).then_some(Self {
            velocity,
            mean: memory.actual,
            glide: *glide,
            stop: glide.stop(&memory.settings),
            age: leg.age,
            route_age: leg.route_age,
            build: Build::of(memory.settings),
        })
    }

    /// As `Glide::steer` and `Leg::advance`.
    #[inline(always)]
    pub fn steer(&mut self, position: Vec3, seconds: f32) -> Option<Steer> {
        let slack = slack(self.build.radius, position);
        let steer = self.glide.slow(self.velocity, self.stop, slack, seconds)?;
        (self.age, self.route_age) = (self.age + seconds, self.route_age + seconds);
        (self.velocity, self.mean) = (steer.last_velocity, steer.velocity);
        Some(steer)
    }

    /// Returns the velocity that the body carries.
    pub fn tell(&self, leg: &mut Leg) -> Vec3 {
        (leg.age, leg.route_age) = (self.age, self.route_age);
        leg.velocity = Some(self.velocity);
        self.velocity
    }
}
