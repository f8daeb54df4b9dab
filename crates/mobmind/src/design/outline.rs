//! What follows from a chart's shape alone, worked out once for all the checks.

use rustc_hash::FxHashMap;

use super::endings::{Endings, endings};
use crate::chart::expr::Formula;
use crate::chart::{Action, Chart, Effect, ROOT, StateIndex, StepKind, Target, Transition};

/// The most transitions of one list that are weighed against another, which keeps long lists linear.
const MAX_RIVALS: usize = 48;

/// The most leaves that an entry is followed to.
const MAX_LANDINGS: usize = 8;

/// A state's `any` (true) or `go` (false) entries that are polled, or that wait for one event.
type List = (StateIndex, bool, Option<usize>);

pub(super) struct Outline<'a> {
    pub chart: &'a Chart,
    /// For each timer, whether some action starts it.
    pub started: Vec<bool>,
    /// For each event, the transitions that wait for it.
    pub listeners: Vec<Vec<usize>>,
    pub endings: Vec<Endings>,
    /// For each reading, the variable that it is of.
    pub subjects: FxHashMap<usize, usize>,
    lists: FxHashMap<List, Vec<usize>>,
}

impl<'a> Outline<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        let mut outline = Self {
            chart,
            started: vec![false; chart.timers.len()],
            listeners: vec![Vec::new(); chart.events.len()],
            endings: endings(chart),
            subjects: (chart.vars.iter().zip(0..))
                .flat_map(|(var, index)| var.readings.iter().map(move |&reading| (reading, index)))
                .collect(),
            lists: FxHashMap::default(),
        };
        for_each_action(chart, &mut |_, action| {
            if let Effect::Start(timer) = action.effect {
                outline.started[timer] = true;
            }
        });
        for (index, transition) in chart.transitions.iter().enumerate() {
            for event in triggers(transition) {
                let list = (transition.owner, transition.interrupt, event);
                outline.lists.entry(list).or_default().push(index);
            }
            for &event in &transition.on {
                outline.listeners[event].push(index);
            }
        }
        outline
    }

    fn list(&self, list: List) -> &[usize] {
        self.lists.get(&list).map_or(&[], Vec::as_slice)
    }

    /// The entries just above this one in its list.
    pub fn earlier(&self, index: usize, event: Option<usize>) -> &[usize] {
        let transition = &self.chart.transitions[index];
        let list = self.list((transition.owner, transition.interrupt, event));
        let position = list.partition_point(|&other| other < index);
        &list[position.saturating_sub(MAX_RIVALS)..position]
    }

    /// The first of the transitions that are open to `state`, in the order that they are tried.
    pub fn in_order(&self, state: StateIndex, event: Option<usize>) -> Vec<usize> {
        let lineage: Vec<StateIndex> = self.chart.lineage(state).collect();
        let interrupts = lineage.iter().rev().map(|&owner| (owner, true, event));
        let ordinary = lineage.iter().map(|&owner| (owner, false, event));
        let lists = interrupts.chain(ordinary).flat_map(|list| self.list(list));
        lists.copied().take(MAX_RIVALS).collect()
    }

    pub fn common_ancestor(&self, one: StateIndex, other: StateIndex) -> StateIndex {
        let mut lineage = self.chart.lineage(one);
        lineage
            .find(|&state| self.chart.contains(state, other))
            .unwrap_or(ROOT)
    }

    /// Whether the two are never active together.
    pub fn are_exclusive(&self, one: StateIndex, other: StateIndex) -> bool {
        let ancestor = self.common_ancestor(one, other);
        ancestor != one && ancestor != other && !self.chart.state(ancestor).parallel
    }

    /// Whether `state` is active whenever `given` is.
    pub fn follows_from(&self, state: StateIndex, given: StateIndex) -> bool {
        let below_given = |&step: &StateIndex| !self.chart.contains(step, given);
        self.chart
            .lineage(state)
            .take_while(below_given)
            .all(|step| {
                let parent = self.chart.state(self.chart.state(step).parent);
                parent.parallel || parent.children.len() == 1 && parent.chooser.is_none()
            })
    }

    /// The leaves that an agent may end up in when it enters `target`.
    pub fn landings(&self, target: Target) -> Vec<StateIndex> {
        let by_default = matches!(target, Target::State(_));
        let mut leaves = Vec::new();
        let mut waiting = vec![self.chart.target_state(target)];
        while let Some(index) = waiting.pop().filter(|_| leaves.len() < MAX_LANDINGS) {
            let state = self.chart.state(index);
            match state.initial.first() {
                _ if state.children.is_empty() => leaves.push(index),
                Some(&Target::State(initial)) if by_default && !state.parallel => {
                    waiting.push(initial);
                }
                _ => waiting.extend(state.children.iter().take(MAX_LANDINGS).rev()),
            }
        }
        leaves
    }

    pub fn targets<'t>(
        &'t self,
        transition: &'t Transition,
    ) -> impl Iterator<Item = StateIndex> + 't {
        transition
            .targets()
            .map(|target| self.chart.target_state(target))
    }
}

