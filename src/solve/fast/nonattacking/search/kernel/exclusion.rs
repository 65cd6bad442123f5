//! Counts the last three men by the sites that clash, which on a roomy board are few.

use super::{Pairs, Triples, direct, words};
use crate::solve::common::bits;

/// Of the placements with the first two men at peace, takes those with the second and third at peace, less
/// those where the first and third clash, plus those where the third clashes with both.
#[inline(always)]
pub(super) fn triples<const ROOM: usize>(men: &Triples<'_>) -> u64 {
    let (words, are_alike) = (words::<ROOM>(men), men.first_is_like_second);
    if men.are_all_alike() {
        return all_alike::<ROOM>(&men.firsts[..words], men.first_to_second);
    }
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
    // Two like men were met in both orders.
    (added - taken) >> u8::from(are_alike || men.second_is_like_third)
}

/// Goodman's count: of three sites that neither all clash nor are all at peace, two have one rival and one friend.
#[inline(always)]
fn all_alike<const ROOM: usize>(mask: &[u64], plane: &[u64]) -> u64 {
    let (words, sites) = (mask.len(), bits::len(mask) as u64);
    let (mut mixed, mut clashing, mut rivals) = (0, 0, [0; ROOM]);
    for site in bits::members(mask) {
        let friends = at_peace(mask, plane, site);
        mixed += friends * (sites - 1 - friends);
        let start = site / 64;
        for word in start..words {
            rivals[word] = mask[word] & !plane[word * 64 * words + site];
        }
        rivals[start] &= !1 << (site % 64);
        let later = bits::len(&rivals[start..words]) as u64;
        clashing += later * later.saturating_sub(1) / 2
            - direct::pairs(&Pairs {
                ones: &rivals[..words],
                others: &rivals[..words],
                plane,
                start,
                are_alike: true,
            });
    }
    sites * sites.saturating_sub(1) * sites.saturating_sub(2) / 6 - mixed / 2 - clashing
}

/// How many sites of `mask` are at peace with a man on `site`. A plane serves in both directions.
#[inline(always)]
pub(super) fn at_peace(mask: &[u64], plane: &[u64], site: usize) -> u64 {
    let cut = |word: usize| mask[word] & plane[word * 64 * mask.len() + site];
    (0..mask.len()).fold(0, |sum, word| sum + u64::from(cut(word).count_ones()))
}
