//! States that nothing reaches.

use std::collections::HashMap;

use super::finding::{Finding, UNREACHABLE};
use super::outline::Outline;
use crate::chart::{Chart, Order, ROOT, StateIndex, Target};

pub(super) fn check(outline: &Outline<'_>, dead: &[bool], findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    if chart.state(ROOT).host_entered {
        return;
    }
    let reached = Reach::explore(outline, dead);
    let mut last_picks = HashMap::new();
    let mut leading_in = vec![None; chart.states.len()];
    for (index, transition) in chart.transitions.iter().enumerate() {
        for state in outline
            .targets(transition)
            .flat_map(|target| chart.lineage(target))
        {
            if !chart.contains(state, transition.owner) {
                leading_in[usize::from(state)].get_or_insert(index);
            }
        }
    }

    for (state, index) in chart.states.iter().zip(0..) {
        // What lies inside a lost state needs no warning of its own.
        if reached[usize::from(index)] || !reached[usize::from(state.parent)] {
            continue;
        }
        let mut help = "if the game enters it with `goto`, mark it `host_entered = true`";
        let cause = match leading_in[usize::from(index)] {
            None if let Some(last) = *last_picks
                .entry(state.parent)
                .or_insert_with(|| last_pick(outline, state.parent)) =>
            {
                help = "put that child last, or give it a gate";
                let ending = if outline.endings[usize::from(last)].can_end {
                    "fails"
                } else {
                    "ends"
                };
                format!(
                    "{} comes before it, is always open and never {ending}",
                    outline.name(last)
                )
            }
            Some(transition) => format!("{} is never taken", outline.describe(transition)),
            None => "it is not entered by default, and no transition leads to it".to_owned(),
        };
        findings.push(Finding {
            code: UNREACHABLE,
            span: state.span,
            states: vec![index],
            message: format!("nothing reaches {}: {cause}", outline.name(index)),
            help: help.to_owned(),
        });
    }
}

/// The child that a chooser which goes in order never gets past.
fn last_pick(outline: &Outline<'_>, chooser: StateIndex) -> Option<StateIndex> {
    let chart = outline.chart;
    let order = chart.state(chooser).chooser?.order;
    chart
        .state(chooser)
        .children
        .iter()
        .copied()
        .find(|&index| {
            let (child, endings) = (chart.state(index), outline.endings[usize::from(index)]);
            let hands_on = match order {
                Order::First => endings.can_fail,
                Order::Each => endings.can_end || endings.can_fail,
                Order::Random | Order::Best => true,
            };
            child.gate.is_empty() && child.chance.is_none() && !hands_on
        })
}

/// One thing that can happen to a state.
#[derive(Clone, Copy)]
enum Fact {
    Active,
    /// Entered with no deeper target, so that its default children follow.
    EnteredByDefault,
    /// Entered with the child that it last had, which then enters its own defaults.
    ResumedShallow,
}

struct Reach<'a> {
    outline: &'a Outline<'a>,
    chart: &'a Chart,
    known: Vec<[bool; 3]>,
    waiting: Vec<(Fact, StateIndex)>,
}

impl<'a> Reach<'a> {
    /// For each state, whether it can become active without the transitions that are `dead`.
    fn explore(outline: &'a Outline<'a>, dead: &[bool]) -> Vec<bool> {
        let chart = outline.chart;
        let mut reach = Self {
            chart,
            outline,
            known: vec![[false; 3]; chart.states.len()],
            waiting: Vec::new(),
        };
        for (state, index) in chart.states.iter().zip(0..) {
            if index == ROOT || state.host_entered {
                reach.learn(Fact::EnteredByDefault, index);
            }
        }
        while let Some((fact, state)) = reach.waiting.pop() {
            reach.follow(fact, state, dead);
        }
        reach
            .known
            .iter()
            .map(|facts| facts[Fact::Active as usize])
            .collect()
    }

    fn knows(&self, fact: Fact, state: StateIndex) -> bool {
        self.known[usize::from(state)][fact as usize]
    }

    fn learn(&mut self, fact: Fact, state: StateIndex) {
        if !std::mem::replace(&mut self.known[usize::from(state)][fact as usize], true) {
            self.waiting.push((fact, state));
        }
    }

    fn follow(&mut self, fact: Fact, index: StateIndex, dead: &[bool]) {
        let chart = self.chart;
        let state = chart.state(index);
        self.learn(Fact::Active, index);
        match fact {
            Fact::Active => {
                self.learn(Fact::Active, state.parent);
                if chart.state(state.parent).parallel
                    || self.knows(Fact::ResumedShallow, state.parent)
                {
                    self.learn(Fact::EnteredByDefault, index);
                }
                for &region in state.children.iter().filter(|_| state.parallel) {
                    self.learn(Fact::Active, region);
                }
                let last = last_pick(self.outline, index).unwrap_or(StateIndex::MAX);
                for &child in state
                    .children
                    .iter()
                    .filter(|&&child| state.chooser.is_some() && child <= last)
                {
                    self.learn(Fact::EnteredByDefault, child);
                }
                let living = state
                    .any
                    .clone()
                    .chain(state.go.clone())
                    .filter(|&index| !dead[index]);
                for target in living.flat_map(|index| chart.transitions[index].targets()) {
                    self.enter(target);
                }
            }
            Fact::EnteredByDefault => state.initial.iter().for_each(|&target| self.enter(target)),
            Fact::ResumedShallow => {
                for &child in &state.children {
                    if self.knows(Fact::Active, child) {
                        self.learn(Fact::EnteredByDefault, child);
                    }
                }
            }
        }
    }

    fn enter(&mut self, target: Target) {
        let chart = self.chart;
        let state = chart.target_state(target);
        self.learn(Fact::EnteredByDefault, state);
        let is_shallow = match target {
            Target::State(_) => false,
            Target::Resume { deep, .. } => !deep,
            Target::History(history) => {
                let history = &chart.histories[history];
                for &default in &history.default {
                    self.enter(default);
                }
                !history.deep
            }
        };
        if is_shallow {
            self.learn(Fact::ResumedShallow, state);
        }
    }
}
