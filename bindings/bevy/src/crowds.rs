//! The resource that holds every crowd.

use std::collections::{HashMap, HashSet};
use std::fmt;

use bevy_asset::AssetId;
use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use mobmind::{
    Agent, AgentId, Crowd, Error, EventId, Key, Migration, ParamId, Snapshot, Squads, StateId,
    Value, VarId,
};
use mobmind_body::BodyError;

use crate::body::Scene;
use crate::entities::Given;
use crate::mind::Settings;
use crate::troop::{Notice, Troop};
use crate::{BrainAsset, Fault, Reloaded};

/// A crowd for each loaded brain, and the way to an entity's agent.
///
/// Calls take effect at once. Observers and markers follow in the next
/// [`MobmindSystems::Deliver`](crate::MobmindSystems::Deliver).
#[derive(Resource, Default)]
pub struct Crowds {
    /// A [`Member`](crate::Member) holds an index, so unloading a brain leaves a gap.
    pub(crate) troops: Vec<Option<Troop>>,
    pub(crate) members: EntityHashMap<(usize, AgentId)>,
    /// The settings of the minds that have any, for restarts and squads.
    pub(crate) settings: EntityHashMap<Settings>,
    pub(crate) given: Given,
    pub(crate) scene: Scene,
    pub(crate) squads: Squads,
    /// Whether any brain so far has had a use for squads.
    pub(crate) uses_squads: bool,
    /// The entities with a `Mind::adopt`, by the agent that each names.
    pub(crate) claims: HashMap<(AssetId<BrainAsset>, AgentId), Entity>,
    /// The brains whose crowds are replicas, or will be once they have loaded.
    pub(crate) followed: HashSet<AssetId<BrainAsset>>,
    /// This world's entities, by the authority's that they stand for.
    pub(crate) links: EntityHashMap<Entity>,
    pub(crate) notices: Vec<Notice>,
    pub(crate) faults: Vec<Fault>,
    pub(crate) reloads: Vec<Reloaded>,
    /// Entities whose markers may be wrong for a reason that no log shows.
    pub(crate) unsure: Vec<Entity>,
    /// Entities that have a `Member` and no agent.
    pub(crate) orphans: Vec<Entity>,
    /// Counts the brains loaded and reloaded, for those who cache what is in them.
    pub(crate) epoch: u64,
}

/// Why a call on [`Crowds`] failed.
#[derive(Debug)]
#[non_exhaustive]
pub enum CrowdError {
    /// The entity has no [`Mind`](crate::Mind), or its brain is still loading.
    NoAgent(Entity),
    /// The brain is not loaded.
    NoCrowd(AssetId<BrainAsset>),
    /// The crowd refused.
    Crowd(Error),
    /// The crowd is a replica, which never decides.
    Replica(AssetId<BrainAsset>),
    /// The crowd takes no messages, because [`Crowds::follow`] has not been called.
    NotAReplica(AssetId<BrainAsset>),
    /// A variable was read as a type that cannot hold its value.
    #[non_exhaustive]
    NotOfType {
        /// The variable.
        var: String,
        /// What it holds.
        value: Value,
        /// The type's name.
        wanted: &'static str,
    },
    /// The entity has no [`Body`](crate::Body), or that has yet to take a step.
    NoBody(Entity),
    /// The body refused.
    Body(BodyError),
}

