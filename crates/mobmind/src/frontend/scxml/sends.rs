//! Reads `<send>` and `<raise>`: events for the chart itself, and cues for the host.

use super::Reader;
use super::payloads::{Clue, Mention, Source, WHOLE, declared, undefined};
use super::xml::Element;
use crate::chart::expr::{Expr, Formula, Term};
use crate::chart::{DelayedSend, Effect, MAX_NAMES, SendArg, Signal, Variable};
use crate::frontend::syntax::expression::TypedFormula;
use crate::frontend::syntax::{Written, duration};
use crate::time::Ticks;

pub(super) const ATTRIBUTES: [&str; 10] = [
    "event",
    "delay",
    "id",
    "target",
    "type",
    "namelist",
    "eventexpr",
    "delayexpr",
    "targetexpr",
    "typeexpr",
];

const QT_SIGNAL: &str = "qt:signal";
const PROCESSORS: [&str; 3] = [
    "http://www.w3.org/TR/scxml/#SCXMLEventProcessor",
    "scxml",
    QT_SIGNAL,
];

/// How often one delayed send can be waiting at once, if it carries a value that must be kept.
const QUEUE: usize = 8;

/// The values of a `<send>`, each with its field.
type Given<'a> = Vec<(Written<'a>, TypedFormula)>;

impl Reader {
    pub(super) fn raise(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        let name = element.require("event", &mut self.report)?;
        self.raise_with(name, Vec::new())
    }

    fn raise_with(&mut self, name: Written<'_>, given: Given<'_>) -> Option<(String, Effect)> {
        let event = self.event(name)?;
        let text = call("raise", name, None, &given);
        let args = self.arguments(Source::Event(event), given)?;
        Some((text, Effect::Raise { event, args }))
    }

    pub(super) fn send(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        let [name, written_delay, target, processor] =
            ["event", "delay", "target", "type"].map(|name| self.fixed(element, name));
        let given = self.given(element);
        let (written_delay, target, processor) = (written_delay?, target?, processor?);
        let delay = written_delay.map_or(Some(0), |delay| self.delay(delay))?;
        if let Some(other) = processor.filter(|it| !PROCESSORS.contains(&it.text)) {
            let known = PROCESSORS.join("\" or \"");
            let message =
                format!("`type=\"{other}\"` is not supported on `<send>`; it can be \"{known}\"");
            return self.report.fail(other.span, message);
        }
        let is_known = |it: &Written<'_>| matches!(it.text, "#_internal" | "#_parent");
        if let Some(other) = target.filter(|it| !is_known(it)) {
            let message = format!(
                "`<send>` to the `target` \"{other}\" is not supported; a chart can send to itself, or to the game as `#_parent`"
            );
            return self.report.fail(other.span, message);
        }
        let name = name?.or_else(|| element.require("event", &mut self.report))?;
        match (
            processor.filter(|it| it.text == QT_SIGNAL).or(target),
            delay,
        ) {
            (None, _) => self.post(element, name, (delay, written_delay), given?),
            (Some(to), 1..) => self.report.fail(
                to.span,
                format!("a `<send>` to `{to}` cannot have a `delay`"),
            ),
            (Some(to), _) if to.text == "#_internal" => self.raise_with(name, given?),
            (Some(_), _) => self.emit(name, given?),
        }
    }

