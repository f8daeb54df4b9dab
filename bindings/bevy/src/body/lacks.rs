//! Warning once of what a brain needs and its entity lacks.

use std::fmt;

use bevy_ecs::prelude::*;
use mobmind::Symbol;
use mobmind_body::{BodyError, Notice, Trouble};

use crate::troop::Troop;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lack {
    Body,
    Rays,
    Length(Symbol),
    Sense(Symbol),
    Number(&'static str),
    Mistake(&'static str, Trouble),
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Body => f.write_str("it has no `Body`, so nothing senses or moves for it"),
            Self::Rays => f.write_str(
                "no system in `AnswerQueries` casts its rays, so it knows of no walls or ledges",
            ),
            Self::Length(name) => write!(
                f,
                "the animation {name:?} has no length, so it takes no time: use `Body::animation`"
            ),
            Self::Sense(name) => write!(f, "`Body::sense` names {name:?}, which is no sense"),
            Self::Number(name) => BodyError::BadNumber(name).fmt(f),
            Self::Mistake(_, Trouble::NoWaypoints) => f.write_str("; use `Body::waypoints`"),
            Self::Mistake(_, Trouble::NoGravity) => {
                f.write_str("; it must be `side_on` or `walking`, and have a `Controller`")
            }
            Self::Mistake(..) => Ok(()),
        }
    }
}

impl Troop {
    pub fn warn(&mut self, entity: Entity, lack: Lack) {
        self.warn_after(entity, "", lack);
    }

    pub fn warn_of_notice(&mut self, entity: Entity, notice: Notice) {
        if notice.trouble.is_mistake() {
            self.warn_after(entity, notice, Lack::Mistake(notice.during, notice.trouble));
        }
    }

    pub fn check<T>(&mut self, entity: Entity, outcome: Result<T, BodyError>) -> Option<T> {
        if let Err(BodyError::BadNumber(name)) = outcome {
            self.warn(entity, Lack::Number(name));
        }
        outcome.ok()
    }

    fn warn_after(&mut self, entity: Entity, start: impl fmt::Display, lack: Lack) {
        if !self.lacks.contains(&lack) {
            self.lacks.push(lack);
            let brain = self.crowd().brain().name();
            log::warn!("entity {entity}, with the brain `{brain}`: {start}{lack}");
        }
    }
}
