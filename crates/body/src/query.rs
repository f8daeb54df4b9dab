//! What bodies ask their host.

use mobmind::{AgentId, Symbol};

use crate::Vec3;

/// One question for the host, which answers by writing to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// What is asked.
    pub question: Question,
    /// The entity of the body that asks. Rays pass through it.
    pub body: u64,
    /// Where the ray or the path begins.
    pub from: [f32; 3],
    /// Where it ends.
    pub to: [f32; 3],
    /// The host's answer.
    pub answer: Answer,
    /// For [`Question::Path`] and [`Question::Reach`], the point that goes with a yes. It starts as `to`.
    pub point: [f32; 3],
    /// For [`Question::Animation`], the length that goes with a yes. It starts as 0.
    pub seconds: f32,
    pub(crate) agent: Option<AgentId>,
    /// For a ray, which of the body's tracks it is for.
    pub(crate) track: usize,
}

/// The kinds of [`Query`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Question {
    /// Does the ray meet nothing, or this entity first? For a point, there is no entity.
    Sight(Option<u64>),
    /// Does the ray meet a wall?
    Wall,
    /// Does the ray meet a floor?
    Floor,
    /// Is there a path that ends within this distance of `to`? With a yes, `point` is its next
    /// corner, or its end. It is asked again at that corner, and four times a second on the way.
    Path(f32),
    /// Can the body get to `to`? With a yes, `point` may be a better place close by.
    Reach,
    /// Is there such an animation? With a yes, `seconds` is its length at normal speed: 0 if it
    /// loops, and infinite if the host will call [`Body::end_animation`](crate::Body::end_animation).
    Animation(Symbol),
}

/// What a host says to a [`Query`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The host has no such thing as rays, paths or animations. All is then in sight and in reach,
    /// the floor has no end, and an animation takes no time.
    #[default]
    Unknown,
    /// Yes.
    Yes,
    /// No.
    No,
    /// For a path or a point: the navigation map is not ready, so ask again in the next step.
    Later,
}

impl From<bool> for Answer {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

impl Query {
    pub(crate) fn new(question: Question, body: u64, from: Vec3, to: Vec3) -> Self {
        Self {
            question,
            body,
            from: from.into(),
            to: to.into(),
            answer: Answer::Unknown,
            point: to.into(),
            seconds: 0.0,
            agent: None,
            track: 0,
        }
    }

    /// The agent whose body asks, unless it is not spawned yet.
    pub fn agent(&self) -> Option<AgentId> {
        self.agent
    }
}
