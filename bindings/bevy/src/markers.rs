//! Components that an entity has while its agent is in certain states.

use std::any::TypeId;

use bevy_ecs::prelude::*;
use mobmind::{Brain, Error, StateId};

use crate::Crowds;

pub(crate) enum Condition {
    State(String),
    Tag(String),
}

impl Condition {
    /// Why a state's name looks like a mistake. A name that is merely unknown may be meant for a
    /// brain that has yet to load.
    fn doubt(&self, brains: &[&Brain]) -> Option<Error> {
        let Self::State(name) = self else { return None };
        let errors: Option<Vec<_>> = brains.iter().map(|it| it.state(name).err()).collect();
        errors?
            .into_iter()
            .find(|error| !matches!(error, Error::UnknownName { nearest: None, .. }))
    }

    fn states(&self, brain: &Brain) -> Vec<StateId> {
        match self {
            Self::State(name) => brain.state(name).into_iter().collect(),
            Self::Tag(tag) => std::iter::once(brain.root())
                .chain(brain.states())
                .filter(|state| state.tags().any(|it| it == tag))
                .map(|state| state.id())
                .collect(),
        }
    }
}

struct Marker {
    component: TypeId,
    conditions: Vec<Condition>,
    /// For each troop, the states in which the marker is worn.
    states: Vec<Vec<StateId>>,
    apply: fn(&mut EntityWorldMut, bool),
}

#[derive(Resource, Default)]
pub(crate) struct Markers {
    markers: Vec<Marker>,
    /// The [`Crowds::epoch`] at which names were last resolved.
    epoch: Option<u64>,
}

impl Markers {
    pub fn add<M: Component + Default>(&mut self, condition: Condition) {
        self.epoch = None;
        let component = TypeId::of::<M>();
        match self.markers.iter_mut().find(|it| it.component == component) {
            Some(marker) => marker.conditions.push(condition),
            None => self.markers.push(Marker {
                component,
                conditions: vec![condition],
                states: Vec::new(),
                apply: apply::<M>,
            }),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.markers.is_empty()
    }

    pub fn resolve(&mut self, crowds: &Crowds) {
        if self.epoch.replace(crowds.epoch) == Some(crowds.epoch) {
            return;
        }
        let troops = crowds.troops.iter().flatten();
        let brains: Vec<_> = troops.map(|troop| troop.crowd().brain()).collect();
        for marker in &mut self.markers {
            for doubt in marker.conditions.iter().filter_map(|it| it.doubt(&brains)) {
                log::warn!("a state marker fits no brain: {doubt}");
            }
            marker.states.clear();
            for troop in &crowds.troops {
                let brains = troop.iter().map(|troop| troop.crowd().brain());
                let states = brains
                    .flat_map(|brain| marker.conditions.iter().flat_map(|it| it.states(brain)));
                marker.states.push(states.collect());
            }
        }
    }

    /// Makes an entity's markers agree with its agent.
    pub fn refresh(&self, world: &mut World, entity: Entity) {
        for marker in &self.markers {
            let crowds = world.resource::<Crowds>();
            let states = crowds
                .place(entity)
                .and_then(|(troop, _)| marker.states.get(troop));
            let worn = match (states, crowds.agent(entity)) {
                (Some(states), Ok(agent)) => states.iter().any(|&state| agent.is_in(state)),
                _ => false,
            };
            // Another marker's observer may have despawned it.
            if let Ok(mut entity) = world.get_entity_mut(entity) {
                (marker.apply)(&mut entity, worn);
            }
        }
    }
}

fn apply<M: Component + Default>(entity: &mut EntityWorldMut, worn: bool) {
    match (entity.contains::<M>(), worn) {
        (false, true) => entity.insert(M::default()),
        (true, false) => entity.remove::<M>(),
        _ => entity,
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_misspelt_or_ambiguous_state_is_doubted() {
        let wolf = Brain::from_toml("state = { chase.run = {}, flee.run = {} }").unwrap();
        let car = Brain::from_toml("[state.chasse]").unwrap();
        let doubt = |name: &str, brains: &[&Brain]| Condition::State(name.into()).doubt(brains);
        assert!(matches!(
            doubt("run", &[&wolf]),
            Some(Error::AmbiguousState { .. })
        ));
        assert!(matches!(
            doubt("chasse", &[&wolf]),
            Some(Error::UnknownName { .. })
        ));
        assert_eq!(doubt("chasse", &[&wolf, &car]), None);
        assert_eq!(doubt("breathe_fire", &[&wolf]), None);
    }
}
