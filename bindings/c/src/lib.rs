//! The C interface. `include/mobmind.h` is generated from it, and `docs/c.md` is its manual.
//!
//! # Safety
//!
//! Every function here is unsafe for the same reason, which the header states for its callers:
//! a pointer is null, or valid for its type and stated length throughout the call; a string ends
//! in a NUL; and one crowd is used by one thread at a time. Only the `pointer` module and the
//! functions that free a handle rely on it, so the exported functions do not repeat it.

#![allow(unsafe_code, unsafe_op_in_unsafe_fn, clippy::missing_safety_doc)]
// The manual is the header: nothing here is reachable from Rust.
#![allow(missing_docs)]

#[cfg(panic = "abort")]
compile_error!("a panic must unwind, so that it can be reported as MOBMIND_STATUS_PANIC");

mod agent;
mod body;
mod brain;
mod columns;
mod crowd;
mod diagnostics;
mod hooks;
mod log;
mod names;
mod payloads;
mod pointer;
mod queries;
mod recording;
mod replication;
mod saving;
mod sensing;
mod squads;
mod status;
mod targets;
mod tasks;
mod tuning;
mod typed;
mod value;
