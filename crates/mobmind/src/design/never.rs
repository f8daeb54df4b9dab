//! Conditions that can never hold.

use super::finding::{Finding, NEVER_TRUE};
use super::outline::Outline;
use super::question::{Answer, Params, Question};
use super::solver::Budget;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{Candidate, ROOT, Span, StateIndex, StepKind, Transition};

const NO_VALUES: &str = "no values of the variables and params make it true";

/// Reports them, and says of each transition whether it can never be enabled.
pub(super) fn check(outline: &Outline<'_>, findings: &mut Vec<Finding>) -> Vec<bool> {
    let transitions = &outline.chart.transitions;
    let judge = |(index, transition): (usize, &Transition)| {
        let mut budget = Budget::share(transitions.len());
        let mut question = question(outline, transition);
        question.require(transition);
        let is_dead = matches!(question.ask(&mut budget), Answer::Impossible);
        findings.extend(explain(outline, index, is_dead, &mut budget));
        if !is_dead {
            findings.extend(shut_options(outline, index, &mut budget));
        }
        is_dead
    };
    let dead = transitions.iter().enumerate().map(judge).collect();
    check_states(outline, findings);
    dead
}

/// The conditions of gates and steps.
fn check_states(outline: &Outline<'_>, findings: &mut Vec<Finding>) {
    let chart = outline.chart;
    let gates = chart
        .states
        .iter()
        .zip(0..)
        .filter_map(|(state, index)| Some((index, state.gate.when.as_ref()?, true)));
    let steps = chart.steps.iter().filter_map(|step| match &step.kind {
        StepKind::Until(when) | StepKind::Require(when) | StepKind::When(when) => {
            Some((step.owner, when, false))
        }
        _ => None,
    });
    for (owner, when, is_gate) in gates.chain(steps) {
        // `until(false)` waits for good, and `when = "false"` switches something off.
        if matches!(when.root.term, Term::Constant(_)) {
            continue;
        }
        let mut question = Question::new(outline, Params::Any, if is_gate { ROOT } else { owner });
        let holds = question.term(&when.root, owner);
        question.problem.require(holds);
        let mut budget = Budget::share(chart.states.len() + chart.steps.len());
        if matches!(question.ask(&mut budget), Answer::Impossible) {
            let (text, name) = (&when.text, outline.name(owner));
            let message = match is_gate {
                true => format!("`{text}` can never hold, so the gate of {name} never opens"),
                false => format!("`{text}` can never hold in the steps of {name}"),
            };
            findings.push(finding(
                owner,
                when.span,
                message,
                idle_timer(outline, when),
            ));
        }
    }
}

fn question<'a>(outline: &'a Outline<'a>, transition: &Transition) -> Question<'a> {
    let mut question = Question::new(outline, Params::Any, transition.owner);
    question.event = transition.on.first().copied();
    question
}

fn explain(
    outline: &Outline<'_>,
    index: usize,
    is_dead: bool,
    budget: &mut Budget,
) -> Option<Finding> {
    let transition = &outline.chart.transitions[index];
    let when = transition.when.as_ref();
    let idle_timer = when.and_then(|when| idle_timer(outline, when));
    let part = when.and_then(|when| {
        let part = false_part(outline, transition, &when.root, is_dead, budget)?;
        Some(when.written(part))
    });

    let described = outline.describe(index);
    let message = match (part, is_dead, idle_timer) {
        (Some(part), true, _) => format!("`{part}` can never hold, so {described} is never taken"),
        (Some(part), false, _) => {
            format!("`{part}` can never hold, so it adds nothing to {described}")
        }
        (None, true, _)
            if transition.chance.as_ref().is_some_and(
                |it| matches!(it.root.term, Term::Constant(chance) if chance.raw() <= 0.0),
            ) =>
        {
            format!("{described} is never taken: its `chance` is zero")
        }
        (None, true, _)
            if transition.failed && !outline.endings[usize::from(transition.owner)].can_fail =>
        {
            format!(
                "{described} is never taken: no step of {} can fail",
                outline.name(transition.owner)
            )
        }
        (None, true, _) if let Some((state, gate)) = first_gate(outline, transition) => {
            format!(
                "{described} is never taken: the gate of {}, `{}`, is shut whenever all else holds",
                outline.name(state),
                gate.text
            )
        }
        (None, true, _) => {
            format!("{described} is never taken: what it waits for can never hold at once")
        }
        (None, false, Some(timer)) => format!("`running({timer})` can never hold in {described}"),
        (None, false, None) => return None,
    };
    let span = when.map_or(transition.span, |when| when.span);
    Some(finding(transition.owner, span, message, idle_timer))
}

