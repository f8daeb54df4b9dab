//! One body: what the host tells it, and all that it remembers.

use mobmind::Symbol;
use serde::{Deserialize, Serialize};

use crate::Vec3;
use crate::agenda::Agenda;
use crate::error::{BodyError, vector};
use crate::motion::{Motion, Playing, within_limit};
use crate::ring::Rings;
use crate::senses::Track;
use crate::settings::Settings;
use crate::swarm::Halves;
use crate::tasks::{Kind, Leg, Pick};

/// A body remembers no more contacts than this at once.
pub(crate) const MAX_CONTACTS: usize = 16;

/// Where the host's physics has put a body.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Its position.
    pub position: [f32; 3],
    /// What is left of the velocity that it was given, after collisions.
    pub velocity: [f32; 3],
    /// Whether it stands on a floor. A body without gravity always does.
    pub on_floor: bool,
}

impl Pose {
    /// A pose of these three.
    #[inline]
    pub fn new(position: [f32; 3], velocity: [f32; 3], on_floor: bool) -> Self {
        Self {
            position,
            velocity,
            on_floor,
        }
    }
}

/// The senses and legs of one agent. [`Bodies`](crate::Bodies) runs it.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) memory: Memory,
    pub(crate) frame: Frame,
    pub(crate) motion: Motion,
    pub(crate) agenda: Agenda,
    /// A bit for each [`Kind`].
    pub(crate) left_to_host: u16,
}

/// All that shapes a body's future. Its fields, in their order, are the save format. Speeds and
/// times are on the agent's clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub entity: u64,
    pub settings: Settings,
    pub position: Vec3,
    /// The host's last word on the velocity.
    pub actual: Vec3,
    pub on_floor: bool,
    pub facing: Vec3,
    pub home: Vec3,
    pub waypoints: Vec<Vec3>,
    pub next_waypoint: usize,
    /// `None` until it is first given to an agent.
    pub dice: Option<u64>,
    /// Where in a period it casts its rays, from 0 to 1.
    pub stagger: f32,
    /// The time scale of the last step.
    pub scale: f32,
    /// The velocity of the last move. It outlasts it by a step, which a chooser may need to pick the next.
    pub carried: Vec3,
    pub is_coasting: bool,
    /// Its vertical part waits for the next step, and then becomes `rise`.
    pub pushed: Vec3,
    pub rise: f32,
    /// The last `walk` found no room for a single step.
    pub is_hemmed_in: bool,
    pub tracks: Vec<Track>,
    pub leg: Option<Leg>,
    pub pick: Option<Pick>,
    pub playing: Option<Playing>,
    /// The ticket of the last `play` that began.
    pub last_played: u32,
    pub contacts: Vec<u64>,
    /// What the host has reported since the last step.
    pub touching: Vec<u64>,
    pub heard: Option<Vec3>,
    pub has_animation_ended: bool,
}

/// What lasts for one step only.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    /// The step's length for the host, and on the agent's clock.
    pub real_seconds: f32,
    pub seconds: f32,
    /// The one over the other, or zero if no time passes.
    pub scale: f32,
    pub is_paused: bool,
    /// The contacts that began in this step are the last so many.
    pub new_contacts: usize,
    /// Whether there is a wall ahead and whether there is a floor, once they have been probed.
    pub ahead: Option<(bool, bool)>,
    pub probed: Vec3,
    /// The host has reported a touch of the entity that its move goes by.
    pub touches_goal: bool,
    /// How many more answers and batches it may have.
    pub budget: u32,
    /// The ticket of a turn that succeeds once the readings are fresh.
    pub turning: Option<u32>,
    /// The host has put off a question about a point.
    pub is_unmapped: bool,
    /// The host's answer about an animation: its length, if it has one.
    pub clip: Option<Option<f32>>,
    /// Its readings are written already.
    pub has_looked: bool,
    /// The time scale of the last step that moved it, until the host tells what came of that. Steps in
    /// which its clock stands still may come between.
    pub untold_scale: f32,
    /// When it last left to cruise.
    pub departed: Halves,
}

