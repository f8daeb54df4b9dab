//! `brains/boss.brain.toml`, by hand.

use super::{Dice, Inputs, Tally, Twin};
use crate::game::Enemy;

/// Its states, then its cues.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Spawn,
    Fight,
    Body,
    Hunt,
    Chase,
    Windup,
    Dash,
    Barrage,
    Stunned,
    Roar,
    Phase,
    Stalking,
    Summoning,
    Frenzy,
    Shoot,
    Volley,
    Summon,
    AcquireTarget,
    Alarm,
}

/// The position in the brain of the transition that picks an attack.
const PICK: u64 = 5;

/// Enough to stun half of the agents.
pub fn damage(agent: usize) -> f32 {
    [10.0, 20.0][agent % 2]
}

fn add(tally: &mut Tally, marks: &[Mark]) {
    marks.iter().for_each(|&mark| tally.0[mark as usize] += 1);
}

pub struct Boss {
    body: Mark,
    phase: Mark,
    suspended: Mark,
    body_time: u16,
    phase_time: u16,
    suspended_time: u16,
    rest: u16,
    strain: f32,
    dice: Dice,
}

impl Boss {
    fn is_hunting(&self) -> bool {
        matches!(
            self.body,
            Mark::Chase | Mark::Windup | Mark::Dash | Mark::Barrage
        )
    }

    fn enter(&mut self, body: Mark, tally: &mut Tally) {
        (self.body, self.body_time) = (body, 0);
        add(tally, &[body]);
        match body {
            Mark::Chase => {
                add(tally, &[Mark::AcquireTarget]);
                self.rest = 96 + self.dice.steps_within(64);
            }
            Mark::Windup => add(tally, &[Mark::AcquireTarget]),
            Mark::Stunned => self.strain = 0.0,
            Mark::Roar => {
                add(tally, &[Mark::Alarm, Mark::Summon]);
                self.strain = 0.0;
            }
            _ => {}
        }
    }

    fn pick_attack(&mut self, distance: f32) -> Mark {
        let (dash, barrage) = (
            f64::from((260.0 - distance).max(0.0)),
            f64::from(distance.min(260.0) / 2.0),
        );
        if self.dice.pick(PICK) * (dash + barrage) < dash {
            Mark::Windup
        } else {
            Mark::Barrage
        }
    }

    /// Says whether the body's state stayed as it was.
    fn move_body(&mut self, distance: f32, speed: f32, tally: &mut Tally) -> bool {
        let next = match self.body {
            Mark::Chase if self.rest == 0 => self.pick_attack(distance),
            Mark::Windup if self.body_time >= 48 => Mark::Dash,
            Mark::Dash if self.body_time < 32 => return true,
            Mark::Dash if speed < 25.0 => Mark::Chase,
            Mark::Barrage if self.body_time >= 64 => Mark::Chase,
            Mark::Stunned if self.body_time >= 64 => {
                (self.body, self.body_time) = (self.suspended, self.suspended_time);
                return false;
            }
            Mark::Roar if self.body_time >= 96 => {
                add(tally, &[Mark::Hunt]);
                Mark::Chase
            }
            _ if self.strain >= 20.0 && self.is_hunting() => {
                (self.suspended, self.suspended_time) = (self.body, self.body_time - 1);
                Mark::Stunned
            }
            _ => return true,
        };
        self.enter(next, tally);
        false
    }

    #[inline]
    pub fn think(&mut self, (distance, speed, health): (f32, f32, f32), tally: &mut Tally) {
        self.body_time += 1;
        if self.body == Mark::Spawn {
            if self.body_time >= 64 {
                add(
                    tally,
                    &[
                        Mark::Fight,
                        Mark::Body,
                        Mark::Hunt,
                        Mark::Phase,
                        Mark::Stalking,
                    ],
                );
                self.enter(Mark::Chase, tally);
            }
            return;
        }
        self.phase_time += 1;
        self.rest = self.rest.saturating_sub(1);
        let stayed = self.move_body(distance, speed, tally);
        let next_phase = match self.phase {
            Mark::Stalking if health < 2.0 / 3.0 => Some(Mark::Summoning),
            Mark::Summoning if health < 1.0 / 3.0 => Some(Mark::Frenzy),
            _ => None,
        };
        if let Some(phase) = next_phase {
            (self.phase, self.phase_time) = (phase, 0);
            add(tally, &[phase]);
            if self.body != Mark::Roar {
                self.enter(Mark::Roar, tally);
            }
            return;
        }
        match self.body {
            Mark::Chase if stayed && self.body_time.is_multiple_of(32) => {
                add(tally, &[Mark::AcquireTarget])
            }
            Mark::Barrage if stayed && self.body_time == 39 => {
                add(tally, &[Mark::AcquireTarget, Mark::Volley])
            }
            _ => {}
        }
        match self.phase {
            Mark::Summoning if self.phase_time.is_multiple_of(7 * 64) => {
                add(tally, &[Mark::Summon])
            }
            Mark::Frenzy if self.phase_time.is_multiple_of(2 * 64) => add(tally, &[Mark::Shoot; 3]),
            _ => {}
        }
    }
}

impl Twin for Boss {
    const NAME: &str = "boss";
    const COUNTED: &[&str] = &[
        "spawn",
        "fight",
        "body",
        "hunt",
        "chase",
        "windup",
        "dash",
        "barrage",
        "stunned",
        "roar",
        "phase",
        "stalking",
        "summoning",
        "frenzy",
        "shoot",
        "volley",
        "summon",
        "acquire_target",
        "alarm",
    ];
    const MOVING: &str = "chase";
    const NUMBERS: &[&str] = &["distance", "speed", "health"];
    const BLOW: Option<(&str, bool)> = Some(("hit", true));

    fn hand_over(inputs: &mut impl Inputs) {
        inputs.number(0, |enemy| enemy.distance);
        inputs.number(1, |enemy| enemy.speed);
        inputs.number(2, |enemy| enemy.health);
    }

    fn spawn(seed: u64, tally: &mut Tally) -> Self {
        add(tally, &[Mark::Spawn]);
        Self {
            body: Mark::Spawn,
            phase: Mark::Stalking,
            suspended: Mark::Chase,
            body_time: 0,
            phase_time: 0,
            suspended_time: 0,
            rest: 0,
            strain: 0.0,
            dice: Dice::new(seed),
        }
    }

    fn take_blow(&mut self, damage: f32, _: &mut Tally) {
        if self.is_hunting() {
            self.strain += damage;
        }
    }

    #[inline]
    fn step(&mut self, enemy: &Enemy, tally: &mut Tally) {
        self.think((enemy.distance, enemy.speed, enemy.health), tally);
    }

    fn is_moving(&self) -> bool {
        self.body == Mark::Chase
    }
}
