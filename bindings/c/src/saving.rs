//! Snapshots, and swapping the brain.

use std::ffi::c_char;

use mobmind::{AgentId, Snapshot};

use crate::brain::MobmindBrain;
use crate::crowd::{MobmindCrowd, Role, change, read};
use crate::pointer::{Buffer, Out, shared, slice};
use crate::status::{MobmindStatus, Outcome};

unsafe fn decode(bytes: *const u8, length: usize) -> Outcome<Snapshot> {
    Snapshot::from_bytes(slice(bytes, length, "bytes")?)
        .map_err(|error| MobmindStatus::BadData.because(error))
}

/// Saves all that shapes the crowd's future, as bytes that are the same on every platform.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_snapshot(
    crowd: *const MobmindCrowd,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Buffer::new(buffer, capacity, count)?.copy(&crowd.snapshot().to_bytes())
    })
}

/// Puts a crowd back to a snapshot, which may be of another version of its brain. Ids are as they
/// were then. It runs no actions and logs nothing. Agents that it also has keep their bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_restore(
    crowd: *mut MobmindCrowd,
    bytes: *const u8,
    length: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.migration = handle
            .role
            .authority()?
            .restore(&decode(bytes, length)?)?
            .to_string();
        // A later agent may get the id of one that is gone.
        for agent in Vec::from_iter(handle.bodies.iter().map(|it| it.0)) {
            if !handle.role.view().contains(agent) {
                handle.bodies.remove(agent);
            }
        }
        Ok(())
    })
}

/// Saves one agent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_save(
    crowd: *const MobmindCrowd,
    agent: u64,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let saved = crowd.save_agent(AgentId::from_bits(agent))?;
        Buffer::new(buffer, capacity, count)?.copy(&saved.to_bytes())
    })
}

/// Adds an agent as `mobmind_agent_save` left it, under a new id. It logs no entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_spawn_saved(
    crowd: *mut MobmindCrowd,
    bytes: *const u8,
    length: usize,
    agent: *mut u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let out = Out::new(agent, "agent")?;
        let (agent, migration) = handle
            .role
            .authority()?
            .spawn_saved(&decode(bytes, length)?)?;
        handle.migration = migration.to_string();
        out.put(agent.to_bits())
    })
}

/// A hash of the crowd's whole state, for finding where two runs part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_checksum(
    crowd: *const MobmindCrowd,
    checksum: *mut u64,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Out::new(checksum, "checksum")?.put(crowd.checksum())
    })
}

/// Swaps in another version of the brain, keeping states, variables and timers by name. When an
/// authority reloads, its replicas must too, before they take its next delta.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_reload(
    crowd: *mut MobmindCrowd,
    brain: *const MobmindBrain,
) -> MobmindStatus {
    change(crowd, |handle| {
        let brain = &shared(brain, "brain")?.brain;
        let migration = match &mut handle.role {
            Role::Replica(replica) => replica.reload(brain),
            role => role.authority()?.reload(brain),
        };
        handle.migration = migration.to_string();
        handle.names.learn(brain);
        // Its readings are those of the old brain.
        handle.newborn = None;
        Ok(())
    })
}

/// What the last reload or restore had to drop or move, a line for each thing; often empty.
/// `count` includes the closing NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_migration(
    crowd: *const MobmindCrowd,
    buffer: *mut c_char,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        Buffer::new(buffer, capacity, count)?.write_text(&handle.migration)
    })
}
