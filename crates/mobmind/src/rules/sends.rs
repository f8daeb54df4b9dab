//! SCXML's sends to the agent itself, and its `_event`. Delayed sends wait in the agent's record,
//! soonest first.

use super::{Event, Run, Scope};
use crate::agent::Slots;
use crate::brain::{Layout, Offset};
use crate::chart::MAX_FIELDS;
use crate::error::Error;
use crate::time::NEVER;
use crate::value::Value;

const SIZE: usize = Layout::SEND_SIZE;

impl Run<'_> {
    pub(super) fn post(&mut self, index: usize, scope: Scope<'_>) {
        let send = &self.chart.sends[index];
        let mut values = [Value::None; MAX_FIELDS];
        let fields = &self.chart.events[send.event].fields;
        for ((value, arg), field) in values.iter_mut().zip(&send.args).zip(fields) {
            *value = field
                .kind()
                .cast(self.agent().value(&arg.value.root, scope));
        }
        if send.delay == 0 {
            return self.work.sent.push(Event {
                index: send.event,
                args: &values[..send.args.len()],
            });
        }
        let slots = self.layout.sends.clone();
        let last = slots.end - SIZE;
        if self.record.ticks(last) != NEVER {
            return self.drop_send(slots.len() / SIZE);
        }
        for (arg, value) in send
            .args
            .iter()
            .zip(values)
            .filter(|(arg, _)| !arg.queue.is_empty())
        {
            let is_same = |&slot: &Offset| {
                self.record.ticks(slot) != NEVER && self.record.word(slot + 8) as usize == index
            };
            let waiting = slots.clone().step_by(SIZE).filter(is_same).count();
            let Some(var) = arg.queue.clone().nth(waiting) else {
                return self.drop_send(arg.queue.len());
            };
            self.assign(var, value);
        }
        let deadline = self.now + send.delay;
        let is_later = |&slot: &Offset| !(NEVER + 1..=deadline).contains(&self.record.ticks(slot));
        let slot = slots.step_by(SIZE).find(is_later).unwrap_or(last);
        self.record.copy_within(slot..last, slot + SIZE);
        self.record.set_ticks(slot, deadline);
        self.record.write(slot + 8, (index as u32).to_le_bytes());
    }

    fn drop_send(&mut self, limit: usize) {
        let agent = self.id;
        self.work
            .fault
            .get_or_insert(Error::TooManySends { agent, limit });
    }

    pub(super) fn cancel(&mut self, id: &str) {
        for slot in self.layout.sends.clone().step_by(SIZE).rev() {
            if self.record.ticks(slot) != NEVER
                && self.chart.sends[self.record.word(slot + 8) as usize].id == id
            {
                self.remove_send(slot);
            }
        }
    }

    /// Takes the next sent event that is due.
    #[inline]
    pub(super) fn next_sent<'v>(&mut self, args: &'v mut [Value; MAX_FIELDS]) -> Option<Event<'v>> {
        if !self.work.sent.is_empty() {
            return self.work.sent.pop(args);
        }
        self.agent()
            .next_send()
            .filter(|&deadline| deadline <= self.now)?;
        let first = self.layout.sends.start;
        let send = &self.chart.sends[self.record.word(first + 8) as usize];
        self.remove_send(first);
        for (value, arg) in args.iter_mut().zip(&send.args) {
            // One that is not kept is a constant, or is never read.
            *value = match arg.queue.is_empty() {
                true => self.agent().value(&arg.value.root, Scope::default()),
                false => self.agent().var(arg.queue.start),
            };
            for var in arg.queue.clone().skip(1) {
                self.assign(var - 1, self.agent().var(var));
            }
        }
        Some(Event {
            index: send.event,
            args: &args[..send.args.len()],
        })
    }

    /// Keeps an event for the expressions that read `_event` outside its transitions.
    #[inline]
    pub fn note_latest(&mut self, event: Event<'_>) {
        for (var, field) in &self.chart.event_vars {
            let value = match field {
                None => Value::text(&self.chart.events[event.index].name),
                Some(field) => event.field(self.chart, field),
            };
            let declared = &self.chart.vars[*var];
            self.assign(
                *var,
                declared.domain.accept(value).unwrap_or(declared.start),
            );
        }
    }

    fn remove_send(&mut self, slot: Offset) {
        let end = self.layout.sends.end;
        self.record.copy_within(slot + SIZE..end, slot);
        self.record.set_ticks(end - SIZE, NEVER);
        self.record.write(end - 4, [0; 4]);
    }
}
