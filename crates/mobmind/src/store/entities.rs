//! Replacing entities wherever agents hold them.

use super::Store;
use crate::agent::Slots;
use crate::value::{Value, ValueType};

impl Store {
    /// Gives `map` each entity that an agent or a param holds, and stores what it returns.
    pub fn map_entities(&mut self, map: &mut dyn FnMut(u64) -> Option<u64>) {
        let mut changed = |old: Value| {
            let new = map(old.as_entity()?).map_or(Value::None, Value::Entity);
            (new != old).then_some(new)
        };
        let brain = self.brain().clone();
        let (chart, layout) = (brain.chart(), brain.layout());
        let vars: Vec<usize> = (0..chart.vars.len())
            .filter(|&var| chart.vars[var].kind() == ValueType::Entity)
            .collect();
        // An entity is never refused in place of another.
        for param in 0..chart.params.len() {
            if let Some(new) = changed(self.board.params.value(param)) {
                _ = self.board.set_param(param, new);
            }
        }
        for letter in self.mail_mut() {
            letter.value = changed(letter.value).unwrap_or(letter.value);
        }
        for row in 0..self.rows {
            if !self.header(row).is_alive() {
                continue;
            }
            for &var in &vars {
                match changed(self.board.get(row, var)) {
                    Some(Value::None) => _ = self.board.set(row, var, Value::None),
                    // It is the same entity under another id, so its readings stand.
                    Some(new) => self.board.store(row, var, new),
                    None => {}
                }
            }
            for (param, old) in self.view(row).tuned_params().collect::<Vec<_>>() {
                if let Some(new) = changed(old) {
                    _ = self.board.tune(row, param.index(), Some(new));
                }
            }
            let buffered =
                (0..layout.buffers.len()).filter(|&buffer| self.view(row).is_buffered(buffer));
            let payloads = buffered.map(|buffer| {
                (
                    layout.buffers[buffer].args,
                    chart.events[chart.buffers[buffer].event].fields.len(),
                )
            });
            let agent = self.view(row);
            let args = agent.active_steps().filter_map(|step| {
                Some((
                    layout.steps[step].items,
                    chart.tasks[agent.ticket_of(step)?.0].fields.len(),
                ))
            });
            for (base, count) in payloads.chain(args).collect::<Vec<_>>() {
                let (_, record) = self.open(row);
                for position in 0..count {
                    if let Some(new) = changed(record.value(base, position)) {
                        record.set_value(base, position, new);
                    }
                }
            }
        }
    }
}
