//! The editor's side: reading one moment of a watched mind, also after its game has ended.

use godot::prelude::*;
use mobmind::{Agent, Brain, Crowd, Snapshot};

use crate::convert::{from_texts, from_value};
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

    #[func]
    fn _show(&mut self, saved: PackedByteArray) -> VarDictionary {
        let shown = self.crowd.as_mut().map(|crowd| {
            crowd.restore(&Snapshot::from_bytes(saved.as_slice())?)?;
            let agent = crowd.agents().next().ok_or("the game sent no agent")?;
            // A crowd also pauses minds that are stepped apart; the tab tells of a true pause.
            crowd.unpause(agent)?;
            Ok(describe(crowd.agent(agent)?))
        });
        report::or_blank(shown.transpose(), || "mobmind's debugger".into()).unwrap_or_default()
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

fn describe(agent: Agent<'_>) -> VarDictionary {
    let brain = agent.brain();
    let states = agent.active_states().map(|state| {
        let mut text = format!("{:.2} s", agent.time_in(state).unwrap_or(0.0));
        if let Some(delay) = agent.delay(state) {
            text += &format!(", {:.2} s left", delay.remaining());
        }
        (brain.path(state), text.to_variant())
    });
    let timers = brain.timers().map(|timer| {
        let left = agent.timer(timer.id()).map(|it| it.remaining());
        let text = left.map_or("stopped".into(), |left| format!("{left:.2} s left"));
        (timer.name(), text.to_variant())
    });
    let vars = brain.vars();
    let vars = vars.filter_map(|var| Some((var.name(), from_value(agent.get(var.id()).ok()?))));
    let params = brain.params();
    let params = params.filter_map(|it| Some((it.name(), from_value(agent.param(it.id()).ok()?))));
    vdict! {
        "states" => &table(states),
        "suspended" => &from_texts(agent.suspended_states().map(|state| brain.path(state))),
        "vars" => &table(vars),
        "params" => &table(params),
        "timers" => &table(timers),
        "events" => &from_texts(brain.events().map(|event| event.name())),
    }
}
