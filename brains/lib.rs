//! The enemy brains that ship with mobmind, as text.
//!
//! ```
//! assert!(mobmind_brains::text("charger.brain.toml").unwrap().contains("[state.dash]"));
//! assert_eq!(mobmind_brains::text("dragon.brain.toml"), None);
//! ```

macro_rules! embed {
    ($($file:literal),* $(,)?) => {
        &[$(($file, include_str!($file))),*]
    };
}

const FILES: &[(&str, &str)] = embed![
    "boss.brain.toml",
    "charger.brain.toml",
    "duelist.brain.toml",
    "elder_golem.brain.toml",
    "flow.brain.toml",
    "golem.brain.toml",
    "guard.brain.toml",
    "kiter.brain.toml",
    "whole/charger.brain.toml",
];

/// The text of a shipped file, such as `charger.brain.toml`.
pub fn text(file: &str) -> Option<&'static str> {
    let found = FILES.iter().find(|(name, _)| *name == file);
    found.map(|(_, text)| *text)
}
