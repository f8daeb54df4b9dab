//! Keeping the entities that agents hold true: after a despawn, a load, or on a replica.

use bevy_asset::AssetId;
use bevy_ecs::entity::{Entities, EntityHashSet};
use bevy_ecs::prelude::*;
use mobmind::{Brain, Crowd, Key, Value, ValueType, VarId};

use crate::crowds::Outcome;
use crate::values::map_entity;
use crate::{BrainAsset, BrainValue, CrowdError, Crowds};

/// The living entities that agents may hold. Bevy tells of a despawn only by component, and looking
/// through all agents costs far more than their step, so each step looks through these.
#[derive(Default)]
pub(crate) struct Given {
    entities: EntityHashSet,
    /// Whether some may have come by a way that does not note them.
    pub has_others: bool,
}

impl Given {
    pub fn note(&mut self, value: Value) -> Value {
        self.entities.extend(Entity::from_value(value));
        value
    }

    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.entities.iter().copied()
    }
}

impl Crowds {
    /// A variable as one of Bevy's types. Ask for an `Option` of an entity or a point, which may be
    /// `none`. On a replica, an entity is the one [linked](Self::link) to the authority's.
    pub fn get<T: BrainValue>(&self, entity: Entity, var: impl Key<VarId>) -> Outcome<T> {
        let (troop, agent) = self.seat_of(entity)?;
        let mut value = troop.crowd().get(agent, var)?;
        if troop.is_replica() {
            value = map_entity(value, |theirs| self.links.get(&theirs).copied());
        }
        match T::from_value(value) {
            Some(value) => Ok(value),
            None => Err(CrowdError::NotOfType {
                var: troop.crowd().brain().var_info(var)?.name().into(),
                value,
                wanted: std::any::type_name::<T>(),
            }),
        }
    }

    /// Replaces the entities that a crowd holds, as after loading a save. `map` gives each one's
    /// counterpart in this world, if it has one. Call it before the next step.
    pub fn map_entities(
        &mut self,
        brain: impl Into<AssetId<BrainAsset>>,
        mut map: impl FnMut(Entity) -> Option<Entity>,
    ) -> Outcome {
        self.given.has_others = true;
        let troop = self.troop_mut(brain.into())?;
        map_crowd(troop.authority()?, &mut map);
        for (_, body) in troop.bodies.iter_mut() {
            body.map_entities(|id| map_entity(Value::Entity(id), &mut map).as_entity());
        }
        Ok(())
    }

    /// A value from a troop's log, as this world should see it.
    pub(crate) fn localise(&self, troop: usize, value: Value, entities: &Entities) -> Value {
        let is_replica = matches!(&self.troops[troop], Some(troop) if troop.is_replica());
        map_entity(value, |entity| {
            match is_replica {
                true => self.links.get(&entity).copied(),
                false => Some(entity),
            }
            .filter(|&ours| entities.contains(ours))
        })
    }

    /// Makes none of the despawned entities that agents hold.
    pub(crate) fn forget_despawned(&mut self, entities: &Entities) {
        self.links.retain(|_, &mut ours| entities.contains(ours));
        let (before, mut given) = (
            self.given.entities.len(),
            std::mem::take(&mut self.given.entities),
        );
        given.retain(|&entity| entities.contains(entity));
        if self.given.has_others || given.len() < before {
            let mut if_living = |entity| {
                let living = entities.contains(entity).then_some(entity);
                given.extend(living);
                living
            };
            self.map_shared_entities(&mut if_living);
            for troop in self.troops.iter_mut().flatten() {
                if let Ok(crowd) = troop.authority()
                    && holds_entities(crowd.brain())
                {
                    map_crowd(crowd, &mut if_living);
                }
            }
        }
        self.given = Given {
            entities: given,
            has_others: false,
        };
    }
}

pub(crate) fn map_crowd(crowd: &mut Crowd, mut map: impl FnMut(Entity) -> Option<Entity>) {
    crowd.map_entities(|id| map_entity(Value::Entity(id), &mut map).as_entity());
}

fn holds_entities(brain: &Brain) -> bool {
    let fields = brain.events().flat_map(|event| event.field_infos());
    let arguments = brain.tasks().flat_map(|task| task.field_infos());
    (brain.vars().map(|var| var.value_type()))
        .chain(brain.params().map(|param| param.value_type()))
        .chain(fields.chain(arguments).map(|field| field.value_type()))
        .any(|held| matches!(held, ValueType::Entity | ValueType::Place))
}
