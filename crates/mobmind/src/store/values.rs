//! Changing what the index depends on.

use super::Store;
use crate::error::Error;
use crate::value::Value;

impl Store {
    pub fn set_param(&mut self, param: usize, value: Value) -> Result<(), Error> {
        let is_change = self.board.params.value(param) != value;
        self.board.set_param(param, value)?;
        if is_change && self.board.params.is_duration(param) {
            for row in 0..self.rows {
                if self.header(row).is_alive() {
                    self.index_row(row);
                }
            }
        }
        Ok(())
    }
}
