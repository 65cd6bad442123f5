//! Uses the symmetries of a board to count up to eight solutions at a time.
//!
//! Take the middle file, and go up its squares. The symmetries turn each square into an *orbit* of up
//! to eight. Every solution has a first orbit that holds a queen, so the solutions divide by that orbit
//! and by the squares of it that they use. Two sets of squares that a symmetry relates have equally many
//! solutions, so only one of them is searched, and its count is multiplied. The weights are whole numbers,
//! which lets a count be cut into shares anywhere. A set that is itself symmetric is divided once more.
//!
//! Any file would do. The middle one leaves the smallest trees, because its orbits attack the most.

use super::free::FreeSquares;
use crate::chess::{Square, Symmetry};

const DIVISIONS: usize = 2;

/// A board, each of whose solutions stands for `weight` solutions of the puzzle.
pub(super) struct Case {
    pub(super) free: FreeSquares,
    pub(super) weight: usize,
}

pub(super) fn divide(free: FreeSquares) -> Vec<Case> {
    let symmetries = free.symmetries();
    let files: Vec<u8> = (0..free.side().div_ceil(2) as u8)
        .rev()
        .take(DIVISIONS)
        .collect();
    let mut cases = Vec::new();
    divide_by_files(Case { free, weight: 1 }, &symmetries, &files, &mut cases);
    cases
}

fn divide_by_files(mut rest: Case, symmetries: &[Symmetry], files: &[u8], cases: &mut Vec<Case>) {
    let (Some((&file, later_files)), 2..) = (files.split_first(), symmetries.len()) else {
        return cases.push(rest);
    };
    let size = rest.free.size();
    let image = |squares: &[Square], symmetry: Symmetry| {
        sorted(squares.iter().map(|&square| symmetry.apply(square, size)))
    };
    for square in (0..size.height() as u8).map(|rank| Square::new(file, rank)) {
        if !rest.free.contains(square) {
            continue;
        }
        let orbit = sorted(
            symmetries
                .iter()
                .map(|symmetry| symmetry.apply(square, size)),
        );
        for (queens, free) in fillings(&rest.free, &orbit) {
            if queens.is_empty()
                || symmetries
                    .iter()
                    .any(|&other| image(&queens, other) < queens)
            {
                continue;
            }
            let mut keeping = symmetries.to_vec();
            keeping.retain(|&symmetry| image(&queens, symmetry) == queens);
            let weight = rest.weight * symmetries.len() / keeping.len();
            divide_by_files(Case { free, weight }, &keeping, later_files, cases);
        }
        orbit.iter().for_each(|&square| rest.free.remove(square));
    }
}

/// Each set of queens that `orbit` can hold, with the board on which it holds just those.
fn fillings(free: &FreeSquares, orbit: &[Square]) -> Vec<(Vec<Square>, FreeSquares)> {
    let mut fillings = vec![(Vec::new(), free.clone())];
    for &square in orbit {
        for index in 0..fillings.len() {
            if fillings[index].1.contains(square) {
                let (mut queens, mut free) = fillings[index].clone();
                queens.push(square);
                free.place(square);
                fillings.push((queens, free));
                fillings[index].1.remove(square);
            }
        }
    }
    fillings.retain(|(_, free)| !free.has_a_blocked_file());
    fillings
}

fn sorted(squares: impl Iterator<Item = Square>) -> Vec<Square> {
    let mut squares: Vec<_> = squares.collect();
    squares.sort_unstable();
    squares.dedup();
    squares
}
