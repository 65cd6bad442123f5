//! Exact cover against the textbook search, and on boards too large for it.

use std::collections::BTreeSet;

use fastrand::Rng;
use num_bigint::BigUint;

use super::{Board, Sweep};
use crate::chess::{Grid, Size, Square, Symmetry};
use crate::puzzle::{Kind, Puzzle, picture};
use crate::solve::testing::{
    assert_agrees, assert_finds_two, budget, cramped, listed, regions, regions_board as board,
    sum_of_shares,
};
use crate::solve::{Budget, Engine, Order, Part, Progress, Solver, Stop};

fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    super::engine(board(puzzle))
}

fn searched(puzzle: &Puzzle, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    Board::Regions(board(puzzle)).count(part, budget)
}

fn swept(puzzle: &Puzzle) -> u64 {
    let free = Board::Regions(board(puzzle))
        .free_squares(&mut budget(1).meter())
        .unwrap();
    let sweep = Sweep::new(board(puzzle), &free, &mut budget(1).meter());
    sweep.unwrap().unwrap().count(&budget(2)).unwrap()
}

fn one_region_to_a_rank(side: usize) -> Puzzle {
    regions(side, 1, |square| square.rank.into()).unwrap()
}

/// Connected regions of very unequal shapes, each grown from one man of a solution.
fn grown(side: usize, rng: &mut Rng) -> Puzzle {
    let size = Size::new(side, side).unwrap();
    let mut ranks: Vec<u8> = (0..side as u8).collect();
    while ranks.windows(2).any(|pair| pair[0].abs_diff(pair[1]) == 1) {
        rng.shuffle(&mut ranks);
    }
    let mut owners = Grid::filled(size, None);
    let mut tips = Vec::new();
    for (file, &rank) in ranks.iter().enumerate() {
        let seed = Square::new(file as u8, rank);
        owners[seed] = Some(file);
        tips.push(vec![seed]);
    }
    while tips.iter().any(|trail| !trail.is_empty()) {
        let region = rng.usize(..side).min(rng.usize(..side));
        let Some(&tip) = tips[region].last() else {
            continue;
        };
        let neighbours = size.neighbours(tip);
        let unowned: Vec<_> = neighbours.filter(|&next| owners[next].is_none()).collect();
        match rng.choice(unowned) {
            Some(next) => {
                owners[next] = Some(region);
                tips[region].push(next);
            }
            None => drop(tips[region].pop()),
        }
    }
    regions(side, 1, |square| owners[square].unwrap()).unwrap()
}

#[test]
fn random_regions_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(1);
    let mut counts = BTreeSet::new();
    for round in 0..150 {
        let side = rng.usize(1..=7);
        let puzzle = match side {
            4.. if round % 2 == 0 => Some(grown(side, &mut rng)),
            _ => regions(side, 1, |_| rng.usize(..side)),
        };
        let Some(puzzle) = puzzle else { continue };
        let count = assert_agrees(&*engine(&puzzle), &puzzle).len();
        assert_eq!(swept(&puzzle), count as u64, "{puzzle:?}");
        counts.insert(count);
    }
    assert!(counts.contains(&0) && counts.contains(&1) && counts.len() > 10);
}

#[test]
fn symmetric_regions_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(2);
    let mut with_symmetric_solutions = 0;
    for symmetry in Symmetry::ALL.into_iter().skip(1).cycle().take(70) {
        let side = rng.usize(4..=6);
        let size = Size::new(side, side).unwrap();
        let drawn = Grid::from_fn(size, |_| rng.usize(..side));
        let least_image = |square| {
            let images =
                std::iter::successors(Some(square), |&from| Some(symmetry.apply(from, size)));
            images
                .take(4)
                .enumerate()
                .min_by_key(|&(_, image)| image)
                .unwrap()
        };
        // Every other image changes its region for the opposite one, so symmetric solutions can exist.
        let puzzle = regions(side, 1, |square| match least_image(square) {
            (turns, image) if turns % 2 == 0 => drawn[image],
            (_, image) => side - 1 - drawn[image],
        });
        let Some(puzzle) = puzzle else { continue };
        let count = assert_agrees(&*engine(&puzzle), &puzzle).len();
        let classes = engine(&puzzle).fundamental(&budget(1)).unwrap();
        with_symmetric_solutions += usize::from(classes * puzzle.symmetries().len() > count.into());
    }
    assert!(with_symmetric_solutions >= 3, "{with_symmetric_solutions}");
}

#[test]
fn a_region_too_wide_for_one_word_agrees_with_the_textbook() {
    let rows = [
        "AAAAAAAAA",
        "AABAAAACA",
        "ADAAAAACA",
        "AAAAEEAAA",
        "AFAAAAAAG",
        "AAAHAAAAG",
        "AAAHAIAAA",
        "AAAAAIAAA",
        "AAAAABAAA",
    ];
    let puzzle = picture::puzzle(Kind::Regions, &rows.join("/"), "");
    assert!(rows.concat().matches('A').count() >= 64);
    assert_agrees(&*engine(&puzzle), &puzzle);
}

