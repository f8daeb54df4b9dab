//! Plays a scenario's lines, one after another.

mod agents;
mod expect;

use std::collections::HashSet;
use std::io;

use super::cast::Cast;
use super::line::{self, Command, Fault, fault};
use super::{Console, Host, HostError, Scenario, ScenarioError};
use crate::brain::Brain;
use crate::chart::{Dialect, Span, StateIndex, Variable};
use crate::diagnostic::Diagnostics;
use crate::error::Error;
use crate::report::Report;
use crate::suggest::offer;
use crate::value::Value;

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
    FaultyBrain(Fault<'a>, Diagnostics),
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
    cast: Cast,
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
        cast: Cast::new(brain),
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
            Command::Retire => {
                self.cast.remove_selected();
                self.host.retire()
            }
            Command::Despawn => {
                self.cast.remove_selected();
                self.host.despawn()
            }
            Command::Spawn(name, file) => return self.spawn(name, file),
            Command::As(name) => return self.select(name),
            Command::Finish(task, result) => return self.answer(task, Some(result)),
            Command::Fail(task) => return self.answer(task, None),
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
                return self.print(&format!(
                    "{} active {leaves}{}",
                    self.steps,
                    self.cast.suffix()
                ));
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
                let is_only_an_event =
                    self.cast.brain().state(name).is_err() && self.is_event(name);
                return match is_only_an_event {
                    true => self.perform(Command::WhySend(name, Vec::new())),
                    false => {
                        let answer = self.host.why_not(&self.path(name)?)?;
                        self.print_answer(&answer)
                    }
                };
            }
            Command::WhySend(event, args) => {
                self.cast
                    .brain()
                    .event(event)
                    .map_err(|error| fault(event, error))?;
                let answer = self
                    .host
                    .why_not_event(event, &self.payload(event, &args)?)?;
                return self.print_answer(&answer);
            }
            Command::Save(file) => return self.save(file),
            Command::Restore(file) => return self.restore(file),
            Command::Reload(file) => return self.reload(file),
        };
        self.logged(outcome)
    }

    /// Finishes a task, perhaps with a result, or else fails it.
    fn answer(&mut self, task: &'a str, finish: Option<Option<&'a str>>) -> Result<(), Stop<'a>> {
        let brain = self.cast.brain();
        let id = brain.task(task).map_err(|error| fault(task, error))?;
        let declared = brain.chart().tasks[id.index()].result.as_ref();
        let outcome = match (finish, declared) {
            (None, _) => self.host.fail(task),
            (Some(None), _) => self.host.finish(task, None),
            (Some(Some(word)), Some(result)) => self
                .host
                .finish(task, Some(line::value(word, Some(&result.domain))?)),
            (Some(Some(word)), None) => {
                return Err(fault(word, Error::NoResult(task.into())).into());
            }
        };
        if let Ok(false) = outcome {
            let message = format!(
                "no `{task}` is running at step {}, so nothing awaits this answer",
                self.steps
            );
            if self.scenario.is_strict {
                return Err(fault(task, message).into());
            }
            self.warn(task, "late-answer", &message);
        }
        self.logged(outcome.map(drop))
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

    fn state(&self, name: &'a str) -> Result<StateIndex, Fault<'a>> {
        self.cast
            .brain()
            .state_index(name)
            .map_err(|error| fault(name, error))
    }

    fn path(&self, name: &'a str) -> Result<String, Fault<'a>> {
        Ok(self
            .cast
            .brain()
            .chart()
            .state(self.state(name)?)
            .path
            .clone())
    }

    /// Whether the brain has this very event. In SCXML, a wildcard would match any typo.
    fn is_event(&self, name: &str) -> bool {
        self.cast.brain().events().any(|event| event.name() == name)
    }

    fn param(&self, param: &'a str) -> Result<&Variable, Fault<'a>> {
        let id = self
            .cast
            .brain()
            .param(param)
            .map_err(|error| fault(param, error))?;
        Ok(&self.cast.brain().chart().params[id.index()])
    }

    /// Reads each word as its field's type.
    fn payload(&self, event: &'a str, words: &[&'a str]) -> Result<Vec<Value>, Fault<'a>> {
        // An SCXML event's name may hold any of these signs.
        let is_named = |name: &str| {
            self.cast
                .brain()
                .chart()
                .events
                .iter()
                .any(|it| it.name == name)
        };
        line::event_name(event).or_else(|fault| is_named(event).then_some(event).ok_or(fault))?;
        let fields = self.cast.brain().event(event).map_or(&[][..], |event| {
            &self.cast.brain().chart().events[event.index()].fields
        });
        let value = |(position, word): (usize, &&'a str)| {
            line::value(word, fields.get(position).map(|field| &field.domain))
        };
        words.iter().enumerate().map(value).collect()
    }

    fn var(&self, var: &'a str) -> Result<&Variable, Fault<'a>> {
        self.cast
            .brain()
            .var_id(var)
            .map(|id| &self.cast.brain().chart().vars[id.index()])
            .map_err(|error| match self.cast.brain().param(var) {
                Ok(_) => fault(
                    var,
                    format!("`{var}` is a param, not a variable; write `param {var} VALUE`"),
                ),
                Err(_) => fault(var, error),
            })
    }

    fn check_event(&mut self, event: &'a str) {
        if self.cast.brain().chart().dialect == Dialect::Native
            && let Err(Error::UnknownName { nearest, .. }) = self.cast.brain().event(event)
        {
            let hint = nearest.map_or_else(String::new, |nearest| offer(event, &nearest));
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
            "{} why {}{}",
            self.steps,
            lines.next().unwrap_or_default(),
            self.cast.suffix()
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
            Stop::FaultyBrain(fault, faults) => {
                diagnostics = faults;
                fault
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
