//! A side-on platformer on one screen: lava golems, an elder golem and a guard.

mod bot;
mod enemies;
mod limbs;
mod physics;
mod player;
mod scene;
mod settings;

use glam::Vec2;
use mobmind::{AgentId, Brain};

pub use bot::Bot;
pub use physics::Rect;
pub use player::Input;
pub use scene::{Enemy, Facing, Player, Scene};
pub use settings::{EnemySettings, PlayerSettings, Settings};

use crate::stage::{Stage, Staged};
use crate::vocabulary::{Cue, Role, Vocabulary, event, sense};
use crate::{Kind, Life, Outcome, World};
use enemies::Body;
use player::Character;

const VOCABULARY: Vocabulary = Vocabulary {
    world: "cavern",
    group: "player",
    futile_tasks: &["patrol", "next_waypoint"],
    numbers: &[sense::PLAYER_DISTANCE, sense::HEALTH],
    flags: &[sense::SEES_PLAYER, sense::WALL_AHEAD, sense::FLOOR_AHEAD],
    events: &[event::HIT, event::KILLED],
    activities: &[
        Role::Dead,
        Role::Spawn,
        Role::Windup,
        Role::Hit,
        Role::Roar,
        Role::Attack,
        Role::Run,
        Role::Chase,
        Role::Walk,
        Role::Idle,
    ],
    cues: &[
        Cue::TurnIfWall,
        Cue::TurnIfLedge,
        Cue::Turn,
        Cue::FacePlayer,
        Cue::Strike,
        Cue::Alarm,
    ],
};

/// One game, which the player wins by killing every enemy.
#[derive(Clone)]
pub struct Cavern {
    settings: Settings,
    stage: Stage,
    player: Option<Character>,
    enemies: Vec<Body>,
}

impl Cavern {
    /// The cavern's kinds of enemy.
    pub const KINDS: [Kind; 3] = [Kind::Golem, Kind::Elder, Kind::Guard];

    /// A game at its start.
    pub fn new(settings: Settings) -> Self {
        Self::with_brain(settings, &Kind::Golem.brain())
    }

    /// A game at its start, with another brain in the golems.
    pub fn with_brain(settings: Settings, brain: &Brain) -> Self {
        let mut dice = fastrand::Rng::with_seed(settings.seed);
        let mut cavern = Self {
            stage: Stage::new(&VOCABULARY, &Self::KINDS, brain, &mut dice),
            player: settings.with_player.then(|| Character::new(&settings)),
            enemies: Vec::new(),
            settings: settings.clone(),
        };
        let counts = [settings.golems, settings.elders, settings.guards];
        for (kind, count) in Self::KINDS.into_iter().zip(counts) {
            for home in settings
                .enemy(kind)
                .homes
                .iter()
                .cycle()
                .take(count as usize)
            {
                let place = home.min + (home.max - home.min) * Vec2::new(dice.f32(), dice.f32());
                let facing = if dice.bool() {
                    Facing::Left
                } else {
                    Facing::Right
                };
                cavern.spawn(kind, place, facing);
            }
        }
        cavern
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Sets what the player does in every step from now on.
    pub fn set_input(&mut self, input: Input) {
        if let Some(player) = &mut self.player {
            player.input = input;
        }
    }

    /// Adds an enemy, which falls to the rock below. `None` if the kind is not one of
    /// [`KINDS`](Self::KINDS), or if its body would be inside a rock.
    pub fn spawn(&mut self, kind: Kind, position: Vec2, facing: Facing) -> Option<AgentId> {
        let build = self.settings.enemy(kind);
        if physics::is_blocked(Rect::around(position, build.size), &self.settings.rocks) {
            return None;
        }
        let (health, size) = (build.health, build.size);
        if kind == Self::KINDS[0] {
            self.expect_body(position, facing);
        }
        let mob = self
            .stage
            .spawn(kind, self.enemies.len(), position, health)?;
        let agent = mob.agent;
        self.enemies
            .push(Body::new(mob, size, facing, &self.settings.rocks));
        self.obey_brains();
        Some(agent)
    }

    /// Everything to draw, as plain data.
    pub fn scene(&self) -> Scene {
        let settings = &self.settings;
        Scene {
            step: self.stage.steps,
            size: settings.size,
            rocks: settings.rocks.clone(),
            player: self.player.as_ref().map(|player| player.view(settings)),
            enemies: self
                .enemies
                .iter()
                .map(|body| body.view(settings))
                .collect(),
        }
    }

    fn judge(&mut self) {
        match self.player.as_ref().map(|player| player.vitals.life()) {
            Some(Life::Dead) => self.stage.finish(Outcome::Lost),
            Some(Life::Alive) if self.enemies.is_empty() => self.stage.finish(Outcome::Won),
            _ => {}
        }
    }
}

impl World for Cavern {
    fn step(&mut self) {
        self.obey_brains();
        self.stage.begin_step();
        self.step_player();

        self.sense();
        self.step_brains();
        self.obey_brains();
        self.move_enemies();

        self.land_strike();
        self.burn_player();
        self.obey_brains();
        self.stage.bury(&mut self.enemies, |body| &mut body.mob);
        self.judge();
        self.stage.end_step();
    }
}

impl Staged for Cavern {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}
