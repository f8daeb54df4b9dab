//! The moves of bodies that cruise, four at a time. Each restates the plainest steps of a task and
//! of `Body::advance`, and names a body that may be about to do anything else.

use mobmind::Value;

use super::lanes::{Axes, Block, LANES, Numbers, Vectors, block, first_stray};
use super::sight::Sight;
use super::troop::{Column, Poses, Troop};
use crate::body::Body;
use crate::motion::Decay;
use crate::senses::point_in;
use crate::settings::Space;
use crate::stance::{GRAIN, slack};
use crate::targets::Target;
use crate::tasks::{Approach, Glide, Headway, Leg, Route, Trip};
use crate::turn::Turner;
use crate::{INSTANT, LIMIT, Vec3};

/// A slower velocity needs no limiting.
const FASTEST: f32 = LIMIT / 2.0;

/// What is the same for all in a step.
pub(super) struct Step<'a> {
    pub seconds: f32,
    pub space: Space,
    /// Where each of the sense's members is.
    pub goals: &'a [Vec3],
    pub turner: Turner,
}

/// Four bodies' progress in one kind of move.
pub(super) trait Move: Block {
    /// Takes a step; or else changes nothing, and names one of the first `bodies` lanes that cannot.
    fn advance(
        &mut self,
        poses: &mut Poses,
        step: &mut Step<'_>,
        axes: Axes,
        bodies: usize,
    ) -> Option<usize>;
}

/// Moves a troop from one slot's block on, up to a block with a body that cannot go on, and gives
/// that one's slot.
#[inline(never)]
pub(super) fn advance<M: Move>(
    troop: &mut Troop,
    moves: &mut Column<M>,
    step: &mut Step<'_>,
    from: usize,
) -> Option<usize> {
    let (count, axes) = (troop.rows.len(), Axes::of(step.space));
    let blocks = from / LANES..count.div_ceil(LANES);
    let both = troop.poses.0[blocks.clone()]
        .iter_mut()
        .zip(&mut moves.0[blocks.clone()]);
    blocks.zip(both).find_map(|(block, (poses, moves))| {
        let first = block * LANES;
        Some(first + moves.advance(poses, step, axes, count - first)?)
    })
}

block! {
    /// What all moves keep.
    struct Gait {
        /// The mean over the last step.
        pub velocity: Vectors,
        least_slack: Numbers,
        /// Radians a second.
        turn_rate: Numbers,
        age: Numbers,
        route_age: Numbers,
    }
}

impl Gait {
    fn of(body: &Body, leg: &Leg, velocity: Vec3) -> Self {
        let settings = &body.memory.settings;
        Self {
            velocity: Vectors::splat(velocity),
            least_slack: Numbers::splat(slack(settings.radius, Vec3::ZERO)),
            turn_rate: Numbers::splat(settings.turn_rate.to_radians()),
            age: Numbers::splat(leg.age),
            route_age: Numbers::splat(leg.route_age),
        }
    }

    fn tell(&self, lane: usize, leg: &mut Leg) {
        (leg.age, leg.route_age) = (self.age[lane], self.route_age[lane]);
    }

    #[inline(always)]
    fn slack(&self, poses: &Poses) -> Numbers {
        self.least_slack.max(poses.position.largest_part() * GRAIN)
    }

    #[inline(always)]
    fn advance(&mut self, poses: &mut Poses, velocity: Vectors, way: Vectors, step: &mut Step<'_>) {
        let (seconds, before) = (Numbers::splat(step.seconds), poses.facing);
        (self.age, self.route_age) = (self.age + seconds, self.route_age + seconds);
        (self.velocity, poses.position) = (velocity, poses.position + velocity * seconds);
        poses.facing = way;
        let most = self.turn_rate * seconds;
        let far = ((way - before).length_squared() * Turner::ARC).cmpgt(most * most);
        if far.any() {
            step.turn(poses, &before, most, far.bitmask());
        }
    }
}

impl Step<'_> {
    /// Holds these lanes back, which have been turned all the way.
    #[inline(never)]
    fn turn(&mut self, poses: &mut Poses, before: &Vectors, most: Numbers, mut lanes: u32) {
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % LANES;
            let (facing, way) = (before.get(lane), poses.facing.get(lane));
            let turned = self.turner.turn_far(self.space, facing, way, most[lane]);
            poses.facing.copy_lane(lane, &Vectors::splat(turned), 0);
            lanes &= lanes - 1;
        }
    }
}

block! {
    /// A `move_to` in a host that has no paths.
    struct Pursuits {
        pub gait: Gait,
        aim: Vectors,
        anchor: Vectors,
        stalled: Numbers,
        progress: Numbers,
        within: Numbers,
        speed: Numbers,
        /// Which of the sense's members it goes to. Negative for a point.
        member: Numbers,
    }
}

/// More than a length, however it and the positions are rounded.
#[inline(always)]
fn margin(length: Numbers, slack: Numbers) -> Numbers {
    (length + slack * 3.0) * 1.01
}

