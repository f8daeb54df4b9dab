//! Bodies that move themselves, and so can be left alone while they go on as before.

mod cruise;
mod lanes;
mod moves;
mod sight;
mod troop;

use fixedbitset::FixedBitSet;
use mobmind::{AgentId, Crowd, ParamId, Value, VarId};

pub(crate) use cruise::Halves;

use crate::bodies::{Bodies, earshot, step_length};
use crate::body::Body;
use crate::error::{BodyError, Notice};
use crate::fast_paths::FastPath;
use crate::motion::Motion;
use crate::query::Query;
use crate::targets::Targets;
use cruise::Cruise;

/// [`Bodies`] that go where their motion leads, unless the host gives them another pose.
///
/// It is stepped in the same way, with the same results. A body that stands, dashes, brakes or goes
/// straight to a place costs a fraction as much, until the host next asks for the [`Body`] itself. So
/// read [`pose`](Self::pose) and [`motion`](Self::motion), and use [`get_mut`](Self::get_mut) only
/// to tell it something.
#[derive(Clone, Debug, Default)]
pub struct Swarm {
    /// One that cruises is as it was when it left.
    bodies: Bodies,
    cruise: Cruise,
    /// The rows that the host has had since the last step. It is likely to want them again.
    lent: FixedBitSet,
    /// The bodies have begun to act, and are yet to move.
    must_move: bool,
}

impl Swarm {
    /// None yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// For a host that has no paths. A `move_to` then goes straight without asking.
    pub fn without_paths() -> Self {
        let mut swarm = Self::new();
        swarm.bodies.is_pathless = true;
        swarm
    }

    /// As [`Bodies::insert`].
    pub fn insert(&mut self, crowd: &Crowd, agent: AgentId, body: Body) -> Result<(), BodyError> {
        self.follow(crowd);
        self.cruise.recall(agent.row(), &mut self.bodies.rows);
        self.bodies.insert(crowd, agent, body)?;
        self.cruise.admit(agent.row());
        self.lent.grow(agent.row() + 1);
        Ok(())
    }

    /// As [`Bodies::remove`].
    pub fn remove(&mut self, agent: AgentId) -> Option<Body> {
        self.cruise.recall(agent.row(), &mut self.bodies.rows);
        let body = self.bodies.remove(agent)?;
        self.cruise.vacate(agent.row());
        Some(body)
    }

    /// An agent's body, to tell it something or to save it.
    #[inline]
    pub fn get_mut(&mut self, agent: AgentId) -> Option<&mut Body> {
        self.cruise.recall(agent.row(), &mut self.bodies.rows);
        let body = self.bodies.get_mut(agent)?;
        self.lent.insert(agent.row());
        Some(body)
    }

