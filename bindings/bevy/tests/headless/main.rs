//! The plugin in a headless app.

mod assets;
mod game;
mod members;
mod replicas;
mod saving;
mod stepping;
mod tasks;
mod values;
