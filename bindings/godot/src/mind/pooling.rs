//! Restarting and retiring, for enemies that are used again.

use std::rc::Rc;

use super::{Mind, Seat};
use crate::report::Outcome;

impl Mind {
    /// Its seat, once the bound properties have what its exits are about to assign. Afterwards the
    /// variables are gone. None if it has no agent of its own to decide for.
    fn prepare_to_exit(self: &Rc<Self>) -> Outcome<Option<Seat>> {
        if self.seat().is_none() || self.follows() {
            return Ok(None);
        }
        self.prepare()?;
        self.read_bindings_even_if_finished();
        self.write_what_exits_assign();
        Ok(self.seat().filter(|_| !self.is_retired.get()))
    }

    pub(super) fn restart(self: &Rc<Self>) -> Outcome {
        self.refuse_while_starting()?;
        if let Some(seat) = self.seat() {
            seat.group.count_nested_call(seat.agent, "restart")?;
        }
        let Some(Seat { group, agent }) = self.prepare_to_exit()? else {
            self.come_back();
            return self.start().map(drop);
        };
        let brain = group.crowd().brain().clone();
        let own = self.starting_values(&brain);
        let tuning = self.peek(|agent| agent.tuned_params().collect::<Vec<_>>());
        let newborn = self.look_round(&group, &tuning.unwrap_or_default());
        let readings = newborn.iter().flat_map(|it| it.readings.iter().copied());
        let values: Vec<_> = readings.chain(own).collect();
        // A getter may have done anything.
        let outcome = match group.deciding() {
            Some(mut crowd) if self.sits_in(&group) && self.is_agent(agent) => {
                crowd.restart_with(agent, &values)
            }
            _ => Ok(()),
        };
        self.give_birth(&group, agent, newborn);
        self.write_bindings();
        group.deliver(Some(agent));
        Ok(outcome?)
    }

    /// It keeps its seat, so that the exits reach it and its followers.
    pub(super) fn retire(self: &Rc<Self>) -> Outcome {
        self.refuse_while_starting()?;
        let seat = self.prepare_to_exit()?;
        if !self.follows() {
            self.is_retired.set(true);
        }
        let Some(Seat { group, agent }) = seat else {
            return Ok(());
        };
        let outcome = group.deciding().map(|mut crowd| crowd.retire(agent));
        group.deliver(Some(agent));
        Ok(outcome.unwrap_or(Ok(()))?)
    }

    /// Lets a retired mind start afresh.
    pub(super) fn come_back(&self) {
        if self.is_retired.replace(false) {
            self.leave();
        }
    }
}
