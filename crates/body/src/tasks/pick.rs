//! `pick_point`: trying random points until the host says that one can be reached.

use std::f32::consts::{FRAC_PI_2, PI};

use serde::{Deserialize, Serialize};

use super::travel::MAP_PATIENCE;
use super::{Field, Halt, Job, Progress, Status};
use crate::Vec3;
use crate::body::Body;
use crate::error::{Trouble, vector};
use crate::query::{Answer, Query, Question};

const TRIES: u32 = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub ticket: u32,
    tries: u32,
    found: Option<Vec3>,
}

impl Job<'_> {
    pub(super) fn pick_point(&mut self) -> Progress {
        let place = self.place(Field::Place).ok_or(Trouble::NoPlace)?;
        let (ticket, memory) = (self.args.ticket(), &mut self.body.memory);
        // Several that run together take turns.
        let pick = memory.pick.get_or_insert(Pick {
            ticket,
            tries: 0,
            found: None,
        });
        match *pick {
            Pick { ticket: other, .. } if other != ticket => return Ok(Status::Waiting),
            Pick {
                found: Some(point), ..
            } => return Ok(Status::Done(Some(point))),
            Pick { tries: TRIES.., .. } => return Err(Trouble::NoPoint.into()),
            _ if !self.body.frame.is_unmapped => {}
            _ if self.args.task.age() >= f64::from(MAP_PATIENCE) => {
                return Err(Trouble::NoMap.into());
            }
            _ => return Ok(Status::Waiting),
        }
        let radius = memory.settings.radius;
        let (near, far) = match (self.args.number(Field::Near), self.args.number(Field::Far)) {
            (Some(near), far) => (near, far.unwrap_or(near + 4.0 * radius)),
            (None, Some(far)) => (far.min(4.0 * radius), far),
            (None, None) => (4.0 * radius, 8.0 * radius),
        };
        let side = self.args.value(Field::Side).as_str();
        let stance = self.stance();
        let (memory, centre) = (&mut self.body.memory, Vec3::from(place.position));
        let toward_body = -stance.way_to(centre).unwrap_or(-memory.facing);
        let front = memory.level(place.facing.into()).normalize_or(toward_body);
        let (sway, out, hand) = (memory.roll() * 2.0 - 1.0, memory.roll(), memory.roll());
        let turn = match side {
            Some("front") => sway * PI / 6.0,
            Some("behind") => PI + sway * PI / 6.0,
            Some("flank") => FRAC_PI_2.copysign(hand - 0.5) + sway * PI / 6.0,
            _ => sway * PI,
        };
        let point =
            centre + memory.settings.space.turned(front, turn) * (near + (far - near) * out);
        self.queries.push(Query::new(
            Question::Reach,
            memory.entity,
            memory.position,
            point,
        ));
        Err(Halt::Asking)
    }
}

impl Body {
    pub(crate) fn take_point(&mut self, query: &Query) {
        match (&mut self.memory.pick, query.answer) {
            (None, _) => {}
            (_, Answer::Later) => self.frame.is_unmapped = true,
            (Some(pick), answer) => {
                pick.tries += 1;
                pick.found = vector(query.point, "point")
                    .ok()
                    .filter(|_| answer != Answer::No);
            }
        }
    }
}
