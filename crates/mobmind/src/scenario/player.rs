//! Plays a scenario's lines, one after another.

use std::collections::HashSet;
use std::io;

use super::line::{self, Command, Fault, fault};
use super::{Console, Host, HostError, Scenario, ScenarioError, save};
use crate::brain::Brain;
use crate::chart::expr::Comparison;
use crate::chart::{Dialect, Span, StateIndex, Variable};
use crate::diagnostic::Diagnostics;
use crate::error::Error;
use crate::report::Report;
use crate::value::{Value, ValueType};

/// Finding a warning's line takes a pass over the text, so their number is bounded.
const MAX_WARNINGS: usize = 100;

/// How many steps pass between two reports of progress.
const PROGRESS_STRIDE: u64 = 1 << 14;

/// Why a line failed.
enum Stop<'a> {
    Fault(Fault<'a>),
    /// The line's own call failed.
    Refused(String),
    /// With the faults of the file that it names.
    FaultyBrain(&'a str, Diagnostics),
    Output(io::Error),
}

impl<'a> From<Fault<'a>> for Stop<'a> {
    fn from(fault: Fault<'a>) -> Self {
        Self::Fault(fault)
    }
}

impl From<HostError> for Stop<'_> {
    fn from(error: HostError) -> Self {
        Self::Refused(error.to_string())
    }
}

struct Player<'a> {
    scenario: &'a Scenario,
    brain: Brain,
    host: &'a mut dyn Host,
    console: &'a mut dyn Console,
    /// The number of steps begun so far.
    steps: u64,
    /// The names that have earned a warning.
    warned: HashSet<&'a str>,
}

pub(super) fn play<'a>(
    scenario: &'a Scenario,
    brain: &Brain,
    host: &'a mut dyn Host,
    console: &'a mut dyn Console,
) -> Result<(), ScenarioError> {
    let text = scenario.source.text.as_str();
    let mut player = Player {
        scenario,
        brain: brain.clone(),
        host,
        console,
        steps: 0,
        warned: HashSet::new(),
    };
    let mut lines = text
        .lines()
        .map(line::content)
        .filter(|line| !line.is_empty())
        .peekable();

    // Chance may play a part in the spawn itself, so an opening `seed` comes before it.
    let seed = lines.next_if_map(|line| match line::parse(line) {
        Ok(Command::Seed(seed)) => Ok(seed),
        _ => Err(line),
    });
    let started = player
        .host
        .start(brain, seed)
        .map_err(|error| format!("at spawn: {error}").into());
    player
        .logged(started)
        .map_err(|stop| player.error(stop, &text[..0]))?;

    lines.try_for_each(|line| {
        let outcome = line::parse(line)
            .map_err(Stop::Fault)
            .and_then(|command| player.perform(command));
        outcome.map_err(|stop| player.error(stop, line))
    })
}

impl<'a> Player<'a> {
    fn perform(&mut self, command: Command<'a>) -> Result<(), Stop<'a>> {
        let outcome = match command {
            Command::Set(var, value) => {
                let value = line::value(value, Some(&self.var(var)?.domain))?;
                self.host.set(var, value)
            }
            Command::Param(param, value) => {
                let value = line::value(value, Some(&self.param(param)?.domain))?;
                self.host.set_param(param, value)
            }
            Command::Tune(param, value) => {
                let domain = &self.param(param)?.domain;
                let value = value
                    .map(|value| line::value(value, Some(domain)))
                    .transpose()?;
                self.host.tune(param, value)
            }
            Command::TimeScale(rate) => {
                let scale = line::value(rate, None)?.as_number();
                self.host
                    .set_time_scale(scale.ok_or_else(|| fault(rate, "a time scale is a number"))?)
            }
            Command::Restart => self.host.restart(),
            Command::Retire => self.host.retire(),
            Command::Send(event, args) => {
                let args = self.payload(event, &args)?;
                self.check_event(event);
                self.host.send(event, &args)
            }
            Command::Goto(state) => self.host.goto(&self.path(state)?),
            Command::Reenter(state) => self.host.reenter(&self.path(state)?),
            Command::Seed(seed) => self.host.reseed(seed),
            Command::Pause(paused) => self.host.set_paused(paused),
            Command::Step(count) => return self.step(count),
            Command::Show => {
                let leaves = self.host.active_leaves()?.join(" ");
                return self.print(&format!("{} active {leaves}", self.steps));
            }
            Command::ExpectState { state, active } => return self.expect_state(state, active),
            Command::ExpectValue {
                var,
                comparison,
                value,
                written,
            } => {
                return self.expect_value(var, comparison, value, written);
            }
            Command::Why(name) => {
                let is_only_an_event = self.brain.state(name).is_err() && self.is_event(name);
                return match is_only_an_event {
                    true => self.perform(Command::WhySend(name, Vec::new())),
                    false => {
                        let answer = self.host.why_not(&self.path(name)?)?;
                        self.print_answer(&answer)
                    }
                };
            }
            Command::WhySend(event, args) => {
                self.brain
                    .event(event)
                    .map_err(|error| fault(event, error))?;
                let answer = self
                    .host
                    .why_not_event(event, &self.payload(event, &args)?)?;
                return self.print_answer(&answer);
            }
            Command::Save(file) => {
                let bytes = save::pack(self.steps, &self.host.save()?);
                let written = self.console.write(file, &bytes);
                return Ok(written
                    .map_err(|error| fault(file, format!("cannot write `{file}`: {error}")))?);
            }
            Command::Restore(file) => return self.restore(file),
            Command::Reload(file) => return self.reload(file),
        };
        self.logged(outcome)
    }

    fn step(&mut self, count: u64) -> Result<(), Stop<'a>> {
        let seconds = 1.0 / self.scenario.rate.0;
        for done in 1..=count {
            self.steps = self.steps.saturating_add(1);
            let outcome = self.host.step(seconds);
            self.logged(outcome)?;
            if done % PROGRESS_STRIDE == 0 || (done == count && count > PROGRESS_STRIDE) {
                self.console.progress(done, count);
            }
        }
        Ok(())
    }

