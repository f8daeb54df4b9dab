//! Reads the settings of each state.

use super::context::Names;
use super::{Checker, Place};
use crate::chart::{Length, ROOT, Schedule, State, StateIndex, Target, Timed};
use crate::frontend::definition::{Entry, Kind, Table};
use crate::frontend::syntax::Written;
use crate::value::{Datum, Value};

pub(super) const SETTINGS: [&str; 30] = [
    "initial",
    "parallel",
    "enter",
    "exit",
    "every",
    "go",
    "any",
    "final",
    "lock",
    "at",
    "tags",
    "data",
    "track_exit",
    "was",
    "host_entered",
    "allow",
    "include",
    "params",
    "vars",
    "steps",
    "loop",
    "choose",
    "max_run",
    "when",
    "cooldown",
    "once",
    "claim",
    "weight",
    "score",
    "chance",
];

impl<'a> Checker<'a> {
    pub(super) fn read_settings(&mut self) {
        let states = 0..self.chart.states.len() as StateIndex;
        // Transitions are checked against the shape of states that come later in the file.
        for state in states.clone() {
            self.read_structure(state);
            self.read_chooser(state);
        }
        for state in states.clone() {
            self.read_gate(state);
            self.read_steps(state);
        }
        let finishes = self.chart.which_can_finish();
        for state in states {
            self.read_former_paths(state);
            self.read_behaviour(state);
            let can_finish = finishes[usize::from(state)];
            self.state_mut(state).any = self.read_transitions(state, "any", can_finish);
            self.state_mut(state).go = self.read_transitions(state, "go", can_finish);
        }
    }

    pub(super) fn state_mut(&mut self, state: StateIndex) -> &mut State {
        &mut self.chart.states[usize::from(state)]
    }

    /// Each place where a state has the setting `key`: its own first, then the included file's.
    pub(super) fn setting(&self, owner: StateIndex, key: &str) -> Vec<(Place, &'a Entry)> {
        let layers = self.layers[usize::from(owner)].iter();
        let entries =
            layers.filter_map(|&(scope, table)| Some((Place { scope, owner }, table.get(key)?)));
        entries
            .filter(|(_, entry)| entry.node.as_table().is_none())
            .collect()
    }

    /// The entry that turns a flag on, if it is on.
    pub(super) fn switch(&mut self, state: StateIndex, key: &str) -> Option<(Place, &'a Entry)> {
        let (place, entry) = *self.setting(state, key).first()?;
        self.report.flag(entry).then_some((place, entry))
    }

    fn is_root(&self, place: Place) -> bool {
        place.owner == self.scopes[place.scope].root
    }

    fn read_structure(&mut self, state: StateIndex) {
        let first_child = self.chart.state(state).children.first().copied();
        let parallel = self.switch(state, "parallel").is_some();
        let mut initial = first_child;
        if let Some(&(place, entry)) = self.setting(state, "initial").first() {
            if parallel {
                self.report.error(
                    entry.key_span,
                    "a parallel state enters all its children, so it takes no `initial`",
                );
            } else if let Some(name) = self.report.text(entry, "a child's name") {
                initial = self.initial_child(place, name).or(initial);
            }
        }
        self.state_mut(state).parallel = parallel && first_child.is_some();
        self.state_mut(state)
            .initial
            .extend(initial.filter(|_| !parallel).map(Target::State));
        if let Some((place, entry)) = self.switch(state, "final") {
            self.make_final(place, entry);
        }
    }

    fn initial_child(&mut self, place: Place, name: Written<'_>) -> Option<StateIndex> {
        let child = self.child_named(place.owner, name.text);
        if child.is_none() && !self.scopes[place.scope].incomplete {
            let state = self.chart.state(place.owner);
            let hint = self.report.suggestion(
                name.text,
                state
                    .children
                    .iter()
                    .map(|&child| self.chart.state(child).name.as_str()),
            );
            let parent = if self.is_root(place) {
                "the root".into()
            } else {
                format!("`{}`", state.path)
            };
            self.report.error(
                name.span,
                format!("{parent} has no child named `{name}`{hint}"),
            );
        }
        child
    }

