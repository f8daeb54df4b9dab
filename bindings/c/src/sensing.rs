//! The bodies' part in a step, and the queries that the game answers for them.

use std::ffi::c_char;

use mobmind::{AgentId, Crowd, Error, ParamId, Symbol, Value, VarId};
use mobmind_body::{Answer, Body, Query, Question};

use crate::crowd::{MobmindCrowd, change, read};
use crate::pointer::{Buffer, Out, exclusive, slice, text};
use crate::status::{MobmindStatus, Outcome};
use crate::targets::{MobmindPoint, MobmindTargets};
use crate::tuning::MobmindSetting;
use crate::value::{Given, c_text};

/// What a body asks. Leave a question that you do not know alone.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum MobmindQuestion {
    /// None that this version of the header knows.
    Other = 0,
    /// Does the ray meet nothing, or the target first?
    Sight = 1,
    /// Does the ray meet a wall?
    Wall = 2,
    /// Does the ray meet a floor?
    Floor = 3,
    /// Is there a path that ends within `within` of `to`? With a yes, `point` is its next corner.
    Path = 4,
    /// Can the body get to `to`? With a yes, `point` may be a better place close by.
    Reach = 5,
    /// Is there such an animation? With a yes, `seconds` is its length: 0 if it loops, and infinite
    /// if you will call `mobmind_body_end_animation`.
    Animation = 6,
}

/// What the game says to a query.
#[repr(u32)]
pub enum MobmindAnswer {
    /// As in an empty world: all is in sight and in reach, the floor has no end, and an animation
    /// takes no time.
    Unknown = 0,
    /// Yes.
    Yes = 1,
    /// No.
    No = 2,
    /// For a path or a point: the navigation map is not ready.
    Later = 3,
}

/// One question of a body. The game writes to its last three fields.
#[repr(C)]
pub struct MobmindQuery {
    /// Whose body asks; 0 in a first look.
    pub agent: u64,
    /// The entity of that body. Rays pass through it.
    pub body: u64,
    /// The entity that it tries to see, if `has_target` is set.
    pub target: u64,
    /// The animation's name, or null. Equal names have equal addresses.
    pub animation: *const c_char,
    /// What is asked.
    pub question: MobmindQuestion,
    /// Whether it tries to see an entity, and not a point.
    pub has_target: bool,
    /// Where the ray or the path begins.
    pub from: MobmindPoint,
    /// Where it ends.
    pub to: MobmindPoint,
    /// How near to `to` a path must end.
    pub within: f32,
    /// A `MobmindAnswer`.
    pub answer: u32,
    /// The point that goes with a yes. It starts as `to`.
    pub point: MobmindPoint,
    /// The length that goes with a yes. It starts as 0.
    pub seconds: f32,
}

impl MobmindQuery {
    fn new(query: &Query) -> Self {
        let mut own = Self {
            agent: query.agent().map_or(0, AgentId::to_bits),
            body: query.body,
            target: 0,
            animation: std::ptr::null(),
            question: MobmindQuestion::Other,
            has_target: false,
            from: query.from.into(),
            to: query.to.into(),
            within: 0.0,
            answer: MobmindAnswer::Unknown as u32,
            point: query.point.into(),
            seconds: query.seconds,
        };
        match query.question {
            Question::Sight(target) => {
                own.question = MobmindQuestion::Sight;
                (own.target, own.has_target) = (target.unwrap_or(0), target.is_some());
            }
            Question::Wall => own.question = MobmindQuestion::Wall,
            Question::Floor => own.question = MobmindQuestion::Floor,
            Question::Path(within) => (own.question, own.within) = (MobmindQuestion::Path, within),
            Question::Reach => own.question = MobmindQuestion::Reach,
            Question::Animation(name) => {
                (own.question, own.animation) = (MobmindQuestion::Animation, c_text(name));
            }
            _ => {}
        }
        own
    }

    fn answer(&self) -> Outcome<Answer> {
        let answers = [
            (MobmindAnswer::Unknown, Answer::Unknown),
            (MobmindAnswer::Yes, Answer::Yes),
            (MobmindAnswer::No, Answer::No),
            (MobmindAnswer::Later, Answer::Later),
        ];
        let known = answers
            .into_iter()
            .find_map(|(code, known)| (code as u32 == self.answer).then_some(known));
        known.ok_or_else(|| {
            MobmindStatus::BadArgument.because(format_args!("there is no answer {}", self.answer))
        })
    }
}

