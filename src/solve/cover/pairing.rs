//! Rules out squares by the pigeonhole principle, before any search.
//!
//! A solution pairs the files with the ranks, one to one, and each of those with the regions. If ten
//! regions lie within nine ranks there is no such pairing, and if they lie within ten, no other region can
//! use those ranks. A search takes factorial time to see either. Here one pairing is found by augmenting
//! paths; a pair belongs to some pairing just if it is in that one or on a cycle that alternates with it
//! (Berge's theorem).
//!
//! The queens also need a diagonal each, but some diagonals stay empty, so only a pairing is looked for.

use crate::chess::{BitSet, Square};

/// Numbers the lines of one kind: the files, the ranks or the regions.
pub(super) type Line<'a> = &'a dyn Fn(Square) -> usize;

/// A set of lines, with room for the diagonals of the largest board.
type Rights = BitSet<4>;

/// The squares that fit a pairing of every two `kinds` of line, of which there are `side` each.
pub(super) fn pairable(mut squares: Vec<Square>, side: usize, kinds: &[Line<'_>]) -> Vec<Square> {
    loop {
        let before = squares.len();
        for (index, left) in kinds.iter().enumerate() {
            for right in &kinds[..index] {
                let mut meets = vec![0; side];
                for &square in &squares {
                    meets[left(square)] |= 1 << right(square);
                }
                let Some(usable) = usable_pairs(&meets) else {
                    return Vec::new();
                };
                if usable != meets {
                    squares.retain(|&square| usable[left(square)] >> right(square) & 1 == 1);
                }
            }
        }
        if squares.len() == before {
            return squares;
        }
    }
}

/// Whether each of the `side` lines of one kind can have one of the `diagonals` to itself.
pub(super) fn has_diagonals_enough(
    squares: &[Square],
    side: usize,
    line: Line<'_>,
    diagonals: Line<'_>,
) -> bool {
    let mut meets = vec![Rights::EMPTY; side];
    for &square in squares {
        meets[line(square)].insert(diagonals(square));
    }
    pairing(&meets, 2 * side).is_some()
}

/// `meets` has the right lines that each left line meets, as bits. Gives those that it can be paired
/// with, or `None` if there is no pairing.
fn usable_pairs(meets: &[u128]) -> Option<Vec<u128>> {
    let widened = |&rights: &u128| BitSet([rights as u64, (rights >> 64) as u64, 0, 0]);
    let partners = pairing(&meets.iter().map(widened).collect::<Vec<_>>(), meets.len())?;
    let partners: Vec<usize> = partners.into_iter().flatten().collect();
    // From a right line one steps to its partner, and on to any right line that the partner meets.
    let mut reaches: Vec<u128> = partners.iter().map(|&left| meets[left]).collect();
    for via in 0..reaches.len() {
        let onward = reaches[via];
        for reach in reaches.iter_mut().filter(|reach| **reach >> via & 1 == 1) {
            *reach |= onward;
        }
    }
    let mut usable = vec![0; meets.len()];
    for (right, &left) in partners.iter().enumerate() {
        let leading_back = reaches
            .iter()
            .rev()
            .fold(0, |set, reach| set << 1 | reach >> right & 1);
        usable[left] = meets[left] & leading_back;
    }
    Some(usable)
}

/// The partner of each of the `rights`, if every left line can have one.
fn pairing(meets: &[Rights], rights: usize) -> Option<Vec<Option<usize>>> {
    let mut partners = vec![None; rights];
    for left in 0..meets.len() {
        augment(left, meets, &mut partners, &mut { Rights::EMPTY })?;
    }
    Some(partners)
}

/// Finds `left` a partner, moving others to new ones if it must.
fn augment(
    left: usize,
    meets: &[Rights],
    partners: &mut [Option<usize>],
    tried: &mut Rights,
) -> Option<()> {
    while let Some(right) = meets[left].without(tried).pop() {
        tried.insert(right);
        if partners[right].is_none_or(|other| augment(other, meets, partners, tried).is_some()) {
            partners[right] = Some(left);
            return Some(());
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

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
