//! Every method against the textbook search, against the others, and against published counts.

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigUint;

use super::board::Board;
use super::hybrid::{Division, Hybrid};
use super::list::Strategy;
use super::search::Search;
use super::sweep::{Goal, Race};
use super::{Mixed, formula, route};
use crate::chess::{Grid, Piece, Size, Symmetry};
use crate::puzzle::{Kind, Mark, Placed, Puzzle, Setup, Solution, picture};
use crate::solve::testing::{assert_agrees, budget};
use crate::solve::{Budget, Engine, Memory, Order, Part, Stop};

/// `"K2 N3"` is two kings and three knights.
fn army(text: &str) -> String {
    let squad = |word: &str| word[..1].repeat(word[1..].parse().unwrap());
    text.split_whitespace().map(squad).collect()
}

pub(super) fn plain(width: usize, height: usize, men: &str) -> Puzzle {
    picture::plain(Kind::NonAttacking, width, height, &army(men))
}

fn engine(puzzle: &Puzzle) -> Mixed<'_> {
    let Puzzle::NonAttacking(puzzle) = puzzle else {
        panic!("not a non-attacking puzzle");
    };
    Mixed(puzzle)
}

pub(super) fn board(puzzle: &Puzzle) -> Option<Board> {
    let board = Board::new(engine(puzzle).0, &mut budget(1).meter()).unwrap();
    board.filter(|board| !board.squads.is_empty())
}

/// Plain, or with holes and drawn men, which are often symmetric.
pub(super) fn random_puzzle(random: &mut Rng, size: Size, kinds: &str, men: usize) -> Puzzle {
    let kinds = picture::pieces(kinds);
    let folds = [(); 2].map(|()| random.choice(Symmetry::ALL).unwrap());
    let mut marks = Grid::filled(size, Mark::Empty);
    for _ in 0..random.choice([0, 0, 1, 2, size.area() / 6]).unwrap() {
        let mark = match random.usize(..12) {
            index @ ..5 if size.area() > 12 && random.bool() => {
                Mark::Man(Piece::ALL[index].white())
            }
            _ => Mark::Hole,
        };
        let mut squares = vec![size.square(random.usize(..size.area()))];
        for fold in folds.into_iter().filter(|fold| fold.resize(size) == size) {
            squares = squares
                .iter()
                .flat_map(|&at| super::board::orbit(fold, at, size))
                .collect();
        }
        squares.into_iter().for_each(|square| marks[square] = mark);
    }
    let favourite = *random.choice(&kinds).unwrap();
    let pieces = (0..men).map(|_| {
        if random.bool() {
            favourite
        } else {
            *random.choice(&kinds).unwrap()
        }
    });
    Setup::new(Kind::NonAttacking, marks, pieces.collect())
        .validate()
        .unwrap()
}

fn random_size(random: &mut Rng, longest: usize) -> Size {
    let width = random.usize(1..=longest);
    let height = if random.bool() {
        width
    } else {
        random.usize(1..=longest)
    };
    Size::new(width, height).unwrap()
}

pub(super) fn swept(board: &Board, fold: Symmetry, jobs: usize) -> BigUint {
    let budget = budget(jobs);
    let meter = &mut budget.meter();
    let mut race = Race::new(board, fold, Goal::Army, &budget, meter).unwrap();
    race.run(f64::INFINITY, usize::MAX, &budget, meter)
        .unwrap()
        .unwrap()
        .of_army()
}

fn searched(board: &Board) -> BigUint {
    let budget = budget(1);
    let search = Search::new(board, &budget, &mut budget.meter()).unwrap();
    search.count_small(&budget).unwrap()
}

fn by_formula(board: &Board, fold: Symmetry) -> Option<BigUint> {
    formula::count(board, fold, &budget(1), &mut budget(1).meter()).unwrap()
}

fn walked(puzzle: &Puzzle, board: &Board, strategy: Strategy, fold: Symmetry) -> Vec<Solution> {
    let budget = budget(1);
    let meter = &mut budget.meter();
    let mut found = Vec::new();
    let mut walker = strategy.walker(board, fold, &budget, meter).unwrap();
    let walk = walker.walk(u64::MAX, meter, &mut |men| {
        found.push(Solution::new(puzzle, men));
        ControlFlow::Continue(())
    });
    walk.unwrap();
    found.sort();
    found
}

