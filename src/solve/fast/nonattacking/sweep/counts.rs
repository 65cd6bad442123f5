//! The counts of a set of states, in one arena of numbers that widen as they grow.
//!
//! A count is never changed once a step has ended, so a state shares its parent's counts, and only a
//! merge writes new ones.

use std::iter::repeat_n;

use num_bigint::BigUint;

/// A state's counts: one for each number of men left to the main squad, from `fewest` to `most`.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) fewest: u16,
    pub(super) most: u16,
    /// The place of the first in the arena.
    pub(super) start: u32,
}

impl Span {
    #[inline]
    pub(super) fn len(self) -> usize {
        usize::from(self.most - self.fewest) + 1
    }

    /// The same counts once `men` more are placed, less those that had too few left.
    #[inline]
    pub(super) fn after_placing(self, men: u16) -> Option<Self> {
        Some(Self {
            most: self.most.checked_sub(men)?,
            fewest: self.fewest.saturating_sub(men),
            start: self.start + u32::from(men.saturating_sub(self.fewest)),
        })
    }
}

/// Each count is `limbs` words, the lowest first. Its top bit is clear, so that any two can be added.
pub(super) struct Counts {
    words: Vec<u64>,
    limbs: usize,
    len: usize,
}

impl Counts {
    pub(super) fn with_capacity(counts: usize, limbs: usize) -> Self {
        Self {
            words: Vec::with_capacity(counts * limbs),
            limbs,
            len: 0,
        }
    }

    /// The single count 1.
    pub(super) fn one() -> Self {
        Self {
            words: vec![1],
            limbs: 1,
            len: 1,
        }
    }

    pub(super) fn clear(&mut self, limbs: usize) {
        self.words.clear();
        (self.limbs, self.len) = (limbs, 0);
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn limbs(&self) -> usize {
        self.limbs
    }

    pub(super) fn capacity_in_bytes(&self) -> usize {
        8 * self.words.capacity()
    }

    /// Copies `len` counts of `source`, which may not be the wider, and returns their new place.
    #[inline]
    pub(super) fn append(&mut self, source: &Self, start: u32, len: usize) -> u32 {
        let words = &source.words[start as usize * source.limbs..][..len * source.limbs];
        if let (&[word], 1) = (words, self.limbs) {
            self.words.push(word);
        } else if source.limbs == self.limbs {
            self.words.extend_from_slice(words);
        } else {
            for count in words.chunks(source.limbs) {
                self.words.extend_from_slice(count);
                self.words.extend(repeat_n(0, self.limbs - source.limbs));
            }
        }
        self.len += len;
        (self.len - len) as u32
    }

    /// Writes the sums of two spans.
    #[inline(always)]
    pub(super) fn merge(&mut self, one: Span, other: Span) -> Span {
        let sum = Span {
            fewest: one.fewest.min(other.fewest),
            most: one.most.max(other.most),
            start: self.len as u32,
        };
        let top_bits = match self.limbs {
            1 => self.push_sums::<1>(one, other, sum),
            _ => self.push_long_sums(one, other, sum),
        };
        self.len += sum.len();
        if top_bits >> 63 != 0 {
            self.widen();
        }
        sum
    }

    /// Returns the union of the sums' highest words.
    #[inline(always)]
    fn push_sums<const LIMBS: usize>(&mut self, one: Span, other: Span, sum: Span) -> u64 {
        let mut top_bits = 0;
        for left in sum.fewest..sum.most + 1 {
            // Reading some count and masking it is cheaper than a branch that is hard to foresee.
            let term = |span: Span| {
                let nearest = left.max(span.fewest).min(span.most);
                let place = span.start as usize + usize::from(nearest - span.fewest);
                let mask = u64::from(nearest == left).wrapping_neg();
                self.words.as_chunks::<LIMBS>().0[place].map(|word| word & mask)
            };
            let (mut total, term) = (term(one), term(other));
            add(&mut total, &term);
            top_bits |= total[LIMBS - 1];
            self.words.extend_from_slice(&total);
        }
        top_bits
    }

    /// Kept out of line, so that it is not compiled again for each width of state.
    #[inline(never)]
    fn push_long_sums(&mut self, one: Span, other: Span, sum: Span) -> u64 {
        if self.limbs == 2 {
            return self.push_sums::<2>(one, other, sum);
        }
        let (limbs, old) = (self.limbs, self.words.len());
        self.words.resize(old + sum.len() * limbs, 0);
        let (terms, sums) = self.words.split_at_mut(old);
        for span in [one, other] {
            let terms = &terms[span.start as usize * limbs..][..span.len() * limbs];
            // No count overflows into its neighbour, so a row of them adds like one long number.
            add(
                &mut sums[usize::from(span.fewest - sum.fewest) * limbs..],
                terms,
            );
        }
        let tops = sums[limbs - 1..].iter().step_by(limbs);
        tops.fold(0, |bits, top| bits | top)
    }

    #[cold]
    fn widen(&mut self) {
        let mut wider = Self::with_capacity(self.len, self.limbs + 1);
        wider.append(self, 0, self.len);
        *self = wider;
    }

    pub(super) fn get(&self, place: usize) -> BigUint {
        let words = &self.words[place * self.limbs..][..self.limbs];
        let halves = words
            .iter()
            .flat_map(|&word| [word as u32, (word >> 32) as u32]);
        BigUint::new(halves.collect())
    }
}

#[inline(always)]
fn add(sums: &mut [u64], terms: &[u64]) {
    let mut carry = false;
    for (sum, &term) in sums.iter_mut().zip(terms) {
        (*sum, carry) = sum.carrying_add(term, carry);
    }
}
