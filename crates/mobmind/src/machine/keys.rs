//! How a game names its states.

use std::any::Any;
use std::fmt::Debug;

use crate::brain::Brain;
use crate::error::Error;
use crate::ids::StateId;

/// What a [`Machine`](crate::Machine) knows states by: `&'static str`, [`StateId`], or an enum of
/// the game's that derives `Clone`, `Copy`, `Debug` and `PartialEq`.
///
/// A variant stands for the state of its name in snake case: `WindUp` is `wind_up`.
pub trait StateKey: Copy + PartialEq + Debug + Send + Sync + 'static {}

impl<T: Copy + PartialEq + Debug + Send + Sync + 'static> StateKey for T {}

pub(super) fn name_of(key: impl StateKey) -> String {
    if let Some(name) = (&key as &dyn Any).downcast_ref::<&str>() {
        return (*name).to_owned();
    }
    let mut name = String::new();
    // A variant with a field, such as `Phase(2)`, becomes `phase_2`.
    for word in format!("{key:?}")
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
    {
        let mut after_small = true;
        for (position, letter) in word.chars().enumerate() {
            if !name.is_empty() && (position == 0 || letter.is_uppercase() && after_small) {
                name.push('_');
            }
            after_small = !letter.is_uppercase();
            name.extend(letter.to_lowercase());
        }
    }
    name
}

pub(super) fn find(brain: &Brain, key: impl StateKey) -> Result<StateId, Error> {
    match (&key as &dyn Any).downcast_ref::<StateId>() {
        Some(&state) => brain.state(state),
        None => brain.state(&name_of(key)),
    }
}
