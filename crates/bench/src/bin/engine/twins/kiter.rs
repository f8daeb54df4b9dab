//! `brains/kiter.brain.toml`, by hand.

use super::{Dice, Inputs, Tally, Twin};
use crate::game::Enemy;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Spawn,
    Strafe,
    Retreat,
    Chase,
    Aim,
    Dodge,
}

const ACQUIRE_TARGET: usize = 6;
const SHOOT: usize = 7;

pub struct Kiter {
    mode: Mode,
    time: u16,
    /// The least length of this strafe.
    strafe: u16,
    /// The steps until it has reloaded, may dodge again, and next looks up.
    reload: u16,
    dodge: u16,
    look: u16,
    dice: Dice,
}

impl Kiter {
    fn enter(&mut self, mode: Mode, tally: &mut Tally) {
        (self.mode, self.time) = (mode, 0);
        tally.0[mode as usize] += 1;
        if mode == Mode::Strafe {
            self.strafe = 32 + self.dice.steps_within(32);
        }
    }

    fn start_reload(&mut self) {
        self.reload = 128 + self.dice.steps_within(96);
    }

    fn start_moving(&mut self, tally: &mut Tally) {
        self.look = 16 - (self.dice.roll() >> 28) as u16;
        tally.0[ACQUIRE_TARGET] += 1;
        self.enter(Mode::Strafe, tally);
    }
}

impl Twin for Kiter {
    const NAME: &str = "kiter";
    const COUNTED: &[&str] = &[
        "spawn",
        "strafe",
        "retreat",
        "chase",
        "aim",
        "dodge",
        "acquire_target",
        "shoot",
    ];
    const MOVING: &str = "strafe";
    const NUMBERS: &[&str] = &["player_distance"];
    const BLOW: Option<(&str, bool)> = Some(("hit", false));

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.distance);
    }

    fn spawn(seed: u64, tally: &mut Tally) -> Self {
        tally.0[Mode::Spawn as usize] += 1;
        Self {
            mode: Mode::Spawn,
            time: 0,
            strafe: 0,
            reload: 0,
            dodge: 0,
            look: 0,
            dice: Dice::new(seed),
        }
    }

    fn take_blow(&mut self, _: f32, tally: &mut Tally) {
        if matches!(self.mode, Mode::Strafe | Mode::Retreat | Mode::Chase) && self.dodge == 0 {
            self.enter(Mode::Dodge, tally);
        }
    }

    #[inline]
    fn step(&mut self, &Enemy { distance, .. }: &Enemy, tally: &mut Tally) {
        self.time += 1;
        self.reload = self.reload.saturating_sub(1);
        self.dodge = self.dodge.saturating_sub(1);
        match self.mode {
            Mode::Spawn if self.time >= 26 => {
                self.start_reload();
                return self.start_moving(tally);
            }
            Mode::Aim if self.time >= 39 => {
                self.start_reload();
                tally.0[ACQUIRE_TARGET] += 1;
                tally.0[SHOOT] += 1;
                return self.start_moving(tally);
            }
            Mode::Dodge if self.time >= 26 => {
                self.dodge = 193;
                return self.start_moving(tally);
            }
            Mode::Spawn | Mode::Aim | Mode::Dodge => return,
            Mode::Strafe if self.time >= self.strafe && distance < 130.0 => {
                self.enter(Mode::Retreat, tally)
            }
            Mode::Strafe if self.time >= self.strafe && distance > 240.0 => {
                self.enter(Mode::Chase, tally)
            }
            Mode::Retreat if distance > 160.0 || self.time >= 96 => self.enter(Mode::Strafe, tally),
            Mode::Chase if distance < 210.0 => self.enter(Mode::Strafe, tally),
            _ if self.reload == 0 && distance < 240.0 => return self.enter(Mode::Aim, tally),
            _ => {}
        }
        self.look -= 1;
        if self.look == 0 {
            self.look = 16;
            tally.0[ACQUIRE_TARGET] += 1;
        }
    }

    fn is_moving(&self) -> bool {
        self.mode == Mode::Strafe
    }
}
