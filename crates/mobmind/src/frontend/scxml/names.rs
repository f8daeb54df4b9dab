//! What the names in an expression mean: data, states and `_event`.

use super::Reader;
use super::payloads::{Clue, Mention, Site, Source, WHOLE, undefined};
use crate::chart::expr::Term;
use crate::chart::{Dialect, Target, Variable};
use crate::frontend::syntax::characters::{is_name_char, lookalike_fault};
use crate::frontend::syntax::{Context, Reference, Type, Written};
use crate::report::Report;
use crate::value::{Value, ValueType};

/// Words of JavaScript and of SCXML's data model that have no counterpart here.
const FOREIGN_WORDS: [&str; 11] = [
    "_sessionid",
    "_name",
    "_ioprocessors",
    "_x",
    "typeof",
    "undefined",
    "null",
    "new",
    "function",
    "this",
    "return",
];

const EVENT_NAME: &str = "_event.name";

/// The expression that is being read.
#[derive(Default)]
pub(super) struct Surroundings {
    pub text: String,
    /// Where the original of `text` lies in memory, to find a name's place in it.
    pub address: usize,
    /// What it says of a name that is all of it.
    pub alone: Option<Clue>,
}

impl Reader {
    pub(super) fn var(&mut self, name: Written<'_>) -> Option<usize> {
        if let Some(&var) = self.vars.get(name.text) {
            return var;
        }
        let first = name.text.split(['.', '[']).next().unwrap_or_default();
        let message = if let Some(fault) = lookalike_fault(name.text) {
            fault
        } else if first == "_event" {
            format!(
                "`{name}` is not supported here; expressions can read `_event.name`, `_event.data` and its fields"
            )
        } else if FOREIGN_WORDS.contains(&first) {
            format!("`{name}` is not supported; expressions use numbers, flags, texts and `In()`")
        } else if first != name.text {
            format!(
                "`{name}` is not supported: there are no objects or arrays, and data is numbers, flags and texts"
            )
        } else {
            let known = self.vars.keys().map(String::as_str);
            let hint = self.report.suggestion(name.text, known);
            format!("no `<data>` has the id `{name}`{hint}")
        };
        self.report.fail(name.span, message)
    }

    fn value_named(&mut self, name: Written<'_>) -> Option<(Term, Type)> {
        let field = field_of(name.text);
        if self.vars.contains_key(name.text) || field.is_none() && name.text != EVENT_NAME {
            let var = self.var(name)?;
            if let Clue::Is(kind @ (ValueType::Flag | ValueType::Text)) = self.clue(name) {
                self.learn_type(var, kind);
            }
            return Some((Term::Var(var), self.chart.vars[var].kind().into()));
        }
        if self.site == Site::Data {
            let message = format!("`{name}` has no value yet in `<data>`: no event has come");
            return self.report.fail(name.span, message);
        }
        let Some(field) = field else {
            return Some((self.latest(name, None, ValueType::Text), Type::Text));
        };
        self.mentions.push(Mention {
            source: Source::Read(self.site),
            field: field.into(),
            clue: self.clue(name),
            span: name.span,
        });
        // Until its type is known, nothing that is made of it has one.
        let Some(kind) = *self.known.reads.get(&(self.site, field.into()))? else {
            return Some((Term::Constant(Value::Flag(true)), Type::Flag));
        };
        let term = match self.site {
            Site::Handler(_) => Term::Field(field.into()),
            _ => self.latest(name, Some(field), kind),
        };
        Some((term, kind.into()))
    }

