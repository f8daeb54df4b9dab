//! Reads a declaration: a starting value, or a table that gives a type.

use crate::chart::Variable;
use crate::frontend::definition::{Entry, Kind, Node, Table};
use crate::report::Report;
use crate::value::{Domain, Symbol, Value, ValueType};

const KEYS: [&str; 5] = ["type", "value", "min", "max", "one_of"];
const MAX_CHOICES: usize = 1_000;

/// What is being declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Holder {
    /// A variable, a param or a field of an event: the brain reads it.
    Input,
    /// A field of a cue or a task.
    Output,
}

impl Report {
    pub(super) fn declaration(&mut self, entry: &Entry, holder: Holder) -> Option<Variable> {
        let table = match &entry.node.kind {
            Kind::Value(value) => return Some(Variable::new(&entry.key, entry.key_span, *value)),
            Kind::Table(table) => table,
            Kind::Text(text) if text.parse::<f32>().is_err() && text.parse::<bool>().is_err() => {
                let example = match holder {
                    Holder::Input => format!("one_of = [\"{text}\", ...]"),
                    Holder::Output => format!("type = \"text\", value = \"{text}\""),
                };
                let wanted =
                    format!("a number, `true`, `false` or a table such as `{{ {example} }}`");
                return self.misshapen(&entry.key, &entry.node, &wanted);
            }
            _ => return self.misshapen(&entry.key, &entry.node, "a number, `true` or `false`"),
        };
        self.only_keys(table, &KEYS, "declaration key")
            .then_some(())?;
        let domain = self.domain(entry, table, holder)?;
        let mut variable = Variable::of(&entry.key, entry.key_span, domain);
        self.amend(&mut variable, table)?;
        Some(variable)
    }

    /// Takes the `value`, `min` and `max` that a table gives.
    pub(super) fn amend(&mut self, variable: &mut Variable, table: &Table) -> Option<()> {
        if let Some(value) = table.get("value") {
            variable.start = self.value_for(variable, &value.node)?;
        }
        let is_numeric = variable.kind().is_numeric();
        for (key, end) in [("min", &mut variable.min), ("max", &mut variable.max)] {
            let Some(entry) = table.get(key) else {
                continue;
            };
            *end = Some(match entry.node.kind {
                _ if !is_numeric => self.fail(
                    entry.key_span,
                    format!("only a number or an int takes `{key}`"),
                )?,
                Kind::Value(Value::Number(number)) if !number.is_nan() => number,
                _ => self.misshapen(key, &entry.node, "a number")?,
            });
        }
        match (
            variable.min.zip(variable.max),
            table.get("min").or(table.get("max")),
        ) {
            (Some((min, max)), Some(end)) if min > max => self.fail(
                end.node.span,
                format!("the range from {min} to {max} runs backwards"),
            ),
            _ => Some(()),
        }
    }

    /// A value of a variable's own type.
    pub(super) fn value_for(&mut self, variable: &Variable, node: &Node) -> Option<Value> {
        let Variable { name, domain, .. } = variable;
        let number = |item: &Node| match item.kind {
            Kind::Value(value) => value.as_number(),
            _ => None,
        };
        let value = match (&node.kind, domain.kind) {
            (Kind::Faulty, _) => return None,
            (Kind::Value(value), _) => Some(*value),
            (Kind::Text(_), ValueType::Text) => Some(self.text_value(node.as_text()?)?),
            (Kind::Text(_), ValueType::Number | ValueType::Flag | ValueType::Int) => None,
            (Kind::Text(text), _) => domain.parse(text.trim()).ok(),
            (Kind::List(items), _) => match items
                .iter()
                .map(number)
                .collect::<Option<Vec<_>>>()
                .as_deref()
            {
                Some(&[x, y]) => Some(Value::Point([x, y, 0.0])),
                Some(&[x, y, z]) => Some(Value::Point([x, y, z])),
                _ => None,
            },
            (Kind::Table(_), _) => None,
        };
        value.and_then(|value| domain.accept(value)).or_else(|| {
            let choices = domain.choices.iter().map(|choice| choice.as_str());
            let hint = match domain.kind {
                ValueType::Choice => {
                    self.suggestion(node.as_text().map_or("", |text| text.text), choices)
                }
                ValueType::Entity => "; write \"none\", or an id in quotes".into(),
                ValueType::Point => "; write \"none\", or three numbers as in [10, 20, 0]".into(),
                _ => String::new(),
            };
            self.fail(
                node.span,
                format!("`{name}` holds {domain}, so it cannot have this value{hint}"),
            )
        })
    }

    fn domain(&mut self, entry: &Entry, table: &Table, holder: Holder) -> Option<Domain> {
        let kind = match (table.get("one_of"), table.get("type"), table.get("value")) {
            (Some(_), Some(named), _) => {
                return self.fail(
                    named.key_span,
                    "`one_of` makes a choice, so it takes no `type`",
                );
            }
            (Some(choices), ..) => return self.choices(choices),
            (_, Some(named), _) => self.named_type(named, holder)?,
            (.., Some(value)) => match value.node.kind {
                Kind::Value(value) => ValueType::of(value),
                _ => self.misshapen(
                    "value",
                    &value.node,
                    "a number or a flag, unless `type` or `one_of` is given",
                )?,
            },
            _ => self.fail(
                entry.node.span,
                format!("`{}` needs a `value`, a `type` or `one_of`", entry.key),
            )?,
        };
        Some(kind.into())
    }

    fn named_type(&mut self, entry: &Entry, holder: Holder) -> Option<ValueType> {
        let name = self.text(entry, "a type's name")?;
        let kinds = ValueType::ALL
            .into_iter()
            .filter(|&kind| kind != ValueType::Choice);
        let meant = match name.text {
            "float" => "number",
            "bool" => "flag",
            other => other,
        };
        match kinds.clone().find(|kind| kind.name() == meant) {
            Some(kind @ (ValueType::Text | ValueType::Place)) if holder == Holder::Input => {
                let cure = if kind == ValueType::Text {
                    "list the names with `one_of`"
                } else {
                    "use \"entity\" or \"point\""
                };
                self.fail(
                    name.span,
                    format!("only a field of a cue or a task can be {kind}; {cure}"),
                )
            }
            Some(kind) => Some(kind),
            None => {
                let names: Vec<_> = kinds.map(ValueType::name).collect();
                let mut hint = self.suggestion(name.text, names.iter().copied());
                if hint.is_empty() {
                    hint = format!(
                        "; the types are {}, and `one_of` makes a choice",
                        names.join(", ")
                    );
                }
                self.fail(name.span, format!("no type is named `{name}`{hint}"))
            }
        }
    }

    fn choices(&mut self, entry: &Entry) -> Option<Domain> {
        let names = self.texts(entry, "names");
        if !(1..=MAX_CHOICES).contains(&names.len()) {
            return self.fail(
                entry.node.span,
                format!("`one_of` takes from 1 to {MAX_CHOICES} names"),
            );
        }
        let mut choices = Vec::new();
        for name in names {
            self.is_value_name(name, "a choice").then_some(())?;
            let choice = Symbol::new(name.text);
            if choices.contains(&choice) {
                return self.fail(name.span, format!("`{name}` is listed twice"));
            }
            choices.push(choice);
        }
        Some(Domain {
            kind: ValueType::Choice,
            choices: choices.into(),
        })
    }
}
