//! New bodies, which look round before their agents' first actions.

use bevy_ecs::prelude::*;
use glam::Affine3A;
use mobmind::{ParamId, Symbol, Value, VarId};
use mobmind_body::{Bodies, BodyError};

use super::places::{Places, forward, in_world};
use super::{Body, Controller, Lack, Scene, queries, scene};
use crate::crowds::Outcome;
use crate::mind::Origin;
use crate::troop::Troop;
use crate::{CrowdError, Crowds, Member, Mind};

impl Body {
    pub(super) fn build(
        &self,
        entity: Entity,
        frame: &Affine3A,
        controller: Option<&Controller>,
    ) -> Result<mobmind_body::Body, BodyError> {
        let (settings, position) = (
            self.settings(controller),
            self.own(frame.translation.into()),
        );
        let mut body = mobmind_body::Body::new(entity.to_bits(), settings, position)?;
        body.set_facing(self.drawn(forward(frame, self.is_2d())).into())?;
        Ok(body)
    }

    /// Gives a body, new or not, its waypoints and the groups that it senses.
    pub(super) fn equip(
        &self,
        body: &mut mobmind_body::Body,
        troop: &mut Troop,
        scene: &mut Scene,
    ) {
        let (entity, brain) = (
            super::entity_of(body.entity()),
            troop.crowd().brain().clone(),
        );
        troop.check(entity, body.set_waypoints(&self.waypoints));
        for sense in brain.senses() {
            let own = self.senses.iter().rfind(|it| it.0 == sense.name());
            let group = own.map(|it| it.1.as_str());
            body.set_group(sense.name(), group);
            scene.expect(group.map_or(sense.group(), Symbol::new));
        }
        for (name, _) in &self.senses {
            if brain.senses().all(|sense| sense.name() != name) {
                troop.warn(entity, Lack::Sense(Symbol::new(name)));
            }
        }
    }
}

fn build(
    In((entity, index)): In<(Entity, usize)>,
    crowds: ResMut<Crowds>,
    places: Places,
    bodies: Query<(&Body, Option<&Controller>)>,
) -> Option<mobmind_body::Body> {
    let Crowds { troops, scene, .. } = crowds.into_inner();
    let (troop, (figures, controller)) = (troops[index].as_mut()?, bodies.get(entity).ok()?);
    let mut body = troop.check(
        entity,
        figures.build(entity, &in_world(&places, entity)?, controller),
    )?;
    figures.equip(&mut body, troop, scene);
    Some(body)
}

/// A new body for an entity, and the variables that its agent should begin with.
fn look_round(
    world: &mut World,
    entity: Entity,
    index: usize,
    tuning: &[(ParamId, Value)],
) -> Option<(mobmind_body::Body, Vec<(VarId, Value)>)> {
    let mut body = world
        .run_system_cached_with(build, (entity, index))
        .ok()??;
    let (bodies, crowd, targets) = world.resource_mut::<Crowds>().into_inner().stage(index)?;
    bodies.first_look(crowd, targets, &mut body, tuning);
    queries::ask(world, index, Bodies::first_queries);
    let (bodies, crowd, targets) = world.resource_mut::<Crowds>().into_inner().stage(index)?;
    let readings = bodies.first_readings(crowd, targets, &mut body, tuning);
    Some((body, readings))
}

type Waiting = QueryState<Entity, (With<Mind>, With<Body>, Without<Member>)>;

/// Gives agents to the minds that have bodies.
pub(crate) fn join(world: &mut World, waiting: &mut Waiting) {
    let mut is_surveyed = false;
    for entity in Vec::from_iter(waiting.iter(world)) {
        let Some(mind) = world.get::<Mind>(entity).cloned() else {
            continue;
        };
        let Some(troop) = world.resource::<Crowds>().troop(mind.brain().id()) else {
            continue;
        };
        let is_adopted = matches!(mind.origin, Origin::Existing(agent) if troop.is_vacant(agent));
        let mut newborn = None;
        if !is_adopted && !troop.is_replica() {
            let (index, tuning) = (troop.index, mind.tuning(troop.crowd().brain()));
            is_surveyed = is_surveyed || world.run_system_cached(scene::survey).is_ok();
            newborn = look_round(world, entity, index, &tuning);
        }
        // A system that answered its queries may have despawned it.
        if world.get::<Mind>(entity).is_none() {
            continue;
        }
        let (body, readings) = newborn.unzip();
        let mut crowds = world.resource_mut::<Crowds>();
        if let Some(member) = crowds.join(entity, &mind, &readings.unwrap_or_default()) {
            body.into_iter()
                .for_each(|body| crowds.give_body(entity, body));
            world.entity_mut(entity).insert(member);
        }
    }
}

/// An entity command that does what [`Crowds::restart`] does, but lets the [`Body`] look round
/// first, from where its `Transform` now is: `commands.entity(enemy).queue(restart)`.
pub fn restart(entity: EntityWorldMut) -> Result {
    let id = entity.id();
    Ok(restart_in(entity.into_world_mut(), id)?)
}

fn restart_in(world: &mut World, entity: Entity) -> Outcome {
    let crowds = world
        .get_resource::<Crowds>()
        .ok_or(CrowdError::NoAgent(entity))?;
    let (index, agent) = (crowds.seat_of(entity)?.0.index, crowds.agent(entity)?);
    let params = agent.brain().params().map(|param| param.id());
    let tuning = Vec::from_iter(params.filter_map(|id| Some((id, agent.param(id).ok()?))));
    _ = world.run_system_cached(scene::survey);
    let (body, readings) = look_round(world, entity, index, &tuning).unzip();
    let mut crowds = world.resource_mut::<Crowds>();
    let restarted = crowds.restart_with(entity, readings.unwrap_or_default());
    body.into_iter()
        .for_each(|body| crowds.give_body(entity, body));
    restarted
}
