//! Squads, which span crowds.

use std::collections::{BTreeSet, HashSet};
use std::ffi::c_char;

use mobmind::{AgentId, Squads, Symbol, Value};

use crate::crowd::{MobmindCrowd, change_all, decide, read};
use crate::pointer::{self, Buffer, Out, exclusive, shared, slice, text};
use crate::queries::ask;
use crate::status::{MobmindStatus, guard};
use crate::typed::{MobmindEntityChange, mapping};
use crate::value::{Given, MobmindAny, c_text};

/// All the squads of a game: their tokens and shared variables. One thread at a time may use it.
pub struct MobmindSquads(Squads);

/// Makes a game's squads. Each comes to be when it is first named.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_new(squads: *mut *mut MobmindSquads) -> MobmindStatus {
    guard(|| Out::for_handle(squads, "squads")?.give(MobmindSquads(Squads::new())))
}

/// Frees them. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_free(squads: *mut MobmindSquads) {
    pointer::free(squads);
}

/// Applies members' writes, hands out shared values and tokens and, if `with_events` is set,
/// delivers told events. Call it between steps with every crowd that has members, always in the same
/// order. `seconds` is the time since the last call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_update(
    squads: *mut MobmindSquads,
    seconds: f64,
    crowds: *const *mut MobmindCrowd,
    count: usize,
    with_events: bool,
) -> MobmindStatus {
    guard(|| {
        let (squads, crowds) = (
            exclusive(squads, "squads")?,
            slice(crowds, count, "crowds")?,
        );
        if HashSet::<_>::from_iter(crowds).len() < count {
            return Err(MobmindStatus::BadArgument.because("`crowds` has one crowd twice"));
        }
        change_all(crowds, |crowds| {
            Ok(match with_events {
                true => squads.0.update(seconds, crowds),
                false => squads.0.share(seconds, crowds),
            }?)
        })
    })
}

/// Sets how many of a token a squad has; if `count` is negative, as many as its brains say.
/// Lowering it takes none from those who hold them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_set_token_count(
    squads: *mut MobmindSquads,
    squad: *const c_char,
    token: *const c_char,
    count: i32,
) -> MobmindStatus {
    guard(|| {
        let (squad, token) = (text(squad, "squad")?, text(token, "token")?);
        let squads = exclusive(squads, "squads")?;
        squads
            .0
            .set_token_count(squad, token, count.try_into().ok());
        Ok(())
    })
}

/// Stores a shared variable. Members that can hold the value get it at the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_set(
    squads: *mut MobmindSquads,
    squad: *const c_char,
    variable: *const c_char,
    value: MobmindAny,
) -> MobmindStatus {
    guard(|| {
        let (squad, variable) = (text(squad, "squad")?, text(variable, "variable")?);
        let squads = exclusive(squads, "squads")?;
        squads.0.set(squad, variable, value.checked()?);
        Ok(())
    })
}

/// A shared variable. It is none until a member or the game has written it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_get(
    squads: *const MobmindSquads,
    squad: *const c_char,
    variable: *const c_char,
    value: *mut MobmindAny,
) -> MobmindStatus {
    guard(|| {
        let (squad, variable) = (text(squad, "squad")?, text(variable, "variable")?);
        let found = shared(squads, "squads")?.0.get(squad, variable);
        Out::new(value, "value")?.put(found.unwrap_or(Value::None).into())
    })
}

/// Like `mobmind_agent_goto`, which refuses a member's goto to a state that claims a token. This
/// gives it the token, if one was free at the last update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_goto(
    squads: *mut MobmindSquads,
    crowd: *mut MobmindCrowd,
    agent: u64,
    state: *const c_char,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let (squads, state) = (exclusive(squads, "squads")?, text(state, "state")?);
        Ok(squads.0.goto(crowd, AgentId::from_bits(agent), state)?)
    })
}

/// Saves the squads. Keep these bytes with the snapshots of their crowds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_snapshot(
    squads: *const MobmindSquads,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    guard(|| Buffer::new(buffer, capacity, count)?.copy(&shared(squads, "squads")?.0.to_bytes()))
}

/// Puts the squads back to a snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_restore(
    squads: *mut MobmindSquads,
    bytes: *const u8,
    length: usize,
) -> MobmindStatus {
    guard(|| {
        let squads = exclusive(squads, "squads")?;
        squads.0 = Squads::from_bytes(slice(bytes, length, "bytes")?)
            .map_err(|error| MobmindStatus::BadData.because(error))?;
        Ok(())
    })
}

/// Like `mobmind_crowd_entities`, for shared variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_entities(
    squads: *mut MobmindSquads,
    buffer: *mut u64,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    guard(|| {
        let (buffer, mut held) = (Buffer::new(buffer, capacity, count)?, BTreeSet::new());
        exclusive(squads, "squads")?.0.map_entities(|id| {
            held.insert(id);
            Some(id)
        });
        buffer.fill(held)
    })
}

/// Like `mobmind_crowd_change_entities`, for shared variables.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_squads_change_entities(
    squads: *mut MobmindSquads,
    changes: *const MobmindEntityChange,
    count: usize,
) -> MobmindStatus {
    guard(|| {
        let squads = exclusive(squads, "squads")?;
        squads
            .0
            .map_entities(mapping(slice(changes, count, "changes")?));
        Ok(())
    })
}

/// Whether the crowd's brain has tokens or shared variables, or tells events. If no brain of a game
/// does, there is no need for squads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_uses_squad(
    crowd: *const MobmindCrowd,
    uses: *mut bool,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Out::new(uses, "uses")?.put(crowd.brain().uses_squad())
    })
}

/// Puts an agent in the squad of this name, or with null, in none. If that is a change, its states
/// that hold a token fail. A member relies on `mobmind_squads_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_set_squad(
    crowd: *mut MobmindCrowd,
    agent: u64,
    squad: *const c_char,
) -> MobmindStatus {
    decide(crowd, |crowd| {
        let squad = pointer::optional_text(squad, "squad")?;
        Ok(crowd.set_squad(AgentId::from_bits(agent), squad)?)
    })
}

/// The name of an agent's squad, which lasts as long as the process; or null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_squad(
    crowd: *const MobmindCrowd,
    agent: u64,
    squad: *mut *const c_char,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let name = agent.squad().map(|name| c_text(Symbol::new(name)));
        Out::new(squad, "squad")?.put(name.unwrap_or(std::ptr::null()))
    })
}

/// Whether an agent holds a token.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_agent_holds_token(
    crowd: *const MobmindCrowd,
    agent: u64,
    token: *const c_char,
    held: *mut bool,
) -> MobmindStatus {
    ask(crowd, agent, |agent, _| {
        let token = text(token, "token")?;
        Out::new(held, "held")?.put(agent.tokens().any(|own| own == token))
    })
}
