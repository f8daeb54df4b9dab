//! Variables, params, timers, tasks and raised events that nothing uses.

use std::collections::HashMap;

use super::finding::{Finding, UNUSED};
use super::outline::{Outline, for_each_action, for_each_formula};
use crate::chart::expr::Term;
use crate::chart::{Chart, Effect, Length, ROOT, Span, StateIndex, StepKind};

pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let uses = Uses::of(chart);

    // Declarations belong to no state, so it is their own file's outermost `allow` that counts.
    let mut silencers: HashMap<u32, StateIndex> = HashMap::new();
    for (state, index) in chart.states.iter().zip(0..) {
        let is_included_file = |span: &Span| span.source != state.span.source;
        for (_, span) in state
            .allow
            .iter()
            .filter(|(code, span)| code == UNUSED && is_included_file(span))
        {
            silencers.entry(span.source).or_insert(index);
        }
    }
    let mut report = |span: Span, message: String, help: &str| {
        let states = vec![silencers.get(&span.source).copied().unwrap_or(ROOT)];
        findings.push(Finding {
            code: UNUSED,
            span,
            states,
            message,
            help: help.to_owned(),
        });
    };

    let for_the_host =
        "remove it; if only the game uses it, add `allow = [\"unused\"]` to `[state]`";
    for (var, used) in chart.vars.iter().zip(uses.vars) {
        if !used && !var.replicated {
            report(
                var.span,
                format!("nothing uses the variable `{}`", var.name),
                for_the_host,
            );
        }
    }
    for (param, used) in chart.params.iter().zip(uses.params) {
        if !used {
            report(
                param.span,
                format!("nothing uses the param `{}`", param.name),
                for_the_host,
            );
        }
    }
    for ((timer, read), &started) in chart.timers.iter().zip(uses.timers).zip(&outline.started) {
        let name = &timer.name;
        match (read, started) {
            (true, _) => {}
            (false, false) => report(
                timer.span,
                format!("nothing uses the timer `{name}`"),
                for_the_host,
            ),
            (false, true) => report(
                timer.span,
                format!("the timer `{name}` is started, but nothing uses it"),
                &format!("a condition can wait for it with `not running({name})`"),
            ),
        }
    }
    for buffer in chart
        .buffers
        .iter()
        .filter(|it| outline.listeners[it.event].is_empty())
    {
        let name = &chart.events[buffer.event].name;
        report(
            chart.events[buffer.event].span,
            format!("the event `{name}` is buffered, but nothing uses it"),
            "no transition is `on` it",
        );
    }
    let mut is_started = vec![false; chart.tasks.len()];
    for step in &chart.steps {
        if let StepKind::Task { task, .. } = step.kind {
            is_started[task] = true;
        }
    }
    for (task, _) in chart
        .tasks
        .iter()
        .zip(is_started)
        .filter(|(_, is_started)| !is_started)
    {
        report(
            task.span,
            format!("nothing starts the task `{}`", task.name),
            "name it in a state's `steps`, or remove it",
        );
    }
    unheard_events(outline, findings);
}

fn unheard_events(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    for_each_action(chart, &mut |owner, action| {
        let event = match action.effect {
            Effect::Raise { event, .. } => event,
            Effect::Send(send) => chart.sends[send].event,
            _ => return,
        };
        if outline.listeners[event].is_empty() {
            let name = &chart.events[event].name;
            findings.push(Finding {
                code: UNUSED,
                span: action.span,
                states: vec![owner],
                message: format!("the event `{name}` is raised, but nothing uses it"),
                help: format!("no transition is `on` it; to tell the game, write `emit({name})`"),
            });
        }
    });
}

/// For each declaration, whether something mentions it. Starting a timer does not count.
struct Uses {
    vars: Vec<bool>,
    params: Vec<bool>,
    timers: Vec<bool>,
}

impl Uses {
    fn of(chart: &Chart) -> Self {
        let mut uses = Self {
            vars: vec![false; chart.vars.len()],
            params: vec![false; chart.params.len()],
            timers: vec![false; chart.timers.len()],
        };
        for_each_formula(chart, &mut |_, formula| {
            formula.root.walk(&mut |expr| match expr.term {
                Term::Var(var) => uses.vars[var] = true,
                Term::Param(param) => uses.params[param] = true,
                Term::Running(timer) | Term::Remaining(timer) => uses.timers[timer] = true,
                _ => {}
            });
        });

        let of_states = chart.states.iter().flat_map(|state| {
            state
                .lock
                .iter()
                .chain(&state.gate.cooldown)
                .chain(state.timed.iter().map(|timed| &timed.duration))
        });
        let of_transitions = (chart.transitions.iter())
            .flat_map(|transition| transition.after.iter().chain(&transition.held));
        let of_timers = chart.timers.iter().map(|timer| &timer.duration);
        let of_buffers = chart.buffers.iter().map(|buffer| &buffer.duration);
        let of_steps = chart.steps.iter().filter_map(|step| match &step.kind {
            StepKind::Wait(duration) | StepKind::Limit { duration, .. } => Some(duration),
            _ => None,
        });
        let durations = of_states
            .chain(of_steps)
            .chain(of_transitions)
            .chain(of_timers)
            .chain(of_buffers);
        for length in durations.flat_map(|it| it.longest.into_iter().chain([it.shortest])) {
            match length {
                Length::Param(param) => uses.params[param] = true,
                Length::Var(var) => uses.vars[var] = true,
                Length::Fixed(_) => {}
            }
        }
        for param in chart.senses.iter().flat_map(|sense| sense.params()) {
            uses.params[param] = true;
        }
        for (var, used) in chart.vars.iter().zip(&mut uses.vars) {
            // A variable that is only written is how a brain gives the game a value.
            *used |= var.assigned || !var.readings.is_empty();
        }
        uses
    }
}