    fn make_final(&mut self, place: Place, entry: &Entry) {
        let state = self.chart.state(place.owner);
        if self.is_root(place) || !state.children.is_empty() {
            return self
                .report
                .error(entry.key_span, "a final state cannot have children");
        }
        if self.chart.state(state.parent).parallel {
            return self.report.error(
                entry.key_span,
                "a region cannot be final; give it a final child instead",
            );
        }
        self.state_mut(place.owner).is_final = true;
        for key in ["go", "any", "every", "at", "steps"] {
            for (_, entry) in self.setting(place.owner, key) {
                let message = format!(
                    "a final state does nothing more, so it takes no `{key}`; its parent can react with `done = true`"
                );
                self.report.error(entry.key_span, message);
            }
        }
    }

    fn read_behaviour(&mut self, state: StateIndex) {
        for (scope, table) in self.layers[usize::from(state)].clone() {
            for entry in table
                .entries()
                .iter()
                .filter(|entry| entry.node.as_table().is_none())
            {
                self.read_setting(
                    Place {
                        scope,
                        owner: state,
                    },
                    entry,
                );
            }
        }
        let mut timed = std::mem::take(&mut self.state_mut(state).timed);
        timed.sort_by_key(|timed| match timed.schedule {
            Schedule::Once => (false, self.starting_ticks(timed.duration.shortest)),
            _ => (true, 0),
        });
        self.state_mut(state).timed = timed;
    }

    fn read_setting(&mut self, place: Place, entry: &Entry) {
        let state = place.owner;
        let key = entry.key.as_str();
        match key {
            "lock" | "was" if self.is_root(place) => self
                .report
                .error(entry.key_span, format!("the root takes no `{key}`")),
            "enter" => {
                let actions = Names {
                    checker: self,
                    place,
                    events: &[],
                }
                .actions(entry);
                self.state_mut(state).enter.extend(actions);
            }
            "exit" => {
                // The included file's run first, as a child's would.
                let actions = Names {
                    checker: self,
                    place,
                    events: &[],
                }
                .actions(entry);
                self.state_mut(state).exit.splice(..0, actions);
            }
            "at" | "every" => {
                let example = if key == "at" {
                    "time = \"0.3s\", do = \"emit(hit)\""
                } else {
                    "period = \"1s\", do = \"emit(ping)\""
                };
                for (table, node) in self.report.tables(entry, example) {
                    let timed = self.timed(place, key == "at", table, node.span);
                    self.state_mut(state).timed.extend(timed);
                }
            }
            "lock" if let Kind::Value(Value::Flag(is_locked)) = entry.node.kind => {
                self.state_mut(state).is_locked = is_locked
            }
            "lock" => self.state_mut(state).lock = self.duration(place.scope, entry),
            "track_exit" => {
                let tracked = self.report.flag(entry);
                self.state_mut(state).track_exit |= tracked;
            }
            "host_entered" => {
                let entered = self.report.flag(entry);
                self.state_mut(state).host_entered |= entered;
            }
            "tags" => {
                for tag in self.report.texts(entry, "names") {
                    self.report.is_name(tag, "a tag");
                    self.state_mut(state).tags.push(tag.text.into());
                }
            }
            "allow" => {
                let codes = self.report.texts(entry, "warnings' names");
                self.state_mut(state)
                    .allow
                    .extend(codes.iter().map(|code| (code.text.into(), code.span)));
            }
            "data" => self.read_data(state, entry),
            _ if SETTINGS.contains(&key) => {}
            _ => self.unknown_setting(entry),
        }
    }

    fn unknown_setting(&mut self, entry: &Entry) {
        let key = entry.key.as_str();
        let hint = if super::transitions::KEYS.contains(&key) {
            format!("it belongs to a transition, as in `go = [{{ {key} = ... }}]`")
        } else {
            return self.report.unknown_key(entry, &SETTINGS, "setting");
        };
        self.report
            .error(entry.key_span, format!("unknown setting `{key}`; {hint}"));
    }

