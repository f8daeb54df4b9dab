//! The enemies' bodies: they sense for their brains, and do what the brains decide.

use glam::Vec2;
use mobmind_body::Motion;

use super::physics::{TERMINAL_SPEED, clear_distance, is_blocked, slide};
use super::{Cavern, Enemy, Facing, Rect, Settings, VOCABULARY};
use crate::limbs::flat;
use crate::stage::Mob;
use crate::troupe::Act;
use crate::vocabulary::{Cue, Role, sense};
use crate::{Effect, STEP};

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub mob: Mob,
    /// The last of the player's strikes to land on it.
    pub struck_by: u32,
    size: Vec2,
    pub velocity: Vec2,
    pub facing: Facing,
    pub on_floor: bool,
}

impl Body {
    pub fn new(mob: Mob, size: Vec2, facing: Facing, rocks: &[Rect]) -> Self {
        let on_floor = is_blocked(Rect::around(mob.position + Vec2::Y * 0.1, size), rocks);
        Self {
            mob,
            struck_by: 0,
            size,
            velocity: Vec2::ZERO,
            facing,
            on_floor,
        }
    }

    pub fn area(&self) -> Rect {
        Rect::around(self.mob.position, self.size)
    }

    pub fn view(&self, settings: &Settings) -> Enemy {
        Enemy {
            kind: self.mob.kind,
            agent: self.mob.agent,
            position: self.mob.position,
            velocity: self.velocity,
            size: self.size,
            facing: self.facing,
            mirrored: (self.facing == Facing::Left) != settings.art_faces_left,
            health: self.mob.health.left,
            sight: self.clear_distance(settings.enemy(self.mob.kind).sight, settings),
        }
    }

    fn clear_distance(&self, range: f32, settings: &Settings) -> f32 {
        clear_distance(self.mob.position, self.facing, range, &settings.rocks)
    }

    /// From its centre; at least one stride, so that it cannot step past what it has not felt.
    fn feeler(&self, settings: &Settings) -> f32 {
        let stride = settings.enemy(self.mob.kind).speed * STEP;
        self.size.x / 2.0 + settings.feel_distance.max(stride)
    }

    fn wall_ahead(&self, settings: &Settings) -> bool {
        let ahead = Rect::ahead_of(
            self.mob.position,
            self.size,
            self.facing,
            self.feeler(settings),
        );
        is_blocked(ahead, &settings.rocks)
    }

    fn floor_ahead(&self, settings: &Settings) -> bool {
        let toe = Vec2::new(
            self.facing.sign() * self.feeler(settings),
            self.size.y / 2.0 + 1.0,
        );
        is_blocked(
            Rect::around(self.mob.position + toe, Vec2::splat(0.1)),
            &settings.rocks,
        )
    }

    fn at_ledge(&self, settings: &Settings) -> bool {
        self.on_floor && !self.floor_ahead(settings)
    }

    fn can_advance(&self, settings: &Settings) -> bool {
        self.on_floor && self.floor_ahead(settings) && !self.wall_ahead(settings)
    }

    /// Gravity is in the motion.
    fn follow(&mut self, motion: Motion, settings: &Settings) {
        let most = Vec2::splat(TERMINAL_SPEED);
        self.velocity = flat(motion.velocity).clamp(-most, most);
        self.on_floor = slide(
            &mut self.mob.position,
            &mut self.velocity,
            self.size,
            0.0,
            &settings.rocks,
        );
    }

    fn step(&mut self, settings: &Settings) {
        let activity = self.mob.roles.first_of(VOCABULARY.activities);
        let share = match activity {
            _ if !self.mob.is_alive() => 0.0,
            Some(Role::Run | Role::Chase) => 1.0,
            Some(Role::Walk) => settings.walk_share,
            _ => 0.0,
        };
        if activity == Some(Role::Run) && self.on_floor && !self.can_advance(settings) {
            self.facing.turn();
        }
        // Whatever the brain says, the body stops at a ledge.
        let moves = share > 0.0 && self.can_advance(settings);
        let speed = settings.enemy(self.mob.kind).speed * share;
        self.velocity.x = if moves {
            speed * self.facing.sign()
        } else {
            0.0
        };
        let (gravity, rocks) = (settings.gravity, &settings.rocks);
        self.on_floor = slide(
            &mut self.mob.position,
            &mut self.velocity,
            self.size,
            gravity,
            rocks,
        );
    }
}

