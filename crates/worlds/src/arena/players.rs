//! The players' characters: input, movement and firing.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Arena, Player, Settings};
use crate::parts::{Hurtbox, Vitals};
use crate::world::steps_in;
use crate::{Effect, Life, PlayerId, STEP};

const LONGEST_NAME: usize = 16;

/// What a player is doing with the controls. Any value is safe: the arena applies its limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// The way to move; length 1 or more is top speed.
    pub movement: Vec2,
    /// The way to aim; zero keeps the aim as it is.
    pub aim: Vec2,
    /// Whether the trigger is held.
    pub fire: bool,
}

/// Where one step takes a living player.
///
/// Nothing else moves a player, so a client that calls this predicts its own position exactly.
pub fn move_player(position: Vec2, input: Input, settings: &Settings) -> Vec2 {
    let movement = match input.movement {
        movement if movement.length_squared() <= 1.0 => movement,
        movement => movement.normalize_or_zero(),
    };
    let moved = position + movement * (settings.player.speed * STEP);
    settings.confine(moved, settings.player.radius)
}

/// A name that is safe to show: at most 16 characters, without control characters, marks that
/// reorder text, or spaces at its ends. If nothing is left, it is `Player`.
pub fn clean_name(name: &str) -> String {
    let is_invisible = |letter: char| {
        letter.is_control()
            || matches!(
                letter,
                '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}'
            )
            || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
    };
    let visible = name.chars().filter(|&letter| !is_invisible(letter));
    let short: String = visible
        .skip_while(|letter| letter.is_whitespace())
        .take(LONGEST_NAME)
        .collect();
    match short.trim_end() {
        "" => "Player".to_owned(),
        name => name.to_owned(),
    }
}

#[derive(Clone, Debug)]
pub(super) struct Character {
    pub vitals: Vitals,
    pub position: Vec2,
    pub input: Input,
    pub ready: bool,
    pub kills: u32,
    /// A round was completed since they were killed, so they return as soon as they are dead.
    pub may_return: bool,
    name: String,
    velocity: Vec2,
    pub aim: Vec2,
    reload_steps: u32,
}

impl Character {
    pub fn new(id: PlayerId, name: &str, settings: &Settings) -> Self {
        let build = &settings.player;
        Self {
            vitals: Vitals::new(id, build.health, build.shield_seconds, build.dying_seconds),
            position: settings.size / 2.0,
            input: Input::default(),
            ready: false,
            kills: 0,
            may_return: false,
            name: clean_name(name),
            velocity: Vec2::ZERO,
            aim: Vec2::X,
            reload_steps: 0,
        }
    }

    pub fn id(&self) -> PlayerId {
        self.vitals.player
    }

    /// Only the living have one.
    pub fn hurtbox(&self, settings: &Settings) -> Option<Hurtbox> {
        let (centre, radius) = (self.position, settings.player.radius);
        self.vitals.is_alive().then_some(Hurtbox { centre, radius })
    }

    pub fn return_if_due(&mut self, settings: &Settings, effects: &mut Vec<Effect>) {
        if self.may_return && self.vitals.life() == Life::Dead {
            self.may_return = false;
            self.vitals.revive(settings.player.respawn_health);
            self.position = settings.size / 2.0;
            effects.push(Effect::Respawned {
                at: self.position,
                player: self.id(),
            });
        }
    }

    pub fn view(&self) -> Player {
        Player {
            id: self.id(),
            name: self.name.clone(),
            position: self.position,
            velocity: self.velocity,
            aim: self.aim,
            health: self.vitals.health.left,
            life: self.vitals.life(),
            ready: self.ready,
            shielded: self.vitals.is_shielded(),
            kills: self.kills,
        }
    }

    /// Returns whether the player fires.
    fn step(&mut self, settings: &Settings) -> bool {
        self.vitals.step();
        self.reload_steps = self.reload_steps.saturating_sub(1);
        if !self.vitals.is_alive() {
            self.velocity = Vec2::ZERO;
            return false;
        }
        let moved = move_player(self.position, self.input, settings);
        self.velocity = (moved - self.position) / STEP;
        self.position = moved;
        self.aim = self.input.aim.normalize_or(self.aim);
        let fires = self.input.fire && self.reload_steps == 0;
        if fires {
            self.reload_steps = steps_in(settings.player.fire_interval);
        }
        fires
    }
}

pub(super) fn find(players: &mut [Character], id: PlayerId) -> Option<&mut Character> {
    players.iter_mut().find(|player| player.id() == id)
}

/// The position of the living player nearest to a point.
pub(super) fn nearest_living(players: &[Character], point: Vec2) -> Option<Vec2> {
    let living = players.iter().filter(|player| player.vitals.is_alive());
    living.map(|player| player.position).min_by(|a, b| {
        a.distance_squared(point)
            .total_cmp(&b.distance_squared(point))
    })
}

impl Arena {
    pub(super) fn step_players(&mut self) {
        for index in 0..self.players.len() {
            let player = &mut self.players[index];
            if player.step(&self.settings) {
                let (aim, by) = (player.aim, Some(player.id()));
                let muzzle = player.position + aim * self.settings.player.radius;
                self.fire(muzzle, aim, by);
                self.stage.coming.push(Effect::Shot { at: muzzle, by });
            }
        }
    }
}
