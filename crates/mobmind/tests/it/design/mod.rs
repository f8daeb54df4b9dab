//! Each check, with what it must find and what it must leave alone.

mod behaviour;
mod conditions;
mod planted;
pub mod random;
mod slips;
mod steps;
mod values;

use crate::probe::brain;

#[track_caller]
fn codes(text: &str) -> Vec<String> {
    let warnings = brain(text).design_warnings();
    warnings
        .iter()
        .map(|warning| warning.code().unwrap().to_owned())
        .collect()
}

/// The messages that have this code, without their advice.
#[track_caller]
fn messages(code: &str, text: &str) -> Vec<String> {
    let warnings = brain(text).design_warnings();
    let chosen = warnings
        .iter()
        .filter(|warning| warning.code() == Some(code));
    chosen
        .map(|warning| warning.message().split("; ").next().unwrap().to_owned())
        .collect()
}

const NONE: [&str; 0] = [];