/// Each event that a transition waits for, or one `None` if it is polled.
pub(super) fn triggers(transition: &Transition) -> impl Iterator<Item = Option<usize>> + '_ {
    let polled = transition.on.is_empty().then_some(None);
    transition.on.iter().copied().map(Some).chain(polled)
}

/// Visits every action of the chart, with the state that it is written in.
pub(super) fn for_each_action<'a>(
    chart: &'a Chart,
    visit: &mut impl FnMut(StateIndex, &'a Action),
) {
    let mut visit_all = |owner: StateIndex, actions: &'a [Action]| {
        walk(actions, &mut |action| visit(owner, action));
    };
    for (state, owner) in chart.states.iter().zip(0..) {
        let timed = state.timed.iter().map(|timed| &timed.actions);
        for actions in [&state.enter, &state.exit, &state.initial_actions]
            .into_iter()
            .chain(timed)
        {
            visit_all(owner, actions);
        }
    }
    for transition in &chart.transitions {
        visit_all(transition.owner, &transition.actions);
    }
    for step in &chart.steps {
        if let StepKind::Action(action) = &step.kind {
            visit_all(step.owner, std::slice::from_ref(action));
        }
    }
    for history in &chart.histories {
        visit_all(history.parent, &history.default_actions);
    }
}

/// Visits these actions, and those in their branches.
pub(super) fn walk<'a>(actions: &'a [Action], visit: &mut impl FnMut(&'a Action)) {
    for action in actions {
        visit(action);
        if let Effect::If(branches) = &action.effect {
            for (_, actions) in branches {
                walk(actions, visit);
            }
        }
    }
}

/// Visits every formula of the chart, with the state that it is written in.
pub(super) fn for_each_formula<'a>(
    chart: &'a Chart,
    visit: &mut impl FnMut(StateIndex, &'a Formula),
) {
    for transition in &chart.transitions {
        let own = transition.when.iter().chain(&transition.chance);
        let of_options = transition
            .options()
            .iter()
            .flat_map(|option| option.when.iter().chain([&option.weight]));
        own.chain(of_options)
            .for_each(|formula| visit(transition.owner, formula));
    }
    for (state, owner) in chart.states.iter().zip(0..) {
        [&state.gate.when, &state.weight, &state.chance]
            .into_iter()
            .flatten()
            .for_each(|formula| visit(owner, formula));
    }
    for step in &chart.steps {
        match &step.kind {
            StepKind::Until(only)
            | StepKind::Require(only)
            | StepKind::Repeat(only)
            | StepKind::When(only) => visit(step.owner, only),
            StepKind::Task { args, .. } => args.iter().for_each(|arg| visit(step.owner, arg)),
            StepKind::Action(_)
            | StepKind::Wait(_)
            | StepKind::Sequence
            | StepKind::Together
            | StepKind::Limit { .. }
            | StepKind::Optional => {}
        }
    }
    for send in &chart.sends {
        send.args.iter().for_each(|arg| visit(ROOT, &arg.value));
    }
    for_each_action(chart, &mut |owner, action| match &action.effect {
        Effect::Assign { value, .. } | Effect::Share { value, .. } => visit(owner, value),
        Effect::Emit { args, .. } | Effect::Raise { args, .. } | Effect::Tell { args, .. } => {
            args.iter().for_each(|arg| visit(owner, arg))
        }
        Effect::If(branches) => {
            branches
                .iter()
                .flat_map(|branch| &branch.0)
                .for_each(|condition| visit(owner, condition));
        }
        Effect::Start(_) | Effect::Stop(_) | Effect::Send(_) | Effect::Cancel(_) => {}
    });
}
