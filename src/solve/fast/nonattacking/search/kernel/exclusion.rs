//! Counts the last three men by what they may not do.
//!
//! On a roomy board few pairs of sites clash, so it is quicker to go through those than through the
//! pairs at peace. By inclusion and exclusion over the three pairs of men, the ordered placements are
//!
//! ```text
//!   all triples of sites
//! - those in which one given pair clashes
//! + those in which one given man clashes with both the others    (wedges)
//! - those in which every pair clashes                            (triangles)
//! ```
//!
//! The middle terms need only the number of rivals of each site. A site is its own rival.

use super::{Pairs, Triples, count_rivals, direct, rivals, words};
use crate::solve::common::bits;

/// The sites of one man, and the plane between him and some other.
type Side<'a> = (&'a [u64], &'a [u64]);

/// Sums over the sites of one man.
#[derive(Clone, Copy, Default)]
struct Corner {
    /// Of his rivals among the sites of each other man.
    clashes: [usize; 2],
    wedges: usize,
}

impl Corner {
    #[inline(always)]
    fn new(sites: &[u64], sides: [Side<'_>; 2], are_alike: bool) -> Self {
        let [(ones, to_one), (others, to_other)] = sides;
        let mut corner = Self::default();
        for (index, &word) in sites.iter().enumerate() {
            for bit in bits::of_word(word) {
                let site = index * 64 + bit % 64;
                let one = count_rivals(ones, to_one, site);
                let other = if are_alike {
                    one
                } else {
                    count_rivals(others, to_other, site)
                };
                corner.clashes[0] += one;
                corner.clashes[1] += other;
                corner.wedges += one * other;
            }
        }
        corner
    }
}

impl Triples<'_> {
    /// The same men, beginning with the two that clash least: like men, or else the later kinds.
    /// A plane serves in both directions.
    #[inline(always)]
    pub(super) fn sparsest_first(&self) -> Self {
        if self.first_is_like_second {
            return Self { ..*self };
        }
        Self {
            firsts: self.seconds,
            seconds: self.thirds,
            thirds: self.firsts,
            first_to_second: self.second_to_third,
            first_to_third: self.first_to_second,
            second_to_third: self.first_to_third,
            first_is_like_second: self.second_is_like_third,
            second_is_like_third: false,
            limit: usize::MAX,
        }
    }
}

#[inline(always)]
pub(super) fn triples<const ROOM: usize>(men: &Triples<'_>) -> u64 {
    let (words, men) = (words::<ROOM>(men), &men.sparsest_first());
    let (a, b, c) = (
        &men.firsts[..words],
        &men.seconds[..words],
        &men.thirds[..words],
    );
    let (ab, ac, bc) = (men.first_to_second, men.first_to_third, men.second_to_third);
    let (two_alike, all_alike) = (men.first_is_like_second, men.second_is_like_third);

    let at_a = Corner::new(a, [(b, ab), (c, ac)], all_alike);
    let at_b = if two_alike {
        at_a
    } else {
        Corner::new(b, [(a, ab), (c, bc)], false)
    };
    let at_c = if all_alike {
        at_a
    } else {
        Corner::new(c, [(a, ac), (b, bc)], two_alike)
    };
    let ([on_ab, on_ac], [_, on_bc]) = (at_a.clashes, at_b.clashes);
    let (a, b, c) = (bits::len(a), bits::len(b), bits::len(c));
    // Like men clash in either order, and on one site.
    let rising = triangles::<ROOM>(men);
    let (triangles, orders) = match (two_alike, all_alike) {
        (_, true) => (6 * rising + 3 * on_ab - 2 * a, 6),
        (true, _) => (2 * rising + on_ac, 2),
        _ => (rising, 1),
    };
    let wide = |number: usize| number as u64;
    let added = wide(a * b) * wide(c) + wide(at_a.wedges + at_b.wedges + at_c.wedges);
    let clashing = wide(on_ab) * wide(c) + wide(on_ac) * wide(b) + wide(on_bc) * wide(a);
    (added - clashing - wide(triangles)) / orders
}

/// With like men on rising sites.
#[inline(always)]
fn triangles<const ROOM: usize>(men: &Triples<'_>) -> usize {
    let words = words::<ROOM>(men);
    let (mut seconds, mut thirds) = ([0; ROOM], [0; ROOM]);
    let (seconds, thirds) = (&mut seconds[..words], &mut thirds[..words]);
    let fill = |mask: &mut [u64], (sites, plane): Side<'_>, site| {
        for (word, rivals) in mask.iter_mut().zip(rivals(&sites[..words], plane, site)) {
            *word = rivals;
        }
    };
    let mut total = 0;
    for index in 0..words {
        let start = if men.first_is_like_second { index } else { 0 };
        for bit in bits::of_word(men.firsts[index]) {
            let site = index * 64 + bit % 64;
            fill(seconds, (men.seconds, men.first_to_second), site);
            if men.first_is_like_second {
                seconds[index] &= !1 << bit;
            }
            let ones = bits::len(&seconds[start..]);
            let (others, all) = if men.second_is_like_third {
                (&*seconds, ones * ones.saturating_sub(1) / 2)
            } else {
                fill(thirds, (men.thirds, men.first_to_third), site);
                (&*thirds, ones * bits::len(thirds))
            };
            let at_peace = direct::pairs(&Pairs {
                ones: seconds,
                others,
                plane: men.second_to_third,
                start,
                are_alike: men.second_is_like_third,
            });
            total += all - at_peace as usize;
        }
    }
    total
}
