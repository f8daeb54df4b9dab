//! Moving an agent into the states that a reload has given it.

use super::{Run, Scope};
use crate::agent::Slots;
use crate::chart::StateIndex;
use crate::log::Change;

impl Run<'_> {
    /// Logs the exits from `lost`, then enters `fresh`, which the record holds already, and settles.
    /// Both are in document order. A fresh state may be a new parent above one that was kept.
    /// The steps of `unbegun` start over.
    pub fn adapt(&mut self, lost: &[StateIndex], fresh: &[StateIndex], unbegun: &[StateIndex]) {
        for &state in lost.iter().rev() {
            self.log(Change::Exit, state);
        }
        for &state in fresh {
            self.record
                .clear_lane(0, self.layout.state(state).lanes.start);
        }
        for &state in fresh {
            self.enter_alone(state);
            if self.agent().active_child(state).is_none() {
                self.run(&self.chart.state(state).initial_actions, Scope::at(0));
            }
        }
        for &state in unbegun {
            if self.agent().is_active(state) {
                self.begin_steps(state);
            }
        }
        self.settle();
    }
}
