//! Repeats that are shorter than a step.

use super::finding::{Finding, SHORT_REPEAT};
use super::outline::Outline;
use super::{STEP, STEPS_PER_SECOND};
use crate::chart::{Length, Schedule};
use crate::time::number_ticks;

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let is_short = |length| {
        let ticks = match length {
            Length::Fixed(ticks) => Some(ticks),
            Length::Param(param) => number_ticks(chart.params[param].start.raw()),
            Length::Var(_) => None,
        };
        ticks.is_some_and(|ticks| ticks < STEP)
    };
    for (state, index) in chart.states.iter().zip(0..) {
        for timed in state
            .timed
            .iter()
            .filter(|timed| timed.schedule != Schedule::Once)
        {
            let period = &timed.duration;
            if is_short(period.shortest) && period.longest.is_none_or(is_short) {
                findings.push(Finding {
                    code: SHORT_REPEAT,
                    span: timed.span,
                    states: vec![index],
                    message: format!(
                        "{} repeats every `{}`, which is shorter than a step at {STEPS_PER_SECOND} Hz",
                        outline.name(index),
                        period.text
                    ),
                    help: "a repeat runs at most once a step, so its pace would follow the frame rate".to_owned(),
                });
            }
        }
    }
}