    /// All bodies, in the order of their agents' rows.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (AgentId, &mut Body)> {
        self.cruise.recall_all(&mut self.bodies.rows);
        self.bodies.iter_mut()
    }

    /// The position and the facing of an agent's body.
    pub fn pose(&self, agent: AgentId) -> Option<([f32; 3], [f32; 3])> {
        match self.cruise.motion(agent, &self.bodies.rows) {
            Some(motion) => Some((motion.position, motion.facing)),
            None => (self.bodies.get(agent)).map(|body| (body.position(), body.facing())),
        }
    }

    /// Visits each body's row, position and facing, in no order.
    #[inline]
    pub fn for_each_pose(&self, mut visit: impl FnMut(usize, [f32; 3], [f32; 3])) {
        self.cruise.for_each_pose(&mut visit);
        for row in self.cruise.at_home() {
            if let Some((_, body)) = &self.bodies.rows[row] {
                visit(row, body.position(), body.facing());
            }
        }
    }

    /// How many bodies there are, with those whose agents have been despawned since the last step.
    pub fn count(&self) -> usize {
        let is_filled = |&row: &usize| self.bodies.rows[row].is_some();
        self.cruise.away() + self.cruise.at_home().filter(is_filled).count()
    }

    /// As [`Body::motion`].
    #[inline]
    pub fn motion(&self, agent: AgentId) -> Option<Motion> {
        (self.cruise.motion(agent, &self.bodies.rows))
            .or_else(|| Some(self.bodies.get(agent)?.motion()))
    }

    /// As [`Bodies::noise_among`].
    pub fn noise_among(
        &mut self,
        at: [f32; 3],
        within: f32,
        listens: impl Fn(AgentId) -> bool,
    ) -> Result<(), BodyError> {
        (self.cruise).recall_where(earshot(at, within)?, &mut self.bodies.rows);
        let listens = |agent: AgentId| !self.cruise.is_away(agent.row()) && listens(agent);
        self.bodies.noise_among(at, within, listens)
    }

    /// As [`Bodies::sense`].
    pub fn sense(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        seconds: impl Into<f64>,
    ) -> Result<&mut [Query], BodyError> {
        let seconds = step_length(seconds)?;
        self.follow(crowd);
        targets.refresh();
        let (wiring, rows) = self.bodies.wired(crowd.brain());
        self.cruise.sense(wiring, crowd, targets, seconds, rows);
        self.must_move = false;
        let at_home = self.cruise.at_home();
        Ok((self.bodies).sense_among(crowd, targets, seconds, None, at_home))
    }

    /// As [`Bodies::sense_agent`].
    pub fn sense_agent(
        &mut self,
        crowd: &mut Crowd,
        targets: &mut Targets,
        agent: AgentId,
        seconds: impl Into<f64>,
    ) -> Result<&mut [Query], BodyError> {
        self.follow(crowd);
        self.get_mut(agent);
        self.must_move = false;
        self.bodies.sense_agent(crowd, targets, agent, seconds)
    }

    /// As [`Bodies::act`]. Once its queries are answered, each body has moved.
    pub fn act(&mut self, crowd: &mut Crowd, targets: &mut Targets) -> &mut [Query] {
        self.follow(crowd);
        if self.bodies.alone.is_none() {
            self.cruise.act(crowd, targets, &mut self.bodies.rows);
        }
        self.must_move = true;
        (self.bodies).act_among(crowd, targets, self.cruise.at_home());
        self.move_if_answered(crowd, targets)
    }

    /// As [`Bodies::next_queries`].
    pub fn next_queries(&mut self, crowd: &mut Crowd, targets: &mut Targets) -> &mut [Query] {
        self.follow(crowd);
        self.bodies.next_queries(crowd, targets);
        self.move_if_answered(crowd, targets)
    }

    /// As [`Bodies::notices`].
    pub fn notices(&self) -> &[Notice] {
        self.bodies.notices()
    }

    /// As [`Bodies::first_look`].
    pub fn first_look(
        &mut self,
        crowd: &Crowd,
        targets: &mut Targets,
        body: &mut Body,
        tuning: &[(ParamId, Value)],
    ) -> &mut [Query] {
        self.follow(crowd);
        self.bodies.first_look(crowd, targets, body, tuning)
    }

    /// As [`Bodies::first_readings`].
    pub fn first_readings(
        &mut self,
        crowd: &Crowd,
        targets: &Targets,
        body: &mut Body,
        tuning: &[(ParamId, Value)],
    ) -> Vec<(VarId, Value)> {
        self.follow(crowd);
        self.bodies.first_readings(crowd, targets, body, tuning)
    }

    /// Bodies must be at home to be fitted to another version of the brain.
    fn follow(&mut self, crowd: &Crowd) {
        if !self.bodies.is_wired_for(crowd.brain()) {
            self.cruise.recall_all(&mut self.bodies.rows);
            self.cruise.close();
        }
    }

    fn move_if_answered(&mut self, crowd: &mut Crowd, targets: &Targets) -> &mut [Query] {
        if self.bodies.queries().is_empty() && std::mem::take(&mut self.must_move) {
            let Bodies {
                rows, due, alone, ..
            } = &mut self.bodies;
            for &row in &*due {
                let Some((agent, body)) = &mut rows[row] else {
                    self.cruise.vacate(row);
                    continue;
                };
                body.follow_motion();
                if alone.is_none() && !self.lent.contains(row) {
                    FastPath::Cruise
                        .run(|| self.cruise.depart(*agent, body, crowd, targets).is_some());
                }
            }
            if alone.is_none() {
                self.lent.clear();
            }
        }
        self.bodies.queries()
    }
}
