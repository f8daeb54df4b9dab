//! The kinds of enemy, and the brains that ship for them.

use std::io;
use std::sync::OnceLock;

use mobmind::Brain;
use serde::{Deserialize, Serialize};

/// A kind of enemy. A world keeps one crowd for each of its kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Kind {
    /// Arena: walks up, winds up and dashes.
    Charger,
    /// Arena: keeps its distance and shoots.
    Kiter,
    /// Arena: fights the last round in three phases.
    Boss,
    /// Cavern: patrols a platform, and runs on seeing the player.
    Golem,
    /// Cavern: a golem that strikes back.
    Elder,
    /// Cavern: hunts and searches, unless taken unawares.
    Guard,
    /// Duel: patrols, and fights the other side.
    Duelist,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 7] = [
        Self::Charger,
        Self::Kiter,
        Self::Boss,
        Self::Golem,
        Self::Elder,
        Self::Guard,
        Self::Duelist,
    ];

    /// The name of its shipped brain, which is `brains/NAME.brain.toml`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Charger => "charger",
            Self::Kiter => "kiter",
            Self::Boss => "boss",
            Self::Golem => "golem",
            Self::Elder => "elder_golem",
            Self::Guard => "guard",
            Self::Duelist => "duelist",
        }
    }

    /// Its shipped brain, compiled on first use.
    pub fn brain(self) -> Brain {
        static BRAINS: [OnceLock<Brain>; Kind::ALL.len()] =
            [const { OnceLock::new() }; Kind::ALL.len()];
        BRAINS[self as usize]
            .get_or_init(|| shipped_brain(self.name()))
            .clone()
    }
}

pub(crate) fn shipped_brain(name: &str) -> Brain {
    let read = |wanted: &str| {
        mobmind_brains::text(wanted)
            .map(|text| text.as_bytes().to_vec())
            .ok_or_else(|| io::Error::from(io::ErrorKind::NotFound))
    };
    let file = format!("{name}.brain.toml");
    let bytes = read(&file).expect("every shipped brain is embedded");
    Brain::load_with(&file, &bytes, read)
        .unwrap_or_else(|faults| panic!("a shipped brain is faulty:\n{faults}"))
}
