//! What agents read besides their records: the brain, its params, and the variables' columns.

use std::sync::Arc;

use super::tuning::Tuning;
use crate::brain::{Brain, Param, Params, VarSlot};
use crate::error::Error;
use crate::time::{TICKS_PER_SECOND, Ticks};
use crate::value::{Symbol, Value, ValueType, VarType};

const MAX_TIME_SCALE: f32 = 1000.0;

/// The blackboards of a crowd, or with one row, of a single agent.
#[derive(Clone, Debug)]
pub(crate) struct Blackboard {
    pub brain: Brain,
    pub params: Arc<Params>,
    /// The columns, end to end, each `rows` long.
    numbers: Box<[f32]>,
    flags: Box<[bool]>,
    values: Box<[Value]>,
    pub rows: usize,
    /// The length of the last step, which "why not?" expects of the next. The rules never read it.
    pub last_step: Ticks,
    pub tuning: Option<Box<Tuning>>,
}

/// An assignment by a brain. It waits until the rules are done, so that threads can share a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub row: u32,
    pub var: u32,
    pub value: Value,
}

impl Write {
    /// Added to `var` for a shared variable of an agent without a squad. The call under way goes on
    /// reading the old value, as a squad's members do.
    pub const DEFERRED: u32 = 1 << 31;
}

impl Blackboard {
    /// Rows are blank until [`reset`](Self::reset).
    pub fn new(brain: &Brain, rows: usize) -> Self {
        let (mut numbers, mut flags, mut values) = (0, 0, 0);
        for slot in &brain.layout().vars {
            match slot {
                VarSlot::Number(_) | VarSlot::Int(_) => numbers += rows,
                VarSlot::Flag(_) => flags += rows,
                VarSlot::Value(_) => values += rows,
            }
        }
        Self {
            brain: brain.clone(),
            params: brain.default_params().clone(),
            numbers: vec![0.0; numbers].into(),
            flags: vec![false; flags].into(),
            values: vec![Value::None; values].into(),
            rows,
            last_step: TICKS_PER_SECOND / 60,
            tuning: None,
        }
    }

    pub fn grow(&mut self, rows: usize) {
        let (mut grown, tuning) = (Self::new(&self.brain, rows), self.tuning.take());
        grown.copy_values(self);
        *self = Self {
            tuning,
            last_step: self.last_step,
            ..grown
        };
    }

    #[inline]
    pub fn column<T: VarType>(&self, column: usize) -> &[T] {
        &T::choose(&self.numbers, &self.flags)[column * self.rows..][..self.rows]
    }

    #[inline]
    pub fn column_mut<T: VarType>(&mut self, column: usize) -> &mut [T] {
        &mut T::choose_mut(&mut self.numbers, &mut self.flags)[column * self.rows..][..self.rows]
    }

    /// One agent's value in a column.
    #[inline]
    pub fn cell<T: VarType>(&self, column: usize, row: usize) -> T {
        T::choose(&self.numbers, &self.flags)[column * self.rows + row]
    }

    #[inline]
    pub fn value_column(&self, column: usize) -> &[Value] {
        &self.values[column * self.rows..][..self.rows]
    }

    pub fn values_and_numbers(&mut self, values: usize, numbers: usize) -> (&[Value], &mut [f32]) {
        (
            &self.values[values * self.rows..][..self.rows],
            &mut self.numbers[numbers * self.rows..][..self.rows],
        )
    }

    #[inline(always)]
    pub fn get(&self, row: usize, var: usize) -> Value {
        match self.brain.layout().vars[var] {
            VarSlot::Number(column) => Value::Number(self.numbers[column * self.rows + row]),
            VarSlot::Int(column) => Value::Int(self.numbers[column * self.rows + row] as i64),
            VarSlot::Flag(column) => Value::Flag(self.flags[column * self.rows + row]),
            VarSlot::Value(column) => self.values[column * self.rows + row],
        }
    }

