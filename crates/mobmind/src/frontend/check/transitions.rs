//! Checks the entries of `go` and `any`.

use std::collections::HashMap;
use std::ops::Range;

use super::context::Names;
use super::destinations::PendingReturn;
use super::signals::SignalKind;
use super::{Checker, Place};
use crate::chart::{Destination, MAX_TRANSITIONS, ROOT, StateIndex, Transition};
use crate::frontend::definition::{Entry, Kind, Table};
use crate::frontend::syntax::Type;
use crate::value::Value;

pub(super) const KEYS: [&str; 18] = [
    "to", "on", "when", "after", "do", "instant", "reenter", "resume", "held", "done", "force",
    "suspend", "return", "pick", "best", "chance", "max_run", "failed",
];

/// Keys that cannot stand together, and why.
const CONFLICTS: [(&str, &str, &str); 14] = [
    ("instant", "on", "an instant transition is polled"),
    ("held", "on", "a held condition is polled"),
    ("done", "on", "finishing is its trigger"),
    ("failed", "on", "failing is its trigger"),
    (
        "failed",
        "done",
        "`done` is tried after either end; write two transitions",
    ),
    ("pick", "to", "each entry of `pick` has its own `to`"),
    ("best", "to", "each entry of `best` has its own `to`"),
    ("best", "pick", "a transition chooses in one way"),
    ("return", "pick", "it goes back to what was suspended"),
    ("return", "best", "it goes back to what was suspended"),
    ("return", "suspend", "it goes back to what was suspended"),
    ("return", "reenter", "it goes back to what was suspended"),
    (
        "suspend",
        "pick",
        "it needs one fixed target to keep what it suspends",
    ),
    (
        "suspend",
        "best",
        "it needs one fixed target to keep what it suspends",
    ),
];

/// The entry for `key`, unless it is missing or `false`.
fn given<'t>(table: &'t Table, key: &str) -> Option<&'t Entry> {
    table
        .get(key)
        .filter(|entry| !matches!(entry.node.kind, Kind::Value(Value::Flag(false))))
}

