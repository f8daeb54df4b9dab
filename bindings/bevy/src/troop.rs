//! One crowd with the entities of its agents.

use std::collections::HashSet;

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use mobmind::{AgentId, Brain, Crowd, Error, Migration, Replica, Ticket, Value, What};
use mobmind_body::Bodies;

use crate::body::Lack;
use crate::crowds::Outcome;
use crate::{BrainAsset, CrowdError, Fault};

pub(crate) struct Troop {
    /// Its place in [`Crowds::troops`](crate::Crowds).
    pub index: usize,
    pub asset: AssetId<BrainAsset>,
    pub role: Role,
    /// A replica's new agents whose spawns have yet to be delivered.
    pub arriving: HashSet<AgentId>,
    /// How often it has been restored, or has changed sides.
    pub restores: u64,
    pub bodies: Bodies,
    /// How many of the game's own tasks the bodies have been told of.
    pub own_tasks: usize,
    /// Whether it has had another brain since its bodies last took a step.
    pub is_reloaded: bool,
    /// What has been warned of.
    pub lacks: Vec<Lack>,
    /// By row.
    seats: Vec<Option<(AgentId, Entity)>>,
}

pub(crate) enum Role {
    Authority(Box<Crowd>),
    Replica(Box<Replica>),
}

/// A log entry on its way to observers.
pub(crate) struct Notice {
    /// None if the agent is still to be given one.
    pub entity: Option<Entity>,
    /// The troop and the agent.
    pub place: (usize, AgentId),
    pub what: What,
    pub catching_up: bool,
    pub ticket: Option<Ticket>,
    pub payload: Vec<Value>,
    pub brain: Brain,
}

impl Troop {
    pub fn new(index: usize, asset: AssetId<BrainAsset>, brain: &BrainAsset) -> Self {
        Self {
            index,
            asset,
            role: Role::Authority(Box::new(Crowd::new(brain))),
            arriving: HashSet::new(),
            restores: 0,
            bodies: Bodies::new(),
            own_tasks: 0,
            is_reloaded: false,
            lacks: Vec::new(),
            seats: Vec::new(),
        }
    }

    pub fn crowd(&self) -> &Crowd {
        match &self.role {
            Role::Authority(crowd) => crowd,
            Role::Replica(replica) => replica,
        }
    }

    pub fn authority(&mut self) -> Outcome<&mut Crowd> {
        match &mut self.role {
            Role::Authority(crowd) => Ok(crowd),
            Role::Replica(_) => Err(CrowdError::Replica(self.asset)),
        }
    }

    pub fn is_replica(&self) -> bool {
        matches!(self.role, Role::Replica(_))
    }

    pub fn change_role(&mut self, change: impl FnOnce(Role) -> Role) {
        let stand_in = Role::Authority(Box::new(Crowd::new(self.crowd().brain())));
        self.restores += 1;
        self.drop_bodies();
        self.role = change(std::mem::replace(&mut self.role, stand_in));
    }

    pub fn follow(&mut self) {
        if !self.is_replica() {
            self.change_role(|role| match role {
                Role::Authority(crowd) => Role::Replica(Box::new(Replica::from(*crowd))),
                replica => replica,
            });
        }
    }

    pub fn step(&mut self, seconds: f64) -> Result<(), Error> {
        match &mut self.role {
            Role::Authority(crowd) => crowd.step(seconds),
            Role::Replica(replica) => replica.step(seconds),
        }
    }

    pub fn reload(&mut self, brain: &Brain) -> Migration {
        self.is_reloaded = true;
        self.lacks.clear();
        match &mut self.role {
            Role::Authority(crowd) => crowd.reload(brain),
            Role::Replica(replica) => replica.reload(brain),
        }
    }

    /// Whether an entity can take this agent now.
    pub fn is_vacant(&self, agent: AgentId) -> bool {
        self.crowd().contains(agent)
            && self.entity(agent).is_none()
            && !self.arriving.contains(&agent)
    }

    pub fn entity(&self, agent: AgentId) -> Option<Entity> {
        let (seated, entity) = (*self.seats.get(agent.row())?)?;
        (seated == agent).then_some(entity)
    }

    pub fn members(&self) -> impl Iterator<Item = (AgentId, Entity)> + '_ {
        self.seats.iter().flatten().copied()
    }

    /// Whether its agents can have tasks, which change without a word in the log.
    pub fn has_tasks(&self) -> bool {
        self.crowd().brain().tasks().len() > 0
    }

    pub fn seat(&mut self, agent: AgentId, entity: Entity) {
        if self.seats.len() <= agent.row() {
            self.seats.resize(agent.row() + 1, None);
        }
        self.seats[agent.row()] = Some((agent, entity));
    }

    pub fn unseat(&mut self, agent: AgentId) {
        if self.entity(agent).is_some() {
            self.seats[agent.row()] = None;
        }
    }

    pub fn fault(&self, error: Error) -> Fault {
        let entity = culprit(&error).and_then(|agent| self.entity(agent));
        Fault { entity, error }
    }

    pub fn notice(&self, agent: AgentId, what: What, catching_up: bool) -> Notice {
        Notice {
            entity: self.entity(agent),
            place: (self.index, agent),
            what,
            catching_up,
            ticket: None,
            payload: Vec::new(),
            brain: self.crowd().brain().clone(),
        }
    }

    /// Moves the log into `notices`.
    pub fn drain_log(&mut self, notices: &mut Vec<Notice>) {
        let mut arriving = std::mem::take(&mut self.arriving);
        let mut late = None;
        for entry in self.crowd().log() {
            let (agent, what) = (entry.agent, entry.what);
            if !matches!(what, What::Enter(_)) {
                late = (what == What::CatchUp).then_some(agent);
            }
            match what {
                What::Spawn if self.is_replica() => _ = arriving.insert(agent),
                What::Transition(_) | What::Goto | What::Spawn | What::CatchUp => continue,
                _ => {}
            }
            if self.entity(agent).is_some() || arriving.contains(&agent) {
                notices.push(Notice {
                    ticket: entry.ticket,
                    payload: entry.args.to_vec(),
                    ..self.notice(agent, what, late == Some(agent))
                });
            }
        }
        self.arriving = arriving;
        match &mut self.role {
            Role::Authority(crowd) => crowd.clear_log(),
            Role::Replica(replica) => replica.clear_log(),
        }
    }
}

pub(crate) fn culprit(error: &Error) -> Option<AgentId> {
    match error {
        Error::CutOff { agent, .. } | Error::TooManySends { agent, .. } => Some(*agent),
        _ => None,
    }
}
