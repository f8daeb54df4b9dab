//! The calls that change one agent.

use std::ffi::c_char;

use mobmind::{AgentId, Error};

use crate::crowd::{MobmindCrowd, change, decide};
use crate::pointer::{Out, text};
use crate::status::{MobmindStatus, Outcome};
use crate::value::{Given, MobmindValue, read_payload};

/// An agent whose first settle was cut off exists all the same.
pub fn report_spawn(out: &Out<u64>, spawned: Result<AgentId, Error>) -> Outcome {
    out.put(match spawned {
        Ok(agent) | Err(Error::CutOff { agent, .. } | Error::TooManySends { agent, .. }) => {
            agent.to_bits()
        }
        Err(_) => 0,
    })?;
    spawned?;
    Ok(())
}

/// Adds an agent, which enters its default states. Its id is never 0, and is also given with
/// `MOBMIND_STATUS_CUT_OFF`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_spawn(
    crowd: *mut MobmindCrowd,
    agent: *mut u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let out = Out::new(agent, "agent")?;
        report_spawn(
            &out,
            handle.give_birth(0, |crowd, readings| crowd.spawn_with(None, readings))?,
        )
    })
}

/// Like `mobmind_agent_spawn`, with chance that depends on this seed alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_spawn_seeded(
    crowd: *mut MobmindCrowd,
    seed: u64,
    agent: *mut u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let out = Out::new(agent, "agent")?;
        report_spawn(
            &out,
            handle.give_birth(0, |crowd, readings| crowd.spawn_with(Some(seed), readings))?,
        )
    })
}

/// Removes an agent. It runs no actions and logs no exits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_despawn(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    decide(crowd, |crowd| Ok(crowd.despawn(AgentId::from_bits(agent))?))
}

/// Exits all of an agent's states, with their actions, and then removes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_retire(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    decide(crowd, |crowd| Ok(crowd.retire(AgentId::from_bits(agent))?))
}

/// Starts an agent afresh, as for a pool: it exits all states, from a final one too, forgets its
/// variables, timers and history, and enters as at spawn. It keeps its id, tuning and time scale.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_restart(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let id = AgentId::from_bits(agent);
        handle.give_birth(agent, |crowd, readings| {
            crowd.restart_with(id, readings).map(|()| id)
        })??;
        Ok(())
    })
}

/// An agent's index in its crowd's columns.
#[unsafe(no_mangle)]
pub extern "C" fn mobmind_agent_row(agent: u64) -> u32 {
    AgentId::from_bits(agent).row() as u32
}

/// Stores a variable. Nothing is evaluated until the next step or event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_set(
    crowd: *mut MobmindCrowd,
    agent: u64,
    variable: *const c_char,
    value: MobmindValue,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let variable = text(variable, "variable")?;
        Ok(crowd.set(AgentId::from_bits(agent), variable, value.checked()?)?)
    })
}

/// Sends an event, with values for the first `count` fields of its payload. An event that nothing
/// takes is dropped, and so is one that the brain never mentions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_send(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindValue,
    count: usize,
) -> MobmindStatus {
    send(crowd, agent, name, payload, count)
}

pub unsafe fn send(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const impl Given,
    count: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        read_payload(payload, count, &mut handle.values)?;
        let crowd = handle.role.authority()?;
        Ok(crowd.send_with(
            AgentId::from_bits(agent),
            text(name, "name")?,
            &handle.values,
        )?)
    })
}

/// Moves an agent to a state. If that is active, nothing happens unless `reenter` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_goto(
    crowd: *mut MobmindCrowd,
    agent: u64,
    state: *const c_char,
    reenter: bool,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let (agent, state) = (AgentId::from_bits(agent), text(state, "state")?);
        Ok(if reenter {
            crowd.reenter(agent, state)
        } else {
            crowd.goto(agent, state)
        }?)
    })
}

/// Stops or restarts an agent's clock. A paused agent still takes events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_set_paused(
    crowd: *mut MobmindCrowd,
    agent: u64,
    paused: bool,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let agent = AgentId::from_bits(agent);
        Ok(if paused {
            crowd.pause(agent)
        } else {
            crowd.unpause(agent)
        }?)
    })
}

/// Starts an agent's chance afresh from a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_reseed(
    crowd: *mut MobmindCrowd,
    agent: u64,
    seed: u64,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.reseed(AgentId::from_bits(agent), seed)?)
    })
}
