//! The squads that all crowds share.

use bevy_ecs::prelude::*;
use mobmind::{Crowd, Error, Key, Squads, StateId, Value};

use crate::crowds::Outcome;
use crate::values::map_entity;
use crate::{CrowdError, Crowds, Fault};

/// The squad of all minds that name none.
pub const DEFAULT_SQUAD: &str = "default";

impl Crowds {
    /// The squads' tokens and shared variables. To save or rewind a game, keep a clone or its bytes
    /// with the crowds' snapshots.
    pub fn squads(&self) -> &Squads {
        &self.squads
    }

    /// For token counts, shared variables, and putting a save back. The plugin updates them.
    pub fn squads_mut(&mut self) -> &mut Squads {
        self.given.has_others = true;
        &mut self.squads
    }

    /// Moves an agent to another squad. Its states that hold a token fail.
    pub fn set_squad(&mut self, entity: Entity, squad: &str) -> Outcome {
        self.with(entity, |crowd, agent| crowd.set_squad(agent, Some(squad)))
    }

    /// Like [`map_entities`](Self::map_entities), for shared variables.
    pub fn map_shared_entities(&mut self, mut map: impl FnMut(Entity) -> Option<Entity>) {
        self.given.has_others = true;
        self.squads
            .map_entities(|id| map_entity(Value::Entity(id), &mut map).as_entity());
    }

    /// Being in a squad costs a little, so the default one exists only once a brain has a use for it.
    pub(crate) fn squad_for(&self, entity: Entity) -> Option<&str> {
        let named = self
            .settings
            .get(&entity)
            .and_then(|it| it.squad.as_deref());
        named.or(self.uses_squads.then_some(DEFAULT_SQUAD))
    }

    /// Puts an agent that is in no squad into its mind's.
    pub(crate) fn enlist(&mut self, entity: Entity) {
        if self
            .agent(entity)
            .is_ok_and(|agent| agent.squad().is_none())
            && let Some(squad) = self.squad_for(entity).map(str::to_owned)
        {
            // A replica refuses, and needs none.
            _ = self.set_squad(entity, &squad);
        }
    }

    pub(crate) fn enlist_all(&mut self) {
        let troops = self.troops.iter().flatten();
        for (_, entity) in Vec::from_iter(troops.flat_map(|troop| troop.members())) {
            self.enlist(entity);
        }
    }

    pub(crate) fn exchange(
        &mut self,
        call: impl FnOnce(&mut Squads, &mut [&mut Crowd]) -> Result<(), Error>,
    ) {
        if self.uses_squads {
            let troops = self.troops.iter_mut().flatten();
            let mut crowds: Vec<_> = troops.filter_map(|troop| troop.authority().ok()).collect();
            if let Err(error) = call(&mut self.squads, &mut crowds) {
                self.faults.push(Fault {
                    entity: None,
                    error,
                });
            }
        }
    }

    /// Tries a move again with the squad's help, if it lacked a token.
    pub(crate) fn claiming(
        &mut self,
        outcome: Outcome,
        entity: Entity,
        state: impl Key<StateId>,
    ) -> Outcome {
        if !matches!(outcome, Err(CrowdError::Crowd(Error::NoToken(_)))) {
            return outcome;
        }
        self.share(0.0);
        let mut squads = std::mem::take(&mut self.squads);
        let outcome = self.with(entity, |crowd, agent| squads.goto(crowd, agent, state));
        self.squads = squads;
        outcome
    }

    /// Hands out what has been written, and learns which tokens are free.
    pub(crate) fn share(&mut self, seconds: f64) {
        self.exchange(|squads, crowds| squads.share(seconds, crowds));
    }
}
