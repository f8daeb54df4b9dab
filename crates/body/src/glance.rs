//! A short cut for a whole look, in the commonest case: the brain's one sense still has the one
//! member of its group, and needs no ray to know it. It changes exactly what a look would.

use mobmind::{Agent, AgentId, Crowd, Value, VarId};

use crate::Vec3;
use crate::body::Body;
use crate::senses::Mind;
use crate::targets::Targets;
use crate::wiring::Wiring;

/// The only member of the sense's group.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lone {
    pub var: VarId,
    pub entity: u64,
    position: Vec3,
    /// The square of the distance at which it is lost.
    limit: f32,
}

impl Lone {
    pub fn find(wiring: &Wiring, targets: &Targets) -> Option<Self> {
        let ([Some(sense)], true) = (&wiring.fixed[..], wiring.is_plain) else {
            return None;
        };
        let [member] = targets.group(sense.group)?.tree[..] else {
            return None;
        };
        let limit = sense.limit();
        Some(Self {
            var: wiring.watches[0].var,
            entity: member.entity,
            position: member.position,
            limit: limit * limit,
        })
    }

    /// For a wiring that [reads little](Wiring::reads_little): the readings of all who have glanced.
    pub fn store_readings(&self, wiring: &Wiring, crowd: &mut Crowd, glanced: &[(AgentId, f32)]) {
        if let Some(column) = wiring.distances.and_then(|var| crowd.column_mut(var).ok()) {
            for &(agent, distance) in glanced {
                column[agent.row()] = distance;
            }
        }
        if let Some(var) = wiring.watches[0].position {
            let column = crowd.points_mut(var);
            for &(agent, _) in glanced {
                column[agent.row()] = Value::Point(self.position.into());
            }
        }
    }

    #[inline(always)]
    pub fn distance(&self, body: &Body) -> f32 {
        (self.position - body.memory.position).length()
    }
}

impl Body {
    /// False, with nothing changed, if it must really look. `held` is in the sense's variable.
    #[inline(always)]
    pub(crate) fn glance(&mut self, wiring: &Wiring, lone: &Lone, held: &Value) -> bool {
        let memory = &mut self.memory;
        let Some(track) = memory.tracks.first_mut() else {
            return false;
        };
        let is_kept = matches!(*held, Value::Entity(entity) if entity == lone.entity)
            && track.entity == Some(lone.entity)
            && track.group.is_none()
            && track.lost_for.is_none()
            && memory.position.distance_squared(lone.position) <= lone.limit;
        if !is_kept {
            return false;
        }
        track.keep(lone.entity, lone.position);
        memory.touching.clear();
        memory.heard.take_if(|_| wiring.noise.is_none());
        (
            self.frame.ahead,
            self.frame.new_contacts,
            self.frame.has_looked,
        ) = (None, 0, true);
        true
    }

    /// After a glance: the places in the brain's other variables.
    pub(crate) fn follow_others(&mut self, wiring: &Wiring, agent: Agent<'_>, targets: &Targets) {
        let (sensed, others) = self.memory.tracks.split_at_mut(1);
        for (track, watch) in others.iter_mut().zip(&wiring.watches[1..]) {
            let value = Mind::Living(agent).get(watch.var);
            track.notice_copy(value, sensed);
            track.follow(value, targets);
        }
    }
}
