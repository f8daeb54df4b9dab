//! Snapshots, reloading, replication and recordings.

mod following;
mod pack_samples;
mod recordings;
mod reload;
mod replicas;
mod rewinding;
mod samples;
mod saves;
pub mod siege;
mod watching;

use mobmind::{AgentId, Brain, Crowd, Entry, Snapshot, What};

const CHARGER: &str = r#"
    [params]
    reach = 150
    [vars]
    distance = inf
    speed = 0
    [timers]
    cooldown = "2s"
    [state.chase]
    enter = "emit(aim)"
    go = [{ to = "windup", when = "distance < reach and not running(cooldown)" }]
    [state.windup]
    enter = "emit(growl)"
    go = [{ to = "dash", after = "0.75s" }]
    [state.dash]
    exit = "start(cooldown)"
    go = [{ to = "chase", when = "speed < 25" }]
"#;

#[track_caller]
fn brain(text: &str) -> Brain {
    Brain::from_toml(text).unwrap_or_else(|faults| panic!("{faults}"))
}

/// A crowd of one, with an empty log.
fn lone(text: &str) -> (Crowd, AgentId) {
    let mut crowd = Crowd::new(&brain(text));
    let agent = crowd.spawn().unwrap();
    crowd.clear_log();
    (crowd, agent)
}

/// A charger that is this many seconds into its wind-up.
fn winding_up(seconds: f64) -> (Crowd, AgentId) {
    let (mut crowd, agent) = lone(CHARGER);
    crowd.set(agent, "distance", 10).unwrap();
    crowd.step(0.1).unwrap();
    crowd.step(seconds).unwrap();
    crowd.clear_log();
    (crowd, agent)
}

fn words(brain: &Brain, entry: Entry<'_>) -> String {
    let args: String = entry.args.iter().map(|arg| format!(" {arg}")).collect();
    match entry.what {
        What::Enter(state) => format!("enter {}", brain.path(state)),
        What::Exit(state) => format!("exit {}", brain.path(state)),
        What::Suspend(state) => format!("suspend {}", brain.path(state)),
        What::Return(state) => format!("return {}", brain.path(state)),
        What::Cue(cue) => format!("emit {}{args}", brain.cue_name(cue)),
        other => format!("{other:?}").to_lowercase(),
    }
}

/// The log, without the marks between exits and entries.
fn trace(crowd: &Crowd) -> Vec<String> {
    let entries = crowd.log();
    entries
        .filter(|entry| !matches!(entry.what, What::Transition(_) | What::Goto))
        .map(|entry| words(crowd.brain(), entry))
        .collect()
}

/// The trace of one step.
fn step(crowd: &mut Crowd, seconds: f64) -> Vec<String> {
    crowd.clear_log();
    crowd.step(seconds).unwrap();
    trace(crowd)
}

fn leaves(crowd: &Crowd, agent: AgentId) -> Vec<&str> {
    let leaves = crowd.agent(agent).unwrap().active_leaves();
    leaves.map(|leaf| crowd.brain().path(leaf)).collect()
}

fn through_bytes(snapshot: &Snapshot) -> Snapshot {
    Snapshot::from_bytes(&snapshot.to_bytes()).unwrap()
}

const NOTHING: [&str; 0] = [];
