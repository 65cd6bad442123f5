//! N queens against the textbook search and published counts, and each kernel against the others.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use fastrand::Rng;
use num_bigint::BigUint;

use super::{FreeSquares, Join, Kernel, Queens, cover_board, join_for};
use crate::chess::{Grid, Piece, Size, Square, Symmetry};
use crate::puzzle::{Kind, Mark, NonAttacking, Puzzle, Setup, Solution, picture};
use crate::solve::testing::{assert_agrees, budget, listed};
use crate::solve::{Budget, Engine, Memory, Order, Part, Progress, Stop};

/// OEIS A000170 and A002562, from n = 0.
const COUNTS: [u32; 15] = [
    1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596,
];
const FUNDAMENTAL: [u32; 15] = [1, 1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752];

const QUEEN: Mark = Mark::Man(Piece::Queen.white());

fn board(puzzle: &Puzzle) -> &NonAttacking {
    match puzzle {
        Puzzle::NonAttacking(board) => board,
        _ => panic!("not n queens"),
    }
}

fn engine(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    super::engine(board(puzzle))
}

fn plain(side: usize) -> Puzzle {
    picture::plain(Kind::NonAttacking, side, side, &"Q".repeat(side))
}

fn marked(side: usize, mark: impl FnMut(Square) -> Mark) -> Puzzle {
    let marks = Grid::from_fn(Size::new(side, side).unwrap(), mark);
    let drawn = marks.iter().filter(|&(_, &mark)| mark == QUEEN).count();
    Setup::new(Kind::NonAttacking, marks, vec![Piece::Queen; side - drawn])
        .validate()
        .unwrap()
}

/// So many queens at peace, and holes on about that percentage of the other squares.
fn scattered(side: usize, queens: usize, percent_holes: u8, rng: &mut Rng) -> Puzzle {
    let mut drawn: Vec<Square> = Vec::new();
    while drawn.len() < queens {
        let new = Square::new(rng.u8(..side as u8), rng.u8(..side as u8));
        if drawn
            .iter()
            .all(|&old| old != new && !Piece::Queen.white().reaches(old, new))
        {
            drawn.push(new);
        }
    }
    marked(side, |square| match drawn.contains(&square) {
        true => QUEEN,
        false if rng.u8(..100) < percent_holes => Mark::Hole,
        false => Mark::Empty,
    })
}

/// Holes that two random symmetries preserve, and at times a queen in the centre.
fn symmetric(side: usize, rng: &mut Rng) -> Puzzle {
    let size = Size::new(side, side).unwrap();
    let generators = [(); 2].map(|()| Symmetry::ALL[rng.usize(..8)]);
    let mut holes: Vec<_> = (0..rng.usize(1..=side / 2))
        .map(|_| size.square(rng.usize(..size.area())))
        .collect();
    for symmetry in generators.into_iter().cycle().take(8) {
        holes.extend(
            holes
                .clone()
                .into_iter()
                .map(|hole| symmetry.apply(hole, size)),
        );
    }
    let centre = (side % 2 == 1 && rng.bool()).then(|| size.square(size.area() / 2));
    marked(side, |square| match holes.contains(&square) {
        _ if Some(square) == centre => QUEEN,
        true => Mark::Hole,
        false => Mark::Empty,
    })
}

