//! `brains/elder_golem.brain.toml`, by hand.

use super::{Golem, Inputs, Tally, Twin};
use crate::game::Enemy;

/// With the steps that it has lasted.
enum Mode {
    Patrol(Golem),
    Attack(u16),
    Hit(u16),
}

/// After the golem's own.
const ATTACK: usize = 5;
const HIT: usize = 6;
const STRIKE: usize = 7;
const FACE_PLAYER: usize = 8;

pub struct ElderGolem {
    mode: Mode,
    recover: u16,
}

impl ElderGolem {
    fn attack(&mut self, tally: &mut Tally) {
        self.mode = Mode::Attack(0);
        tally.0[ATTACK] += 1;
    }
}

impl Twin for ElderGolem {
    const NAME: &str = "elder_golem";
    const COUNTED: &[&str] = &[
        "idle",
        "walk",
        "run",
        "turn_if_wall",
        "turn_if_ledge",
        "attack",
        "hit",
        "strike",
        "face_player",
    ];
    const MOVING: &str = Golem::MOVING;
    const NUMBERS: &[&str] = &["player_distance"];
    const FLAGS: &[&str] = Golem::FLAGS;
    const BLOW: Option<(&str, bool)> = Some(("hit", false));

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.distance);
        Golem::hand_over(inputs);
    }

    fn spawn(seed: u64, tally: &mut Tally) -> Self {
        Self {
            mode: Mode::Patrol(Golem::spawn(seed, tally)),
            recover: 0,
        }
    }

    fn take_blow(&mut self, _: f32, tally: &mut Tally) {
        if let Mode::Patrol(_) = self.mode {
            self.mode = Mode::Hit(0);
            tally.0[HIT] += 1;
            tally.0[FACE_PLAYER] += 1;
        }
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        self.recover = self.recover.saturating_sub(1);
        match &mut self.mode {
            Mode::Patrol(_) if enemy.sees_player && enemy.distance < 70.0 && self.recover == 0 => {
                self.attack(tally)
            }
            Mode::Patrol(golem) => golem.step(enemy, tally),
            Mode::Attack(51) => {
                self.recover = 52;
                self.mode = Mode::Patrol(Golem::spawn(0, tally));
            }
            Mode::Attack(time) => {
                *time += 1;
                tally.0[STRIKE] += u64::from(*time == 29);
            }
            Mode::Hit(19) => self.attack(tally),
            Mode::Hit(time) => *time += 1,
        }
    }

    fn is_moving(&self) -> bool {
        matches!(&self.mode, Mode::Patrol(golem) if golem.is_moving())
    }
}
