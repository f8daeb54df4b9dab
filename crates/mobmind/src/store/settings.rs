//! Changing params and clocks, on which the index and the records' size depend.

use super::Store;
use super::mask::CHUNK_ROWS;
use crate::error::Error;
use crate::fast_paths::FastPath;
use crate::time::Ticks;
use crate::value::Value;

impl Store {
    pub fn set_param(&mut self, param: usize, value: Value) -> Result<(), Error> {
        let is_change =
            self.board.checked_param(param, value)?.value != self.board.params.value(param);
        if is_change && self.board.params.is_timed(param) && self.living > 0 {
            self.set_keeps_runs(true);
        }
        self.board.set_param(param, value)?;
        if is_change && self.board.params.is_duration(param) {
            self.retime(param);
            self.shed_runs();
        }
        Ok(())
    }

    /// Makes the index follow a duration that has changed, by the next step.
    fn retime(&mut self, param: usize) {
        if FastPath::Retiming.is_on() {
            FastPath::Retiming.count(self.living);
            for chunk in &mut self.chunks {
                for &state in &self.program.waiting_for[param] {
                    chunk.index.wake_state(&self.program, state);
                }
            }
        } else {
            for row in 0..self.rows {
                if self.header(row).is_alive() {
                    self.index_row(row);
                }
            }
        }
    }

    pub fn tune(&mut self, row: usize, param: usize, value: Option<Value>) -> Result<(), Error> {
        value
            .map(|value| self.board.checked_param(param, value))
            .transpose()?;
        if self.board.params.is_timed(param) {
            self.set_keeps_runs(true);
        }
        self.board.tune(row, param, value)?;
        self.index_row(row);
        Ok(())
    }

    pub fn set_time_scale(&mut self, row: usize, scale: f32) -> Result<(), Error> {
        let records = &mut self.chunks[row / CHUNK_ROWS].records;
        records.forget_stamp(row % CHUNK_ROWS);
        self.board.set_time_scale(row, scale)
    }

    #[inline]
    pub fn keeps_runs(&self) -> bool {
        self.record_size > self.brain().layout().runs.start
    }

    pub fn set_keeps_runs(&mut self, keeps: bool) {
        let runs = &self.board.brain.layout().runs;
        let size = if keeps { runs.end } else { runs.start };
        if size != std::mem::replace(&mut self.record_size, size) {
            for chunk in &mut self.chunks {
                chunk.records.resize(size, &self.board, self.now);
            }
        }
    }

    /// Stops keeping runs, if no agent needs that.
    pub fn shed_runs(&mut self) {
        if self.keeps_runs()
            && self
                .agents()
                .all(|agent| self.view(agent.row()).is_regular())
        {
            self.set_keeps_runs(false);
        }
    }

    /// Moves the crowd's clock, forwards or back, and each agent's at its own rate.
    #[inline]
    pub fn move_clock(&mut self, length: Ticks) {
        self.now += length;
        self.board.last_step = length;
        if let Some(tuning) = &mut self.board.tuning {
            tuning.clocks.follow(self.now, length);
        }
    }

    /// Where an agent's clock stands, unless it is paused.
    #[inline]
    pub fn clock(&self, row: usize) -> Ticks {
        self.board.clock(row, self.now)
    }
}
