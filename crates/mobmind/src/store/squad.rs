//! What a squad reads and writes in a store.

use super::Store;
use crate::error::Error;
use crate::ids::AgentId;
use crate::rules::Letter;
use crate::value::Symbol;

impl Store {
    /// The agents that ask for a token, have been answered, or hold one.
    pub fn claimants(&self) -> impl Iterator<Item = AgentId> {
        self.program
            .claiming
            .into_iter()
            .flat_map(|column| self.members(column))
    }

    pub fn mail(&self) -> &[Letter] {
        &self.worker.work.mail
    }

    pub fn mail_mut(&mut self) -> &mut Vec<Letter> {
        &mut self.worker.work.mail
    }

    pub fn set_squad(&mut self, row: usize, squad: Option<Symbol>) -> Result<(), Error> {
        if self.view(row).squad_symbol() == squad {
            return Ok(());
        }
        self.board.set_squad(row, squad);
        self.call(row, |run| run.forfeit(None))
    }

    /// Which steps have begun since this was last asked. Only then does it start to note them.
    pub fn take_begun_steps(&mut self) -> Vec<bool> {
        std::mem::replace(
            &mut self.worker.work.begun,
            vec![false; self.board.brain.chart().steps.len()],
        )
    }
}
