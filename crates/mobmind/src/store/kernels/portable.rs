//! The kernels in plain Rust, shaped so that the compiler can vectorise them.

use std::array;

use super::{BLOCK, Block, Kernels, VectorLevel, for_comparison};
use crate::chart::expr::Comparison;

pub(super) static KERNELS: Kernels = Kernels {
    level: VectorLevel::Portable,
    compare,
    compare_pairs,
    flags,
    due,
};

#[inline(always)]
fn pack(flags: &[bool; BLOCK]) -> u64 {
    // The product gathers the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    flags
        .as_chunks::<8>()
        .0
        .iter()
        .enumerate()
        .fold(0, |bits, (part, eight)| {
            bits | u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(GATHER) >> 56 << (8 * part)
        })
}

fn compare(comparison: Comparison, column: &[Block], right: f32, live: &mut [u64]) {
    for_comparison!(comparison, TEST => {
        for (live, left) in live.iter_mut().zip(column).filter(|(live, _)| **live != 0) {
            *live &= pack(&array::from_fn(|lane| TEST.holds(left[lane], right)));
        }
    });
}

fn compare_pairs(comparison: Comparison, left: &Block, right: &Block) -> u64 {
    for_comparison!(comparison, TEST => {
        pack(&array::from_fn(|lane| TEST.holds(left[lane], right[lane])))
    })
}

fn flags(column: &[[bool; BLOCK]], wanted: bool, live: &mut [u64]) {
    let flip = if wanted { 0 } else { u64::MAX };
    for (live, flags) in live.iter_mut().zip(column).filter(|(live, _)| **live != 0) {
        *live &= pack(flags) ^ flip;
    }
}

fn due(times: &Block, now: f32) -> (u64, f32) {
    let mut least = [f32::INFINITY; 8];
    for part in times.as_chunks::<8>().0 {
        for (least, &time) in least.iter_mut().zip(part) {
            let time = if time > now { time } else { f32::INFINITY };
            *least = if time < *least { time } else { *least };
        }
    }
    let due = pack(&array::from_fn(|lane| times[lane] <= now));
    (due, least.into_iter().fold(f32::INFINITY, f32::min))
}
