//! The kernels for x86-64, one module for each width of vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{BLOCK, Block, Kernels, VectorLevel, for_comparison};
use crate::chart::expr::Comparison;

/// The only way to reach a level's kernels, which is what makes calling them sound.
pub(super) fn detect(level: VectorLevel) -> Option<&'static Kernels> {
    let has_avx512 = || is_x86_feature_detected!("avx512f") && is_x86_feature_detected!("avx512bw");
    match level {
        VectorLevel::Sse2 => Some(&sse2::KERNELS),
        VectorLevel::Avx2 if is_x86_feature_detected!("avx2") => Some(&avx2::KERNELS),
        VectorLevel::Avx512 if has_avx512() => Some(&avx512::KERNELS),
        _ => None,
    }
}

#[inline]
pub(super) fn prefetch<T>(item: &T) {
    // SAFETY: every x86-64 processor has SSE, and a hint reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(item).cast()) }
}

/// The loops that all widths share, over a module's `splat`, `load`, `test`, `gather`,
/// `gather_flags` and `least_after`.
macro_rules! kernels {
    ($level:ident, $features:literal) => {
        pub(super) static KERNELS: Kernels = Kernels {
            level: VectorLevel::$level,
            // SAFETY: `detect` hands this table out only if the processor has the features.
            compare: |test, column, right, live| unsafe { compare(test, column, right, live) },
            // SAFETY: as above.
            compare_pairs: |test, left, right| unsafe { compare_pairs(test, left, right) },
            // SAFETY: as above.
            flags: |column, wanted, live| unsafe { flags(column, wanted, live) },
            // SAFETY: as above.
            due: |times, now| unsafe { due(times, now) },
        };

        #[target_feature(enable = $features)]
        fn compare(comparison: Comparison, column: &[Block], right: f32, live: &mut [u64]) {
            let right = splat(right);
            for_comparison!(comparison, TEST => {
                for (live, left) in live.iter_mut().zip(column) {
                    if *live != 0 {
                        *live &= gather(|part| test(TEST, load(left, part), right));
                    }
                }
            });
        }

        #[target_feature(enable = $features)]
        fn compare_pairs(comparison: Comparison, left: &Block, right: &Block) -> u64 {
            for_comparison!(comparison, TEST => {
                gather(|part| test(TEST, load(left, part), load(right, part)))
            })
        }

        #[target_feature(enable = $features)]
        fn flags(column: &[[bool; BLOCK]], wanted: bool, live: &mut [u64]) {
            let flip = if wanted { 0 } else { u64::MAX };
            for (live, flags) in live.iter_mut().zip(column) {
                *live &= gather_flags(flags) ^ flip;
            }
        }

        #[target_feature(enable = $features)]
        fn due(times: &Block, now: f32) -> (u64, f32) {
            let now = splat(now);
            let due = gather(|part| test(Comparison::LessOrEqual, load(times, part), now));
            (due, least_after(times, now))
        }
    };
}

mod sse2 {
    use super::*;

    kernels!(Sse2, "sse2");

