//! Comparing blocks of 64 agents at a time, with the instructions that this processor has.

mod portable;
#[cfg(target_arch = "x86_64")]
mod x86;

use std::fmt;

use crate::chart::expr::Comparison;

/// The agents in a block: one bit each in a `u64`.
pub(crate) const BLOCK: usize = 64;

pub(crate) type Block = [f32; BLOCK];

/// A set of vector instructions. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum VectorLevel {
    /// Plain Rust, for any processor.
    Portable,
    /// SSE2, which every x86-64 processor has.
    Sse2,
    /// AVX2.
    Avx2,
    /// AVX-512.
    Avx512,
}

impl VectorLevel {
    /// The levels that this processor has, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let all = [Self::Portable, Self::Sse2, Self::Avx2, Self::Avx512];
        all.into_iter()
            .filter(|&level| Kernels::of(level).is_some())
    }
}

impl fmt::Display for VectorLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Portable => "portable",
            Self::Sse2 => "sse2",
            Self::Avx2 => "avx2",
            Self::Avx512 => "avx512",
        })
    }
}

/// One level's routines. Those that take `live` clear the bits of the agents that fail.
#[derive(Debug)]
pub(crate) struct Kernels {
    pub level: VectorLevel,
    /// Compares each value of a column with one number.
    pub compare: fn(Comparison, column: &[Block], right: f32, live: &mut [u64]),
    pub compare_pairs: fn(Comparison, left: &Block, right: &Block) -> u64,
    /// Keeps the agents whose flag is `wanted`.
    pub flags: fn(column: &[[bool; BLOCK]], wanted: bool, live: &mut [u64]),
    /// Which times are not after `now`, and the least of the others.
    pub due: fn(times: &Block, now: f32) -> (u64, f32),
}

impl Kernels {
    pub fn of(level: VectorLevel) -> Option<&'static Self> {
        match level {
            VectorLevel::Portable => Some(&portable::KERNELS),
            #[cfg(target_arch = "x86_64")]
            _ => x86::detect(level),
            #[cfg(not(target_arch = "x86_64"))]
            _ => None,
        }
    }

    /// The widest that the processor has.
    pub fn preferred() -> &'static Self {
        VectorLevel::available()
            .last()
            .and_then(Self::of)
            .unwrap_or(&portable::KERNELS)
    }
}

/// Hints that these bytes will be read soon.
#[inline]
pub(crate) fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    {
        let (mut at, step) = (0, 64 / size_of::<T>());
        while let Some(item) = items.get(at) {
            x86::prefetch(item);
            at += step;
        }
        items.last().inspect(|item| x86::prefetch(*item));
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}

/// Expands `$body` once for each comparison, with `$name` a constant, to keep the choice out of
/// inner loops.
macro_rules! for_comparison {
    ($comparison:expr, $name:ident => $body:expr) => {
        for_comparison!(@ $comparison, $name => $body; Less LessOrEqual Greater GreaterOrEqual Equal NotEqual)
    };
    (@ $comparison:expr, $name:ident => $body:expr; $($variant:ident)*) => {
        match $comparison {
            $(Comparison::$variant => {
                const $name: Comparison = Comparison::$variant;
                $body
            })*
        }
    };
}
use for_comparison;
