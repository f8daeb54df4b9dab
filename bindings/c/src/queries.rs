//! The calls that read one agent.

use std::ffi::c_char;

use mobmind::{Agent, AgentId, Datum};

use crate::crowd::{MobmindCrowd, read};
use crate::names::Names;
use crate::pointer::{Buffer, Out, text};
use crate::status::{MobmindStatus, Outcome};
use crate::value::{Given, MobmindType, MobmindValue, read_payload};

/// The whole of an agent.
#[repr(C)]
pub struct MobmindAgentInfo {
    /// Whether its clock is stopped.
    pub is_paused: bool,
    /// Whether it is in a top-level final state, where it ignores everything.
    pub is_finished: bool,
}

/// An agent and one state. Times are in seconds, and negative where there is none.
#[repr(C)]
pub struct MobmindStateInfo {
    /// Whether the state is active.
    pub is_active: bool,
    /// Since it was entered, if it is active.
    pub time_in: f64,
    /// Since it was last left, if the brain tracks that.
    pub time_since: f64,
    /// The length of its next `after` delay, as drawn.
    pub delay_total: f64,
    /// What is left of that delay.
    pub delay_remaining: f64,
}

/// A state, a cue, a task or a text datum. Both fields last as long as the crowd, through reloads too.
#[repr(C)]
pub struct MobmindName {
    /// A state's full path, a cue's or a task's name, or the datum.
    pub text: *const c_char,
    /// A small number, different for each of them.
    pub id: u32,
}

impl Names {
    #[inline]
    pub fn name(&self, id: u32) -> MobmindName {
        MobmindName {
            text: self.text(id),
            id,
        }
    }
}

pub unsafe fn ask(
    crowd: *const MobmindCrowd,
    agent: u64,
    body: impl FnOnce(Agent<'_>, &Names) -> Outcome,
) -> MobmindStatus {
    read(crowd, |crowd, handle| {
        body(crowd.agent(AgentId::from_bits(agent))?, &handle.names)
    })
}

/// Looks up a state by its full path, or by an ending of it that is unique.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_find_state(
    crowd: *const MobmindCrowd,
    state: *const c_char,
    name: *mut MobmindName,
) -> MobmindStatus {
    read(crowd, |crowd, handle| {
        let id = handle
            .names
            .state(crowd.brain().state(text(state, "state")?)?);
        Out::new(name, "name")?.put(handle.names.name(id))
    })
}

/// Looks up a cue.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_find_cue(
    crowd: *const MobmindCrowd,
    cue: *const c_char,
    name: *mut MobmindName,
) -> MobmindStatus {
    read(crowd, |crowd, handle| {
        let id = handle.names.cue(crowd.brain().cue(text(cue, "cue")?)?);
        Out::new(name, "name")?.put(handle.names.name(id))
    })
}

/// Reads an agent, or tells by `MOBMIND_STATUS_STALE_AGENT` that it is gone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_info(
    crowd: *const MobmindCrowd,
    agent: u64,
    info: *mut MobmindAgentInfo,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        Out::new(info, "info")?.put(MobmindAgentInfo {
            is_paused: agent.is_paused(),
            is_finished: agent.is_finished(),
        })
    })
}

/// A variable's value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_get(
    crowd: *const MobmindCrowd,
    agent: u64,
    variable: *const c_char,
    value: *mut MobmindValue,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let out = Out::new(value, "value")?;
        let var = agent.brain().var_info(text(variable, "variable")?)?;
        let value = agent.get(var.id())?;
        out.put(MobmindValue::narrow(var.name(), value, var.value_type())?)
    })
}

/// Whether a state is active, and its times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_state(
    crowd: *const MobmindCrowd,
    agent: u64,
    state: *const c_char,
    info: *mut MobmindStateInfo,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let state = agent.brain().state(text(state, "state")?)?;
        let delay = agent.delay(state);
        Out::new(info, "info")?.put(MobmindStateInfo {
            is_active: agent.is_in(state),
            time_in: agent.time_in(state).unwrap_or(-1.0),
            time_since: agent.time_since(state).unwrap_or(-1.0),
            delay_total: delay.map_or(-1.0, |delay| delay.total()),
            delay_remaining: delay.map_or(-1.0, |delay| delay.remaining()),
        })
    })
}

/// The active states that have no children, in document order: one, or one for each region.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_leaves(
    crowd: *const MobmindCrowd,
    agent: u64,
    buffer: *mut MobmindName,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    ask(crowd, agent, |agent, names| {
        let leaves = agent
            .active_leaves()
            .map(|leaf| names.name(names.state(leaf)));
        Buffer::new(buffer, capacity, count)?.fill(leaves)
    })
}

/// A timer's length and the seconds left of it; both are negative unless it is running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_timer(
    crowd: *const MobmindCrowd,
    agent: u64,
    timer: *const c_char,
    total: *mut f64,
    remaining: *mut f64,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let (total, remaining) = (Out::new(total, "total")?, Out::new(remaining, "remaining")?);
        let timer = agent.timer(agent.brain().timer(text(timer, "timer")?)?);
        total.put(timer.map_or(-1.0, |timer| timer.total()))?;
        remaining.put(timer.map_or(-1.0, |timer| timer.remaining()))
    })
}

/// Whether any active state has a tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_has_tag(
    crowd: *const MobmindCrowd,
    agent: u64,
    tag: *const c_char,
    found: *mut bool,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        Out::new(found, "found")?.put(agent.has_tag(text(tag, "tag")?))
    })
}

/// A constant that a state carries.
#[repr(C)]
pub struct MobmindDatum {
    /// Its type, and its value unless it is text.
    pub value: MobmindValue,
    /// Its text, which lasts as long as the crowd; empty for other types.
    pub text: MobmindName,
}

/// The datum of a key, from the innermost active state that has one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_data(
    crowd: *const MobmindCrowd,
    agent: u64,
    key: *const c_char,
    datum: *mut MobmindDatum,
) -> MobmindStatus {
    ask(crowd, agent, |agent, names| {
        let (kind, number, id) = match agent.data(text(key, "key")?) {
            Some(Datum::Number(number)) => (MobmindType::Number, *number, 0),
            Some(Datum::Flag(flag)) => (MobmindType::Flag, f32::from(*flag), 0),
            Some(Datum::Text(text)) => (MobmindType::Text, 0.0, names.datum(text)),
            _ => (MobmindType::None, 0.0, 0),
        };
        Out::new(datum, "datum")?.put(MobmindDatum {
            value: MobmindValue::of(kind, number),
            text: names.name(id),
        })
    })
}

/// Explains, for people to read, why no transition leads to a state right now. `count` includes
/// the closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_why_not(
    crowd: *const MobmindCrowd,
    agent: u64,
    state: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let buffer = Buffer::new(buffer, capacity, count)?;
        buffer.write_text(&agent.why_not(text(state, "state")?)?.to_string())
    })
}

/// Explains what an event would do right now, or why it would do nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_why_not_event(
    crowd: *const MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindValue,
    payload_count: usize,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let buffer = Buffer::new(buffer, capacity, count)?;
        why_not_event(agent, name, payload, payload_count, &buffer)
    })
}

pub unsafe fn why_not_event(
    agent: Agent<'_>,
    name: *const c_char,
    payload: *const impl Given,
    count: usize,
    buffer: &Buffer<c_char>,
) -> Outcome {
    let mut values = Vec::new();
    read_payload(payload, count, &mut values)?;
    let answer = agent.why_not_event(text(name, "name")?, &values)?;
    buffer.write_text(&answer.to_string())
}