impl Cavern {
    pub(super) fn sense(&mut self) {
        for index in 0..self.enemies.len() {
            self.sense_for(index);
        }
    }

    fn sense_for(&mut self, index: usize) {
        let (body, settings) = (&self.enemies[index], &self.settings);
        let sees_player = self.sees_player(body);
        let to_player = self
            .player_centre()
            .map(|player| player.distance(body.mob.position));
        let (troupe, agent) = (self.stage.troupe(body.mob.kind), body.mob.agent);
        troupe.write_flags(sense::SEES_PLAYER, [(agent, sees_player)]);
        troupe.write_flags(sense::WALL_AHEAD, [(agent, body.wall_ahead(settings))]);
        troupe.write_flags(sense::FLOOR_AHEAD, [(agent, body.floor_ahead(settings))]);
        troupe.write_numbers(
            sense::PLAYER_DISTANCE,
            [(agent, to_player.unwrap_or(f32::INFINITY))],
        );
        troupe.write_numbers(sense::HEALTH, [(agent, body.mob.health.share())]);
    }

    pub(super) fn player_centre(&self) -> Option<Vec2> {
        self.player_hurtbox()
            .map(|area| area.min.midpoint(area.max))
    }

    /// Only if the player is the first thing on its line of sight: no rock or other enemy is.
    fn sees_player(&self, body: &Body) -> bool {
        let meets = |area: Rect| area.met_by_ray(body.mob.position, body.facing);
        let Some(to_player) = self.player_hurtbox().and_then(meets) else {
            return false;
        };
        let is_between = |other: &Body| {
            other.mob.is_alive()
                && meets(other.area()).is_some_and(|near| (0.0..to_player).contains(&near))
        };
        let range = self.settings.enemy(body.mob.kind).sight;
        to_player < body.clear_distance(range, &self.settings)
            && !self.enemies.iter().any(is_between)
    }

    pub(super) fn obey_brains(&mut self) {
        for (index, act) in self.stage.read_logs() {
            self.stage.refresh(&mut self.enemies[index].mob);
            if let Act::Cue(cue, _) = act {
                let facing = self.enemies[index].facing;
                self.obey_cue(index, cue);
                if self.enemies[index].facing != facing {
                    self.sense_for(index);
                }
            }
        }
    }

    fn obey_cue(&mut self, index: usize, cue: Cue) {
        let player = self.player_centre();
        let (body, settings) = (&mut self.enemies[index], &self.settings);
        let at = body.mob.position;
        match cue {
            Cue::Turn => body.facing.turn(),
            Cue::TurnIfWall if body.wall_ahead(settings) => body.facing.turn(),
            Cue::TurnIfLedge if body.at_ledge(settings) => body.facing.turn(),
            Cue::FacePlayer => body
                .facing
                .turn_along(player.map_or(0.0, |player| player.x - at.x)),
            Cue::Alarm => self.stage.coming.push(Effect::Alarm { at }),
            Cue::Strike => {
                let reach = body.clear_distance(settings.enemy(body.mob.kind).reach, settings);
                let hitbox = Rect::ahead_of(at, body.size, body.facing, reach);
                self.stage.coming.push(Effect::Swing { at });
                self.hit_player(hitbox);
            }
            _ => {}
        }
    }

    pub(super) fn move_enemies(&mut self) {
        for body in &mut self.enemies {
            match self.stage.motion(&body.mob) {
                Some(motion) => body.follow(motion, &self.settings),
                None => body.step(&self.settings),
            }
        }
    }

    pub(super) fn burn_player(&mut self) {
        for index in 0..self.enemies.len() {
            let body = &self.enemies[index];
            if body.mob.is_alive() && self.settings.enemy(body.mob.kind).burns {
                self.hit_player(body.area());
            }
        }
    }
}
