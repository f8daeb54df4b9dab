//! The parts of a false condition that are to blame, with their values.

use super::obstacle::{Obstacle, Seconds};
use crate::agent::Agent;
use crate::chart::expr::{Comparison, Expr, Formula, Term};
use crate::rules::Scope;
use crate::time::seconds;
use crate::value::Value;

impl Agent<'_> {
    /// Without `has_payload`, the scope's payload is a stand-in whose values are not shown.
    pub(super) fn failing_clauses(
        &self,
        when: &Formula,
        scope: Scope<'_>,
        has_payload: bool,
    ) -> Vec<Obstacle> {
        let mut obstacles = Vec::new();
        let mut waiting = vec![&when.root];
        while let Some(expr) = waiting.pop() {
            match &expr.term {
                _ if self.holds(expr, scope) => {}
                Term::And(left, right) | Term::Or(left, right) => {
                    waiting.extend([&**right, &**left])
                }
                _ => {
                    let mut is_known = true;
                    expr.walk(&mut |part| {
                        is_known &= has_payload || !matches!(part.term, Term::Field(_))
                    });
                    let values = match is_known {
                        true => self.values(when, expr, scope) + &self.missing_subject(expr),
                        false => "that depends on the payload".to_owned(),
                    };
                    obstacles.push(Obstacle::Condition {
                        clause: when.written(expr).to_owned(),
                        values,
                    });
                }
            }
        }
        obstacles
    }

    fn values(&self, when: &Formula, expr: &Expr, scope: Scope<'_>) -> String {
        match &expr.term {
            Term::Compare(comparison, left, right) => {
                let (left, right) = (self.shown(left, scope), self.shown(right, scope));
                format!("{left} {} {right}", symbol(*comparison))
            }
            Term::Same(left, right) => format!(
                "{} == {}",
                self.shown(left, scope),
                self.shown(right, scope)
            ),
            // `!=` is kept as the opposite of `==`, over the same text.
            Term::Not(inner)
                if inner.range == expr.range
                    && let Term::Same(left, right) = &inner.term =>
            {
                format!(
                    "{} != {}",
                    self.shown(left, scope),
                    self.shown(right, scope)
                )
            }
            Term::Not(inner) => self.state_of(when, inner, scope),
            _ => self.state_of(when, expr, scope),
        }
    }

    /// The end of a phrase, if a clause reads the readings of a variable that holds `none`.
    fn missing_subject(&self, expr: &Expr) -> String {
        let mut note = String::new();
        expr.walk(&mut |part| {
            if let Term::Var(var) = part.term
                && let Some((subject, _)) = self.chart().vars[var].name.split_once('.')
                && self.get(subject) == Ok(Value::None)
            {
                note = format!(", and {subject} is none");
            }
        });
        note
    }

    /// How things stand with a flag, as a phrase.
    fn state_of(&self, when: &Formula, expr: &Expr, scope: Scope<'_>) -> String {
        let chart = self.chart();
        let holds = self.holds(expr, scope);
        match &expr.term {
            Term::Running(timer) => {
                let name = &chart.timers[*timer].name;
                match self.timer_ticks(*timer) {
                    0 => format!("{name} is not running"),
                    left => format!("{name} has {} left", Seconds(seconds(left))),
                }
            }
            Term::HasTag(tag) => {
                let (name, states) = (&chart.tags[*tag].name, &chart.tags[*tag].states);
                match states.iter().find(|&&state| self.is_active(state)) {
                    Some(&state) => format!("{} has the tag {name}", chart.state(state).path),
                    None => format!("no active state has the tag {name}"),
                }
            }
            Term::In(state) => {
                format!(
                    "{} is {}active",
                    chart.state(*state).path,
                    if holds { "" } else { "not " }
                )
            }
            Term::Compare(..) | Term::Same(..) => {
                format!("{} is {holds}", self.values(when, expr, scope))
            }
            Term::Not(inner) => self.state_of(when, inner, scope),
            Term::And(..) | Term::Or(..) => {
                let deciding = expr
                    .operands()
                    .filter(|side| self.holds(side, scope) == holds);
                deciding
                    .map(|side| self.state_of(when, side, scope))
                    .collect::<Vec<_>>()
                    .join(" and ")
            }
            _ => format!("{} is {holds}", when.written(expr)),
        }
    }

    fn shown(&self, expr: &Expr, scope: Scope<'_>) -> String {
        match &expr.term {
            Term::Not(_)
            | Term::And(..)
            | Term::Or(..)
            | Term::Compare(..)
            | Term::Same(..)
            | Term::Running(_)
            | Term::In(_)
            | Term::HasTag(_) => self.holds(expr, scope).to_string(),
            _ => self.value(expr, scope).to_string(),
        }
    }
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::LessOrEqual => "<=",
        Comparison::Greater => ">",
        Comparison::GreaterOrEqual => ">=",
        Comparison::Equal => "==",
        Comparison::NotEqual => "!=",
    }
}
