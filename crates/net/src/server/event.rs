//! What a server tells its operator.

use std::collections::BTreeMap;

use mobmind_worlds::arena::Scene;
use mobmind_worlds::{Effect, PlayerId};

/// Something that happened on a [`Server`](crate::Server).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    /// A player was let in.
    Joined {
        /// The player's name, as others see it.
        name: String,
    },
    /// A player left, fell silent or was sent away.
    Left {
        /// The player's name.
        name: String,
    },
    /// A round began.
    RoundStarted {
        /// Its number, from 1.
        round: u32,
    },
    /// A round's timer is over, and its enemies are dead.
    RoundCompleted {
        /// Its number, from 1.
        round: u32,
    },
    /// A player was killed, by an enemy or by leaving.
    PlayerDied {
        /// The player's name.
        name: String,
    },
    /// A dead player returned.
    Respawned {
        /// The player's name.
        name: String,
        /// The health that they returned with.
        health: u32,
    },
    /// Every player is dead or gone.
    GameOver,
    /// The last round was completed.
    GameComplete,
    /// A brain went wrong, as when a chain of transitions is cut off. The match goes on. It may
    /// happen on every step, so only the first in a match, or since a reload, is told.
    BrainError {
        /// What went wrong, and in which states.
        message: String,
    },
}

impl Event {
    pub(super) fn left(player: PlayerId, names: &BTreeMap<PlayerId, String>) -> Self {
        let name = names.get(&player).cloned().unwrap_or_default();
        Self::Left { name }
    }

    pub(super) fn of(
        effect: &Effect,
        scene: &Scene,
        names: &BTreeMap<PlayerId, String>,
    ) -> Option<Self> {
        Some(match *effect {
            Effect::RoundStarted { round } => Self::RoundStarted { round },
            Effect::RoundCompleted { round } => Self::RoundCompleted { round },
            Effect::PlayerDied { player, .. } => Self::PlayerDied {
                name: names.get(&player)?.clone(),
            },
            Effect::Respawned { player, .. } => Self::Respawned {
                name: names.get(&player)?.clone(),
                health: scene.player(player)?.health,
            },
            Effect::GameOver => Self::GameOver,
            Effect::GameComplete => Self::GameComplete,
            _ => return None,
        })
    }
}
