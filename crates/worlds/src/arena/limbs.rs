//! The arena as a host of bodies: an open floor with walls all round.

use glam::Vec2;
use mobmind_body::{Answer, Body, Pose, Question, Space};

use super::{Arena, Settings};
use crate::limbs::{Limbs, Terrain, UNBORN, point};

impl Terrain for Settings {
    fn answer(&self, question: Question, _: Vec2, to: Vec2) -> Answer {
        let outside = |radius| to.distance(self.confine(to, radius));
        match question {
            Question::Wall => (outside(0.0) > 0.0).into(),
            Question::Reach => (outside(self.charger.radius) == 0.0).into(),
            Question::Path(within) => (outside(self.charger.radius) <= within).into(),
            _ => Answer::Unknown,
        }
    }
}

/// It faces the centre, and its waypoints go round that.
fn new_body(position: Vec2, settings: &Settings) -> Option<Body> {
    let mut figures = mobmind_body::Settings::new(Space::TopDown, settings.charger.radius);
    figures.speed = settings.charger.speed;
    let mut body = Body::new(UNBORN, figures, point(position)).ok()?;
    let corners = [[0.25, 0.25], [0.75, 0.25], [0.75, 0.75], [0.25, 0.75]];
    body.set_waypoints(&corners.map(|share| point(settings.size * Vec2::from(share))))
        .ok()?;
    body.set_facing(point(settings.size / 2.0 - position))
        .ok()?;
    Some(body)
}

impl Arena {
    /// Readies the body of a charger that is about to spawn.
    pub(super) fn expect_body(&mut self, position: Vec2) {
        if let Some((limbs, crowd)) = self.stage.limbs() {
            place_players(limbs, &self.players, &self.settings);
            limbs.expect(crowd, new_body(position, &self.settings), &self.settings);
        }
    }

    pub(super) fn step_brains(&mut self) {
        if let Some((limbs, crowd)) = self.stage.limbs() {
            place_players(limbs, &self.players, &self.settings);
            for enemy in self
                .enemies
                .iter()
                .map(|body| body.view())
                .filter(|enemy| enemy.kind == Self::KINDS[0])
            {
                let pose = Pose::new(point(enemy.position), point(enemy.velocity), true);
                limbs.pose(crowd, enemy.agent, pose, || {
                    new_body(enemy.position, &self.settings)
                });
            }
        }
        self.stage.step_brains(&self.settings);
    }
}

fn place_players(limbs: &mut Limbs, players: &[super::Character], settings: &Settings) {
    for player in players.iter().filter(|player| player.vitals.is_alive()) {
        limbs.place(
            player.id().0.into(),
            "player",
            player.position,
            player.aim,
            settings.player.radius,
        );
    }
}
