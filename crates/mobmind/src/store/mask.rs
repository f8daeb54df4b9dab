//! Sets of the agents in a chunk.

use super::kernels::BLOCK;

/// The most blocks in a chunk, so that a `u64` can stand for a set of them.
pub(crate) const CHUNK_BLOCKS: usize = 64;

/// The most agents in a chunk. It is fixed, since the order of the log depends on it.
pub(crate) const CHUNK_ROWS: usize = CHUNK_BLOCKS * BLOCK;

/// Whether an agent is in a set that has a bit for each.
#[inline]
pub fn has(words: &[u64], row: usize) -> bool {
    words[row / BLOCK] >> (row % BLOCK) & 1 != 0
}

#[inline(always)]
pub fn add(set: &mut [u64], more: &[u64]) {
    set.iter_mut()
        .zip(more)
        .for_each(|(set, more)| *set |= more);
}

#[inline(always)]
pub fn remove(set: &mut [u64], unwanted: &[u64]) {
    set.iter_mut()
        .zip(unwanted)
        .for_each(|(set, unwanted)| *set &= !unwanted);
}

/// The positions of the set bits, lowest first.
#[inline]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        lowest
    })
}

/// Which of the words are not zero.
#[inline]
pub fn summary(words: &[u64]) -> u64 {
    let groups = words
        .chunks(8)
        .enumerate()
        .filter(|(_, group)| !is_empty(group));
    groups.fold(0, |summary, (position, group)| {
        let byte = group
            .iter()
            .rev()
            .fold(0, |byte, &word| byte << 1 | u64::from(word != 0));
        summary | byte << (8 * position)
    })
}

#[inline]
pub fn is_empty(words: &[u64]) -> bool {
    words.iter().fold(0, |all, word| all | word) == 0
}

/// Rows of a chunk, listed so that work on them runs as one plain loop.
#[derive(Clone, Debug, Default)]
pub(crate) struct RowList {
    rows: Vec<u16>,
    len: usize,
}

impl RowList {
    pub fn make_room(&mut self, rows: usize) {
        self.rows.resize(rows.min(CHUNK_ROWS) + 2, 0);
    }

    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// Adds the agents of one block. Most have one or two, which then costs no branch.
    #[inline]
    pub fn add(&mut self, block: usize, mut word: u64) {
        if word == u64::MAX {
            let all: [u16; BLOCK] = std::array::from_fn(|bit| (block * BLOCK + bit) as u16);
            self.rows[self.len..][..BLOCK].copy_from_slice(&all);
            self.len += BLOCK;
            return;
        }
        let mut len = self.len;
        loop {
            for row in &mut self.rows[len..len + 2] {
                *row = (block * BLOCK) as u16 + word.trailing_zeros() as u16;
                len += usize::from(word != 0);
                word &= word.wrapping_sub(1);
            }
            if word == 0 {
                break;
            }
        }
        self.len = len;
    }

    /// Lists exactly the agents of a mask.
    #[inline]
    pub fn fill(&mut self, words: &[u64]) {
        self.clear();
        if let [only] = *words {
            return self.add(0, only);
        }
        for block in bits(summary(words)) {
            self.add(block, words[block]);
        }
    }

    #[inline]
    pub fn as_slice(&self) -> &[u16] {
        &self.rows[..self.len]
    }

    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.as_slice().iter().map(|&row| usize::from(row))
    }
}
