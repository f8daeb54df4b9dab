//! The enemies' bodies: they sense for their brains, and do what the brains decide.

use std::f32::consts::TAU;

use glam::Vec2;

use super::players::nearest_living;
use super::{Arena, Enemy, VOCABULARY};
use crate::limbs::flat;
use crate::parts::{Hitbox, Hurtbox};
use crate::stage::Mob;
use crate::troupe::Act;
use crate::vocabulary::{Cue, Role, sense};
use crate::{Effect, Kind, STEP};

/// The most shots in a volley, or enemies in a summons.
const MOST_AT_ONCE: f32 = 64.0;

/// Spreads any number of directions evenly round a circle.
const GOLDEN_ANGLE: f32 = 2.399_963;

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub mob: Mob,
    pub radius: f32,
    velocity: Vec2,
    /// Where a player was when the brain last asked.
    target: Option<Vec2>,
    /// The last way to the target; used when the body stands right on it.
    heading: Vec2,
    /// 1 or -1: which way round it strafes.
    orbit: f32,
    activity: Option<Role>,
}

impl Body {
    pub fn new(mob: Mob, radius: f32) -> Self {
        Self {
            activity: mob.roles.first_of(VOCABULARY.activities),
            mob,
            radius,
            velocity: Vec2::ZERO,
            target: None,
            heading: Vec2::X,
            orbit: 1.0,
        }
    }

    pub fn hurtbox(&self) -> Option<Hurtbox> {
        let (centre, radius) = (self.mob.position, self.radius);
        self.mob.is_alive().then_some(Hurtbox { centre, radius })
    }

    /// On only in a dash.
    pub fn hitbox(&self, damage: u32) -> Option<Hitbox> {
        let (centre, radius) = (self.mob.position, self.radius);
        (self.mob.is_alive() && self.is_dashing()).then_some(Hitbox {
            centre,
            radius,
            damage,
        })
    }

    pub fn view(&self) -> Enemy {
        Enemy {
            kind: self.mob.kind,
            agent: self.mob.agent,
            position: self.mob.position,
            velocity: self.velocity,
            health: self.mob.health.left,
            target: self.target.filter(|_| self.activity == Some(Role::Windup)),
        }
    }

    fn is_dashing(&self) -> bool {
        self.activity == Some(Role::Dash)
    }

    fn is_solid(&self) -> bool {
        self.mob.is_alive() && !self.is_dashing()
    }

    /// 1 if a shove can move it, else 0.
    fn give(&self) -> f32 {
        f32::from(self.activity != Some(Role::Spawn))
    }

    fn distance_to(&self, point: Option<Vec2>) -> f32 {
        point.map_or(f32::INFINITY, |point| point.distance(self.mob.position))
    }

    fn face_target(&mut self) -> Vec2 {
        if let Some(target) = self.target {
            self.heading = (target - self.mob.position).normalize_or(self.heading);
        }
        self.heading
    }

    fn steer(&mut self, speed: f32) {
        let distance = self.distance_to(self.target);
        self.velocity = match self.activity {
            _ if !self.mob.is_alive() => Vec2::ZERO,
            Some(Role::Dash | Role::Windup) => self.velocity,
            _ if self.target.is_none() => Vec2::ZERO,
            Some(Role::Chase) => self.face_target() * speed.min(distance / STEP),
            Some(Role::Retreat) => self.face_target() * -speed,
            Some(Role::Strafe) => self.face_target().perp() * speed * self.orbit,
            _ => Vec2::ZERO,
        };
    }
}

impl Arena {
    /// Runs before the senses, so that a brain sees the speed that this step would move at.
    pub(super) fn slow_enemies(&mut self) {
        let windup = libm::expf(-self.settings.windup_drag * STEP);
        let dash = libm::expf(-self.settings.dash_drag * STEP);
        for body in &mut self.enemies {
            match body.activity {
                _ if self.stage.motion(&body.mob).is_some() => {}
                Some(Role::Windup) => body.velocity *= windup,
                Some(Role::Dash) => body.velocity *= dash,
                _ => {}
            }
        }
    }

    pub(super) fn sense(&mut self) {
        for kind in Self::KINDS {
            let troupe = self.stage.troupe(kind);
            let nearest = |body: &Body| nearest_living(&self.players, body.mob.position);
            if !troupe.knows(Cue::AcquireTarget) {
                // A brain that cannot ask for a target would otherwise never move.
                for body in self.enemies.iter_mut().filter(|body| body.mob.kind == kind) {
                    body.target = nearest(body).or(body.target);
                }
            }
            let mut write = |name: &str, read: &dyn Fn(&Body) -> f32| {
                let bodies = self.enemies.iter().filter(|body| body.mob.kind == kind);
                troupe.write_numbers(name, bodies.map(|body| (body.mob.agent, read(body))));
            };
            write(sense::DISTANCE, &|body| body.distance_to(body.target));
            write(sense::SPEED, &|body| body.velocity.length());
            write(sense::PLAYER_DISTANCE, &|body| {
                body.distance_to(nearest(body))
            });
            write(sense::HEALTH, &|body| body.mob.health.share());
        }
    }

