//! The innermost loops of the search, compiled for what the processor offers.
//!
//! Every kernel gives the same results and reports the same ticks.

#![allow(unsafe_code)]

mod direct;
mod exclusion;
mod squeeze;
#[cfg(target_arch = "x86_64")]
mod x86;

use crate::chess::MAX_SIDE;
use crate::solve::common::bits;
pub(super) use crate::solve::simd::Kernel;
#[cfg(target_arch = "x86_64")]
use crate::solve::simd::Simd;
use crate::solve::tuning::Shortcut;

const MOST_WORDS: usize = MAX_SIDE * MAX_SIDE / 64;
/// A loop of unforeseen length costs a mispredicted branch, which takes as long as counting so many masks.
const MASKS_PER_LOOP: usize = 8;

/// The last two men. Masks and plane have the same number of words.
pub(super) struct Pairs<'a> {
    pub(super) ones: &'a [u64],
    pub(super) others: &'a [u64],
    pub(super) plane: &'a [u64],
    /// The words before this are taken to be empty in `ones`.
    pub(super) start: usize,
    /// Then the two masks are equal, and a pair counts once.
    pub(super) are_alike: bool,
}

/// The last three men. Masks and planes have the same number of words.
pub(super) struct Triples<'a> {
    pub(super) firsts: &'a [u64],
    pub(super) seconds: &'a [u64],
    pub(super) thirds: &'a [u64],
    pub(super) first_to_second: &'a [u64],
    pub(super) first_to_third: &'a [u64],
    pub(super) second_to_third: &'a [u64],
    /// Like men have equal masks, and stand on rising sites.
    pub(super) first_is_like_second: bool,
    pub(super) second_is_like_third: bool,
    /// From this site on, the first man leaves no room for the like men after him.
    pub(super) limit: usize,
}

impl Triples<'_> {
    fn are_all_alike(&self) -> bool {
        self.first_is_like_second && self.second_is_like_third
    }

    /// What counting them costs, if their masks of so many `words` are cut down to `fewer`.
    #[inline(always)]
    pub(super) fn ticks(&self, words: usize, fewer: usize) -> usize {
        let by_exclusion = self.masks_by_exclusion(words).unwrap_or(usize::MAX);
        let mut firsts = 0;
        for index in 0..words {
            firsts += (self.firsts[index] & bits::below(self.limit, index)).count_ones() as usize;
        }
        let seconds = bits::len(&self.seconds[..words]) >> u8::from(self.first_is_like_second);
        ticks(by_exclusion.min(firsts * (MASKS_PER_LOOP + seconds)), fewer)
    }

    /// `None` unless that halves the masks, as a direct count of like men does. One site stands for all.
    #[inline(always)]
    fn masks_by_exclusion(&self, words: usize) -> Option<usize> {
        let site = (words > 1).then(|| bits::first(&self.thirds[..words]))??;
        let seconds = &self.seconds[..words];
        let at_peace = exclusion::at_peace(seconds, self.second_to_third, site) as usize;
        let masks =
            MASKS_PER_LOOP + ((bits::len(seconds) - at_peace) >> u8::from(self.are_all_alike()));
        (2 * masks < at_peace && Shortcut::Exclusion.is_on())
            .then(|| masks * bits::len(&self.thirds[..words]))
    }
}

/// What it costs to cut and count so many `masks`.
#[inline(always)]
fn ticks(masks: usize, words: usize) -> usize {
    2 + masks * (1 + words) / 24
}

/// The placements, and the ticks that they took.
type Counted = (u64, usize);

impl Kernel {
    pub(super) fn pairs(self, men: &Pairs<'_>) -> Counted {
        let words = men.ones.len();
        self.run(
            #[inline(always)]
            || (direct::pairs(men), ticks(bits::len(men.ones), words)),
        )
    }

    #[inline(always)]
    pub(super) fn triples(self, men: &Triples<'_>) -> Counted {
        match men.firsts.len() {
            1 => self.triples_within::<1>(men),
            2 => self.triples_within::<2>(men),
            3 => self.triples_within::<3>(men),
            _ => self.triples_within::<MOST_WORDS>(men),
        }
    }

    /// Masks have `ROOM` words, or if that is [`MOST_WORDS`], any number.
    #[inline]
    fn triples_within<const ROOM: usize>(self, men: &Triples<'_>) -> Counted {
        self.run(
            #[inline(always)]
            || {
                let words = words::<ROOM>(men);
                let by_exclusion = men.masks_by_exclusion(words).is_some();
                let placements = match self.simd() {
                    // SAFETY: the processor has these features, or this kernel would not exist.
                    #[cfg(target_arch = "x86_64")]
                    Simd::Avx512 if ROOM <= 2 || !by_exclusion => unsafe {
                        x86::triples_avx512::<ROOM>(men)
                    },
                    _ if by_exclusion => exclusion::triples::<ROOM>(men),
                    _ => direct::triples::<ROOM>(men),
                };
                (placements, men.ticks(words, words))
            },
        )
    }

    /// Fills the plane `packed` with the sites `kept` of `plane`. `keep` holds the same sites.
    pub(super) fn gather(self, plane: &[u64], keep: &[u64], kept: &[u16], packed: &mut [u64]) {
        let stride = 64 * kept.len().div_ceil(64).max(1);
        self.squeeze((plane, 64 * keep.len()), keep, kept, (packed, stride));
    }

    /// Fills `packed` with the bits of `mask` that `keep` has, moved together.
    pub(super) fn pack(self, mask: &[u64], keep: &[u64], packed: &mut [u64]) {
        self.squeeze((mask, 1), keep, &[0], (packed, 1));
    }

    fn squeeze(self, from: (&[u64], usize), keep: &[u64], kept: &[u16], to: (&mut [u64], usize)) {
        match self.simd() {
            // SAFETY: the processor has these features, or this kernel would not exist.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 | Simd::Avx512 => unsafe { x86::squeeze(from, keep, kept, to) },
            _ => squeeze::squeeze(from, keep, kept, to, squeeze::extract),
        }
    }
}

/// The words of a mask, as a constant where it can be one.
#[inline(always)]
fn words<const ROOM: usize>(men: &Triples<'_>) -> usize {
    if ROOM == MOST_WORDS {
        men.firsts.len()
    } else {
        ROOM
    }
}
