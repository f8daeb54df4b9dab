//! Checks durations, which may be fixed, a param's or a variable's, or drawn between two ends.

use super::{Checker, Slot};
use crate::chart::{Duration, Length, Timer};
use crate::frontend::definition::{Entry, Kind};
use crate::frontend::syntax::{Written, duration};
use crate::time::{Ticks, number_ticks, variable_ticks};
use crate::value::Value;

impl Checker<'_> {
    pub(super) fn read_timers(&mut self) {
        for (scope, name, entry) in std::mem::take(&mut self.timers) {
            if let Some(duration) = self.duration(scope, entry) {
                self.chart.timers.push(Timer {
                    name,
                    span: entry.key_span,
                    duration,
                });
            }
        }
    }

    pub(super) fn duration(&mut self, scope: usize, entry: &Entry) -> Option<Duration> {
        let span = entry.node.span;
        let written = match &entry.node.kind {
            Kind::Text(text) => Written { text, span },
            &Kind::Value(Value::Number(seconds)) => {
                let fault = || format!("`{seconds}` {}", duration::range_fault(seconds.into()));
                let ticks = number_ticks(seconds).or_else(|| self.report.fail(span, fault()))?;
                return Some(Duration {
                    text: format!("{seconds}s"),
                    shortest: Length::Fixed(ticks),
                    longest: None,
                });
            }
            _ => {
                return self.report.misshapen(
                    &entry.key,
                    &entry.node,
                    "a duration, such as \"0.4s\"",
                );
            }
        };
        self.written_duration(scope, written)
    }

    pub(super) fn written_duration(
        &mut self,
        scope: usize,
        written: Written<'_>,
    ) -> Option<Duration> {
        let span = written.span;
        let (first, second) = duration::ends(written);
        // In "100 to 300ms", both ends are milliseconds.
        let unit = second
            .map(|second| duration::unit(second.text))
            .filter(|&unit| unit == "ms");
        let shortest = self.length(scope, first, unit.unwrap_or("s"));
        let longest = match second {
            Some(second) => Some(self.length(scope, second, "s")?),
            None => None,
        };
        let shortest = shortest?;
        let text = written.text.trim();
        if let (Length::Fixed(least), Some(Length::Fixed(most))) = (shortest, longest)
            && least > most
        {
            return self.report.fail(
                span,
                format!("`{text}` runs backwards; put the shorter end first"),
            );
        }
        let unitless = second.is_none()
            && matches!(shortest, Length::Fixed(_))
            && duration::unit(text).is_empty();
        Some(Duration {
            text: format!("{text}{}", if unitless { "s" } else { "" }),
            shortest,
            longest,
        })
    }

    fn length(&mut self, scope: usize, written: Written<'_>, unit: &str) -> Option<Length> {
        let is_declared = self.scopes[scope].values.contains_key(written.text)
            && duration::fixed(written.text, unit).is_err()
            || matches!(
                self.scopes[scope].values.get(written.text),
                Some(Slot::Param(_))
            );
        if !is_declared && !duration::looks_like_name(written.text) {
            return match duration::fixed(written.text, unit) {
                Ok(ticks) => Some(Length::Fixed(ticks)),
                Err(fault) => self.report.fail(written.span, fault),
            };
        }
        let (length, declared) = match self.slot_named(scope, written, "param", "params") {
            Slot::Param(param) => (Length::Param(param), &self.chart.params[param]),
            Slot::Var(var) => (Length::Var(var), &self.chart.vars[var]),
            Slot::Faulty => return None,
        };
        let Some(seconds) = declared.start.as_number() else {
            return self.report.fail(
                written.span,
                format!(
                    "`{written}` is {}, so it cannot be a duration",
                    declared.kind()
                ),
            );
        };
        if matches!(length, Length::Param(_)) && number_ticks(seconds).is_none() {
            let fault = duration::range_fault(seconds.into());
            return self.report.fail(
                declared.span,
                format!(
                    "`{}` is used as a duration, but {seconds} {fault}",
                    declared.name
                ),
            );
        }
        Some(length)
    }

    /// A length as it stands at load, before the host changes any param.
    pub(super) fn starting_ticks(&self, length: Length) -> Ticks {
        match length {
            Length::Fixed(ticks) => ticks,
            Length::Var(var) => variable_ticks(self.chart.vars[var].start.raw()).max(1),
            Length::Param(param) => number_ticks(self.chart.params[param].start.raw()).unwrap_or(0),
        }
    }
}
