//! The bodies' part in a step: sensing before the crowds', and moving after it.

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use glam::Vec3;
use mobmind_body::{Bodies, Pose, Trouble};

use super::places::{Places, in_world, to_local};
use super::{Body, Controller, Groups, Motion, queries, scene};
use crate::tasks::Tasks;
use crate::{Crowds, Member};

/// Below the most that a body takes. A jump across the world in one step is no fault.
const TOP_SPEED: f32 = 1e8;

/// A body's task has failed, or has given up one of its goals.
#[derive(EntityEvent, Clone, Debug)]
#[non_exhaustive]
pub struct Troubled {
    /// Whose body it is.
    pub entity: Entity,
    /// The standard task or the event that it was busy with.
    pub during: &'static str,
    /// What went wrong.
    pub trouble: Trouble,
}

pub(crate) fn has_bodies(bodies: Query<(), With<Body>>) -> bool {
    !bodies.is_empty()
}

pub(crate) fn sense(world: &mut World) {
    _ = world.run_system_cached(scene::survey);
    _ = world.run_system_cached(read_poses);
    let seconds = world.resource::<Time>().delta_secs();
    world.resource_mut::<Crowds>().scene.seconds = seconds;
    each_troop(world, |bodies, crowd, targets| {
        _ = bodies.sense(crowd, targets, seconds)
    });
}

pub(crate) fn act(world: &mut World) {
    each_troop(world, |bodies, crowd, targets| {
        _ = bodies.act(crowd, targets)
    });
    _ = world.run_system_cached(apply_motions);
}

fn each_troop(
    world: &mut World,
    begin: impl Fn(&mut Bodies, &mut mobmind::Crowd, &mut mobmind_body::Targets),
) {
    for index in 0..world.resource::<Crowds>().troops.len() {
        if let Some((bodies, crowd, targets)) = world.resource_mut::<Crowds>().stage(index) {
            begin(bodies, crowd, targets);
        }
        while queries::ask(world, index, Bodies::queries).is_some()
            && let Some((bodies, crowd, targets)) = world.resource_mut::<Crowds>().stage(index)
        {
            bodies.next_queries(crowd, targets);
        }
    }
}

fn read_poses(
    crowds: ResMut<Crowds>,
    tasks: Res<Tasks>,
    places: Places,
    members: Query<&Groups>,
    bodies: Query<(Entity, &Member, Ref<Body>, Option<&Controller>)>,
) {
    let Crowds { troops, scene, .. } = crowds.into_inner();
    scene.await_members(&members);
    for troop in troops.iter_mut().flatten() {
        if std::mem::replace(&mut troop.own_tasks, tasks.names().len()) != tasks.names().len() {
            tasks
                .names()
                .for_each(|task| troop.bodies.leave_to_host(task));
        }
    }
    for (entity, &Member { troop, agent }, figures, controller) in &bodies {
        let is_own = |troop: &&mut crate::troop::Troop| {
            !troop.is_replica() && troop.entity(agent) == Some(entity)
        };
        let (Some(troop), Some(frame)) = (
            troops[troop].as_mut().filter(is_own),
            in_world(&places, entity),
        ) else {
            continue;
        };
        // A saved body still has the entity of its own run.
        let is_current =
            |body: &mobmind_body::Body| !figures.is_changed() && body.entity() == entity.to_bits();
        if troop.is_reloaded || !troop.bodies.get(agent).is_some_and(is_current) {
            let old = troop.bodies.get(agent).cloned();
            let built = old.map_or_else(|| figures.build(entity, &frame, controller), Ok);
            let Some(mut body) = troop.check(entity, built) else {
                continue;
            };
            let saved = body.entity();
            body.map_entities(|id| Some(if id == saved { entity.to_bits() } else { id }));
            figures.equip(&mut body, troop, scene);
            _ = troop.give_body(agent, body);
        }
        let Some(body) = troop.bodies.get_mut(agent) else {
            continue;
        };
        let position = figures.own(frame.translation.into());
        let moved = Vec3::from(position) - Vec3::from(body.position());
        let velocity = (moved / scene.seconds.max(1e-9)).clamp_length_max(TOP_SPEED);
        let mut outcome = body.set_pose(Pose::new(
            position,
            velocity.into(),
            controller.is_none_or(|it| it.on_floor),
        ));
        if body.settings() != figures.settings(controller) {
            outcome = outcome.and(body.set_settings(figures.settings(controller)));
        }
        troop.check(entity, outcome);
    }
    for troop in troops.iter_mut().flatten() {
        troop.is_reloaded = false;
    }
}

fn apply_motions(
    crowds: ResMut<Crowds>,
    mut places: Query<(&'static mut Transform, Option<&'static ChildOf>)>,
    mut bodies: Query<(Entity, Ref<Body>, &mut Motion, Has<Controller>)>,
) {
    let crowds = crowds.into_inner();
    for troop in crowds.troops.iter_mut().flatten() {
        for index in 0..troop.bodies.notices().len() {
            let notice = troop.bodies.notices()[index];
            if let Some(entity) = troop.entity(notice.agent) {
                troop.warn_of_notice(entity, notice);
                let (during, trouble) = (notice.during, notice.trouble);
                crowds.scene.troubles.push(Troubled {
                    entity,
                    during,
                    trouble,
                });
            }
        }
    }
    for (entity, figures, mut shown, is_controlled) in &mut bodies {
        let Ok(motion) = crowds.body(entity).map(|body| body.motion()) else {
            shown.set_if_neq(Motion::default());
            continue;
        };
        let (velocity, facing) = (Vec3::from(motion.velocity), Vec3::from(motion.facing));
        let has_turned = facing != shown.facing || figures.is_changed();
        shown.set_if_neq(Motion {
            velocity,
            facing,
            avoids: motion.avoids,
            is_replaced: motion.is_replaced,
            animation: motion.animation,
        });
        let frame = to_local(&places.as_readonly(), entity);
        let local = |way: Vec3| frame.map_or(way, |frame| frame.transform_vector3(way));
        let Ok((mut transform, _)) = places.get_mut(entity) else {
            continue;
        };
        if has_turned {
            figures.show_facing(&mut transform, local(facing));
        }
        let position = transform.translation + local(velocity * crowds.scene.seconds);
        if !is_controlled && position.is_finite() && position != transform.translation {
            transform.translation = position;
        }
    }
}

pub(crate) fn announce(mut commands: Commands, mut crowds: ResMut<Crowds>) {
    for troubled in std::mem::take(&mut crowds.scene.troubles) {
        if crowds.contains(troubled.entity) {
            commands.trigger(troubled);
        }
    }
}