impl fmt::Display for CrowdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoAgent(entity) => write!(
                f,
                "entity {entity} has no agent: it has no `Mind`, or its brain has not loaded"
            ),
            Self::NoCrowd(brain) => write!(f, "the brain {brain} has not loaded"),
            Self::Crowd(error) => error.fmt(f),
            Self::Replica(brain) => write!(f, "the crowd of {brain} only follows its authority"),
            Self::NotAReplica(brain) => {
                write!(f, "the crowd of {brain} is no replica: call `follow` first")
            }
            Self::NotOfType { var, value, wanted } => {
                write!(f, "`{var}` holds `{value}`, which is no `{wanted}`")
            }
            Self::NoBody(entity) => write!(
                f,
                "entity {entity} has no `Body`, or that has yet to take a step"
            ),
            Self::Body(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for CrowdError {}

impl From<Error> for CrowdError {
    fn from(error: Error) -> Self {
        Self::Crowd(error)
    }
}

impl From<BodyError> for CrowdError {
    fn from(error: BodyError) -> Self {
        Self::Body(error)
    }
}

pub(crate) type Outcome<T = ()> = Result<T, CrowdError>;

impl Crowds {
    /// Whether the entity has an agent.
    pub fn contains(&self, entity: Entity) -> bool {
        self.members.contains_key(&entity)
    }

    /// Reads an agent: states, variables, timers, tags, data and "why not?".
    pub fn agent(&self, entity: Entity) -> Outcome<Agent<'_>> {
        let (troop, agent) = self.seat_of(entity)?;
        Ok(troop.crowd().agent(agent)?)
    }

    /// Stores a variable, for inputs that no component holds. For one of Bevy's types, pass its
    /// [`to_value`](crate::BrainValue::to_value). A shared variable is written for the whole squad.
    pub fn set(
        &mut self,
        entity: Entity,
        var: impl Key<VarId>,
        value: impl Into<Value>,
    ) -> Outcome {
        let value = self.given.note(value.into());
        self.with(entity, |crowd, agent| crowd.set(agent, var, value))?;
        if self.uses_squads {
            let agent = self.agent(entity)?;
            let (info, value) = (agent.brain().var_info(var)?, agent.get(var)?);
            if let Some(squad) = agent.squad().filter(|_| info.is_shared()) {
                let name = info.name().to_owned();
                self.squads.set(squad, &name, value);
                self.share(0.0);
            }
        }
        Ok(())
    }

    /// Sends an event.
    pub fn send(&mut self, entity: Entity, event: impl Key<EventId>) -> Outcome {
        self.with(entity, |crowd, agent| crowd.send(agent, event))
    }

    /// Sends an event with its payload.
    pub fn send_with(
        &mut self,
        entity: Entity,
        event: impl Key<EventId>,
        payload: &[Value],
    ) -> Outcome {
        payload.iter().for_each(|&value| _ = self.given.note(value));
        self.with(entity, |crowd, agent| {
            crowd.send_with(agent, event, payload)
        })
    }

    /// Moves to a state, unless it is active.
    pub fn goto(&mut self, entity: Entity, state: impl Key<StateId>) -> Outcome {
        let outcome = self.with(entity, |crowd, agent| crowd.goto(agent, state));
        self.claiming(outcome, entity, state)
    }

    /// Moves to a state, leaving it first if it is active.
    pub fn reenter(&mut self, entity: Entity, state: impl Key<StateId>) -> Outcome {
        let outcome = self.with(entity, |crowd, agent| crowd.reenter(agent, state));
        self.claiming(outcome, entity, state)
    }

    /// Stops an agent's clock while the others run.
    pub fn pause(&mut self, entity: Entity) -> Outcome {
        self.with(entity, Crowd::pause)
    }

    /// Starts a paused agent's clock again.
    pub fn unpause(&mut self, entity: Entity) -> Outcome {
        self.with(entity, Crowd::unpause)
    }

    /// Makes an agent's chance depend on this seed alone, from now on.
    pub fn reseed(&mut self, entity: Entity, seed: u64) -> Outcome {
        self.with(entity, |crowd, agent| crowd.reseed(agent, seed))
    }

    /// Overrides a param for one agent alone, at once.
    pub fn tune(
        &mut self,
        entity: Entity,
        param: impl Key<ParamId>,
        value: impl Into<Value>,
    ) -> Outcome {
        let value = self.given.note(value.into());
        self.with(entity, |crowd, agent| crowd.tune(agent, param, value))
    }

    /// Gives an agent its crowd's value of a param again.
    pub fn untune(&mut self, entity: Entity, param: impl Key<ParamId>) -> Outcome {
        self.with(entity, |crowd, agent| crowd.untune(agent, param))
    }

    /// Makes an agent's clock run at this rate, from 0 to 1,000.
    pub fn set_time_scale(&mut self, entity: Entity, scale: f32) -> Outcome {
        self.with(entity, |crowd, agent| crowd.set_time_scale(agent, scale))
    }

    /// Starts an agent afresh, as for a pool: see [`Crowd::restart`]. What its `Mind` set applies again.
    ///
    /// A [`Body`](crate::Body) begins afresh in the next step, so the first actions have no readings.
    /// The command [`restart`](crate::restart) gives them some.
    pub fn restart(&mut self, entity: Entity) -> Outcome {
        self.restart_with(entity, Vec::new())
    }

    pub(crate) fn restart_with(
        &mut self,
        entity: Entity,
        mut values: Vec<(VarId, Value)>,
    ) -> Outcome {
        self.drop_body(entity);
        let settings = self.settings.get(&entity);
        let starts = settings.map_or(Vec::new(), |it| it.vars.clone());
        starts.iter().for_each(|it| _ = self.given.note(it.1));
        self.with(entity, |crowd, agent| {
            // What the brain refuses was reported at spawn, or was dropped by a reload.
            values.extend(starts.iter().filter_map(|(var, value)| {
                let var = crowd.brain().var_info(var.as_str()).ok()?;
                var.accept(*value).ok().map(|_| (var.id(), *value))
            }));
            crowd.restart_with(agent, &values)
        })
    }

    /// Exits all of an agent's states, with their actions, and removes it. Once observers have
    /// heard of that, the entity loses its `Mind`.
    pub fn retire(&mut self, entity: Entity) -> Outcome {
        self.with(entity, Crowd::retire)
    }

    /// The entity of an agent.
    pub fn entity(&self, brain: impl Into<AssetId<BrainAsset>>, agent: AgentId) -> Option<Entity> {
        self.troop(brain.into())?.entity(agent)
    }

    /// The crowd of a loaded brain.
    pub fn crowd(&self, brain: impl Into<AssetId<BrainAsset>>) -> Option<&Crowd> {
        Some(self.troop(brain.into())?.crowd())
    }

    /// The crowd of a loaded brain, for params, seeds, recordings and single saved agents.
    ///
    /// The plugin steps it and clears its log. To reload it, replace the asset; to restore it,
    /// call [`Crowds::restore`]. A replica gives `None`.
    pub fn crowd_mut(&mut self, brain: impl Into<AssetId<BrainAsset>>) -> Option<&mut Crowd> {
        self.given.has_others = true;
        self.troop_mut(brain.into()).ok()?.authority().ok()
    }

    /// Puts a crowd back to a snapshot. Entities keep their agents' ids; one whose agent the
    /// snapshot lacks gets a new one, and an agent without an entity waits for [`Mind::adopt`](crate::Mind::adopt).
    /// Bodies begin afresh, except those that are then given to [`restore_body`](Self::restore_body).
    pub fn restore(
        &mut self,
        brain: impl Into<AssetId<BrainAsset>>,
        snapshot: &Snapshot,
    ) -> Outcome<Migration> {
        let brain = brain.into();
        let mut troops = self.troops.iter_mut().flatten();
        let troop = troops.find(|troop| troop.asset == brain);
        let troop = troop.ok_or(CrowdError::NoCrowd(brain))?;
        troop.drain_log(&mut self.notices);
        let migration = troop.authority()?.restore(snapshot)?;
        troop.restores += 1;
        troop.drop_bodies();
        for (agent, entity) in troop.members().collect::<Vec<_>>() {
            self.unsure.push(entity);
            if !troop.crowd().contains(agent) {
                troop.unseat(agent);
                self.members.remove(&entity);
                self.orphans.push(entity);
            }
        }
        self.given.has_others = true;
        self.enlist_all();
        Ok(migration)
    }

    pub(crate) fn place(&self, entity: Entity) -> Option<(usize, AgentId)> {
        self.members.get(&entity).copied()
    }

    pub(crate) fn index(&self, brain: AssetId<BrainAsset>) -> Option<usize> {
        let holds = |troop: &Option<Troop>| troop.as_ref().is_some_and(|it| it.asset == brain);
        self.troops.iter().position(holds)
    }

    pub(crate) fn troop(&self, brain: AssetId<BrainAsset>) -> Option<&Troop> {
        self.troops[self.index(brain)?].as_ref()
    }

    pub(crate) fn troop_mut(&mut self, brain: AssetId<BrainAsset>) -> Outcome<&mut Troop> {
        let mut troops = self.troops.iter_mut().flatten();
        let troop = troops.find(|troop| troop.asset == brain);
        troop.ok_or(CrowdError::NoCrowd(brain))
    }

    pub(crate) fn seat_of(&self, entity: Entity) -> Outcome<(&Troop, AgentId)> {
        let seat = |(index, agent): (usize, _)| Some((self.troops[index].as_ref()?, agent));
        let seat = self.place(entity).and_then(seat);
        seat.ok_or(CrowdError::NoAgent(entity))
    }

    pub(crate) fn with<T>(
        &mut self,
        entity: Entity,
        call: impl FnOnce(&mut Crowd, AgentId) -> Result<T, Error>,
    ) -> Outcome<T> {
        let (index, agent) = self.place(entity).ok_or(CrowdError::NoAgent(entity))?;
        let troop = self.troops[index].as_mut();
        let crowd = troop.ok_or(CrowdError::NoAgent(entity))?.authority()?;
        Ok(call(crowd, agent)?)
    }

    pub(crate) fn drain_logs(&mut self) {
        for troop in self.troops.iter_mut().flatten() {
            troop.drain_log(&mut self.notices);
        }
    }
}
