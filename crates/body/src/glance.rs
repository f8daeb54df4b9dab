//! A short cut for a whole look, in the commonest case: each sense still has the one member of its
//! group, and needs no ray to know it. It changes exactly what a look would.

use glam::Vec3;
use mobmind::{Agent, Value};

use crate::body::Body;
use crate::senses::Mind;
use crate::targets::Targets;
use crate::wiring::Wiring;

/// The only member of a sense's group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lone {
    entity: u64,
    position: Vec3,
    /// The square of the distance at which it is lost.
    limit: f32,
}

/// One for each sense, or else none.
pub(crate) fn find_lones(wiring: &Wiring, targets: &Targets, lones: &mut Vec<Lone>) -> bool {
    lones.clear();
    lones.extend(wiring.fixed.iter().map_while(|&sense| {
        let sense = sense?;
        let [member] = targets.group(sense.group)?.tree[..] else {
            return None;
        };
        let limit = sense.figures.lose.max(sense.figures.range);
        Some(Lone {
            entity: member.entity,
            position: member.position,
            limit: limit * limit,
        })
    }));
    wiring.is_plain && lones.len() == wiring.senses()
}

impl Body {
    /// False, with nothing changed, if it must really look.
    #[inline]
    pub(crate) fn glance(
        &mut self,
        wiring: &Wiring,
        lones: &[Lone],
        agent: Agent<'_>,
        targets: &Targets,
    ) -> bool {
        let (memory, mind) = (&mut self.memory, Mind::Living(agent));
        let (sensed, others) = memory.tracks.split_at_mut(lones.len());
        for ((track, lone), watch) in sensed.iter().zip(lones).zip(&wiring.watches) {
            let is_kept = track.entity == Some(lone.entity)
                && track.group.is_none()
                && track.lost_for.is_none()
                && mind.get(watch.var) == Value::Entity(lone.entity)
                && memory.position.distance_squared(lone.position) <= lone.limit;
            if !is_kept {
                return false;
            }
        }
        for (track, lone) in sensed.iter_mut().zip(lones) {
            (track.position, track.is_visible) = (Some(lone.position), true);
            (track.look_in, track.stored) = (Some(0.0), Some(track.entity));
        }
        for (track, watch) in others.iter_mut().zip(&wiring.watches[lones.len()..]) {
            track.follow(mind.get(watch.var), targets);
        }
        memory.touching.clear();
        memory.heard.take_if(|_| wiring.noise.is_none());
        (self.frame.ahead, self.frame.new_contacts) = (None, 0);
        true
    }
}
