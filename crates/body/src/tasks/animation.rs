//! `play`. The body times an animation itself, so it ends on the same step on a server and after a load.

use mobmind::Value;

use super::{Field, Halt, Job, Progress, Status};
use crate::INSTANT;
use crate::Vec3;
use crate::body::Body;
use crate::error::Trouble;
use crate::motion::Playing;
use crate::query::{Answer, Query, Question};

impl Job<'_> {
    pub(super) fn play(&mut self) -> Progress {
        let ticket = self.args.ticket();
        if ticket <= self.memory().last_played {
            // It has ended, or another has taken its place.
            let is_playing = self
                .memory()
                .playing
                .as_ref()
                .is_some_and(|playing| playing.ticket == Some(ticket));
            return Ok(if is_playing {
                Status::Waiting
            } else {
                Status::Done(None)
            });
        }
        let Value::Text(name) = self.args.value(Field::Animation) else {
            return Ok(Status::Done(None));
        };
        let Some(length) = self.body.frame.clip.take() else {
            let Self { body, queries, .. } = self;
            queries.push(Query::new(
                Question::Animation(name),
                body.memory.entity,
                Vec3::ZERO,
                Vec3::ZERO,
            ));
            return Err(Halt::Asking);
        };
        let length = Some(length.ok_or(Trouble::NoAnimation(name))?).filter(|&length| length > 0.0);
        let waits = length.is_some() && self.args.value(Field::Wait) != Value::Flag(false);
        let (speed, blend) = (
            self.args.number(Field::Speed).unwrap_or(1.0),
            self.args.number(Field::Blend).unwrap_or(0.0),
        );
        let memory = &mut self.body.memory;
        memory.last_played = ticket;
        memory.playing = Some(Playing {
            name,
            ticket: waits.then_some(ticket),
            length,
            position: 0.0,
            speed,
            blend,
            is_shown: false,
        });
        Ok(if waits {
            Status::Waiting
        } else {
            Status::Done(None)
        })
    }
}

impl Body {
    pub(crate) fn take_clip(&mut self, query: &Query) {
        self.frame.clip = Some((query.answer != Answer::No).then_some(query.seconds));
    }

    /// Whether the time of its animation is up, or the host has said that one has ended.
    #[inline(always)]
    pub(crate) fn has_animation_ended(&self) -> bool {
        self.memory.has_animation_ended
            || self.memory.playing.as_ref().is_some_and(Playing::is_over)
    }

    /// Ends the animation if its time is up, and tells whether one has ended.
    pub(crate) fn end_due_animation(&mut self) -> bool {
        self.memory
            .playing
            .take_if(|playing| playing.is_over())
            .is_some()
            | std::mem::take(&mut self.memory.has_animation_ended)
    }
}

impl Playing {
    fn is_over(&self) -> bool {
        self.length
            .is_some_and(|length| self.position + INSTANT >= length)
    }
}