    /// The variable that keeps a field of the latest event, or else its name.
    fn latest(&mut self, written: Written<'_>, field: Option<&str>, kind: ValueType) -> Term {
        let chart = &mut self.chart;
        let key = (field.map(str::to_owned), kind.name());
        Term::Var(*self.latest.entry(key).or_insert_with(|| {
            let mut name = field.map_or(EVENT_NAME.into(), |field| format!("_event.data.{field}"));
            // One field may have another type in another event.
            if (chart.event_vars.iter()).any(|known| known.1.as_deref() == field) {
                name = format!("{name}.{}", kind.name());
            }
            (chart.event_vars).push((chart.vars.len(), field.map(str::to_owned)));
            chart.vars.push(Variable {
                assigned: true,
                ..Variable::new(&name, written.span, undefined(kind))
            });
            chart.vars.len() - 1
        }))
    }

    /// What the signs beside a name say of its type.
    fn clue(&self, name: Written<'_>) -> Clue {
        let Surroundings {
            text,
            address,
            alone,
        } = &self.surroundings;
        let start = name.text.as_ptr().addr().wrapping_sub(*address);
        let Some((before, rest)) = text.split_at_checked(start) else {
            return Clue::PassedOn;
        };
        let (before, after) = (before.trim_end(), rest[name.text.len()..].trim_start());
        let is_path = |c| is_name_char(c) || matches!(c, '.' | '\'' | '"');
        let arithmetic = ['<', '>', '+', '-', '*', '/', ','];
        let partner = if before.is_empty() && after.is_empty() {
            return alone.unwrap_or(Clue::PassedOn);
        } else if before.ends_with('!') {
            return Clue::Truth;
        } else if after.starts_with(arithmetic)
            || before.trim_end_matches('=').ends_with(arithmetic)
            || before.ends_with("abs(")
        {
            return Clue::Is(ValueType::Number);
        } else if after.starts_with(['=', '!']) {
            let other = after.trim_start_matches(['=', '!']).trim_start();
            other.split(|c| !is_path(c)).next()
        } else if before.ends_with('=') {
            let other = before.trim_end_matches(['=', '!']).trim_end();
            other.rsplit(|c| !is_path(c)).next()
        } else {
            return Clue::Truth;
        };
        self.clue_from(partner.unwrap_or_default())
    }

    /// What being equal to this word says of a type.
    pub(super) fn clue_from(&self, word: &str) -> Clue {
        match (word, self.vars.get(word)) {
            (_, Some(&Some(var))) if self.unset.contains(&var) => {
                let kind = self.found.vars.get(word).or(self.known.vars.get(word));
                kind.map_or(Clue::PassedOn, |&kind| Clue::Is(kind))
            }
            (_, Some(&Some(var))) => Clue::Is(self.chart.vars[var].kind()),
            ("true" | "false", _) => Clue::Is(ValueType::Flag),
            _ if word == EVENT_NAME || word.contains(['\'', '"']) => Clue::Is(ValueType::Text),
            _ if field_of(word).is_some() => Clue::PassedOn,
            _ => Clue::Is(ValueType::Number),
        }
    }
}

/// `x` for `_event.data.x` and `_event.data['x']`.
fn field_of(name: &str) -> Option<&str> {
    let rest = name.strip_prefix("_event.data")?;
    let quoted = || {
        let inner = rest.strip_prefix('[')?.strip_suffix(']')?.trim();
        inner.strip_prefix(['\'', '"'])?.strip_suffix(['\'', '"'])
    };
    let field = (rest.is_empty().then_some(WHOLE))
        .or_else(|| rest.strip_prefix('.'))
        .or_else(quoted)?;
    (!field.is_empty() && field.chars().all(is_name_char)).then_some(field)
}

impl Context for Reader {
    fn dialect(&self) -> Dialect {
        Dialect::Scxml
    }

    fn report(&mut self) -> &mut Report {
        &mut self.report
    }

    fn look_up(&mut self, reference: Reference, name: Written<'_>) -> Option<(Term, Type)> {
        if reference != Reference::In {
            return self.value_named(name);
        }
        match self.target(name)? {
            Target::State(state) => Some((Term::In(state), Type::Flag)),
            // A history is never active.
            _ => Some((Term::Constant(Value::Flag(false)), Type::Flag)),
        }
    }
}
