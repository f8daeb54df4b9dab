//! The fighters' bodies: they sense for their brains, and do what the brains decide.

use glam::Vec2;
use mobmind::AgentId;

use super::{Duel, Fighter, Recruit, VOCABULARY};
use crate::limbs::flat;
use crate::stage::Mob;
use crate::troupe::Act;
use crate::vocabulary::{Cue, Role, event, sense};
use crate::{Effect, Kind, STEP};

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub mob: Mob,
    pub side: u8,
    attack: u32,
    defence: u32,
    pub waypoints: Vec<Vec2>,
    waypoint: usize,
    pub facing: Vec2,
    /// The fighters of other sides that it touches.
    touching: Vec<AgentId>,
    /// The last of them that it began to touch, until that one is dead or gone.
    foe: Option<AgentId>,
}

impl Body {
    pub fn new(mob: Mob, recruit: Recruit) -> Self {
        let Recruit {
            side,
            attack,
            defence,
            waypoints,
            ..
        } = recruit;
        Self {
            mob,
            side,
            attack,
            defence,
            waypoints,
            waypoint: 0,
            facing: if side == 0 { Vec2::X } else { Vec2::NEG_X },
            touching: Vec::new(),
            foe: None,
        }
    }

    pub fn view(&self) -> Fighter {
        Fighter {
            agent: self.mob.agent,
            side: self.side,
            position: self.mob.position,
            facing: self.facing,
            health: self.mob.health.left,
            max_health: self.mob.health.full,
            attack: self.attack,
            defence: self.defence,
            waypoints: self.waypoints.clone(),
            waypoint: self.waypoint,
        }
    }

    fn goal(&self) -> Vec2 {
        self.waypoints
            .get(self.waypoint)
            .copied()
            .unwrap_or(self.mob.position)
    }

    fn face(&mut self, point: Vec2) {
        self.facing = (point - self.mob.position).normalize_or(self.facing);
    }
}

impl Duel {
    pub(super) fn sense(&mut self) {
        let troupe = self.stage.troupe(Kind::Duelist);
        let bodies = || self.fighters.iter().map(|body| (body.mob.agent, body));
        let to_goal = |body: &Body| body.goal().distance(body.mob.position);
        troupe.write_numbers(
            sense::WAYPOINT_DISTANCE,
            bodies().map(|(id, body)| (id, to_goal(body))),
        );
        troupe.write_numbers(
            sense::HEALTH,
            bodies().map(|(id, body)| (id, body.mob.health.share())),
        );
        troupe.write_flags(
            sense::ENGAGED,
            bodies().map(|(id, body)| (id, body.foe.is_some())),
        );
    }

    /// Strikes of one step all land, so two fighters can kill each other.
    pub(super) fn obey_brains(&mut self) {
        let mut acts = self.stage.read_logs();
        // A brain may answer a hit with a strike. Each such turn costs health, so this ends.
        while !acts.is_empty() {
            for (index, act) in acts {
                let body = &mut self.fighters[index];
                self.stage.refresh(&mut body.mob);
                match act {
                    Act::Cue(Cue::NextWaypoint, _) => {
                        body.waypoint = (body.waypoint + 1) % body.waypoints.len().max(1);
                    }
                    Act::Cue(Cue::Strike, _) => self.strike(index),
                    _ => {}
                }
            }
            acts = self.stage.read_logs();
        }
    }

    fn strike(&mut self, index: usize) {
        let Body { attack, foe, .. } = self.fighters[index];
        self.stage.coming.push(Effect::Swing {
            at: self.fighters[index].mob.position,
        });
        if let Some(foe) = foe.and_then(|foe| self.stage.troupe(Kind::Duelist).body_of(foe)) {
            let foe = &mut self.fighters[foe];
            if foe.mob.is_alive() {
                self.stage
                    .wound(&mut foe.mob, attack.saturating_sub(foe.defence));
            }
        }
    }

    pub(super) fn move_fighters(&mut self) {
        for body in self.fighters.iter_mut().filter(|body| body.mob.is_alive()) {
            if let Some(motion) = self.stage.motion(&body.mob) {
                (body.mob.position, body.facing) = (flat(motion.position), flat(motion.facing));
            } else if body.mob.roles.first_of(VOCABULARY.activities) == Some(Role::Walk) {
                let goal = body.goal();
                body.face(goal);
                body.mob.position = body
                    .mob
                    .position
                    .move_towards(goal, self.settings.speed * STEP);
            }
        }
    }

    pub(super) fn find_contacts(&mut self) {
        self.grid
            .fill(self.fighters.iter().map(|body| body.mob.position));
        let reach = 2.0 * self.settings.radius;
        for index in 0..self.fighters.len() {
            let body = &self.fighters[index];
            let is_touching = |other: &&Body| {
                other.side != body.side
                    && other.mob.is_alive()
                    && body.mob.is_alive()
                    && other.mob.position.distance(body.mob.position) < reach
            };
            let near = self
                .grid
                .near(body.mob.position, reach)
                .map(|other| &self.fighters[other]);
            let touching: Vec<(AgentId, Vec2)> = near
                .filter(is_touching)
                .map(|other| (other.mob.agent, other.mob.position))
                .collect();

            let body = &mut self.fighters[index];
            for &(other, position) in &touching {
                if !body.touching.contains(&other) {
                    body.foe = Some(other);
                    body.face(position);
                    self.stage
                        .troupe(Kind::Duelist)
                        .send(body.mob.agent, event::CONTACT, &[]);
                }
            }
            body.touching.clear();
            body.touching
                .extend(touching.iter().map(|&(other, _)| other));
            body.foe = body.foe.filter(|foe| body.touching.contains(foe));
        }
    }
}