fn count(puzzle: &Puzzle) -> String {
    engine(puzzle)
        .count(Part::WHOLE, &budget(2))
        .unwrap()
        .to_string()
}

fn fundamental(puzzle: &Puzzle) -> String {
    engine(puzzle).fundamental(&budget(2)).unwrap().to_string()
}

/// Up to two solutions, each checked by the rules, found within a number of ticks.
fn first_two(puzzle: &Puzzle) -> usize {
    let mut found: Vec<Vec<Placed>> = Vec::new();
    let allowance = budget(1).with_allowance(30_000_000);
    let listing = engine(puzzle).list(Order::Quickest, &allowance, &mut |men| {
        found.push(men.to_vec());
        if found.len() < 2 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(
        listing,
        Ok(()),
        "{} men on {}",
        puzzle.pieces().len(),
        puzzle.size()
    );
    assert!(found.iter().all(|men| puzzle.faults(men).is_empty()));
    found.len()
}

#[test]
fn every_method_agrees_with_the_textbook() {
    let mut random = Rng::with_seed(1);
    let mut solvable = 0;
    for _ in 0..300 {
        let size = random_size(&mut random, 5);
        let men = random.usize(1..=2 + size.area() / 6);
        let kinds = random
            .choice(["KQRBN", "KQRBN", "KN", "RB", "B", "R", "N"])
            .unwrap();
        let puzzle = random_puzzle(&mut random, size, kinds, men);
        let expected = assert_agrees(&engine(&puzzle), &puzzle);
        solvable += usize::from(!expected.is_empty());
        let Some(board) = board(&puzzle) else {
            continue;
        };
        let is_overcrowded = route::overcrowded(&board, &mut budget(1).meter()).unwrap();
        assert!(expected.is_empty() || !is_overcrowded, "{puzzle:?}");
        for strategy in [
            Strategy::Rows,
            Strategy::Cells,
            Strategy::Hybrid,
            Strategy::Shuffled(3),
        ] {
            assert_eq!(
                walked(&puzzle, &board, strategy, Symmetry::Identity),
                expected,
                "{puzzle:?}"
            );
        }
        for &fold in &board.symmetries {
            let is_fixed = |solution: &&Solution| {
                let image = |man: &Placed| Placed::new(man.piece, fold.apply(man.square, size));
                solution
                    .men()
                    .iter()
                    .all(|man| solution.men().contains(&image(man)))
            };
            let fixed: Vec<_> = expected.iter().filter(is_fixed).cloned().collect();
            let count = BigUint::from(fixed.len());
            assert_eq!(
                walked(&puzzle, &board, Strategy::KindByKind, fold),
                fixed,
                "{fold:?} {puzzle:?}"
            );
            assert_eq!(swept(&board, fold, 1), count, "{fold:?} {puzzle:?}");
            assert!(
                by_formula(&board, fold).is_none_or(|found| found == count),
                "{fold:?} {puzzle:?}"
            );
        }
    }
    assert!(solvable > 120, "only {solvable} puzzles had a solution");
}

#[test]
fn hybrids_and_their_shares_agree_with_the_search() {
    let mut random = Rng::with_seed(2);
    let (budget, mut tried) = (budget(2), 0);
    for _ in 0..60 {
        let size = Size::new(random.usize(4..=6), random.usize(5..=6)).unwrap();
        let puzzle = random_puzzle(&mut random, size, "KKNNBBRQ", 7);
        let Some(board) = board(&puzzle) else {
            continue;
        };
        let expected = searched(&board);
        for division in &Division::candidates(&board) {
            if let Some(hybrid) = Hybrid::new(division, &budget, &mut budget.meter()).unwrap() {
                let share = |number| {
                    hybrid
                        .count(1e5, false, Part::new(number, 3).unwrap(), &budget)
                        .unwrap()
                };
                assert_eq!((1..=3).map(share).sum::<BigUint>(), expected, "{puzzle:?}");
                tried += usize::from(expected.bits() > 0);
            }
        }
    }
    assert!(tried > 20, "only {tried} hybrids had a solution");
}

#[test]
fn walks_that_remember_dead_ends_lose_nothing() {
    let mut random = Rng::with_seed(3);
    for (side, kinds, men) in [
        (6, "N", 15),
        (7, "K", 13),
        (6, "KN", 13),
        (6, "B", 9),
        (6, "KNB", 10),
    ] {
        for _ in 0..3 {
            let puzzle = random_puzzle(&mut random, Size::new(side, side).unwrap(), kinds, men);
            let Some(board) = board(&puzzle) else {
                continue;
            };
            for strategy in [Strategy::KindByKind, Strategy::Rows, Strategy::Cells] {
                let found = walked(&puzzle, &board, strategy, Symmetry::Identity).len();
                assert_eq!(BigUint::from(found), searched(&board), "{puzzle:?}");
            }
        }
    }
}

#[test]
fn formulas_for_long_range_men_agree_with_the_sweep() {
    for (side, piece) in (1..=9).flat_map(|side| [(side, 'R'), (side, 'B')]) {
        for men in 1..2 * side {
            let board = board(&plain(side, side, &format!("{piece}{men}"))).unwrap();
            for fold in Symmetry::ALL {
                let expected = Some(swept(&board, fold, 1));
                assert_eq!(
                    by_formula(&board, fold),
                    expected,
                    "{men}{piece} on {side}, {fold:?}"
                );
            }
        }
    }
    let mut random = Rng::with_seed(4);
    let mut applied = 0;
    for _ in 0..40 {
        let size = Size::new(random.usize(7..=11), random.usize(7..=11)).unwrap();
        let (kind, men) = (random.choice(["R", "B"]).unwrap(), random.usize(1..=9));
        let Some(board) = board(&random_puzzle(&mut random, size, kind, men)) else {
            continue;
        };
        for &fold in &board.symmetries {
            if let Some(found) = by_formula(&board, fold) {
                assert_eq!(found, swept(&board, fold, 1));
                applied += usize::from(!board.is_plain);
            }
        }
    }
    assert!(
        applied > 10,
        "only {applied} boards with holes had a formula"
    );
}

#[test]
fn small_boards_foretell_large_ones() {
    let boards = [(13, 13), (14, 14), (13, 16)];
    for ((width, height), men) in boards
        .into_iter()
        .flat_map(|size| ["K1", "K4", "N2", "N4", "K2 N2", "K1 N2"].map(|men| (size, men)))
    {
        let puzzle = plain(width, height, men);
        let board = board(&puzzle).unwrap();
        for &fold in &board.symmetries {
            let expected = match fold {
                Symmetry::Identity => searched(&board),
                _ => walked(&puzzle, &board, Strategy::KindByKind, fold)
                    .len()
                    .into(),
            };
            assert_eq!(
                by_formula(&board, fold),
                Some(expected),
                "{men} on {width}x{height}, {fold:?}"
            );
        }
    }
}

#[test]
fn published_counts() {
    let counts = [
        // The programming challenge that mixed armies come from.
        (7, 7, "K2 Q2 B2 N1", "3063828"),
        (6, 9, "K2 Q1 R1 B1 N1", "20136752"),
        // OEIS A201540, A018807 and A002465.
        (8, 8, "N8", "379978716"),
        (12, 12, "K36", "5109144543"),
        (8, 8, "B8", "22522960"),
    ];
    for (width, height, men, expected) in counts {
        assert_eq!(count(&plain(width, height, men)), expected, "{men}");
    }
    // OEIS A319096 and A000903, and Dudeney's bishops.
    for (side, men, expected) in [
        (10, "K25", "4072108"),
        (10, "R10", "456454"),
        (8, "B14", "36"),
    ] {
        assert_eq!(fundamental(&plain(side, side, men)), expected, "{men}");
    }
}

#[test]
fn counts_are_exact_past_any_machine_word() {
    let factorial = (1..=128u32).map(BigUint::from).product::<BigUint>();
    assert_eq!(count(&plain(128, 128, "R128")), factorial.to_string());
    assert_eq!(
        count(&plain(128, 128, "B254")),
        (BigUint::from(1u8) << 128u32).to_string()
    );
    // Kings on two ranks: 40 files out of 128 with none adjacent, and either rank on each.
    let files = (0..40u32).fold(BigUint::from(1u8), |ways, taken| {
        ways * (89 - taken) / (taken + 1)
    });
    assert_eq!(count(&plain(128, 2, "K40")), (files << 40u32).to_string());
}

#[test]
fn rooks_off_the_diagonal_are_derangements() {
    let size = Size::new(100, 100).unwrap();
    let marks = Grid::from_fn(size, |at| {
        if at.file == at.rank {
            Mark::Hole
        } else {
            Mark::Empty
        }
    });
    let puzzle = Setup::new(Kind::NonAttacking, marks, vec![Piece::Rook; 100])
        .validate()
        .unwrap();
    let step = |ways: BigUint, n: u32| {
        if n.is_multiple_of(2) {
            ways * n + 1u8
        } else {
            ways * n - 1u8
        }
    };
    assert_eq!(
        count(&puzzle),
        (1..=100).fold(BigUint::from(1u8), step).to_string()
    );
    assert_eq!(first_two(&puzzle), 2);
}

#[test]
fn a_sweep_dealt_into_buckets_is_exact_on_any_number_of_threads() {
    let wide = board(&plain(7, 7, "K4 N4")).unwrap();
    let expected = searched(&wide);
    assert_eq!(
        [1, 3].map(|jobs| swept(&wide, Symmetry::Identity, jobs)),
        [expected.clone(), expected]
    );
    // The counts of this one outgrow a word while it is dealt.
    let kings = board(&plain(17, 17, "K12")).unwrap();
    assert_eq!(
        Some(swept(&kings, Symmetry::Identity, 2)),
        by_formula(&kings, Symmetry::Identity)
    );
}

#[test]
fn crowded_boards_are_decided_at_once() {
    let boards = [
        (8, 8, "N32", 2),
        (8, 8, "N33", 0),
        (16, 16, "K64", 2),
        (16, 16, "K65", 0),
        (8, 8, "B14", 2),
        (8, 8, "B15", 0),
        (128, 128, "K4096", 2),
        (127, 127, "K4096", 1),
        (128, 128, "R128", 2),
        (128, 128, "R100 Q29", 0),
        (128, 128, "B254", 2),
        (128, 128, "N16384", 0),
        (127, 127, "N8065", 1),
        (128, 128, "Q100", 2),
    ];
    for (width, height, men, solutions) in boards {
        assert_eq!(first_two(&plain(width, height, men)), solutions, "{men}");
    }
}

fn with_memory(bytes: u64) -> Budget {
    Budget::new(1.try_into().unwrap(), Memory::new(bytes))
}

#[test]
fn a_sweep_without_memory_falls_back_or_stops() {
    let (few, many) = (plain(7, 7, "K3 N4"), plain(16, 16, "K50"));
    let tight = with_memory(100_000);
    assert_eq!(
        engine(&few).count(Part::WHOLE, &tight).unwrap().to_string(),
        count(&few)
    );
    assert_eq!(
        engine(&many).count(Part::WHOLE, &tight),
        Err(Stop::MemoryLimit)
    );
}

#[test]
fn shares_do_not_depend_on_memory() {
    for puzzle in [
        plain(7, 7, "K3 N4"),
        plain(7, 7, "B1 K3 N3"),
        plain(8, 8, "Q2 K2 N3"),
    ] {
        let part = Part::new(2, 3).unwrap();
        let expected = engine(&puzzle).count(part, &budget(2));
        for bytes in [30_000, 300_000, 3_000_000] {
            let share = engine(&puzzle).count(part, &with_memory(bytes));
            assert!(
                share == expected || share == Err(Stop::MemoryLimit),
                "{puzzle:?}"
            );
        }
    }
}

#[test]
fn a_long_search_is_shared_evenly() {
    let puzzle = plain(8, 8, "K2 Q2 B2 N2");
    let share = |number| {
        engine(&puzzle)
            .count(Part::new(number, 4).unwrap(), &budget(1))
            .unwrap()
    };
    let shares = [1, 2, 3, 4].map(share);
    assert_eq!(shares.iter().sum::<BigUint>().to_string(), count(&puzzle));
    assert!(
        shares.iter().max().unwrap() * 4u8 < shares.iter().min().unwrap() * 5u8,
        "{shares:?}"
    );
}

#[test]
fn hopeless_counts_stop_at_the_limit() {
    let timed = || budget(2).with_time_limit(Some(Duration::from_millis(40)));
    for (side, men) in [
        (128, "K3000 N900 Q9"),
        (128, "Q6"),
        (60, "B9 R9"),
        (30, "N200"),
    ] {
        let puzzle = plain(side, side, men);
        assert_eq!(
            engine(&puzzle).count(Part::WHOLE, &timed()),
            Err(Stop::TimeLimit),
            "{men}"
        );
    }
}
