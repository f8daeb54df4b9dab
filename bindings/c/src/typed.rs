//! The calls that take or give a value of any type, and those for entities.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ffi::c_char;

use mobmind::AgentId;

use crate::agent::send;
use crate::crowd::{MobmindCrowd, change, decide, read};
use crate::hooks::request_send;
use crate::pointer::{Buffer, Out, slice, text};
use crate::queries::{ask, why_not_event};
use crate::status::{MobmindStatus, Outcome};
use crate::value::{Given, MobmindAny, c_text};

/// Like `mobmind_agent_set`. Another entity or point makes its readings unknown: write those after it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_set_any(
    crowd: *mut MobmindCrowd,
    agent: u64,
    variable: *const c_char,
    value: MobmindAny,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let variable = text(variable, "variable")?;
        Ok(crowd.set(AgentId::from_bits(agent), variable, value.checked()?)?)
    })
}

/// Like `mobmind_agent_get`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_get_any(
    crowd: *const MobmindCrowd,
    agent: u64,
    variable: *const c_char,
    value: *mut MobmindAny,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        Out::new(value, "value")?.put(agent.get(text(variable, "variable")?)?.into())
    })
}

/// Like `mobmind_agent_send`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_send_any(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindAny,
    count: usize,
) -> MobmindStatus {
    send(crowd, agent, name, payload, count)
}

/// Like `mobmind_agent_request_send`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_send_any(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindAny,
    count: usize,
) -> MobmindStatus {
    request_send(crowd, agent, name, payload, count)
}

/// Like `mobmind_agent_why_not_event`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_why_not_event_any(
    crowd: *const MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindAny,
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

/// Like `mobmind_crowd_set_param`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_set_param_any(
    crowd: *mut MobmindCrowd,
    param: *const c_char,
    value: MobmindAny,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.set_param(text(param, "param")?, value.checked()?)?)
    })
}

/// Like `mobmind_crowd_get_param`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_get_param_any(
    crowd: *const MobmindCrowd,
    param: *const c_char,
    value: *mut MobmindAny,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Out::new(value, "value")?.put(crowd.param(text(param, "param")?)?.into())
    })
}

/// The names in the `one_of` lists of the brain's variables, params, events and tasks' results, for
/// matching them with an enum. Each is at the address that a value's `text` will have.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_choices(
    crowd: *const MobmindCrowd,
    buffer: *mut *const c_char,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let brain = crowd.brain();
        let fields = brain.events().flat_map(|event| event.field_infos());
        let lists = (brain.vars().map(|var| var.choices()))
            .chain(brain.params().map(|param| param.choices()))
            .chain(fields.map(|field| field.choices()))
            .chain(
                brain
                    .tasks()
                    .filter_map(|task| Some(task.result()?.choices())),
            );
        let mut seen = HashSet::new();
        let names = lists.flatten().filter(|&&name| seen.insert(name));
        Buffer::new(buffer, capacity, count)?.fill(names.map(|&name| c_text(name)))
    })
}

/// The entities that the crowd holds, in variables, params, bodies and payloads that wait, in rising
/// order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_entities(
    crowd: *mut MobmindCrowd,
    buffer: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        let (buffer, mut held) = (Buffer::new(buffer, capacity, count)?, BTreeSet::new());
        handle.map_entities(|id| {
            held.insert(id);
            Some(id)
        })?;
        buffer.fill(held)
    })
}

/// What becomes of an entity.
#[repr(C)]
pub struct MobmindEntityChange {
    /// Its id until now.
    pub old_id: u64,
    /// Its id from now on.
    pub new_id: u64,
    /// It is gone: it becomes none, and its readings unknown.
    pub is_gone: bool,
}

/// Renames or forgets entities wherever the crowd holds them, all at once. Call it when the game
/// frees one, and after a restore if ids differ from run to run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_change_entities(
    crowd: *mut MobmindCrowd,
    changes: *const MobmindEntityChange,
    count: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.map_entities(mapping(slice(changes, count, "changes")?))
    })
}

impl MobmindCrowd {
    fn map_entities(&mut self, mut map: impl FnMut(u64) -> Option<u64>) -> Outcome {
        self.role.authority()?.map_entities(&mut map);
        for (_, body) in self.bodies.iter_mut() {
            body.map_entities(&mut map);
        }
        Ok(())
    }
}

pub fn mapping(changes: &[MobmindEntityChange]) -> impl Fn(u64) -> Option<u64> {
    let changes = changes
        .iter()
        .map(|it| (it.old_id, (!it.is_gone).then_some(it.new_id)));
    let changes: HashMap<_, _> = changes.collect();
    move |id| changes.get(&id).copied().unwrap_or(Some(id))
}