/// A body that awaits its agent.
pub(crate) struct Newborn {
    pub body: Body,
    /// The agent to be restarted, or 0 for one to be spawned.
    agent: u64,
    tuning: Vec<(ParamId, Value)>,
    readings: Vec<(VarId, Value)>,
}

impl Newborn {
    pub fn new(body: Body) -> Self {
        Self {
            body,
            agent: 0,
            tuning: Vec::new(),
            readings: Vec::new(),
        }
    }
}

/// The queries that are open.
#[derive(Default)]
pub(crate) struct Batch {
    /// Empty until the game has been handed them.
    handed: Vec<MobmindQuery>,
    is_first_look: bool,
}

impl Batch {
    fn open(&mut self, is_first_look: bool) {
        self.handed.clear();
        self.is_first_look = is_first_look;
    }
}

impl MobmindCrowd {
    /// Spawns, or restarts `agent`, with the body that awaits it and its readings, if there is one.
    pub(crate) fn give_birth(
        &mut self,
        agent: u64,
        birth: impl FnOnce(&mut Crowd, &[(VarId, Value)]) -> Result<AgentId, Error>,
    ) -> Outcome<Result<AgentId, Error>> {
        let crowd = self.role.authority()?;
        let newborn = self.newborn.as_ref().filter(|it| it.agent == agent);
        let born = birth(crowd, newborn.map_or(&[], |it| &it.readings));
        if let Ok(id) | Err(Error::CutOff { agent: id, .. } | Error::TooManySends { agent: id, .. }) =
            born
            && let Some(newborn) = self.newborn.take_if(|it| it.agent == agent)
        {
            self.bodies.insert(crowd, id, newborn.body)?;
        }
        Ok(born)
    }
}

/// Lets the body of agent 0 look round, so that its agent's first actions have readings. Answer the
/// queries; then the next spawn takes it, or if `agent` is not 0, that agent's restart. Of
/// `settings`, as for `mobmind_agent_spawn_as`, the params count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_body_first_look(
    crowd: *mut MobmindCrowd,
    targets: *mut MobmindTargets,
    agent: u64,
    settings: *const MobmindSetting,
    count: usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        let (crowd, targets) = (handle.role.authority()?, exclusive(targets, "targets")?);
        let mut tuning = Vec::new();
        if agent != 0 {
            let own = crowd.agent(AgentId::from_bits(agent))?;
            for param in crowd.brain().params() {
                tuning.push((param.id(), own.param(param.id())?));
            }
        }
        for setting in slice(settings, count, "settings")? {
            if let Ok(param) = crowd.brain().param(text(setting.name, "name")?) {
                tuning.push((param, setting.value.checked()?));
            }
        }
        let newborn = handle
            .newborn
            .as_mut()
            .ok_or_else(|| crate::body::no_body(0))?;
        handle
            .bodies
            .first_look(crowd, &mut targets.0, &mut newborn.body, &tuning);
        (newborn.agent, newborn.tuning) = (agent, tuning);
        handle.batch.open(true);
        Ok(())
    })
}

/// Comes before `mobmind_crowd_step`, with the same `seconds`. Once its queries are answered, the
/// agents that have bodies have their targets, readings and events.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_sense(
    crowd: *mut MobmindCrowd,
    targets: *mut MobmindTargets,
    seconds: f64,
) -> MobmindStatus {
    change(crowd, |handle| {
        let (crowd, targets) = (handle.role.authority()?, exclusive(targets, "targets")?);
        let sensed = handle.bodies.sense(crowd, &mut targets.0, seconds);
        sensed.map_err(|error| MobmindStatus::BadStep.because(error))?;
        handle.batch.open(false);
        Ok(())
    })
}

/// Comes after `mobmind_crowd_step`, and runs the standard tasks. Once its queries are answered, each
/// body has its motion.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_act(
    crowd: *mut MobmindCrowd,
    targets: *mut MobmindTargets,
) -> MobmindStatus {
    change(crowd, |handle| {
        let (crowd, targets) = (handle.role.authority()?, exclusive(targets, "targets")?);
        handle.bodies.act(crowd, &mut targets.0);
        handle.batch.open(false);
        Ok(())
    })
}

