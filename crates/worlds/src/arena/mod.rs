//! Top-down co-op survival: five rounds of chargers, then kiters, then a boss.

mod bot;
mod combat;
mod enemies;
mod limbs;
mod players;
mod rounds;
mod scene;
mod settings;

use glam::Vec2;
use mobmind::{AgentId, Brain};

pub use bot::Bot;
pub use players::{Input, clean_name, move_player};
pub use scene::{Enemy, Phase, Player, Round, Scene, Shot};
pub use settings::{EnemySettings, PlayerSettings, Settings, ShotSettings};

use crate::grid::Grid;
use crate::stage::{Stage, Staged};
use crate::vocabulary::{Cue, Role, Vocabulary, event, sense};
use crate::{Kind, PlayerId, World};
use enemies::Body;
use players::Character;
use rounds::Schedule;

const GRID_CELL: f32 = 32.0;

const VOCABULARY: Vocabulary = Vocabulary {
    world: "arena",
    group: "player",
    futile_tasks: &["jump"],
    numbers: &[
        sense::DISTANCE,
        sense::SPEED,
        sense::PLAYER_DISTANCE,
        sense::HEALTH,
    ],
    flags: &[],
    events: &[event::HIT, event::KILLED],
    activities: &[
        Role::Dead,
        Role::Spawn,
        Role::Dash,
        Role::Windup,
        Role::Hit,
        Role::Roar,
        Role::Attack,
        Role::Retreat,
        Role::Chase,
        Role::Strafe,
        Role::Idle,
    ],
    cues: &[
        Cue::AcquireTarget,
        Cue::Strike,
        Cue::Shoot,
        Cue::Volley,
        Cue::Summon,
        Cue::Alarm,
    ],
};

/// One match, from its lobby to its end.
#[derive(Clone)]
pub struct Arena {
    settings: Settings,
    stage: Stage,
    dice: fastrand::Rng,
    schedule: Schedule,
    players: Vec<Character>,
    enemies: Vec<Body>,
    shots: Vec<Shot>,
    grid: Grid,
    players_joined: u32,
    shots_fired: u32,
}

impl Arena {
    /// The arena's kinds of enemy.
    pub const KINDS: [Kind; 3] = [Kind::Charger, Kind::Kiter, Kind::Boss];

    /// An empty lobby.
    pub fn new(settings: Settings) -> Self {
        Self::with_brain(settings, &Kind::Charger.brain())
    }

    /// An empty lobby, with another brain in the chargers.
    pub fn with_brain(settings: Settings, brain: &Brain) -> Self {
        let mut dice = fastrand::Rng::with_seed(settings.seed);
        Self {
            stage: Stage::new(&VOCABULARY, &Self::KINDS, brain, &mut dice),
            dice,
            schedule: Schedule::default(),
            players: Vec::new(),
            enemies: Vec::new(),
            shots: Vec::new(),
            grid: Grid::new(settings.size, GRID_CELL),
            players_joined: 0,
            shots_fired: 0,
            settings,
        }
    }

    /// What it was made with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// How far the match has come.
    pub fn phase(&self) -> Phase {
        self.schedule.phase
    }

    /// The current round, or the last one played.
    pub fn round(&self) -> Round {
        self.schedule.round()
    }

    /// Everything to draw, as plain data.
    pub fn scene(&self) -> Scene {
        Scene {
            step: self.stage.steps,
            size: self.settings.size,
            phase: self.phase(),
            round: self.round(),
            players: self.players.iter().map(Character::view).collect(),
            enemies: self.enemies.iter().map(Body::view).collect(),
            shots: self.shots.clone(),
        }
    }

    /// Adds a player at the centre, in any phase. The name goes through [`clean_name`].
    pub fn join(&mut self, name: &str) -> PlayerId {
        self.players_joined += 1;
        let id = PlayerId(self.players_joined);
        let mut player = Character::new(id, name, &self.settings);
        if self.phase() == Phase::Round {
            player.vitals.shield();
        }
        self.players.push(player);
        id
    }

    /// Kills a player and forgets them.
    pub fn leave(&mut self, player: PlayerId) {
        self.kill(player);
        self.players.retain(|known| known.id() != player);
    }

    /// The first step that finds everyone in the lobby ready starts the match.
    pub fn set_ready(&mut self, player: PlayerId, ready: bool) {
        if let Some(player) = players::find(&mut self.players, player) {
            player.ready = ready;
        }
    }

    /// Sets what a player does in every step from now on. An unknown player is ignored.
    pub fn set_input(&mut self, player: PlayerId, input: Input) {
        if let Some(player) = players::find(&mut self.players, player) {
            player.input = input;
        }
    }

    /// Kills a living player during a match, shielded or not. The next step reports it.
    pub fn kill(&mut self, player: PlayerId) {
        if self.schedule.is_under_way()
            && let Some(player) = players::find(&mut self.players, player)
        {
            player.vitals.kill(player.position, &mut self.stage.coming);
        }
    }

    /// Adds an enemy beside those that the rounds bring. `None` if the kind is not one of
    /// [`KINDS`](Self::KINDS), or if [`Settings::most_enemies`] are here already.
    pub fn spawn(&mut self, kind: Kind, position: Vec2) -> Option<AgentId> {
        if self.enemies.len() >= self.settings.most_enemies as usize {
            return None;
        }
        let build = *self.settings.enemy(kind);
        let position = self.settings.confine(position, build.radius);
        if kind == Self::KINDS[0] {
            self.expect_body(position);
        }
        let mob = self
            .stage
            .spawn(kind, self.enemies.len(), position, build.health)?;
        let agent = mob.agent;
        self.enemies.push(Body::new(mob, build.radius));
        Some(agent)
    }
}

impl World for Arena {
    fn step(&mut self) {
        self.obey_brains();
        self.stage.begin_step();
        self.run_schedule();
        self.step_players();

        self.slow_enemies();
        self.sense();
        self.step_brains();
        self.obey_brains();
        self.move_enemies();
        self.separate_enemies();

        self.move_shots();
        self.land_dashes();
        self.obey_brains();
        self.stage.bury(&mut self.enemies, |body| &mut body.mob);
        self.judge();
        self.stage.end_step();
    }
}

impl Staged for Arena {
    fn stage(&self) -> &Stage {
        &self.stage
    }

    fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }
}
