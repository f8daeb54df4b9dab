//! The `MobCrowd` class.

mod columns;
mod horde;

use godot::prelude::*;
use mobmind::{Agent, AgentId, Crowd, Request, What};

use self::horde::Horde;
use crate::brain::MobBrain;
use crate::convert::{Optional, from_value, to_seed, to_value_of};
use crate::query;
use crate::report::{self, Outcome};

const PLACE: &str = "MobCrowd";
const MOST_AT_ONCE: i64 = 1 << 24;

/// Thousands of agents that share a brain and have no nodes, as for a `MultiMesh`.
///
/// An agent has an id, which is never used again, and a row, which is its index in every column and
/// is taken over by a later agent once it is despawned. Each frame, write the inputs as columns,
/// call `step`, and read what happened.
///
/// ```gdscript
/// crowd.set_column("distance", distances)
/// crowd.step(delta)
/// for row: int in crowd.rows_entered("dash"):
///     velocities[row] = headings[row] * 400.0
/// ```
///
/// `rows_entered`, `rows_exited`, `rows_cued` and `get_log` tell of the last step, and of the calls
/// between it and the step before. So reading them after each step shows everything once.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct MobCrowd {
    /// What the agents run. Changing it empties the crowd.
    #[var(set)]
    brain: Option<Gd<MobBrain>>,
    horde: Option<Horde>,
}

fn id(agent: i64) -> AgentId {
    AgentId::from_bits(agent as u64)
}

fn spawn(crowd: &mut Crowd, seed: i64) -> Outcome<i64> {
    Ok(query::spawned(crowd.spawn_seeded(to_seed(seed)), || PLACE.into())?.to_bits() as i64)
}

#[godot_api]
impl MobCrowd {
    #[func]
    fn set_brain(&mut self, brain: Option<Gd<MobBrain>>) {
        if self.brain != brain {
            (self.brain, self.horde) = (brain, None);
        }
    }

    /// Adds an agent and returns its id. With a `random_seed` of -1, one is drawn with `randi()`.
    #[func]
    fn spawn(&mut self, #[opt(default = -1)] random_seed: i64) -> i64 {
        self.with_crowd(|crowd| spawn(crowd, random_seed))
    }

    /// Adds agents, with seeds that count up from `random_seed`, and returns their ids.
    #[func]
    fn spawn_many(
        &mut self,
        count: i64,
        #[opt(default = -1)] random_seed: i64,
    ) -> PackedInt64Array {
        self.with_crowd(|crowd| {
            if !(0..=MOST_AT_ONCE - crowd.len() as i64).contains(&count) {
                return Err(format!(
                    "cannot spawn {count}: a crowd holds at most {MOST_AT_ONCE} agents"
                )
                .into());
            }
            let first = to_seed(random_seed) as i64;
            (0..count)
                .map(|offset| spawn(crowd, first.wrapping_add(offset) & i64::MAX))
                .collect()
        })
    }

    /// Removes an agent. It leaves no states, and runs no actions.
    #[func]
    fn despawn(&mut self, agent: i64) {
        self.with_crowd(|crowd| Ok(crowd.despawn(id(agent))?));
    }

    /// Whether this id is that of a living agent.
    #[func]
    fn has(&self, agent: i64) -> bool {
        self.horde
            .as_ref()
            .is_some_and(|horde| horde.crowd.contains(id(agent)))
    }

    /// The number of living agents.
    #[func]
    fn size(&self) -> i64 {
        self.horde
            .as_ref()
            .map_or(0, |horde| horde.crowd.len() as i64)
    }

    /// The length of every column. It is above `size` while some rows are vacant.
    #[func]
    fn row_count(&self) -> i64 {
        self.horde
            .as_ref()
            .map_or(0, |horde| horde.crowd.rows() as i64)
    }

    /// An agent's index in the columns, or -1 with an error if it is gone.
    #[func]
    fn row_of(&mut self, agent: i64) -> i64 {
        self.read(agent, |agent| Ok(Some(agent.id().row() as i64)))
            .unwrap_or(-1)
    }

    /// The id of the agent in a row, or 0 if there is none.
    #[func]
    fn agent_at(&self, row: i64) -> i64 {
        let agent = self
            .horde
            .as_ref()
            .and_then(|it| it.crowd.agent_at(row.try_into().ok()?));
        agent.map_or(0, |agent| agent.to_bits() as i64)
    }

    /// Advances every agent that is not paused by `delta` seconds.
    #[func]
    fn step(&mut self, delta: f64) {
        self.with(|horde| horde.step(delta));
    }

    /// Sets a variable for every row: numbers from a `PackedFloat32Array` (or 64-bit, or ints),
    /// flags from a `PackedByteArray`, or either from an Array. Its size must be `row_count`.
    #[func]
    fn set_column(&mut self, name: StringName, values: Variant) {
        self.with_crowd(|crowd| columns::set(crowd, &name.to_string(), &values));
    }

