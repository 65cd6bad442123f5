//! The innermost loops of the join, compiled for each instruction set.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod x86;

use super::packing::{Diagonals, Groups, Packing};
use super::sieve::{Row, Sieve};
pub(in crate::solve::fast::queens) use crate::solve::simd::Kernel;
#[cfg(target_arch = "x86_64")]
use crate::solve::simd::Simd;

/// [`Kernel::unite`] may write this far past the last half.
pub(super) const SLACK: usize = 4;

impl Kernel {
    /// Writes the union of each two fillings that share no diagonal, and says how many there are.
    /// `halves` must have room for every pair, and [`SLACK`] more.
    pub(super) fn unite(
        self,
        one: &[Diagonals],
        other: &[Diagonals],
        halves: &mut [Diagonals],
    ) -> usize {
        match self.simd() {
            // SAFETY: the processor has the kernel's features.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 | Simd::Avx512 => unsafe { x86::unite(one, other, halves) },
            _ => unite_one_by_one(one, other, halves),
        }
    }

    /// See [`Sieve::count`].
    pub(super) fn sift(
        self,
        sieve: &mut Sieve,
        block: &[Diagonals],
        others: &Groups,
        packing: &Packing,
    ) -> u64 {
        match self.simd() {
            // SAFETY: the processor has the kernel's features.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx512 => unsafe { x86::sift_avx512(sieve, block, others, packing) },
            // SAFETY: the processor has the kernel's features.
            #[cfg(target_arch = "x86_64")]
            Simd::Avx2 => unsafe { x86::sift_avx2(sieve, block, others, packing) },
            _ => sieve.count(block, others, packing, Row::count_ones),
        }
    }
}

fn unite_one_by_one(one: &[Diagonals], other: &[Diagonals], halves: &mut [Diagonals]) -> usize {
    let mut len = 0;
    for one in one {
        for other in other {
            halves[len] = one | other;
            len += usize::from(one & other == 0);
        }
    }
    len
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::super::sieve::BLOCK;
    use super::*;

    #[test]
    fn every_kernel_finds_the_pairs_at_peace_in_every_packing() {
        let mut rng = Rng::with_seed(1);
        let mut sieve = Sieve::default();
        for round in 0..260 {
            let packing = Packing::new(round % 65, [0.0, 1e3, 1e5, 1e9][round % 4]).unwrap();
            let used: Diagonals = packing.bits().sum();
            let [block, others] = [round.min(BLOCK), rng.usize(..300)].map(|len| {
                let sparse = |_| used & rng.u64(..) & rng.u64(..);
                (0..len).map(sparse).collect::<Vec<_>>()
            });
            let mut expected = Vec::new();
            for half in &block {
                let partners = others.iter().filter(|&other| half & other == 0);
                expected.extend(partners.map(|other| half | other));
            }
            expected.sort_unstable();
            let mut groups = Groups::default();
            packing.sort(&others, &mut groups);
            for kernel in Kernel::supported() {
                let pairs = kernel.sift(&mut sieve, &block, &groups, &packing);
                assert_eq!(pairs, expected.len() as u64, "{packing:?}");
                let mut unions = vec![0; block.len() * others.len() + SLACK];
                let len = kernel.unite(&block, &others, &mut unions);
                unions[..len].sort_unstable();
                assert_eq!(unions[..len], expected);
            }
        }
    }
}
