//! Listing the agents in a column of the index.

use std::slice;

use super::chunk::{Chunk, Records};
use super::index::Column;
use super::kernels::BLOCK;
use super::mask::bits;
use crate::ids::AgentId;

/// Games go through these on every frame, and nested `flat_map`s are slow in a `for` loop.
#[derive(Clone)]
pub(super) struct Members<'a> {
    chunks: slice::Iter<'a, Chunk>,
    column: Column,
    /// Of the chunk at hand.
    records: Option<&'a Records>,
    words: slice::Iter<'a, u64>,
    /// What is left of the block at hand, and the row after that block.
    word: u64,
    end: usize,
}

impl<'a> Members<'a> {
    #[inline]
    pub fn new(chunks: &'a [Chunk], column: Column) -> Self {
        Self {
            chunks: chunks.iter(),
            column,
            records: None,
            words: [].iter(),
            word: 0,
            end: 0,
        }
    }

    #[inline]
    fn next_block(&mut self) -> Option<()> {
        if self.words.len() == 0 {
            let Chunk { records, index } = self.chunks.next()?;
            (self.records, self.words, self.end) =
                (Some(records), index.column(self.column).iter(), 0);
        }
        (self.word, self.end) = (*self.words.next()?, self.end + BLOCK);
        Some(())
    }
}

impl Iterator for Members<'_> {
    type Item = AgentId;

    #[inline]
    fn next(&mut self) -> Option<AgentId> {
        while self.word == 0 {
            self.next_block()?;
        }
        let bit = bits(self.word).next()?;
        self.word &= self.word - 1;
        Some(self.records?.id(self.end - BLOCK + bit))
    }

    #[inline]
    fn fold<B, F: FnMut(B, AgentId) -> B>(mut self, mut folded: B, mut fold: F) -> B {
        loop {
            if let Some(records) = self.records {
                let first = self.end - BLOCK;
                for bit in bits(self.word) {
                    folded = fold(folded, records.id(first + bit));
                }
            }
            if self.next_block().is_none() {
                return folded;
            }
        }
    }
}
