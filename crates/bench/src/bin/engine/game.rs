//! The game's side of a frame: its own array of enemies, and what befell them.

use mobmind::Brain;
use mobmind_bench::{STEP, spread};

/// One of the brains that come with mobmind.
pub fn shipped(file: &str) -> Brain {
    let text = |file: &str| mobmind_brains::text(file).expect("it is shipped");
    Brain::load_with(file, text(file), |other| Ok(text(other).into())).expect("it is valid")
}

/// What the game keeps for an enemy, whatever runs its mind.
#[derive(Clone, Default)]
pub struct Enemy {
    position: [f32; 3],
    pub speed: f32,
    pub distance: f32,
    pub waypoint_distance: f32,
    pub health: f32,
    pub sees_player: bool,
    pub wall_ahead: bool,
    pub floor_ahead: bool,
}

impl Enemy {
    #[inline]
    pub fn advance(&mut self) {
        self.position[0] += self.speed * STEP;
    }
}

/// The enemies of one kind.
pub struct Pack {
    /// The number of its first enemy among all packs'.
    pub first: usize,
    pub enemies: Vec<Enemy>,
    /// The enemies that took a blow in this frame, and those whose fight ended.
    pub struck: Vec<usize>,
    pub parted: Vec<usize>,
}

impl Pack {
    pub fn new(first: usize, size: usize) -> Self {
        Self {
            first,
            enemies: vec![Enemy::default(); size],
            struck: Vec::new(),
            parted: Vec::new(),
        }
    }

    /// Stands in for physics and perception.
    pub fn prepare(&mut self, step: u32) {
        self.struck.clear();
        self.parted.clear();
        for (row, enemy) in self.enemies.iter_mut().enumerate() {
            let phase = |shift: u32| (spread(self.first + row) >> shift) + step;
            enemy.distance = ((phase(8) % 512) as i32 - 256).abs() as f32;
            enemy.speed = 400.0 - 6.25 * (phase(20) % 64) as f32;
            enemy.waypoint_distance = (127 - phase(10) % 128) as f32;
            enemy.health = health(self.first + row, step);
            enemy.sees_player = enemy.distance < 64.0;
            enemy.wall_ahead = phase(4) % 256 < 2;
            enemy.floor_ahead = phase(14) % 512 >= 2;
            match phase(16) % 256 {
                0 => self.struck.push(row),
                100 => self.parted.push(row),
                _ => {}
            }
        }
    }

    /// Differs unless the same enemies were moved in the same frames.
    pub fn checksum(&self) -> u64 {
        let positions = self.enemies.iter().map(|enemy| enemy.position[0]);
        positions.map(|along| u64::from(along.to_bits())).sum()
    }
}

/// It falls through all of a boss's phases, at a different time for each agent.
pub fn health(agent: usize, step: u32) -> f32 {
    1.0 - (step + (spread(agent) >> 12) % 256) as f32 / 900.0
}
