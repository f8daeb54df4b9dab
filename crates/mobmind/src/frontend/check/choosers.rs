//! Reads the settings of steps, gates and choosers.

use super::context::Names;
use super::{Checker, Place};
use crate::chart::expr::{Formula, Term};
use crate::chart::{Chooser, Order, ROOT, StateIndex, StepKind, StepList};
use crate::frontend::definition::{Entry, Kind};
use crate::frontend::syntax::Type;

impl<'a> Checker<'a> {
    /// An including state's own setting wins over its file's.
    fn first_setting(&self, state: StateIndex, key: &str) -> Option<(Place, &'a Entry)> {
        self.setting(state, key).first().copied()
    }

    pub(super) fn read_chooser(&mut self, state: StateIndex) -> Option<()> {
        let choose = self.first_setting(state, "choose");
        let order = choose.and_then(|(place, entry)| self.order(place, entry));
        let max_run = self
            .first_setting(state, "max_run")
            .and_then(|(_, entry)| match order {
                Some(Order::Random) => self.report.count(entry),
                None if choose.is_some() => None,
                _ => self.report.fail(
                    entry.key_span,
                    "`max_run` on a state needs `choose = \"random\"`",
                ),
            });
        let chooser = Chooser {
            order: order?,
            max_run,
        };
        self.state_mut(state).chooser = Some(chooser);
        self.state_mut(state).initial.clear();
        Some(())
    }

    fn order(&mut self, place: Place, entry: &Entry) -> Option<Order> {
        let name = self.report.text(entry, "a way of choosing")?;
        let state = self.chart.state(place.owner);
        let message = if state.children.is_empty() && !self.scopes[place.scope].incomplete {
            "`choose` picks among this state's children, but it has none"
        } else if state.parallel {
            "a parallel state enters all its children, so it takes no `choose`"
        } else if self.first_setting(place.owner, "initial").is_some() {
            "a chooser picks its own child, so it takes no `initial`"
        } else {
            return Order::ALL.into_iter().find(|order| order.name() == name.text).or_else(|| {
                let hint = self.report.suggestion(name.text, Order::ALL.map(Order::name));
                self.report.fail(name.span, format!("`choose` takes \"first\", \"random\", \"best\" or \"each\", not \"{name}\"{hint}"))
            });
        };
        self.report.fail(entry.key_span, message)
    }

    pub(super) fn read_steps(&mut self, state: StateIndex) {
        let is_given = |(_, entry): &(Place, &Entry)| !matches!(&entry.node.kind, Kind::List(items) if items.is_empty());
        let looping = self.switch(state, "loop");
        let Some((place, entry)) = self.first_setting(state, "steps").filter(is_given) else {
            if let Some((_, entry)) = looping {
                self.report.error(
                    entry.key_span,
                    "`loop` repeats a state's `steps`, but it has none",
                );
            }
            return;
        };
        if state == ROOT || !self.chart.state(state).children.is_empty() {
            return self.report.error(
                entry.key_span,
                "only a state without children can have `steps`; move them to a child",
            );
        }
        let root = self.names(place).step_list(entry, StepKind::Sequence);
        self.state_mut(state).steps = Some(StepList {
            root,
            looping: looping.is_some(),
        });
    }

    pub(super) fn read_gate(&mut self, state: StateIndex) {
        for key in [
            "when", "cooldown", "once", "claim", "weight", "score", "chance",
        ] {
            match self.first_setting(state, key) {
                Some((_, entry)) if state == ROOT => self
                    .report
                    .error(entry.key_span, format!("the root takes no `{key}`")),
                Some((place, entry)) => self.read_gate_setting(place, entry),
                None => {}
            }
        }
        let own = self.chart.state(state);
        let is_scored = self
            .chart
            .state(own.parent)
            .chooser
            .is_some_and(|chooser| chooser.order == Order::Best);
        if state != ROOT && is_scored && self.first_setting(state, "score").is_none() {
            self.report
                .error(own.span, "a child of `choose = \"best\"` needs a `score`");
        }
    }

    fn read_gate_setting(&mut self, place: Place, entry: &Entry) {
        let (state, key) = (place.owner, entry.key.as_str());
        let parent = self.chart.state(state).parent;
        let order = self
            .chart
            .state(parent)
            .chooser
            .map(|chooser| chooser.order);
        let needed = match (key, order) {
            // The parent's own fault has been reported.
            (_, None) if self.first_setting(parent, "choose").is_some() => None,
            ("weight", _) if order != Some(Order::Random) => Some("choose = \"random\""),
            ("score", _) if order != Some(Order::Best) => Some("choose = \"best\""),
            ("chance", None) => Some("choose"),
            _ => None,
        };
        if let Some(needed) = needed {
            return self.report.error(
                entry.key_span,
                format!(
                    "`{key}` on a state is for its parent's chooser, but that has no `{needed}`"
                ),
            );
        }
        match key {
            "when" => {
                self.state_mut(state).gate.when =
                    self.before_entry(place, |names| names.expression(entry, Type::Flag))
            }
            "chance" => {
                self.state_mut(state).chance = self.before_entry(place, |names| names.chance(entry))
            }
            "weight" | "score" => {
                self.state_mut(state).weight =
                    self.before_entry(place, |names| names.expression(entry, Type::Number))
            }
            "once" => self.state_mut(state).gate.once = self.report.flag(entry),
            "claim" => self.state_mut(state).gate.claim = self.token_named(entry),
            _ => {
                self.state_mut(state).gate.cooldown = self.duration(place.scope, entry);
                self.state_mut(state).track_exit = true;
            }
        }
    }

    /// An expression that is evaluated while its state is not active.
    fn before_entry(
        &mut self,
        place: Place,
        read: impl FnOnce(&mut Names<'_, 'a>) -> Option<Formula>,
    ) -> Option<Formula> {
        let formula = read(&mut self.names(place))?;
        let mut reads_time = false;
        formula
            .root
            .walk(&mut |part| reads_time |= matches!(part.term, Term::Time));
        match reads_time {
            true => self.report.fail(formula.span, "`time` is the time in this state, which has not been entered yet; use a timer or `since()`"),
            false => Some(formula),
        }
    }

    fn names(&mut self, place: Place) -> Names<'_, 'a> {
        Names {
            checker: self,
            place,
            events: &[],
        }
    }
}
