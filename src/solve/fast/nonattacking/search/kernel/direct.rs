//! Counts the last men by trying each site of all but the very last, whose sites are a count of bits.

use super::{Pairs, Triples, words};
use crate::solve::common::bits;

#[inline(always)]
pub(super) fn triples<const ROOM: usize>(men: &Triples<'_>) -> u64 {
    let mut total = 0;
    for_each_first::<ROOM>(
        men,
        #[inline(always)]
        |men| total += pairs(men),
    );
    total
}

/// Places the first man on each of his sites.
#[inline(always)]
pub(super) fn for_each_first<const ROOM: usize>(
    men: &Triples<'_>,
    mut visit: impl FnMut(&Pairs<'_>),
) {
    let words = words::<ROOM>(men);
    let (mut seconds, mut thirds) = ([0; ROOM], [0; ROOM]);
    let (seconds, thirds) = (&mut seconds[..words], &mut thirds[..words]);
    for index in 0..words {
        for bit in bits::of_word(men.firsts[index] & bits::below(men.limit, index)) {
            let site = index * 64 + bit % 64;
            let start = site / 64 * usize::from(men.first_is_like_second);
            for (word, second) in seconds.iter_mut().enumerate() {
                *second = men.seconds[word] & men.first_to_second[word * 64 * words + site];
            }
            if men.first_is_like_second {
                seconds[start] &= u64::MAX << (site % 64);
            }
            for word in 0..words {
                thirds[word] = if men.second_is_like_third {
                    seconds[word]
                } else {
                    men.thirds[word] & men.first_to_third[word * 64 * words + site]
                };
            }
            visit(&Pairs {
                ones: seconds,
                others: thirds,
                plane: men.second_to_third,
                start,
                are_alike: men.second_is_like_third,
            });
        }
    }
}

#[inline(always)]
pub(super) fn pairs(men: &Pairs<'_>) -> u64 {
    let words = men.ones.len();
    let (stride, others) = (64 * words, &men.others[..words]);
    let plane = &men.plane[..words * stride];
    // A frame leaves the last words empty. The first three are quicker to count than to look at.
    let last = (3..words).rfind(|&word| others[word] != 0);
    let end = last.map_or(words.min(3), |last| last + 1);
    let mut total = 0;
    for index in men.start..words {
        let mut ones = men.ones[index];
        while ones != 0 {
            let site = index * 64 + ones.trailing_zeros() as usize;
            ones &= ones - 1;
            if men.are_alike {
                total += (ones & plane[index * stride + site]).count_ones();
            }
            for word in if men.are_alike { index + 1 } else { 0 }..end {
                total += (others[word] & plane[word * stride + site]).count_ones();
            }
        }
    }
    total.into()
}
