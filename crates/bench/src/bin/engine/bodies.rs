//! Whole enemies without an engine: sensing, the step and moving, by the number of targets.

use mobmind::{Brain, Crowd};
use mobmind_bench::{Contender, STEP, spread};
use mobmind_body::{Bodies, Body, Pose, Settings, Space, Target, Targets};

use crate::game::shipped;
use crate::race::Race;

const ENEMIES: usize = 1_000;

pub fn run() {
    let brain = shipped("whole/charger.brain.toml");
    let race = Race::new("Whole chargers, with their bodies", ENEMIES);
    let race = [1, 10, 100, 1_000].into_iter().fold(race, |race, players| {
        let brain = &brain;
        race.with(&format!("{players} moving targets"), move || {
            Field::new(brain, players)
        })
    });
    race.run();
}

struct Field {
    crowd: Crowd,
    bodies: Bodies,
    targets: Targets,
    players: usize,
}

/// Somewhere in a square of 1,024 a side.
fn place(number: usize) -> [f32; 3] {
    let part = |shift: u32| ((spread(number) >> shift) % 1024) as f32;
    [part(4), part(18), 0.0]
}

impl Field {
    fn new(brain: &Brain, players: usize) -> Self {
        let mut field = Self {
            crowd: Crowd::new(brain),
            bodies: Bodies::new(),
            targets: Targets::new(),
            players,
        };
        field.prepare(0);
        for player in 0..players as u64 {
            field.targets.join(player, "player").expect("it is placed");
        }
        for number in players..players + ENEMIES {
            let agent = field.crowd.spawn().expect("it has room");
            let settings = Settings::new(Space::TopDown, 12.0);
            Body::new(number as u64, settings, place(number))
                .and_then(|body| field.bodies.insert(&field.crowd, agent, body))
                .expect("its figures are sound");
        }
        field
    }

    fn settle(&mut self) {
        while !self
            .bodies
            .next_queries(&mut self.crowd, &mut self.targets)
            .is_empty()
        {}
    }
}

impl Contender for Field {
    fn prepare(&mut self, step: u32) {
        let (sin, cos) = (step as f32 / 100.0).sin_cos();
        for player in 0..self.players {
            let [x, y, z] = place(player + 1);
            let target = Target::at([x + 60.0 * cos, y + 60.0 * sin, z]);
            self.targets
                .place(player as u64, target)
                .expect("it is finite");
        }
    }

    fn step(&mut self) {
        self.bodies
            .sense(&mut self.crowd, &mut self.targets, STEP)
            .expect("the step is valid");
        self.settle();
        self.crowd.step(STEP).expect("it has no endless chain");
        self.bodies.act(&mut self.crowd, &mut self.targets);
        self.settle();
        for (_, body) in self.bodies.iter_mut() {
            let motion = body.motion();
            body.set_pose(Pose::new(motion.position, motion.velocity, true))
                .expect("a motion is finite");
        }
        self.crowd.clear_log();
    }

    fn counts(&self) -> Vec<u64> {
        Vec::new()
    }
}
