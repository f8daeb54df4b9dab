//! The Godot 4 addon: classes that hand Godot's nodes, signals and files to the `mobmind` library.
//!
//! Doc comments on the registered classes become Godot's class reference.

mod body;
mod brain;
mod convert;
mod crowd;
mod debug;
mod direct;
mod editor;
mod entity;
mod envelope;
mod extension;
mod group;
mod mind;
mod names;
mod overlay;
mod query;
mod recording;
mod report;
mod runtime;
mod slips;
mod spelling;
mod squad;
mod state;
mod task;
