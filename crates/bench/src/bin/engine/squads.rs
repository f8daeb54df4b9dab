//! What a squad costs: a step and an update, by how many members it has and how many of them ask.

use mobmind::{Brain, Crowd, SpawnOptions, Squads};
use mobmind_bench::{Contender, STEP};

use crate::race::Race;

const BRAIN: &str = r#"
vars.eager = false
tokens.melee = { count = 2 }
[state.wait]
go = [{ to = "strike", when = "eager" }]
[state.strike]
claim = "melee"
go = [{ to = "wait", after = "0.5s" }]
"#;

pub fn run() {
    let brain = Brain::from_toml(BRAIN).expect("it is valid");
    println!("\nOne squad with two tokens: microseconds for a step and an update");
    for (members, askers) in [
        (100, 100),
        (10_000, 100),
        (1_000, 1_000),
        (10_000, 1_000),
        (10_000, 10_000),
    ] {
        let race = Race::untitled(1).with("squad", || Squad::new(&brain, members, askers));
        let best = race.times().0[0];
        println!(
            "  {members:>6} members, {askers:>6} asking: {:>8.1}, or {:.0} ns for each asker",
            best / 1000.0,
            best / askers as f64
        );
    }
}

struct Squad {
    crowd: Crowd,
    squads: Squads,
}

impl Squad {
    fn new(brain: &Brain, members: usize, askers: usize) -> Self {
        let (mut crowd, eager) = (
            Crowd::new(brain),
            brain.var_id("eager").expect("it has one"),
        );
        for member in 0..members {
            let options = SpawnOptions::new()
                .squad("all")
                .set(eager, member % (members / askers) == 0);
            crowd.spawn_as(&options).expect("the crowd has room");
        }
        Self {
            crowd,
            squads: Squads::new(),
        }
    }
}

impl Contender for Squad {
    fn prepare(&mut self, _: u32) {
        self.crowd.clear_log();
    }

    fn step(&mut self) {
        self.crowd.step(STEP).expect("it has no endless chain");
        self.squads
            .update(STEP, &mut [&mut self.crowd])
            .expect("the step is valid");
    }

    fn counts(&self) -> Vec<u64> {
        Vec::new()
    }
}
