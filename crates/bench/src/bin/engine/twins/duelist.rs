//! `brains/duelist.brain.toml`, by hand.

use super::{Inputs, Tally, Twin};
use crate::game::Enemy;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Idle,
    Walk,
    Attack,
}

const NEXT_WAYPOINT: usize = 3;
const STRIKE: usize = 4;

pub struct Duelist {
    mode: Mode,
    engaged: bool,
    time: u16,
}

impl Duelist {
    fn enter(&mut self, mode: Mode, tally: &mut Tally) {
        tally.0[NEXT_WAYPOINT] += u64::from(self.mode == Mode::Walk);
        (self.mode, self.time) = (mode, 0);
        tally.0[mode as usize] += 1;
    }
}

impl Twin for Duelist {
    const NAME: &str = "duelist";
    const COUNTED: &[&str] = &["idle", "walk", "attack", "next_waypoint", "strike"];
    const MOVING: &str = "walk";
    const NUMBERS: &[&str] = &["waypoint_distance"];
    const BLOW: Option<(&str, bool)> = Some(("contact", false));
    const FIGHTING: Option<&str> = Some("engaged");

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.waypoint_distance);
    }

    fn spawn(_: u64, tally: &mut Tally) -> Self {
        tally.0[Mode::Idle as usize] += 1;
        Self {
            mode: Mode::Idle,
            engaged: false,
            time: 0,
        }
    }

    fn take_blow(&mut self, _: f32, tally: &mut Tally) {
        self.engaged = true;
        self.enter(Mode::Attack, tally);
    }

    fn end_fight(&mut self) {
        self.engaged = false;
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        self.time += 1;
        match self.mode {
            Mode::Idle if self.time >= 192 => self.enter(Mode::Walk, tally),
            Mode::Walk if enemy.waypoint_distance < 0.1 => self.enter(
                if self.engaged {
                    Mode::Attack
                } else {
                    Mode::Idle
                },
                tally,
            ),
            Mode::Attack if !self.engaged => self.enter(Mode::Idle, tally),
            Mode::Attack if self.time.is_multiple_of(64) => tally.0[STRIKE] += 1,
            _ => {}
        }
    }

    fn is_moving(&self) -> bool {
        self.mode == Mode::Walk
    }
}
