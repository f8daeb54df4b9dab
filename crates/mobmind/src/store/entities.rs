//! Replacing entities wherever agents hold them.

use super::Store;
use crate::agent::Slots;
use crate::brain::{Brain, VarSlot};
use crate::chart::{Signal, Variable};
use crate::value::{Value, ValueType};

impl Store {
    /// Gives `map` each entity that an agent or a param holds, and stores what it returns.
    pub fn map_entities(&mut self, mut map: impl FnMut(u64) -> Option<u64>) {
        let mut changed = |old: &Value| {
            let old = old.as_entity()?;
            let new = map(old);
            (new != Some(old)).then(|| new.map_or(Value::None, Value::Entity))
        };
        let brain = self.brain().clone();
        let chart = brain.chart();
        // An entity is never refused in place of another.
        for (param, _) in chart
            .params
            .iter()
            .enumerate()
            .filter(|param| may_be_entity(param.1))
        {
            if let Some(new) = changed(&self.board.params.value(param)) {
                _ = self.board.set_param(param, new);
            }
            self.map_tuned(param, &mut changed);
        }
        for letter in self.mail_mut() {
            letter.value = changed(&letter.value).unwrap_or(letter.value);
        }
        for (var, _) in chart
            .vars
            .iter()
            .enumerate()
            .filter(|var| may_be_entity(var.1))
        {
            self.map_var(var, &mut changed);
        }
        let buffered = chart
            .buffers
            .iter()
            .map(|buffer| &chart.events[buffer.event]);
        let carries_entity = |signal: &Signal| signal.fields.iter().any(may_be_entity);
        if buffered.chain(&chart.tasks).any(carries_entity) {
            self.map_payloads(&brain, &mut changed);
        }
    }

    fn map_tuned(&mut self, param: usize, changed: &mut impl FnMut(&Value) -> Option<Value>) {
        if !self
            .board
            .tuning
            .as_ref()
            .is_some_and(|tuning| tuning.has_column(param))
        {
            return;
        }
        for row in 0..self.rows {
            let own = self
                .board
                .tuning
                .as_ref()
                .and_then(|tuning| tuning.param(row, param));
            if let Some(new) = own
                .filter(|_| self.header(row).is_alive())
                .and_then(|own| changed(&own.value))
            {
                _ = self.board.tune(row, param, Some(new));
            }
        }
    }

    fn map_var(&mut self, var: usize, changed: &mut impl FnMut(&Value) -> Option<Value>) {
        let VarSlot::Value(column) = self.brain().layout().vars[var] else {
            return;
        };
        let values = self.board.value_column(column);
        let rows = self.agents().map(|agent| agent.row());
        let changes: Vec<_> = rows
            .filter_map(|row| Some((row, changed(&values[row])?)))
            .collect();
        for (row, new) in changes {
            match new {
                Value::None => _ = self.board.set(row, var, new),
                // It is the same entity under another id, so its readings stand.
                _ => self.board.store(row, var, new),
            }
        }
    }

    /// In buffered events and in the arguments of running tasks.
    fn map_payloads(&mut self, brain: &Brain, changed: &mut impl FnMut(&Value) -> Option<Value>) {
        let (chart, layout) = (brain.chart(), brain.layout());
        let mut changes = Vec::new();
        for row in self.agents().map(|agent| agent.row()) {
            let agent = self.view(row);
            let mut visit = |base, signal: &Signal| {
                for (position, _) in signal
                    .fields
                    .iter()
                    .enumerate()
                    .filter(|field| may_be_entity(field.1))
                {
                    let new = changed(&agent.record.value(base, position));
                    changes.extend(new.map(|new| (row, base, position, new)));
                }
            };
            for (buffer, slots) in layout.buffers.iter().enumerate() {
                if agent.is_buffered(buffer) {
                    visit(slots.args, &chart.events[chart.buffers[buffer].event]);
                }
            }
            agent.active_steps().for_each(|step| {
                if let Some((task, _)) = agent.ticket_of(step) {
                    visit(layout.steps[step].items, &chart.tasks[task]);
                }
            });
        }
        for (row, base, position, new) in changes {
            self.open(row).1.set_value(base, position, new);
        }
    }
}

fn may_be_entity(variable: &Variable) -> bool {
    matches!(variable.kind(), ValueType::Entity | ValueType::Place)
}
