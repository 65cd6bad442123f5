//! Which bits of a word stand for diagonals.
//!
//! The sieve looks a word up byte by byte, and a byte with fewer bits in use needs a smaller table. The
//! most contested diagonals form the *key*, by which the halves are sorted. For 18 queens:
//!
//! ```text
//! byte   4          3          2          1          0
//!        .kkkkkkk   .ddddddd   .ddddddd   .ddddddd   ..dddddd
//! ```

use crate::solve::common::Lists;
use crate::solve::tuning::queens::{FEWEST_HALVES_SORTED, HALVES_PER_KEY, MOST_KEY_BITS};

/// Each bit is a diagonal that runs through more than one quadrant.
pub(super) type Diagonals = u64;
pub(super) type Groups = Lists<Diagonals>;

pub(super) const BYTES: usize = size_of::<Diagonals>();
/// The sieve is unrolled for this many bytes below the key, or more.
const FEWEST_BYTES: usize = 4;

#[derive(Clone, Copy, Debug)]
pub(super) struct Packing {
    /// How many bits are in use at the bottom of each byte.
    pub(super) widths: [usize; BYTES],
    pub(super) bytes_below_key: usize,
    key_bits: usize,
}

impl Packing {
    /// For lists of about so many `halves`, or `None` if the diagonals do not fit a word.
    pub(super) fn new(diagonals: usize, halves: f64) -> Option<Self> {
        let key_bits = if halves < FEWEST_HALVES_SORTED {
            0
        } else {
            ((halves / HALVES_PER_KEY) as u64).ilog2() as usize
        };
        let fit = |key_bits: usize| {
            let rest = diagonals.checked_sub(key_bits)?;
            let bytes = rest.div_ceil(8).max(FEWEST_BYTES);
            let widths = std::array::from_fn(|byte| match byte.checked_sub(bytes) {
                None => (rest + byte) / bytes,
                Some(above) => key_bits.saturating_sub(8 * above).min(8),
            });
            (bytes + key_bits.div_ceil(8) <= BYTES).then_some(Self {
                widths,
                bytes_below_key: bytes,
                key_bits,
            })
        };
        fit(key_bits.min(MOST_KEY_BITS)).or_else(|| fit(0))
    }

    /// The bit of each diagonal, the most contested first.
    pub(super) fn bits(&self) -> impl Iterator<Item = Diagonals> {
        let positions = (0..8 * BYTES).rev();
        positions
            .filter(|position| position % 8 < self.widths[position / 8])
            .map(|position| 1 << position)
    }

    #[inline(always)]
    pub(super) fn key(&self, diagonals: Diagonals) -> usize {
        diagonals.unbounded_shr(8 * self.bytes_below_key as u32) as usize
            & !(usize::MAX << self.key_bits)
    }

    /// Groups `halves` by their key.
    pub(super) fn sort(&self, halves: &[Diagonals], sorted: &mut Groups) {
        if self.key_bits == 0 {
            sorted.clear();
            return sorted.push(halves.iter().copied());
        }
        let shift = 8 * self.bytes_below_key;
        let keyed = halves.iter().map(|&half| ((half >> shift) as usize, half));
        sorted.regroup(1 << self.key_bits, keyed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_diagonal_that_fits_a_word_gets_a_bit() {
        for halves in [0.0, 1e3, 1e5, 1e9] {
            for diagonals in 0..=64 {
                let packing = Packing::new(diagonals, halves).unwrap();
                assert_eq!(packing.bits().count(), diagonals);
            }
            assert!(Packing::new(65, halves).is_none());
        }
    }
}
