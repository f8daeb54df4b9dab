//! Bodies in a small host, tested by positions, speeds and times.

mod fast_paths;
mod host;
mod hosting;
mod moves;
mod roster;
mod senses;
mod swarm;
