//! Choosing what to show of a brain.

use std::collections::HashMap;

use mobmind::{Brain, StateId, StateInfo, TransitionInfo};

use crate::layout::MarkKind;
use crate::outline::{Link, NodeIndex, Outline, Shape};
use crate::steps::step_lines;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Detail {
    #[default]
    All,
    Names,
}

pub(crate) fn describe(brain: &Brain, detail: Detail) -> Outline {
    let mut describer = Describer {
        detail,
        ..Default::default()
    };
    brain.name().clone_into(&mut describer.outline.name);
    brain.states().for_each(|state| describer.add_state(state));
    for state in std::iter::once(brain.root()).chain(brain.states()) {
        describer.add_contents(state);
    }
    describer.outline
}

#[derive(Default)]
struct Describer {
    detail: Detail,
    outline: Outline,
    /// The root has no node.
    nodes: HashMap<StateId, NodeIndex>,
}

impl Describer {
    fn node(&self, state: StateInfo<'_>) -> Option<NodeIndex> {
        self.nodes.get(&state.id()).copied()
    }

    fn if_detailed(&self, lines: Vec<String>) -> Vec<String> {
        match self.detail {
            Detail::All => lines,
            Detail::Names => Vec::new(),
        }
    }

    fn add_state(&mut self, state: StateInfo<'_>) {
        let shape = Shape::State {
            id: state.id(),
            is_region: state.parent().is_some_and(StateInfo::is_parallel),
            is_final: state.is_final(),
        };
        let parent = state.parent().and_then(|parent| self.node(parent));
        let node = self
            .outline
            .add(parent, shape, state.name(), self.if_detailed(notes(state)));
        self.nodes.insert(state.id(), node);
        if self.detail == Detail::All {
            self.outline.nodes[node].steps = step_lines(state);
        }
    }

    /// Adds the marks inside a state, and the links that it owns.
    fn add_contents(&mut self, state: StateInfo<'_>) {
        let node = self.node(state);
        if let Some(to) = state.initial().and_then(|initial| self.node(initial)) {
            let from = self.mark(node, MarkKind::Initial, "");
            self.link(None, from, to, Vec::new());
        }
        if node.is_none() {
            let notes = self.if_detailed(notes(state));
            if !notes.is_empty() {
                self.outline
                    .add(node, Shape::Mark(MarkKind::Note), "", notes);
            }
        }
        let mut any = None;
        for transition in state
            .transitions()
            .filter(|transition| has_target(*transition))
        {
            let from = match node {
                Some(node) if state.is_leaf() || !transition.is_interrupt() => node,
                // The root has no border for its `go` to leave from.
                _ => *any.get_or_insert_with(|| self.mark(node, MarkKind::Any, "any")),
            };
            self.add_transition(transition, from);
        }
    }

    fn add_transition(&mut self, transition: TransitionInfo<'_>, mut from: NodeIndex) {
        let mut label = vec![transition.label()];
        label.extend(listed("do", transition.actions()));
        let mut weights = transition.weights().peekable();
        let mut conditions = transition.option_conditions();
        if weights.peek().is_some() || transition.targets().count() > 1 {
            let choice = self.mark(self.outline.nodes[from].parent, MarkKind::Choice, "");
            self.link(Some(transition), from, choice, std::mem::take(&mut label));
            from = choice;
        }
        for target in transition.targets() {
            label.extend(weights.next().map(str::to_owned));
            label.extend(
                conditions
                    .next()
                    .flatten()
                    .map(|when| format!("when {when}")),
            );
            if let Some(to) = self.node(target) {
                self.link(Some(transition), from, to, std::mem::take(&mut label));
            }
        }
    }

    fn mark(&mut self, parent: Option<NodeIndex>, kind: MarkKind, name: &str) -> NodeIndex {
        self.outline
            .add(parent, Shape::Mark(kind), name, Vec::new())
    }

    fn link(
        &mut self,
        transition: Option<TransitionInfo<'_>>,
        from: NodeIndex,
        to: NodeIndex,
        label: Vec<String>,
    ) {
        self.outline.links.push(Link {
            from,
            to,
            transition: transition.map(TransitionInfo::id),
            is_interrupt: transition.is_some_and(TransitionInfo::is_interrupt),
            label: self.if_detailed(label),
        });
    }
}

fn has_target(transition: TransitionInfo<'_>) -> bool {
    transition.targets().next().is_some()
}

/// What a state does without being left.
fn notes(state: StateInfo<'_>) -> Vec<String> {
    let mut notes = Vec::new();
    notes.extend(state.gate());
    notes.extend(state.chooser().and_then(|order| match order {
        // Where boxes go says nothing of their order.
        "first" | "each" => listed(
            &format!("choose {order}:"),
            state.children().map(StateInfo::name),
        ),
        _ => Some(format!("choose {order}")),
    }));
    notes.extend(listed("tags:", state.tags()));
    notes.extend(state.lock().map(|lock| format!("lock: {lock}")));
    notes.extend(listed("enter:", state.enter_actions()));
    notes.extend(state.timed_actions());
    for transition in state
        .transitions()
        .filter(|transition| !has_target(*transition))
    {
        let label = transition.label();
        notes.push(listed(&format!("{label}:"), transition.actions()).unwrap_or(label));
    }
    notes.extend(listed("exit:", state.exit_actions()));
    notes.extend(state.is_looping().then(|| "loop:".to_owned()));
    notes
}

fn listed<'a>(heading: &str, items: impl Iterator<Item = &'a str>) -> Option<String> {
    let items: Vec<&str> = items.collect();
    (!items.is_empty()).then(|| format!("{heading} {}", items.join(", ")))
}
