//! The log, out in one call.

use mobmind::{AgentId, Entries, What};

use crate::crowd::{MobmindCrowd, Role, change};
use crate::names::Names;
use crate::payloads::Payloads;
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
fn kind_of(what: What) -> MobmindKind {
    match what {
        What::Spawn => MobmindKind::Spawn,
        What::Despawn => MobmindKind::Despawn,
        What::Restart => MobmindKind::Restart,
        What::TaskStart(_) => MobmindKind::TaskStart,
        What::TaskCancel(_) => MobmindKind::TaskCancel,
        What::Exit(_) => MobmindKind::Exit,
        What::Enter(_) => MobmindKind::Enter,
        What::Suspend(_) => MobmindKind::Suspend,
        What::Return(_) => MobmindKind::Return,
        What::Cue(_) => MobmindKind::Cue,
        _ => MobmindKind::Transition,
    }
}

#[inline]
fn name_of(what: What, names: &Names) -> MobmindName {
    names.name(match what {
        What::Exit(state) | What::Enter(state) | What::Suspend(state) | What::Return(state) => {
            names.state(state)
        }
        What::TaskStart(task) | What::TaskCancel(task) => names.task(task),
        What::Cue(cue) => names.cue(cue),
        _ => 0,
    })
}

/// Writes the entries of the kinds that are wanted, and says how many there are.
#[inline]
fn describe(
    log: Entries<'_>,
    kinds: u32,
    names: &Names,
    payloads: &mut Payloads,
    buffer: &Buffer<MobmindEntry>,
) -> usize {
    let (count, _) = log.fold(
        (0, None),
        #[inline(always)]
        |(count, late), entry| {
            let is_entry = matches!(entry.what, What::Enter(_) | What::TaskStart(_));
            let late = match is_entry {
                true => late,
                false => matches!(entry.what, What::CatchUp).then_some(entry.agent),
            };
            let kind = kind_of(entry.what);
            if kinds & (1 << kind as u32) == 0 {
                return (count, late);
            }
            let mut plain = MobmindEntry::new(entry.agent, kind, name_of(entry.what, names));
            plain.catching_up = is_entry && late == Some(entry.agent);
            buffer.offer(count, payloads.attach(plain, entry.ticket, entry.args));
            (count + 1, late)
        },
    );
    count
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
    mobmind_crowd_read_log_of(crowd, u32::MAX, buffer, capacity, count)
}

/// Like `mobmind_crowd_read_log`, but faster, as it drops the entries whose kinds are not wanted.
/// `kinds` has a bit for each that is: `1u << MOBMIND_KIND_ENTER | 1u << MOBMIND_KIND_CUE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_read_log_of(
    crowd: *mut MobmindCrowd,
    kinds: u32,
    buffer: *mut MobmindEntry,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        let buffer = Buffer::new(buffer, capacity, count)?;
        if let Role::Playback {
            log_is_read: true, ..
        } = handle.role
        {
            return buffer.require(0);
        }
        let (crowd, names) = (handle.role.view(), &handle.names);
        // If the payloads grow they move, so it starts again. Measuring them first costs every call a pass.
        loop {
            let room = handle.payloads.reset(0);
            let needed = describe(crowd.log(), kinds, names, &mut handle.payloads, &buffer);
            if handle.payloads.len() <= room {
                buffer.require(needed)?;
                return clear(&mut handle.role);
            }
        }
    })
}

/// Empties the log without reading it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_clear_log(crowd: *mut MobmindCrowd) -> MobmindStatus {
    change(crowd, |handle| clear(&mut handle.role))
}