    #[inline]
    #[target_feature(enable = "sse2")]
    fn splat(value: f32) -> __m128 {
        _mm_set1_ps(value)
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn load(block: &Block, part: usize) -> __m128 {
        // SAFETY: the array holds the four floats that are read, and need not be aligned.
        unsafe { _mm_loadu_ps(block.as_chunks::<4>().0[part].as_ptr()) }
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn test(comparison: Comparison, left: __m128, right: __m128) -> __m128i {
        _mm_castps_si128(match comparison {
            Comparison::Less => _mm_cmplt_ps(left, right),
            Comparison::LessOrEqual => _mm_cmple_ps(left, right),
            Comparison::Greater => _mm_cmpgt_ps(left, right),
            Comparison::GreaterOrEqual => _mm_cmpge_ps(left, right),
            Comparison::Equal => _mm_cmpeq_ps(left, right),
            Comparison::NotEqual => _mm_cmpneq_ps(left, right),
        })
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn gather(part: impl Fn(usize) -> __m128i) -> u64 {
        let mut bits = 0;
        for quarter in 0..4 {
            let low = _mm_packs_epi32(part(4 * quarter), part(4 * quarter + 1));
            let high = _mm_packs_epi32(part(4 * quarter + 2), part(4 * quarter + 3));
            bits |= (_mm_movemask_epi8(_mm_packs_epi16(low, high)) as u64) << (16 * quarter);
        }
        bits
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn gather_flags(flags: &[bool; BLOCK]) -> u64 {
        let mut bits = 0;
        for (quarter, sixteen) in flags.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: the array holds the sixteen bytes that are read, and need not be aligned.
            let bytes = unsafe { _mm_loadu_si128(sixteen.as_ptr().cast()) };
            bits |= (_mm_movemask_epi8(_mm_slli_epi16::<7>(bytes)) as u64) << (16 * quarter);
        }
        bits
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    fn least_after(times: &Block, now: __m128) -> f32 {
        let mut least = [splat(f32::INFINITY); 4];
        for part in 0..16 {
            // A time that is due becomes all ones, a NaN, for which `min` gives its second operand.
            let later = _mm_or_ps(load(times, part), _mm_cmple_ps(load(times, part), now));
            least[part % 4] = _mm_min_ps(later, least[part % 4]);
        }
        least_lane(_mm_min_ps(
            _mm_min_ps(least[0], least[1]),
            _mm_min_ps(least[2], least[3]),
        ))
    }

    #[inline]
    #[target_feature(enable = "sse2")]
    pub(super) fn least_lane(four: __m128) -> f32 {
        let two = _mm_min_ps(four, _mm_movehl_ps(four, four));
        _mm_cvtss_f32(_mm_min_ss(two, _mm_shuffle_ps::<1>(two, two)))
    }
}

mod avx2 {
    use super::*;

    kernels!(Avx2, "avx2");

    #[inline]
    #[target_feature(enable = "avx2")]
    fn splat(value: f32) -> __m256 {
        _mm256_set1_ps(value)
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn load(block: &Block, part: usize) -> __m256 {
        // SAFETY: the array holds the eight floats that are read, and need not be aligned.
        unsafe { _mm256_loadu_ps(block.as_chunks::<8>().0[part].as_ptr()) }
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn test(comparison: Comparison, left: __m256, right: __m256) -> __m256i {
        _mm256_castps_si256(match comparison {
            Comparison::Less => _mm256_cmp_ps::<_CMP_LT_OQ>(left, right),
            Comparison::LessOrEqual => _mm256_cmp_ps::<_CMP_LE_OQ>(left, right),
            Comparison::Greater => _mm256_cmp_ps::<_CMP_GT_OQ>(left, right),
            Comparison::GreaterOrEqual => _mm256_cmp_ps::<_CMP_GE_OQ>(left, right),
            Comparison::Equal => _mm256_cmp_ps::<_CMP_EQ_OQ>(left, right),
            Comparison::NotEqual => _mm256_cmp_ps::<_CMP_NEQ_UQ>(left, right),
        })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn gather(part: impl Fn(usize) -> __m256i) -> u64 {
        // Packing works within each half of a vector, which leaves groups of four out of order.
        let order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
        let mut bits = 0;
        for half in 0..2 {
            let low = _mm256_packs_epi32(part(4 * half), part(4 * half + 1));
            let high = _mm256_packs_epi32(part(4 * half + 2), part(4 * half + 3));
            let bytes = _mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), order);
            bits |= u64::from(_mm256_movemask_epi8(bytes) as u32) << (32 * half);
        }
        bits
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn gather_flags(flags: &[bool; BLOCK]) -> u64 {
        let mut bits = 0;
        for (half, thirty_two) in flags.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: the array holds the 32 bytes that are read, and need not be aligned.
            let bytes = unsafe { _mm256_loadu_si256(thirty_two.as_ptr().cast()) };
            let set = _mm256_movemask_epi8(_mm256_slli_epi16::<7>(bytes));
            bits |= u64::from(set as u32) << (32 * half);
        }
        bits
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    fn least_after(times: &Block, now: __m256) -> f32 {
        let mut least = [splat(f32::INFINITY); 2];
        for part in 0..8 {
            // A time that is due becomes all ones, a NaN, for which `min` gives its second operand.
            let due = _mm256_cmp_ps::<_CMP_LE_OQ>(load(times, part), now);
            least[part % 2] = _mm256_min_ps(_mm256_or_ps(load(times, part), due), least[part % 2]);
        }
        let eight = _mm256_min_ps(least[0], least[1]);
        let high = _mm256_extractf128_ps::<1>(eight);
        sse2::least_lane(_mm_min_ps(_mm256_castps256_ps128(eight), high))
    }
}

mod avx512 {
    use super::*;

    kernels!(Avx512, "avx512f,avx512bw");

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn splat(value: f32) -> __m512 {
        _mm512_set1_ps(value)
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn load(block: &Block, part: usize) -> __m512 {
        // SAFETY: the array holds the sixteen floats that are read, and need not be aligned.
        unsafe { _mm512_loadu_ps(block.as_chunks::<16>().0[part].as_ptr()) }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn test(comparison: Comparison, left: __m512, right: __m512) -> __mmask16 {
        match comparison {
            Comparison::Less => _mm512_cmp_ps_mask::<_CMP_LT_OQ>(left, right),
            Comparison::LessOrEqual => _mm512_cmp_ps_mask::<_CMP_LE_OQ>(left, right),
            Comparison::Greater => _mm512_cmp_ps_mask::<_CMP_GT_OQ>(left, right),
            Comparison::GreaterOrEqual => _mm512_cmp_ps_mask::<_CMP_GE_OQ>(left, right),
            Comparison::Equal => _mm512_cmp_ps_mask::<_CMP_EQ_OQ>(left, right),
            Comparison::NotEqual => _mm512_cmp_ps_mask::<_CMP_NEQ_UQ>(left, right),
        }
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn gather(part: impl Fn(usize) -> __mmask16) -> u64 {
        let mut bits = 0;
        for quarter in 0..4 {
            bits |= u64::from(part(quarter)) << (16 * quarter);
        }
        bits
    }

    #[inline]
    #[target_feature(enable = "avx512f,avx512bw")]
    fn gather_flags(flags: &[bool; BLOCK]) -> u64 {
        // SAFETY: the array holds the 64 bytes that are read, and need not be aligned.
        let bytes = unsafe { _mm512_loadu_si512(flags.as_ptr().cast()) };
        _mm512_test_epi8_mask(bytes, bytes)
    }

    #[inline]
    #[target_feature(enable = "avx512f")]
    fn least_after(times: &Block, now: __m512) -> f32 {
        let mut least = splat(f32::INFINITY);
        for part in 0..4 {
            let later = test(Comparison::Greater, load(times, part), now);
            least = _mm512_mask_min_ps(least, later, least, load(times, part));
        }
        _mm512_reduce_min_ps(least)
    }
}
