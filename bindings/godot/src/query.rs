//! What `MobMind` and `MobCrowd` both ask of an agent or a crowd, in Godot's terms.

use godot::prelude::*;
use mobmind::{Agent, AgentId, Brain, Error, Payload, Request, Snapshot, StateId};

use crate::convert::to_payload;
use crate::report::{self, Outcome};
use crate::runtime;

pub fn current_state(agent: Agent<'_>) -> GString {
    agent.brain().path(agent.leaf()).into()
}

pub fn why_not(agent: Agent<'_>, state: StateId) -> Outcome<GString> {
    let answer = agent
        .why_not(state)?
        .with_holders(|token| holders(agent, token));
    Ok(GString::from(&answer.to_string()))
}

pub fn why_not_event(agent: Agent<'_>, event: &StringName, args: &Variant) -> Outcome<GString> {
    let event = event.to_string();
    let payload = to_payload(agent.brain(), &event, args)?;
    let answer = agent.why_not_event(&event, &payload)?;
    Ok(GString::from(
        &answer
            .with_holders(|token| holders(agent, token))
            .to_string(),
    ))
}

/// The names of the enemies in an agent's squad that hold a token.
pub fn holders(agent: Agent<'_>, token: &str) -> Vec<String> {
    let mut names = Vec::new();
    for group in runtime::groups() {
        let crowd = group.crowd();
        let ids = crowd.holders(agent.squad().unwrap_or_default(), token);
        let minds = ids.filter_map(|id| group.member(id));
        let enemies = minds.filter_map(|mind| mind.node()?.get_parent());
        names.extend(enemies.map(|enemy| enemy.get_name().to_string()));
    }
    names
}

/// Sending an event that the brain never mentions is allowed, but is most likely a slip.
pub fn send_request(
    brain: &Brain,
    event: &StringName,
    args: &Variant,
    place: impl FnOnce() -> String,
) -> Outcome<Request> {
    let name = event.to_string();
    match brain.event(&name) {
        Ok(event) => {
            let payload = Payload::new(&to_payload(brain, &name, args)?);
            Ok(Request::Send(
                event,
                payload.ok_or("an event carries at most 8 values")?,
            ))
        }
        Err(unknown) => {
            // A chart from another tool is often sent events that it has no use for.
            if !brain.sources().any(|(file, _)| file.ends_with(".scxml")) {
                report::warning(&place(), unknown);
            }
            Ok(Request::Settle)
        }
    }
}

pub fn snapshot(bytes: &PackedByteArray) -> Outcome<Snapshot> {
    Snapshot::from_bytes(bytes.as_slice())
        .map_err(|error| format!("cannot restore: {error}").into())
}

/// A spawn whose first chain was cut off has still made an agent.
pub fn spawned(
    outcome: Result<AgentId, Error>,
    place: impl FnOnce() -> String,
) -> Outcome<AgentId> {
    match outcome {
        Err(error @ (Error::CutOff { agent, .. } | Error::TooManySends { agent, .. })) => {
            report::error(&place(), error);
            Ok(agent)
        }
        other => Ok(other?),
    }
}