    /// A variable for every row: a `PackedFloat32Array` of numbers or a `PackedByteArray` of flags.
    #[func]
    fn get_column(&mut self, name: StringName) -> Variant {
        self.with_crowd(|crowd| columns::get(crowd, &name.to_string()))
    }

    /// Each row's current state, as an index into the brain's `get_states`. -1 for a vacant row.
    #[func]
    fn get_state_column(&mut self) -> PackedInt32Array {
        self.with_crowd(|crowd| {
            Ok(columns::per_row(crowd, -1, |it| it.leaf().index() as i32 - 1).into())
        })
    }

    /// Each row's seconds in its current state.
    #[func]
    fn get_time_column(&mut self) -> PackedFloat32Array {
        self.with_crowd(|crowd| Ok(columns::per_row(crowd, 0.0, |it| state_time(it) as f32).into()))
    }

    /// The rows of the agents that are in a state.
    #[func]
    fn rows_in(&mut self, state: StringName) -> PackedInt32Array {
        self.with_crowd(|crowd| {
            let rows: Vec<_> = crowd
                .agents_in(&state.to_string())?
                .map(|it| it.row() as i32)
                .collect();
            Ok(rows.into())
        })
    }

    /// The rows of the living agents that entered a state, once for each entry.
    #[func]
    fn rows_entered(&mut self, state: StringName) -> PackedInt32Array {
        self.with(|it| Ok(it.rows_where(What::Enter(it.crowd.brain().state(&state.to_string())?))))
    }

    /// The rows of the living agents that left a state, once for each exit.
    #[func]
    fn rows_exited(&mut self, state: StringName) -> PackedInt32Array {
        self.with(|it| Ok(it.rows_where(What::Exit(it.crowd.brain().state(&state.to_string())?))))
    }

    /// The rows of the living agents that emitted a cue. `get_log` has the payloads.
    #[func]
    fn rows_cued(&mut self, cue: StringName) -> PackedInt32Array {
        self.with(|it| Ok(it.rows_where(What::Cue(it.crowd.brain().cue(&cue.to_string())?))))
    }

    /// All that happened, in order. Each entry has `agent`, `what` (`spawn`, `despawn`, `enter`,
    /// `exit`, `suspend`, `return` or `emit`), the `name` of the state or cue, and a cue's `args`.
    #[func]
    fn get_log(&mut self) -> Array<VarDictionary> {
        self.with(|horde| Ok(horde.log()))
    }

    /// Stores a number or a bool in one agent's variable.
    #[func]
    fn set_var(&mut self, agent: i64, name: StringName, value: Variant) {
        self.with_crowd(|crowd| {
            Ok(crowd.set(id(agent), &name.to_string(), to_value_of(&name, &value)?)?)
        });
    }

    /// One agent's variable.
    #[func]
    fn get_var(&mut self, agent: i64, name: StringName) -> Variant {
        self.read(agent, |agent| Ok(from_value(agent.get(&name.to_string())?)))
    }

    /// Overrides a param for this crowd alone.
    #[func]
    fn set_param(&mut self, name: StringName, value: Variant) {
        self.with_crowd(|crowd| {
            Ok(crowd.set_param(&name.to_string(), to_value_of(&name, &value)?)?)
        });
    }

    /// A param's value in this crowd.
    #[func]
    fn get_param(&mut self, name: StringName) -> Variant {
        self.with_crowd(|crowd| Ok(from_value(crowd.param(&name.to_string())?)))
    }

    /// Sends one agent an event, with a payload as for `MobMind.send`.
    #[func]
    fn send(
        &mut self,
        agent: i64,
        event: StringName,
        #[opt(default = Optional::default())] args: Optional,
    ) {
        self.with_crowd(|crowd| {
            match query::send_request(crowd.brain(), &event, &args.0, || PLACE.into())? {
                Request::Send(event, payload) => Ok(crowd.send_with(id(agent), event, &payload)?),
                _ => Ok(crowd.send(id(agent), &event.to_string())?),
            }
        });
    }

    /// Moves one agent to a state, unless that is active.
    #[func]
    fn switch_to(&mut self, agent: i64, state: StringName) {
        self.with_crowd(|crowd| Ok(crowd.goto(id(agent), &state.to_string())?));
    }

    /// Like `switch_to`, but leaves an active state and enters it again.
    #[func]
    fn reenter(&mut self, agent: i64, state: StringName) {
        self.with_crowd(|crowd| Ok(crowd.reenter(id(agent), &state.to_string())?));
    }

