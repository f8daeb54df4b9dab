//! Tests through the public API.
#![cfg(feature = "toml")]

mod allocation;
mod contract;
mod crowd;
mod crowd_paths;
mod design;
mod language;
mod layers;
mod loading;
mod machine;
mod persist;
mod probe;
mod random;
mod scenarios;
mod vocabulary;
mod why_not;
mod why_steps;
