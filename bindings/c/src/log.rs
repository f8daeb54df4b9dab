//! The log, out in one call.

use mobmind::{AgentId, What};

use crate::crowd::{MobmindCrowd, Role, change};
use crate::names::Names;
use crate::pointer::Buffer;
use crate::queries::MobmindName;
use crate::status::{MobmindStatus, Outcome};
use crate::value::MobmindValue;

/// What an entry says. Later versions may add kinds, so ignore those that you do not know.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum MobmindKind {
    /// No hook is due.
    None = 0,
    /// The agent was spawned. Its first entries follow.
    Spawn = 1,
    /// The agent was despawned.
    Despawn = 2,
    /// It left a state.
    Exit = 3,
    /// It entered a state.
    Enter = 4,
    /// A state was put aside by an interrupt.
    Suspend = 5,
    /// A suspended state is active again.
    Return = 6,
    /// It emitted a cue.
    Cue = 7,
    /// It took a transition, was moved, or caught up. Only in the log, between exits and entries.
    Transition = 8,
    /// A watched state is active after a step. Only a hook.
    Update = 9,
    /// A request was refused or cut off, as the status says. Only a hook.
    Failed = 10,
    /// It was restarted. This stands between its exits and its entries.
    Restart = 11,
    /// It started a task. The payload has the arguments, and `mobmind_entry_ticket` the ticket.
    TaskStart = 12,
    /// It no longer wants a task that was running.
    TaskCancel = 13,
}

/// One thing that happened to an agent.
#[repr(C)]
pub struct MobmindEntry {
    /// Whom it happened to.
    pub agent: u64,
    /// The state, the cue or the task; for other kinds, empty.
    pub name: MobmindName,
    /// A cue's values, or a task's arguments. They last until the log or a hook is next read.
    pub payload: *const MobmindValue,
    /// How many values there are.
    pub payload_count: u32,
    /// What happened.
    pub kind: MobmindKind,
    /// The agent's index in the columns.
    pub row: u32,
    /// A replica is only now entering a state or starting a task that its authority did earlier.
    pub catching_up: bool,
}

impl MobmindEntry {
    #[inline]
    pub(crate) fn new(agent: AgentId, kind: MobmindKind, name: MobmindName) -> Self {
        Self {
            agent: agent.to_bits(),
            name,
            payload: std::ptr::null(),
            payload_count: 0,
            kind,
            row: agent.row() as u32,
            catching_up: false,
        }
    }
}

#[inline]
fn describe(what: What, names: &Names) -> (MobmindKind, u32) {
    match what {
        What::Spawn => (MobmindKind::Spawn, 0),
        What::Despawn => (MobmindKind::Despawn, 0),
        What::Restart => (MobmindKind::Restart, 0),
        What::TaskStart(task) => (MobmindKind::TaskStart, names.task(task)),
        What::TaskCancel(task) => (MobmindKind::TaskCancel, names.task(task)),
        What::Exit(state) => (MobmindKind::Exit, names.state(state)),
        What::Enter(state) => (MobmindKind::Enter, names.state(state)),
        What::Suspend(state) => (MobmindKind::Suspend, names.state(state)),
        What::Return(state) => (MobmindKind::Return, names.state(state)),
        What::Cue(cue) => (MobmindKind::Cue, names.cue(cue)),
        _ => (MobmindKind::Transition, 0),
    }
}

fn clear(role: &mut Role) -> Outcome {
    match role {
        Role::Authority(crowd) => crowd.clear_log(),
        Role::Replica(replica) => replica.clear_log(),
        Role::Playback { log_is_read, .. } => *log_is_read = true,
    }
    Ok(())
}

/// Moves the whole log, oldest first, into `buffer`. If that is too short, the log stays as it is.
/// It grows until it is read or cleared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_read_log(
    crowd: *mut MobmindCrowd,
    buffer: *mut MobmindEntry,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    change(
        crowd,
        |MobmindCrowd {
             role,
             names,
             payloads,
             ..
         }| {
            let buffer = Buffer::new(buffer, capacity, count)?;
            if let Role::Playback {
                log_is_read: true, ..
            } = role
            {
                return buffer.require(0);
            }
            let crowd = role.view();
            let has_payloads = crowd.brain().cues().any(|cue| cue.fields().len() > 0)
                || crowd.brain().tasks().len() > 0;
            payloads.reset(match has_payloads {
                true => crowd
                    .log()
                    .map(|entry| entry.args.len() + usize::from(entry.ticket.is_some()))
                    .sum(),
                false => 0,
            });
            let mut late = None;
            buffer.fill(crowd.log().map(|entry| {
                let is_entry = matches!(entry.what, What::Enter(_) | What::TaskStart(_));
                if !is_entry {
                    late = (entry.what == What::CatchUp).then_some(entry.agent);
                }
                let (kind, id) = describe(entry.what, names);
                let plain = MobmindEntry::new(entry.agent, kind, names.name(id));
                MobmindEntry {
                    catching_up: is_entry && late == Some(entry.agent),
                    ..payloads.attach(plain, entry.ticket, entry.args)
                }
            }))?;
            clear(role)
        },
    )
}

/// Empties the log without reading it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_clear_log(crowd: *mut MobmindCrowd) -> MobmindStatus {
    change(crowd, |handle| clear(&mut handle.role))
}
