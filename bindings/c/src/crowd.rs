//! The crowd handle, and the calls that concern all its agents.

use std::ffi::c_char;

use mobmind::{Crowd, HookQueue, Playback, Replica, Value};
use mobmind_body::Bodies;

use crate::brain::MobmindBrain;
use crate::names::Names;
use crate::payloads::Payloads;
use crate::pointer::{self, Buffer, Out, exclusive, shared, text};
use crate::sensing::{Batch, Newborn};
use crate::status::{MobmindStatus, Outcome, guard};
use crate::value::{Given, MobmindValue};

/// The agents that share a brain. One thread at a time may use it.
pub struct MobmindCrowd {
    pub(crate) role: Role,
    pub(crate) names: Names,
    pub(crate) hooks: HookQueue,
    /// Whether the host pulls updates. If not, steps must not pile up in `hooks`.
    pub(crate) wants_updates: bool,
    /// The payloads that the entries last handed out point to.
    pub(crate) payloads: Payloads,
    /// Room for the payload that is being sent.
    pub(crate) values: Vec<Value>,
    pub(crate) migration: String,
    /// Bytes that were taken from the crowd and did not fit the caller's buffer.
    pub(crate) unsent_delta: Vec<u8>,
    pub(crate) unsent_recording: Vec<u8>,
    pub(crate) bodies: Bodies,
    pub(crate) newborn: Option<Newborn>,
    pub(crate) batch: Batch,
    /// Set throughout a call, so that it stays set after a panic.
    broken: bool,
}

pub(crate) enum Role {
    Authority(Box<Crowd>),
    Replica(Box<Replica>),
    Playback {
        playback: Box<Playback>,
        log_is_read: bool,
    },
}

impl Role {
    #[inline]
    pub fn view(&self) -> &Crowd {
        match self {
            Self::Authority(crowd) => crowd,
            Self::Replica(replica) => replica,
            Self::Playback { playback, .. } => playback.crowd(),
        }
    }

    #[inline]
    pub fn authority(&mut self) -> Outcome<&mut Crowd> {
        match self {
            Self::Authority(crowd) => Ok(crowd),
            Self::Replica(_) => {
                Err(MobmindStatus::ReadOnly.because("a replica only follows its authority"))
            }
            Self::Playback { .. } => {
                Err(MobmindStatus::ReadOnly.because("a playback only follows its recording"))
            }
        }
    }
}

impl From<Role> for MobmindCrowd {
    fn from(role: Role) -> Self {
        let mut names = Names::default();
        names.learn(role.view().brain());
        Self {
            role,
            names,
            hooks: HookQueue::new(),
            wants_updates: false,
            payloads: Payloads::default(),
            values: Vec::new(),
            migration: String::new(),
            unsent_delta: Vec::new(),
            unsent_recording: Vec::new(),
            bodies: Bodies::new(),
            newborn: None,
            batch: Batch::default(),
            broken: false,
        }
    }
}

impl MobmindCrowd {
    fn check_whole(&self) -> Outcome {
        match self.broken {
            true => {
                Err(MobmindStatus::Panic
                    .because("an earlier call on this crowd hit a bug in mobmind"))
            }
            false => Ok(()),
        }
    }
}

/// Runs the body of a call that changes the handle.
#[inline]
pub unsafe fn change(
    crowd: *mut MobmindCrowd,
    body: impl FnOnce(&mut MobmindCrowd) -> Outcome,
) -> MobmindStatus {
    guard(|| {
        let handle = exclusive(crowd, "crowd")?;
        handle.check_whole()?;
        handle.broken = true;
        let outcome = body(handle);
        handle.broken = false;
        outcome
    })
}

/// Runs the body of a call that only an authority takes.
#[inline]
pub unsafe fn decide(
    crowd: *mut MobmindCrowd,
    body: impl FnOnce(&mut Crowd) -> Outcome,
) -> MobmindStatus {
    change(crowd, |handle| body(handle.role.authority()?))
}

/// Like [`decide`], on several crowds, which must differ.
pub unsafe fn change_all(
    crowds: &[*mut MobmindCrowd],
    body: impl FnOnce(&mut [&mut Crowd]) -> Outcome,
) -> Outcome {
    let (mut members, mut marks) = (Vec::new(), Vec::new());
    for &crowd in crowds {
        let handle = exclusive(crowd, "crowds")?;
        handle.check_whole()?;
        members.push(handle.role.authority()?);
        marks.push(&mut handle.broken);
    }
    marks.iter_mut().for_each(|broken| **broken = true);
    let outcome = body(&mut members);
    marks.iter_mut().for_each(|broken| **broken = false);
    outcome
}

