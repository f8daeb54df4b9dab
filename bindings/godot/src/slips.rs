//! Questions that have an answer, but most likely hold a typing error.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashSet};

use godot::prelude::*;
use mobmind::{Agent, Brain, StateInfo};

use crate::convert::from_datum;
use crate::report;

/// What has been looked into for one crowd, so that a question in each frame is warned of once.
#[derive(Default)]
pub struct Slips {
    tags: RefCell<HashSet<StringName>>,
    keys: RefCell<HashSet<StringName>>,
    others: RefCell<HashSet<String>>,
}

impl Slips {
    /// For a new version of the brain.
    pub fn forget(&self) {
        self.tags.take();
        self.keys.take();
        self.others.take();
    }

    pub fn is_new(&self, message: &str) -> bool {
        self.others.borrow_mut().insert(message.into())
    }

    pub fn has_tag(
        &self,
        agent: Agent<'_>,
        tag: &StringName,
        place: impl FnOnce() -> String,
    ) -> bool {
        let name = tag.to_string();
        let has_tag = agent.has_tag(&name);
        if !has_tag && self.tags.borrow_mut().insert(tag.clone()) {
            let tags = states(agent.brain()).flat_map(StateInfo::tags);
            warn_unless_among(tags.collect(), "tag", &name, place);
        }
        has_tag
    }

    pub fn data(
        &self,
        agent: Agent<'_>,
        key: &StringName,
        place: impl FnOnce() -> String,
    ) -> Option<Variant> {
        let name = key.to_string();
        let datum = agent.data(&name);
        if datum.is_none() && self.keys.borrow_mut().insert(key.clone()) {
            let data = states(agent.brain()).flat_map(StateInfo::data);
            warn_unless_among(data.map(|it| it.0).collect(), "data key", &name, place);
        }
        datum.map(from_datum)
    }
}

fn states(brain: &Brain) -> impl Iterator<Item = StateInfo<'_>> {
    brain.states().chain([brain.root()])
}

fn warn_unless_among(
    known: BTreeSet<&str>,
    what: &str,
    name: &str,
    place: impl FnOnce() -> String,
) {
    if !known.contains(name) {
        let known = Vec::from_iter(known);
        let message = format!("no state has the {what} `{name}`; the brain has {known:?}");
        report::warning(&place(), message);
    }
}
