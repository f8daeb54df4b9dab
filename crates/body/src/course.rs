//! A short cut for a body that has one standard task at most, and goes on with it as before.

use mobmind::Value;

use crate::body::Body;
use crate::motion::Steer;
use crate::targets::Targets;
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
    #[inline(always)]
    pub(crate) fn keep_course(&mut self, targets: &Targets) -> bool {
        if let Course::Stand = self.agenda.course {
            self.advance(None, None, false);
            return true;
        }
        let Some(steer) = self.steer_on(targets) else {
            return false;
        };
        self.advance(Some(steer), None, false);
        true
    }

    #[inline(always)]
    fn steer_on(&mut self, targets: &Targets) -> Option<Steer> {
        let stance = self.stance();
        match &mut self.agenda.course {
            Course::Approach(ticket, approach) => {
                let trip = approach.trip(&stance, self.memory.locate(approach.place, targets)?);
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