impl Checker<'_> {
    /// Adds the transitions of one of a state's two lists, and returns their indices.
    pub(super) fn read_transitions(
        &mut self,
        owner: StateIndex,
        list: &str,
        can_finish: bool,
    ) -> Range<usize> {
        let first = self.chart.transitions.len();
        for (place, entry) in self.setting(owner, list) {
            for (table, node) in self.report.tables(entry, "to = \"idle\", after = \"1s\"") {
                let count = self.chart.transitions.len();
                if count > MAX_TRANSITIONS {
                    break;
                }
                self.has_room(count, MAX_TRANSITIONS, "transitions", node.span);
                let blank = Transition {
                    owner,
                    span: node.span,
                    interrupt: list == "any",
                    ..Transition::default()
                };
                // A misspelt key is the likely cause of whatever then seems to be missing.
                if self.report.only_keys(table, &KEYS, "transition key") {
                    self.check_needs(table, &blank);
                }
                self.check_conflicts(place, table, can_finish);
                let transition = self.transition(place, table, blank);
                self.chart.transitions.push(transition);
            }
        }
        first..self.chart.transitions.len()
    }

    fn check_needs(&mut self, table: &Table, transition: &Transition) {
        let has_any = |keys: &[&str]| keys.iter().any(|key| given(table, key).is_some());
        if let Some(held) = given(table, "held").filter(|_| table.get("when").is_none()) {
            self.report.error(
                held.key_span,
                "`held` needs a `when` to hold; for time in the state, use `after`",
            );
        }
        for (key, needed, reason) in [
            (
                "chance",
                "on",
                "a polled transition would roll again on every step; use `pick`",
            ),
            (
                "max_run",
                "pick",
                "it limits how often one option comes in a row",
            ),
        ] {
            if let Some(entry) = given(table, key).filter(|_| table.get(needed).is_none()) {
                self.report.error(
                    entry.key_span,
                    format!("`{key}` needs `{needed}`: {reason}"),
                );
            }
        }
        if let Some(entry) = given(table, "return").filter(|_| transition.interrupt) {
            self.report
                .error(entry.key_span, "`return` belongs in `go`, not in `any`");
        }
        if has_any(&["to", "pick", "best", "return"]) {
            return;
        }
        if transition.interrupt {
            self.report
                .error(transition.span, "an entry of `any` needs a target in `to`");
        } else if !has_any(&["on", "when", "done", "failed"]) {
            let message = "a `go` without `to` needs `on` or `when`; for actions after a delay, use `at` or `every`";
            self.report.error(transition.span, message);
        } else {
            for entry in ["resume", "reenter", "suspend"]
                .into_iter()
                .filter_map(|key| given(table, key))
            {
                self.report.error(
                    entry.key_span,
                    format!("`{}` needs a target in `to`", entry.key),
                );
            }
        }
    }

    fn check_conflicts(&mut self, place: Place, table: &Table, can_finish: bool) {
        for (key, other, reason) in CONFLICTS {
            if let (Some(entry), Some(_)) = (given(table, key), given(table, other)) {
                self.report.error(
                    entry.key_span,
                    format!("`{key}` cannot be combined with `{other}`: {reason}"),
                );
            }
        }
        let owner = self.chart.state(place.owner);
        if let Some(failed) = given(table, "failed")
            && !(can_finish && (owner.can_fail() || owner.parallel))
        {
            let cause = if owner.steps.is_some() {
                "with `loop = true` it never ends"
            } else {
                "it has no `steps`, `choose` or `claim`"
            };
            self.report.error(
                failed.key_span,
                format!("`failed` waits for this state to fail, but {cause}"),
            );
        }
        let Some(done) = given(table, "done").filter(|_| !self.scopes[place.scope].incomplete)
        else {
            return;
        };
        let message = match (can_finish, self.chart.state(place.owner).parallel) {
            (false, _) if owner.steps.is_some() => {
                "`done` waits for this state to end, but with `loop = true` it never does"
            }
            (false, true) => {
                "`done` waits for this state to finish, but not every region has a child with `final = true`"
            }
            (false, false) => {
                "`done` waits for this state to finish, but it has no child with `final = true`"
            }
            (true, false) if place.owner == ROOT && owner.chooser.is_none() => {
                "the root cannot react to `done`: an agent in a top-level final state stays there"
            }
            (true, _) => return,
        };
        self.report.error(done.key_span, message);
    }

    fn transition(&mut self, place: Place, table: &Table, blank: Transition) -> Transition {
        let mut flag = |key| table.get(key).is_some_and(|entry| self.report.flag(entry));
        let [instant, reenter, done, force, suspend, returns, failed] = [
            "instant", "reenter", "done", "force", "suspend", "return", "failed",
        ]
        .map(&mut flag);
        let (on, on_text) = table
            .get("on")
            .map(|entry| self.events_of(entry))
            .unwrap_or_default();
        let [after, held] =
            ["after", "held"].map(|key| self.duration(place.scope, table.get(key)?));
        self.fields = HashMap::new();
        let mut names = Names {
            checker: self,
            place,
            events: &on,
        };
        let when = table
            .get("when")
            .and_then(|entry| names.expression(entry, Type::Flag));
        let actions = table
            .get("do")
            .map(|entry| names.actions(entry))
            .unwrap_or_default();
        let chance = table.get("chance").and_then(|entry| names.chance(entry));
        let mut destination = names.destination(table, blank.interrupt);
        let max_run = table
            .get("max_run")
            .and_then(|entry| self.report.count(entry));
        if let Some(entry) = table.get("return").filter(|_| returns && !blank.interrupt) {
            let fallback = match std::mem::take(&mut destination) {
                Destination::To(targets) => targets.first().copied(),
                _ => None,
            };
            self.returns.push(PendingReturn {
                transition: self.chart.transitions.len(),
                fallback,
                span: entry.key_span,
            });
        }
        Transition {
            destination,
            on,
            on_text,
            when,
            after,
            held,
            chance,
            max_run,
            done: done || failed,
            failed,
            actions,
            instant: instant || done || failed,
            reenter,
            force,
            suspend,
            ..blank
        }
    }

    fn events_of(&mut self, entry: &Entry) -> (Vec<usize>, String) {
        if matches!(&entry.node.kind, Kind::List(names) if names.is_empty()) {
            self.report.error(
                entry.node.span,
                "`on` needs at least one event; leave it out to poll",
            );
        }
        let names = self.report.texts(entry, "events' names");
        let mut events: Vec<_> = names
            .iter()
            .filter_map(|&name| self.signal(SignalKind::Event, name))
            .collect();
        events.sort_unstable();
        events.dedup();
        (
            events,
            names
                .iter()
                .map(|name| name.text)
                .collect::<Vec<_>>()
                .join(", "),
        )
    }
}
