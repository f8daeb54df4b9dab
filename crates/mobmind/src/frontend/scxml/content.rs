//! Reads executable content: what SCXML does on entry, on exit and in a transition.

use super::payloads::Clue;
use super::xml::Element;
use super::{Reader, sends};
use crate::chart::{Action, Effect};
use crate::frontend::definition::MAX_STATE_DEPTH;

const CONTENT: [&str; 6] = ["raise", "send", "cancel", "assign", "if", "log"];
const INSIDE_IF: [&str; 8] = [
    "raise", "send", "cancel", "assign", "if", "log", "elseif", "else",
];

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
            "send" => &sends::ATTRIBUTES,
            "cancel" => &["sendid", "sendidexpr"],
            _ => &["location", "expr"],
        };
        let is_sound = element.only_attributes(attributes, &mut self.report);
        if !matches!(element.name(), "if" | "send") {
            let _none = element.children(&[], &mut self.report);
        }
        (is_sound || element.name() == "if").then_some(())?;
        let (text, effect) = match element.name() {
            "if" => self.branches(element, depth)?,
            "raise" => self.raise(element)?,
            "send" => self.send(element)?,
            "cancel" => {
                let id = self.fixed(element, "sendid")?;
                let id = id.or_else(|| element.require("sendid", &mut self.report))?;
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

    fn assign(&mut self, element: Element<'_>) -> Option<(String, Effect)> {
        let location = element.require("location", &mut self.report)?;
        let var = self.var(location);
        let written = self
            .value_of(element)
            .or_else(|| element.require("expr", &mut self.report))?;
        let wanted = var.map_or(Clue::PassedOn, |_| self.clue_from(location.text));
        let value = self.expression(written, wanted)?;
        if let Clue::Is(kind) = self.clue_of(&value) {
            self.learn_type(var?, kind);
        }
        self.chart.vars[var?].assigned = true;
        let wanted = self.chart.vars[var?].kind().into();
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
