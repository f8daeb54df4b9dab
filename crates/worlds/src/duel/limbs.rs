//! The duel as a host of bodies: an open field, on which one brain serves every side.

use std::collections::BTreeMap;

use glam::Vec2;
use mobmind::Brain;
use mobmind_body::{Answer, Body, Pose, Question, Space};

use super::{Duel, Settings};
use crate::limbs::{Terrain, UNBORN, entity_of, point};

impl Terrain for Settings {
    fn answer(&self, _: Question, _: Vec2, _: Vec2) -> Answer {
        Answer::Unknown
    }
}

fn foes_of(side: u8) -> String {
    format!("foes of {side}")
}

fn new_body(position: Vec2, waypoints: &[Vec2], settings: &Settings) -> Option<Body> {
    // A little smaller than the fighter, so that a body touches only those whom it can strike.
    let mut figures = mobmind_body::Settings::new(Space::TopDown, settings.radius * 0.99);
    figures.speed = settings.speed;
    let mut body = Body::new(UNBORN, figures, point(position)).ok()?;
    body.set_waypoints(&Vec::from_iter(waypoints.iter().copied().map(point)))
        .ok()?;
    Some(body)
}

fn take_side(body: &mut Body, brain: &Brain, foes: &str) {
    for sense in brain
        .senses()
        .filter(|sense| sense.group().as_str() == "foe")
    {
        body.set_group(sense.name(), Some(foes));
    }
}

impl Duel {
    /// Readies the body of a fighter that is about to spawn.
    pub(super) fn expect_body(&mut self, recruit: &super::Recruit) {
        if let Some((limbs, crowd)) = self.stage.limbs() {
            let mut body = new_body(recruit.position, &recruit.waypoints, &self.settings);
            body.iter_mut()
                .for_each(|body| take_side(body, crowd.brain(), &foes_of(recruit.side)));
            limbs.expect(crowd, body, &self.settings);
        }
    }

    pub(super) fn step_brains(&mut self) {
        let troupe = self.stage.troupe(crate::Kind::Duelist);
        if troupe.crowd.brain().uses_squad() {
            // On every step, since a reload may have brought the first use for squads.
            for fighter in &self.fighters {
                if troupe
                    .crowd
                    .agent(fighter.mob.agent)
                    .is_ok_and(|view| view.squad() == Some(""))
                {
                    troupe.join(fighter.mob.agent, &format!("side {}", fighter.side));
                }
            }
        }
        if let Some((limbs, crowd)) = self.stage.limbs() {
            let mut groups = BTreeMap::new();
            self.fighters.iter().for_each(|fighter| {
                _ = groups
                    .entry(fighter.side)
                    .or_insert_with(|| foes_of(fighter.side))
            });
            for fighter in &self.fighters {
                let (agent, position) = (fighter.mob.agent, fighter.mob.position);
                for (_, group) in groups
                    .iter()
                    .filter(|(side, _)| **side != fighter.side && fighter.mob.is_alive())
                {
                    limbs.place(
                        entity_of(agent),
                        group,
                        position,
                        fighter.facing,
                        self.settings.radius,
                    );
                }
                let velocity = limbs
                    .motion(agent)
                    .map_or([0.0; 3], |motion| motion.velocity);
                let new = || new_body(position, &fighter.waypoints, &self.settings);
                if let Some(body) = limbs.pose(
                    crowd,
                    agent,
                    Pose::new(point(position), velocity, true),
                    new,
                ) {
                    _ = body.set_facing(point(fighter.facing));
                    take_side(body, crowd.brain(), &groups[&fighter.side]);
                }
            }
        }
        self.stage.step_brains(&self.settings);
    }
}