/// Takes the answers to the last batch of queries, and gives the next. After a sense, an act or a
/// first look, call it until `count` is 0. The array is the crowd's, and lasts until the next of
/// these four calls.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_next_queries(
    crowd: *mut MobmindCrowd,
    targets: *mut MobmindTargets,
    queries: *mut *mut MobmindQuery,
    count: *mut usize,
) -> MobmindStatus {
    change(crowd, |handle| {
        let (queries, count) = (Out::new(queries, "queries")?, Out::new(count, "count")?);
        count.put(0)?;
        let (crowd, targets) = (
            handle.role.authority()?,
            &mut exclusive(targets, "targets")?.0,
        );
        let (
            bodies,
            Batch {
                handed,
                is_first_look,
            },
        ) = (&mut handle.bodies, &mut handle.batch);
        let mut open = if *is_first_look {
            bodies.first_queries()
        } else {
            bodies.queries()
        };
        let is_answered = open.len() == handed.len();
        for (query, own) in open.iter_mut().zip(&*handed) {
            (query.answer, query.point, query.seconds) =
                (own.answer()?, own.point.into(), own.seconds);
        }
        if is_answered && std::mem::take(is_first_look) {
            if let Some(newborn) = &mut handle.newborn {
                newborn.readings =
                    bodies.first_readings(crowd, targets, &mut newborn.body, &newborn.tuning);
            }
            open = &mut [];
        } else if is_answered {
            open = bodies.next_queries(crowd, targets);
        }
        handed.clear();
        handed.extend(open.iter().map(MobmindQuery::new));
        queries.put(handed.as_mut_ptr())?;
        count.put(handed.len())
    })
}

/// Lets every body within a distance of a point hear a noise there, in the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_noise(
    crowd: *mut MobmindCrowd,
    at: MobmindPoint,
    within: f32,
) -> MobmindStatus {
    change(crowd, |handle| {
        handle.role.authority()?;
        Ok(handle.bodies.noise(at.into(), within)?)
    })
}

/// Something that a body could not do.
#[repr(C)]
pub struct MobmindNotice {
    /// Whose body it is.
    pub agent: u64,
    /// The task and the cause. It lasts as long as the process, and equal texts have equal addresses.
    pub text: *const c_char,
    /// Whether the scene or the brain needs mending. The others happen in any game.
    pub is_mistake: bool,
}

/// What bodies could not do in the last step, in order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_notices(
    crowd: *const MobmindCrowd,
    buffer: *mut MobmindNotice,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |_, handle| {
        let notices = handle.bodies.notices().iter().map(|notice| MobmindNotice {
            agent: notice.agent.to_bits(),
            text: c_text(Symbol::new(&notice.to_string())),
            is_mistake: notice.trouble.is_mistake(),
        });
        Buffer::new(buffer, capacity, count)?.fill(notices)
    })
}

/// One of a brain's senses. Its texts last as long as the process.
#[repr(C)]
pub struct MobmindSense {
    /// Its name, which is also its variable's.
    pub name: *const c_char,
    /// The group that it looks for.
    pub group: *const c_char,
}

/// The senses of the crowd's brain.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_senses(
    crowd: *const MobmindCrowd,
    buffer: *mut MobmindSense,
    capacity: usize,
    count: *mut usize,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        Buffer::new(buffer, capacity, count)?.fill(crowd.brain().senses().map(|sense| {
            MobmindSense {
                name: c_text(Symbol::new(sense.name())),
                group: c_text(sense.group()),
            }
        }))
    })
}

/// Whether a task is one that bodies run. Its starts and cancels are logged all the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mobmind_crowd_is_standard_task(
    crowd: *const MobmindCrowd,
    task: *const c_char,
    is_standard: *mut bool,
) -> MobmindStatus {
    read(crowd, |crowd, _| {
        let task = crowd.brain().task_info(text(task, "task")?)?;
        Out::new(is_standard, "is_standard")?.put(task.is_standard())
    })
}
