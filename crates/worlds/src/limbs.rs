//! The adapter for `mobmind-body`, for a designer's brain that has senses or standard tasks.

use glam::Vec2;
use mobmind::{AgentId, Crowd, Error, Value, VarId};
use mobmind_body::{Answer, Bodies, Body, Motion, Pose, Query, Question, Target, Targets};

use crate::STEP;

/// The worlds draw poses and have no clips, so every animation is this long.
const CLIP_SECONDS: f32 = 0.4;

/// The entity of a body whose agent is not spawned yet. Players have their own small numbers.
pub(crate) const UNBORN: u64 = 1 << 62;

pub(crate) fn entity_of(agent: AgentId) -> u64 {
    UNBORN | agent.to_bits()
}

pub(crate) fn point(vector: Vec2) -> [f32; 3] {
    vector.extend(0.0).into()
}

pub(crate) fn flat([x, y, _]: [f32; 3]) -> Vec2 {
    Vec2::new(x, y)
}

/// What a world knows of rays and paths.
pub(crate) trait Terrain {
    fn answer(&self, question: Question, from: Vec2, to: Vec2) -> Answer;
}

fn answer(queries: &mut [Query], terrain: &impl Terrain) {
    for query in queries {
        query.answer = terrain.answer(query.question, flat(query.from), flat(query.to));
        if let Question::Animation(_) = query.question {
            (query.answer, query.seconds) = (Answer::Yes, CLIP_SECONDS);
        }
    }
}

/// The bodies of one crowd. What a world's settings make impossible, such as a radius of zero,
/// leaves an enemy without one.
#[derive(Clone, Default)]
pub(crate) struct Limbs {
    bodies: Bodies,
    targets: Targets,
    /// The entities that were placed for the last step, and those placed since.
    placed: [Vec<u64>; 2],
    /// The body of the next agent to spawn, with its first readings.
    unborn: Option<(Body, Vec<(VarId, Value)>)>,
}

impl Limbs {
    /// An entity that is not placed again before the next step is gone.
    pub fn place(&mut self, entity: u64, group: &str, position: Vec2, facing: Vec2, radius: f32) {
        let mut target = Target::at(point(position));
        (target.facing, target.radius) = (point(facing), radius);
        if self
            .targets
            .place(entity, target)
            .and_then(|()| self.targets.join(entity, group))
            .is_ok()
        {
            self.placed[1].push(entity);
        }
    }

    pub fn expect(&mut self, crowd: &Crowd, body: Option<Body>, terrain: &impl Terrain) {
        self.unborn = body.map(|mut body| {
            answer(
                self.bodies
                    .first_look(crowd, &mut self.targets, &mut body, &[]),
                terrain,
            );
            let readings = self
                .bodies
                .first_readings(crowd, &self.targets, &mut body, &[]);
            (body, readings)
        });
    }

    pub fn first_readings(&self) -> &[(VarId, Value)] {
        self.unborn.as_ref().map_or(&[], |(_, readings)| readings)
    }

    /// Gives a new agent the body that was expected, if one was.
    pub fn deliver(&mut self, crowd: &Crowd, agent: AgentId) {
        if let Some((body, _)) = self.unborn.take() {
            self.insert(crowd, agent, body);
        }
    }

    /// An agent whose brain was reloaded may have no body yet, and gets one from `new`.
    pub fn pose(
        &mut self,
        crowd: &Crowd,
        agent: AgentId,
        pose: Pose,
        new: impl FnOnce() -> Option<Body>,
    ) -> Option<&mut Body> {
        if self.bodies.get(agent).is_none() {
            self.insert(crowd, agent, new()?);
        }
        let body = self.bodies.get_mut(agent)?;
        body.set_pose(pose).ok().map(|()| body)
    }

    fn insert(&mut self, crowd: &Crowd, agent: AgentId, mut body: Body) {
        body.map_entities(|entity| {
            Some(if entity == UNBORN {
                entity_of(agent)
            } else {
                entity
            })
        });
        // Its agent is in the crowd.
        _ = self.bodies.insert(crowd, agent, body);
    }

    /// Steps the crowd, with the senses before and the tasks after.
    pub fn step(&mut self, crowd: &mut Crowd, terrain: &impl Terrain) -> Result<(), Error> {
        let Self {
            bodies,
            targets,
            placed: [before, now],
            ..
        } = self;
        now.sort_unstable();
        before
            .drain(..)
            .filter(|entity| now.binary_search(entity).is_err())
            .for_each(|entity| targets.remove(entity));
        std::mem::swap(before, now);

        let mut queries = bodies.sense(crowd, targets, STEP).unwrap_or_default();
        while !queries.is_empty() {
            answer(queries, terrain);
            queries = bodies.next_queries(crowd, targets);
        }
        let stepped = crowd.step(STEP);
        let mut queries = bodies.act(crowd, targets);
        while !queries.is_empty() {
            answer(queries, terrain);
            queries = bodies.next_queries(crowd, targets);
        }
        stepped
    }

    pub fn motion(&self, agent: AgentId) -> Option<Motion> {
        self.bodies.get(agent).map(Body::motion)
    }
}
