//! The entities that bodies can sense and go to, which span crowds.

use std::ffi::c_char;

use mobmind_body::{Target, Targets};

use crate::pointer::{self, Out, exclusive, text};
use crate::status::{MobmindStatus, guard};

/// A position, a velocity or a direction. In 2D, `z` is 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MobmindPoint {
    /// Its first number.
    pub x: f32,
    /// Its second.
    pub y: f32,
    /// Its third.
    pub z: f32,
}

impl From<[f32; 3]> for MobmindPoint {
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<MobmindPoint> for [f32; 3] {
    fn from(MobmindPoint { x, y, z }: MobmindPoint) -> Self {
        [x, y, z]
    }
}

/// Where a world's entities are, and their groups. One thread at a time may use it.
pub struct MobmindTargets(pub(crate) Targets);

/// Makes a world's targets. They serve all its crowds, and need no saving.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_targets_new(targets: *mut *mut MobmindTargets) -> MobmindStatus {
    guard(|| Out::for_handle(targets, "targets")?.give(MobmindTargets(Targets::new())))
}

/// Frees them. Null is allowed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_targets_free(targets: *mut MobmindTargets) {
    pointer::free(targets);
}

/// Adds an entity, or moves it. The last three may be zero: `facing` serves `pick_point`, bodies
/// touch it within `radius`, and rays are aimed `height` above it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_targets_place(
    targets: *mut MobmindTargets,
    entity: u64,
    position: MobmindPoint,
    facing: MobmindPoint,
    radius: f32,
    height: f32,
) -> MobmindStatus {
    guard(|| {
        let mut target = Target::at(position.into());
        (target.facing, target.radius, target.height) = (facing.into(), radius, height);
        Ok(exclusive(targets, "targets")?.0.place(entity, target)?)
    })
}

/// Says that an entity is gone. It leaves its groups, and becomes none for agents with bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_targets_remove(
    targets: *mut MobmindTargets,
    entity: u64,
) -> MobmindStatus {
    guard(|| {
        exclusive(targets, "targets")?.0.remove(entity);
        Ok(())
    })
}

/// Puts a placed entity in a group that senses look for, or takes it out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_targets_set_member(
    targets: *mut MobmindTargets,
    entity: u64,
    group: *const c_char,
    is_member: bool,
) -> MobmindStatus {
    guard(|| {
        let (targets, group) = (&mut exclusive(targets, "targets")?.0, text(group, "group")?);
        match is_member {
            true => targets.join(entity, group)?,
            false => targets.leave(entity, group),
        }
        Ok(())
    })
}
