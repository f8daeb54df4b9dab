//! A row's stamp is a hash of its header, record and time scale, by which a body knows that its
//! tasks go on. It is kept until the row is written, so that most steps read no record.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::Store;
use super::chunk::Records;
use super::mask::CHUNK_ROWS;
use crate::agent::Blackboard;

/// No row's stamp.
pub(super) const UNKNOWN: u64 = 0;

impl Store {
    #[inline(always)]
    pub fn stamp(&mut self, row: usize) -> u64 {
        let records = &mut self.chunks[row / CHUNK_ROWS].records;
        records.stamp(row % CHUNK_ROWS, &self.board)
    }

    /// Visits the rows whose stamps are not these. A row that the store lacks is among them.
    pub fn find_changes(&mut self, stamps: &[u64], mut visit: impl FnMut(usize)) {
        const GROUP: usize = 8;
        let mut compared = 0;
        for (chunk, stamps) in self.chunks.iter_mut().zip(stamps.chunks(CHUNK_ROWS)) {
            let records = &mut chunk.records;
            records.stamps.resize(records.rows(), UNKNOWN);
            let stamps = &stamps[..stamps.len().min(records.rows())];
            for (group, stamps) in stamps.chunks(GROUP).enumerate() {
                let first = group * GROUP;
                let pairs = stamps.iter().zip(&records.stamps[first..]);
                if stamps.len() == GROUP && pairs.fold(0, |all, (a, b)| all | a ^ b) == 0 {
                    continue;
                }
                for (row, &stamp) in (first..).zip(stamps) {
                    if records.stamp(row, &self.board) != stamp {
                        visit(records.first_row + row);
                    }
                }
            }
            compared += stamps.len();
        }
        (compared..stamps.len()).for_each(visit);
    }
}

impl Records {
    #[inline(always)]
    fn stamp(&mut self, row: usize, board: &Blackboard) -> u64 {
        match self.stamps.get(row) {
            Some(&stamp) if stamp != UNKNOWN => {
                debug_assert_eq!(stamp, self.hash(row, board), "a write kept its stamp");
                stamp
            }
            _ => self.restamp(row, board),
        }
    }

    #[inline(never)]
    fn restamp(&mut self, row: usize, board: &Blackboard) -> u64 {
        self.stamps.resize(self.rows(), UNKNOWN);
        self.stamps[row] = self.hash(row, board);
        self.stamps[row]
    }

    fn hash(&self, row: usize, board: &Blackboard) -> u64 {
        let mut hasher = FxHasher::default();
        hasher.write(self.whole(row));
        hasher.write_u32(board.time_scale(self.first_row + row).to_bits());
        hasher.finish().max(UNKNOWN + 1)
    }
}
