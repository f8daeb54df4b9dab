//! SCXML's `<cancel>` with a `sendid` that no `<send>` has.

use std::collections::HashSet;

use super::finding::{Finding, UNMATCHED_CANCEL};
use super::outline::{Outline, for_each_action};
use crate::chart::Effect;

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let ids: HashSet<&str> = chart.sends.iter().map(|send| send.id.as_str()).collect();
    let events: HashSet<&str> = (chart.sends.iter())
        .map(|send| chart.events[send.event].name.as_str())
        .collect();
    for_each_action(chart, &mut |owner, action| {
        let Effect::Cancel(id) = &action.effect else {
            return;
        };
        if ids.contains(id.as_str()) {
            return;
        }
        let cure = match events.contains(id.as_str()) {
            true => format!("; `sendid` names no event, so add `id=\"{id}\"` to the `<send>`"),
            false => String::new(),
        };
        findings.push(Finding {
            code: UNMATCHED_CANCEL,
            span: action.span,
            states: vec![owner],
            message: format!("this `<cancel>` does nothing: no `<send>` has the id `{id}`{cure}"),
            help: String::new(),
        });
    });
}
