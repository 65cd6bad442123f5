//! Holds a kernel against the portable one on a small input, in case a processor or an emulator is faulty.

use super::{Features, Kernel, Triples};
use crate::solve::common::bits;
use crate::solve::common::partition::scramble;

/// This many sites apart, the sites fall in every lane of a vector, and are too few for the count by
/// exclusion, which uses none.
const SPACING: usize = 15;

/// Whether `count` agrees with the portable kernel at each width that has code of its own.
pub(super) fn passes(count: impl Fn(&Triples<'_>) -> u64) -> bool {
    (1..=4).all(|words| {
        let sites = || (0..64 * words).step_by(SPACING);
        let (mut mask, mut plane) = (vec![0; words], vec![0; 64 * words * words]);
        for site in sites() {
            bits::insert(&mut mask, site);
            let is_peaceful = |&other: &usize| {
                other != site && !scramble((site + other) as u64).is_multiple_of(5)
            };
            for other in sites().filter(is_peaceful) {
                plane[other / 64 * 64 * words + site] |= 1 << (other % 64);
            }
        }
        [false, true].into_iter().all(|are_alike| {
            let men = Triples {
                firsts: &mask,
                seconds: &mask,
                thirds: &mask,
                first_to_second: &plane,
                first_to_third: &plane,
                second_to_third: &plane,
                first_is_like_second: are_alike,
                second_is_like_third: are_alike,
                limit: 64 * words,
            };
            count(&men) == Kernel(Features::Portable).triples(&men).placements
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kernel_passes_and_one_that_is_wrong_at_any_width_does_not() {
        for kernel in Kernel::available() {
            assert!(passes(|men| kernel.triples(men).placements), "{kernel:?}");
            for words in 1..=4 {
                let doubled = |men: &Triples<'_>| {
                    kernel.triples(men).placements << u8::from(men.firsts.len() == words)
                };
                assert!(!passes(doubled));
            }
        }
    }
}
