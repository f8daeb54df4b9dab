//! A short cut for a body that has one standard task at most, and goes on with it as before.

use mobmind::Value;

use crate::body::Body;
use crate::motion::Steer;
use crate::targets::{Target, Targets};
use crate::tasks::{Approach, Args, Field, Glide, Kind};

/// All of a body's tasks, with their arguments read.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) enum Course {
    Stand,
    /// With the task's ticket.
    Approach(u32, Approach),
    Glide(u32, Glide),
    #[default]
    Other,
}

impl Course {
    pub fn of(args: Args<'_>) -> Self {
        match args.kind() {
            _ if args.value(Field::Facing) != Value::None => Self::Other,
            Kind::MoveTo => Self::Approach(args.ticket(), Approach::of(args)),
            Kind::Dash | Kind::Brake => Self::Glide(args.ticket(), Glide::of(args)),
            _ => Self::Other,
        }
    }
}

impl Body {
    /// False if its task begins, ends or needs the host. The task is then asked again, which does no harm.
    /// `lone` is what it has glanced at, if it has.
    #[inline(always)]
    pub(crate) fn keep_course(
        &mut self,
        stamp: Option<u64>,
        lone: Option<&(u64, Target)>,
        targets: &Targets,
    ) -> bool {
        if !self.agenda.is_current(stamp) || self.frame.is_paused || self.has_animation_ended() {
            return false;
        }
        if let Course::Stand = self.agenda.course {
            self.memory.leg = None;
            self.advance(None, None, false);
            return true;
        }
        let Some(steer) = self.steer_on(lone, targets) else {
            return false;
        };
        self.advance(Some(steer), None, false);
        true
    }

    #[inline(always)]
    fn steer_on(&mut self, lone: Option<&(u64, Target)>, targets: &Targets) -> Option<Steer> {
        let stance = self.stance();
        match &mut self.agenda.course {
            Course::Approach(ticket, approach) => {
                let place = match (lone, approach.place) {
                    (Some(&(lone, target)), Value::Entity(entity))
                        if entity == lone && self.frame.has_looked =>
                    {
                        target
                    }
                    (_, place) => self.memory.locate(place, targets)?,
                };
                let trip = approach.trip(&stance, place);
                let leg = self
                    .memory
                    .leg
                    .as_mut()
                    .filter(|leg| leg.goes_on(*ticket))?;
                approach.steer(leg, &stance, trip).ok()?
            }
            Course::Glide(ticket, glide) => {
                let leg = self
                    .memory
                    .leg
                    .as_mut()
                    .filter(|leg| leg.goes_on(*ticket))?;
                glide.steer(leg, &stance)
            }
            Course::Stand | Course::Other => None,
        }
    }
}
