//! One agent, played a scenario's line at a time, for the Try panel.
//!
//! The library's own player runs each line, between a `restore` and a `save`. So the panel shows
//! what `mobmind trace` prints for the same lines, and takes every line that a scenario does.

use std::io;

use godot::prelude::*;
use mobmind::scenario::{Console, CrowdHost, Scenario};
use mobmind::{Agent, Brain, RunningTask, StateId, Value, ValueType};

use crate::convert::{from_current_steps, from_texts};
use crate::report::Outcome;

type List = Array<VarDictionary>;

#[derive(GodotClass)]
#[class(no_init, tool, internal, base = RefCounted)]
pub struct MobBrainTrial {
    brain: Brain,
    /// What the last `save` wrote; nothing before the spawn.
    saved: Option<Vec<u8>>,
    /// As the last line left it, to be looked at.
    host: CrowdHost,
}

#[godot_api]
impl MobBrainTrial {
    // Plays a line, after the spawn if it is the first. Gives its `trace` and the transitions
    // `taken`, or an `error`, and then nothing has changed.
    #[func]
    fn play(&mut self, line: String) -> VarDictionary {
        self.try_play(&line)
            .unwrap_or_else(|error| vdict! { "error" => error.to_string() })
    }

    // Where the agent is, and what it holds.
    #[func]
    fn look(&self) -> VarDictionary {
        self.host.agent().map(describe).unwrap_or_default()
    }

    // Each event's `name`, and its `fields` with their defaults.
    #[func]
    fn events(&self) -> List {
        let events = self.brain.events().map(|event| {
            let fields: List = event.fields().map(|(name, it)| named(name, it)).collect();
            vdict! { "name" => event.name(), "fields" => &fields }
        });
        events.collect()
    }
}

impl MobBrainTrial {
    pub fn new(brain: &Brain) -> Gd<Self> {
        Gd::from_object(Self {
            brain: brain.clone(),
            saved: None,
            host: CrowdHost::default(),
        })
    }

    fn try_play(&mut self, line: &str) -> Outcome<VarDictionary> {
        let word = line.split_whitespace().next();
        if matches!(word, Some("save" | "restore" | "reload")) {
            return Err("lines that name a file cannot be tried here".into());
        }
        if matches!(word, Some("spawn" | "as")) {
            return Err("only one agent can be tried here".into());
        }
        if self.saved.is_some() && self.host.agent().is_err() {
            return Err("the agent is gone; take that back, or start again".into());
        }
        let restore = self.saved.as_ref().map_or("", |_| "restore here\n");
        let mut host = CrowdHost::default();
        let mut console = Memory {
            saved: self.saved.clone(),
            trace: Vec::new(),
        };
        Scenario::new("try", &format!("{restore}{line}\nsave here"))
            .play(&self.brain, &mut host, &mut console)
            .map_err(|error| {
                let fault = error.diagnostics().iter().last();
                fault.map_or("", |fault| fault.message()).to_owned()
            })?;
        self.saved = console.saved;

        // Each play spawns anew before it restores, so what a spawn takes tells nothing.
        let mut spawn = CrowdHost::default();
        let _ = Scenario::new("try", "").play(&self.brain, &mut spawn, &mut Memory::default());
        let taken = self.brain.transitions().map(|it| it.id());
        let taken = taken.filter(|&id| host.has_taken(id) && !spawn.has_taken(id));
        let taken: PackedInt32Array = taken.map(|id| id.index() as i32).collect();
        self.host = host;
        Ok(vdict! { "trace" => &from_texts(console.trace), "taken" => &taken })
    }
}

fn describe(agent: Agent<'_>) -> VarDictionary {
    let brain = agent.brain();
    let path = |state: StateId| brain.path(state);
    let vars = brain.vars();
    let vars = vars.filter_map(|var| {
        let mut described = named(var.name(), agent.get(var.id()).ok()?);
        described.set(
            "choices",
            &from_texts(var.choices().iter().map(ToString::to_string)),
        );
        if let (Some(min), Some(max)) = (var.min(), var.max()) {
            described.set("range", Vector2::new(min, max));
            described.set("is_int", var.value_type() == ValueType::Int);
        }
        Some(described)
    });
    let timers = brain.timers().map(|timer| {
        let left = agent.timer(timer.id()).map_or(0.0, |it| it.remaining());
        vdict! { "name" => timer.name(), "left" => left }
    });
    vdict! {
        "current_steps" => &from_current_steps(agent),
        "active" => &from_texts(agent.active_states().map(path)),
        "leaves" => &from_texts(agent.active_leaves().map(path)),
        "suspended" => &from_texts(agent.suspended_states().map(path)),
        "vars" => &vars.collect::<List>(),
        "tasks" => &agent.tasks().map(|it| task(brain, &it)).collect::<List>(),
        "timers" => &timers.collect::<List>(),
    }
}

fn task(brain: &Brain, running: &RunningTask) -> VarDictionary {
    let args = from_texts(running.args().iter().map(ToString::to_string));
    let mut described = vdict! { "name" => brain.task_name(running.task()), "args" => &args };
    let info = brain.task_info(running.task()).ok();
    if let Some(result) = info.and_then(|info| info.result()) {
        described.set("result", result.start().to_string());
    }
    described
}

/// A value as a scenario writes it.
fn named(name: &str, value: Value) -> VarDictionary {
    vdict! { "name" => name, "text" => value.to_string(), "is_flag" => value.as_flag().is_some() }
}

#[derive(Default)]
struct Memory {
    saved: Option<Vec<u8>>,
    trace: Vec<String>,
}

impl Console for Memory {
    fn print(&mut self, line: &str) -> io::Result<()> {
        self.trace.push(line.into());
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        let first_line = warning.lines().next().unwrap_or_default();
        let without_place = first_line.split_once(": ").map_or(first_line, |it| it.1);
        self.trace.push(without_place.into());
    }

    fn read(&mut self, _name: &str) -> io::Result<Vec<u8>> {
        // What has been printed is the spawn, which the restore undoes.
        self.trace.clear();
        Ok(self.saved.clone().unwrap_or_default())
    }

    fn write(&mut self, _name: &str, bytes: &[u8]) -> io::Result<()> {
        self.saved = Some(bytes.into());
        Ok(())
    }
}