impl Frame {
    #[inline(always)]
    pub fn begin(&mut self, seconds: f32, is_paused: bool, scale: f32) {
        (self.is_paused, self.has_looked, self.touches_goal) = (is_paused, false, false);
        self.scale = if is_paused || seconds == 0.0 {
            0.0
        } else {
            scale
        };
        self.real_seconds = seconds;
        self.seconds = (seconds * self.scale).min(crate::LIMIT);
    }
}

impl Body {
    /// A body for the host's entity, on the floor and facing along `x`. It wanders round this position.
    pub fn new(entity: u64, settings: Settings, position: [f32; 3]) -> Result<Self, BodyError> {
        settings.check()?;
        let position = vector(position, "position")?;
        Ok(Self::from_memory(Memory {
            entity,
            settings,
            position,
            actual: Vec3::ZERO,
            on_floor: true,
            facing: Vec3::X,
            home: position,
            waypoints: Vec::new(),
            next_waypoint: 0,
            dice: None,
            stagger: 0.0,
            scale: 1.0,
            carried: Vec3::ZERO,
            is_coasting: false,
            pushed: Vec3::ZERO,
            rise: 0.0,
            is_hemmed_in: false,
            tracks: Vec::new(),
            leg: None,
            pick: None,
            playing: None,
            last_played: 0,
            contacts: Vec::new(),
            touching: Vec::new(),
            heard: None,
            has_animation_ended: false,
        }))
    }

    pub(crate) fn from_memory(memory: Memory) -> Self {
        Self {
            motion: Motion::standing(&memory),
            frame: Frame::default(),
            agenda: Agenda::default(),
            left_to_host: 0,
            memory,
        }
    }

    #[inline(always)]
    pub(crate) fn begin_step(
        &mut self,
        seconds: f32,
        is_paused: bool,
        scale: f32,
        rings: &mut Rings,
    ) {
        let (frame, memory) = (&mut self.frame, &self.memory);
        frame.begin(seconds, is_paused, scale);
        let goal = || memory.leg.as_ref()?.follows;
        frame.touches_goal = memory.touching.iter().any(|&other| Some(other) == goal());
        memory.take_seat(rings);
    }

    /// The host's id for it.
    pub fn entity(&self) -> u64 {
        self.memory.entity
    }

    /// Its figures.
    pub fn settings(&self) -> Settings {
        self.memory.settings
    }

