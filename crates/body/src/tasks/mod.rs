//! The standard tasks. Asking one for its [`Status`] takes no time, so it may be asked several
//! times in a step.

mod animation;
mod args;
mod dash;
mod leg;
mod pick;
mod roam;
mod travel;

use mobmind::Value;

pub(crate) use args::Args;
pub(crate) use dash::Glide;
pub(crate) use leg::{Headway, Leg, Route};
pub(crate) use pick::Pick;
pub(crate) use travel::{Approach, Trip};

use crate::Vec3;
use crate::body::{Body, Memory};
use crate::error::Trouble;
use crate::motion::Steer;
use crate::query::Query;
use crate::senses::point_in;
use crate::stance::Stance;
use crate::targets::{Target, Targets};

macro_rules! names {
    ($type:ident { $($variant:ident = $name:literal),* $(,)? }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $type { $($variant),* }

        impl $type {
            pub const NAMES: [&str; [$($name),*].len()] = [$($name),*];
        }
    };
}

names!(Kind {
    MoveTo = "move_to", MoveAway = "move_away", Circle = "circle", Patrol = "patrol",
    Wander = "wander", Walk = "walk", Dash = "dash", Brake = "brake", Jump = "jump",
    Turn = "turn", Face = "face", Play = "play", NextWaypoint = "next_waypoint",
    PickPoint = "pick_point",
});

names!(Field {
    Place = "place", Within = "within", Avoid = "avoid", Distance = "distance", Radius = "radius",
    Pause = "pause", Speed = "speed", Facing = "facing", Drag = "drag", Toward = "toward",
    Stop = "stop", Height = "height", Animation = "animation", Blend = "blend", Wait = "wait",
    Side = "side", Near = "near", Far = "far",
});

impl Kind {
    pub fn named(name: &str) -> Option<Self> {
        use Kind::*;
        let all = [
            MoveTo,
            MoveAway,
            Circle,
            Patrol,
            Wander,
            Walk,
            Dash,
            Brake,
            Jump,
            Turn,
            Face,
            Play,
            NextWaypoint,
            PickPoint,
        ];
        all.into_iter().find(|kind| kind.name() == name)
    }

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn bit(self) -> u16 {
        1 << self as u16
    }

    pub fn is_move(self) -> bool {
        !matches!(
            self,
            Self::Turn | Self::Face | Self::Play | Self::NextWaypoint | Self::PickPoint
        )
    }
}

/// One of a brain's tasks that has a standard name.
#[derive(Clone, Debug)]
pub(crate) struct Signature {
    pub kind: Kind,
    /// The game has replaced it.
    pub is_hosts: bool,
    /// The host has no paths, so it need not be asked for one.
    pub is_pathless: bool,
    /// The position of each [`Field`] among its arguments.
    pub fields: [Option<usize>; Field::NAMES.len()],
}

pub(crate) enum Status {
    Steering(Steer),
    /// It turns toward this way.
    Facing(Vec3),
    Waiting,
    /// It has put queries to the host.
    Asking,
    Done(Option<Vec3>),
    /// It has turned, and succeeds once the readings are fresh.
    Turned,
    Failed(Trouble),
}

/// A running task, with all that it may look at.
pub(crate) struct Job<'a> {
    pub body: &'a mut Body,
    pub targets: &'a Targets,
    pub queries: &'a mut Vec<Query>,
    pub args: Args<'a>,
    /// What a task that never fails has given up on.
    pub trouble: Option<Trouble>,
}

/// Why a task has stopped short, so that `?` can pass it on.
pub(crate) enum Halt {
    Asking,
    Failed(Trouble),
}

impl From<Trouble> for Halt {
    fn from(trouble: Trouble) -> Self {
        Self::Failed(trouble)
    }
}

type Progress = Result<Status, Halt>;

impl Job<'_> {
    #[inline]
    pub fn status(&mut self) -> Status {
        let progress = match self.args.kind() {
            Kind::Turn => {
                self.body.memory.facing = Vec3::ZERO - self.body.memory.facing;
                Ok(Status::Turned)
            }
            Kind::Face => self.face(),
            Kind::Play => self.play(),
            Kind::NextWaypoint => self.next_waypoint(),
            Kind::PickPoint => self.pick_point(),
            Kind::MoveTo => self.go(Self::move_to),
            Kind::MoveAway => self.go(Self::move_away),
            Kind::Circle => self.go(Self::circle),
            Kind::Patrol => self.go(Self::patrol),
            Kind::Wander => self.go(Self::wander),
            Kind::Walk => self.go(Self::walk),
            Kind::Dash | Kind::Brake => self.go(Self::dash),
            Kind::Jump => self.go(Self::jump),
        };
        progress.unwrap_or_else(|halt| match halt {
            Halt::Asking => Status::Asking,
            Halt::Failed(trouble) => Status::Failed(trouble),
        })
    }

    /// What all moves share: a leg to remember things in, and `facing`.
    #[inline]
    fn go(&mut self, steer: fn(&mut Self, &mut Leg) -> Progress) -> Progress {
        let ticket = self.args.ticket();
        let known = self
            .body
            .memory
            .leg
            .take()
            .filter(|leg| leg.ticket == ticket);
        let mut leg = known.unwrap_or_else(|| {
            Leg::new(
                ticket,
                self.memory().position,
                self.args.value(Field::Place).as_entity(),
            )
        });
        let mut progress = if leg.has_lost {
            Err(Trouble::NoPlace.into())
        } else {
            steer(self, &mut leg)
        };
        self.body.memory.leg = Some(leg);
        if let (Ok(Status::Steering(steer)), Some(place)) =
            (&mut progress, self.place(Field::Facing))
        {
            steer.facing = self.stance().way_to(place.position.into());
        }
        progress
    }

    fn face(&mut self) -> Progress {
        let place = self.place(Field::Place).ok_or(Trouble::NoPlace)?;
        let (stance, memory) = (self.stance(), &mut self.body.memory);
        Ok(match stance.way_to(place.position.into()) {
            None => Status::Done(None),
            Some(way) if way == memory.facing => Status::Done(None),
            Some(way) if memory.turned_toward(way, stance.seconds) == way => {
                memory.facing = way;
                Status::Turned
            }
            Some(way) => Status::Facing(way),
        })
    }

    fn memory(&self) -> &Memory {
        &self.body.memory
    }

    fn seconds(&self) -> f32 {
        self.body.frame.seconds
    }

    fn stance(&self) -> Stance {
        self.body.stance()
    }

    #[inline]
    fn speed(&self) -> f32 {
        self.args
            .number(Field::Speed)
            .unwrap_or(self.memory().settings.speed)
    }

    /// A length, or else so many radii.
    fn length(&self, field: Field, radii: f32) -> f32 {
        self.args
            .number(field)
            .unwrap_or(radii * self.memory().settings.radius)
    }

    #[inline]
    fn place(&self, field: Field) -> Option<Target> {
        self.memory().locate(self.args.value(field), self.targets)
    }
}

impl Memory {
    /// Where the body believes a place to be: a target that is only remembered is where it was last seen.
    #[inline(never)]
    pub fn locate(&self, place: Value, targets: &Targets) -> Option<Target> {
        let Value::Entity(entity) = place else {
            return point_in(place).map(|point| Target::at(point.into()));
        };
        let mut target = targets.get(entity)?;
        let holders = || (self.tracks.iter()).filter(|track| track.entity == Some(entity));
        if !holders().any(|track| track.is_visible)
            && let Some(track) = holders().find(|track| track.lost_for.is_some())
        {
            target.position = track.position?.into();
        }
        Some(target)
    }
}
