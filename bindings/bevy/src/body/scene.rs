//! The entities that bodies can sense and go to: members of groups, and those that brains hold.

use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use glam::Vec3;
use mobmind::{Symbol, Value};
use mobmind_body::{Target, Targets};

use super::places::{Places, forward, in_world};
use super::{Body, Groups, Motion, Troubled};
use crate::Crowds;

/// After so many seconds, a group that has never had a member is most likely misspelt.
const PATIENCE: f32 = 5.0;

/// Solid bodies stop just short of overlapping, and are then touching.
const SKIN: f32 = 1.05;

#[derive(Default)]
pub(crate) struct Scene {
    pub(super) targets: Targets,
    placed: EntityHashSet,
    /// Whether all bodies are 2D.
    is_flat: bool,
    /// The groups that are sensed, and for how long each has had no member yet.
    sensed: Vec<(Symbol, Option<f32>)>,
    has_refused: bool,
    pub(super) troubles: Vec<Troubled>,
    /// The length of the last step, over which bodies have moved.
    pub(super) seconds: f32,
}

impl Scene {
    pub(super) fn own(&self, vector: Vec3) -> [f32; 3] {
        vector
            .with_z(if self.is_flat { 0.0 } else { vector.z })
            .into()
    }

    pub(super) fn expect(&mut self, group: Symbol) {
        if self.sensed.iter().all(|it| it.0 != group) {
            self.sensed.push((group, Some(0.0)));
        }
    }

    pub(super) fn await_members(&mut self, members: &Query<&Groups>) {
        for (group, wait) in &mut self.sensed {
            let is_in = |own: &Groups| own.names.iter().any(|name| name == group.as_str());
            *wait = wait
                .filter(|_| !members.iter().any(is_in))
                .map(|it| it + self.seconds);
            if wait.take_if(|it| *it > PATIENCE).is_some() {
                log::warn!(
                    "a brain senses the group {group:?}, but no entity has it in its `Groups`"
                );
            }
        }
    }
}

/// Tells the bodies where everything is.
pub(super) fn survey(
    crowds: ResMut<Crowds>,
    places: Places,
    members: Query<(Entity, &Groups)>,
    bodies: Query<(&Body, &Motion)>,
) {
    let Crowds { scene, given, .. } = crowds.into_inner();
    scene.is_flat = bodies.iter().all(|(body, _)| body.is_2d());
    for (entity, _) in &members {
        given.note(Value::Entity(entity.to_bits()));
    }
    for gone in scene.placed.extract_if(|&entity| !places.contains(entity)) {
        scene.targets.remove(gone.to_bits());
    }
    for entity in given.entities() {
        let Some(frame) = in_world(&places, entity) else {
            continue;
        };
        let (groups, body) = (
            members.get(entity).ok().map(|it| it.1),
            bodies.get(entity).ok(),
        );
        let mut target = Target::at(scene.own(frame.translation.into()));
        target.facing = scene.own(body.map_or(forward(&frame, scene.is_flat), |it| it.1.facing));
        let radius = groups
            .and_then(|it| it.radius)
            .or(body.map(|it| it.0.settings.radius));
        target.radius = radius.unwrap_or(0.0) * SKIN;
        target.height = groups.map_or(0.0, |it| it.height);

        let id = entity.to_bits();
        let mut names = groups.into_iter().flat_map(|it| &it.names);
        let placed = scene.targets.place(id, target);
        match placed.and_then(|()| names.try_for_each(|name| scene.targets.join(id, name))) {
            Ok(()) => _ = scene.placed.insert(entity),
            Err(error) => {
                scene.targets.remove(id);
                if !std::mem::replace(&mut scene.has_refused, true) {
                    log::warn!("bodies cannot sense entity {entity}: {error}");
                }
            }
        }
    }
}
