//! For hosts that run their own code for each entry: the library's hook queue, pulled from C.

use std::ffi::c_char;

use mobmind::{AgentId, Hook, HookKind, Payload, Request};

use crate::crowd::{MobmindCrowd, Role, change};
use crate::log::{MobmindEntry, MobmindKind};
use crate::pointer::{Out, text};
use crate::status::{MobmindStatus, Outcome};
use crate::value::{Given, MobmindValue, read_payload};

impl MobmindCrowd {
    fn pull(&mut self) -> Outcome<Option<Hook>> {
        Ok(match &mut self.role {
            Role::Replica(replica) => self.hooks.next(&mut **replica),
            role => self.hooks.next(role.authority()?),
        })
    }

    pub(crate) fn request(&mut self, agent: u64, request: Request) -> Outcome {
        let agent = AgentId::from_bits(agent);
        self.role.authority()?.agent(agent)?;
        self.hooks.request(agent, request, 0);
        Ok(())
    }
}

/// Takes the next hook that is due, in place of reading the log; pull until its kind is
/// `MOBMIND_KIND_NONE`. First come the log's entries, then the oldest request and what it leads
/// to, and after a step the updates. A request that failed gives its status: pull on after that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_next_hook(
    crowd: *mut MobmindCrowd,
    hook: *mut MobmindEntry,
) -> MobmindStatus {
    change(crowd, |handle| {
        let out = Out::new(hook, "hook")?;
        let nobody = AgentId::from_bits(0);
        out.put(MobmindEntry::new(
            nobody,
            MobmindKind::None,
            handle.names.name(0),
        ))?;
        while let Some(hook) = handle.pull()? {
            let names = &handle.names;
            let (kind, id, values) = match &hook.kind {
                HookKind::Spawn => (MobmindKind::Spawn, 0, &[][..]),
                HookKind::Despawn => (MobmindKind::Despawn, 0, &[][..]),
                HookKind::Restart => (MobmindKind::Restart, 0, &[][..]),
                HookKind::Exit(state) => (MobmindKind::Exit, names.state(*state), &[][..]),
                HookKind::Enter { state, .. } => (MobmindKind::Enter, names.state(*state), &[][..]),
                HookKind::Suspend(state) => (MobmindKind::Suspend, names.state(*state), &[][..]),
                HookKind::Return(state) => (MobmindKind::Return, names.state(*state), &[][..]),
                HookKind::Update(state, _) => (MobmindKind::Update, names.state(*state), &[][..]),
                HookKind::Cue(cue, payload) => (MobmindKind::Cue, names.cue(*cue), &payload[..]),
                HookKind::TaskStart(task, _, args) => {
                    (MobmindKind::TaskStart, names.task(*task), &args[..])
                }
                HookKind::TaskCancel(task, _) => {
                    (MobmindKind::TaskCancel, names.task(*task), &[][..])
                }
                HookKind::Failed(error) => {
                    out.put(MobmindEntry::new(
                        hook.agent,
                        MobmindKind::Failed,
                        names.name(0),
                    ))?;
                    return Err(error.clone().into());
                }
                _ => continue,
            };
            let ticket = match hook.kind {
                HookKind::TaskStart(_, ticket, _) | HookKind::TaskCancel(_, ticket) => Some(ticket),
                _ => None,
            };
            handle.payloads.reset(values.len() + 1);
            let mut entry = MobmindEntry::new(hook.agent, kind, names.name(id));
            if let HookKind::Enter { catching_up, .. } = hook.kind {
                entry.catching_up = catching_up;
            }
            return out.put(handle.payloads.attach(entry, ticket, values));
        }
        Ok(())
    })
}

/// Asks for an update hook after each step, for every agent in a state that is not paused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_watch_updates(
    crowd: *mut MobmindCrowd,
    state: *const c_char,
) -> MobmindStatus {
    change(crowd, |handle| {
        let state = handle.role.view().brain().state(text(state, "state")?)?;
        handle.hooks.watch_updates(state);
        handle.wants_updates = true;
        Ok(())
    })
}

/// For use while handling a hook: like `mobmind_agent_goto`, but it waits until the hooks under
/// way are done, so that a change is never lost and never recursive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_goto(
    crowd: *mut MobmindCrowd,
    agent: u64,
    state: *const c_char,
    reenter: bool,
) -> MobmindStatus {
    change(crowd, |handle| {
        let state = handle.role.view().brain().state(text(state, "state")?)?;
        handle.request(
            agent,
            if reenter {
                Request::Reenter(state)
            } else {
                Request::Goto(state)
            },
        )
    })
}

/// For use while handling a hook: like `mobmind_agent_send`, but it waits in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_send(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const MobmindValue,
    count: usize,
) -> MobmindStatus {
    request_send(crowd, agent, name, payload, count)
}

/// For use while handling a hook: like `mobmind_agent_restart`, but it waits in the same way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_request_restart(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    change(crowd, |handle| handle.request(agent, Request::Restart))
}

pub unsafe fn request_send(
    crowd: *mut MobmindCrowd,
    agent: u64,
    name: *const c_char,
    payload: *const impl Given,
    count: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        read_payload(payload, count, &mut handle.values)?;
        let payload = Payload::new(&handle.values).ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!("no payload has {count} values"))
        })?;
        let event = handle.role.view().brain().event(text(name, "name")?);
        handle.request(
            agent,
            event.map_or(Request::Settle, |event| Request::Send(event, payload)),
        )
    })
}
