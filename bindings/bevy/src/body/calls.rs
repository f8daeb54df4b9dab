//! What a game tells bodies, through [`Crowds`].

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use glam::Vec3;
use mobmind::{AgentId, Crowd, Value};
use mobmind_body::{Bodies, Body, BodyError, Targets};

use crate::crowds::Outcome;
use crate::troop::{Role, Troop};
use crate::{BrainAsset, CrowdError, Crowds};

impl Crowds {
    /// Knocks a body back. This velocity is added to that of its moves, and dies away by itself.
    pub fn push(&mut self, entity: Entity, velocity: Vec3) -> Outcome {
        Ok(self.body_mut(entity)?.push(velocity.into())?)
    }

    /// Turns a body at once.
    pub fn set_facing(&mut self, entity: Entity, way: Vec3) -> Outcome {
        Ok(self.body_mut(entity)?.set_facing(way.into())?)
    }

    /// Says that something touches a body: once when that begins, or before each step while it lasts.
    pub fn touch(&mut self, entity: Entity, other: Entity) -> Outcome {
        self.body_mut(entity)?.touch(other.to_bits());
        self.given.note(Value::Entity(other.to_bits()));
        Ok(())
    }

    /// Lets every body within a distance of a point hear a noise there.
    pub fn noise(&mut self, at: Vec3, within: f32) -> Outcome {
        let (at, mut troops) = (self.scene.own(at), self.troops.iter_mut().flatten());
        Ok(troops.try_for_each(|troop| troop.bodies.noise(at, within))?)
    }

    /// Says that a body's animation has ended, if its length was not known.
    pub fn end_animation(&mut self, entity: Entity) -> Outcome {
        self.body_mut(entity).map(Body::end_animation)
    }

    /// All that a body remembers. Keep it with its crowd's snapshot and its `Transform`.
    pub fn save_body(&self, entity: Entity) -> Outcome<Vec<u8>> {
        self.body(entity).map(Body::to_bytes)
    }

    /// Gives an agent its saved body, after [`restore`](Self::restore) and before
    /// [`map_entities`](Self::map_entities). The agent need not have an entity yet.
    pub fn restore_body(
        &mut self,
        brain: impl Into<AssetId<BrainAsset>>,
        agent: AgentId,
        bytes: &[u8],
    ) -> Outcome {
        let troop = self.troop_mut(brain.into())?;
        troop.authority()?;
        Ok(troop.give_body(agent, Body::from_bytes(bytes)?)?)
    }

    pub(super) fn body(&self, entity: Entity) -> Outcome<&Body> {
        let (troop, agent) = self.seat_of(entity)?;
        troop.bodies.get(agent).ok_or(CrowdError::NoBody(entity))
    }

    fn body_mut(&mut self, entity: Entity) -> Outcome<&mut Body> {
        let (troop, agent) = self.seat_mut(entity).ok_or(CrowdError::NoAgent(entity))?;
        troop.authority()?;
        troop
            .bodies
            .get_mut(agent)
            .ok_or(CrowdError::NoBody(entity))
    }

    pub(super) fn give_body(&mut self, entity: Entity, body: Body) {
        if let Some((troop, agent)) = self.seat_mut(entity) {
            // An error only says that the agent has been retired.
            _ = troop.give_body(agent, body);
        }
    }

    /// If the entity has a `Body` component, the next step makes another.
    pub(crate) fn drop_body(&mut self, entity: Entity) {
        if let Some((troop, agent)) = self.seat_mut(entity) {
            troop.bodies.remove(agent);
        }
    }

    /// All that the bodies of a troop act on, unless it is a replica.
    pub(super) fn stage(
        &mut self,
        index: usize,
    ) -> Option<(&mut Bodies, &mut Crowd, &mut Targets)> {
        let troop = self.troops[index].as_mut()?;
        let Role::Authority(crowd) = &mut troop.role else {
            return None;
        };
        Some((&mut troop.bodies, crowd, &mut self.scene.targets))
    }

    pub(crate) fn seat_mut(&mut self, entity: Entity) -> Option<(&mut Troop, AgentId)> {
        let (index, agent) = self.place(entity)?;
        Some((self.troops[index].as_mut()?, agent))
    }
}

impl Troop {
    pub fn give_body(&mut self, agent: AgentId, body: Body) -> Result<(), BodyError> {
        match &self.role {
            Role::Authority(crowd) => self.bodies.insert(crowd, agent, body),
            Role::Replica(_) => Err(BodyError::NoAgent(agent)),
        }
    }

    /// They remember a past that their agents no longer have.
    pub fn drop_bodies(&mut self) {
        for agent in Vec::from_iter(self.bodies.iter().map(|it| it.0)) {
            self.bodies.remove(agent);
        }
    }
}
