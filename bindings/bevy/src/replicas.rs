//! Crowds that follow an authority, and its messages.

use bevy_asset::AssetId;
use bevy_ecs::prelude::*;
use mobmind::{Crowd, Error};

use crate::crowds::Outcome;
use crate::entities::map_crowd;
use crate::troop::Role;
use crate::{BrainAsset, CrowdError, Crowds};

impl Crowds {
    /// On the authority, the message for every replica: see [`Crowd::delta`].
    pub fn delta(&mut self, brain: impl Into<AssetId<BrainAsset>>) -> Outcome<Vec<u8>> {
        Ok(self.troop_mut(brain.into())?.authority()?.delta())
    }

    /// On the authority, the message for a replica that joins or asks: see [`Crowd::full_sync`].
    pub fn full_sync(&mut self, brain: impl Into<AssetId<BrainAsset>>) -> Outcome<Vec<u8>> {
        Ok(self.troop_mut(brain.into())?.authority()?.full_sync())
    }

    /// Makes a brain's crowd a replica, now or as soon as the brain has loaded. It changes only by
    /// [`apply`](Self::apply), and begins with a full sync. Its entities come by
    /// [`Mind::adopt`](crate::Mind::adopt).
    pub fn follow(&mut self, brain: impl Into<AssetId<BrainAsset>>) {
        let brain = brain.into();
        self.drain_logs();
        self.followed.insert(brain);
        if let Ok(troop) = self.troop_mut(brain) {
            troop.follow();
        }
    }

    /// Gives a replica a delta or a full sync. Observers and markers follow as on the authority.
    pub fn apply(&mut self, brain: impl Into<AssetId<BrainAsset>>, message: &[u8]) -> Outcome {
        let brain = brain.into();
        match &mut self.troop_mut(brain)?.role {
            Role::Replica(replica) => replica.apply(message).map_err(Error::Sync)?,
            Role::Authority(_) => return Err(CrowdError::NotAReplica(brain)),
        }
        self.doubt_tasks(brain);
        Ok(())
    }

    /// The log does not tell a replica that a task was answered.
    fn doubt_tasks(&mut self, brain: AssetId<BrainAsset>) {
        let mut troops = self.troops.iter().flatten();
        if let Some(troop) = troops.find(|troop| troop.asset == brain && troop.has_tasks()) {
            self.unsure
                .extend(troop.members().map(|(_, entity)| entity));
        }
    }

    /// Whether the crowd is a replica that has had no message yet, or refused the last.
    pub fn needs_full_sync(&self, brain: impl Into<AssetId<BrainAsset>>) -> bool {
        let role = self.troop(brain.into()).map(|troop| &troop.role);
        matches!(role, Some(Role::Replica(replica)) if replica.needs_full_sync())
    }

    /// Says which entity of this world stands for one of the authority's. On replicas, an entity
    /// without a link reads as none. The link ends when `ours` is despawned.
    pub fn link(&mut self, theirs: Entity, ours: Entity) {
        self.links.insert(theirs, ours);
    }

    /// Makes a replica the authority, as [`mobmind::Replica::into_crowd`] does. The entities that it holds
    /// become the linked ones.
    pub fn take_over(&mut self, brain: impl Into<AssetId<BrainAsset>>) -> Outcome {
        self.drain_logs();
        let (brain, links) = (brain.into(), self.links.clone());
        self.troop_mut(brain)?.change_role(|role| match role {
            Role::Replica(replica) => {
                let mut crowd: Crowd = replica.into_crowd();
                map_crowd(&mut crowd, |theirs| links.get(&theirs).copied());
                Role::Authority(Box::new(crowd))
            }
            authority => authority,
        });
        self.given.has_others = true;
        self.followed.remove(&brain);
        self.doubt_tasks(brain);
        self.enlist_all();
        Ok(())
    }
}
