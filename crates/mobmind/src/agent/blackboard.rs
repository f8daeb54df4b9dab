//! What agents read besides their records: the brain, its params, and the variables' columns.

use std::sync::Arc;

use crate::brain::{Brain, Params, VarSlot};
use crate::error::Error;
use crate::value::{Value, VarType};

/// The blackboards of a crowd, or with one row, of a single agent.
#[derive(Clone, Debug)]
pub(crate) struct Blackboard {
    pub brain: Brain,
    pub params: Arc<Params>,
    /// The columns, end to end, each `rows` long.
    pub numbers: Box<[f32]>,
    pub flags: Box<[bool]>,
    pub rows: usize,
}

/// An assignment by a brain. It waits until the rules are done, so that threads can share a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Write {
    pub row: u32,
    pub var: u32,
    pub raw: f32,
}

impl Blackboard {
    /// Rows are blank until [`reset`](Self::reset).
    pub fn new(brain: &Brain, rows: usize) -> Self {
        let vars = &brain.chart().vars;
        let flags = vars.iter().filter(|var| var.start.is_flag()).count();
        Self {
            brain: brain.clone(),
            params: brain.default_params().clone(),
            numbers: vec![0.0; (vars.len() - flags) * rows].into(),
            flags: vec![false; flags * rows].into(),
            rows,
        }
    }

    pub fn grow(&mut self, rows: usize) {
        let mut grown = Self {
            params: self.params.clone(),
            ..Self::new(&self.brain, rows)
        };
        copy_columns(&self.numbers, self.rows, &mut grown.numbers, rows);
        copy_columns(&self.flags, self.rows, &mut grown.flags, rows);
        *self = grown;
    }

    #[inline]
    pub fn column<T: VarType>(&self, column: usize) -> &[T] {
        &T::choose(&self.numbers, &self.flags)[column * self.rows..][..self.rows]
    }

    #[inline]
    pub fn column_mut<T: VarType>(&mut self, column: usize) -> &mut [T] {
        &mut T::choose_mut(&mut self.numbers, &mut self.flags)[column * self.rows..][..self.rows]
    }

    #[inline]
    pub fn get(&self, row: usize, var: usize) -> Value {
        match self.brain.layout().vars[var] {
            VarSlot::Number(column) => Value::Number(self.numbers[column * self.rows + row]),
            VarSlot::Flag(column) => Value::Flag(self.flags[column * self.rows + row]),
        }
    }

    #[inline]
    pub fn set(&mut self, row: usize, var: usize, value: Value) -> Result<(), Error> {
        self.check_type(var, value)?;
        self.store(row, var, value.raw());
        Ok(())
    }

    #[inline]
    pub fn check_type(&self, var: usize, value: Value) -> Result<(), Error> {
        let is_flag = matches!(self.brain.layout().vars[var], VarSlot::Flag(_));
        if value.is_flag() == is_flag {
            Ok(())
        } else {
            Err(self.brain.wrong_var_type(var))
        }
    }

    #[inline]
    pub fn store(&mut self, row: usize, var: usize, raw: f32) {
        match self.brain.layout().vars[var] {
            VarSlot::Number(column) => self.numbers[column * self.rows + row] = raw,
            VarSlot::Flag(column) => self.flags[column * self.rows + row] = raw != 0.0,
        }
    }

    /// Gives a row's variables their starting values.
    pub fn reset(&mut self, row: usize) {
        for var in 0..self.brain.chart().vars.len() {
            self.store(row, var, self.brain.chart().vars[var].start.raw());
        }
    }

    #[inline]
    pub fn commit(&mut self, writes: &mut Vec<Write>) {
        for write in writes.iter() {
            self.store(write.row as usize, write.var as usize, write.raw);
        }
        writes.clear();
    }

    /// Both boards have the same brain.
    pub fn copy_row(&mut self, row: usize, from: &Self, from_row: usize) {
        for var in 0..from.brain.chart().vars.len() {
            self.store(row, var, from.get(from_row, var).raw());
        }
    }

    /// Takes the params and variables of a board of the same brain, with no more rows than this.
    pub fn copy_values(&mut self, from: &Self) {
        self.params.clone_from(&from.params);
        copy_columns(&from.numbers, from.rows, &mut self.numbers, self.rows);
        copy_columns(&from.flags, from.rows, &mut self.flags, self.rows);
    }

    pub fn set_param(&mut self, param: usize, value: Value) -> Result<(), Error> {
        Arc::make_mut(&mut self.params).set(self.brain.chart(), param, value)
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
