//! Rules out squares by the pigeonhole principle, before any search.
//!
//! A solution pairs the files with the ranks, one to one, and each of those with the regions. If ten
//! regions lie within nine ranks there is no such pairing, and if they lie within ten, no other region can
//! use those ranks. A search takes factorial time to see either. Here one pairing is found by augmenting
//! paths; a pair belongs to some pairing just if it is in that one or on a cycle that alternates with it
//! (Berge's theorem).
//!
//! The queens also need a diagonal each, but some diagonals stay empty, so only a pairing is looked for.

use crate::chess::Square;
use crate::solve::common::{BitSet, Bits, Matching};
use crate::solve::{Meter, Stop};

/// Numbers the lines of one kind: the files, the ranks, the regions or the diagonals of one direction.
pub(super) type Line<'a> = &'a dyn Fn(Square) -> usize;

/// The squares that fit a pairing of every two `kinds` of line, of which there are `side` each.
pub(super) fn pairable(
    mut squares: Vec<Square>,
    side: usize,
    kinds: &[Line<'_>],
    meter: &mut Meter<'_>,
) -> Result<Vec<Square>, Stop> {
    loop {
        let before = squares.len();
        for (index, left) in kinds.iter().enumerate() {
            for right in &kinds[..index] {
                let mut meets = vec![0; side];
                for &square in &squares {
                    meets[left(square)] |= 1 << right(square);
                }
                let Some(usable) = usable_pairs(&meets, meter)? else {
                    return Ok(Vec::new());
                };
                if usable != meets {
                    squares.retain(|&square| usable[left(square)] >> right(square) & 1 == 1);
                }
            }
        }
        if squares.len() == before {
            return Ok(squares);
        }
    }
}

/// Whether each of the `side` lines of one kind can have one of the `diagonals` to itself.
pub(super) fn has_diagonals_enough(
    squares: &[Square],
    side: usize,
    [line, diagonals]: [Line<'_>; 2],
    meter: &mut Meter<'_>,
) -> Result<bool, Stop> {
    // Four words hold the diagonals of the largest board.
    let mut meets = vec![BitSet::<4>::EMPTY; side];
    for &square in squares {
        meets[line(square)].insert(diagonals(square));
    }
    Ok(Matching::largest(side, 2 * side, |left| meets[left].iter(), meter)?.pairs() == side)
}

/// `meets` has the right lines that each left line meets, as bits. Gives those that it can be paired
/// with, or `None` if there is no pairing.
fn usable_pairs(meets: &[u128], meter: &mut Meter<'_>) -> Result<Option<Vec<u128>>, Stop> {
    let side = meets.len();
    let pairing = Matching::largest(side, side, |left| Bits::members(meets[left]), meter)?;
    let partners: Vec<_> = (0..side)
        .map_while(|right| pairing.left_of(right))
        .collect();
    if partners.len() < side {
        return Ok(None);
    }
    // From a right line one steps to its partner, and on to any right line that the partner meets.
    let mut reaches: Vec<u128> = partners.iter().map(|&left| meets[left]).collect();
    for via in 0..side {
        let onward = reaches[via];
        for reach in reaches.iter_mut().filter(|reach| **reach >> via & 1 == 1) {
            *reach |= onward;
        }
    }
    let mut usable = vec![0; side];
    for (right, &left) in partners.iter().enumerate() {
        let leading_back = reaches
            .iter()
            .rev()
            .fold(0, |set, reach| set << 1 | reach >> right & 1);
        usable[left] = meets[left] & leading_back;
    }
    Ok(Some(usable))
}

#[cfg(test)]
mod tests {
    use crate::solve::testing::budget;

    fn usable_pairs(meets: &[u128]) -> Option<Vec<u128>> {
        super::usable_pairs(meets, &mut budget(1).meter()).unwrap()
    }

    #[test]
    fn two_lines_that_need_two_others_keep_them() {
        assert_eq!(
            usable_pairs(&[0b0011, 0b1111, 0b0011, 0b1110]),
            Some(vec![0b0011, 0b1100, 0b0011, 0b1100])
        );
    }

    #[test]
    fn three_lines_cannot_share_two() {
        assert_eq!(usable_pairs(&[0b0011, 0b1111, 0b0011, 0b0011]), None);
    }
}
