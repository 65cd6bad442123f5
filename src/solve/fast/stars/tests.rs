//! Star Battle against the textbook search, and on boards too large for it.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_bigint::BigUint;

use super::rules::encode;
use super::{engine, sweep};
use crate::chess::{Grid, Size};
use crate::puzzle::{Puzzle, Solution};
use crate::solve::cdcl::count_many;
use crate::solve::testing::{
    assert_agrees, assert_finds_two, budget, cramped, listed, regions, regions_board as board,
    sum_of_shares,
};
use crate::solve::{Budget, Order, Part, Stop};

/// Regions that say nothing new.
fn plain(side: usize, stars: u8) -> Puzzle {
    regions(side, stars, |square| square.rank.into()).unwrap()
}

/// Regions that start as oblongs, or as ranks, and of which some squares then join a neighbour.
fn ragged(side: usize, stars: u8, rng: &mut Rng) -> Option<Puzzle> {
    let size = Size::new(side, side).unwrap();
    let heights = (1..=side).filter(|&height| side.is_multiple_of(height));
    let height = rng.choice(heights.collect::<Vec<_>>())?;
    let mut owners = Grid::from_fn(size, |square| {
        usize::from(square.rank) / height * height + usize::from(square.file) * height / side
    });
    for _ in 0..rng.usize(..2 * size.area()) {
        let square = size.square(rng.usize(..size.area()));
        let other = rng.choice(size.neighbours(square).collect::<Vec<_>>());
        owners[square] = owners[other.unwrap_or(square)];
    }
    regions(side, stars, |square| owners[square])
}

fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
    listed(&*engine(puzzle), puzzle, Order::Quickest, 1)
}

#[test]
fn small_boards_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(1);
    let mut counts = BTreeSet::new();
    for _ in 0..150 {
        let (side, stars) = (rng.usize(1..=7), rng.u8(1..=4).min(rng.u8(1..=2)));
        if let Some(puzzle) = ragged(side, stars, &mut rng) {
            counts.insert(assert_agrees(&*engine(&puzzle), &puzzle).len());
        }
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.len() > 10);
    let tightest = plain(8, 2);
    assert_eq!(assert_agrees(&*engine(&tightest), &tightest).len(), 2);
}

/// Every solution of a board is one of the plain board, and the rules say which those are.
#[test]
fn two_stars_have_the_solutions_that_the_rules_accept() {
    let mut rng = Rng::with_seed(2);
    let all = solutions(&plain(9, 2));
    assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), 664);
    let mut counts = BTreeSet::new();
    for puzzle in (0..60).filter_map(|_| ragged(9, 2, &mut rng)) {
        let accepted = all.iter().filter(|one| puzzle.faults(one.men()).is_empty());
        let mut expected: Vec<_> = accepted
            .map(|one| Solution::new(&puzzle, one.men()))
            .collect();
        let mut found = solutions(&puzzle);
        expected.sort();
        found.sort();
        assert_eq!(found, expected, "{puzzle:?}");
        counts.insert(found.len());
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.len() > 10);
}

#[test]
fn symmetric_solutions_count_once() {
    for puzzle in [
        plain(9, 2),
        regions(9, 2, |at| usize::from(at.rank / 3 * 3 + at.file / 3)).unwrap(),
    ] {
        let least_image = |solution: &Solution| {
            let images = puzzle.symmetries().into_iter().map(|symmetry| {
                let men = solution.men().iter();
                men.map(|man| symmetry.apply(man.square, puzzle.size()))
                    .collect::<BTreeSet<_>>()
            });
            images.min()
        };
        let classes: BTreeSet<_> = solutions(&puzzle).iter().map(least_image).collect();
        assert!(classes.len() > 1);
        assert_eq!(
            engine(&puzzle).fundamental(&budget(2)),
            Ok(classes.len().into())
        );
    }
}

#[test]
fn the_sweep_counts_what_the_shares_of_the_search_do() {
    let mut rng = Rng::with_seed(3);
    let mut total = 0;
    for (side, stars) in [(7, 1), (9, 2), (10, 2), (12, 3)].repeat(6) {
        let Some(puzzle) = ragged(side, stars, &mut rng) else {
            continue;
        };
        let swept = sweep::count(board(&puzzle), &budget(1)).unwrap().unwrap();
        if swept < 10_000 {
            let formula = encode(&puzzle, &mut budget(1).meter()).unwrap().formula;
            let share = |part| count_many(&formula, part, &budget(2));
            assert_eq!(sum_of_shares(2, share), swept.into());
            total += swept;
        }
    }
    assert!(total > 1000, "{total}");
}

#[test]
fn a_loose_board_is_swept_if_there_is_room() {
    let puzzle = plain(10, 2);
    let count = |part, budget: &Budget| engine(&puzzle).count(part, budget);
    assert_eq!(count(Part::WHOLE, &budget(1)), Ok(146_510u32.into()));
    let half = Part::new(1, 2).unwrap();
    assert_eq!(count(half, &cramped(400_000)), Err(Stop::MemoryLimit));
}

#[test]
fn large_loose_boards_give_solutions_within_a_fixed_allowance() {
    for puzzle in [
        plain(30, 4),
        regions(49, 3, |at| usize::from(at.rank / 7 * 7 + at.file / 7)).unwrap(),
    ] {
        assert_finds_two(&puzzle, 20_000_000);
    }
}

#[test]
fn more_stars_than_a_board_has_room_for_are_refuted_at_once() {
    for (side, stars) in [(1, 2), (40, 11), (128, 100)] {
        let count =
            engine(&plain(side, stars)).count(Part::WHOLE, &budget(1).with_allowance(10_000_000));
        assert_eq!(count, Ok(BigUint::ZERO));
    }
}