fn first(puzzle: &Puzzle, order: Order, wanted: usize, budget: &Budget) -> Vec<Solution> {
    let mut found = Vec::new();
    let listing = engine(puzzle).list(order, budget, &mut |men| {
        assert_eq!(puzzle.faults(men), []);
        found.push(Solution::new(puzzle, men));
        if found.len() < wanted {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    listing.map(|()| found).unwrap()
}

fn shares(puzzle: &Puzzle, parts: u64) -> Vec<u64> {
    let share = |number| engine(puzzle).count(Part::new(number, parts).unwrap(), &budget(1));
    (1..=parts)
        .map(|number| share(number).unwrap().try_into().unwrap())
        .collect()
}

/// Holds every kernel to exact cover, which shares no code with them, and returns the count.
#[track_caller]
fn assert_kernels_agree(puzzle: &Puzzle) -> BigUint {
    let free = FreeSquares::new(board(puzzle));
    let expected = cover_board(&free).count(Part::WHOLE, &budget(1)).unwrap();
    let join = Join::new(&free, &mut budget(1).meter()).unwrap().unwrap();
    for kernel in Kernel::supported() {
        let counted = join.count(kernel, Part::WHOLE, &budget(1));
        assert_eq!(counted.unwrap(), expected, "{puzzle:?}");
    }
    assert_eq!(
        engine(puzzle).count(Part::WHOLE, &budget(2)).unwrap(),
        expected
    );
    expected
}

#[test]
fn every_kernel_gives_the_published_counts() {
    for kernel in Kernel::supported() {
        for (side, (count, fundamental)) in COUNTS.into_iter().zip(FUNDAMENTAL).enumerate() {
            let puzzle = plain(side);
            let engine = Queens {
                puzzle: board(&puzzle),
                kernel,
            };
            assert_eq!(engine.count(Part::WHOLE, &budget(2)), Ok(count.into()));
            assert_eq!(engine.fundamental(&budget(1)), Ok(fundamental.into()));
        }
    }
}

#[test]
fn small_boards_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(1);
    let mut puzzles: Vec<_> = (0..=8).map(plain).collect();
    for _ in 0..60 {
        let side = rng.usize(4..=8);
        puzzles.push(scattered(
            side,
            rng.usize(..=side / 3),
            rng.u8(..40),
            &mut rng,
        ));
        puzzles.push(symmetric(side, &mut rng));
    }
    let solvable = |puzzle: &&Puzzle| {
        let solutions = assert_agrees(&*engine(puzzle), puzzle);
        assert_eq!(assert_kernels_agree(puzzle), solutions.len().into());
        !solutions.is_empty()
    };
    assert!((40..110).contains(&puzzles.iter().filter(solvable).count()));
}

#[test]
fn drawn_queens_may_clash_or_fill_the_board() {
    let cases = [
        ("QQ../..../..../....", "QQ", 0),
        ("Q.../Q.../..../....", "QQ", 0),
        (".Q../..Q./..../....", "QQ", 0),
        (".Q../...Q/Q.../..Q.", "", 1),
        ("Q", "", 1),
        ("x", "Q", 0),
    ];
    for (rows, pieces, count) in cases {
        let puzzle = picture::puzzle(Kind::NonAttacking, rows, pieces);
        assert_eq!(assert_agrees(&*engine(&puzzle), &puzzle).len(), count);
    }
}

#[test]
fn symmetric_holes_are_weighted_rightly() {
    let mut rng = Rng::with_seed(2);
    let mut with_every_symmetry = 0;
    for _ in 0..100 {
        let puzzle = symmetric(rng.usize(8..=11), &mut rng);
        let is_solvable = assert_kernels_agree(&puzzle) != BigUint::ZERO;
        with_every_symmetry += usize::from(is_solvable && puzzle.symmetries().len() == 8);
    }
    assert!(with_every_symmetry >= 15, "{with_every_symmetry}");
}

#[test]
fn halves_in_batches_give_the_same_count() {
    let puzzle = scattered(13, 0, 5, &mut Rng::with_seed(7));
    let expected = assert_kernels_agree(&puzzle);
    for (puzzle, expected) in [
        (puzzle, expected),
        (plain(12), COUNTS[12].into()),
        (plain(13), COUNTS[13].into()),
    ] {
        let free = FreeSquares::new(board(&puzzle));
        let join = Join::new(&free, &mut budget(1).meter()).unwrap().unwrap();
        let counted = join
            .in_small_batches()
            .count(Kernel::chosen(), Part::WHOLE, &budget(2));
        assert_eq!(counted, Ok(expected));
    }
}

#[test]
fn the_kernels_use_all_32_ranks() {
    let mut rng = Rng::with_seed(3);
    for side in [17, 24, 31, 32] {
        let kept = first(&plain(side), Order::Quickest, 1, &budget(1)).remove(0);
        let mut drawn = kept.men().to_vec();
        rng.shuffle(&mut drawn);
        drawn.truncate(side - 14);
        let is_drawn = |square| drawn.iter().any(|queen| queen.square == square);
        let puzzle = marked(
            side,
            |square| if is_drawn(square) { QUEEN } else { Mark::Empty },
        );
        assert_ne!(assert_kernels_agree(&puzzle), BigUint::ZERO);
    }
}

#[test]
fn open_boards_go_to_the_join_and_crowded_ones_do_not() {
    let mut rng = Rng::with_seed(4);
    let suits_the_join = |puzzle: Puzzle| {
        let free = FreeSquares::new(board(&puzzle));
        join_for(&free, &mut budget(1).meter()).unwrap().is_some()
    };
    assert!(suits_the_join(scattered(15, 0, 3, &mut rng)));
    assert!(suits_the_join(scattered(15, 1, 0, &mut rng)));
    assert!(suits_the_join(scattered(28, 2, 2, &mut rng)));
    assert!(!suits_the_join(scattered(32, 0, 76, &mut rng)));
}

#[test]
fn shares_are_even_and_the_same_on_every_kernel() {
    let puzzle = plain(14);
    let shares = shares(&puzzle, 12);
    assert_eq!(shares.iter().sum::<u64>(), u64::from(COUNTS[14]));
    let mean = u64::from(COUNTS[14]) / 12;
    assert!(
        shares.iter().all(|share| share.abs_diff(mean) < mean / 10),
        "{shares:?}"
    );
    for kernel in Kernel::supported() {
        let engine = Queens {
            puzzle: board(&puzzle),
            kernel,
        };
        assert_eq!(
            engine.count(Part::new(5, 12).unwrap(), &budget(3)),
            Ok(shares[4].into())
        );
    }
}

/// OEIS A000170. The memory is too little to keep any band.
#[test]
fn a_long_count_needs_little_memory_and_reports_progress() {
    let progress = Progress::watched();
    let cramped =
        |bytes| Budget::new(NonZeroUsize::MIN, Memory::new(bytes)).with_progress(progress.clone());
    let count = |bytes| engine(&plain(16)).count(Part::WHOLE, &cramped(bytes));
    assert_eq!(count(1 << 10), Err(Stop::MemoryLimit));
    assert_eq!(count(1 << 20), Ok(14_772_512u32.into()));
    assert!(progress.steps().is_some_and(|(done, total)| done == total));
}

#[test]
fn there_may_be_more_shares_than_solutions() {
    assert_eq!(shares(&plain(8), 1000).iter().sum::<u64>(), 92);
    assert_eq!(shares(&plain(0), 5).iter().sum::<u64>(), 1);
}

#[test]
fn long_listings_are_whole_and_sorted() {
    let mut rng = Rng::with_seed(5);
    for puzzle in [
        plain(13),
        scattered(12, 0, 4, &mut rng),
        scattered(26, 1, 62, &mut rng),
    ] {
        let solutions = listed(&*engine(&puzzle), &puzzle, Order::Promised, 2);
        assert!(solutions.len() > 2000, "{}", solutions.len());
        assert!(solutions.is_sorted_by(|one, next| one < next));
        assert_eq!(
            engine(&puzzle).count(Part::WHOLE, &budget(1)),
            Ok(solutions.len().into())
        );
    }
}

#[test]
fn both_listings_of_a_plain_board_start_alike() {
    let puzzle = plain(20);
    let mut found = Vec::new();
    let by_cover = cover_board(&FreeSquares::new(board(&puzzle)));
    let listing = by_cover.list_sorted(&budget(1), &mut |men| {
        found.push(Solution::new(&puzzle, men));
        if found.len() < 2000 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    assert_eq!(listing, Ok(()));
    assert!(first(&puzzle, Order::Promised, 2000, &budget(2)) == found);
}

#[test]
fn every_size_gives_two_solutions_within_a_fixed_allowance() {
    for side in 4..=128 {
        let budget = budget(1).with_allowance(8_000_000);
        let solutions = first(&plain(side), Order::Quickest, 2, &budget);
        assert_ne!(solutions[0], solutions[1]);
    }
}

#[test]
fn large_loose_boards_give_two_solutions_within_a_fixed_allowance() {
    let mut rng = Rng::with_seed(6);
    for (side, queens, percent_holes) in [(64, 10, 0), (128, 3, 0), (128, 0, 1)].repeat(8) {
        let puzzle = scattered(side, queens, percent_holes, &mut rng);
        let solutions = first(
            &puzzle,
            Order::Promised,
            2,
            &budget(1).with_allowance(8_000_000),
        );
        assert_ne!(solutions[0], solutions[1]);
    }
}

#[test]
fn an_endless_count_heeds_its_budget() {
    for side in [27, 28, 32, 128] {
        for part in [Part::WHOLE, Part::new(7, u64::MAX).unwrap()] {
            let counted = engine(&plain(side)).count(part, &budget(1).with_allowance(1_000_000));
            assert_eq!(counted, Err(Stop::Allowance));
        }
    }
}

#[test]
fn holes_that_leave_too_few_lines_are_seen_at_once() {
    let shapes: [fn(Square, u8) -> bool; 3] = [
        |square, side| square.file > side / 2 - 2 && square.rank < side / 2,
        |square, side| square.file.abs_diff(square.rank) >= side / 2,
        |square, _| (square.file + square.rank) % 2 == 0,
    ];
    for side in [30, 100] {
        for is_hole in shapes {
            let mark = |square| {
                if is_hole(square, side) {
                    Mark::Hole
                } else {
                    Mark::Empty
                }
            };
            let budget = budget(1).with_allowance(1_000_000);
            assert_eq!(
                first(&marked(side.into(), mark), Order::Quickest, 1, &budget),
                []
            );
            assert_eq!(
                engine(&marked(side.into(), mark)).count(Part::WHOLE, &budget),
                Ok(BigUint::ZERO)
            );
        }
    }
}

/// Near the density at which solutions die out, the frontier search runs for many rounds.
#[test]
fn crowded_boards_list_what_they_count_on_any_threads() {
    let mut rng = Rng::with_seed(8);
    let mut counts = Vec::new();
    for _ in 0..6 {
        let puzzle = scattered(36, 0, 80, &mut rng);
        let solutions = listed(&*engine(&puzzle), &puzzle, Order::Quickest, 1);
        assert!(listed(&*engine(&puzzle), &puzzle, Order::Quickest, 3) == solutions);
        assert!(
            solutions
                .iter()
                .all(|solution| puzzle.faults(solution.men()).is_empty())
        );
        assert_eq!(
            shares(&puzzle, 2).iter().sum::<u64>(),
            solutions.len() as u64
        );
        counts.push(solutions.len());
    }
    assert!(
        counts.contains(&0) && counts.iter().any(|&count| count > 1),
        "{counts:?}"
    );
}
