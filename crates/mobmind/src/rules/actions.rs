//! Running actions.

use super::{Event, Run, Scope};
use crate::agent::{Slots, Write};
use crate::chart::expr::Formula;
use crate::chart::{Action, Effect};
use crate::time::NEVER;

impl Run<'_> {
    #[inline]
    pub fn run(&mut self, actions: &[Action], scope: Scope<'_>) {
        for action in actions {
            self.apply(&action.effect, scope);
        }
    }

    pub fn apply(&mut self, effect: &Effect, scope: Scope<'_>) {
        match effect {
            Effect::Assign { var, value } => {
                let raw = self.agent().eval(&value.root, scope);
                self.assign(*var as u32, raw);
            }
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
                let mut event = Event::plain(*event);
                for (raw, arg) in event.args.iter_mut().zip(args) {
                    *raw = self.agent().eval(&arg.root, scope);
                }
                self.work.raised.push_back(event);
            }
            Effect::Send(send) => self.post(*send),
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
        for (arg, (_, default)) in args.iter().zip(&self.chart.cues[cue].fields) {
            let raw = self.agent().eval(&arg.root, scope);
            self.work.log.args.push(default.with_raw(raw));
        }
    }

    fn assign(&mut self, var: u32, raw: f32) {
        // Processors disagree on the bits of a NaN that they compute, and checksums would too.
        let raw = if raw.is_nan() { f32::NAN } else { raw };
        match self.work.writes[self.first_write..]
            .iter_mut()
            .find(|write| write.var == var)
        {
            Some(write) => write.raw = raw,
            None => self.work.writes.push(Write {
                row: self.id.row() as u32,
                var,
                raw,
            }),
        }
    }

    fn start(&mut self, timer: usize) {
        let slots = &self.layout.timers[timer];
        if let Some(draw) = slots.wait.draw {
            self.draw(draw);
        }
        let length = self.agent().length(slots.wait);
        self.record.set_ticks(slots.deadline, self.now + length);
        if let Some(total) = slots.total {
            self.record.set_ticks(total, length);
        }
    }
}
