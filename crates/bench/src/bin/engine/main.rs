//! The engine's benchmark suite:
//! `cargo run --release -p mobmind-bench --bin engine [-- PART... [CHART.svg]]`.

mod bodies;
mod boss;
mod chargers;
mod chart;
mod columns;
mod extremes;
mod game;
mod growth;
mod persistence;
mod race;
mod scaling;
mod skirmisher;
mod squads;
mod twins;
mod upkeep;
mod whole;

use chart::Chart;
use whole::Holding::{CrowdsOf, Machines};

type Part = (&'static str, fn(&mut Chart));

const PARTS: [Part; 26] = [
    ("loop-100000", |chart| {
        whole::run(CrowdsOf(100_000), "a crowd of 100,000", chart)
    }),
    ("loop-1000", |chart| {
        whole::run(CrowdsOf(1_000), "a crowd of 1,000", chart)
    }),
    ("loop-100", |chart| {
        whole::run(CrowdsOf(100), "crowds of 100", chart)
    }),
    ("loop-10", |chart| {
        whole::run(CrowdsOf(10), "crowds of 10", chart)
    }),
    ("loop-machine", |chart| {
        whole::run(Machines, "a Machine each", chart)
    }),
    ("small", |chart| {
        chargers::against_peers(1_000, "1,000", chart)
    }),
    ("charger", |chart| {
        chargers::against_peers(100_000, "100,000", chart)
    }),
    ("large", |chart| {
        chargers::against_peers(1_000_000, "1,000,000", chart)
    }),
    ("levels", |_| chargers::vector_levels()),
    ("threads", |_| chargers::threads()),
    ("boss", boss::run),
    ("waiting", extremes::waiting),
    ("steps", |_| extremes::waiting_in_steps()),
    ("skirmisher", skirmisher::run),
    ("squads", |_| squads::run()),
    ("bodies", |_| bodies::run()),
    ("tuned", |_| chargers::tuned()),
    ("params", |_| upkeep::params()),
    ("entities", |_| upkeep::entities()),
    ("churn", extremes::churn),
    ("machine", |_| chargers::machines()),
    ("memory", |_| chargers::memory()),
    ("scaling", |_| scaling::run()),
    ("growth", |_| growth::run()),
    ("rollback", |_| persistence::rollback()),
    ("replication", |_| persistence::replication()),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments = std::env::args().skip(1);
    let (pictures, chosen): (Vec<_>, Vec<_>) = arguments.partition(|word| word.ends_with(".svg"));
    let names = PARTS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!(
            "error: there is no part {unknown:?}; the parts are {}",
            names.join(", ")
        );
        std::process::exit(2);
    }
    let level = mobmind::Crowd::new(&mobmind_bench::charger::brain()).vector_level();
    println!(
        "vector level: {level}; times are ns per agent-step, best of {}",
        race::RUNS
    );
    let mut chart = Chart::default();
    for (name, run) in PARTS {
        if chosen.is_empty() || chosen.iter().any(|chosen| chosen == name) {
            run(&mut chart);
        }
    }
    for picture in pictures {
        std::fs::write(picture, chart.svg()?)?;
    }
    Ok(())
}
