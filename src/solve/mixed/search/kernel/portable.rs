//! The kernels in plain Rust. They are inlined into the processor-specific ones, which swap in parts.

use super::{Counted, Firsts, MOST_WORDS, Triples};
use crate::solve::mixed::bits;

/// The last two men.
pub(super) struct Pairs<'a> {
    pub(super) ones: &'a [u64],
    pub(super) others: &'a [u64],
    pub(super) plane: &'a [u64],
    /// The words before this are empty in `ones`.
    pub(super) start: usize,
    /// Then the two masks are equal, and a pair counts once.
    pub(super) are_alike: bool,
}

#[inline(always)]
pub(super) fn triples<const ROOM: usize>(men: &Triples<'_>, firsts: Firsts) -> Counted {
    let mut total = 0;
    for_each_first::<ROOM>(
        men,
        firsts,
        #[inline(always)]
        |men| total += pairs(men),
    );
    firsts.counted(total)
}

/// Places the first man on each of his sites. Masks have `ROOM` words, or if that is [`MOST_WORDS`],
/// any number.
#[inline(always)]
pub(super) fn for_each_first<const ROOM: usize>(
    men: &Triples<'_>,
    firsts: Firsts,
    mut visit: impl FnMut(&Pairs<'_>),
) {
    let words = if ROOM == MOST_WORDS {
        men.seconds.len()
    } else {
        ROOM
    };
    let index = if ROOM == 1 { 0 } else { firsts.index };
    let (mut seconds, mut thirds) = ([0; ROOM], [0; ROOM]);
    for bit in bits::of_word(firsts.word) {
        let start = follow(
            men,
            index * 64 + bit % 64,
            &mut seconds[..words],
            &mut thirds[..words],
        );
        visit(&Pairs {
            ones: &seconds[..words],
            others: &thirds[..words],
            plane: men.second_to_third,
            start,
            are_alike: men.second_is_like_third,
        });
    }
}

/// Sets the masks that a first man on `site` leaves, and returns [`Pairs::start`].
#[inline(always)]
fn follow(men: &Triples<'_>, site: usize, seconds: &mut [u64], thirds: &mut [u64]) -> usize {
    let words = seconds.len();
    let start = if men.first_is_like_second {
        site / 64
    } else {
        0
    };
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
    start
}

#[inline(always)]
fn pairs(men: &Pairs<'_>) -> u64 {
    let words = men.ones.len();
    let mut total = 0;
    for index in men.start..words {
        for word in if men.are_alike { index } else { 0 }..words {
            let peaceful = &men.plane[word * 64 * words + index * 64..][..64];
            let is_own_word = men.are_alike && word == index;
            let mut ones = men.ones[index];
            while ones != 0 {
                let site = ones.trailing_zeros() as usize;
                ones &= ones - 1;
                let others = if is_own_word { ones } else { men.others[word] };
                total += u64::from((others & peaceful[site]).count_ones());
            }
        }
    }
    total
}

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
