//! A row's stamp is a hash of its header, record and time scale, by which a body knows that its
//! tasks go on. It is kept until the row is written, so that most steps read no record.

use std::hash::Hasher;
use std::ops::Range;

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
            let (first_row, records) = (chunk.records.first_row, &mut chunk.records);
            records.stamps.resize(records.rows(), UNKNOWN);
            let stamps = &stamps[..stamps.len().min(records.rows())];
            let (groups, rest) = stamps.as_chunks::<GROUP>();
            let mut compare = |records: &mut Records, rows: Range<usize>| {
                for row in rows.filter(|&row| records.stamp(row, &self.board) != stamps[row]) {
                    visit(first_row + row);
                }
            };
            let mut next = 0;
            while let Some(equal) = (groups[next..]
                .iter()
                .zip(&records.stamps.as_chunks::<GROUP>().0[next..]))
            .position(|(one, other)| one.iter().zip(other).fold(0, |all, (a, b)| all | a ^ b) != 0)
            {
                next += equal + 1;
                compare(records, (next - 1) * GROUP..next * GROUP);
            }
            compare(records, stamps.len() - rest.len()..stamps.len());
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
