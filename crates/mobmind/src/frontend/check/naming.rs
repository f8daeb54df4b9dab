//! Finds what a name means where it is written.

use super::{Checker, Place, Slot};
use crate::chart::StateIndex;
use crate::frontend::syntax::characters::lookalike_fault;
use crate::frontend::syntax::numerals::habit_fault;
use crate::frontend::syntax::{Written, duration};

/// How many of the states that share an ending a message lists.
const LISTED_MATCHES: usize = 4;

impl Checker<'_> {
    /// A state's path within the file of `scope`.
    pub(super) fn local_path(&self, scope: usize, state: StateIndex) -> &str {
        self.chart
            .state(state)
            .path
            .get(self.scopes[scope].prefix.len()..)
            .unwrap_or_default()
    }

    pub(super) fn child_named(&self, parent: StateIndex, name: &str) -> Option<StateIndex> {
        let child = match self.chart.state(parent).path.as_str() {
            "" => self.paths.get(name),
            path => self.paths.get(&format!("{path}.{name}")),
        };
        child
            .copied()
            .filter(|&child| self.chart.state(child).parent == parent)
    }

    /// A child of the owner, else a sibling or the owner, else a full path, else a unique ending.
    pub(super) fn state_named(&mut self, place: Place, name: Written<'_>) -> Option<StateIndex> {
        let Place { scope, owner } = place;
        let root = self.scopes[scope].root;
        let parent = if owner == root {
            root
        } else {
            self.chart.state(owner).parent
        };
        let forced = name.text.strip_prefix('.');
        let path = forced.unwrap_or(name.text);
        let full = || {
            self.paths
                .get(&format!("{}{path}", self.scopes[scope].prefix))
                .copied()
        };
        let nearby = || {
            self.child_named(owner, path)
                .or_else(|| self.child_named(parent, path))
        };
        let found = if forced.is_some() {
            full()
        } else {
            nearby().or_else(full)
        };
        if found.is_some() {
            return found;
        }
        let matches = self.ending_in(scope, path);
        let message = match matches[..] {
            [only] if forced.is_none() => return Some(only),
            [only, ..] if forced.is_some() => {
                format!(
                    "no state has the full path `{path}`; did you mean `.{}`?",
                    self.local_path(scope, only)
                )
            }
            [_, _, ..] => {
                let listed: Vec<_> = matches
                    .iter()
                    .take(LISTED_MATCHES)
                    .map(|&state| format!("`{}`", self.local_path(scope, state)))
                    .collect();
                let more = if matches.len() > LISTED_MATCHES {
                    " and more"
                } else {
                    ""
                };
                format!(
                    "`{name}` is ambiguous: it could be {}{more}; write more of the path",
                    listed.join(", ")
                )
            }
            _ if self.scopes[scope].incomplete => return None,
            _ => format!(
                "no state is named `{name}`{}",
                self.nearest_state(scope, [owner, parent], path)
            ),
        };
        self.report.fail(name.span, message)
    }

    /// The first few states of `scope` whose paths end in `ending`, after a dot.
    fn ending_in(&self, scope: usize, ending: &str) -> Vec<StateIndex> {
        let backwards = |&state: &StateIndex| self.local_path(scope, state).bytes().rev();
        let sorted = self.scopes[scope].by_ending.get_or_init(|| {
            let root = self.scopes[scope].root;
            let mut states: Vec<_> = (root + 1..self.chart.state(root).end).collect();
            states.sort_by(|a, b| backwards(a).cmp(backwards(b)));
            states
        });
        let ending = format!(".{ending}");
        let first = sorted.partition_point(|state| backwards(state).lt(ending.bytes().rev()));
        let matches = sorted[first..]
            .iter()
            .copied()
            .take_while(|&state| self.local_path(scope, state).ends_with(&ending));
        let mut matches: Vec<_> = matches.take(LISTED_MATCHES + 1).collect();
        matches.sort_unstable();
        matches
    }

    fn nearest_state(&mut self, scope: usize, families: [StateIndex; 2], typo: &str) -> String {
        if let Some(fault) = lookalike_fault(typo) {
            return format!(": {fault}");
        }
        // As copied from a header.
        if let Some(path) = typo.strip_prefix("state.") {
            return format!("; a path leaves out `state.`, as in `{path}`");
        }
        let (chart, scope) = (&self.chart, &self.scopes[scope]);
        let nearby = families
            .iter()
            .flat_map(|&parent| chart.state(parent).children.iter().copied());
        let dots = typo.matches('.').count();
        // Each path is offered by an ending with as many parts as the typo has.
        let endings = nearby
            .chain(scope.root + 1..chart.state(scope.root).end)
            .map(|state| {
                let path = &chart.state(state).path[scope.prefix.len()..];
                path.rmatch_indices('.')
                    .nth(dots)
                    .map_or(path, |(dot, _)| &path[dot + 1..])
            });
        self.report.suggestion(typo, endings)
    }

    pub(super) fn timer_named(&mut self, scope: usize, name: Written<'_>) -> Option<usize> {
        let timers = &self.scopes[scope].timers;
        timers.get(name.text).copied().or_else(|| {
            let hint = self.report.suggestion(name.text, timers.keys().copied());
            let hint = if hint.is_empty() {
                "; declare it under `[timers]`"
            } else {
                &hint
            };
            self.report
                .fail(name.span, format!("no timer is named `{name}`{hint}"))
        })
    }

    /// `what` and `section` say what was wanted, and where it would be declared.
    pub(super) fn slot_named(
        &mut self,
        scope: usize,
        name: Written<'_>,
        what: &str,
        section: &str,
    ) -> Slot {
        if let Some(dot) = name
            .text
            .find('.')
            .filter(|_| !name.text.starts_with(|c: char| c.is_ascii_digit()))
        {
            return self
                .reading(scope, name, dot)
                .map_or(Slot::Faulty, Slot::Var);
        }
        let scope = &self.scopes[scope];
        if let Some(&slot) = scope.values.get(name.text) {
            return slot;
        }
        let message = if let Some(fault) =
            lookalike_fault(name.text).or_else(|| habit_fault(name.text))
        {
            fault
        } else if scope.timers.contains_key(name.text) {
            format!(
                "`{name}` is a timer, not a {what}; ask `running({name})` or `remaining({name})`"
            )
        } else if duration::fixed(name.text, "").is_ok() {
            format!("`{name}` has a unit, but expressions count in plain seconds")
        } else {
            let words = ["true", "false", "time", "inf", "not", "none"]
                .into_iter()
                .chain(self.choices.keys().copied())
                .filter(|_| what == "variable or param");
            let mut hint = self
                .report
                .suggestion(name.text, scope.values.keys().copied().chain(words));
            if hint.is_empty() {
                hint = format!("; declare it under `[{section}]`");
            }
            format!("no {what} is named `{name}`{hint}")
        };
        if !scope.incomplete {
            self.report.error(name.span, message);
        }
        Slot::Faulty
    }

    /// A variable that is to be `used` in a way that a param cannot be.
    pub(super) fn var_named(
        &mut self,
        scope: usize,
        name: Written<'_>,
        used: &str,
    ) -> Option<usize> {
        match self.slot_named(scope, name, "variable", "vars") {
            Slot::Var(var) => Some(var),
            Slot::Param(_) => self.report.fail(
                name.span,
                format!("`{name}` is a param, which is read-only; only variables can be {used}"),
            ),
            Slot::Faulty => None,
        }
    }

    pub(super) fn param_named(&mut self, scope: usize, name: Written<'_>) -> Option<usize> {
        match self.slot_named(scope, name, "param", "params") {
            Slot::Param(param) => Some(param),
            Slot::Var(_) => self.report.fail(
                name.span,
                format!("`{name}` is a variable, and only a param can stand here"),
            ),
            Slot::Faulty => None,
        }
    }
}
