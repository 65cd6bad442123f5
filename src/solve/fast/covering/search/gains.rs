//! How many dark targets one kind of man would light from each site.
//!
//! The numbers are held as bit planes: plane `p` has bit `p` of every site's number. Adding one to all
//! the sites that attack a target is then a few word operations, and so is finding the largest number
//! or all those above a threshold. No instruction beyond plain logic is needed.

use crate::solve::common::BitSet;

/// Enough for a queen, who lights at most 509 squares.
const MOST_PLANES: usize = 9;

#[derive(Clone, Copy)]
pub(super) struct Gains<const W: usize>([BitSet<W>; MOST_PLANES]);

impl<const W: usize> Gains<W> {
    pub(super) const NONE: Self = Self([BitSet::EMPTY; MOST_PLANES]);

    /// A man seldom lights every site, so a number is nearly always below `64 * W`.
    const PLANES: usize = match (64 * W).next_power_of_two().ilog2() as usize {
        planes @ ..MOST_PLANES => planes,
        _ => MOST_PLANES,
    };

    /// The largest number that fits.
    pub(super) const MOST: u32 = (1 << Self::PLANES) - 1;

    /// Counts for each site the `targets` among whose `attackers` it is.
    #[inline]
    pub(super) fn count(targets: &[u16], attackers: impl Fn(usize) -> BitSet<W>) -> Self {
        let mut gains = Self::NONE;
        let (fours, rest) = targets.as_chunks::<4>();
        // Two carries of four are added together, which halves the ripples through the higher planes.
        let mut waiting = None;
        for four in fours {
            let [a, b, c, d] = four.map(usize::from);
            let twos = gains.add_two(0, attackers(a), attackers(b));
            let more_twos = gains.add_two(0, attackers(c), attackers(d));
            let fours = gains.add_two(1, twos, more_twos);
            match waiting.take() {
                None => waiting = Some(fours),
                Some(more_fours) => {
                    let eights = gains.add_two(2, fours, more_fours);
                    gains.add_one(3, eights);
                }
            }
        }
        if let Some(fours) = waiting {
            gains.add_one(2, fours);
        }
        for &target in rest {
            gains.add_one(0, attackers(target.into()));
        }
        gains
    }

    /// Sets the numbers of all other sites to zero.
    #[inline]
    pub(super) fn keep(&mut self, sites: BitSet<W>) {
        self.0[..Self::PLANES]
            .iter_mut()
            .for_each(|bits| *bits &= sites);
    }

    /// Adds two sets to one plane, and returns the carry.
    #[inline]
    fn add_two(&mut self, plane: usize, a: BitSet<W>, b: BitSet<W>) -> BitSet<W> {
        let carry = (a & b) | ((a ^ b) & self.0[plane]);
        self.0[plane] ^= a ^ b;
        carry
    }

    #[inline]
    fn add_one(&mut self, plane: usize, mut carry: BitSet<W>) {
        for bits in &mut self.0[plane..Self::PLANES] {
            (*bits, carry) = (*bits ^ carry, *bits & carry);
        }
    }

    /// The largest number among `sites`, or 0 if there are none.
    #[inline]
    pub(super) fn best(&self, mut sites: BitSet<W>) -> u32 {
        let mut best = 0;
        for &bits in self.0[..Self::PLANES].iter().rev() {
            let higher = sites & bits;
            best = best * 2 + u32::from(!higher.is_empty());
            sites = std::hint::select_unpredictable(higher.is_empty(), sites, higher);
        }
        best
    }

    /// The sites whose number is at least `least`, which is no more than some site's number.
    #[inline]
    pub(super) fn at_least(&self, least: u32) -> BitSet<W> {
        let mut enough = BitSet([u64::MAX; W]);
        for (plane, &bits) in self.0[..Self::PLANES].iter().enumerate() {
            let is_needed = least >> plane & 1 == 1;
            enough = std::hint::select_unpredictable(is_needed, enough & bits, enough | bits);
        }
        enough
    }

    #[inline]
    pub(super) fn of(&self, site: usize) -> u32 {
        let planes = self.0[..Self::PLANES].iter().rev();
        planes.fold(0, |gain, bits| gain * 2 + u32::from(bits.contains(site)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn planes_agree_with_plain_counting() {
        let mut random = fastrand::Rng::with_seed(1);
        for targets in 0..128 {
            let mut word = || random.u64(..) | random.u64(..);
            let rows: Vec<_> = (0..targets).map(|_| BitSet([word(), word()])).collect();
            let gains = Gains::count(&(0..targets).collect::<Vec<_>>(), |target| rows[target]);
            let plain = |site| rows.iter().filter(|row| row.contains(site)).count() as u32;
            assert!((0..128).all(|site| gains.of(site) == plain(site)));

            let sites = BitSet([word(), word()]);
            assert_eq!(Some(gains.best(sites)), sites.iter().map(plain).max());
            let least = plain(7);
            let expected = (0..128).filter(|&site| plain(site) >= least).collect();
            assert_eq!(gains.at_least(least), expected);
        }
    }
}
