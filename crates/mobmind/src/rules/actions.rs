//! Running actions.

use super::{Event, Run, Scope};
use crate::agent::{Slots, Write};
use crate::chart::expr::Formula;
use crate::chart::{Action, Effect, MAX_FIELDS, Variable};
use crate::time::NEVER;
use crate::value::Value;

impl Run<'_> {
    #[inline]
    pub fn run(&mut self, actions: &[Action], scope: Scope<'_>) {
        for action in actions {
            self.apply(&action.effect, scope);
            if action.is_random {
                self.roll();
            }
        }
    }

    pub fn apply(&mut self, effect: &Effect, scope: Scope<'_>) {
        match effect {
            Effect::Assign { var, value } => {
                let value = self.agent().value(&value.root, scope);
                self.assign(*var, self.chart.vars[*var].kind().cast(value));
            }
            Effect::Share {
                var,
                operator,
                value,
            } => self.share(*var, *operator, self.agent().value(&value.root, scope)),
            Effect::Tell { event, args } => self.tell(*event, args, scope),
            Effect::Start(timer) => self.start(*timer),
            Effect::Stop(timer) => self
                .record
                .set_ticks(self.layout.timers[*timer].deadline, NEVER),
            Effect::Emit { cue, args } => {
                self.log_args(*cue, args, scope);
                self.work
                    .log
                    .push(self.id, self.board.brain.codebook().cue(*cue));
            }
            Effect::Raise { event, args } => {
                let mut values = [Value::None; MAX_FIELDS];
                let args =
                    self.payload(&self.chart.events[*event].fields, args, scope, &mut values);
                self.work.raised.push(Event {
                    index: *event,
                    args,
                });
            }
            Effect::Send(send) => self.post(*send, scope),
            Effect::Cancel(id) => self.cancel(id),
            Effect::If(branches) => {
                let agent = self.agent();
                let chosen = branches.iter().find(|(condition, _)| {
                    condition
                        .as_ref()
                        .is_none_or(|condition| agent.holds(&condition.root, scope))
                });
                if let Some((_, actions)) = chosen {
                    self.run(actions, scope);
                }
            }
        }
    }

    pub fn log_args(&mut self, cue: usize, args: &[Formula], scope: Scope<'_>) {
        for (arg, field) in args.iter().zip(&self.chart.cues[cue].fields) {
            let value = self.agent().value(&arg.root, scope);
            self.work.log.args.push(field.kind().cast(value));
        }
    }

    /// Evaluates arguments into `values`.
    pub(super) fn payload<'v>(
        &self,
        fields: &[Variable],
        args: &[Formula],
        scope: Scope<'_>,
        values: &'v mut [Value; MAX_FIELDS],
    ) -> &'v [Value] {
        for ((value, arg), field) in values.iter_mut().zip(args).zip(fields) {
            *value = field.kind().cast(self.agent().value(&arg.root, scope));
        }
        &values[..args.len()]
    }

    /// Stores a value in a variable of the agent or of its squad.
    pub(super) fn write(&mut self, var: usize, value: Value) {
        match self.chart.vars[var].is_shared {
            true => self.share(var, None, value),
            false => self.assign(var, self.chart.vars[var].kind().cast(value)),
        }
    }

    /// The value must be one that the variable can hold.
    pub(super) fn assign(&mut self, var: usize, value: Value) {
        let readings = &self.chart.vars[var].readings;
        if !readings.is_empty() && self.agent().var(var) != value {
            for &reading in readings {
                self.assign(reading, self.chart.vars[reading].start);
            }
        }
        let (row, var) = (self.id.row() as u32, var as u32);
        let mut own = self.work.writes[self.first_write..].iter_mut();
        match own.find(|write| write.var == var) {
            Some(write) => write.value = value,
            None => self.work.writes.push(Write { row, var, value }),
        }
    }

    fn start(&mut self, timer: usize) {
        let slots = &self.layout.timers[timer];
        let length = self.begin_wait(slots.wait);
        self.record.set_ticks(slots.deadline, self.now + length);
        if let Some(total) = slots.total {
            self.record.set_ticks(total, length);
        }
    }
}