    fn timed(
        &mut self,
        place: Place,
        once: bool,
        table: &Table,
        span: crate::chart::Span,
    ) -> Option<Timed> {
        let (setting, keys): (_, &[&str]) = if once {
            ("at", &["time", "do"])
        } else {
            ("every", &["period", "do", "stagger"])
        };
        if self.report.only_keys(table, keys, "key") {
            for missing in keys[..2].iter().filter(|key| table.get(key).is_none()) {
                self.report
                    .error(span, format!("an entry of `{setting}` needs `{missing}`"));
            }
        }
        let actions = table.get("do").map(|entry| {
            Names {
                checker: self,
                place,
                events: &[],
            }
            .actions(entry)
        });
        let staggered = table
            .get("stagger")
            .is_some_and(|entry| self.report.flag(entry));
        let length = table.get(keys[0])?;
        let duration = self.duration(place.scope, length)?;
        if once && duration.longest.unwrap_or(duration.shortest) == Length::Fixed(0) {
            self.report.error(
                length.node.span,
                "`at` needs a time above zero; for actions on entry, use `enter`",
            );
        } else if !once && self.starting_ticks(duration.shortest) == 0 {
            self.report
                .error(length.node.span, "a period cannot be zero");
        }
        let schedule = match (once, staggered) {
            (true, _) => Schedule::Once,
            (_, true) => Schedule::Staggered,
            _ => Schedule::Every,
        };
        Some(Timed {
            span,
            duration,
            schedule,
            actions: actions?,
        })
    }

    /// A key keeps the first value that it is given, so an including state outranks its file.
    fn read_data(&mut self, state: StateIndex, setting: &Entry) {
        let mut known: std::collections::HashSet<String> = self
            .chart
            .state(state)
            .data
            .iter()
            .map(|(key, _)| key.clone())
            .collect();
        let mut own = std::collections::HashSet::new();
        for entry in self
            .report
            .tables(setting, "animation = \"run\"")
            .into_iter()
            .flat_map(|(table, _)| table.entries())
        {
            self.report.is_name(entry.name(), "a datum");
            if !own.insert(&entry.key) {
                self.report.error(
                    entry.key_span,
                    format!(
                        "duplicate key: `{}` is already in this state's data",
                        entry.key
                    ),
                );
            }
            let datum = match &entry.node.kind {
                Kind::Text(text) => Some(Datum::Text(text.clone())),
                Kind::Value(value) => Some(Datum::from(*value)),
                _ => self
                    .report
                    .misshapen(&entry.key, &entry.node, "a number, a flag or text"),
            };
            let datum = datum.filter(|_| known.insert(entry.key.clone()));
            self.state_mut(state)
                .data
                .extend(datum.map(|datum| (entry.key.clone(), datum)));
        }
    }

    /// Its own former names under each path that its parent has had, and its former full paths.
    fn read_former_paths(&mut self, index: StateIndex) -> Option<()> {
        (index != ROOT).then_some(())?;
        let State { parent, span, .. } = *self.chart.state(index);
        let mut names = vec![self.chart.state(index).name.clone()];
        let mut paths = Vec::new();
        for (place, entry) in self.setting(index, "was") {
            for former in self.report.texts(entry, "former names") {
                let path = former.text.strip_prefix('.').unwrap_or(former.text);
                if !path
                    .split('.')
                    .all(|text| self.report.is_name(Written { text, ..former }, "a state"))
                {
                    continue;
                }
                if former.text.contains('.') {
                    paths.push(format!("{}{path}", self.scopes[place.scope].prefix));
                    self.count_name(paths.last()?, span)?;
                } else {
                    names.push(path.into());
                }
            }
        }
        for version in 0..=self.chart.state(parent).former_paths.len() {
            for name in &names[usize::from(version == 0)..] {
                let above = self.chart.state(parent);
                let above = version
                    .checked_sub(1)
                    .map_or(&above.path, |former| &above.former_paths[former]);
                paths.push(if above.is_empty() {
                    name.clone()
                } else {
                    format!("{above}.{name}")
                });
                self.count_name(paths.last()?, span)?;
            }
        }
        self.state_mut(index).former_paths = paths;
        Some(())
    }
}
