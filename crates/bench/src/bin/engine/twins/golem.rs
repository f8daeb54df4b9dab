//! `brains/golem.brain.toml`, by hand.

use super::{Inputs, Tally, Twin};
use crate::game::Enemy;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Idle,
    Walk,
    Run,
}

const TURN_IF_WALL: usize = 3;
const TURN_IF_LEDGE: usize = 4;

pub struct Golem {
    mode: Mode,
    /// In `Run`, since the player was last seen.
    time: u16,
}

impl Golem {
    fn enter(&mut self, mode: Mode, tally: &mut Tally) {
        *self = Self { mode, time: 0 };
        tally.0[mode as usize] += 1;
        match mode {
            Mode::Idle => tally.0[TURN_IF_WALL] += 1,
            Mode::Walk => tally.0[TURN_IF_LEDGE] += 1,
            Mode::Run => {}
        }
    }
}

impl Twin for Golem {
    const NAME: &str = "golem";
    const COUNTED: &[&str] = &["idle", "walk", "run", "turn_if_wall", "turn_if_ledge"];
    const MOVING: &str = "run";
    const FLAGS: &[&str] = &["sees_player", "wall_ahead", "floor_ahead"];

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.flag(0, |enemy| enemy.sees_player);
        inputs.flag(1, |enemy| enemy.wall_ahead);
        inputs.flag(2, |enemy| enemy.floor_ahead);
    }

    fn spawn(_: u64, tally: &mut Tally) -> Self {
        let mut golem = Self {
            mode: Mode::Idle,
            time: 0,
        };
        golem.enter(Mode::Idle, tally);
        golem
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        self.time += 1;
        match self.mode {
            Mode::Run if enemy.sees_player => self.time = 0,
            _ if enemy.sees_player => self.enter(Mode::Run, tally),
            Mode::Idle if self.time >= 128 => self.enter(Mode::Walk, tally),
            Mode::Walk if enemy.wall_ahead || !enemy.floor_ahead => self.enter(Mode::Idle, tally),
            Mode::Run if self.time >= 160 => self.enter(Mode::Walk, tally),
            _ => {}
        }
    }

    fn is_moving(&self) -> bool {
        self.mode == Mode::Run
    }
}
