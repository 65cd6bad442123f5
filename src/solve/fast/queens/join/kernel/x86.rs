//! The kernels for x86-64. Both work on 256 bits; AVX-512 adds an instruction that counts bits.

use std::arch::x86_64::{
    __m256i, _mm256_add_epi8, _mm256_and_si256, _mm256_castsi256_pd, _mm256_cmpeq_epi64,
    _mm256_movemask_pd, _mm256_or_si256, _mm256_permutevar8x32_epi32, _mm256_popcnt_epi64,
    _mm256_sad_epu8, _mm256_set1_epi8, _mm256_set1_epi64x, _mm256_setzero_si256,
    _mm256_shuffle_epi8, _mm256_srli_epi16,
};
use std::mem::transmute;

use super::{Diagonals, Groups, Packing, Row, Sieve};

const LANES: usize = 4;

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn sift_avx2(
    sieve: &mut Sieve,
    block: &[Diagonals],
    others: &Groups,
    packing: &Packing,
) -> u64 {
    const ONES_IN_NIBBLE: [u64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];
    let table = vector([0, 1, 0, 1].map(|half| ONES_IN_NIBBLE[half]));
    let in_low_nibbles =
        |bytes| _mm256_shuffle_epi8(table, _mm256_and_si256(bytes, _mm256_set1_epi8(0xf)));
    sieve.count(block, others, packing, |row| {
        let (low, high) = (vector(row.0), _mm256_srli_epi16::<4>(vector(row.0)));
        let in_bytes = _mm256_add_epi8(in_low_nibbles(low), in_low_nibbles(high));
        Row(words(_mm256_sad_epu8(in_bytes, _mm256_setzero_si256())))
    })
}

#[target_feature(enable = "avx512vl,avx512vpopcntdq")]
pub(super) fn sift_avx512(
    sieve: &mut Sieve,
    block: &[Diagonals],
    others: &Groups,
    packing: &Packing,
) -> u64 {
    sieve.count(block, others, packing, |row| {
        Row(words(_mm256_popcnt_epi64(vector(row.0))))
    })
}

/// For each set of lanes, the 32-bit permutation that moves them to the front.
static TO_FRONT: [[u64; LANES]; 1 << LANES] = {
    let mut table = [[0; LANES]; 1 << LANES];
    let mut set = 0;
    while set < table.len() {
        let (mut rest, mut index) = (set, 0);
        while rest != 0 {
            let low = 2 * rest.trailing_zeros() as u64;
            table[set][index] = (low + 1) << 32 | low;
            (rest, index) = (rest & (rest - 1), index + 1);
        }
        set += 1;
    }
    table
};

#[target_feature(enable = "avx2,popcnt")]
pub(super) fn unite(one: &[Diagonals], other: &[Diagonals], halves: &mut [Diagonals]) -> usize {
    let (short, long) = if one.len() < other.len() {
        (one, other)
    } else {
        (other, one)
    };
    let Some(&last) = long.last_chunk::<LANES>() else {
        return super::unite_one_by_one(short, long, halves);
    };
    let mut len = 0;
    let mut unite_lanes = |fillings: [u64; LANES], lanes: usize| {
        let fillings = vector(fillings);
        for filling in short {
            let filling = _mm256_set1_epi64x(filling.cast_signed());
            let clashes = _mm256_and_si256(fillings, filling);
            let at_peace = _mm256_cmpeq_epi64(clashes, _mm256_setzero_si256());
            let kept = _mm256_movemask_pd(_mm256_castsi256_pd(at_peace)) as usize & lanes;
            let unions = _mm256_or_si256(fillings, filling);
            let packed = _mm256_permutevar8x32_epi32(unions, vector(TO_FRONT[kept]));
            halves[len..len + LANES].copy_from_slice(&words(packed));
            len += kept.count_ones() as usize;
        }
    };
    let (whole, rest) = long.as_chunks();
    for &fillings in whole {
        unite_lanes(fillings, 0b1111);
    }
    if !rest.is_empty() {
        unite_lanes(last, 0b1111_0000 >> rest.len() & 0b1111);
    }
    len
}

#[inline(always)]
fn vector(words: [u64; LANES]) -> __m256i {
    // SAFETY: any 32 bytes are valid as either type.
    unsafe { transmute(words) }
}

#[inline(always)]
fn words(vector: __m256i) -> [u64; LANES] {
    // SAFETY: any 32 bytes are valid as either type.
    unsafe { transmute(vector) }
}
