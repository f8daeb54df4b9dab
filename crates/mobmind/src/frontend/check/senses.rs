//! Declares senses, and gives the events that a body sends their fields.

use super::{Checker, Slot, standard};
use crate::chart::{Figure, Length, Sense, Span, Variable};
use crate::frontend::definition::{Entry, Kind, Node, Table};
use crate::frontend::syntax::Written;
use crate::frontend::syntax::step::Call;
use crate::time::seconds;
use crate::value::{Symbol, Value, ValueType};

const KEYS: [&str; 8] = [
    "group", "range", "lose", "cone", "touch", "sight", "memory", "every",
];

/// Every agent looks through all of them on each step.
const MAX_SENSES: usize = 64;

impl<'a> Checker<'a> {
    /// A sense is an entity variable. Its figures are read once the params have their values.
    pub(super) fn declare_senses(&mut self, scope: usize, top: &'a Table) -> Option<()> {
        for entry in self.section(top, "senses") {
            self.report.is_value_name(entry.name(), "a sense");
            let declared = Variable::of(&entry.key, entry.key_span, ValueType::Entity.into());
            if self.scopes[scope].values.contains_key(entry.key.as_str()) {
                let message = format!(
                    "`{}` is a sense here, but is already a variable or a param; a sense declares its own variable",
                    entry.key
                );
                self.report.error(entry.key_span, message);
                continue;
            }
            let slot = self.share_var(scope, entry, declared)?;
            self.scopes[scope].values.insert(&entry.key, slot);
            if let Slot::Var(var) = slot {
                self.sense_entries.push((scope, var, entry));
            }
        }
        Some(())
    }

    /// Files share their senses by name. The first to declare one gives its figures.
    pub(super) fn read_senses(&mut self) {
        let steps = self
            .layers
            .iter()
            .flatten()
            .filter_map(|layer| layer.1.get("steps"));
        self.has_body = !self.sense_entries.is_empty()
            || steps
                .into_iter()
                .any(|steps| self.starts_standard_task(&steps.node));
        for (scope, var, entry) in std::mem::take(&mut self.sense_entries) {
            let count = self.chart.senses.len();
            if self.chart.senses.iter().all(|sense| sense.var != var) {
                if !self.has_room(count, MAX_SENSES, "senses", entry.key_span) {
                    return;
                }
                let sense = self.read_sense(scope, var, entry);
                self.chart.senses.extend(sense);
            }
        }
    }

    fn starts_standard_task(&self, node: &Node) -> bool {
        let inside = |node| self.starts_standard_task(node);
        match &node.kind {
            Kind::List(items) => items.iter().any(inside),
            Kind::Table(table) => ["run", "steps"]
                .into_iter()
                .filter_map(|key| table.get(key))
                .any(|entry| inside(&entry.node)),
            _ => node
                .as_text()
                .map(Written::trim)
                .and_then(Call::of)
                .is_some_and(|call| {
                    !self.tasks.contains_key(call.name.text)
                        && standard::names().any(|name| name == call.name.text)
                }),
        }
    }

    /// The payload of an event that the file mentions without declaring it.
    pub(super) fn body_fields(&self, event: &str, span: Span) -> Vec<Variable> {
        match event {
            "noise" if self.has_body => vec![Variable::of("at", span, ValueType::Point.into())],
            "touch" if self.has_body => vec![Variable::of("other", span, ValueType::Entity.into())],
            _ => Vec::new(),
        }
    }

