//! The `MobCrowd` class.

mod bodies;
mod columns;
mod flock;
mod horde;
mod tasks;

use std::cell::Cell;
use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Agent, AgentId, Crowd, Request, SpawnOptions, What};

pub use self::flock::make_noise;
use self::horde::Horde;
use crate::brain::MobBrain;
use crate::convert::{self, Optional, from_value_in, to_seed, to_value_for};
use crate::report::{self, Outcome};
use crate::{query, squad};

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
    /// Whether points come back as Vector2s, rather than Vector3s.
    #[var]
    is_2d: bool,
    /// Half the width of the bodies that `spawn_at` makes. With 0, 16 pixels or half a metre.
    #[var]
    body_radius: f32,
    /// Their speed in a move that gives none. With 0, eight radii a second.
    #[var]
    body_speed: f32,
    /// The seconds that `play` waits for each animation, by name. Any other takes no time.
    #[var]
    animation_lengths: VarDictionary,
    ray_world: Option<InstanceId>,
    ray_mask: u32,
    horde: Option<Horde>,
    /// What `fill_multimesh` last wrote, so that the next needs no new memory.
    transforms: PackedFloat32Array,
    /// The squads' round in which it was last stepped.
    round: Rc<Cell<u64>>,
    is_enlisted: bool,
    base: Base<RefCounted>,
}

fn id(agent: i64) -> AgentId {
    AgentId::from_bits(agent as u64)
}

