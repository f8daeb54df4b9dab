//! Checks where a transition leads: a target, a choice among several, or back.

use super::Checker;
use super::actions::constant;
use super::context::Names;
use crate::chart::expr::Formula;
use crate::chart::{Candidate, Destination, ROOT, Span, StateIndex, Target};
use crate::frontend::definition::{Entry, Kind, Table};
use crate::frontend::syntax::expression::formula;
use crate::frontend::syntax::{Type, Written};
use crate::value::Value;

pub(super) struct PendingReturn {
    pub transition: usize,
    pub fallback: Option<Target>,
    pub span: Span,
}

impl Names<'_, '_> {
    /// An expression in quotes, or a plain value.
    pub fn expression(&mut self, entry: &Entry, wanted: Type) -> Option<Formula> {
        match entry.node.kind {
            Kind::Value(value) if Type::of(value) == wanted => {
                Some(constant(value, entry.node.span))
            }
            _ => {
                let written = self.checker.report.text(entry, "an expression")?;
                formula(written, wanted, &format!("`{}`", entry.key), self)
            }
        }
    }

    pub fn chance(&mut self, entry: &Entry) -> Option<Formula> {
        match entry.node.kind {
            Kind::Value(Value::Number(chance)) if !(0.0..=1.0).contains(&chance) => {
                let hint = if (1.0..=100.0).contains(&chance) {
                    format!("; for {chance}%, write `{}`", chance / 100.0)
                } else {
                    String::new()
                };
                self.checker
                    .report
                    .fail(entry.node.span, format!("`chance` is from 0 to 1{hint}"))
            }
            _ => self.expression(entry, Type::Number),
        }
    }

    pub fn destination(&mut self, table: &Table, interrupt: bool) -> Destination {
        let deep = table
            .get("resume")
            .and_then(|entry| self.resume_depth(entry));
        let mut destination = Destination::Stay;
        if let Some(target) = table
            .get("to")
            .and_then(|entry| self.target(entry, deep, interrupt))
        {
            destination = Destination::To(vec![target]);
        }
        if let Some(entry) = table.get("pick") {
            destination = Destination::Pick(self.candidates(entry, "weight", deep, interrupt));
        }
        if let Some(entry) = table.get("best") {
            destination = Destination::Best(self.candidates(entry, "score", deep, interrupt));
        }
        destination
    }

    fn resume_depth(&mut self, entry: &Entry) -> Option<bool> {
        let report = &mut self.checker.report;
        match entry.node.as_text().map(Written::trim) {
            Some(Written {
                text: "shallow", ..
            }) => Some(false),
            Some(Written { text: "deep", .. }) => Some(true),
            Some(other) => {
                let hint = report.suggestion(other.text, ["shallow", "deep"]);
                report.fail(
                    other.span,
                    format!("`resume` takes \"shallow\" or \"deep\", not \"{other}\"{hint}"),
                )
            }
            None => report.misshapen("resume", &entry.node, "\"shallow\" or \"deep\""),
        }
    }

    fn target(&mut self, entry: &Entry, deep: Option<bool>, interrupt: bool) -> Option<Target> {
        let name = self.checker.report.text(entry, "a state's name")?;
        let state = self.checker.state_named(self.place, name)?;
        if !interrupt {
            self.checker
                .check_regions(self.place.owner, state, name.span);
        }
        // A leaf has nothing to remember.
        let deep = deep.filter(|_| !self.checker.chart.state(state).children.is_empty());
        Some(deep.map_or(Target::State(state), |deep| Target::Resume { state, deep }))
    }

    /// `measure` is the key that holds each target's number.
    fn candidates(
        &mut self,
        entry: &Entry,
        measure: &str,
        deep: Option<bool>,
        interrupt: bool,
    ) -> Vec<Candidate> {
        let list = &entry.key;
        if matches!(&entry.node.kind, Kind::List(items) if items.is_empty()) {
            self.checker.report.error(
                entry.node.span,
                format!("`{list}` needs at least one target"),
            );
        }
        let mut candidates = Vec::new();
        for (table, node) in self
            .checker
            .report
            .tables(entry, &format!("to = \"idle\", {measure} = 1"))
        {
            if self
                .checker
                .report
                .only_keys(table, &["to", measure, "when"], "key")
            {
                for missing in ["to", "score"]
                    .into_iter()
                    .filter(|&key| (key == "to" || key == measure) && table.get(key).is_none())
                {
                    self.checker
                        .report
                        .error(node.span, format!("an entry of `{list}` needs `{missing}`"));
                }
            }
            let target = table
                .get("to")
                .and_then(|to| self.target(to, deep, interrupt));
            let weight = match table.get(measure) {
                Some(entry) => self.expression(entry, Type::Number),
                None => Some(constant(Value::Number(1.0), node.span)),
            };
            let when = table
                .get("when")
                .and_then(|entry| self.expression(entry, Type::Flag));
            candidates.extend(target.zip(weight).map(|(target, weight)| Candidate {
                target,
                weight,
                when,
            }));
        }
        candidates
    }
}

impl Checker<'_> {
    /// Refuses a `go` from one region into a sibling region.
    fn check_regions(&mut self, owner: StateIndex, target: StateIndex, span: Span) {
        let chart = &self.chart;
        let common = chart
            .lineage(owner)
            .find(|&state| chart.contains(state, target))
            .unwrap_or(ROOT);
        if chart.state(common).parallel && common != owner && common != target {
            let [from, into] =
                [owner, target].map(|state| &chart.state(chart.child_towards(common, state)).path);
            let message = format!(
                "a `go` cannot cross from the region `{from}` into its sibling `{into}`; raise an event for it, or use `any`"
            );
            self.report.error(span, message);
        }
    }

    pub(super) fn resolve_returns(&mut self) {
        let mut keeps = vec![false; self.chart.states.len()];
        for transition in self
            .chart
            .transitions
            .iter()
            .filter(|transition| transition.suspend)
        {
            for target in transition.targets() {
                keeps[usize::from(self.chart.target_state(target))] = true;
            }
        }
        // After another fault, the suspending transition may be the one that was not understood.
        let trustworthy = self.report.is_empty()
            || !self
                .chart
                .transitions
                .iter()
                .any(|transition| transition.suspend && transition.targets().next().is_none());
        for PendingReturn {
            transition,
            fallback,
            span,
        } in std::mem::take(&mut self.returns)
        {
            let owner = self.chart.transitions[transition].owner;
            let Some(keeper) = self
                .chart
                .lineage(owner)
                .find(|&state| keeps[usize::from(state)])
            else {
                if trustworthy {
                    let message = "there is nothing to return to: no transition with `suspend = true` leads to this state or one around it";
                    self.report.error(span, message);
                }
                continue;
            };
            let parent = self.chart.state(keeper).parent;
            let default = self
                .chart
                .state(parent)
                .initial
                .first()
                .copied()
                .or_else(|| {
                    // A chooser has no initial child, so it starts afresh.
                    let first = self.chart.state(parent).children[0];
                    self.chart
                        .state(parent)
                        .chooser
                        .map(|_| Target::State(if parent == ROOT { first } else { parent }))
                });
            let otherwise = fallback.or(default).unwrap_or(Target::State(keeper));
            self.chart.transitions[transition].destination =
                Destination::Return { keeper, otherwise };
        }
    }
}
