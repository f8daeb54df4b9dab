//! A short cut for a body that has one standard task at most, and goes on with it as before.

use mobmind::Value;

use crate::body::Body;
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
        self.follow_course(targets).is_some()
    }

    #[inline(always)]
    fn follow_course(&mut self, targets: &Targets) -> Option<()> {
        let stance = self.stance();
        let steer = match &mut self.agenda.course {
            Course::Stand => return Some(self.advance(None, None, false)),
            Course::Approach(ticket, approach) => {
                let trip = approach.trip(&stance, self.memory.locate(approach.place, targets)?);
                let leg = self
                    .memory
                    .leg
                    .as_mut()
                    .filter(|leg| leg.goes_on(*ticket))?;
                approach.steer(leg, &stance, trip).ok()??
            }
            Course::Glide(ticket, glide) => {
                let leg = self
                    .memory
                    .leg
                    .as_mut()
                    .filter(|leg| leg.goes_on(*ticket))?;
                glide.steer(leg, &stance)?
            }
            Course::Other => return None,
        };
        Some(self.advance(Some(steer), None, false))
    }
}