fn first_gate<'a>(
    outline: &Outline<'a>,
    transition: &Transition,
) -> Option<(StateIndex, &'a Formula)> {
    let chart = outline.chart;
    let way = outline
        .targets(transition)
        .flat_map(|target| chart.lineage(target));
    way.filter(|&state| !chart.is_inside(transition.owner, state))
        .find_map(|state| Some((state, chart.state(state).gate.when.as_ref()?)))
}

fn finding(owner: StateIndex, span: Span, message: String, idle_timer: Option<&str>) -> Finding {
    let (message, help) = match idle_timer {
        Some(timer) => (
            format!("{message}: nothing starts `{timer}`"),
            format!("add the action `start({timer})` where it should begin"),
        ),
        None => (message, NO_VALUES.to_owned()),
    };
    Finding {
        code: NEVER_TRUE,
        span,
        states: vec![owner],
        message,
        help,
    }
}

/// Options of a `pick` or a `best` whose `when` is false whenever the transition's is true.
fn shut_options(outline: &Outline<'_>, index: usize, budget: &mut Budget) -> Vec<Finding> {
    let transition = &outline.chart.transitions[index];
    let shut = |option: &Candidate| {
        let when = option.when.as_ref().filter(|_| budget.spend(1))?;
        let mut question = question(outline, transition);
        for condition in transition.when.iter().chain([when]) {
            let holds = question.term(&condition.root, transition.owner);
            question.problem.require(holds);
        }
        matches!(question.ask(budget), Answer::Impossible).then(|| Finding {
            code: NEVER_TRUE,
            span: when.span,
            states: vec![transition.owner],
            message: format!(
                "`{}` can never hold here, so {} is never chosen",
                when.text,
                outline.name(outline.chart.target_state(option.target))
            ),
            help: NO_VALUES.to_owned(),
        })
    };
    transition.options().iter().filter_map(shut).collect()
}

/// The smallest part that is false by itself: of a whole that is, or else among its alternatives.
fn false_part<'a>(
    outline: &'a Outline<'a>,
    transition: &Transition,
    expr: &'a Expr,
    is_suspect: bool,
    budget: &mut Budget,
) -> Option<&'a Expr> {
    let is_false = is_suspect && budget.spend(1) && {
        let mut question = question(outline, transition);
        let node = question.term(expr, transition.owner);
        question.problem.require(node);
        matches!(question.ask(budget), Answer::Impossible)
    };
    let mut inside = |are_suspects: bool| {
        let mut operands = expr.operands();
        operands.find_map(|operand| false_part(outline, transition, operand, are_suspects, budget))
    };
    match expr.term {
        Term::And(..) if is_false => {
            // A dead alternative further in would be true to report, but is not the cause.
            let cause = inside(true).filter(|part| is_conjunct(expr, part));
            Some(cause.unwrap_or(expr))
        }
        _ if is_false => Some(expr),
        Term::And(..) => inside(false),
        Term::Or(..) => inside(true),
        _ => None,
    }
}

fn is_conjunct(whole: &Expr, part: &Expr) -> bool {
    std::ptr::eq(whole, part)
        || matches!(whole.term, Term::And(..))
            && whole.operands().any(|side| is_conjunct(side, part))
}

/// A timer that the condition reads and that nothing starts.
fn idle_timer<'a>(outline: &Outline<'a>, when: &Formula) -> Option<&'a str> {
    let mut idle = None;
    when.root.walk(&mut |expr| {
        if let Term::Running(timer) | Term::Remaining(timer) = expr.term
            && !outline.started[timer]
        {
            idle = idle.or(Some(outline.chart.timers[timer].name.as_str()));
        }
    });
    idle
}
