//! Two sides on patrol, who fight when they meet. It is watched, not played.

mod fighters;
mod limbs;
mod scene;

use glam::Vec2;
use mobmind::{AgentId, Brain};

pub use scene::{Fighter, Recruit, Scene, Settings};

use crate::grid::Grid;
use crate::stage::{Stage, Staged};
use crate::vocabulary::{Cue, Role, Vocabulary, event, sense};
use crate::{Kind, Outcome, World};
use fighters::Body;

const VOCABULARY: Vocabulary = Vocabulary {
    world: "duel",
    group: "foe",
    futile_tasks: &["jump"],
    numbers: &[sense::WAYPOINT_DISTANCE, sense::HEALTH],
    flags: &[sense::ENGAGED],
    events: &[event::CONTACT, event::HIT, event::KILLED],
    activities: &[
        Role::Dead,
        Role::Spawn,
        Role::Hit,
        Role::Attack,
        Role::Walk,
        Role::Idle,
    ],
    cues: &[Cue::NextWaypoint, Cue::Strike],
};

/// One duel, which ends when no two sides are left.
#[derive(Clone)]
pub struct Duel {
    settings: Settings,
    size: Vec2,
    stage: Stage,
    fighters: Vec<Body>,
    grid: Grid,
}

impl Duel {
    /// The duel's one kind of enemy.
    pub const KINDS: [Kind; 1] = [Kind::Duelist];

    /// A duel at its start.
    pub fn new(settings: Settings) -> Self {
        Self::with_brain(settings, &Kind::Duelist.brain())
    }

    /// A duel at its start, with another brain in the fighters of both sides.
    pub fn with_brain(settings: Settings, brain: &Brain) -> Self {
        let mut dice = fastrand::Rng::with_seed(settings.seed);
        let band = settings.band.max(1);
        let plots_a_side = (settings.fighters.div_ceil(band).max(1) as f32)
            .sqrt()
            .ceil() as u32;
        let size = settings.size * plots_a_side as f32;
        let mut duel = Self {
            stage: Stage::new(&VOCABULARY, &Self::KINDS, brain, &mut dice),
            size,
            fighters: Vec::new(),
            grid: Grid::new(size, 4.0 * settings.radius),
            settings,
        };
        for number in 0..duel.settings.fighters {
            let plot = number / band;
            let corner = Vec2::new((plot % plots_a_side) as f32, (plot / plots_a_side) as f32);
            let side = u8::from(number % 2 == 1);
            duel.spawn(recruit(side, corner, &duel.settings, &mut dice));
        }
        duel
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Adds a fighter. `None` if the crowd is full.
    pub fn spawn(&mut self, recruit: Recruit) -> Option<AgentId> {
        let index = self.fighters.len();
        self.expect_body(&recruit);
        let mob = self
            .stage
            .spawn(Kind::Duelist, index, recruit.position, recruit.health)?;
        let agent = mob.agent;
        self.fighters.push(Body::new(mob, recruit));
        Some(agent)
    }

    /// Everything to draw, as plain data.
    pub fn scene(&self) -> Scene {
        Scene {
            step: self.stage.steps,
            size: self.size,
            fighters: self.fighters.iter().map(Body::view).collect(),
        }
    }

    /// A lone side with nobody to beat patrols for ever, so only a death can end a duel.
    fn judge(&mut self) {
        if self.fighters.iter().all(|body| body.mob.is_alive()) {
            return;
        }
        let mut sides = self
            .fighters
            .iter()
            .filter(|body| body.mob.is_alive())
            .map(|body| body.side);
        match sides.next() {
            None => self.stage.finish(Outcome::Draw),
            Some(side) if sides.all(|other| other == side) => {
                self.stage.finish(Outcome::SideWon(side))
            }
            Some(_) => {}
        }
    }
}

/// A fighter whose ring lies in its side's half of a plot, but for one waypoint at the middle.
fn recruit(side: u8, plot: Vec2, settings: &Settings, dice: &mut fastrand::Rng) -> Recruit {
    let mut at_home = || {
        let across = 0.05 + 0.35 * dice.f32();
        let x = if side == 0 { across } else { 1.0 - across };
        (plot + Vec2::new(x, 0.1 + 0.8 * dice.f32())) * settings.size
    };
    let position = at_home();
    let mut waypoints: Vec<Vec2> = (1..settings.waypoints).map(|_| at_home()).collect();
    let scatter = (Vec2::new(dice.f32(), dice.f32()) - 0.5) * 1.4 * settings.radius;
    let meeting = dice.u32(0..=waypoints.len() as u32) as usize;
    waypoints.insert(meeting, (plot + 0.5) * settings.size + scatter);
    let mut between = |[least, most]: [u32; 2]| dice.u32(least..=most.max(least));
    Recruit {
        side,
        position,
        health: between(settings.health),
        attack: between(settings.attack),
        defence: between(settings.defence),
        waypoints,
    }
}

impl World for Duel {
    fn step(&mut self) {
        self.obey_brains();
        self.stage.begin_step();
        self.sense();
        self.step_brains();
        self.obey_brains();
        self.move_fighters();
        self.find_contacts();
        self.obey_brains();
        self.judge();
        self.stage.bury(&mut self.fighters, |body| &mut body.mob);
        self.stage.end_step();
    }
}

impl Staged for Duel {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}
