//! Counts the pairs of halves that share no diagonal, 256 pairs at a time.
//!
//! A block of halves is transposed, so that a [`Row`] has one bit for each of them. For every value of
//! every byte, a table holds the row of the halves that avoid those diagonals. A half from the other list
//! then finds all its partners in the block by an AND of one row for each byte.
//!
//! Both lists are sorted by key, so the halves of a block have some diagonals in common. Only the keys that
//! avoid those are visited, and one whose row is empty all the same has its whole group skipped.
//!
//! This is plain Rust that the compiler vectorises, once inlined into a kernel's entry point. It has
//! loops where folds would do, because a fold that is not inlined loses the kernel's instructions.

use super::packing::{BYTES, Diagonals, Groups, Packing};
use crate::solve::tuning::queens::{FEW_HALVES, FEW_PAIRS};

/// A row is one vector of AVX2.
const WORDS: usize = 4;
const BITS: usize = Diagonals::BITS as usize;
/// The halves in a block.
pub(super) const BLOCK: usize = WORDS * BITS;

/// Half `i` of a block is bit `i / WORDS` of word `i % WORDS`.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Row(pub(super) [u64; WORDS]);

impl Row {
    /// How many bits each word has set.
    #[inline(always)]
    pub(super) fn count_ones(self) -> Self {
        self.zip(self, |word, _| word.count_ones().into())
    }

    #[inline(always)]
    fn zip(self, other: Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([
            operation(a, e),
            operation(b, f),
            operation(c, g),
            operation(d, h),
        ])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |one, other| one & other)
    }
}

#[derive(Default)]
pub(super) struct Sieve {
    /// One for each byte. A tiny board never needs them.
    tables: Vec<[Row; 256]>,
}

impl Sieve {
    /// How many pairs of a half from `block` and one from `others` share no diagonal.
    /// `count_ones` is the kernel's form of [`Row::count_ones`].
    #[inline(always)]
    pub(super) fn count(
        &mut self,
        block: &[Diagonals],
        others: &Groups,
        packing: &Packing,
        count_ones: impl Fn(Row) -> Row,
    ) -> u64 {
        if block.len() <= FEW_HALVES || block.len() * others.total_len() <= FEW_PAIRS {
            let mut pairs = 0;
            for &half in block {
                for &other in others.values() {
                    pairs += u64::from(half & other == 0);
                }
            }
            return pairs;
        }
        self.tabulate(block, packing);
        let keys = packing.key(!block.iter().fold(u64::MAX, |common, half| common & half));
        match packing.bytes_below_key {
            4 => self.sift::<4>(others, keys, count_ones),
            5 => self.sift::<5>(others, keys, count_ones),
            6 => self.sift::<6>(others, keys, count_ones),
            7 => self.sift::<7>(others, keys, count_ones),
            _ => self.sift::<BYTES>(others, keys, count_ones),
        }
    }

    #[inline(always)]
    fn tabulate(&mut self, block: &[Diagonals], packing: &Packing) {
        if self.tables.is_empty() {
            self.tables.resize(BYTES, [Row::default(); 256]);
        }
        let users = transposed(block);
        let mut whole_block = Row::default();
        for (index, word) in whole_block.0.iter_mut().enumerate() {
            let halves = (block.len() + WORDS - 1 - index) / WORDS;
            *word = u64::MAX.unbounded_shr((BITS - halves) as u32);
        }
        for (byte, table) in self.tables.iter_mut().enumerate() {
            table[0] = whole_block;
            for bit in 0..packing.widths[byte] {
                let (without_bit, with_bit) = table.split_at_mut(1 << bit);
                for (row, shorter) in with_bit.iter_mut().zip(without_bit) {
                    *row = shorter.zip(users[8 * byte + bit], |kept, users| kept & !users);
                }
            }
        }
    }

    #[inline(always)]
    fn sift<const BELOW_KEY: usize>(
        &self,
        others: &Groups,
        keys: usize,
        count_ones: impl Fn(Row) -> Row,
    ) -> u64 {
        let tables = &self.tables[..BYTES];
        let row =
            |half: &Diagonals, byte: usize| tables[byte][usize::from(half.to_le_bytes()[byte])];
        let mut pairs = Row::default();
        let next_subset = |&key: &usize| (key != keys).then(|| key.wrapping_sub(keys) & keys);
        for key in std::iter::successors(Some(0), next_subset) {
            let group = &others[key];
            let Some(first) = group.first() else { continue };
            let mut fit_key = tables[0][0];
            for byte in BELOW_KEY..BYTES.min(BELOW_KEY + 2) {
                fit_key = fit_key.and(row(first, byte));
            }
            if fit_key.0 == [0; WORDS] {
                continue;
            }
            for half in group {
                let mut fit = fit_key;
                for byte in 0..BELOW_KEY {
                    fit = fit.and(row(half, byte));
                }
                pairs = pairs.zip(count_ones(fit), |pairs, more| pairs + more);
            }
        }
        pairs.0.iter().sum()
    }
}

/// For each diagonal, the halves that use it. The bit matrix is turned by swapping ever smaller corners.
#[inline(always)]
fn transposed(block: &[Diagonals]) -> [Row; BITS] {
    let mut rows = [Row::default(); BITS];
    let (whole, rest) = block.as_chunks();
    for (row, &halves) in rows.iter_mut().zip(whole) {
        *row = Row(halves);
    }
    if let Some(last) = rows.get_mut(whole.len()) {
        last.0[..rest.len()].copy_from_slice(rest);
    }
    for side in [32, 16, 8, 4, 2, 1] {
        let low_bits = u64::MAX / ((1 << side) + 1);
        for square in rows.chunks_exact_mut(2 * side) {
            let (upper, lower) = square.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let swap = upper.zip(*lower, |upper, lower| (upper >> side ^ lower) & low_bits);
                *upper = upper.zip(swap, |upper, swap| upper ^ swap << side);
                *lower = lower.zip(swap, |lower, swap| lower ^ swap);
            }
        }
    }
    rows
}
