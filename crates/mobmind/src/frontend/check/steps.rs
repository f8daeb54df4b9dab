//! Checks a state's `steps`.

use super::context::Names;
use super::signals::SignalKind;
use super::standard;
use crate::chart::{MAX_STEPS, Span, Step, StepKind};
use crate::frontend::definition::{Entry, Kind, Node, Table};
use crate::frontend::syntax::action::VERBS;
use crate::frontend::syntax::expression::formula;
use crate::frontend::syntax::step::Call;
use crate::frontend::syntax::{Type, Written};

const KEYS: [&str; 7] = ["run", "steps", "repeat", "limit", "for", "optional", "when"];
const WORDS: [&str; 3] = ["wait", "until", "require"];

impl Names<'_, '_> {
    /// Adds a list, whose steps run in order or together, and returns its index.
    pub fn step_list(&mut self, entry: &Entry, kind: StepKind) -> usize {
        let is_together = matches!(kind, StepKind::Together);
        let list = self.open_step(
            if is_together { "together" } else { "in order" },
            entry.node.span,
            kind,
        );
        match &entry.node.kind {
            Kind::List(items) => items.iter().for_each(|item| self.step(item)),
            _ => self.step(&entry.node),
        }
        self.close_step(list);
        if is_together {
            self.check_moves(list);
        }
        list
    }

    fn open_step(&mut self, text: &str, span: Span, kind: StepKind) -> usize {
        let index = self.checker.chart.steps.len();
        self.checker.has_room(index, MAX_STEPS, "steps", span);
        let (text, owner) = (text.into(), self.place.owner);
        self.checker.chart.steps.push(Step {
            text,
            span,
            owner,
            end: index + 1,
            kind,
        });
        index
    }

    fn close_step(&mut self, step: usize) {
        self.checker.chart.steps[step].end = self.checker.chart.steps.len();
    }

    fn step(&mut self, node: &Node) {
        if self.checker.chart.steps.len() > MAX_STEPS {
            return;
        }
        if let Some(table) = node.as_table() {
            return self.step_table(table, node.span);
        }
        let wanted = "strings and tables; for steps that run together, write `{ run = [...] }`";
        let written = node
            .as_text()
            .map(Written::trim)
            .or_else(|| self.checker.report.misshapen("steps", node, wanted));
        if let Some((written, kind)) =
            written.and_then(|written| Some((written, self.simple_step(written)?)))
        {
            self.open_step(written.text, written.span, kind);
        }
    }

    /// Each key becomes a step around those of the next.
    fn step_table(&mut self, table: &Table, span: Span) {
        let is_sound = self.checker.report.only_keys(table, &KEYS, "step key");
        let first = self.checker.chart.steps.len();
        for entry in ["when", "optional", "for", "limit", "repeat"]
            .into_iter()
            .filter_map(|key| table.get(key))
        {
            if let Some((text, kind)) = self.modifier(entry) {
                self.open_step(&text, entry.node.span, kind);
            }
        }
        let modifiers = first..self.checker.chart.steps.len();
        match (table.get("run"), table.get("steps")) {
            (Some(run), None) if matches!(run.node.kind, Kind::List(_)) => _ = self.step_list(run, StepKind::Together),
            (Some(run), None) => self.step(&run.node),
            (None, Some(steps)) => _ = self.step_list(steps, StepKind::Sequence),
            (Some(_), Some(steps)) => self.checker.report.error(steps.key_span, "`steps` cannot be combined with `run`; to run a list beside other steps, put `{ steps = [...] }` inside `run`"),
            (None, None) if is_sound => self.checker.report.error(span, "this step needs `run` or `steps`"),
            (None, None) => {}
        }
        modifiers.for_each(|step| self.close_step(step));
    }

