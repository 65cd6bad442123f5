//! Holds an engine against the textbook search.

use std::num::{NonZeroU8, NonZeroUsize};

use num_bigint::BigUint;

use super::{Budget, Engine, Memory, Method, Order, Part, Sink, Solver, Stop, go_on_if};
use crate::chess::{Grid, Size, Square};
use crate::puzzle::{Kind, Mark, Puzzle, Region, Regions, Setup, Solution};

pub(crate) fn budget(jobs: usize) -> Budget {
    Budget::new(NonZeroUsize::new(jobs).unwrap(), Memory::default())
}

/// One thread, and so many bytes.
pub(super) fn cramped(bytes: u64) -> Budget {
    Budget::new(NonZeroUsize::MIN, Memory::new(bytes))
}

/// `None` unless the board has as many regions as files.
pub(super) fn regions(
    side: usize,
    stars: u8,
    mut region: impl FnMut(Square) -> usize,
) -> Option<Puzzle> {
    let size = Size::new(side, side).unwrap();
    let marks = Grid::from_fn(size, |square| Mark::Region(Region(region(square) as u16)));
    let mut setup = Setup::new(Kind::Regions, marks, Vec::new());
    setup.stars = NonZeroU8::new(stars).unwrap();
    setup.validate().ok()
}

pub(super) fn regions_board(puzzle: &Puzzle) -> &Regions {
    puzzle.as_regions().unwrap()
}

/// What `count` gives for each of so many `parts`.
#[track_caller]
pub(super) fn shares(parts: u64, count: impl Fn(Part) -> Result<BigUint, Stop>) -> Vec<BigUint> {
    let share = |number| count(Part::new(number, parts).unwrap());
    (1..=parts).map(share).collect::<Result<_, _>>().unwrap()
}

#[track_caller]
pub(super) fn sum_of_shares(parts: u64, count: impl Fn(Part) -> Result<BigUint, Stop>) -> BigUint {
    shares(parts, count).into_iter().sum()
}

/// The first solutions that `list` gives to its sink, up to the `wanted` number.
#[track_caller]
pub(super) fn collected<T>(
    puzzle: &Puzzle,
    wanted: usize,
    list: impl FnOnce(&mut Sink<'_>) -> Result<T, Stop>,
) -> Vec<Solution> {
    let mut found = Vec::new();
    let listing = list(&mut |men| {
        found.push(Solution::new(puzzle, men));
        go_on_if(found.len() < wanted)
    });
    let expected = (found.len() == wanted).then_some(Stop::Satisfied);
    assert_eq!(listing.err(), expected, "on {}", puzzle.size());
    found
}

pub(crate) fn listed(
    engine: &dyn Engine,
    puzzle: &Puzzle,
    order: Order,
    jobs: usize,
) -> Vec<Solution> {
    collected(puzzle, usize::MAX, |sink| {
        engine.list(order, &budget(jobs), sink)
    })
}

#[track_caller]
pub(super) fn assert_obey_the_rules(solutions: &[Solution], puzzle: &Puzzle) {
    for solution in solutions {
        assert_eq!(puzzle.faults(solution.men()), []);
    }
}

/// Compares the solutions, their order across threads, the count, its shares, and `fundamental`.
/// Returns the solutions, sorted.
#[track_caller]
pub(crate) fn assert_agrees(engine: &dyn Engine, puzzle: &Puzzle) -> Vec<Solution> {
    let solver = Solver::new(puzzle, Method::Backtrack).unwrap();
    let textbook = solver.engine();
    let mut expected = listed(textbook, puzzle, Order::Promised, 1);
    expected.sort();
    for order in [Order::Promised, Order::Quickest] {
        let mut found = listed(engine, puzzle, order, 1);
        let on_threads = listed(engine, puzzle, order, 3);
        assert_eq!(on_threads, found, "order on threads of {puzzle:?}");
        if puzzle.as_n_queens().is_none() || order != Order::Promised {
            found.sort();
        }
        assert_eq!(found, expected, "{order:?} solutions of {puzzle:?}");
    }
    let count = BigUint::from(expected.len());
    let whole = engine.count(Part::WHOLE, &budget(2)).unwrap();
    assert_eq!(whole, count, "count of {puzzle:?}");
    let shared = sum_of_shares(3, |part| engine.count(part, &budget(1)));
    assert_eq!(shared, count, "shares of {puzzle:?}");
    let fundamental = match puzzle.symmetries().len() {
        1 => count,
        _ => textbook.fundamental(&budget(1)).unwrap(),
    };
    let classes = engine.fundamental(&budget(2)).unwrap();
    assert_eq!(classes, fundamental, "fundamental of {puzzle:?}");
    expected
}

/// Two different solutions must come within so many `ticks`.
#[track_caller]
pub(super) fn assert_finds_two(puzzle: &Puzzle, ticks: u64) {
    let found = Solver::auto(puzzle).first(2, &budget(1).with_allowance(ticks));
    let found = found.unwrap();
    assert_ne!(found[0], found[1]);
    assert_obey_the_rules(&found, puzzle);
}