    /// Changes its figures, at once.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), BodyError> {
        settings.check()?;
        self.memory.settings = settings;
        self.memory.facing = settings
            .space
            .level(self.memory.facing)
            .normalize_or(Vec3::X);
        Ok(())
    }

    /// Where the host last said that it is.
    #[inline]
    pub fn position(&self) -> [f32; 3] {
        self.memory.position.into()
    }

    /// Puts it somewhere else, at the speed that it has.
    pub fn set_position(&mut self, position: [f32; 3]) -> Result<(), BodyError> {
        self.memory.position = vector(position, "position")?;
        Ok(())
    }

    /// Says where it has got to. Call this before each step.
    #[inline]
    pub fn set_pose(&mut self, pose: Pose) -> Result<(), BodyError> {
        let (position, velocity) = (
            vector(pose.position, "position")?,
            vector(pose.velocity, "velocity")?,
        );
        let scale = std::mem::take(&mut self.frame.untold_scale).max(self.memory.scale);
        self.memory.arrive(position, velocity, scale);
        self.memory.on_floor = pose.on_floor;
        Ok(())
    }

    /// Puts it where its motion leads, which the host may yet overrule.
    #[inline]
    pub(crate) fn follow_motion(&mut self) {
        let (memory, motion) = (&mut self.memory, &self.motion);
        memory.arrive(motion.position.into(), motion.velocity.into(), memory.scale);
    }

    /// The way that it faces: a unit vector along which it can move.
    #[inline]
    pub fn facing(&self) -> [f32; 3] {
        self.memory.facing.into()
    }

    /// Turns it at once. A way along which it cannot move, such as straight up, changes nothing.
    pub fn set_facing(&mut self, way: [f32; 3]) -> Result<(), BodyError> {
        let memory = &mut self.memory;
        memory.facing = memory
            .settings
            .space
            .level(vector(way, "facing")?)
            .normalize_or(memory.facing);
        Ok(())
    }

    /// Gives it a ring of waypoints. It goes on with the one of the same number.
    pub fn set_waypoints(&mut self, waypoints: &[[f32; 3]]) -> Result<(), BodyError> {
        waypoints
            .iter()
            .try_for_each(|&point| vector(point, "waypoint").map(drop))?;
        self.memory.waypoints.clear();
        self.memory
            .waypoints
            .extend(waypoints.iter().copied().map(Vec3::from));
        Ok(())
    }

    /// Makes one of its senses look for another group than the brain's, or with `None`, for that
    /// again. A name that is not one of the brain's senses has no effect.
    pub fn set_group(&mut self, sense: &str, group: Option<&str>) {
        let (name, tracks) = (Symbol::new(sense), &mut self.memory.tracks);
        let index = tracks
            .iter()
            .position(|track| track.name == name)
            .unwrap_or_else(|| {
                tracks.push(Track::new(name));
                tracks.len() - 1
            });
        tracks[index].group = group.map(Symbol::new);
    }

    /// Says that an entity touches it: once when that begins, or before each step while it lasts.
    pub fn touch(&mut self, other: u64) {
        let memory = &mut self.memory;
        if other != memory.entity
            && memory.touching.len() < MAX_CONTACTS
            && !memory.touching.contains(&other)
        {
            memory.touching.push(other);
        }
    }

    /// Lets it hear a noise before the next step. Of several, it hears the nearest.
    pub fn hear(&mut self, at: [f32; 3]) -> Result<(), BodyError> {
        let (at, memory) = (vector(at, "position")?, &mut self.memory);
        let is_nearer =
            |other: Vec3| at.distance(memory.position) < other.distance(memory.position);
        if memory.heard.is_none_or(is_nearer) {
            memory.heard = Some(at);
        }
        Ok(())
    }

    /// Knocks it back. This velocity is added to that of its moves, and dies away by itself.
    pub fn push(&mut self, velocity: [f32; 3]) -> Result<(), BodyError> {
        let (velocity, memory) = (vector(velocity, "velocity")?, &mut self.memory);
        let (space, up) = (memory.settings.space, memory.settings.space.up());
        let lift = match velocity.dot(up) {
            0.0 => memory.pushed.dot(up),
            lift => lift,
        };
        let level = space.level(memory.pushed + velocity);
        memory.pushed = level.clamp_length_max(crate::LIMIT) + up * lift;
        Ok(())
    }

    /// Says that the animation on show has ended. Only a host that could not give its length, or
    /// that started it itself, needs to.
    pub fn end_animation(&mut self) {
        match &mut self.memory.playing {
            Some(playing) => playing.length = Some(0.0),
            None => self.memory.has_animation_ended = true,
        }
    }

    /// Leaves a standard task to the game, for this body alone, or takes it back. This is not saved.
    pub fn leave_to_host(&mut self, task: &str, is_left: bool) {
        let bit = Kind::named(task).map_or(0, Kind::bit);
        self.left_to_host = self.left_to_host & !bit | if is_left { bit } else { 0 };
        self.agenda.stamp = None;
    }

    /// What the host should do with it, after the last [`act`](crate::Bodies::act).
    #[inline]
    pub fn motion(&self) -> Motion {
        self.motion
    }
}

impl Memory {
    /// `velocity` is on the host's clock, and was that of a step at this time scale.
    #[inline(always)]
    fn arrive(&mut self, position: Vec3, velocity: Vec3, scale: f32) {
        self.position = position;
        // While its clock stands still, it keeps the speed that it had.
        if scale == 1.0 {
            self.actual = velocity;
        } else if scale > 0.0 {
            self.actual = within_limit(velocity / scale);
        }
    }

    pub fn is_on_floor(&self) -> bool {
        self.on_floor || !self.settings.falls()
    }

    pub fn level(&self, vector: Vec3) -> Vec3 {
        self.settings.space.level(vector)
    }

    /// From 0 up to 1.
    pub fn roll(&mut self) -> f32 {
        let mut dice = fastrand::Rng::with_seed(self.dice.unwrap_or(0));
        let roll = (dice.u64(..) >> 40) as f32 / (1 << 24) as f32;
        self.dice = Some(dice.get_seed());
        roll
    }
}
