//! Giving brains their crowds, and minds their agents.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use mobmind::{AgentId, Error, SpawnOptions, Value, VarId, What};

use crate::mind::Origin;
use crate::troop::{Troop, culprit};
use crate::{BrainAsset, Crowds, Fault, Member, Mind, Reloaded};

impl Crowds {
    /// Makes, reloads and drops crowds as their assets come, change and go.
    pub(crate) fn track(&mut self, brains: &Assets<BrainAsset>) {
        // Read now, before a reload renames what is in them or a new agent takes a row.
        self.drain_logs();
        if !self.uses_squads && brains.iter().any(|(_, brain)| brain.uses_squad()) {
            self.uses_squads = true;
            self.enlist_all();
        }
        for slot in &mut self.troops {
            slot.take_if(|troop| !brains.contains(troop.asset) && troop.members().next().is_none());
        }
        for (asset, brain) in brains.iter() {
            let Some(index) = self.index(asset) else {
                let gap = self.troops.iter().position(Option::is_none);
                let index = gap.unwrap_or_else(|| {
                    self.troops.push(None);
                    self.troops.len() - 1
                });
                let troop = self.troops[index].insert(Troop::new(index, asset, brain));
                if self.followed.contains(&asset) {
                    troop.follow();
                }
                self.epoch += 1;
                continue;
            };
            let changed = |troop: &&mut Troop| !troop.crowd().brain().is_same(brain);
            if let Some(troop) = self.troops[index].as_mut().filter(changed) {
                let migration = troop.reload(brain);
                self.reloads.push(Reloaded {
                    brain: asset,
                    migration,
                });
                self.unsure
                    .extend(troop.members().map(|(_, entity)| entity));
                self.epoch += 1;
            }
        }
    }

    pub(crate) fn join(
        &mut self,
        entity: Entity,
        mind: &Mind,
        readings: &[(VarId, Value)],
    ) -> Option<Member> {
        let index = self.index(mind.brain().id())?;
        let squad = self.squad_for(entity).map(str::to_owned);
        let troop = self.troops[index].as_mut()?;
        let agent = match mind.origin {
            Origin::Existing(agent) if troop.is_vacant(agent) => {
                self.unsure.push(entity);
                if troop.is_replica() {
                    let states = troop.crowd().agent(agent).ok()?.active_states();
                    let entries = states.map(|state| troop.notice(agent, What::Enter(state), true));
                    self.notices.extend(entries);
                }
                agent
            }
            _ => {
                let crowd = troop.authority().ok()?;
                let options = mind.options(crowd.brain(), readings);
                let mut spawn = |options: Result<SpawnOptions, Error>| {
                    let options = options.map(|plain| {
                        squad
                            .as_deref()
                            .into_iter()
                            .fold(plain, SpawnOptions::squad)
                    });
                    let spawned = options.and_then(|options| crowd.spawn_as(&options));
                    spawned.map(Some).unwrap_or_else(|error| {
                        // An agent whose first settle was cut off is still spawned.
                        let (agent, entity) = (culprit(&error), Some(entity));
                        self.faults.push(Fault { entity, error });
                        agent
                    })
                };
                spawn(options).or_else(|| spawn(Ok(mind.plain_options())))?
            }
        };
        mind.values().for_each(|value| _ = self.given.note(value));
        let member = self.seat(entity, index, agent);
        self.enlist(entity);
        member
    }

    pub(crate) fn seat(&mut self, entity: Entity, index: usize, agent: AgentId) -> Option<Member> {
        self.troops[index].as_mut()?.seat(agent, entity);
        self.members.insert(entity, (index, agent));
        Some(Member {
            troop: index,
            agent,
        })
    }

    pub(crate) fn leave(&mut self, entity: Entity) {
        if let Some((index, agent)) = self.members.remove(&entity)
            && let Some(troop) = &mut self.troops[index]
        {
            troop.unseat(agent);
            if let Ok(crowd) = troop.authority() {
                // An error only says that the agent is gone already.
                let _ = crowd.despawn(agent);
            }
            self.unsure.push(entity);
        }
    }
}
