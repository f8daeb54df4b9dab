//! A mind's place in its squad.

use std::rc::Rc;

use mobmind::{StateId, Value, VarId};

use super::{Mind, Seat};
use crate::report::Outcome;
use crate::squad;

impl Mind {
    /// What that makes its states do is left in the log, for the next delivery.
    pub fn join_squad(&self) {
        if let Some(Seat { group, agent }) = self.seat().filter(|_| squad::are_in_use())
            && let Some(mut crowd) = group.deciding().filter(|it| it.contains(agent))
        {
            let setup = self.setup.borrow();
            let joined = crowd.set_squad(agent, (!self.is_away.get()).then_some(&setup.squad));
            drop(setup);
            self.answer(joined.map_err(Into::into));
        }
    }

    /// One that has left the tree, as for a pool, must not keep a token from the others. One that has
    /// only been reparented is back before this is asked.
    pub fn review_squad(&self) {
        let is_away = self.has_left_tree.get() && !self.setup.borrow().by_hand;
        if self.is_away.replace(is_away) != is_away {
            self.join_squad();
        }
    }

    /// A save knows its agent's squad, unless no brain had a use for one.
    pub(super) fn join_saved_squad(&self) {
        match self.peek(|agent| agent.squad()).flatten() {
            Some(name) => {
                self.is_away.set(false);
                self.setup.borrow_mut().squad = name.into();
            }
            None => self.join_squad(),
        }
    }

    /// The squad would else put its own value back.
    pub(super) fn share(&self, var: VarId, value: Value) {
        self.peek(|agent| match (agent.brain().var_info(var), agent.squad()) {
            (Ok(info), Some(name)) if info.is_shared() => {
                squad::with(|it| it.set(name, info.name(), value))
            }
            _ => {}
        });
    }

    /// Whether it could make the move at once, with a token from its squad if the state claims one.
    pub(super) fn switch_with_token(self: &Rc<Self>, state: StateId) -> Outcome<bool> {
        let Some(Seat { group, agent }) =
            self.seat().filter(|seat| !seat.group.is_busy(seat.agent))
        else {
            return Ok(false);
        };
        let moved = group
            .deciding()
            .map(|mut crowd| squad::with(|it| it.goto(&mut crowd, agent, state)));
        self.write_bindings();
        group.deliver(Some(agent));
        Ok(moved.transpose()?.is_some())
    }

    pub fn show_true_pause(&self) {
        if self.setup.borrow().by_hand {
            self.pause_agent(self.is_stopped());
        }
    }

    pub fn hide_true_pause(&self) {
        if self.setup.borrow().by_hand {
            self.update_clock();
        }
    }
}
