//! Grades a regions puzzle by the hardest step that solving it by hand takes.
//!
//! A unit is a rank, a file or a region. The solver crosses squares out with two deductions, and uses
//! the second only when the first is stuck:
//!
//! 1. A queen on this square would leave some unit with no square. Enough for an *easy* puzzle.
//! 2. Some k units of one sort have all their squares in k units of another sort, which can therefore
//!    hold no other queen. Enough for a *medium* one.
//!
//! A *hard* puzzle leaves both stuck, so it takes a guess.

use crate::author::generate::Difficulty;
use crate::chess::{Grid, Square};
use crate::puzzle::Region;
use crate::solve::{Meter, Stop};

/// A square that is not crossed out. Each of its units goes by the number of the queen that it holds.
#[derive(Clone, Copy)]
struct Candidate {
    square: Square,
    units: [usize; 3],
}

/// `queens` are the only solution, one for each region in order.
pub(super) fn grade(
    regions: &Grid<Region>,
    queens: &[Square],
    meter: &mut Meter<'_>,
) -> Result<Difficulty, Stop> {
    let side = queens.len();
    let (mut on_rank, mut on_file) = (vec![0; side], vec![0; side]);
    for (number, queen) in queens.iter().enumerate() {
        on_rank[usize::from(queen.rank)] = number;
        on_file[usize::from(queen.file)] = number;
    }
    let candidate = |(square, region): (Square, &Region)| Candidate {
        square,
        units: [
            on_rank[usize::from(square.rank)],
            on_file[usize::from(square.file)],
            region.index(),
        ],
    };
    let mut open: Vec<_> = regions.iter().map(candidate).collect();
    let mut difficulty = Difficulty::Easy;
    while open.len() > side {
        let before = open.len();
        meter.tick(before * before / 2)?;
        cross_out_starvers(&mut open, side);
        if open.len() == before {
            difficulty = Difficulty::Medium;
            for sorts in [(0, 1), (0, 2), (1, 2)] {
                cross_out_round_groups(&mut open, side, sorts);
            }
        }
        if open.len() == before {
            return Ok(Difficulty::Hard);
        }
    }
    Ok(difficulty)
}

fn cross_out_starvers(open: &mut Vec<Candidate>, side: usize) {
    let all = open.clone();
    let every_unit = u128::MAX >> (128 - side);
    open.retain(|queen| {
        let mut fed = [0; 3];
        for other in &all {
            let shares_a_unit = (0..3).any(|sort| queen.units[sort] == other.units[sort]);
            if other.square == queen.square
                || !(shares_a_unit || other.square.touches(queen.square))
            {
                (0..3).for_each(|sort| fed[sort] |= 1 << other.units[sort]);
            }
        }
        fed == [every_unit; 3]
    });
}

/// The solution pairs the units of two sorts. A square that joins unit `a` to unit `b` is in another
/// pairing just when a chain of such squares leads back from `b` to `a`; otherwise a group shuts it out.
fn cross_out_round_groups(open: &mut Vec<Candidate>, side: usize, (one, other): (usize, usize)) {
    let mut reaches = vec![0u128; side];
    for candidate in open.iter() {
        reaches[candidate.units[one]] |= 1 << candidate.units[other];
    }
    for via in 0..side {
        let onward = reaches[via];
        let through = reaches.iter_mut().filter(|reach| **reach >> via & 1 == 1);
        through.for_each(|reach| *reach |= onward);
    }
    open.retain(|candidate| reaches[candidate.units[other]] >> candidate.units[one] & 1 == 1);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::picture::{men, puzzle};
    use crate::puzzle::{Kind, Puzzle};
    use crate::solve::Resources;

    #[test]
    fn the_hardest_step_gives_the_grade() {
        let budget = Resources::new(None).budget(None);
        for (picture, queens, expected) in [
            (
                "AABBB/AACBB/AACDB/ADDDB/EEEDD",
                "Qa3 Qe5 Qc4 Qd2 Qb1",
                Difficulty::Easy,
            ),
            (
                "AAABC/ADABC/ADDCC/DDDCC/EEDDC",
                "Qa4 Qd5 Qe2 Qc3 Qb1",
                Difficulty::Medium,
            ),
            (
                "ABBCC/AABCC/AABDC/EABDD/EAADD",
                "Qb3 Qc5 Qe4 Qd2 Qa1",
                Difficulty::Hard,
            ),
        ] {
            let Puzzle::Regions(puzzle) = puzzle(Kind::Regions, picture, "") else {
                unreachable!()
            };
            let regions = Grid::from_fn(puzzle.size(), |square| puzzle.region(square));
            let queens: Vec<_> = men(queens).iter().map(|man| man.square).collect();
            assert_eq!(grade(&regions, &queens, &mut budget.meter()), Ok(expected));
        }
    }
}
