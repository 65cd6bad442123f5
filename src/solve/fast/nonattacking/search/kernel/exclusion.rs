//! Counts the last three men by the sites that clash, which on a roomy board are few.
//!
//! Of the placements with the first two men at peace, take those with the second and third at peace, less
//! those where the first and third clash, plus those where the third clashes with both.

use super::{Pairs, Triples, direct, words};
use crate::solve::common::bits;

#[inline(always)]
pub(super) fn triples<const ROOM: usize>(men: &Triples<'_>) -> u64 {
    let (words, are_alike) = (words::<ROOM>(men), men.first_is_like_second);
    let [firsts, seconds, thirds] = [men.firsts, men.seconds, men.thirds].map(|of| &of[..words]);
    let (mut added, mut taken) = (0, 0);
    for site in bits::members(seconds) {
        added += at_peace(firsts, men.first_to_second, site)
            * at_peace(thirds, men.second_to_third, site);
    }
    for site in bits::members(firsts) {
        taken += at_peace(seconds, men.first_to_second, site)
            * (bits::len(thirds) as u64 - at_peace(thirds, men.first_to_third, site));
    }
    let (mut ones, mut others) = ([0; ROOM], [0; ROOM]);
    for site in bits::members(thirds) {
        for word in 0..words {
            ones[word] = seconds[word] & !men.second_to_third[word * 64 * words + site];
            others[word] = firsts[word] & !men.first_to_third[word * 64 * words + site];
        }
        added += direct::pairs(&Pairs {
            ones: &ones[..words],
            others: &others[..words],
            plane: men.first_to_second,
            start: 0,
            are_alike,
        }) << u8::from(are_alike);
    }
    // Like men were met in every order.
    (added - taken) / [1, 2, 6][usize::from(are_alike) + usize::from(men.second_is_like_third)]
}

/// How many sites of `mask` are at peace with a man on `site`. A plane serves in both directions.
#[inline(always)]
pub(super) fn at_peace(mask: &[u64], plane: &[u64], site: usize) -> u64 {
    let cut = |word: usize| mask[word] & plane[word * 64 * mask.len() + site];
    (0..mask.len()).fold(0, |sum, word| sum + u64::from(cut(word).count_ones()))
}
