//! Calls that concern a whole crowd, besides its step.

use std::hint::black_box;

use mobmind::{Brain, Value};
use mobmind_bench::charger::InCrowd;
use mobmind_bench::{Contender, Counted, STEPS};

use crate::race::{RUNS, time};

const AGENTS: usize = 100_000;

/// The shipped charger, with params for its durations.
fn brain() -> Brain {
    let text = mobmind_brains::text("charger.brain.toml").expect("it is shipped");
    let text = text
        .replace("[params]", "[params]\nwindup = 0.75\nperiod = 0.5")
        .replace("after = \"0.75s\"", "after = \"windup\"")
        .replace("period = \"0.5s\"", "period = \"period\"");
    Brain::from_toml(&text).expect("it is valid")
}

/// The next step is timed too, since it does some of the work.
pub fn params() {
    println!("\nSetting a duration param, {AGENTS} chargers");
    for (param, key, seconds) in [("windup", "after", 0.75), ("period", "every", 0.5)] {
        let mut chargers = InCrowd::new(&brain(), AGENTS);
        let (mut plain, mut setting) = (Vec::new(), Vec::new());
        for step in 0..STEPS {
            chargers.prepare(step);
            if step < 128 {
                chargers.step();
            } else if step % 16 == 15 {
                // Too small a change to move any agent's transition to another step.
                let value = seconds - (1 + step / 16 % 2) as f32 / 1e4;
                setting.push(time(|| {
                    chargers
                        .counted
                        .crowd
                        .set_param(param, value)
                        .expect("it has the param");
                    chargers.step();
                }));
            } else {
                plain.push(time(|| chargers.step()));
            }
        }
        let first = setting[0].as_secs_f64();
        let [plain, setting] = [plain, setting].map(|mut times| {
            times.sort();
            times[times.len() / 2].as_secs_f64()
        });
        println!(
            "  of an `{key}`: {:.1} steps' time, and {:.1} the first time",
            setting / plain - 1.0,
            first / plain - 1.0
        );
    }
}

pub fn entities() {
    println!("\nmap_entities when none is gone, {AGENTS} agents");
    let brain =
        Brain::from_toml("vars.foe = { type = 'entity' }\n[state.hunt]").expect("it is valid");
    for foes in [4, AGENTS] {
        let mut crowd = Counted::new(&brain, AGENTS).crowd;
        for agent in Vec::from_iter(crowd.agents()) {
            let foe = mobmind_bench::spread(agent.row() % foes);
            crowd
                .set(agent, "foe", Value::Entity(foe.into()))
                .expect("it is alive");
        }
        let times = (0..RUNS).map(|_| time(|| crowd.map_entities(|id| Some(black_box(id)))));
        let best = times.min().unwrap_or_default().as_secs_f64();
        println!(
            "  {foes:>6} different entities: {:.1} ns for each agent",
            best * 1e9 / AGENTS as f64
        );
    }
}
