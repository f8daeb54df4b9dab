//! Tests of the language service, through its public API.

mod agreement;
mod completion;
mod edits;
mod navigation;
mod project;
mod random;
