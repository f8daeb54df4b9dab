//! Making one agent differ from its crowd.

use std::ffi::c_char;

use mobmind::{AgentId, Error, SpawnOptions};

use crate::agent::report_spawn;
use crate::crowd::{MobmindCrowd, change, decide};
use crate::pointer::{Out, optional_text, shared, slice, text};
use crate::queries::ask;
use crate::status::MobmindStatus;
use crate::value::{Given, MobmindAny};

/// A variable's starting value, or a param's tuning.
#[repr(C)]
pub struct MobmindSetting {
    /// The variable or the param.
    pub name: *const c_char,
    /// Its value.
    pub value: MobmindAny,
}

/// Like `mobmind_agent_spawn`, with variables, tuning, a time scale and a squad that apply before
/// the agent enters any state. `squad` and `seed` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_spawn_as(
    crowd: *mut MobmindCrowd,
    settings: *const MobmindSetting,
    count: usize,
    time_scale: f32,
    squad: *const c_char,
    seed: *const u64,
    agent: *mut u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let brain = handle.role.authority()?.brain();
        let (out, mut vars) = (Out::new(agent, "agent")?, Vec::new());
        out.put(0)?;
        let mut options = SpawnOptions::new().time_scale(time_scale);
        if let Some(squad) = optional_text(squad, "squad")? {
            options = options.squad(squad);
        }
        if let Ok(&seed) = shared(seed, "seed") {
            options = options.seed(seed);
        }
        for setting in slice(settings, count, "settings")? {
            let (name, value) = (text(setting.name, "name")?, setting.value.checked()?);
            options = match (brain.var_id(name), brain.param(name)) {
                (Ok(var), _) => {
                    vars.push((var, value));
                    options
                }
                (_, Ok(param)) => options.tune(param, value),
                // Of the two refusals, give one that has a suggestion.
                (Err(Error::UnknownName { nearest: None, .. }), Err(error)) | (Err(error), _) => {
                    return Err(error.into());
                }
            };
        }
        let spawned = handle.give_birth(0, |crowd, readings| {
            let vars = readings.iter().chain(&vars);
            crowd.spawn_as(&vars.fold(options, |options, &(var, value)| options.set(var, value)))
        });
        report_spawn(&out, spawned?)
    })
}

/// Overrides a param for this agent alone, at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_tune(
    crowd: *mut MobmindCrowd,
    agent: u64,
    param: *const c_char,
    value: MobmindAny,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let param = text(param, "param")?;
        Ok(crowd.tune(AgentId::from_bits(agent), param, value.checked()?)?)
    })
}

/// Gives an agent its crowd's value of a param again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_untune(
    crowd: *mut MobmindCrowd,
    agent: u64,
    param: *const c_char,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.untune(AgentId::from_bits(agent), text(param, "param")?)?)
    })
}

/// A param's value for this agent: its own, or else its crowd's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_param(
    crowd: *const MobmindCrowd,
    agent: u64,
    param: *const c_char,
    value: *mut MobmindAny,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        Out::new(value, "value")?.put(agent.param(text(param, "param")?)?.into())
    })
}

/// Makes an agent's clock run at this rate, from 0 to 1,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_set_time_scale(
    crowd: *mut MobmindCrowd,
    agent: u64,
    scale: f32,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.set_time_scale(AgentId::from_bits(agent), scale)?)
    })
}

/// The rate of an agent's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_time_scale(
    crowd: *const MobmindCrowd,
    agent: u64,
    scale: *mut f32,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        Out::new(scale, "scale")?.put(agent.time_scale())
    })
}
