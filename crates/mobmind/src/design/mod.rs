//! Design checks: faults in a brain that loads, found before it runs.
//!
//! A check warns only of what is certain. "Never" is proved by the [`solver`] for any variables
//! and params; "can happen" is shown by running an agent in a [`trial`].

mod arguments;
mod cancel;
mod cycles;
mod endings;
mod finding;
mod hidden;
mod inputs;
mod locks;
mod loops;
mod never;
mod outline;
mod question;
mod reach;
mod regions;
mod repeat;
mod revival;
mod rounding;
mod settings;
mod shadow;
mod solver;
mod stalls;
mod trial;
mod twice;
mod unused;

use finding::CODES;
use outline::Outline;
use trial::Trial;

use crate::brain::Brain;
use crate::chart::Dialect;
use crate::diagnostic::Diagnostics;
use crate::report::Report;
use crate::time::{TICKS_PER_SECOND, Ticks};

/// The rate that the checks assume where the length of a step matters.
const STEPS_PER_SECOND: Ticks = 60;
const STEP: Ticks = TICKS_PER_SECOND / STEPS_PER_SECOND;

impl Brain {
    /// Looks for design faults, such as a state that nothing reaches or two that flicker, and
    /// gives those that the file has not silenced with `allow`. The work is bounded, and grows in
    /// step with the brain.
    ///
    /// ```
    /// let brain = mobmind::Brain::from_toml(r#"
    ///     vars = { hp = 10 }
    ///     [state.fight]
    ///     go = [{ to = "flee", when = "hp < 6" }]
    ///     [state.flee]
    ///     go = [{ to = "fight", when = "hp > 4" }]
    /// "#)?;
    /// let warning = brain.design_warnings().into_iter().next().unwrap();
    /// assert_eq!(warning.code(), Some("flicker"));
    /// assert!(warning.message().contains("for example with hp = 5"));
    /// # Ok::<(), mobmind::Diagnostics>(())
    /// ```
    pub fn design_warnings(&self) -> Diagnostics {
        let chart = self.chart();
        let outline = Outline::new(chart);
        let mut findings = Vec::new();

        let mut dead = never::check(&outline, &mut findings);
        shadow::check(&outline, &mut dead, &mut findings);
        reach::check(&outline, &dead, &mut findings);
        loops::check(&outline, &dead, &mut Trial::new(self), &mut findings);
        regions::check(&outline, &dead, &mut Trial::new(self), &mut findings);
        twice::check(&outline, &dead, &mut Trial::new(self), &mut findings);
        locks::check(&outline, &dead, &mut findings);
        stalls::check(&outline, &dead, &mut findings);
        arguments::check(&outline, &mut findings);
        revival::check(&outline, &dead, &mut findings);
        hidden::check(&outline, &mut findings);
        settings::check(&outline, &mut findings);
        cancel::check(&outline, &mut findings);
        rounding::check(&outline, &mut findings);
        repeat::check(&outline, &mut findings);
        unused::check(&outline, &mut findings);

        let mut report = Report::default();
        for finding in findings.iter().filter(|finding| !finding.is_allowed(chart)) {
            // The advice speaks of settings that only our own format has.
            let message = match chart.dialect {
                Dialect::Native => format!("{}; {}", finding.message, finding.help),
                Dialect::Scxml => finding.message.clone(),
            };
            report.warning(finding.span, finding.code, message);
        }
        let allowed = chart.states.iter().flat_map(|state| &state.allow);
        for (code, span) in allowed.filter(|(code, _)| !CODES.contains(&code.as_str())) {
            let mut hint = report.suggestion(code, CODES);
            if hint.is_empty() {
                hint = format!("; the codes are {}", CODES.join(", "));
            }
            report.warning(
                *span,
                "unknown-code",
                format!("no warning has the code `{code}`{hint}"),
            );
        }
        report.finish(&chart.sources)
    }
}