    pub(super) fn obey_brains(&mut self) {
        let mut acts = self.stage.read_logs();
        // Summoned enemies have first entries of their own. The summon limit bounds this.
        while !acts.is_empty() {
            // A dash leaves for the target that its own `enter` picks, which is logged later.
            let mut dashes = Vec::new();
            for (index, act) in acts {
                let body = &mut self.enemies[index];
                self.stage.refresh(&mut body.mob);
                body.activity = body.mob.roles.first_of(VOCABULARY.activities);
                match act {
                    Act::Enter(roles) if roles.has(Role::Dash) => dashes.push(index),
                    Act::Enter(roles) if roles.has(Role::Strafe) => {
                        body.orbit = if self.dice.bool() { 1.0 } else { -1.0 };
                    }
                    Act::Cue(cue, number) => self.obey_cue(index, cue, number),
                    _ => {}
                }
            }
            for index in dashes {
                let body = &mut self.enemies[index];
                if body.is_dashing() {
                    body.velocity = body.face_target() * self.settings.dash_speed;
                    self.stage.coming.push(Effect::Dash {
                        at: body.mob.position,
                    });
                }
            }
            acts = self.stage.read_logs();
        }
    }

    fn obey_cue(&mut self, index: usize, cue: Cue, number: Option<f32>) {
        let body = &mut self.enemies[index];
        let (at, radius) = (body.mob.position, body.radius);
        let ring = |heading: Vec2, usual: f32| {
            let count = number.unwrap_or(usual).clamp(0.0, MOST_AT_ONCE) as u8;
            let turn = move |place: u8| TAU * f32::from(place) / f32::from(count);
            (0..count).map(move |place| Vec2::from_angle(turn(place)).rotate(heading))
        };
        match cue {
            Cue::AcquireTarget => body.target = nearest_living(&self.players, at).or(body.target),
            Cue::Strike => {
                let (radius, damage) = (
                    radius + self.settings.strike_reach,
                    self.settings.melee_damage,
                );
                self.stage.coming.push(Effect::Swing { at });
                self.hit_players(Hitbox {
                    centre: at,
                    radius,
                    damage,
                });
            }
            Cue::Shoot => {
                let turn = Vec2::from_angle(number.unwrap_or(0.0).to_radians());
                let way = turn.rotate(body.face_target());
                self.fire(at + way * radius, way, None);
                self.stage.coming.push(Effect::Shot { at, by: None });
            }
            Cue::Volley => {
                for way in ring(body.face_target(), 8.0) {
                    self.fire(at + way * radius, way, None);
                }
                self.stage.coming.push(Effect::Shot { at, by: None });
            }
            Cue::Summon => {
                let reach = radius + 2.0 * self.settings.charger.radius;
                for way in ring(body.face_target().perp(), 1.0) {
                    if self.enemies.len() < self.settings.summon_limit as usize {
                        self.spawn(Kind::Charger, at + way * reach);
                    }
                }
            }
            Cue::Alarm => self.stage.coming.push(Effect::Alarm { at }),
            _ => {}
        }
    }

    pub(super) fn move_enemies(&mut self) {
        for body in &mut self.enemies {
            match self.stage.motion(&body.mob) {
                Some(motion) => body.velocity = flat(motion.velocity),
                None => body.steer(self.settings.enemy(body.mob.kind).speed),
            }
            let free = body.mob.position + body.velocity * STEP;
            body.mob.position = self.settings.confine(free, body.radius);
            let unhindered = body.mob.position.cmpeq(free);
            body.velocity = Vec2::select(unhindered, body.velocity, Vec2::ZERO);
        }
    }

    /// Pushes solid bodies out of each other, and out of the players, who never give way.
    pub(super) fn separate_enemies(&mut self) {
        let widest = self.file_enemies();
        for first in 0..self.enemies.len() {
            let body = &self.enemies[first];
            if !body.is_solid() {
                continue;
            }
            for second in self.grid.near(body.mob.position, body.radius + widest) {
                if second > first {
                    let (before, after) = self.enemies.split_at_mut(second);
                    shove_apart(&mut before[first], &mut after[0], second);
                }
            }
        }
        for player in self
            .players
            .iter()
            .filter_map(|player| player.hurtbox(&self.settings))
        {
            for index in self.grid.near(player.centre, player.radius + widest) {
                let body = &mut self.enemies[index];
                if body.is_solid() {
                    let offset = body.mob.position - player.centre;
                    body.mob.position +=
                        overlap(offset, body.radius + player.radius, index) * body.give();
                }
            }
        }
        for body in &mut self.enemies {
            body.mob.position = self.settings.confine(body.mob.position, body.radius);
        }
    }

    /// Fills the grid, and returns the largest radius in it.
    pub(super) fn file_enemies(&mut self) -> f32 {
        self.grid
            .fill(self.enemies.iter().map(|body| body.mob.position));
        self.enemies
            .iter()
            .map(|body| body.radius)
            .fold(0.0, f32::max)
    }
}

fn shove_apart(first: &mut Body, second: &mut Body, tie_break: usize) {
    let offset = second.mob.position - first.mob.position;
    let shove = overlap(offset, first.radius + second.radius, tie_break);
    if shove == Vec2::ZERO || !second.is_solid() {
        return;
    }
    // The larger body gives less.
    let first_gives = first.give() * second.radius * second.radius;
    let second_gives = second.give() * first.radius * first.radius;
    let both = first_gives + second_gives;
    if both > 0.0 {
        first.mob.position -= shove * (first_gives / both);
        second.mob.position += shove * (second_gives / both);
    }
}

/// What must be added to an offset between two centres to make it at least `reach` long.
fn overlap(offset: Vec2, reach: f32, tie_break: usize) -> Vec2 {
    if offset.length_squared() >= reach * reach {
        return Vec2::ZERO;
    }
    let way = offset.try_normalize();
    way.unwrap_or_else(|| Vec2::from_angle(tie_break as f32 * GOLDEN_ANGLE)) * reach - offset
}
