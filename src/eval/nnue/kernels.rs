//! The network's arithmetic. Its last step is in AVX-512, AVX2, NEON and plain Rust, and all four give the same number.

use super::{Block, QA};

/// Adds to each of two blocks so many times a block of weights, for all rows. The compiler finds the vector instructions.
#[inline(always)]
pub fn add<'a>(mut sums: [Block; 2], rows: impl Iterator<Item = ([&'a Block; 2], i16)>) -> [Block; 2] {
    for (weights, times) in rows {
        sums[0].add(weights[0], times);
        sums[1].add(weights[1], times);
    }
    sums
}

/// The sum of each clipped sum's square times its weight. It wraps only past a lead of a thousand pawns.
#[inline(always)]
pub fn weigh(sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512bw") {
        // SAFETY: the processor has just been asked for AVX-512.
        return unsafe { avx512(sums, weights) };
    } else if crate::cpu::is_modern() {
        // SAFETY: a modern processor has AVX2.
        return unsafe { avx2(sums, weights) };
    }
    #[cfg(target_arch = "aarch64")]
    if std::arch::is_aarch64_feature_detected!("neon") {
        // SAFETY: the processor has just been asked for NEON.
        return unsafe { neon(sums, weights) };
    }
    scalar(sums, weights)
}

fn scalar(sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    let mut total = 0_i32;
    for side in 0..2 {
        for (sums, weights) in sums[side].iter().zip(weights[side]) {
            for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
                let clipped = sum.clamp(0, QA as i16);
                total = total.wrapping_add(i32::from(clipped * weight) * i32::from(clipped));
            }
        }
    }
    total
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx512bw")]
fn avx512(sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::*;

    // SAFETY: thirty-two `i16` are one vector, and the load needs no alignment.
    let load = |lanes: &[i16; 32]| unsafe { _mm512_loadu_si512(lanes.as_ptr().cast()) };
    let (zero, one) = (_mm512_setzero_si512(), _mm512_set1_epi16(QA as i16));
    let mut total = zero;
    for side in 0..2 {
        for (sums, weights) in sums[side].iter().zip(weights[side]) {
            for (sums, weights) in sums.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
                let clipped = _mm512_min_epi16(_mm512_max_epi16(load(sums), zero), one);
                total = _mm512_add_epi32(total, _mm512_madd_epi16(_mm512_mullo_epi16(clipped, load(weights)), clipped));
            }
        }
    }
    _mm512_reduce_add_epi32(total)
}

#[cfg(target_arch = "x86_64")]
#[inline]
#[target_feature(enable = "avx2")]
fn avx2(sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::x86_64::*;

    // SAFETY: sixteen `i16` are one vector, and the load needs no alignment.
    let load = |lanes: &[i16; 16]| unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) };
    let (zero, one) = (_mm256_setzero_si256(), _mm256_set1_epi16(QA as i16));
    let mut total = zero;
    for side in 0..2 {
        for (sums, weights) in sums[side].iter().zip(weights[side]) {
            for (sums, weights) in sums.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
                let clipped = _mm256_min_epi16(_mm256_max_epi16(load(sums), zero), one);
                total = _mm256_add_epi32(total, _mm256_madd_epi16(_mm256_mullo_epi16(clipped, load(weights)), clipped));
            }
        }
    }
    let half = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256::<1>(total));
    let quarter = _mm_add_epi32(half, _mm_unpackhi_epi64(half, half));
    _mm_cvtsi128_si32(quarter).wrapping_add(_mm_extract_epi32::<1>(quarter))
}

#[cfg(target_arch = "aarch64")]
#[inline]
#[target_feature(enable = "neon")]
fn neon(sums: [&[Block]; 2], weights: [&[Block]; 2]) -> i32 {
    use std::arch::aarch64::*;

    // SAFETY: eight `i16` are one vector.
    let load = |lanes: &[i16; 8]| unsafe { vld1q_s16(lanes.as_ptr()) };
    let (zero, one) = (vdupq_n_s16(0), vdupq_n_s16(QA as i16));
    let (mut low, mut high) = (vdupq_n_s32(0), vdupq_n_s32(0));
    for side in 0..2 {
        for (sums, weights) in sums[side].iter().zip(weights[side]) {
            for (sums, weights) in sums.0.as_chunks().0.iter().zip(weights.0.as_chunks().0) {
                let clipped = vminq_s16(vmaxq_s16(load(sums), zero), one);
                let weighted = vmulq_s16(clipped, load(weights));
                low = vmlal_s16(low, vget_low_s16(weighted), vget_low_s16(clipped));
                high = vmlal_high_s16(high, weighted, clipped);
            }
        }
    }
    vaddvq_s32(vaddq_s32(low, high))
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::super::{HEAVIEST_IN_HEAD, LANES, MOST_BLOCKS};
    use super::*;

    #[test]
    fn this_processor_s_kernels_equal_the_scalar_one() {
        let mut rng = StdRng::seed_from_u64(1);
        let mut row = |blocks, most: i16| -> Vec<Block> {
            (0..blocks).map(|_| Block(std::array::from_fn(|_| rng.random_range(-most..=most)))).collect()
        };
        for (most, blocks) in [40, 300, i16::MAX].repeat(100).into_iter().zip((1..=MOST_BLOCKS).cycle()) {
            let [ours, theirs, first, second] =
                [most, most, HEAVIEST_IN_HEAD, HEAVIEST_IN_HEAD].map(|most| row(blocks, most));
            let (sums, weights) = ([&ours[..], &theirs], [&first[..], &second]);
            assert_eq!(weigh(sums, weights), scalar(sums, weights));
            #[cfg(target_arch = "x86_64")]
            if crate::cpu::is_modern() {
                // SAFETY: a modern processor has AVX2.
                assert_eq!(unsafe { avx2(sums, weights) }, scalar(sums, weights));
            }
        }
        let (sums, weights) = ([Block([i16::MAX; LANES]); 2], [Block([-HEAVIEST_IN_HEAD; LANES]); 2]);
        assert_eq!(weigh([&sums; 2], [&weights; 2]), -4 * LANES as i32 * QA * QA * i32::from(HEAVIEST_IN_HEAD));
    }
}