/// Hertzsprung's problem, OEIS A002464: permutations in which no neighbours are consecutive.
#[test]
fn a_long_count_is_dealt_evenly_and_reports_progress() {
    let puzzle = one_region_to_a_rank(10);
    let share = |number| searched(&puzzle, Part::new(number, 7).unwrap(), &budget(1));
    let shares: Vec<u64> = (1..=7)
        .map(|k| share(k).unwrap().try_into().unwrap())
        .collect();
    assert_eq!(shares.iter().sum::<u64>(), 479_306);
    assert!(
        shares
            .iter()
            .all(|share| share.abs_diff(479_306 / 7) < 7_000),
        "{shares:?}"
    );
    let progress = Progress::watched();
    let watched = budget(3).with_progress(progress.clone());
    let again = searched(&puzzle, Part::new(1, 7).unwrap(), &watched);
    assert_eq!(again, Ok(BigUint::from(shares[0])));
    assert!(progress.steps().is_some_and(|(done, total)| done == total));
}

#[test]
fn the_sweep_counts_what_the_search_does() {
    let mut rng = Rng::with_seed(5);
    for side in [8, 9, 10, 11].repeat(6) {
        let puzzle = grown(side, &mut rng);
        let count = searched(&puzzle, Part::WHOLE, &budget(1)).unwrap();
        assert_eq!(BigUint::from(swept(&puzzle)), count, "{puzzle:?}");
        let share = |part| engine(&puzzle).count(part, &budget(1));
        assert_eq!(sum_of_shares(3, share), count);
    }
}

/// Hertzsprung's numbers by the recurrence of OEIS A002464, up to the side at which tallies would overflow.
#[test]
fn the_largest_sweep_is_exact() {
    let mut counts: Vec<i128> = vec![1, 1, 0, 0];
    for n in 4..=20 {
        let terms = [n + 1, 2 - n, 5 - n, n - 3]
            .into_iter()
            .zip(counts.iter().rev());
        counts.push(terms.map(|(factor, count)| factor * count).sum());
    }
    let count = engine(&one_region_to_a_rank(20)).count(Part::WHOLE, &budget(2));
    assert_eq!(count, Ok(counts[20].unsigned_abs().into()));
}

#[test]
fn a_sweep_with_no_room_gives_way_to_the_search() {
    let puzzle = regions(10, 1, |square| square.file.into()).unwrap();
    let cramped = cramped(2 << 20);
    let count = |part| engine(&puzzle).count(part, &cramped);
    assert_eq!(count(Part::new(1, 2).unwrap()), Err(Stop::MemoryLimit));
    assert_eq!(count(Part::WHOLE), Ok(swept(&puzzle).into()));
}

#[test]
fn a_long_listing_is_whole_and_the_same_on_threads() {
    let puzzle = one_region_to_a_rank(9);
    let solutions = listed(&*engine(&puzzle), &puzzle, Order::Quickest, 1);
    assert_eq!(solutions.len(), 47_622);
    assert_eq!(solutions.iter().collect::<BTreeSet<_>>().len(), 47_622);
    assert!(listed(&*engine(&puzzle), &puzzle, Order::Quickest, 3) == solutions);
}

#[test]
fn large_loose_boards_give_solutions_within_a_fixed_allowance() {
    let mut rng = Rng::with_seed(3);
    for side in [40; 40].into_iter().chain([128]) {
        assert_finds_two(&grown(side, &mut rng), 8 * side.pow(3) as u64 + 2_000_000);
    }
}

/// The boards that have no table of masks are too large for the textbook search.
#[test]
fn a_choice_is_taken_alike_with_and_without_the_table() {
    let mut rng = Rng::with_seed(4);
    for side in [5, 12, 30] {
        let puzzle = grown(side, &mut rng);
        let problem = Board::Regions(board(&puzzle)).problem(&budget(1)).unwrap();
        let matrix = &problem.matrix;
        for choice in 0..matrix.choices() {
            let (mut by_table, mut by_lists) = (matrix.start.clone(), matrix.start.clone());
            matrix.take(choice, &mut by_table);
            matrix.take_bit_by_bit(choice, &mut by_lists);
            assert_eq!(by_table, by_lists);
            assert_ne!(by_table, matrix.start);
        }
    }
}

#[test]
fn limits_stop_a_search() {
    let puzzle = one_region_to_a_rank(128);
    let count = |budget: Budget| engine(&puzzle).count(Part::WHOLE, &budget);
    assert_eq!(
        count(budget(1).with_allowance(500_000)),
        Err(Stop::Allowance)
    );
    assert_eq!(count(cramped(1 << 20)), Err(Stop::MemoryLimit));
}

#[test]
fn too_many_regions_in_a_band_of_ranks_are_seen_at_once() {
    let puzzle = regions(40, 1, |square| match square.rank {
        0..19 => usize::from(square.file) / 2,
        rank => usize::from(rank.min(38)) + 1,
    })
    .unwrap();
    let count = engine(&puzzle).count(Part::WHOLE, &budget(1).with_allowance(100_000));
    assert_eq!(count, Ok(BigUint::ZERO));
}

/// The men on dark squares are even in number, so the regions of dark squares must be too.
#[test]
fn parity_refutes_a_chequered_board_at_once() {
    for dark in [14, 15] {
        let mut rng = Rng::with_seed(6);
        let puzzle = regions(30, 1, |square| match (square.file + square.rank) % 2 {
            0 => rng.usize(..dark),
            _ => rng.usize(dark..30),
        })
        .unwrap();
        let found = Solver::auto(&puzzle).first(1, &budget(1).with_allowance(5_000_000));
        assert_eq!(found.map(|found| found.len()), Ok(1 - dark % 2));
    }
}
