//! How entities join and leave crowds.

use bevy_asset::{AssetId, Assets, Handle};
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use mobmind::{AgentId, Brain, Error, ParamId, SpawnOptions, Value, VarId};

use crate::body::Lack;
use crate::{Body, BrainAsset, BrainValue, Crowds};

/// Gives its entity an agent, once the brain has loaded. The agent goes when this component or
/// its entity does; inserting another `Mind` starts afresh.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_insert = note_mind, on_discard = forget_mind)]
pub struct Mind {
    brain: Handle<BrainAsset>,
    pub(crate) origin: Origin,
    settings: Settings,
    params: Vec<(String, Value)>,
    time_scale: f32,
}

/// What is still needed after the spawn.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub vars: Vec<(String, Value)>,
    pub squad: Option<String>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Origin {
    Fresh,
    Seeded(u64),
    Existing(AgentId),
}

impl Mind {
    /// A new agent of this brain.
    pub fn new(brain: Handle<BrainAsset>) -> Self {
        Self {
            brain,
            origin: Origin::Fresh,
            settings: Settings::default(),
            params: Vec::new(),
            time_scale: 1.0,
        }
    }

    /// A new agent whose chance depends on this seed alone.
    pub fn seeded(brain: Handle<BrainAsset>, seed: u64) -> Self {
        let origin = Origin::Seeded(seed);
        Self {
            origin,
            ..Self::new(brain)
        }
    }

    /// Takes over an agent that has no entity, such as one restored from a save. If the crowd
    /// has no such agent, a new one is spawned; but on a replica, this waits for it.
    pub fn adopt(brain: Handle<BrainAsset>, agent: AgentId) -> Self {
        let origin = Origin::Existing(agent);
        Self {
            origin,
            ..Self::new(brain)
        }
    }

    /// Gives a new agent's variable a value before it enters any state. If the brain refuses a
    /// setting, that is a [`Fault`](crate::Fault), and the agent spawns without any.
    #[must_use]
    pub fn set(mut self, var: &str, value: impl BrainValue) -> Self {
        self.settings.vars.push((var.into(), value.to_value()));
        self
    }

    /// Overrides a param for a new agent alone, in the way of [`set`](Self::set).
    #[must_use]
    pub fn tune(mut self, param: &str, value: impl BrainValue) -> Self {
        self.params.push((param.into(), value.to_value()));
        self
    }

    /// Makes a new agent's clock run at this rate, from 0 to 1,000.
    #[must_use]
    pub fn time_scale(mut self, scale: f32) -> Self {
        self.time_scale = scale;
        self
    }

    /// Names the agent's squad. Minds that name none share [`DEFAULT_SQUAD`](crate::DEFAULT_SQUAD).
    #[must_use]
    pub fn squad(mut self, squad: &str) -> Self {
        self.settings.squad = Some(squad.into());
        self
    }

    pub(crate) fn options(
        &self,
        brain: &Brain,
        readings: &[(VarId, Value)],
    ) -> Result<SpawnOptions, Error> {
        let mut options = self.plain_options().time_scale(self.time_scale);
        for &(var, value) in readings {
            options = options.set(var, value);
        }
        for (var, value) in &self.settings.vars {
            options = options.set(brain.var_id(var)?, *value);
        }
        for (param, value) in &self.params {
            options = options.tune(brain.param(param)?, *value);
        }
        Ok(options)
    }

    pub(crate) fn tuning(&self, brain: &Brain) -> Vec<(ParamId, Value)> {
        let known = |(param, value): &(String, Value)| Some((brain.param(param).ok()?, *value));
        self.params.iter().filter_map(known).collect()
    }

    pub(crate) fn values(&self) -> impl Iterator<Item = Value> {
        self.settings.vars.iter().chain(&self.params).map(|it| it.1)
    }

    pub(crate) fn plain_options(&self) -> SpawnOptions {
        match self.origin {
            Origin::Seeded(seed) => SpawnOptions::new().seed(seed),
            _ => SpawnOptions::new(),
        }
    }

    /// The brain asset.
    pub fn brain(&self) -> &Handle<BrainAsset> {
        &self.brain
    }
}

/// Present while an entity's [`Mind`] has an agent. The plugin inserts and removes it.
#[derive(Component, Debug)]
#[component(immutable, on_discard = leave_crowd)]
pub struct Member {
    pub(crate) troop: usize,
    pub(crate) agent: AgentId,
}

impl Member {
    /// The agent's id within its crowd.
    pub fn agent(&self) -> AgentId {
        self.agent
    }
}

fn wanted_agent(world: &DeferredWorld, entity: Entity) -> Option<(AssetId<BrainAsset>, AgentId)> {
    let mind = world.get::<Mind>(entity)?;
    match mind.origin {
        Origin::Existing(agent) => Some((mind.brain.id(), agent)),
        _ => None,
    }
}

fn note_mind(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let wanted = wanted_agent(&world, entity);
    let settings = world.get::<Mind>(entity).map(|mind| mind.settings.clone());
    if let Some(mut crowds) = world.get_resource_mut::<Crowds>() {
        crowds.claims.extend(wanted.map(|wanted| (wanted, entity)));
        let settings = settings.filter(|it| *it != Settings::default());
        crowds.settings.extend(settings.map(|it| (entity, it)));
    }
}

fn forget_mind(mut world: DeferredWorld, context: HookContext) {
    let wanted = wanted_agent(&world, context.entity);
    if let Some(mut crowds) = world.get_resource_mut::<Crowds>() {
        crowds.settings.remove(&context.entity);
        if let Some(wanted) = wanted.filter(|it| crowds.claims.get(it) == Some(&context.entity)) {
            crowds.claims.remove(&wanted);
        }
    }
    leave_crowd(world.reborrow(), context);
    let mut commands = world.commands();
    commands.entity(context.entity).try_remove::<Member>();
}

fn leave_crowd(mut world: DeferredWorld, context: HookContext) {
    if let Some(mut crowds) = world.get_resource_mut::<Crowds>() {
        crowds.leave(context.entity);
    }
}

type Waiting<'w, 's> = Query<'w, 's, (Entity, &'static Mind), (Without<Member>, Without<Body>)>;

/// Keeps a crowd for each loaded brain, and an agent for each mind without a body.
pub(crate) fn join(
    mut commands: Commands,
    mut crowds: ResMut<Crowds>,
    brains: Res<Assets<BrainAsset>>,
    waiting: Waiting,
) {
    crowds.track(&brains);
    for (entity, mind) in &waiting {
        if let Some(member) = crowds.join(entity, mind, &[]) {
            if let Some((troop, _)) = crowds.seat_mut(entity)
                && !troop.is_replica()
                && troop.crowd().brain().senses().len() > 0
            {
                troop.warn(entity, Lack::Body);
            }
            commands.queue(
                move |world: &mut World| match world.get_entity_mut(entity) {
                    // An earlier command may have taken the mind away, and its agent with it.
                    Ok(mut entity) if entity.resource::<Crowds>().contains(entity.id()) => {
                        entity.insert(member);
                    }
                    _ => {}
                },
            );
        }
    }
}

/// Lets entities whose agents vanished, as in a restore, join again.
pub(crate) fn release_orphans(mut commands: Commands, mut crowds: ResMut<Crowds>) {
    for entity in std::mem::take(&mut crowds.orphans) {
        if !crowds.contains(entity) {
            commands.entity(entity).try_remove::<Member>();
        }
    }
}