    fn expect_state(&mut self, name: &'a str, wanted: bool) -> Result<(), Stop<'a>> {
        let state = self.state(name)?;
        let leaves = self.host.active_leaves()?;
        let holds = |leaf: &String| {
            self.brain
                .state_index(leaf)
                .is_ok_and(|leaf| self.brain.chart().contains(state, leaf))
        };
        if leaves.iter().any(holds) == wanted {
            return Ok(());
        }
        let (not, steps) = (if wanted { "" } else { "not " }, self.steps);
        let leaves = leaves.join("`, `");
        Err(Stop::Refused(format!(
            "expected `{name}` {not}to be active at step {steps}, but the agent is in `{leaves}`"
        )))
    }

    fn expect_value(
        &mut self,
        var: &'a str,
        comparison: Comparison,
        wanted: &'a str,
        written: &str,
    ) -> Result<(), Stop<'a>> {
        let declared = self
            .brain
            .var_info(var)
            .map_err(|error| fault(var, error))?;
        let (kind, word) = (declared.value_type(), wanted);
        let wanted = line::value(word, Some(&self.var(var)?.domain))?;
        let is_ordering = !matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        if wanted.is_flag() != (kind == ValueType::Flag) || is_ordering && !kind.is_numeric() {
            return Err(fault(
                var,
                format!("`{var}` holds {kind}, so it cannot be compared like this"),
            )
            .into());
        }
        if !kind.is_numeric() {
            declared
                .accept(wanted)
                .map_err(|error| fault(word, error))?;
        }
        let value = self.host.get(var)?;
        let holds = match kind.is_numeric() {
            true => comparison.holds(value.raw(), wanted.raw()),
            false => (value == wanted) == (comparison == Comparison::Equal),
        };
        match holds {
            true => Ok(()),
            false => Err(Stop::Refused(format!(
                "expected `{written}` at step {}, but `{var}` is {value}",
                self.steps
            ))),
        }
    }

