//! Bodies in a small host, tested by positions, speeds and times.

mod host;
mod hosting;
mod moves;
mod roster;
mod senses;