    fn post(
        &mut self,
        element: Element<'_>,
        name: Written<'_>,
        (delay, written_delay): (Ticks, Option<Written<'_>>),
        given: Given<'_>,
    ) -> Option<(String, Effect)> {
        let (event, index) = (self.event(name)?, self.chart.sends.len());
        let text = call("send", name, written_delay, &given);
        let values = self.arguments(Source::Event(event), given)?;
        let mut args = Vec::new();
        for (value, field) in values.into_iter().zip(&self.chart.events[event].fields) {
            let is_kept = delay > 0
                && !matches!(value.root.term, Term::Constant(_))
                && self.known.reads.keys().any(|read| read.1 == field.name);
            let first = self.chart.vars.len();
            if first + QUEUE > MAX_NAMES {
                let message = format!("too many variables: the limit is {MAX_NAMES}");
                return self.report.fail(element.span(), message);
            }
            for place in 0..if is_kept { QUEUE } else { 0 } {
                self.chart.vars.push(Variable {
                    name: format!("_send{index}.{}.{place}", field.name),
                    assigned: true,
                    ..field.clone()
                });
            }
            let queue = first..self.chart.vars.len();
            args.push(SendArg { value, queue });
        }
        let id = element.get("id").map(|id| id.text.into());
        self.chart.sends.push(DelayedSend {
            event,
            delay,
            id: id.unwrap_or_default(),
            args,
        });
        Some((text, Effect::Send(index)))
    }

    fn emit(&mut self, name: Written<'_>, given: Given<'_>) -> Option<(String, Effect)> {
        self.check_token(name, "a cue's name")?;
        let next = self.chart.cues.len();
        let cue = *self.cues.entry(name.text.into()).or_insert(next);
        if cue == MAX_NAMES {
            let message = format!("too many cues: the limit is {MAX_NAMES}");
            return self.report.fail(name.span, message);
        }
        if cue == next {
            self.chart.cues.push(Signal {
                result: None,
                is_standard: false,
                name: name.text.into(),
                span: name.span,
                fields: declared(&self.known.cues, name.text, name.span),
            });
        }
        let text = call("emit", name, None, &given);
        let args = self.arguments(Source::Cue(cue), given)?;
        Some((text, Effect::Emit { cue, args }))
    }

    /// An attribute, or the text constant that is all of its computed form. `None` after a fault.
    pub(super) fn fixed<'a>(
        &mut self,
        element: Element<'a>,
        name: &str,
    ) -> Option<Option<Written<'a>>> {
        let Some(computed) = element.get(&format!("{name}expr")) else {
            return Some(element.get(name));
        };
        let quote = |quote| computed.text.strip_prefix(quote)?.strip_suffix(quote);
        let constant = quote('\'').or(quote('"'));
        let message = match constant.filter(|text| !text.contains(['\'', '"', '\\'])) {
            None => format!("`{name}expr` is not supported unless it is a text in quotes"),
            Some(_) if element.get(name).is_some() => format!("this has a `{name}` already"),
            Some(text) => {
                let inner = computed.part(1..text.len() + 1).trim();
                return Some(Some(inner).filter(|inner| !inner.text.is_empty()));
            }
        };
        self.report.fail(computed.span, message)
    }

    /// A bare number is milliseconds, as in the interpreters that take one.
    fn delay(&mut self, written: Written<'_>) -> Option<Ticks> {
        duration::fixed(written.text, "ms").ok().or_else(|| {
            let message = format!(
                "`{written}` is not a `delay` of up to 50 years, such as \"0.4s\" or \"400ms\""
            );
            self.report.fail(written.span, message)
        })
    }

    fn given<'a>(&mut self, element: Element<'a>) -> Option<Given<'a>> {
        let listed = element.get("namelist").into_iter().flat_map(Written::words);
        let mut pairs: Vec<_> = listed.map(|name| Some((name, name))).collect();
        for child in element.children(&["param", "content"], &mut self.report) {
            let _none = child.children(&[], &mut self.report);
            pairs.push(match child.name() {
                "param" => self.param(child),
                _ => {
                    child.only_attributes(&["expr"], &mut self.report);
                    let whole = Written {
                        text: WHOLE,
                        span: child.span(),
                    };
                    let value = self.value_of(child);
                    let value = value.or_else(|| child.require("expr", &mut self.report));
                    value.map(|value| (whole, value))
                }
            });
        }
        let typed = |pair: Option<(Written<'a>, Written<'a>)>| {
            let (name, value) = pair?;
            let value = self.expression(value, Clue::PassedOn)?;
            self.report
                .is_name(name, "a field")
                .then_some((name, value))
        };
        // Each is read even after a fault, so that one run reports them all.
        let given: Vec<_> = pairs.into_iter().map(typed).collect();
        given.into_iter().collect()
    }

    fn param<'a>(&mut self, param: Element<'a>) -> Option<(Written<'a>, Written<'a>)> {
        param.only_attributes(&["name", "expr", "location"], &mut self.report);
        let name = param.require("name", &mut self.report)?;
        match (param.get("expr"), param.get("location")) {
            (Some(_), Some(second)) => {
                (self.report).fail(second.span, "`<param>` already has a value")
            }
            (_, Some(location)) => Some((name, location)),
            _ => Some((name, param.require("expr", &mut self.report)?)),
        }
    }

    /// A value for each field of an event or a cue, in order.
    fn arguments(&mut self, source: Source, mut given: Given<'_>) -> Option<Vec<Formula>> {
        for (position, (name, value)) in given.iter().enumerate() {
            let mut earlier = given[..position].iter().take(crate::chart::MAX_FIELDS);
            if earlier.any(|other| other.0.text == name.text) {
                return (self.report).fail(name.span, format!("`{name}` is given twice"));
            }
            self.mentions.push(Mention {
                source,
                field: name.text.into(),
                clue: self.clue_of(value),
                span: name.span,
            });
        }
        let signal = match source {
            Source::Event(event) => &self.chart.events[event],
            Source::Cue(cue) => &self.chart.cues[cue],
            Source::Read(_) => return None,
        };
        let (owner, fields) = (signal.name.clone(), signal.fields.clone());
        let argument = |field: Variable| {
            let Some(position) = given.iter().position(|it| it.0.text == field.name) else {
                let term = Term::Constant(undefined(field.kind()));
                return Some(Formula {
                    text: String::new(),
                    span: field.span,
                    root: Expr { term, range: 0..0 },
                });
            };
            let role = format!("the field `{}` of `{owner}`", field.name);
            (given.swap_remove(position).1).expect(field.kind().into(), &role, self)
        };
        fields.into_iter().map(argument).collect()
    }
}

/// As a brain file would write it.
fn call(verb: &str, name: Written<'_>, delay: Option<Written<'_>>, given: &Given<'_>) -> String {
    let values = given.iter().map(|(field, value)| {
        let value = &value.formula.text;
        format!("{field} = {value}")
    });
    let delay = delay.map(|delay| delay.to_string());
    let parts: Vec<String> = [name.to_string()]
        .into_iter()
        .chain(delay)
        .chain(values)
        .collect();
    format!("{verb}({})", parts.join(", "))
}