    fn read_sense(&mut self, scope: usize, var: usize, entry: &Entry) -> Option<Sense> {
        let wanted = "a table, as in `{ group = \"player\" }`";
        let table = entry
            .node
            .as_table()
            .or_else(|| self.report.misshapen(&entry.key, &entry.node, wanted))?;
        let is_sound = self.report.only_keys(table, &KEYS, "sense key");
        let mut figure = |key, default: Figure| {
            let figure = table.get(key).and_then(|entry| match key {
                "touch" | "sight" => self.sense_flag(scope, entry),
                "memory" | "every" => self.sense_seconds(scope, entry),
                "cone" => self.sense_number(scope, entry, 360.0),
                _ => self.sense_number(scope, entry, f32::INFINITY),
            });
            figure.unwrap_or(default)
        };
        let (number, no) = (
            |number| Figure::Fixed(Value::Number(number)),
            Figure::Fixed(Value::Flag(false)),
        );
        let range = figure("range", number(f32::INFINITY));
        let (lose, cone) = (figure("lose", range), figure("cone", number(360.0)));
        let (touch, sight) = (figure("touch", no), figure("sight", no));
        let (memory, every) = (figure("memory", number(0.0)), figure("every", number(0.0)));
        if let (
            Figure::Fixed(Value::Number(range)),
            Figure::Fixed(Value::Number(lose)),
            Some(entry),
        ) = (range, lose, table.get("lose"))
            && lose < range
            && table.get("touch").is_none()
        {
            self.report.error(entry.node.span, format!("a target would be lost as soon as it is noticed: `lose` is {lose}, which is less than the `range` of {range}"));
        }
        let group = match table.get("group") {
            Some(group) => self.report.text(group, "a group's name").filter(|name| {
                if name.text.is_empty() {
                    self.report
                        .error(group.node.span, "a group's name cannot be empty");
                }
                !name.text.is_empty()
            })?,
            None if is_sound => {
                let message = format!(
                    "this sense needs the group that it looks for, as in `group = \"{}\"`",
                    entry.key
                );
                return self.report.fail(entry.key_span, message);
            }
            None => return None,
        };
        Some(Sense {
            var,
            group: Symbol::new(group.text),
            range,
            lose,
            cone,
            touch,
            sight,
            memory,
            every,
        })
    }

    fn sense_number(&mut self, scope: usize, entry: &Entry, most: f32) -> Option<Figure> {
        match entry.node.kind {
            Kind::Value(Value::Number(number)) if (0.0..=most).contains(&number) => {
                Some(Figure::Fixed(number.into()))
            }
            Kind::Value(Value::Number(number)) => {
                let end = if most.is_finite() {
                    format!("to {most}")
                } else {
                    "up".into()
                };
                self.report.fail(
                    entry.node.span,
                    format!("`{}` takes a number from 0 {end}, not {number}", entry.key),
                )
            }
            _ => self.sense_param(scope, entry, "a number", ValueType::is_numeric),
        }
    }

    fn sense_flag(&mut self, scope: usize, entry: &Entry) -> Option<Figure> {
        match entry.node.kind {
            Kind::Value(flag @ Value::Flag(_)) => Some(Figure::Fixed(flag)),
            _ => self.sense_param(scope, entry, "a flag", |kind| kind == ValueType::Flag),
        }
    }

    fn sense_param(
        &mut self,
        scope: usize,
        entry: &Entry,
        what: &str,
        fits: fn(ValueType) -> bool,
    ) -> Option<Figure> {
        let is_name = |name: &Written<'_>| {
            name.text.parse::<f32>().is_err() && name.text.parse::<bool>().is_err()
        };
        let name = entry.node.as_text().map(Written::trim).filter(is_name);
        let name = name.or_else(|| {
            self.report.misshapen(
                &entry.key,
                &entry.node,
                &format!("{what} or a param's name"),
            )
        })?;
        let param = self.param_named(scope, name)?;
        match self.chart.params[param].kind() {
            kind if fits(kind) => Some(Figure::Param(param)),
            kind => self.report.fail(
                name.span,
                format!("`{}` takes {what}, but `{name}` is {kind}", entry.key),
            ),
        }
    }

    fn sense_seconds(&mut self, scope: usize, entry: &Entry) -> Option<Figure> {
        let duration = self.duration(scope, entry)?;
        match (duration.shortest, duration.longest) {
            (Length::Fixed(ticks), None) => {
                Some(Figure::Fixed(Value::Number(seconds(ticks) as f32)))
            }
            (Length::Param(param), None) => Some(Figure::Param(param)),
            _ => self.report.fail(
                entry.node.span,
                format!(
                    "`{}` takes a fixed duration or a param, not a range or a variable",
                    entry.key
                ),
            ),
        }
    }
}
