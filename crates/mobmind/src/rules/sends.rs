//! SCXML's sends to the agent itself. The delayed ones wait in its record, soonest first.

use super::{Event, Run};
use crate::agent::Slots;
use crate::brain::{Layout, Offset};
use crate::chart::MAX_FIELDS;
use crate::error::Error;
use crate::time::NEVER;
use crate::value::Value;

const SIZE: usize = Layout::SEND_SIZE;

impl Run<'_> {
    pub(super) fn post(&mut self, index: usize) {
        let send = &self.chart.sends[index];
        if send.delay == 0 {
            return self.work.sent.push(Event::plain(send.event));
        }
        let slots = self.layout.sends.clone();
        let last = slots.end - SIZE;
        if self.record.ticks(last) != NEVER {
            let full = Error::TooManySends {
                agent: self.id,
                limit: slots.len() / SIZE,
            };
            self.work.fault.get_or_insert(full);
            return;
        }
        let deadline = self.now + send.delay;
        let is_later = |&slot: &Offset| !(NEVER + 1..=deadline).contains(&self.record.ticks(slot));
        let slot = slots.step_by(SIZE).find(is_later).unwrap_or(last);
        self.record.copy_within(slot..last, slot + SIZE);
        self.record.set_ticks(slot, deadline);
        self.record.write(slot + 8, (index as u32).to_le_bytes());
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
    pub(super) fn next_sent(&mut self) -> Option<Event<'static>> {
        let sent = self
            .work
            .sent
            .pop(&mut [Value::None; MAX_FIELDS])
            .map(|event| event.index);
        sent.map(Event::plain).or_else(|| {
            self.agent()
                .next_send()
                .filter(|&deadline| deadline <= self.now)?;
            let first = self.layout.sends.start;
            let send = &self.chart.sends[self.record.word(first + 8) as usize];
            self.remove_send(first);
            Some(Event::plain(send.event))
        })
    }

    fn remove_send(&mut self, slot: Offset) {
        let end = self.layout.sends.end;
        self.record.copy_within(slot + SIZE..end, slot);
        self.record.set_ticks(end - SIZE, NEVER);
        self.record.write(end - 4, [0; 4]);
    }
}
