//! Whole enemies without an engine: sensing, the step and moving, by the number of targets.

use mobmind::{Brain, Crowd};
use mobmind_bench::{Contender, STEP, spread};
use mobmind_body::{Bodies, Body, Pose, Settings, Space, Swarm, Target, Targets};

use crate::game::shipped;
use crate::race::Race;

const ENEMIES: usize = 1_000;

pub fn run() {
    let brain = shipped("whole/charger.brain.toml");
    let race = Race::new("Whole chargers, with their bodies", ENEMIES);
    let race = [1, 4, 10, 100, 1_000]
        .into_iter()
        .fold(race, |race, players| {
            let brain = &brain;
            race.with(&format!("Bodies, {players} moving targets"), move || {
                Field::new(brain, players, Host::Bodies(Bodies::new()))
            })
            .with(&format!("A swarm, {players} moving targets"), move || {
                Field::new(brain, players, Host::Swarm(Swarm::without_paths()))
            })
        });
    race.run();
}

#[allow(clippy::large_enum_variant, reason = "there is one for a whole crowd")]
enum Host {
    Bodies(Bodies),
    Swarm(Swarm),
}

struct Field {
    crowd: Crowd,
    host: Host,
    targets: Targets,
    players: usize,
}

/// Somewhere in a square of 1,024 a side.
fn place(number: usize) -> [f32; 3] {
    let part = |shift: u32| ((spread(number) >> shift) % 1024) as f32;
    [part(4), part(18), 0.0]
}

impl Field {
    fn new(brain: &Brain, players: usize, host: Host) -> Self {
        let mut field = Self {
            crowd: Crowd::new(brain),
            host,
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
                .and_then(|body| match &mut field.host {
                    Host::Bodies(bodies) => bodies.insert(&field.crowd, agent, body),
                    Host::Swarm(swarm) => swarm.insert(&field.crowd, agent, body),
                })
                .expect("its figures are sound");
        }
        field
    }
}

/// The two hosts have methods of the same names.
macro_rules! step {
    ($host:ident, $crowd:ident, $targets:ident) => {{
        $host
            .sense($crowd, $targets, STEP)
            .expect("the step is valid");
        while !$host.next_queries($crowd, $targets).is_empty() {}
        $crowd.step(STEP).expect("it has no endless chain");
        $host.act($crowd, $targets);
        while !$host.next_queries($crowd, $targets).is_empty() {}
    }};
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
        let (crowd, targets) = (&mut self.crowd, &mut self.targets);
        match &mut self.host {
            Host::Swarm(swarm) => step!(swarm, crowd, targets),
            Host::Bodies(bodies) => {
                step!(bodies, crowd, targets);
                for (_, body) in bodies.iter_mut() {
                    let motion = body.motion();
                    body.set_pose(Pose::new(motion.position, motion.velocity, true))
                        .expect("a motion is finite");
                }
            }
        }
        self.crowd.clear_log();
    }

    fn counts(&self) -> Vec<u64> {
        Vec::new()
    }
}