    /// The same as a number, without making a [`Value`] of it.
    #[inline]
    pub fn scalar(&self, row: usize, var: usize) -> f32 {
        match self.brain.layout().vars[var] {
            VarSlot::Number(column) | VarSlot::Int(column) => {
                self.numbers[column * self.rows + row]
            }
            VarSlot::Flag(column) => self.flags[column * self.rows + row].into(),
            VarSlot::Value(_) => 0.0,
        }
    }

    /// A write by the host.
    #[inline(always)]
    pub fn set(&mut self, row: usize, var: usize, value: Value) -> Result<(), Error> {
        match (self.brain.layout().vars[var], value) {
            (VarSlot::Number(column), Value::Number(number)) => {
                self.numbers[column * self.rows + row] = number
            }
            (VarSlot::Flag(column), Value::Flag(flag)) => {
                self.flags[column * self.rows + row] = flag
            }
            _ => return self.convert_and_set(row, var, value),
        }
        Ok(())
    }

    /// The column of a variable that takes any point, and has no readings for a new one to outdate.
    pub fn plain_points(&mut self, var: usize) -> Option<&mut [Value]> {
        let declared = &self.brain.chart().vars[var];
        let is_plain = declared.kind() == ValueType::Point && declared.readings.is_empty();
        match self.brain.layout().vars[var] {
            VarSlot::Value(column) if is_plain => {
                Some(&mut self.values[column * self.rows..][..self.rows])
            }
            _ => None,
        }
    }

    #[inline(never)]
    fn convert_and_set(&mut self, row: usize, var: usize, value: Value) -> Result<(), Error> {
        let value = self.brain.chart().vars[var].accept(value)?;
        if self.get(row, var) != value {
            for position in 0..self.brain.chart().vars[var].readings.len() {
                self.reset_var(row, self.brain.chart().vars[var].readings[position]);
            }
        }
        self.store(row, var, value);
        Ok(())
    }

    /// The value must be one that the variable can hold.
    #[inline]
    pub fn store(&mut self, row: usize, var: usize, value: Value) {
        match self.brain.layout().vars[var] {
            VarSlot::Number(column) | VarSlot::Int(column) => {
                self.numbers[column * self.rows + row] = value.raw()
            }
            VarSlot::Flag(column) => {
                self.flags[column * self.rows + row] = value == Value::Flag(true)
            }
            VarSlot::Value(column) => self.values[column * self.rows + row] = value,
        }
    }

    fn reset_var(&mut self, row: usize, var: usize) {
        self.store(row, var, self.brain.chart().vars[var].start);
    }

    /// Gives an agent's own variables their starting values.
    pub fn reset_vars(&mut self, row: usize) {
        for var in 0..self.brain.chart().vars.len() {
            if !self.brain.chart().vars[var].is_shared {
                self.reset_var(row, var);
            }
        }
    }

    /// Readies a row for a new agent.
    pub fn reset(&mut self, row: usize) {
        (0..self.brain.chart().vars.len()).for_each(|var| self.reset_var(row, var));
        self.clear_tuning(row);
    }

    pub fn clear_tuning(&mut self, row: usize) {
        if let Some(tuning) = &mut self.tuning {
            tuning.clear_row((row, self.rows));
        }
    }

    #[inline]
    pub fn commit(&mut self, writes: &mut Vec<Write>) {
        for write in writes.iter() {
            self.store(
                write.row as usize,
                (write.var & !Write::DEFERRED) as usize,
                write.value,
            );
        }
        writes.clear();
    }

    /// Both boards have the same brain.
    pub fn copy_row(&mut self, row: usize, from: &Self, from_row: usize) {
        for var in 0..from.brain.chart().vars.len() {
            self.store(row, var, from.get(from_row, var));
        }
        match &from.tuning {
            Some(theirs) => {
                self.tuning
                    .get_or_insert_default()
                    .copy_row((row, self.rows), theirs, from_row)
            }
            None => self.clear_tuning(row),
        }
    }

    /// Takes all of a board of the same brain, with no more rows than this.
    pub fn copy_values(&mut self, from: &Self) {
        self.params.clone_from(&from.params);
        copy_columns(&from.numbers, from.rows, &mut self.numbers, self.rows);
        copy_columns(&from.flags, from.rows, &mut self.flags, self.rows);
        copy_columns(&from.values, from.rows, &mut self.values, self.rows);
        match &from.tuning {
            Some(theirs) => self.tuning.get_or_insert_default().copy_from(theirs),
            None => self.tuning = None,
        }
    }

