//! Sets of small numbers in slices of words, for sets whose width is known only at run time.

pub(crate) fn empty(bits: usize) -> Vec<u64> {
    vec![0; bits.div_ceil(64).max(1)]
}

#[inline]
pub(crate) fn contains(set: &[u64], bit: usize) -> bool {
    set[bit / 64] >> (bit % 64) & 1 != 0
}

#[inline]
pub(crate) fn insert(set: &mut [u64], bit: usize) {
    set[bit / 64] |= 1 << (bit % 64);
}

#[inline]
pub(crate) fn remove(set: &mut [u64], bit: usize) {
    set[bit / 64] &= !(1 << (bit % 64));
}

/// Always inlined, so that a kernel counts with its own instructions.
#[inline(always)]
pub(crate) fn len(set: &[u64]) -> usize {
    let mut len = 0;
    for word in set {
        len += word.count_ones() as usize;
    }
    len
}

#[inline]
pub(crate) fn first(set: &[u64]) -> Option<usize> {
    let index = set.iter().position(|&word| word != 0)?;
    Some(index * 64 + set[index].trailing_zeros() as usize)
}

/// The highest member below `limit`.
#[inline]
pub(crate) fn last_below(set: &[u64], limit: usize) -> Option<usize> {
    let top = limit.checked_sub(1)?;
    let mut index = top / 64;
    let mut word = set[index] & u64::MAX >> (63 - top % 64);
    while word == 0 {
        index = index.checked_sub(1)?;
        word = set[index];
    }
    Some(index * 64 + word.ilog2() as usize)
}

/// The bits of word `index` that stand for numbers below `limit`.
#[inline]
pub(crate) fn below(limit: usize, index: usize) -> u64 {
    let bits = limit.saturating_sub(index * 64).min(64);
    !u64::MAX.unbounded_shl(bits as u32)
}

#[inline]
pub(crate) fn of_word(word: u64) -> impl Iterator<Item = usize> {
    super::Bits::members(word)
}

/// The members, lowest first.
#[inline]
pub(crate) fn members(set: &[u64]) -> impl Iterator<Item = usize> {
    let words = set.iter().enumerate();
    words.flat_map(|(index, &word)| of_word(word).map(move |bit| index * 64 + bit))
}

/// The members from `start` on, renumbered from 0, as far as they fit.
#[inline]
pub(crate) fn window<const WORDS: usize>(set: &[u64], start: usize) -> [u64; WORDS] {
    let word = |index: usize| set.get(start / 64 + index).copied().unwrap_or(0);
    let shift = start as u32 % 64;
    std::array::from_fn(|index| word(index) >> shift | word(index + 1).unbounded_shl(64 - shift))
}

/// How many runs hold a member. Each pair is a word of members and the word that marks the last
/// number of each run.
///
/// With ones in every place but the ends, adding a member carries up to the end of its run:
///
/// ```text
/// ends      1 0 0 1 0 0 0 1 0
/// members   0 0 1 0 0 0 0 0 1
/// sum       1 0 0 0 1 1 1 1 0    two ends are set
/// ```
#[inline]
pub(crate) fn runs(words: impl Iterator<Item = (u64, u64)>) -> usize {
    // A loop, because a fold is not always inlined, and sweeps then take half as long again.
    let (mut runs, mut carry) = (0, false);
    for (members, ends) in words {
        let sum;
        (sum, carry) = (members & !ends).carrying_add(!ends, carry);
        runs += ((sum | members) & ends).count_ones() as usize;
    }
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(members: &[usize]) -> Vec<u64> {
        let mut set = empty(192);
        members.iter().for_each(|&bit| insert(&mut set, bit));
        set
    }

    #[test]
    fn a_run_may_span_words() {
        let ends = set(&[3, 130, 140, 191]);
        let occupied = |members| runs(set(members).into_iter().zip(ends.iter().copied()));
        assert_eq!(occupied(&[]), 0);
        assert_eq!(occupied(&[4, 5, 70, 130]), 1);
        assert_eq!(occupied(&[3, 63, 141]), 3);
    }

    #[test]
    fn windows_and_limits_cross_words() {
        let bits = set(&[1, 64, 130]);
        assert_eq!(window(&bits, 63), [2, 8, 0]);
        assert_eq!(window(&bits, 64), [1, 4]);
        let found = [0, 1, 64, 65, 192].map(|limit| last_below(&bits, limit));
        assert_eq!(found, [None, None, Some(1), Some(64), Some(130)]);
    }
}