fn spawn(crowd: &mut Crowd, mut options: SpawnOptions, seed: i64) -> Outcome<i64> {
    if crowd.brain().uses_squad() && godot::init::is_main_thread() {
        options = options.squad("");
    }
    let spawned = match options == SpawnOptions::new() {
        true => crowd.spawn_seeded(to_seed(seed)),
        false => crowd.spawn_as(&options.seed(to_seed(seed))),
    };
    Ok(query::spawned(spawned, || PLACE.into())?.to_bits() as i64)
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
        self.with_crowd(|crowd| spawn(crowd, SpawnOptions::new(), random_seed))
    }

    /// Adds an agent with variables and params of its own, by name, from before its first entry.
    #[func]
    fn spawn_with(&mut self, values: AnyDictionary, #[opt(default = -1)] random_seed: i64) -> i64 {
        self.with_crowd(|crowd| {
            let mut options = SpawnOptions::new();
            for (name, value) in values.iter_shared() {
                options = match crowd.brain().param_info(&name.to_string()) {
                    Ok(param) => options.tune(param.id(), to_value_for(param, &value)?),
                    Err(_) => {
                        let var = crowd.brain().var_info(&name.to_string())?;
                        options.set(var.id(), to_value_for(var, &value)?)
                    }
                };
            }
            spawn(crowd, options, random_seed)
        })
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
                .map(|offset| {
                    spawn(
                        crowd,
                        SpawnOptions::new(),
                        first.wrapping_add(offset) & i64::MAX,
                    )
                })
                .collect()
        })
    }

    /// Removes an agent. It leaves no states, and runs no actions.
    #[func]
    fn despawn(&mut self, agent: i64) {
        self.with(|horde| {
            horde.drop_body(id(agent));
            Ok(horde.crowd.despawn(id(agent))?)
        });
    }

    /// Exits all of an agent's states, with their actions, and removes it. `get_log` has the exits.
    #[func]
    fn retire(&mut self, agent: i64) {
        self.with(|horde| {
            horde.forget_freed_entities(id(agent));
            horde.drop_body(id(agent));
            Ok(horde.crowd.retire(id(agent))?)
        });
    }

    /// Exits all of an agent's states, forgets its variables and timers, and enters as at its spawn.
    /// Its id, tuning and time scale stay.
    #[func]
    fn restart(&mut self, agent: i64) {
        self.with_agent(agent, |crowd| Ok(crowd.restart(id(agent))?));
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
        self.rows() as i64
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
    #[func(gd_self)]
    fn step(mut this: Gd<Self>, delta: f64) {
        // Asked here too, since each `bind` takes a lock.
        if squad::are_in_use() {
            let round = this.bind().round.clone();
            squad::before_step(&round, delta);
        }
        let mut this = this.bind_mut();
        let mut around = this.surroundings();
        this.with(|horde| horde.step(delta, &mut around));
    }

    /// Sets a variable for every row: numbers from a `PackedFloat32Array` (or 64-bit, or ints),
    /// flags from a `PackedByteArray`, or any type from an Array or a packed array of it. Its size must be `row_count`.
    #[func]
    fn set_column(&mut self, name: StringName, values: Variant) {
        self.with_crowd(|crowd| columns::set(crowd, &name.to_string(), &values));
    }

    /// A variable for every row: a `PackedFloat32Array` of numbers, a `PackedByteArray` of flags, a
    /// `PackedInt32Array` of ints, or else an Array.
    #[func]
    fn get_column(&mut self, name: StringName) -> Variant {
        let is_2d = self.is_2d;
        self.with_crowd(|crowd| columns::get(crowd, &name.to_string(), is_2d))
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

    /// All that happened, in order. Each entry has `agent`, `what` (`spawn`, `despawn`, `restart`,
    /// `enter`, `exit`, `suspend`, `return`, `emit`, or a task's `start` or `cancel`), a `name`,
    /// `args`, and for a task its `ticket`.
    #[func]
    fn get_log(&mut self) -> Array<VarDictionary> {
        let is_2d = self.is_2d;
        self.with(|horde| Ok(horde.log(is_2d)))
    }

    /// Stores one agent's variable, as `MobMind.set_var` does.
    #[func]
    fn set_var(&mut self, agent: i64, name: StringName, value: Variant) {
        self.with_crowd(|crowd| {
            let var = crowd.brain().var_info(&name.to_string())?;
            Ok(crowd.set(id(agent), var.id(), to_value_for(var, &value)?)?)
        });
    }

    /// One agent's variable.
    #[func]
    fn get_var(&mut self, agent: i64, name: StringName) -> Variant {
        let is_2d = self.is_2d;
        self.read(agent, |agent| {
            Ok(from_value_in(agent.get(&name.to_string())?, is_2d))
        })
    }

    /// One agent's `one_of` variable or param, as a value of an enum with the same names in order.
    #[func]
    fn get_enum(&mut self, agent: i64, name: StringName) -> i64 {
        self.read(agent, |agent| {
            convert::choice_index(agent, &name.to_string()).map(Some)
        })
        .unwrap_or(-1)
    }

    /// Overrides a param for this crowd alone.
    #[func]
    fn set_param(&mut self, name: StringName, value: Variant) {
        self.with_crowd(|crowd| {
            let param = crowd.brain().param_info(&name.to_string())?;
            Ok(crowd.set_param(param.id(), to_value_for(param, &value)?)?)
        });
    }

    /// A param's value in this crowd, or for one `agent` if that is given.
    #[func]
    fn get_param(&mut self, name: StringName, #[opt(default = 0)] agent: i64) -> Variant {
        let (name, is_2d) = (name.to_string(), self.is_2d);
        self.with_crowd(|crowd| {
            let value = match agent {
                0 => crowd.param(&name)?,
                _ => crowd.agent(id(agent))?.param(&name)?,
            };
            Ok(from_value_in(value, is_2d))
        })
    }

    /// Overrides a param for one agent alone. With `null`, the crowd's value applies again.
    #[func]
    fn tune(&mut self, agent: i64, name: StringName, value: Variant) {
        self.with_crowd(|crowd| {
            let param = crowd.brain().param_info(&name.to_string())?;
            Ok(match value.is_nil() {
                true => crowd.untune(id(agent), param.id()),
                false => crowd.tune(id(agent), param.id(), to_value_for(param, &value)?),
            }?)
        });
    }

    /// Puts an agent in a squad, with the minds and agents of the same name. Agents of a brain that uses
    /// squads begin in the squad `""`. Such a crowd must be used on the main thread.
    #[func]
    fn set_squad(&mut self, agent: i64, squad: String) {
        squad::enlist(self.base().instance_id());
        self.with_agent(agent, |crowd| Ok(crowd.set_squad(id(agent), Some(&squad))?));
    }

    /// Sets the rate of one agent's clock, from 0 to 1,000.
    #[func]
    fn set_time_scale(&mut self, agent: i64, scale: f32) {
        self.with_crowd(|crowd| Ok(crowd.set_time_scale(id(agent), scale)?));
    }

    /// The rate of one agent's clock.
    #[func]
    fn get_time_scale(&mut self, agent: i64) -> f32 {
        self.read(agent, |agent| Ok(agent.time_scale()))
    }

    /// Sends one agent an event, with a payload as for `MobMind.send`.
    #[func]
    fn send(
        &mut self,
        agent: i64,
        event: StringName,
        #[opt(default = Optional::default())] args: Optional,
    ) {
        self.with_agent(agent, |crowd| {
            match query::send_request(crowd.brain(), &event, &args.0, || PLACE.into())? {
                Request::Send(event, payload) => Ok(crowd.send_with(id(agent), event, &payload)?),
                _ => Ok(crowd.send(id(agent), &event.to_string())?),
            }
        });
    }

    /// Moves one agent to a state, unless that is active.
    #[func]
    fn switch_to(&mut self, agent: i64, state: StringName) {
        self.with_agent(
            agent,
            |crowd| Ok(crowd.goto(id(agent), &state.to_string())?),
        );
    }

    /// Like `switch_to`, but leaves an active state and enters it again.
    #[func]
    fn reenter(&mut self, agent: i64, state: StringName) {
        self.with_agent(agent, |crowd| {
            Ok(crowd.reenter(id(agent), &state.to_string())?)
        });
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

    /// The whole crowd, ids included, as bytes for a save game. Entities are saved as their paths.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|horde| Ok(horde.save()))
    }

    /// Replaces all agents by those that `save` returned, and empties the log. A damaged save
    /// changes nothing and gives `false`.
    #[func]
    fn restore(&mut self, saved: PackedByteArray) -> bool {
        self.with(|horde| horde.restore(&saved).map(|()| true))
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
    pub fn crowd_mut(&mut self) -> Option<&mut Crowd> {
        Some(&mut self.horde.as_mut()?.crowd)
    }

    fn rows(&self) -> usize {
        self.horde.as_ref().map_or(0, |horde| horde.crowd.rows())
    }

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
        let answer = report::or_blank(self.horde().and_then(action), || PLACE.into());
        if !self.is_enlisted && self.horde.as_ref().is_some_and(|it| it.squad_use.is_some()) {
            self.is_enlisted = true;
            squad::enlist(self.base().instance_id());
        }
        answer
    }

    fn with_crowd<T: Default>(&mut self, action: impl FnOnce(&mut Crowd) -> Outcome<T>) -> T {
        self.with(|horde| action(&mut horde.crowd))
    }

    fn with_agent<T: Default>(
        &mut self,
        agent: i64,
        action: impl FnOnce(&mut Crowd) -> Outcome<T>,
    ) -> T {
        self.with(|horde| {
            horde.forget_freed_entities(id(agent));
            action(&mut horde.crowd)
        })
    }

    fn read<T: Default>(&mut self, agent: i64, read: impl FnOnce(Agent<'_>) -> Outcome<T>) -> T {
        self.with_agent(agent, |crowd| read(crowd.agent(id(agent))?))
    }
}