    fn modifier(&mut self, entry: &Entry) -> Option<(String, StepKind)> {
        let key = entry.key.as_str();
        Some(match key {
            "optional" => self
                .checker
                .report
                .flag(entry)
                .then(|| (key.into(), StepKind::Optional))?,
            "when" => {
                let condition = self.expression(entry, Type::Flag)?;
                (
                    format!("when {}", condition.text),
                    StepKind::When(condition),
                )
            }
            "repeat" => {
                let count = self.expression(entry, Type::Number)?;
                (format!("repeat {}", count.text), StepKind::Repeat(count))
            }
            _ => {
                let duration = self.checker.duration(self.place.scope, entry)?;
                (
                    format!("{key} {}", duration.text),
                    StepKind::Limit {
                        duration,
                        succeeds: key == "for",
                    },
                )
            }
        })
    }

    fn simple_step(&mut self, written: Written<'_>) -> Option<StepKind> {
        let Some(call) = Call::of(written) else {
            if self.checker.is_task(written.text) {
                return self.checker.report.fail(
                    written.span,
                    format!("a task is started with parentheses: `{written}()`"),
                );
            }
            return self.action(written).map(StepKind::Action);
        };
        let name = call.name;
        if self.checker.is_task(name.text) {
            return self.task(&call);
        }
        if call.result.is_some() || VERBS.contains(&name.text) {
            return self.action(written).map(StepKind::Action);
        }
        let mut condition = || formula(call.inside(self)?, Type::Flag, &format!("`{name}`"), self);
        match name.text {
            "until" => condition().map(StepKind::Until),
            "require" => condition().map(StepKind::Require),
            "wait" => {
                let length = call.inside(self)?;
                self.checker
                    .written_duration(self.place.scope, length)
                    .map(StepKind::Wait)
            }
            _ => {
                let declared = self
                    .checker
                    .chart
                    .tasks
                    .iter()
                    .map(|task| task.name.as_str());
                let known = declared
                    .chain(standard::names().map(|name| name as &str))
                    .chain(WORDS)
                    .chain(VERBS);
                let mut hint = self.checker.report.suggestion(name.text, known);
                if hint.is_empty() {
                    hint = format!(
                        "; declare it under `[tasks]`, as in `{name} = {{}}`; the standard tasks are {}",
                        Vec::from_iter(standard::names()).join(", ")
                    );
                }
                self.checker
                    .report
                    .fail(name.span, format!("no task is named `{name}`{hint}"))
            }
        }
    }

    fn task(&mut self, call: &Call<'_>) -> Option<StepKind> {
        let task = self.checker.task(call.name)?;
        let declared = self.checker.chart.tasks[task].clone();
        let (given, is_random) = call.arguments(&declared.fields, self)?;
        self.checker.chart.has_random_actions |= is_random;
        let args = self.arguments(SignalKind::Task, call.name, &declared.fields, given)?;
        let Some(name) = call.result else {
            return Some(StepKind::Task {
                task,
                args,
                result: None,
                is_random,
            });
        };
        let var = self.assigned(name)?;
        let holds = &self.checker.chart.vars[var].domain;
        let message = match &declared.result {
            None => format!(
                "`{}` gives no result; declare a field named `result`",
                call.name
            ),
            Some(result)
                if Type::from(result.kind()).fits(holds.kind.into())
                    && result
                        .domain
                        .choices
                        .iter()
                        .all(|choice| holds.choices.contains(choice)) =>
            {
                return Some(StepKind::Task {
                    task,
                    args,
                    result: Some(var),
                    is_random,
                });
            }
            Some(result) => format!(
                "`{name}` holds {holds}, but `{}` gives {}",
                call.name, result.domain
            ),
        };
        self.checker.report.fail(name.span, message)
    }

    /// A body has one velocity.
    fn check_moves(&mut self, together: usize) {
        let chart = &self.checker.chart;
        let is_move = |step: &&Step| match step.kind {
            StepKind::Task { task, .. } => {
                chart.tasks[task].is_standard && standard::is_move(&chart.tasks[task].name)
            }
            _ => false,
        };
        let mut moves = chart.steps_in(together).filter_map(|branch| {
            chart.steps[branch..chart.steps[branch].end]
                .iter()
                .find(is_move)
        });
        if let Some((first, second)) = moves.next().zip(moves.next()) {
            let message = format!(
                "`{}` and `{}` both move the body, so they cannot run together",
                first.text, second.text
            );
            self.checker.report.error(second.span, message);
        }
    }
}
