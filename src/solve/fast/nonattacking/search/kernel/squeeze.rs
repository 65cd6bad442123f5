//! Renumbers masks, leaving out the sites that are no longer legal.

use crate::solve::common::bits;

/// Copies the masks `kept` of `from` to `to`, each with only the bits of `keep`. Both come with the
/// distance from one word of a mask to the next.
#[inline(always)]
pub(super) fn squeeze(
    (from, from_stride): (&[u64], usize),
    keep: &[u64],
    kept: &[u16],
    (to, to_stride): (&mut [u64], usize),
    extract: impl Fn(u64, u64) -> u64,
) {
    to.fill(0);
    let mut filled = 0;
    for (source, &keep) in from
        .chunks(from_stride)
        .zip(keep)
        .filter(|&(_, &keep)| keep != 0)
    {
        let (low, high) = to[filled / 64 * to_stride..].split_at_mut(to_stride);
        let shift = filled % 64;
        let packed = kept
            .iter()
            .map(|&site| extract(source[usize::from(site)], keep));
        filled += keep.count_ones() as usize;
        if shift + keep.count_ones() as usize <= 64 {
            low.iter_mut()
                .zip(packed)
                .for_each(|(low, bits)| *low |= bits << shift);
        } else {
            for ((low, high), bits) in low.iter_mut().zip(high).zip(packed) {
                *low |= bits << shift;
                *high = bits >> (64 - shift);
            }
        }
    }
}

/// The bits of `word` that `keep` has, moved together.
pub(super) fn extract(word: u64, keep: u64) -> u64 {
    let places = bits::of_word(keep).enumerate();
    places.fold(0, |packed, (place, bit)| {
        packed | (word >> bit & 1) << place
    })
}