    fn restore(&mut self, file: &'a str) -> Result<(), Stop<'a>> {
        let refused = |cause: &dyn std::fmt::Display| {
            fault(file, format!("cannot restore `{file}`: {cause}"))
        };
        let bytes = self.read(file)?;
        let (steps, snapshot) = save::unpack(&bytes).map_err(|cause| refused(&cause))?;
        let report = self
            .host
            .restore(snapshot)
            .map_err(|cause| refused(&cause))?;
        self.steps = steps;
        self.migrated(file, &report)
    }

    fn reload(&mut self, file: &'a str) -> Result<(), Stop<'a>> {
        let bytes = self.read(file)?;
        let loaded = Brain::load_with(file, bytes, |include| self.console.read(include));
        self.brain = loaded.map_err(|faults| Stop::FaultyBrain(file, faults))?;
        match self.host.reload(&self.brain) {
            Ok(report) => self.migrated(file, &report),
            Err(error) => self.logged(Err(error)),
        }
    }

    fn migrated(&mut self, file: &'a str, report: &str) -> Result<(), Stop<'a>> {
        if !report.is_empty() {
            self.warn(
                file,
                "migration",
                &report.lines().map(str::trim).collect::<Vec<_>>().join("; "),
            );
        }
        self.logged(Ok(()))
    }

    fn read(&mut self, file: &'a str) -> Result<Vec<u8>, Fault<'a>> {
        self.console
            .read(file)
            .map_err(|error| fault(file, format!("cannot read `{file}`: {error}")))
    }

    fn state(&self, name: &'a str) -> Result<StateIndex, Fault<'a>> {
        self.brain
            .state_index(name)
            .map_err(|error| fault(name, error))
    }

    fn path(&self, name: &'a str) -> Result<String, Fault<'a>> {
        Ok(self.brain.chart().state(self.state(name)?).path.clone())
    }

    /// Whether the brain has this very event. In SCXML, a wildcard would match any typo.
    fn is_event(&self, name: &str) -> bool {
        self.brain.events().any(|event| event.name() == name)
    }

    fn param(&self, param: &'a str) -> Result<&Variable, Fault<'a>> {
        let id = self
            .brain
            .param(param)
            .map_err(|error| fault(param, error))?;
        Ok(&self.brain.chart().params[id.index()])
    }

    /// Reads each word as its field's type.
    fn payload(&self, event: &'a str, words: &[&'a str]) -> Result<Vec<Value>, Fault<'a>> {
        // An SCXML event's name may hold any of these signs.
        let is_named = |name: &str| self.brain.chart().events.iter().any(|it| it.name == name);
        line::event_name(event).or_else(|fault| is_named(event).then_some(event).ok_or(fault))?;
        let fields = self.brain.event(event).map_or(&[][..], |event| {
            &self.brain.chart().events[event.index()].fields
        });
        let value = |(position, word): (usize, &&'a str)| {
            line::value(word, fields.get(position).map(|field| &field.domain))
        };
        words.iter().enumerate().map(value).collect()
    }

    fn var(&self, var: &'a str) -> Result<&Variable, Fault<'a>> {
        self.brain
            .var_id(var)
            .map(|id| &self.brain.chart().vars[id.index()])
            .map_err(|error| match self.brain.param(var) {
                Ok(_) => fault(
                    var,
                    format!("`{var}` is a param, not a variable; write `param {var} VALUE`"),
                ),
                Err(_) => fault(var, error),
            })
    }

    fn check_event(&mut self, event: &'a str) {
        if self.brain.chart().dialect == Dialect::Native
            && let Err(Error::UnknownName { nearest, .. }) = self.brain.event(event)
        {
            let hint = nearest.map_or_else(String::new, |nearest| {
                format!("; did you mean `{nearest}`?")
            });
            self.warn(
                event,
                "unknown-event",
                &format!("the brain never mentions the event `{event}`{hint}"),
            );
        }
    }

    /// Prints what a call logged before passing on its failure, since the log shows how it came about.
    fn logged(&mut self, outcome: Result<(), HostError>) -> Result<(), Stop<'a>> {
        let log = self.host.take_log();
        for happening in log.iter().flatten() {
            self.print(&format!("{} {happening}", self.steps))?;
        }
        Ok(outcome.and(log.map(drop))?)
    }

    fn print_answer(&mut self, answer: &str) -> Result<(), Stop<'a>> {
        let mut lines = answer.lines();
        self.print(&format!(
            "{} why {}",
            self.steps,
            lines.next().unwrap_or_default()
        ))?;
        lines.try_for_each(|line| self.print(line))
    }

    fn print(&mut self, line: &str) -> Result<(), Stop<'a>> {
        self.console.print(line).map_err(Stop::Output)
    }

    /// Where a slice of the scenario's text lies in it.
    fn span(&self, part: &str) -> Span {
        let start = part.as_ptr().addr() - self.scenario.source.text.as_ptr().addr();
        Span::new(0, start..start + part.len())
    }

    fn placed(&self, report: Report) -> Diagnostics {
        report.finish(std::slice::from_ref(&self.scenario.source))
    }

    fn warn(&mut self, at: &'a str, code: &'static str, message: &str) {
        if self.warned.len() < MAX_WARNINGS && self.warned.insert(at) {
            let mut report = Report::default();
            report.warning(self.span(at), code, message);
            self.console.warn(&self.placed(report).to_string());
        }
    }

    fn error(&self, stop: Stop<'a>, line: &'a str) -> ScenarioError {
        let is_closed_pipe =
            matches!(&stop, Stop::Output(error) if error.kind() == io::ErrorKind::BrokenPipe);
        let mut diagnostics = Diagnostics::default();
        let Fault { at, message } = match stop {
            Stop::Fault(fault) => fault,
            Stop::Refused(message) => fault(line, message),
            Stop::Output(error) => fault(line, format!("cannot print the trace: {error}")),
            Stop::FaultyBrain(file, faults) => {
                diagnostics = faults;
                fault(file, format!("cannot reload `{file}`"))
            }
        };
        let mut report = Report::default();
        report.error(self.span(at), message);
        diagnostics.0.extend(self.placed(report));
        ScenarioError {
            diagnostics,
            is_closed_pipe,
        }
    }
}
