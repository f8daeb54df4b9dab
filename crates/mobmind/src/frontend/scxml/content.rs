//! Reads executable content: what SCXML does on entry, on exit and in a transition.

use super::Reader;
use super::xml::Element;
use crate::chart::{Action, DelayedSend, Effect};
use crate::frontend::definition::MAX_STATE_DEPTH;
use crate::frontend::syntax::{Type, Written, duration};
use crate::time::Ticks;

const CONTENT: [&str; 6] = ["raise", "send", "cancel", "assign", "if", "log"];
const INSIDE_IF: [&str; 8] = [
    "raise", "send", "cancel", "assign", "if", "log", "elseif", "else",
];

/// The two names of the only event processor that can send to the agent itself.
const OWN_PROCESSOR: [&str; 2] = ["http://www.w3.org/TR/scxml/#SCXMLEventProcessor", "scxml"];

impl Reader {
    pub(super) fn actions(&mut self, block: Element<'_>) -> Vec<Action> {
        let children = block.children(&CONTENT, &mut self.report);
        children
            .into_iter()
            .filter_map(|child| self.action(child, 0))
            .collect()
    }

    fn action(&mut self, element: Element<'_>, depth: usize) -> Option<Action> {
        let attributes: &[&str] = match element.name() {
            "log" => return None,
            "if" => &["cond"],
            "raise" => &["event"],
            "send" => &["event", "delay", "id", "target", "type"],
            "cancel" => &["sendid"],
            _ => &["location", "expr"],
        };
        let is_sound = element.only_attributes(attributes, &mut self.report);
        if element.name() != "if" {
            let _none = element.children(&[], &mut self.report);
            is_sound.then_some(())?;
        }
        let (text, effect) = match element.name() {
            "if" => self.branches(element, depth)?,
            "raise" => self.raise(element)?,
            "send" => self.send(element)?,
            "cancel" => {
                let id = element.require("sendid", &mut self.report)?;
                (format!("cancel({id})"), Effect::Cancel(id.text.into()))
            }
            _ => self.assign(element)?,
        };
        Some(Action {
            text,
            span: element.span(),
            effect,
            is_random: false,
        })
    }

    fn raise(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        let name = element.require("event", &mut self.report)?;
        Some((
            format!("raise({name})"),
            Effect::Raise {
                event: self.event(name)?,
                args: Vec::new(),
            },
        ))
    }

    fn send(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        element.choice("type", &OWN_PROCESSOR, &mut self.report);
        let written_delay = element.get("delay");
        let delay = written_delay.map_or(Some(0), |delay| self.delay(delay));
        if let Some(target) = element.get("target") {
            return match (target.text, delay?) {
                ("#_internal", 0) => self.raise(element),
                ("#_internal", _) => self.report.fail(target.span, "a `<send>` to `#_internal` cannot have a `delay`"),
                _ => self.report.fail(target.span, format!("`<send>` to the `target` \"{target}\" is not supported; a chart can only send to itself")),
            };
        }
        let name = element.require("event", &mut self.report)?;
        let id = element
            .get("id")
            .map(|id| id.text.into())
            .unwrap_or_default();
        let send = DelayedSend {
            event: self.event(name)?,
            delay: delay?,
            id,
        };
        self.chart.sends.push(send);
        let text = written_delay.map_or_else(
            || format!("send({name})"),
            |delay| format!("send({name}, {delay})"),
        );
        Some((text, Effect::Send(self.chart.sends.len() - 1)))
    }

    fn delay(&mut self, written: Written<'_>) -> Option<Ticks> {
        match duration::fixed(written.text, "s") {
            // Interpreters disagree on whether a bare number is seconds or milliseconds.
            Ok(1..) if !written.text.ends_with('s') => self.report.fail(
                written.span,
                format!("the `delay` needs a unit: `{written}s` or `{written}ms`"),
            ),
            Ok(ticks) => Some(ticks),
            Err(_) => self.report.fail(
                written.span,
                format!(
                    "`{written}` is not a `delay` of up to 50 years, such as \"0.4s\" or \"400ms\""
                ),
            ),
        }
    }

    fn assign(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        let location = element.require("location", &mut self.report)?;
        let var = self.var(location);
        let written = self
            .value_of(element)
            .or_else(|| element.require("expr", &mut self.report))?;
        let value = self.expression(written)?;
        self.chart.vars[var?].assigned = true;
        let wanted = Type::of(self.chart.vars[var?].start);
        let value = value.expect(wanted, &format!("`{location}`"), self)?;
        Some((
            format!("{location} = {}", value.text),
            Effect::Assign { var: var?, value },
        ))
    }

    fn branches(&mut self, element: Element<'_>, depth: usize) -> Option<(String, Effect)> {
        if depth == MAX_STATE_DEPTH {
            return self.report.fail(
                element.span(),
                format!("`<if>` is nested too deeply: the limit is {MAX_STATE_DEPTH} levels"),
            );
        }
        let first = element.require("cond", &mut self.report);
        let mut branches = vec![(first.and_then(|first| self.condition(first)), Vec::new())];
        let mut has_else = false;
        for child in element.children(&INSIDE_IF, &mut self.report) {
            let name = child.name();
            if name != "elseif" && name != "else" {
                branches.last_mut()?.1.extend(self.action(child, depth + 1));
                continue;
            }
            if std::mem::replace(&mut has_else, name == "else") {
                self.report
                    .error(child.span(), format!("`<{name}>` cannot follow `<else>`"));
            }
            child.only_attributes(if has_else { &[] } else { &["cond"] }, &mut self.report);
            let condition = if has_else {
                None
            } else {
                child.require("cond", &mut self.report)
            };
            branches.push((
                condition.and_then(|condition| self.condition(condition)),
                Vec::new(),
            ));
            // Some editors nest the actions of a branch inside its element.
            for nested in child.children(&CONTENT, &mut self.report) {
                branches
                    .last_mut()?
                    .1
                    .extend(self.action(nested, depth + 1));
            }
        }
        Some((format!("if ({}) ...", first?), Effect::If(branches)))
    }
}