    /// A param as one agent has it.
    #[inline]
    pub fn param(&self, row: usize, param: usize) -> &Param {
        let own = self
            .tuning
            .as_ref()
            .and_then(|tuning| tuning.param(row, param));
        own.unwrap_or_else(|| self.params.get(param))
    }

    /// Whether an agent that moves here gets another length for an `at` or an `every`.
    pub fn params_differ_in_timing(&self, agent: &super::Agent<'_>) -> bool {
        let (ours, theirs) = (&self.params, &agent.board.params);
        let differs = |param| ours.is_timed(param) && ours.value(param) != theirs.value(param);
        !Arc::ptr_eq(ours, theirs) && (0..self.brain.chart().params.len()).any(differs)
    }

    pub fn checked_param(&self, param: usize, value: Value) -> Result<Param, Error> {
        self.params.with_value(self.brain.chart(), param, value)
    }

    pub fn set_param(&mut self, param: usize, value: Value) -> Result<(), Error> {
        let checked = self.checked_param(param, value)?;
        Arc::make_mut(&mut self.params).set(param, checked);
        Ok(())
    }

    /// Gives one agent its own value of a param, or takes that away.
    pub fn tune(&mut self, row: usize, param: usize, value: Option<Value>) -> Result<(), Error> {
        let own = value
            .map(|value| self.checked_param(param, value))
            .transpose()?;
        if own.is_some() || self.tuning.is_some() {
            self.tuning
                .get_or_insert_default()
                .set_param((row, self.rows), param, own);
        }
        Ok(())
    }

    pub fn check_time_scale(scale: f32) -> Result<(), Error> {
        (0.0..=MAX_TIME_SCALE)
            .contains(&scale)
            .then_some(())
            .ok_or(Error::BadTimeScale(scale))
    }

    pub fn set_time_scale(&mut self, row: usize, scale: f32) -> Result<(), Error> {
        Self::check_time_scale(scale)?;
        if scale != 1.0 || self.tuning.is_some() {
            self.tuning
                .get_or_insert_default()
                .clocks
                .set_scale((row, self.rows), scale);
        }
        Ok(())
    }

    pub fn set_squad(&mut self, row: usize, squad: Option<Symbol>) {
        if squad.is_some() || self.tuning.is_some() {
            self.tuning
                .get_or_insert_default()
                .set_squad((row, self.rows), squad);
        }
    }

    /// Whether agents may differ in their params or clocks.
    #[inline]
    pub fn is_tuned(&self) -> bool {
        self.tuning
            .as_ref()
            .is_some_and(|tuning| tuning.affects_time())
    }

    /// Whether some agent's clock may differ from the crowd's.
    #[inline]
    pub fn has_clocks(&self) -> bool {
        self.tuning
            .as_ref()
            .is_some_and(|tuning| !tuning.clocks.is_empty())
    }

    /// An agent's own clock, when the crowd's is at `now`.
    #[inline]
    pub fn clock(&self, row: usize, now: Ticks) -> Ticks {
        self.tuning
            .as_ref()
            .map_or(now, |tuning| now + tuning.clocks.lead(row))
    }

    #[inline]
    pub fn time_scale(&self, row: usize) -> f32 {
        (self.tuning.as_ref()).map_or(1.0, |tuning| tuning.clocks.scale(row))
    }

    /// How long a step is on an agent's own clock.
    #[inline]
    pub fn scaled(&self, row: usize, length: Ticks) -> Ticks {
        self.tuning
            .as_ref()
            .map_or(length, |tuning| tuning.clocks.scaled(row, length))
    }
}

fn copy_columns<T: Copy>(from: &[T], from_rows: usize, to: &mut [T], to_rows: usize) {
    for (from, to) in from
        .chunks(from_rows.max(1))
        .zip(to.chunks_mut(to_rows.max(1)))
    {
        to[..from.len()].copy_from_slice(from);
    }
}
