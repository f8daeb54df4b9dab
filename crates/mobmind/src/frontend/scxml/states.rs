//! Lays out the states of an SCXML document, and reads what each holds.

use super::payloads::Site;
use super::xml::Element;
use super::{Outline, Reader};
use crate::chart::{History, MAX_STATES, ROOT, State, StateIndex, Target};
use crate::frontend::definition::MAX_STATE_DEPTH;
use crate::frontend::syntax::Written;
use crate::frontend::syntax::characters::{MAX_NAME_CHARS, describe};

const INSIDE_STATE: [&str; 9] = [
    "state",
    "parallel",
    "final",
    "history",
    "initial",
    "transition",
    "onentry",
    "onexit",
    "datamodel",
];
const INSIDE_PARALLEL: [&str; 7] = [
    "state",
    "parallel",
    "history",
    "transition",
    "onentry",
    "onexit",
    "datamodel",
];
const INSIDE_ROOT: [&str; 7] = [
    "state",
    "parallel",
    "final",
    "initial",
    "transition",
    "onentry",
    "datamodel",
];

impl Reader {
    pub(super) fn outline<'a>(&mut self, root: Element<'a>) -> Option<Outline<'a>> {
        if root.name() != "scxml" {
            return self.report.fail(
                root.span(),
                format!("the top element must be `<scxml>`, not `<{}>`", root.name()),
            );
        }
        if !root.is_scxml() {
            return self.report.fail(root.span(), "`<scxml>` is in the wrong namespace; write `xmlns=\"http://www.w3.org/2005/07/scxml\"`");
        }

        let mut outline = Outline::default();
        self.add_state(root, ROOT, 0, &mut outline)?;
        if self.chart.state(ROOT).children.is_empty() {
            self.report.error(root.span(), "this chart has no states");
        }
        self.name_the_nameless();
        Some(outline)
    }

    fn add_state<'a>(
        &mut self,
        element: Element<'a>,
        parent: StateIndex,
        depth: usize,
        outline: &mut Outline<'a>,
    ) -> Option<()> {
        let span = element.span();
        if self.chart.states.len() > MAX_STATES {
            return self
                .report
                .fail(span, format!("too many states: the limit is {MAX_STATES}"));
        }
        if depth > MAX_STATE_DEPTH {
            return self.report.fail(
                span,
                format!("states are nested too deeply: the limit is {MAX_STATE_DEPTH} levels"),
            );
        }
        let (attributes, inside): (&[&str], &[&str]) = match element.name() {
            "scxml" => (
                &[
                    "initial",
                    "name",
                    "version",
                    "datamodel",
                    "binding",
                    "id",
                    "profile",
                ],
                &INSIDE_ROOT,
            ),
            "state" => (&["id", "initial"], &INSIDE_STATE),
            "parallel" => (&["id"], &INSIDE_PARALLEL),
            _ => (&["id"], &["onentry", "onexit"]),
        };
        element.only_attributes(attributes, &mut self.report);
        let index = self.chart.states.len() as StateIndex;
        let id = element.get("id").filter(|_| index != ROOT);
        let name = id
            .and_then(|id| self.claim(id, Target::State(index)))
            .unwrap_or_default();
        let is_final = element.name() == "final";
        self.chart.states.push(State {
            path: name.clone(),
            name,
            span,
            parent,
            is_final,
            ..State::default()
        });
        let children = element.children(inside, &mut self.report);
        outline.states.push((element, children.clone()));
        for child in children {
            match child.name() {
                "state" | "parallel" | "final" => {
                    let next = self.chart.states.len() as StateIndex;
                    self.chart.states[usize::from(index)].children.push(next);
                    self.add_state(child, index, depth + 1, outline)?;
                }
                "history" => {
                    self.add_history(child, index);
                    outline.histories.push(child);
                }
                "datamodel" => outline.datamodels.push((index, child)),
                _ => {}
            }
        }
        let end = self.chart.states.len() as StateIndex;
        let state = &mut self.chart.states[usize::from(index)];
        state.end = end;
        state.parallel = element.name() == "parallel" && !state.children.is_empty();
        Some(())
    }

    fn add_history(&mut self, element: Element<'_>, parent: StateIndex) {
        element.only_attributes(&["id", "type"], &mut self.report);
        let deep = element.choice("type", &["shallow", "deep"], &mut self.report) == Some("deep");
        if let Some(id) = element.get("id") {
            self.claim(id, Target::History(self.chart.histories.len()));
        }
        self.chart.histories.push(History {
            parent,
            deep,
            default: Vec::new(),
            default_actions: Vec::new(),
        });
    }

    fn claim(&mut self, id: Written<'_>, target: Target) -> Option<String> {
        self.check_token(id, "an id")?;
        if self.ids.contains_key(id.text) {
            return self
                .report
                .fail(id.span, format!("the id `{id}` is used twice"));
        }
        self.ids.insert(id.text.into(), target);
        Some(id.text.into())
    }

    /// Ids and events' names are single words, so that lists of them and traces can be read.
    pub(super) fn check_token(&mut self, token: Written<'_>, what: &str) -> Option<()> {
        if token.text.chars().nth(MAX_NAME_CHARS).is_some() {
            return self.report.fail(
                token.span,
                format!("this is too long for {what}: the limit is {MAX_NAME_CHARS} characters"),
            );
        }
        match token
            .text
            .chars()
            .find(|&c| c.is_whitespace() || c.is_control() || c == '*')
        {
            Some(stray) => self.report.fail(
                token.span,
                format!("{what} cannot hold {}", describe(stray)),
            ),
            None => Some(()),
        }
    }

    fn name_the_nameless(&mut self) {
        for (index, state) in self
            .chart
            .states
            .iter_mut()
            .enumerate()
            .skip(1)
            .filter(|(_, state)| state.name.is_empty())
        {
            let mut name = format!("_state{index}");
            while self.ids.contains_key(&name) {
                name.push('_');
            }
            state.path.clone_from(&name);
            state.name = name;
        }
    }

    pub(super) fn read_state(
        &mut self,
        index: StateIndex,
        element: Element<'_>,
        children: &[Element<'_>],
    ) -> Option<()> {
        let first = self.chart.transitions.len();
        for &child in children {
            match child.name() {
                "transition" => self.read_transition(index, child)?,
                "onentry" | "onexit" => {
                    child.only_attributes(&[], &mut self.report);
                    self.site = if child.name() == "onentry" {
                        Site::Entry(index)
                    } else {
                        Site::Inside(index)
                    };
                    let actions = self.actions(child);
                    let state = &mut self.chart.states[usize::from(index)];
                    if child.name() == "onentry" {
                        &mut state.enter
                    } else {
                        &mut state.exit
                    }
                    .extend(actions);
                }
                _ => {}
            }
        }
        self.chart.states[usize::from(index)].any = first..first;
        self.chart.states[usize::from(index)].go = first..self.chart.transitions.len();
        self.read_initial(index, element, children);
        Some(())
    }

    fn read_initial(&mut self, index: StateIndex, element: Element<'_>, children: &[Element<'_>]) {
        let mut targets = element
            .get("initial")
            .map(|ids| self.targets_inside(index, ids));
        for (count, &child) in children
            .iter()
            .filter(|child| child.name() == "initial")
            .enumerate()
        {
            child.only_attributes(&["id"], &mut self.report);
            let Some((named, actions)) = self.default_transition(index, child) else {
                continue;
            };
            if count > 0 || targets.as_ref().is_some_and(|targets| *targets != named) {
                self.report
                    .error(child.span(), "this state already has another initial state");
            }
            targets = Some(named);
            self.chart.states[usize::from(index)].initial_actions = actions;
        }
        let state = &mut self.chart.states[usize::from(index)];
        if !state.parallel {
            state.initial = targets.unwrap_or_else(|| {
                Vec::from_iter(state.children.first().copied().map(Target::State))
            });
        }
    }

    pub(super) fn read_history(&mut self, index: usize, element: Element<'_>) {
        let parent = self.chart.histories[index].parent;
        if self.chart.state(parent).children.is_empty() {
            self.report.error(
                element.span(),
                "`<history>` needs sibling states to remember",
            );
        }
        let (targets, actions) = self.default_transition(parent, element).unwrap_or_default();
        if targets
            .iter()
            .any(|&target| self.chart.target_state(target) == parent)
        {
            self.report.error(element.span(), "a `<history>` cannot lead to a history of the same state; name the states to enter");
        }
        self.chart.histories[index].default = targets;
        self.chart.histories[index].default_actions = actions;
    }
}
