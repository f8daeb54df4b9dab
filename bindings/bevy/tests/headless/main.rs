//! The plugin in a headless app.

mod assets;
mod bodies;
mod game;
mod level;
mod members;
mod replicas;
mod saving;
mod stepping;
mod tasks;
mod values;
mod whole;