    /// Stops or restarts one agent's clock.
    #[func]
    fn set_paused(&mut self, agent: i64, paused: bool) {
        self.with_crowd(|crowd| {
            Ok(if paused {
                crowd.pause(id(agent))
            } else {
                crowd.unpause(id(agent))
            }?)
        });
    }

    /// Whether a state is active for an agent.
    #[func]
    fn is_in(&mut self, agent: i64, state: StringName) -> bool {
        self.read(agent, |agent| {
            Ok(agent.is_in(agent.brain().state(&state.to_string())?))
        })
    }

    /// The full path of an agent's innermost active state; with parallel regions, that of the first.
    #[func]
    fn current_state(&mut self, agent: i64) -> GString {
        self.read(agent, |agent| Ok(query::current_state(agent)))
    }

    /// The seconds that an agent has spent in its current state.
    #[func]
    fn state_time(&mut self, agent: i64) -> f64 {
        self.read(agent, |agent| Ok(state_time(agent)))
    }

    /// Whether any of an agent's active states has this tag.
    #[func]
    fn has_tag(&mut self, agent: i64, tag: StringName) -> bool {
        self.with(|it| {
            Ok(it
                .slips
                .has_tag(it.crowd.agent(id(agent))?, &tag, || PLACE.into()))
        })
    }

    /// An entry of an active state's `data`, a child's before its parent's; or else `fallback`.
    #[func]
    fn get_data(
        &mut self,
        agent: i64,
        key: StringName,
        #[opt(default = Optional::default())] fallback: Optional,
    ) -> Variant {
        self.with(|it| {
            Ok(it
                .slips
                .data(it.crowd.agent(id(agent))?, &key, || PLACE.into()))
        })
        .unwrap_or(fallback.0)
    }

    /// Whether an agent has reached a top-level final state.
    #[func]
    fn is_finished(&mut self, agent: i64) -> bool {
        self.read(agent, |agent| Ok(agent.is_finished()))
    }

    /// Explains what stops each transition to a state right now.
    #[func]
    fn why_not(&mut self, agent: i64, state: StringName) -> GString {
        self.read(agent, |agent| {
            query::why_not(agent, agent.brain().state(&state.to_string())?)
        })
    }

    /// Explains what would stop each transition on an event right now.
    #[func]
    fn why_not_event(
        &mut self,
        agent: i64,
        event: StringName,
        #[opt(default = Optional::default())] args: Optional,
    ) -> GString {
        self.read(agent, |agent| query::why_not_event(agent, &event, &args.0))
    }

    /// The whole crowd, ids included, as bytes for a save game.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with_crowd(|crowd| Ok(crowd.snapshot().to_bytes().into()))
    }

    /// Replaces all agents by those that `save` returned, and empties the log. A damaged save
    /// changes nothing and gives `false`.
    #[func]
    fn restore(&mut self, saved: PackedByteArray) -> bool {
        self.with(|horde| {
            horde.crowd.restore(&query::snapshot(&saved)?)?;
            horde.crowd.clear_log();
            horde.take_log();
            Ok(true)
        })
    }

    /// Records to a file for `mobmind inspect`, until `stop_recording`, the end of this crowd, or
    /// `max_bytes` if that is above 0.
    #[func]
    fn start_recording(&mut self, path: GString, #[opt(default = 0)] max_bytes: i64) -> bool {
        self.with(|horde| {
            horde
                .tape
                .start(&mut horde.crowd, &path, max_bytes)
                .map(|()| true)
        })
    }

    /// Finishes the recording.
    #[func]
    fn stop_recording(&mut self) {
        if let Some(horde) = &mut self.horde {
            horde.tape.stop(&mut horde.crowd);
        }
    }
}

fn state_time(agent: Agent<'_>) -> f64 {
    agent.time_in(agent.leaf()).unwrap_or(0.0)
}

impl MobCrowd {
    fn horde(&mut self) -> Outcome<&mut Horde> {
        let horde = match &mut self.horde {
            Some(horde) => horde,
            vacant => vacant.insert(Horde::new(
                self.brain.as_ref().ok_or("set its `brain` first")?,
            )?),
        };
        horde.refresh();
        Ok(horde)
    }

    fn with<T: Default>(&mut self, action: impl FnOnce(&mut Horde) -> Outcome<T>) -> T {
        report::or_blank(self.horde().and_then(action), || PLACE.into())
    }

    fn with_crowd<T: Default>(&mut self, action: impl FnOnce(&mut Crowd) -> Outcome<T>) -> T {
        self.with(|horde| action(&mut horde.crowd))
    }

    fn read<T: Default>(&mut self, agent: i64, read: impl FnOnce(Agent<'_>) -> Outcome<T>) -> T {
        self.with_crowd(|crowd| read(crowd.agent(id(agent))?))
    }
}
