//! The cavern as a host of bodies: rays meet its rocks, and it has no paths.

use glam::Vec2;
use mobmind_body::{Answer, Body, Pose, Question, Space};

use super::{Cavern, Facing, Settings};
use crate::limbs::{Limbs, Terrain, UNBORN, point};

impl Terrain for Settings {
    fn answer(&self, question: Question, from: Vec2, to: Vec2) -> Answer {
        let meets_rock = || self.rocks.iter().any(|rock| rock.is_crossed_by(from, to));
        match question {
            Question::Wall | Question::Floor => meets_rock().into(),
            Question::Sight(_) | Question::Reach => (!meets_rock()).into(),
            _ => Answer::Unknown,
        }
    }
}

fn new_body(position: Vec2, facing: Facing, settings: &Settings) -> Option<Body> {
    let golem = &settings.golem;
    let mut figures = mobmind_body::Settings::new(Space::SideOnYDown, golem.size.x / 2.0);
    (figures.feet, figures.speed, figures.gravity) =
        (golem.size.y / 2.0, golem.speed, settings.gravity);
    let mut body = Body::new(UNBORN, figures, point(position)).ok()?;
    body.set_facing([facing.sign(), 0.0, 0.0]).ok()?;
    Some(body)
}

fn place_player(limbs: &mut Limbs, centre: Option<Vec2>, settings: &Settings) {
    if let Some(centre) = centre {
        limbs.place(
            1,
            "player",
            centre,
            Vec2::ZERO,
            settings.player.size.x / 2.0,
        );
    }
}

impl Cavern {
    /// Readies the body of a golem that is about to spawn.
    pub(super) fn expect_body(&mut self, position: Vec2, facing: Facing) {
        let player = self.player_centre();
        if let Some((limbs, crowd)) = self.stage.limbs() {
            place_player(limbs, player, &self.settings);
            limbs.expect(
                crowd,
                new_body(position, facing, &self.settings),
                &self.settings,
            );
        }
    }

    pub(super) fn step_brains(&mut self) {
        let player = self.player_centre();
        if let Some((limbs, crowd)) = self.stage.limbs() {
            place_player(limbs, player, &self.settings);
            for enemy in self
                .enemies
                .iter()
                .filter(|enemy| enemy.mob.kind == Self::KINDS[0])
            {
                let (position, facing) = (enemy.mob.position, enemy.facing);
                let pose = Pose::new(point(position), point(enemy.velocity), enemy.on_floor);
                // A cue may have turned it.
                if let Some(body) = limbs.pose(crowd, enemy.mob.agent, pose, || {
                    new_body(position, facing, &self.settings)
                }) {
                    _ = body.set_facing([facing.sign(), 0.0, 0.0]);
                }
            }
        }
        self.stage.step_brains(&self.settings);
        // Before the cues, so that a strike goes the way that a task has just turned it.
        for enemy in &mut self.enemies {
            if let Some(motion) = self.stage.motion(&enemy.mob) {
                enemy.facing.turn_along(motion.facing[0]);
            }
        }
    }
}
