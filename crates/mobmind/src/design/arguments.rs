//! A standard task that is not told where to go or what to play.

use super::finding::{Finding, MISSING_ARGUMENT};
use super::outline::Outline;
use crate::chart::StepKind;
use crate::chart::expr::Term;

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    for step in &chart.steps {
        let StepKind::Task { task, args, .. } = &step.kind else {
            continue;
        };
        let task = &chart.tasks[*task];
        let Some((field, given)) = task.fields.first().zip(args.first()) else {
            continue;
        };
        let (outcome, example) = match field.name.as_str() {
            "place" => ("always fails", "player"),
            "animation" => ("shows nothing", "'walk'"),
            _ => continue,
        };
        if task.is_standard
            && matches!(given.root.term, Term::Constant(value) if value == field.start)
        {
            findings.push(Finding {
                code: MISSING_ARGUMENT,
                span: given.span,
                states: vec![step.owner],
                message: format!(
                    "this `{}` has no {}, so it {outcome}",
                    task.name, field.name
                ),
                help: format!("give one first, as in `{}({example})`", task.name),
            });
        }
    }
}
