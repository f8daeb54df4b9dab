//! The calls that concern one agent's body.

use std::ffi::c_char;

use mobmind::AgentId;
use mobmind_body::{Body, Pose, Settings, Space};

use crate::crowd::{MobmindCrowd, change, read};
use crate::pointer::{Buffer, Out, optional_text, slice, text};
use crate::sensing::Newborn;
use crate::status::{Failure, MobmindStatus, Outcome};
use crate::targets::MobmindPoint;
use crate::value::c_text;

/// Which ways a body can go.
#[repr(u32)]
pub enum MobmindSpace {
    /// Along x and y, without gravity.
    TopDown = 0,
    /// Along x, and it falls toward larger y.
    SideOnYDown = 1,
    /// Along x, and it falls toward smaller y.
    SideOnYUp = 2,
    /// Along x and z, and it falls toward smaller y.
    Walking = 3,
    /// Along all three, without gravity.
    Flying = 4,
}

/// A figure of a body. Each starts at what suits its radius.
#[repr(u32)]
pub enum MobmindFigure {
    /// Half its width.
    Radius = 0,
    /// How far its feet are below its position: the radius.
    Feet = 1,
    /// How far its eyes are above its position: 0.
    Eyes = 2,
    /// Of a move that gives none: 8 radii a second.
    Speed = 3,
    /// 60 radii a second squared. With 0, it is always on the floor.
    Gravity = 4,
    /// Degrees a second, or infinite: 720.
    TurnRate = 5,
    /// A push falls by exp(-drag t): 8.
    PushDrag = 6,
}

/// What the game should do with a body in this step. Every number is finite.
#[repr(C)]
pub struct MobmindMotion {
    /// For the whole step. Gravity, pushes and the agent's time scale are in it.
    pub velocity: MobmindPoint,
    /// Where that velocity leads, for a game without collisions.
    pub position: MobmindPoint,
    /// The way that it faces.
    pub facing: MobmindPoint,
    /// The seconds of the animation that have been played, at normal speed.
    pub animation_position: f32,
    /// How fast it plays.
    pub animation_speed: f32,
    /// The seconds over which it fades in.
    pub animation_blend: f32,
    /// What the last `play` started, until it ends or is cancelled; or null.
    pub animation: *const c_char,
    /// Start the animation now: it is new, or the body has just been restored.
    pub animation_starts: bool,
    /// Whether the game may bend the velocity to avoid other bodies.
    pub avoids: bool,
    /// The move that is running is the game's own, so leave the velocity to that.
    pub is_replaced: bool,
}

pub fn no_body(agent: u64) -> Failure {
    MobmindStatus::BadArgument.because(match agent {
        0 => "no body awaits an agent: call `mobmind_body_new` first",
        _ => "the agent has no body",
    })
}

impl MobmindCrowd {
    fn body(&self, agent: u64) -> Outcome<&Body> {
        let body = match agent {
            0 => self.newborn.as_ref().map(|it| &it.body),
            _ => self
                .bodies
                .get(self.role.view().agent(AgentId::from_bits(agent))?.id()),
        };
        body.ok_or_else(|| no_body(agent))
    }

    fn give_body(&mut self, agent: u64, body: Body) -> Outcome {
        let crowd = self.role.authority()?;
        match agent {
            0 => self.newborn = Some(Newborn::new(body)),
            _ => self.bodies.insert(crowd, AgentId::from_bits(agent), body)?,
        }
        Ok(())
    }
}

unsafe fn tell(
    crowd: *mut MobmindCrowd,
    agent: u64,
    call: impl FnOnce(&mut Body) -> Outcome,
) -> MobmindStatus {
    change(crowd, |handle| {
        let crowd = handle.role.authority()?;
        let body = match agent {
            0 => handle.newborn.as_mut().map(|it| &mut it.body),
            _ => handle
                .bodies
                .get_mut(crowd.agent(AgentId::from_bits(agent))?.id()),
        };
        call(body.ok_or_else(|| no_body(agent))?)
    })
}

/// Gives an agent a new body, which faces along x. `entity` is the game's id for it, and `space` is
/// a `MobmindSpace`. In all calls on a body, the agent 0 stands for one that is yet to be spawned or
/// restarted: see `mobmind_body_first_look`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_new(
    crowd: *mut MobmindCrowd,
    agent: u64,
    entity: u64,
    space: u32,
    radius: f32,
    position: MobmindPoint,
) -> MobmindStatus {
    change(crowd, |handle| {
        let spaces = [
            (MobmindSpace::TopDown, Space::TopDown),
            (MobmindSpace::SideOnYDown, Space::SideOnYDown),
            (MobmindSpace::SideOnYUp, Space::SideOnYUp),
            (MobmindSpace::Walking, Space::Walking3d),
            (MobmindSpace::Flying, Space::Flying3d),
        ];
        let known = spaces
            .into_iter()
            .find_map(|(code, known)| (code as u32 == space).then_some(known));
        let known = known.ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!("there is no space {space}"))
        })?;
        handle.give_body(
            agent,
            Body::new(entity, Settings::new(known, radius), position.into())?,
        )
    })
}

/// Takes an agent's body away, if it has one. Its standard tasks are then the game's to answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_remove(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    change(crowd, |handle| {
        match agent {
            0 => handle.newborn = None,
            _ => _ = handle.bodies.remove(AgentId::from_bits(agent)),
        }
        Ok(())
    })
}

