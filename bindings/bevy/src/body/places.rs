//! Between `Transform`s and the world. `GlobalTransform` is a frame behind a fixed step.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use glam::{Affine3A, Quat, Vec3};

use super::{Body, Facing};

pub(super) type Places<'w, 's> = Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>;

pub(super) fn in_world(places: &Places, entity: Entity) -> Option<Affine3A> {
    let (transform, mut parent) = places.get(entity).ok()?;
    let mut frame = transform.compute_affine();
    while let Some((outer, next)) = parent.and_then(|it| places.get(it.parent()).ok()) {
        (frame, parent) = (outer.compute_affine() * frame, next);
    }
    Some(frame)
}

/// From the world's directions to those of the entity's `Transform`, if it has a parent.
pub(super) fn to_local(places: &Places, entity: Entity) -> Option<Affine3A> {
    let parent = places.get(entity).ok()?.1?.parent();
    Some(in_world(places, parent)?.inverse())
}

pub(super) fn forward(frame: &Affine3A, is_2d: bool) -> Vec3 {
    let own = if is_2d { Vec3::X } else { Vec3::NEG_Z };
    frame.transform_vector3(own).normalize_or_zero()
}

impl Body {
    /// Between the way that it faces and the way that its `Transform` does.
    pub(super) fn drawn(&self, way: Vec3) -> Vec3 {
        if self.is_reversed { -way } else { way }
    }

    pub(super) fn show_facing(&self, transform: &mut Transform, facing: Vec3) {
        let Some(way) = self.drawn(facing).try_normalize() else {
            return;
        };
        match self.facing {
            // Going straight up or down, it must not flicker.
            Facing::Flip if way.x.abs() > 0.01 => {
                transform.scale.x = transform.scale.x.copysign(way.x);
            }
            Facing::Turn if self.is_2d() => {
                let along = way.truncate() * transform.scale.x.signum();
                if along.is_finite() {
                    transform.rotation = Quat::from_rotation_z(along.to_angle());
                }
            }
            Facing::Turn => transform.look_to(way, Vec3::Y),
            _ => {}
        }
    }
}
