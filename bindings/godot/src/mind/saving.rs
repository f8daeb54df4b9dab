//! Saving and restoring one mind.

use std::rc::Rc;

use godot::prelude::*;
use mobmind::{Brain, Crowd, Snapshot};
use mobmind_body::Body;

use super::{Mind, Seat, net};
use crate::report::Outcome;
use crate::{entity, query};

/// A save with other entities. Its agent's crowd may hold other agents, which must keep theirs.
fn changed(brain: &Brain, saved: Snapshot, change: impl FnOnce(&mut Crowd)) -> Outcome<Snapshot> {
    if entity::vars_of(brain).is_none() {
        return Ok(saved);
    }
    let mut crowd = Crowd::new(brain);
    crowd.restore(&saved)?;
    change(&mut crowd);
    Ok(crowd.snapshot())
}

impl Mind {
    /// Its agent, with this process's ids for entities even if it follows another.
    pub(super) fn snapshot(&self, seat: &Seat, then: impl FnOnce(&mut Crowd)) -> Outcome<Snapshot> {
        let crowd = seat.group.crowd();
        changed(crowd.brain(), crowd.save_agent(seat.agent)?, |copy| {
            if seat.group.is_following() {
                copy.map_entities(|id| self.object(id).as_ref().map(entity::id_of));
            }
            then(copy);
        })
    }

    pub(super) fn save(self: &Rc<Self>) -> Outcome<VarDictionary> {
        let mut saved = VarDictionary::new();
        if let (Some(seat), Some(node)) = (self.prepare()?, self.node()) {
            let mut entities = VarDictionary::new();
            let snapshot = self.snapshot(&seat, |copy| entities = entity::describe(copy, &node))?;
            saved.set("agent", &PackedByteArray::from(snapshot.to_bytes()));
            saved.set("blackboard", &self.blackboard().duplicate_deep());
            if let Some(mut body) = self.copy_of_body() {
                entities.extend_dictionary(&entity::describe(&mut body, &node), false);
                saved.set("body", &PackedByteArray::from(body.to_bytes()));
            }
            if !entities.is_empty() {
                saved.set("entities", &entities);
            }
        }
        Ok(saved)
    }

    pub(super) fn restore(self: &Rc<Self>, saved: &AnyDictionary) -> Outcome<bool> {
        let part = |key: &str| saved.get(key).unwrap_or_default();
        let (Ok(bytes), Ok(blackboard)) = (
            part("agent").try_to(),
            part("blackboard").try_to::<VarDictionary>(),
        ) else {
            return Err("restore() takes what save() returned".into());
        };
        let mut snapshot = query::snapshot(&bytes)?;
        let body = saved
            .get("body")
            .and_then(|it| it.try_to::<PackedByteArray>().ok());
        let mut body = body.map(|it| Body::from_bytes(it.as_slice())).transpose()?;
        if self.follows() {
            return Ok(false);
        }
        if let (Some(brain), Some(node)) = (self.files_brain(), self.node()) {
            let entities = part("entities").try_to().unwrap_or_default();
            snapshot = changed(&brain, snapshot, |it| {
                entity::adopt(it, &entities, &node, true)
            })?;
            body.iter_mut()
                .for_each(|it| entity::adopt(it, &entities, &node, false));
        }
        net::review(self);
        let seat = self.seat().filter(|_| !self.is_retired.get());
        match &seat {
            None => self.take_seat(Some((&snapshot, body.take())))?,
            Some(Seat { group, agent }) => {
                let mut crowd = group.deciding().ok_or("only the authority restores")?;
                crowd.restore_agent(*agent, &snapshot)?;
            }
        }
        // Scripts may hold the Dictionary itself.
        let (mut own, blackboard) = (self.blackboard(), blackboard.duplicate_deep());
        own.clear();
        own.extend_dictionary(&blackboard, true);
        if let Some(Seat { group, agent }) = seat {
            self.resume_from_save(body);
            group.deliver(Some(agent));
        }
        Ok(true)
    }

    /// Brings the node in line with an agent that changed without a log.
    pub(super) fn resume_from_save(self: &Rc<Self>, body: Option<Body>) {
        self.restore_body(body);
        self.join_saved_squad();
        self.abandon_tasks();
        self.hand_tasks_back_soon();
        self.update_clock();
        self.restore_bound_properties();
        if let Some(leaf) = self.peek(|agent| agent.leaf()) {
            self.animate(leaf);
        }
    }
}
