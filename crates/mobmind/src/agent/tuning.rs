//! What the host has set for single agents. A crowd has none of it until it is first used.

use super::clocks::Clocks;
use crate::brain::Param;
use crate::value::Symbol;

/// Each column is as long as the board was when it was last written. Rows past its end are plain.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tuning {
    /// By param.
    params: Vec<TunedParam>,
    pub clocks: Clocks,
    squads: Vec<Option<Symbol>>,
}

#[derive(Clone, Debug, Default)]
struct TunedParam {
    own: Vec<Option<Param>>,
    /// The same again, in a form that vectorises.
    is_set: Vec<bool>,
    numbers: Vec<f32>,
}

impl Tuning {
    #[inline]
    pub fn param(&self, row: usize, param: usize) -> Option<&Param> {
        self.params.get(param)?.own.get(row)?.as_ref()
    }

    /// Whether any agent has had this param tuned.
    #[inline]
    pub fn has_column(&self, param: usize) -> bool {
        self.params
            .get(param)
            .is_some_and(|column| !column.own.is_empty())
    }

    pub fn params_of(&self, row: usize) -> impl Iterator<Item = (usize, &Param)> {
        (0..self.params.len()).filter_map(move |param| Some((param, self.param(row, param)?)))
    }

    /// Puts their own numbers in place of a param's, for the agents from `first_row` on.
    #[inline]
    pub fn overlay(&self, param: usize, first_row: usize, numbers: &mut [f32]) {
        let Some(column) = self
            .params
            .get(param)
            .filter(|column| first_row < column.own.len())
        else {
            return;
        };
        let own = column.is_set[first_row..]
            .iter()
            .zip(&column.numbers[first_row..]);
        for (number, (&is_set, &own)) in numbers.iter_mut().zip(own) {
            *number = if is_set { own } else { *number };
        }
    }

    pub fn set_param(&mut self, (row, rows): (usize, usize), param: usize, own: Option<Param>) {
        if own.is_none() && self.param(row, param).is_none() {
            return;
        }
        self.params
            .resize_with(self.params.len().max(param + 1), TunedParam::default);
        let column = &mut self.params[param];
        column.own.resize(rows, None);
        column.is_set.resize(rows, false);
        column.numbers.resize(rows, 0.0);
        (column.own[row], column.is_set[row]) = (own, own.is_some());
        column.numbers[row] = own.map_or(0.0, |own| own.value.raw());
    }

    /// Whether agents may differ in how long anything takes.
    #[inline]
    pub fn affects_time(&self) -> bool {
        !self.clocks.is_empty() || !self.params.is_empty()
    }

    #[inline]
    pub fn squad(&self, row: usize) -> Option<Symbol> {
        *self.squads.get(row)?
    }

    pub fn set_squad(&mut self, (row, rows): (usize, usize), squad: Option<Symbol>) {
        if squad != self.squad(row) {
            self.squads.resize(rows, None);
            self.squads[row] = squad;
        }
    }

    /// Makes a row plain, but for how far its clock has come.
    pub fn clear_row(&mut self, place: (usize, usize)) {
        self.copy_row(place, &Self::default(), 0);
    }

    pub fn copy_row(&mut self, place: (usize, usize), from: &Self, from_row: usize) {
        for param in 0..self.params.len().max(from.params.len()) {
            self.set_param(place, param, from.param(from_row, param).copied());
        }
        self.clocks.set_scale(place, from.clocks.scale(from_row));
        self.set_squad(place, from.squad(from_row));
    }

    /// Like `clone_from`, reusing the buffers.
    pub fn copy_from(&mut self, from: &Self) {
        self.params
            .resize_with(from.params.len(), TunedParam::default);
        for (ours, theirs) in self.params.iter_mut().zip(&from.params) {
            ours.own.clone_from(&theirs.own);
            ours.is_set.clone_from(&theirs.is_set);
            ours.numbers.clone_from(&theirs.numbers);
        }
        self.clocks.copy_from(&from.clocks);
        self.squads.clone_from(&from.squads);
    }
}
