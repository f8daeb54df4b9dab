//! Where a game answers bodies' questions about rays, paths and animations.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use glam::Vec3;
use mobmind_body::{Answer, Bodies, Question as Asked};

use super::{Body, Lack, entity_of};
use crate::Crowds;

/// The schedule for systems that answer [`BodyQueries`]. It runs for each batch, so perhaps several
/// times in a step.
#[derive(ScheduleLabel, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AnswerQueries;

/// The batch that [`AnswerQueries`] is running for. It reads as a slice of [`BodyQuery`].
#[derive(Resource, Debug, Default)]
pub struct BodyQueries(Vec<BodyQuery>);

impl Deref for BodyQueries {
    type Target = [BodyQuery];

    fn deref(&self) -> &[BodyQuery] {
        &self.0
    }
}

impl DerefMut for BodyQueries {
    fn deref_mut(&mut self) -> &mut [BodyQuery] {
        &mut self.0
    }
}

/// One question of a body. Left alone, it gets the answer of an empty world.
#[derive(Debug)]
pub struct BodyQuery {
    question: Question,
    query: mobmind_body::Query,
    /// A system may reorder the batch.
    index: usize,
}

/// The kinds of [`BodyQuery`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// Does the ray meet nothing, or this entity first? For a point, there is no entity.
    Sight(Option<Entity>),
    /// Does the ray meet a wall?
    Wall,
    /// Does the ray meet a floor?
    Floor,
    /// Is there a path that ends within this distance of the goal? If so, give its next corner.
    Path(f32),
    /// Can the body get to the goal? A yes may give a better place close by.
    Reach,
    /// Is there such an animation? If so, give its length.
    Animation(&'static str),
}

impl BodyQuery {
    fn new(index: usize, query: mobmind_body::Query) -> Option<Self> {
        let question = match query.question {
            Asked::Sight(target) => Question::Sight(target.map(entity_of)),
            Asked::Wall => Question::Wall,
            Asked::Floor => Question::Floor,
            Asked::Path(within) => Question::Path(within),
            Asked::Reach => Question::Reach,
            Asked::Animation(name) => Question::Animation(name.as_str()),
            _ => return None,
        };
        Some(Self {
            question,
            query,
            index,
        })
    }

    /// What is asked.
    pub fn question(&self) -> Question {
        self.question
    }

    /// Whether it is about a ray, and so takes [`hit`](Self::hit).
    pub fn is_ray(&self) -> bool {
        matches!(
            self.question,
            Question::Sight(_) | Question::Wall | Question::Floor
        )
    }

    /// Who asks. Rays must pass through it.
    pub fn body(&self) -> Entity {
        entity_of(self.query.body)
    }

    /// Where the ray or the path begins.
    pub fn from(&self) -> Vec3 {
        self.query.from.into()
    }

    /// Where it ends.
    pub fn to(&self) -> Vec3 {
        self.query.to.into()
    }

    /// Answers a ray with the first thing that it meets.
    pub fn hit(&mut self, first: Option<Entity>) {
        self.answer(match self.question {
            Question::Sight(target) => first.is_none() || first == target,
            _ => first.is_some(),
        });
    }

    /// Says yes or no. For a path, a plain yes means straight there.
    pub fn answer(&mut self, yes: bool) {
        self.query.answer = yes.into();
    }

    /// Says yes, with a path's next corner or a place that can be reached.
    pub fn answer_point(&mut self, point: Vec3) {
        (self.query.answer, self.query.point) = (Answer::Yes, point.into());
    }

    /// Says yes, with an animation's length: 0 if it loops, and infinite if the game will call
    /// [`Crowds::end_animation`].
    pub fn answer_length(&mut self, seconds: f32) {
        (self.query.answer, self.query.seconds) = (Answer::Yes, seconds);
    }

    /// Says that the navigation map is not ready.
    pub fn later(&mut self) {
        self.query.answer = Answer::Later;
    }
}

/// Has the game answer one of a troop's batches. Says whether there was anything in it.
pub(super) fn ask(
    world: &mut World,
    index: usize,
    batch: fn(&mut Bodies) -> &mut [mobmind_body::Query],
) -> Option<()> {
    let mut asked = std::mem::take(&mut world.resource_mut::<BodyQueries>().0);
    let troop = world.resource_mut::<Crowds>().into_inner().troops[index].as_mut()?;
    let queries = batch(&mut troop.bodies).iter().enumerate();
    let is_empty = queries.len() == 0;
    asked.extend(queries.filter_map(|(index, query)| BodyQuery::new(index, *query)));
    for query in &mut asked {
        if let Question::Animation(name) = query.question
            && let Some(body) = world.get::<Body>(query.body())
            && let Some(&(_, seconds)) = body.animations.iter().rfind(|it| it.0 == name)
        {
            query.answer_length(seconds);
        }
    }
    world.resource_mut::<BodyQueries>().0 = asked;
    if is_empty {
        return None;
    }
    world.run_schedule(AnswerQueries);
    world.resource_scope(|world, mut asked: Mut<BodyQueries>| {
        let answered = asked.0.drain(..);
        let troop = world.resource_mut::<Crowds>().into_inner().troops[index].as_mut()?;
        for own in answered {
            match (own.query.answer, own.query.question) {
                (Answer::Unknown, Asked::Animation(name)) => {
                    troop.warn(own.body(), Lack::Length(name))
                }
                (Answer::Unknown, _) if own.is_ray() => troop.warn(own.body(), Lack::Rays),
                _ => *batch(&mut troop.bodies).get_mut(own.index)? = own.query,
            }
        }
        Some(())
    })
}
