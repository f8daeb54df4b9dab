//! A squad's shared variables.

use super::Squads;
use crate::crowd::Crowd;
use crate::error::NameKind;
use crate::rules::{Letter, Subject};
use crate::value::{Symbol, Value, ValueType};

impl Squads {
    /// A shared variable, once an update has seen a member that has it.
    pub fn get(&self, squad: &str, var: &str) -> Option<Value> {
        self.values
            .get(&(Symbol::new(squad), Symbol::new(var)))
            .copied()
    }

    /// Stores a shared variable. Members that can hold the value get it at the next update.
    pub fn set(&mut self, squad: &str, var: &str, value: impl Into<Value>) {
        self.values
            .insert((Symbol::new(squad), Symbol::new(var)), value.into());
    }

    /// Replaces entities in shared variables, as [`Crowd::map_entities`] does in a crowd.
    pub fn map_entities(&mut self, mut map: impl FnMut(u64) -> Option<u64>) {
        for value in self.values.values_mut() {
            if let Value::Entity(id) = *value {
                *value = map(id).map_or(Value::None, Value::Entity);
            }
        }
    }

    pub(super) fn apply_writes(&mut self, mail: &[(usize, Letter)], crowds: &[&mut Crowd]) {
        for &(
            crowd,
            Letter {
                sender,
                squad,
                subject,
                name,
                value,
            },
        ) in mail
        {
            let Subject::Write(operator) = subject else {
                continue;
            };
            let (store, brain) = (&crowds[crowd].store, crowds[crowd].brain());
            let Some(var) = brain.names().exactly(NameKind::Variable, name.as_str()) else {
                continue;
            };
            let declared = &brain.chart().vars[var];
            let first = store
                .agent(sender)
                .map_or(declared.start, |sender| sender.var(var));
            let own = self.values.entry((squad, name)).or_insert(first);
            *own = match operator {
                None => value,
                Some(operator) => {
                    let kind = if declared.kind() == ValueType::Int {
                        ValueType::Int
                    } else {
                        ValueType::Number
                    };
                    kind.cast(operator.apply(own.raw(), value.raw()).into())
                }
            };
        }
    }

    /// A variable that the squad has not had yet starts as its first member has it.
    pub(super) fn hand_out(&mut self, crowd: &mut Crowd) {
        let (brain, store) = (crowd.brain().clone(), &mut crowd.store);
        for (var, declared) in brain
            .chart()
            .vars
            .iter()
            .enumerate()
            .filter(|(_, var)| var.is_shared)
        {
            let name = Symbol::new(&declared.name);
            // Squad mates are mostly neighbours.
            let mut last = None;
            for row in 0..store.rows {
                let squad = store
                    .board
                    .tuning
                    .as_ref()
                    .and_then(|tuning| tuning.squad(row));
                let Some(squad) = squad.filter(|_| store.header(row).is_alive()) else {
                    continue;
                };
                let copy = store.board.get(row, var);
                let value = match last {
                    Some((same, value)) if same == squad => value,
                    _ => *self.values.entry((squad, name)).or_insert(copy),
                };
                last = Some((squad, value));
                if copy != value {
                    // Brains may disagree on its type, and then keep what they have.
                    _ = store.board.set(row, var, value);
                }
            }
        }
    }
}
