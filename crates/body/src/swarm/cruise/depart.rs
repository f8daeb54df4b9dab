//! Which bodies may cruise, and their way out.

use mobmind::{AgentId, Crowd};

use super::{Berth, Cruise, Mode};
use crate::Vec3;
use crate::body::Body;
use crate::course::Course;
use crate::swarm::moves::{Pursuits, Slides};
use crate::targets::Targets;

impl Cruise {
    /// For a body that has just moved. `None` if it must stay at home.
    pub fn depart(
        &mut self,
        agent: AgentId,
        body: &mut Body,
        crowd: &mut Crowd,
        targets: &Targets,
    ) -> Option<()> {
        let (row, memory, frame) = (agent.row(), &body.memory, &body.frame);
        if !self.is_open || !body.is_undisturbed() || targets.rings.has_seat(memory.entity) {
            return None;
        }
        // The host may have changed the agent since the step began.
        let (stamp, pace) = (crowd.task_stamp(agent)?, crowd.pace(agent)?);
        let is_steady = pace == (false, 1.0) && frame.scale == 1.0;
        let (mode, velocity) = match body.agenda.course {
            _ if frame.is_paused && pace.0 => (Mode::Paused, Vec3::ZERO),
            _ if !is_steady || !body.agenda.is_current(Some(stamp)) => return None,
            Course::Stand if memory.leg.is_none() => (Mode::Standing, Vec3::ZERO),
            _ => self.prepare_move(body)?,
        };
        // It differs in the last step of a push.
        if memory.actual != velocity && mode != Mode::Paused {
            return None;
        }
        let held = match mode {
            Mode::Paused => 0,
            _ => self.sight.depart(row, memory)?,
        };
        self.berths[row] = Some(Berth {
            agent,
            slot: self.troops[mode as usize].push(row, body, held),
            mode,
            avoids: body.motion.avoids,
            is_playing: memory.playing.is_some(),
        });
        self.playing += usize::from(memory.playing.is_some());
        (self.stamps[row], body.frame.departed) = (stamp, self.halves);
        self.at_home.remove(row);
        Some(())
    }

    /// Writes a body's move in the next slot for its kind. Returns that, and its last velocity.
    fn prepare_move(&mut self, body: &Body) -> Option<(Mode, Vec3)> {
        let [pursuing, sliding] =
            [Mode::Pursuing, Mode::Sliding].map(|it| self.troops[it as usize].rows.len());
        let (memory, space) = (&body.memory, body.memory.settings.space);
        self.space.take_if(|_| pursuing + sliding == 0);
        let is_steering = !memory.is_coasting && *self.space.get_or_insert(space) == space;
        let leg = memory
            .leg
            .as_ref()
            .filter(|leg| is_steering && leg.is_plain())?;
        match &body.agenda.course {
            Course::Approach(ticket, approach) if leg.goes_on(*ticket) => {
                let pursuit = Pursuits::of(body, leg, approach, &self.sight)?;
                self.pursuits.set(pursuing, &pursuit);
                Some((Mode::Pursuing, memory.carried))
            }
            Course::Glide(ticket, glide) if leg.goes_on(*ticket) => {
                self.slides.set(sliding, &Slides::of(body, leg, glide)?);
                Some((Mode::Sliding, memory.actual))
            }
            _ => None,
        }
    }
}

impl Body {
    /// Nothing but its task and its sense has any effect on its next step.
    fn is_undisturbed(&self) -> bool {
        let (memory, motion) = (&self.memory, &self.motion);
        memory.pushed == Vec3::ZERO
            && !memory.settings.falls()
            && memory.playing.as_ref().is_none_or(|it| it.length.is_none())
            && motion.animation.is_some_and(|it| !it.starts) == memory.playing.is_some()
            && !memory.has_animation_ended
            && memory.heard.is_none()
            && memory.touching.is_empty()
            && !motion.is_replaced
    }
}
