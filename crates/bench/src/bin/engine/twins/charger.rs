//! `brains/charger.brain.toml`, by hand.

use super::{Inputs, Tally, Twin};
use crate::game::Enemy;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Spawn,
    Chase,
    Windup,
    Dash,
}

const ACQUIRE_TARGET: usize = 4;

pub struct Charger {
    mode: Mode,
    time: u16,
    cooldown: u16,
}

impl Twin for Charger {
    const NAME: &str = "charger";
    const COUNTED: &[&str] = &["spawn", "chase", "windup", "dash", "acquire_target"];
    const MOVING: &str = "chase";
    const NUMBERS: &[&str] = &["distance", "speed"];

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.distance);
        inputs.number(1, |enemy| enemy.speed);
    }

    fn spawn(_: u64, tally: &mut Tally) -> Self {
        tally.0[Mode::Spawn as usize] += 1;
        Self {
            mode: Mode::Spawn,
            time: 0,
            cooldown: 0,
        }
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        self.time += 1;
        self.cooldown = self.cooldown.saturating_sub(1);
        self.mode = match self.mode {
            Mode::Spawn if self.time >= 26 => Mode::Chase,
            Mode::Chase
                if enemy.distance < 150.0 && (self.cooldown == 0 || enemy.distance < 16.0) =>
            {
                Mode::Windup
            }
            Mode::Chase if self.time.is_multiple_of(32) => return tally.0[ACQUIRE_TARGET] += 1,
            Mode::Windup if self.time >= 48 => Mode::Dash,
            Mode::Dash if enemy.speed < 25.0 => {
                self.cooldown = 128;
                Mode::Chase
            }
            _ => return,
        };
        self.time = 0;
        tally.0[self.mode as usize] += 1;
        tally.0[ACQUIRE_TARGET] += u64::from(self.mode != Mode::Dash);
    }

    fn is_moving(&self) -> bool {
        self.mode == Mode::Chase
    }
}