/// Changes a `MobmindFigure`, at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_set(
    crowd: *mut MobmindCrowd,
    agent: u64,
    figure: u32,
    value: f32,
) -> MobmindStatus {
    tell(crowd, agent, |body| {
        let mut settings = body.settings();
        let figures = [
            (MobmindFigure::Radius, &mut settings.radius),
            (MobmindFigure::Feet, &mut settings.feet),
            (MobmindFigure::Eyes, &mut settings.eyes),
            (MobmindFigure::Speed, &mut settings.speed),
            (MobmindFigure::Gravity, &mut settings.gravity),
            (MobmindFigure::TurnRate, &mut settings.turn_rate),
            (MobmindFigure::PushDrag, &mut settings.push_drag),
        ];
        let known = figures
            .into_iter()
            .find_map(|(code, known)| (code as u32 == figure).then_some(known));
        *known.ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!("there is no figure {figure}"))
        })? = value;
        Ok(body.set_settings(settings)?)
    })
}

/// Says where it has got to, and what collisions have left of its velocity. Call it before each step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_set_pose(
    crowd: *mut MobmindCrowd,
    agent: u64,
    position: MobmindPoint,
    velocity: MobmindPoint,
    on_floor: bool,
) -> MobmindStatus {
    let pose = Pose::new(position.into(), velocity.into(), on_floor);
    tell(crowd, agent, |body| Ok(body.set_pose(pose)?))
}

/// Turns it at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_set_facing(
    crowd: *mut MobmindCrowd,
    agent: u64,
    way: MobmindPoint,
) -> MobmindStatus {
    tell(crowd, agent, |body| Ok(body.set_facing(way.into())?))
}

/// Gives it a ring of waypoints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_set_waypoints(
    crowd: *mut MobmindCrowd,
    agent: u64,
    waypoints: *const MobmindPoint,
    count: usize,
) -> MobmindStatus {
    tell(crowd, agent, |body| {
        let waypoints = slice(waypoints, count, "waypoints")?.iter();
        Ok(body.set_waypoints(&Vec::from_iter(waypoints.map(|&it| it.into())))?)
    })
}

/// Makes one of its senses look for another group than the brain's; with null, for that again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_set_group(
    crowd: *mut MobmindCrowd,
    agent: u64,
    sense: *const c_char,
    group: *const c_char,
) -> MobmindStatus {
    let status = read(crowd, |crowd, _| {
        let (sense, senses) = (
            text(sense, "sense")?,
            crowd.brain().senses().map(|it| it.name()),
        );
        match senses.clone().any(|name| name == sense) {
            true => Ok(()),
            false => Err(MobmindStatus::UnknownName.because(format_args!(
                "the brain has no sense {sense:?}; it has {:?}",
                Vec::from_iter(senses)
            ))),
        }
    });
    if status != MobmindStatus::Ok {
        return status;
    }
    tell(crowd, agent, |body| {
        body.set_group(text(sense, "sense")?, optional_text(group, "group")?);
        Ok(())
    })
}

/// Leaves a standard task to the game, which then answers it like any other; or takes it back. This
/// is not saved.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_leave_task(
    crowd: *mut MobmindCrowd,
    agent: u64,
    task: *const c_char,
    is_left: bool,
) -> MobmindStatus {
    tell(crowd, agent, |body| {
        body.leave_to_host(text(task, "task")?, is_left);
        Ok(())
    })
}

/// Knocks it back. This velocity is added to that of its moves, and dies away by itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_push(
    crowd: *mut MobmindCrowd,
    agent: u64,
    velocity: MobmindPoint,
) -> MobmindStatus {
    tell(crowd, agent, |body| Ok(body.push(velocity.into())?))
}

/// Says that an entity touches it: once when that begins, or before each step while it lasts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_touch(
    crowd: *mut MobmindCrowd,
    agent: u64,
    other: u64,
) -> MobmindStatus {
    tell(crowd, agent, |body| {
        body.touch(other);
        Ok(())
    })
}

/// Says that its animation has ended, if the game could not give the length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_end_animation(
    crowd: *mut MobmindCrowd,
    agent: u64,
) -> MobmindStatus {
    tell(crowd, agent, |body| {
        body.end_animation();
        Ok(())
    })
}

/// What to do with it, after `mobmind_crowd_act` and its queries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_motion(
    crowd: *const MobmindCrowd,
    agent: u64,
    motion: *mut MobmindMotion,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        let own = handle.body(agent)?.motion();
        Out::new(motion, "motion")?.put(MobmindMotion {
            velocity: own.velocity.into(),
            position: own.position.into(),
            facing: own.facing.into(),
            animation_position: own.animation.map_or(0.0, |it| it.position),
            animation_speed: own.animation.map_or(0.0, |it| it.speed),
            animation_blend: own.animation.map_or(0.0, |it| it.blend),
            animation: own.animation.map_or(std::ptr::null(), |it| c_text(it.name)),
            animation_starts: own.animation.is_some_and(|it| it.starts),
            avoids: own.avoids,
            is_replaced: own.is_replaced,
        })
    })
}

/// Saves all that it remembers, with its figures and waypoints. Keep that with its agent's save.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_save(
    crowd: *const MobmindCrowd,
    agent: u64,
    buffer: *mut u8,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        Buffer::new(buffer, capacity, count)?.copy(&handle.body(agent)?.to_bytes())
    })
}

/// Gives an agent a saved body. Restore the agent first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_restore(
    crowd: *mut MobmindCrowd,
    agent: u64,
    bytes: *const u8,
    length: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.give_body(agent, Body::from_bytes(slice(bytes, length, "bytes")?)?)
    })
}
