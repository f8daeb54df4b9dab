//! `brains/guard.brain.toml`, by hand.

use super::{Dice, Inputs, Tally, Twin};
use crate::game::Enemy;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Walk,
    Idle,
    Suspicious,
    Chase,
    Attack,
    Search,
    Stunned,
}

const TURN: usize = 7;
const ALARM: usize = 8;
const FACE_PLAYER: usize = 9;
const STRIKE: usize = 10;

pub struct Guard {
    mode: Mode,
    time: u16,
    /// What a stun has put aside.
    suspended: (Mode, u16),
    since_stun: u16,
    /// For how long the player has been in sight, and out of it.
    seen: u16,
    unseen: u16,
    rest: u16,
    dice: Dice,
}

impl Guard {
    fn enter(&mut self, mode: Mode, tally: &mut Tally) {
        (self.mode, self.time, self.seen, self.unseen) = (mode, 0, 0, 0);
        tally.0[mode as usize] += 1;
    }

    fn raise_alarm(&mut self, tally: &mut Tally) {
        tally.0[ALARM] += 1;
        tally.0[FACE_PLAYER] += 1;
        self.enter(Mode::Chase, tally);
    }
}

impl Twin for Guard {
    const NAME: &str = "guard";
    const COUNTED: &[&str] = &[
        "walk",
        "idle",
        "suspicious",
        "chase",
        "attack",
        "search",
        "stunned",
        "turn",
        "alarm",
        "face_player",
        "strike",
    ];
    const MOVING: &str = "chase";
    const NUMBERS: &[&str] = &["player_distance"];
    const FLAGS: &[&str] = &["sees_player", "wall_ahead", "floor_ahead"];
    const BLOW: Option<(&str, bool)> = Some(("hit", false));

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.distance);
        inputs.flag(0, |enemy| enemy.sees_player);
        inputs.flag(1, |enemy| enemy.wall_ahead);
        inputs.flag(2, |enemy| enemy.floor_ahead);
    }

    fn spawn(seed: u64, tally: &mut Tally) -> Self {
        tally.0[Mode::Walk as usize] += 1;
        Self {
            mode: Mode::Walk,
            time: 0,
            suspended: (Mode::Chase, 0),
            since_stun: u16::MAX,
            seen: 0,
            unseen: 0,
            rest: 0,
            dice: Dice::new(seed),
        }
    }

    fn take_blow(&mut self, _: f32, tally: &mut Tally) {
        match self.mode {
            Mode::Suspicious => self.raise_alarm(tally),
            Mode::Chase | Mode::Attack | Mode::Search if self.since_stun > 64 => {
                self.suspended = (self.mode, self.time);
                self.enter(Mode::Stunned, tally);
            }
            _ => {}
        }
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        let sees = enemy.sees_player;
        self.time += 1;
        self.since_stun = self.since_stun.saturating_add(1);
        self.seen = if sees { self.seen + 1 } else { 0 };
        self.unseen = if sees { 0 } else { self.unseen + 1 };
        match self.mode {
            Mode::Walk if enemy.wall_ahead || !enemy.floor_ahead => {
                self.rest = 64 + self.dice.steps_within(128);
                self.enter(Mode::Idle, tally);
            }
            Mode::Idle if self.time >= self.rest => {
                tally.0[TURN] += 1;
                self.enter(Mode::Walk, tally);
            }
            Mode::Walk | Mode::Idle if sees => self.enter(Mode::Suspicious, tally),
            Mode::Suspicious if self.seen >= 32 => self.raise_alarm(tally),
            Mode::Suspicious if self.unseen >= 96 => self.enter(Mode::Walk, tally),
            Mode::Chase if sees && enemy.distance < 50.0 => self.enter(Mode::Attack, tally),
            Mode::Chase if self.unseen >= 192 => self.enter(Mode::Search, tally),
            // Five periods of 0.3 s are 96 steps.
            Mode::Chase if self.time * 5 % 96 < 5 => tally.0[FACE_PLAYER] += 1,
            Mode::Attack if self.time >= 45 => self.enter(Mode::Chase, tally),
            Mode::Attack if self.time == 20 => tally.0[STRIKE] += 1,
            Mode::Search if sees => self.enter(Mode::Chase, tally),
            Mode::Search if self.time >= 640 => self.enter(Mode::Walk, tally),
            Mode::Search if self.time.is_multiple_of(96) => tally.0[TURN] += 1,
            Mode::Stunned if self.time >= 26 => {
                (self.mode, self.time) = self.suspended;
                (self.since_stun, self.unseen) = (0, 0);
                tally.0[FACE_PLAYER] += 1;
            }
            _ => {}
        }
    }

    fn is_moving(&self) -> bool {
        self.mode == Mode::Chase
    }
}
