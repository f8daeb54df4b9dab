//! Events: their payloads, the queue of raised ones, and the buffers that keep them.

use std::collections::VecDeque;

use super::{Run, Trigger};
use crate::agent::{Agent, Slots};
use crate::brain::{Brain, Key};
use crate::chart::{Chart, MAX_FIELDS};
use crate::error::Error;
use crate::ids::EventId;
use crate::time::NEVER;
use crate::value::Value;

/// An event with values for its first fields. The others have their defaults.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Event<'a> {
    pub index: usize,
    pub args: &'a [Value],
}

impl<'a> Event<'a> {
    pub fn plain(index: usize) -> Self {
        Self { index, args: &[] }
    }

    /// An event from the host, unless the brain does not know it.
    pub fn from_host(
        brain: &Brain,
        event: impl Key<EventId>,
        args: &'a [Value],
    ) -> Result<Option<Self>, Error> {
        event
            .try_find(brain)
            .map(|index| Self::checked(brain.chart(), index, args))
            .transpose()
    }

    pub fn checked(chart: &Chart, index: usize, args: &'a [Value]) -> Result<Self, Error> {
        let declared = &chart.events[index];
        if args.len() > declared.fields.len() {
            let (event, fields) = (declared.name.clone(), declared.fields.len());
            return Err(Error::TooManyValues { event, fields });
        }
        for (field, &value) in declared.fields.iter().zip(args) {
            field.accept_field(&declared.name, value)?;
        }
        Ok(Self { index, args })
    }

    pub fn field(self, chart: &Chart, name: &str) -> Value {
        let found = chart.events[self.index].field(name);
        found.map_or(Value::None, |(position, _)| self.arg(chart, position))
    }

    fn arg(self, chart: &Chart, position: usize) -> Value {
        let field = &chart.events[self.index].fields[position];
        let given = self
            .args
            .get(position)
            .and_then(|&value| field.domain.accept(value));
        given.unwrap_or(field.start)
    }
}

/// Events in the order of their arrival.
#[derive(Clone, Debug, Default)]
pub(super) struct Queue {
    /// Each with the number of its values.
    events: VecDeque<(usize, usize)>,
    args: VecDeque<Value>,
}

impl Queue {
    pub fn with_capacity(room: usize) -> Self {
        Self {
            events: VecDeque::with_capacity(room),
            args: VecDeque::with_capacity(room),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    #[inline]
    pub fn push(&mut self, event: Event<'_>) {
        self.events.push_back((event.index, event.args.len()));
        event.args.iter().for_each(|&arg| self.args.push_back(arg));
    }

    /// Takes the oldest. Its values go to `args`.
    #[inline]
    pub fn pop<'a>(&mut self, args: &'a mut [Value; MAX_FIELDS]) -> Option<Event<'a>> {
        let (index, count) = self.events.pop_front()?;
        for arg in &mut args[..count] {
            *arg = self.args.pop_front()?;
        }
        Some(Event {
            index,
            args: &args[..count],
        })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.events == other.events
            && self
                .args
                .iter()
                .zip(&other.args)
                .all(|(ours, theirs)| ours.is_same(*theirs))
    }

    pub fn clear(&mut self) {
        self.events.clear();
        self.args.clear();
    }
}

impl Agent<'_> {
    /// Whether a buffer keeps an event.
    #[inline]
    pub(crate) fn is_buffered(&self, buffer: usize) -> bool {
        self.record.ticks(self.layout().buffers[buffer].deadline) > self.now
    }
}

impl Run<'_> {
    /// Takes the transitions on a new event. A buffer keeps it if nothing uses it up.
    #[inline]
    pub(super) fn receive(&mut self, event: Event<'_>) {
        self.note_latest(event);
        let is_used = self.offer(event);
        let Some(&Some(buffer)) = self.layout.buffer_of.get(event.index) else {
            return;
        };
        let slots = self.layout.buffers[buffer];
        if is_used {
            return self.record.set_ticks(slots.deadline, NEVER);
        }
        let length = self.begin_wait(slots.wait);
        self.record.set_ticks(slots.deadline, self.now + length);
        for position in 0..self.chart.events[event.index].fields.len() {
            self.record
                .set_value(slots.args, position, event.arg(self.chart, position));
        }
    }

    /// Says whether it was taken, or lost to chance.
    #[inline]
    fn offer(&mut self, event: Event<'_>) -> bool {
        self.choose_and_take(Trigger::Event(event)) || self.work.choice.notes.is_unlucky
    }

    pub(super) fn offer_buffered(&mut self) {
        for (buffer, slots) in self.layout.buffers.iter().enumerate() {
            if !self.agent().is_buffered(buffer) || self.agent().is_finished() {
                continue;
            }
            let index = self.chart.buffers[buffer].event;
            let mut values = [Value::None; MAX_FIELDS];
            let args = &mut values[..self.chart.events[index].fields.len()];
            for (position, arg) in args.iter_mut().enumerate() {
                *arg = self.record.value(slots.args, position);
            }
            if self.offer(Event { index, args }) {
                self.record.set_ticks(slots.deadline, NEVER);
                self.settle();
            }
        }
    }
}
