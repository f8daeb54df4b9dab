//! The worlds and the shipped brains, through their public API.

mod arena_enemies;
mod arena_match;
mod cavern;
mod designer;
mod determinism;
mod duel;
mod flow;
mod helpers;
mod whole;
