//! Answering tasks, and listing those that run.

use std::ffi::c_char;

use mobmind::{AgentId, Request, Ticket};

use crate::crowd::{MobmindCrowd, change, decide, read};
use crate::pointer::{Buffer, Out, shared, text};
use crate::queries::{MobmindName, ask};
use crate::status::{MobmindStatus, Outcome};
use crate::value::{Given, MobmindAny};

/// A task that is running.
#[repr(C)]
pub struct MobmindTask {
    /// Which task it is.
    pub name: MobmindName,
    /// The seconds since it started, on the agent's clock.
    pub age: f64,
    /// What to answer it with.
    pub ticket: u32,
    /// How many arguments it has. `mobmind_agent_task_value` reads them.
    pub value_count: u32,
}

unsafe fn optional(result: *const MobmindAny) -> Outcome<Option<mobmind::Value>> {
    let result = shared(result, "result").ok();
    result.map(|result| result.checked()).transpose()
}

/// Says that a task has succeeded, with a result unless that is null. The steps go on within this
/// call. A ticket that is no longer running changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_finish(
    crowd: *mut MobmindCrowd,
    agent: u64,
    ticket: u32,
    result: *const MobmindAny,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let (agent, ticket) = (AgentId::from_bits(agent), Ticket::from_bits(ticket));
        Ok(match optional(result)? {
            Some(result) => crowd.finish_with(agent, ticket, result),
            None => crowd.finish(agent, ticket),
        }?)
    })
}

/// Says that a task has failed, in the way of `mobmind_agent_finish`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_fail(
    crowd: *mut MobmindCrowd,
    agent: u64,
    ticket: u32,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.fail(AgentId::from_bits(agent), Ticket::from_bits(ticket))?)
    })
}

/// For use while handling a hook: like `mobmind_agent_finish`, but it waits until the hooks under
/// way are done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_finish(
    crowd: *mut MobmindCrowd,
    agent: u64,
    ticket: u32,
    result: *const MobmindAny,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.request(
            agent,
            Request::Finish(Ticket::from_bits(ticket), optional(result)?),
        )
    })
}

/// For use while handling a hook: like `mobmind_agent_fail`, but it waits in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_fail(
    crowd: *mut MobmindCrowd,
    agent: u64,
    ticket: u32,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.request(agent, Request::Fail(Ticket::from_bits(ticket)))
    })
}

/// An agent's running tasks. A restore logs no starts, so take the tasks up again from here.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_tasks(
    crowd: *const MobmindCrowd,
    agent: u64,
    buffer: *mut MobmindTask,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    ask(crowd, agent, |agent, names| {
        Buffer::new(buffer, capacity, count)?.fill(agent.tasks().map(|task| MobmindTask {
            name: names.name(names.task(task.task())),
            age: task.age(),
            ticket: task.ticket().to_bits(),
            value_count: task.args().len() as u32,
        }))
    })
}

/// One argument of a running task, as it was at the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_task_value(
    crowd: *const MobmindCrowd,
    agent: u64,
    ticket: u32,
    index: usize,
    value: *mut MobmindAny,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let out = Out::new(value, "value")?;
        let task = agent.tasks().find(|task| task.ticket().to_bits() == ticket);
        let found = task.and_then(|task| task.args().get(index).copied());
        let found = found.ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!(
                "ticket {ticket} is not running, or its task has no argument {index}"
            ))
        })?;
        out.put(found.into())
    })
}

/// Looks up a task.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_find_task(
    crowd: *const MobmindCrowd,
    task: *const c_char,
    name: *mut MobmindName,
) -> MobmindStatus {
    read(crowd, |crowd, handle| {
        let id = handle.names.task(crowd.brain().task(text(task, "task")?)?);
        Out::new(name, "name")?.put(handle.names.name(id))
    })
}

/// The position of a field among a task's arguments.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_find_task_field(
    crowd: *const MobmindCrowd,
    task: *const c_char,
    field: *const c_char,
    index: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let (out, field) = (Out::new(index, "index")?, text(field, "field")?);
        let task = crowd.brain().task_info(text(task, "task")?)?;
        let mut names = task.fields().map(|(name, _)| name);
        let all = names.clone();
        out.put(names.position(|name| name == field).ok_or_else(|| {
            MobmindStatus::UnknownName.because(format_args!(
                "the task `{}` has no field {field:?}; it has {:?}",
                task.name(),
                Vec::from_iter(all)
            ))
        })?)
    })
}
