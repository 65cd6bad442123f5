//! The kernels for x86-64.
//!
//! With AVX-512, pairs are counted without looking at which sites are legal for the one man: every
//! site's mask is cut by the other man's and counted, eight sites to a vector, and the one man's mask
//! then picks the lanes to add. No branch depends on the position.

use std::arch::x86_64::{
    __m512i, _mm512_add_epi64, _mm512_and_si512, _mm512_loadu_epi64, _mm512_mask_add_epi64,
    _mm512_popcnt_epi64, _mm512_reduce_add_epi64, _mm512_set1_epi64, _mm512_setzero_si512,
    _pext_u64,
};

use super::{Triples, direct, squeeze};

#[target_feature(enable = "popcnt,bmi1,bmi2")]
pub(super) fn squeeze(from: (&[u64], usize), keep: &[u64], kept: &[u16], to: (&mut [u64], usize)) {
    squeeze::squeeze(from, keep, kept, to, |word, keep| _pext_u64(word, keep));
}

#[target_feature(enable = "popcnt,bmi1,bmi2,avx512f,avx512bw,avx512dq,avx512vpopcntdq")]
pub(super) fn triples_avx512<const ROOM: usize>(men: &Triples<'_>) -> u64 {
    let mut lanes = [_mm512_setzero_si512(); 2];
    direct::for_each_first::<ROOM>(men, |pairs| {
        let words = pairs.ones.len();
        for index in pairs.start..words {
            let mut counts = [_mm512_setzero_si512(); 8];
            let add_word = |counts: &mut _, word: usize| {
                let masks = &pairs.plane[word * 64 * words + index * 64..][..64];
                add_peaceful(counts, masks, pairs.others[word]);
            };
            for word in if pairs.are_alike { index + 1 } else { 1 }..words {
                add_word(&mut counts, word);
            }
            // Within one word, like men are met in both orders. So all their pairs are counted twice.
            if pairs.are_alike {
                counts
                    .iter_mut()
                    .for_each(|count| *count = _mm512_add_epi64(*count, *count));
            }
            add_word(&mut counts, if pairs.are_alike { index } else { 0 });
            for (vector, legal) in pairs.ones[index].to_le_bytes().into_iter().enumerate() {
                let sum = &mut lanes[vector % 2];
                *sum = _mm512_mask_add_epi64(*sum, legal, *sum, counts[vector]);
            }
        }
    });
    let total = _mm512_reduce_add_epi64(_mm512_add_epi64(lanes[0], lanes[1])) as u64;
    total >> u32::from(men.second_is_like_third)
}

/// Adds to each of 64 lanes the members of `others` that its mask has.
#[inline]
#[target_feature(enable = "avx512f,avx512vpopcntdq")]
fn add_peaceful(counts: &mut [__m512i; 8], masks: &[u64], others: u64) {
    let others = _mm512_set1_epi64(others as i64);
    for (count, masks) in counts.iter_mut().zip(masks.as_chunks::<8>().0) {
        // SAFETY: `masks` is eight words, which is what the load reads, and it needs no alignment.
        let masks = unsafe { _mm512_loadu_epi64(masks.as_ptr().cast()) };
        *count = _mm512_add_epi64(*count, _mm512_popcnt_epi64(_mm512_and_si512(masks, others)));
    }
}
