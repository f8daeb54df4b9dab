//! The editor's side: reading one moment of a watched mind, also after its game has ended.

use godot::prelude::*;
use mobmind::{Agent, Brain, Crowd, Snapshot, Value, ValueInfo, ValueType};

use crate::convert::{from_current_steps, from_texts, from_value};
use crate::query;
use crate::report::{self, Outcome};

/// Serves the editor's debugger tab. It is not for games, and may change in any release.
#[derive(GodotClass)]
#[class(init, tool, base = RefCounted)]
pub struct MobDebugView {
    /// Holds the one agent that is shown.
    crowd: Option<Crowd>,
}

#[godot_api]
impl MobDebugView {
    #[func]
    fn _open(&mut self, sources: PackedStringArray) {
        let pairs = sources.as_slice().chunks_exact(2);
        let brain = Brain::from_sources(pairs.map(|it| (it[0].to_string(), it[1].to_string())));
        self.crowd = brain.as_ref().ok().map(Crowd::new);
    }

    /// `names` has those of the game's entities, by id.
    #[func]
    fn _show(&mut self, saved: PackedByteArray, names: VarDictionary) -> VarDictionary {
        let shown = self.crowd.as_mut().map(|crowd| {
            crowd.restore(&Snapshot::from_bytes(saved.as_slice())?)?;
            let agent = crowd.agents().next().ok_or("the game sent no agent")?;
            // A crowd also pauses minds that are stepped apart; the tab tells of a true pause.
            crowd.unpause(agent)?;
            Ok(describe(crowd.agent(agent)?, &names))
        });
        report::or_blank(shown.transpose(), || "mobmind's debugger".into()).unwrap_or_default()
    }

    /// Gives `value` or `error`, for a text typed over a variable or a param.
    #[func]
    fn _read(&self, name: String, text: String) -> VarDictionary {
        let read = self
            .crowd
            .as_ref()
            .ok_or("no mind is shown".into())
            .and_then(|crowd| match crowd.brain().param_info(&name) {
                Ok(param) => read(param, &text),
                Err(_) => read(crowd.brain().var_info(&name)?, &text),
            });
        match read {
            Ok(value) => vdict! { "value" => &value },
            Err(error) => vdict! { "error" => error.to_string() },
        }
    }

    #[func]
    fn _why_not(&self, state: GString) -> GString {
        self.ask(|agent| query::why_not(agent, agent.brain().state(&format!(".{state}"))?))
    }

    #[func]
    fn _why_not_event(&self, event: StringName) -> GString {
        self.ask(|agent| query::why_not_event(agent, &event, &Variant::nil()))
    }

    /// The state that a click on a transition asks about.
    #[func]
    fn _target_of(&self, transition: i64) -> GString {
        self.ask(|agent| {
            let info = agent.brain().transitions().nth(transition as usize);
            let target = info.and_then(|info| info.targets().next());
            Ok(target.map_or("", |state| state.path()).into())
        })
    }
}

impl MobDebugView {
    fn ask(&self, question: impl FnOnce(Agent<'_>) -> Outcome<GString>) -> GString {
        let crowd = self.crowd.as_ref();
        let agent = crowd.and_then(|crowd| crowd.agent(crowd.agents().next()?).ok());
        let answer = agent.map(question).unwrap_or(Ok(GString::new()));
        answer.unwrap_or_else(|fault| GString::from(&fault.to_string()))
    }
}

fn table<'a>(rows: impl Iterator<Item = (&'a str, Variant)>) -> VarDictionary {
    let mut table = VarDictionary::new();
    rows.for_each(|(name, value)| table.set(name, &value));
    table
}

/// A flag as a bool, a choice as its name and all names, and any other value as text.
fn cell<Id: Copy>(info: ValueInfo<'_, Id>, value: Value, names: &VarDictionary) -> Variant {
    let short = |number: f32| ((f64::from(number) * 1000.0).round() / 1000.0).to_string();
    match value {
        Value::Flag(flag) => flag.to_variant(),
        Value::Choice(name) => {
            let all = from_texts(info.choices().iter().map(|name| name.as_str()));
            varray![name.as_str(), &all].to_variant()
        }
        Value::Entity(id) => names
            .get(id as i64)
            .unwrap_or(value.to_string().to_variant()),
        Value::Number(number) => short(number).to_variant(),
        Value::Point(point) => point.map(short).join(", ").to_variant(),
        _ => value.to_string().to_variant(),
    }
}

/// What the game is to store for a text that was typed.
fn read<Id: Copy>(info: ValueInfo<'_, Id>, text: &str) -> Outcome<Variant> {
    if info.value_type() == ValueType::Entity && text != "none" {
        return Ok(NodePath::from(text).to_variant());
    }
    Ok(from_value(info.parse(text)?))
}

fn describe(agent: Agent<'_>, names: &VarDictionary) -> VarDictionary {
    let brain = agent.brain();
    let states = agent.active_states().map(|state| {
        let seconds = agent.time_in(state).unwrap_or(0.0);
        let text = match agent.delay(state).filter(|it| it.remaining() > 0.0) {
            Some(delay) => format!("{seconds:.2} of {:.2} s", delay.total()),
            None => format!("{seconds:.2} s"),
        };
        (brain.path(state), text.to_variant())
    });
    let timers = brain.timers().map(|timer| {
        let left = agent.timer(timer.id()).map(|it| it.remaining());
        let text = left.map_or("stopped".into(), |left| format!("{left:.2} s left"));
        (timer.name(), text.to_variant())
    });
    let vars = brain.vars();
    let vars =
        vars.filter_map(|var| Some((var.name(), cell(var, agent.get(var.id()).ok()?, names))));
    let params = brain.params();
    let params =
        params.filter_map(|it| Some((it.name(), cell(it, agent.param(it.id()).ok()?, names))));
    // A step comes after those around it, such as its limit.
    let mut steps = VarDictionary::new();
    for step in agent.current_steps().flat_map(|step| brain.step_info(step)) {
        let around = steps
            .get(step.owner().path())
            .map(|text| format!("{text} > "));
        steps.set(
            step.owner().path(),
            around.unwrap_or_default() + step.text(),
        );
    }
    let tokens = brain
        .tokens()
        .map(|(name, _)| match agent.tokens().any(|it| it == name) {
            true => (name, "held".to_variant()),
            false => (name, "not held".to_variant()),
        });
    vdict! {
        "steps" => &steps,
        "current_steps" => &from_current_steps(agent),
        "tokens" => &table(tokens),
        "states" => &table(states),
        "suspended" => &from_texts(agent.suspended_states().map(|state| brain.path(state))),
        "vars" => &table(vars),
        "params" => &table(params),
        "time_scale" => agent.time_scale(),
        "timers" => &table(timers),
        "events" => &from_texts(brain.events().map(|event| event.name())),
    }
}
