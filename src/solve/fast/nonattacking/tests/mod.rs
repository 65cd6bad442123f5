//! Every method against the textbook search, against the others, and against published counts.

mod agreement;
mod formulas;
mod limits;
mod listing;

use std::cell::Cell;
use std::time::Duration;

use fastrand::Rng;
use num_bigint::BigUint;
use proptest::strategy::Strategy;

use super::board::Board;
use super::formula::Clusters;
use super::hybrid::{Division, Hybrid};
use super::list::{Walk, in_turns};
use super::local_search::LocalSearch;
use super::search::Search;
use super::sweep::{Men, Race, Seam};
use super::{Placements, crossings, formula, room};
use crate::chess::{Grid, Piece, Size, Surface, Symmetry};
use crate::puzzle::arbitrary::{self, for_all, for_many};
use crate::puzzle::{Kind, Mark, Placed, Puzzle, Quantity, Setup, Solution, picture};
use crate::solve::common::burnside::orbit;
use crate::solve::testing::{
    assert_agrees, assert_obey_the_rules, budget, collected, cramped, shares, sum_of_shares,
};
use crate::solve::{Engine, Order, Part, Sink, Stop};

pub(super) fn plain(width: usize, height: usize, men: &str) -> Puzzle {
    picture::plain(Kind::NonAttacking, width, height, men)
}

/// The most of any one man, on a board of up to `side` squares each way.
pub(super) fn one_kind(side: usize) -> impl Strategy<Value = Puzzle> {
    let opened = |puzzle: Puzzle| {
        let mut setup = puzzle.setup();
        let piece = std::mem::take(&mut setup.men).pop()?.piece;
        Some(setup.opened(Quantity::Most, piece))
    };
    arbitrary::fixed(Kind::NonAttacking, side, 6).prop_filter_map("no man", opened)
}

/// A plain board with its edges joined.
pub(super) fn on(surface: Surface, puzzle: &Puzzle) -> Puzzle {
    let setup = puzzle.setup();
    Setup { surface, ..setup }.valid()
}

fn engine(puzzle: &Puzzle) -> Placements<'_> {
    Placements(puzzle.as_non_attacking().unwrap())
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
                Mark::Man(Piece::ORTHODOX[index].white())
            }
            _ => Mark::Hole,
        };
        let mut squares = vec![size.square(random.usize(..size.area()))];
        for fold in folds.into_iter().filter(|fold| fold.resize(size) == size) {
            squares = squares
                .iter()
                .flat_map(|&at| orbit(fold, at, size))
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
    Setup::new(Kind::NonAttacking, marks, pieces.collect()).valid()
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
    let mut race = Race::new(board, fold, Men::Army, Part::WHOLE, meter).unwrap();
    race.run(1e12, meter).unwrap().unwrap()
}

/// From the openings, without frames or rows.
pub(super) fn searched(board: &Board) -> BigUint {
    let budget = budget(1);
    let search = Search::new(board, &mut budget.meter()).unwrap();
    let forecast = search.forecast(None, &mut budget.meter()).unwrap();
    (search.count_from_openings(&forecast, Part::WHOLE, &budget)).unwrap()
}

fn by_formula(puzzle: &Puzzle, fold: Symmetry) -> Option<BigUint> {
    formula::count(&board(puzzle)?, fold, &mut budget(1).meter()).unwrap()
}

/// Sorted.
fn walked(puzzle: &Puzzle, board: &Board, walk: Walk, fold: Symmetry) -> Vec<Solution> {
    let budget = budget(1);
    let meter = &mut budget.meter();
    let mut walker = walk.walker(board, fold, meter).unwrap();
    let walk = |sink: &mut Sink<'_>| walker.walk(u64::MAX, meter, sink);
    let mut found = collected(puzzle, usize::MAX, walk);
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
    let allowance = budget(1).with_allowance(30_000_000);
    let found = collected(puzzle, 2, |sink| {
        engine(puzzle).list(Order::Quickest, &allowance, sink)
    });
    assert_obey_the_rules(&found, puzzle);
    found.len()
}