/// Runs the body of a call that only reads.
#[inline]
pub unsafe fn read(
    crowd: *const MobmindCrowd,
    body: impl FnOnce(&Crowd, &MobmindCrowd) -> Outcome,
) -> MobmindStatus {
    guard(|| {
        let handle = shared(crowd, "crowd")?;
        handle.check_whole()?;
        body(handle.role.view(), handle)
    })
}

/// A crowd's size and clock.
#[repr(C)]
pub struct MobmindCrowdInfo {
    /// How many agents it has.
    pub agents: usize,
    /// The length of its columns. The rows of despawned agents stay, and are used again.
    pub rows: usize,
    /// The seconds that it has been stepped for.
    pub time: f64,
    /// Whether it is being recorded. That ends by itself at the recording's bound.
    pub is_recording: bool,
}

/// Makes an empty crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_new(
    brain: *const MobmindBrain,
    crowd: *mut *mut MobmindCrowd,
) -> MobmindStatus {
    guard(|| {
        let out = Out::for_handle(crowd, "crowd")?;
        let crowd = Crowd::new(&shared(brain, "brain")?.brain);
        out.give(Role::Authority(Box::new(crowd)).into())
    })
}

/// Frees a crowd, a replica or a playback. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_free(crowd: *mut MobmindCrowd) {
    pointer::free(crowd);
}

/// Steps every agent that is not paused. For a replica, this only runs its clock ahead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_step(
    crowd: *mut MobmindCrowd,
    seconds: f64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let stepped = match &mut handle.role {
            Role::Replica(replica) => replica.step(seconds),
            role => role.authority()?.step(seconds),
        };
        if handle.wants_updates && !matches!(stepped, Err(mobmind::Error::BadStep(_))) {
            handle.hooks.after_step(seconds);
        }
        Ok(stepped?)
    })
}

/// Reads a crowd's size and clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_info(
    crowd: *const MobmindCrowd,
    info: *mut MobmindCrowdInfo,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Out::new(info, "info")?.put(MobmindCrowdInfo {
            agents: crowd.len(),
            rows: crowd.rows(),
            time: crowd.time(),
            is_recording: crowd.is_recording(),
        })
    })
}

/// The agents in a state, or all agents if `state` is null, in the order of their rows.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_agents(
    crowd: *const MobmindCrowd,
    state: *const c_char,
    buffer: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let buffer = Buffer::new(buffer, capacity, count)?;
        if state.is_null() {
            return buffer.fill(crowd.agents().map(|agent| agent.to_bits()));
        }
        buffer.fill(
            crowd
                .agents_in(text(state, "state")?)?
                .map(|agent| agent.to_bits()),
        )
    })
}

/// The rows of the agents in a state, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_rows_in(
    crowd: *const MobmindCrowd,
    state: *const c_char,
    buffer: *mut u32,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let buffer = Buffer::new(buffer, capacity, count)?;
        let agents = crowd.agents_in(text(state, "state")?)?;
        buffer.fill(agents.map(|agent| agent.row() as u32))
    })
}

/// Sets where the seeds of agents spawned from now on come from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_set_seed(
    crowd: *mut MobmindCrowd,
    seed: u64,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        crowd.set_seed(seed);
        Ok(())
    })
}

/// Overrides a param for this crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_set_param(
    crowd: *mut MobmindCrowd,
    param: *const c_char,
    value: MobmindValue,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        Ok(crowd.set_param(text(param, "param")?, value.checked()?)?)
    })
}

/// A param's value in this crowd.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_get_param(
    crowd: *const MobmindCrowd,
    param: *const c_char,
    value: *mut MobmindValue,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let out = Out::new(value, "value")?;
        let param = crowd.brain().param_info(text(param, "param")?)?;
        let value = crowd.param(param.id())?;
        out.put(MobmindValue::narrow(
            param.name(),
            value,
            param.value_type(),
        )?)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_that_panicked_refuses_every_later_call() {
        let brain = mobmind::Brain::from_toml("[state.idle]").unwrap();
        let mut crowd = MobmindCrowd::from(Role::Authority(Box::new(Crowd::new(&brain))));
        // SAFETY: the handle is live throughout.
        let statuses = unsafe {
            [
                mobmind_crowd_step(&mut crowd, 0.1),
                change(&mut crowd, |_| panic!("half-way")),
                mobmind_crowd_step(&mut crowd, 0.1),
                read(&crowd, |_, _| Ok(())),
            ]
        };
        assert_eq!(statuses[0], MobmindStatus::Ok);
        assert_eq!(statuses[1..], [MobmindStatus::Panic; 3]);
    }
}
