//! What the last men will cost to count, and so which way to count them.
//!
//! The unit of work is a *row*: the mask of one site, cut by a legal mask and counted.

use super::{MOST_WORDS, Pairs, Triples, count_rivals, words};
use crate::solve::common::bits;

/// With fewer sites for the second man, exclusion never pays.
const ROOMY_SITES: usize = 20;
/// A loop of unforeseen length costs a mispredicted branch, which takes as long as this many rows.
const ROWS_PER_LOOP: usize = 8;

pub(in crate::solve::fast::nonattacking::search) struct Effort {
    pub(super) by_exclusion: bool,
    rows: usize,
}

impl Effort {
    pub(in crate::solve::fast::nonattacking::search) fn new(men: &Triples<'_>) -> Self {
        Self::of::<MOST_WORDS>(men)
    }

    #[inline(always)]
    pub(super) fn of<const ROOM: usize>(men: &Triples<'_>) -> Self {
        let words = words::<ROOM>(men);
        let mut firsts = 0;
        for index in 0..words {
            firsts += (men.firsts[index] & bits::below(men.limit, index)).count_ones() as usize;
        }
        let seconds = bits::len(&men.seconds[..words]);
        let direct = firsts * (ROWS_PER_LOOP + (seconds >> u8::from(men.first_is_like_second)));
        let exclusion = if seconds < ROOMY_SITES {
            usize::MAX
        } else {
            rows_by_exclusion(men, words)
        };
        Self {
            by_exclusion: exclusion < direct,
            rows: exclusion.min(direct),
        }
    }

    /// On masks of so many words.
    #[inline(always)]
    pub(in crate::solve::fast::nonattacking::search) fn ticks(&self, words: usize) -> usize {
        ticks(self.rows, words)
    }
}

/// One site stands for all in its number of rivals.
#[inline(always)]
fn rows_by_exclusion(men: &Triples<'_>, words: usize) -> usize {
    let men = men.sparsest_first();
    let firsts = &men.firsts[..words];
    let site = bits::first(firsts).unwrap_or(0);
    let rivals = count_rivals(&men.seconds[..words], men.first_to_second, site);
    let (rivals, passes) = match (men.first_is_like_second, men.second_is_like_third) {
        (_, true) => (rivals / 2, 2),
        (true, _) => (rivals / 2, 5),
        _ => (rivals, 8),
    };
    bits::len(firsts) * (ROWS_PER_LOOP + rivals + passes)
}

#[inline(always)]
pub(super) fn of_pairs(men: &Pairs<'_>) -> usize {
    ticks(bits::len(men.ones), men.ones.len())
}

#[inline(always)]
fn ticks(rows: usize, words: usize) -> usize {
    2 + rows * (1 + words) / 24
}
