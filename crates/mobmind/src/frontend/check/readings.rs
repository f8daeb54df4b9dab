//! Readings, such as `foe.distance`: variables that exist once the brain mentions them.

use super::{Checker, Slot};
use crate::chart::{MAX_NAMES, Variable};
use crate::frontend::syntax::Written;
use crate::value::{Value, ValueType};

type Reading = (&'static str, ValueType, Value);

/// Each with what it is while it is unknown.
const OF_A_PLACE: [Reading; 7] = [
    ("distance", ValueType::Number, Value::Number(f32::INFINITY)),
    ("angle", ValueType::Number, Value::Number(f32::INFINITY)),
    ("visible", ValueType::Flag, Value::Flag(false)),
    ("dx", ValueType::Number, Value::Number(0.0)),
    ("dy", ValueType::Number, Value::Number(0.0)),
    ("dz", ValueType::Number, Value::Number(0.0)),
    ("position", ValueType::Point, Value::None),
];

const OF_THE_BODY: [Reading; 5] = [
    ("position", ValueType::Point, Value::None),
    ("speed", ValueType::Number, Value::Number(0.0)),
    ("on_floor", ValueType::Flag, Value::Flag(false)),
    ("wall_ahead", ValueType::Flag, Value::Flag(false)),
    ("floor_ahead", ValueType::Flag, Value::Flag(false)),
];

impl Checker<'_> {
    /// The variable that `name`, which has a dot at this position, stands for.
    pub(super) fn reading(&mut self, scope: usize, name: Written<'_>, dot: usize) -> Option<usize> {
        let (subject, part) = (name.part(0..dot), name.part(dot + 1..name.text.len()));
        let is_body = subject.text == "body" && !self.scopes[scope].values.contains_key("body");
        let hides_body = subject.text == "body" && OF_THE_BODY.iter().any(|own| own.0 == part.text);
        let owner = match is_body {
            true => None,
            false => Some(self.place_named(scope, subject, hides_body)?),
        };
        let known: &[Reading] = if is_body { &OF_THE_BODY } else { &OF_A_PLACE };
        let Some(&(_, kind, start)) = known.iter().find(|own| own.0 == part.text) else {
            let names: Vec<_> = known.iter().map(|own| own.0).collect();
            let mut hint = self.report.suggestion(part.text, names.iter().copied());
            if hides_body {
                hint = HIDDEN.into();
            } else if hint.is_empty() {
                hint = format!("; the readings are {}", names.join(", "));
            }
            return self.report.fail(
                part.span,
                format!("`{subject}` has no reading `{part}`{hint}"),
            );
        };
        let full = format!(
            "{}.{part}",
            owner.map_or("body", |owner| &self.chart.vars[owner].name)
        );
        if let Some(&var) = self.vars.get(&full) {
            return Some(var);
        }
        let var = self.chart.vars.len();
        self.has_room(var, MAX_NAMES, "variables", name.span);
        let reading = Variable::of(&full, name.span, kind.into());
        self.chart.vars.push(Variable {
            start,
            is_reading: true,
            ..reading
        });
        self.vars.insert(full, var);
        if let Some(owner) = owner {
            self.chart.vars[owner].readings.push(var);
        }
        Some(var)
    }

    fn place_named(&mut self, scope: usize, name: Written<'_>, hides_body: bool) -> Option<usize> {
        let found = match self.slot_named(scope, name, "variable", "vars") {
            Slot::Var(var) => match self.chart.vars[var].kind() {
                ValueType::Entity | ValueType::Point if !self.chart.vars[var].is_reading => {
                    return Some(var);
                }
                kind => kind.to_string(),
            },
            Slot::Param(_) => "a param".into(),
            Slot::Faulty => return None,
        };
        let hint = if hides_body { HIDDEN } else { "" };
        let message =
            format!("`{name}` is {found}, and only an entity or point variable has readings{hint}");
        self.report.fail(name.span, message)
    }
}

const HIDDEN: &str = "; this file's own `body` hides the built-in one, so rename it";
