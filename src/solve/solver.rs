//! The one door to the engines.

use std::fmt;
use std::ops::ControlFlow;
use std::thread;

use num_bigint::BigUint;

use super::textbook::{Pruning, Textbook};
use super::{Budget, Engine, Order, Part, Sink, Stop, cover, light, mixed, queens, schedule};
use crate::puzzle::{Arranger, Kind, Puzzle, Solution};

/// On a board of at most this many squares, no search outgrows an ordinary thread's stack.
const SHALLOW_AREA: usize = 144;

/// How to search. The textbook methods are slow, and there to cross-check `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Method {
    /// The fastest engine for the puzzle
    #[default]
    Auto,
    /// Place man after man, and turn back at the first clash
    Backtrack,
    /// Try every whole placement against the rules
    GenerateAndTest,
    /// Try every order of the ranks; for n queens only
    Permutations,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Auto => "auto",
            Self::Backtrack => "backtrack",
            Self::GenerateAndTest => "generate-and-test",
            Self::Permutations => "permutations",
        })
    }
}

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the permutations method is only for n queens on an n x n board")]
pub(crate) struct UnfitMethod;

/// A puzzle, and the engine chosen for it.
pub(crate) struct Solver<'a> {
    puzzle: &'a Puzzle,
    engine: Box<dyn Engine + 'a>,
}

impl<'a> Solver<'a> {
    pub(crate) fn auto(puzzle: &'a Puzzle) -> Self {
        let engine = match puzzle {
            Puzzle::NonAttacking(board) if board.is_n_queens() => queens::engine(board),
            Puzzle::NonAttacking(board) => mixed::engine(board),
            Puzzle::Light(board) => light::engine(board),
            Puzzle::Regions(regions) => cover::engine(regions),
        };
        Self { puzzle, engine }
    }

    pub(crate) fn new(puzzle: &'a Puzzle, method: Method) -> Result<Self, UnfitMethod> {
        let is_n_queens = puzzle.kind() == Kind::NonAttacking && puzzle.has_a_queen_on_each_file();
        let pruning = match method {
            Method::Auto => return Ok(Self::auto(puzzle)),
            Method::Backtrack => Pruning::FirstClash,
            Method::GenerateAndTest => Pruning::Never,
            Method::Permutations if is_n_queens => Pruning::RepeatedRank,
            Method::Permutations => return Err(UnfitMethod),
        };
        let engine = Box::new(Textbook::new(puzzle, pruning));
        Ok(Self { puzzle, engine })
    }

    pub(crate) fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        self.with_stack(|| self.engine.count(part, budget))
    }

    pub(crate) fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        self.with_stack(|| self.engine.fundamental(budget))
    }

    /// Gives each solution to `sink`, with its men in the order of a [`Solution`].
    pub(crate) fn list(
        &self,
        order: Order,
        budget: &Budget,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let mut arranger = Arranger::new(self.puzzle);
        self.with_stack(|| {
            self.engine
                .list(order, budget, &mut |men| sink(arranger.arrange(men)))
        })
    }

    /// The first `wanted` solutions to be found, or all if there are fewer.
    pub(crate) fn first(&self, wanted: usize, budget: &Budget) -> Result<Vec<Solution>, Stop> {
        let mut found = Vec::new();
        if wanted > 0 {
            self.with_stack(|| {
                self.engine.list(Order::Quickest, budget, &mut |men| {
                    found.push(Solution::new(self.puzzle, men));
                    if found.len() < wanted {
                        ControlFlow::Continue(())
                    } else {
                        ControlFlow::Break(())
                    }
                })
            })?;
        }
        Ok(found)
    }

    fn with_stack<T: Send>(
        &self,
        search: impl FnOnce() -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        if self.puzzle.size().area() <= SHALLOW_AREA {
            return search();
        }
        thread::scope(|scope| {
            schedule::spawn(scope, search).map_or(Err(Stop::MemoryLimit), schedule::join)
        })
    }
}