impl Pursuits {
    pub fn of(body: &Body, leg: &Leg, approach: &Approach, sight: &Sight) -> Option<Self> {
        let (member, place) = match approach.place {
            Value::Entity(entity) => sight.find(entity).map(|(at, it)| (at.into(), it))?,
            point => (-1.0, Target::at(point_in(point)?.into())),
        };
        let (stance, aim) = (body.stance(), leg.aim?);
        let Trip { within, speed, .. } = approach.trip(&stance, place);
        let near = margin(Numbers::splat(within), Numbers::splat(stance.slack)).x;
        let is_plain = leg.route == Route::Open
            && leg.velocity.is_none()
            && leg.headway.effort == speed
            && (0.0 < speed && speed < FASTEST)
            && stance.level(aim - stance.position).length() > near;
        is_plain.then(|| Self {
            gait: Gait::of(body, leg, body.memory.carried),
            aim: Vectors::splat(aim),
            anchor: Vectors::splat(leg.headway.anchor),
            stalled: Numbers::splat(leg.headway.stalled),
            progress: Numbers::splat(leg.headway.progress(stance.settings.radius)),
            within: Numbers::splat(within),
            speed: Numbers::splat(speed),
            member: Numbers::splat(member),
        })
    }

    /// Returns the velocity that the body carries.
    pub fn tell(&self, lane: usize, leg: &mut Leg) -> Vec3 {
        self.gait.tell(lane, leg);
        leg.aim = Some(self.aim.get(lane));
        (leg.headway.anchor, leg.headway.stalled) = (self.anchor.get(lane), self.stalled[lane]);
        self.gait.velocity.get(lane)
    }
}

impl Move for Pursuits {
    /// Only a whole stride that ends well short of arriving. So the next step cannot have caught up
    /// with where the goal is now.
    #[inline(always)]
    fn advance(
        &mut self,
        poses: &mut Poses,
        step: &mut Step<'_>,
        axes: Axes,
        bodies: usize,
    ) -> Option<usize> {
        let (mut goal, mut member) = (self.aim, Numbers::ZERO);
        for &place in step.goals {
            goal = Vectors::select(self.member.cmpeq(member), Vectors::splat(place), goal);
            member += 1.0;
        }
        let straight = axes.level(goal - poses.position);
        let distance = straight.length();
        let near = margin(
            self.within + self.speed * step.seconds,
            self.gait.slack(poses),
        );
        let covered = axes.level(poses.position - self.anchor).length_squared();
        let has_moved = covered.cmpgt(self.progress);
        let stalled = Numbers::select(has_moved, Numbers::ZERO, self.stalled);
        let is_free = (stalled + INSTANT).cmplt(Numbers::splat(Headway::PATIENCE));
        if let Some(lane) = first_stray(distance.cmpgt(near) & is_free, bodies) {
            return Some(lane);
        }
        self.anchor = Vectors::select(has_moved, poses.position, self.anchor);
        (self.aim, self.stalled) = (goal, stalled + Headway::proof(step.seconds));
        let way = straight / distance;
        self.gait.advance(poses, way * self.speed, way, step);
        None
    }
}

block! {
    /// A `dash` or a `brake` that nothing holds up.
    struct Slides {
        pub gait: Gait,
        velocity: Vectors,
        stop: Numbers,
        /// The [`Decay`] of a step.
        mean: Numbers,
        left: Numbers,
        drag: Numbers,
        /// 0 for a brake, which keeps its facing.
        turns: Numbers,
    }
}

impl Slides {
    pub fn of(body: &Body, leg: &Leg, glide: &Glide) -> Option<Self> {
        let (memory, velocity) = (&body.memory, leg.velocity?);
        let (speed, stop) = (velocity.length(), glide.stop(&memory.settings));
        let decay = glide.decay(body.frame.seconds);
        let is_plain = speed < FASTEST
            && speed * decay.left >= stop
            && !Glide::is_held_up(velocity, memory.actual);
        is_plain.then(|| Self {
            gait: Gait::of(body, leg, memory.actual),
            velocity: Vectors::splat(velocity),
            stop: Numbers::splat(stop),
            mean: Numbers::splat(decay.mean),
            left: Numbers::splat(decay.left),
            drag: Numbers::splat(glide.drag),
            turns: Numbers::splat(f32::from(!glide.is_brake)),
        })
    }

    /// For steps of another length. `last` spares working out one decay again and again.
    pub fn retime(&mut self, seconds: f32, last: &mut Decay) {
        for lane in 0..LANES {
            *last = last.or_new(self.drag[lane] * seconds);
            (self.mean[lane], self.left[lane]) = (last.mean, last.left);
        }
    }

    /// Returns the velocity that the body carries.
    pub fn tell(&self, lane: usize, leg: &mut Leg) -> Vec3 {
        self.gait.tell(lane, leg);
        *leg.velocity.insert(self.velocity.get(lane))
    }
}

impl Move for Slides {
    /// Only a step that ends faster than `stop`.
    #[inline(always)]
    fn advance(
        &mut self,
        poses: &mut Poses,
        step: &mut Step<'_>,
        _: Axes,
        bodies: usize,
    ) -> Option<usize> {
        let (velocity, speed) = (self.velocity, self.velocity.length());
        let least = (self.stop * Glide::STOPPED).max(self.gait.slack(poses));
        let goes_on = speed.cmpgt(least) & (speed * self.left).cmpge(self.stop);
        if let Some(lane) = first_stray(goes_on, bodies) {
            return Some(lane);
        }
        self.velocity = velocity * self.left;
        let way = Vectors::select(
            self.turns.cmpne(Numbers::ZERO),
            velocity / speed,
            poses.facing,
        );
        self.gait.advance(poses, velocity * self.mean, way, step);
        let limit = Numbers::splat(LIMIT);
        poses.position = poses.position.map(|part| part.clamp(-limit, limit));
        None
    }
}
