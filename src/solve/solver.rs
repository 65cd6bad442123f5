//! The one door to the engines.

use num_bigint::BigUint;

use super::fast::{covering, exact_cover, nonattacking, queens, stars};
use super::open::{Choose, OpenArmy, Shortcuts};
use super::reference::{Pruning, Reference};
use super::{
    Budget, Engine, Known, Order, Part, Stop, go_on_if, platform, rules, unless_satisfied,
};
use crate::puzzle::{Arranger, Placed, Puzzle, Solution};

/// On a board of at most this many squares, no search outgrows an ordinary thread's stack.
const SHALLOW_AREA: usize = 144;

/// How to search. The textbook methods are slow, and there to cross-check `auto`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("the permutations method is only for n queens on an n x n board")]
pub(crate) struct UnfitMethod;

/// The fastest engine that takes the rules, for a fixed army.
fn fastest(puzzle: &Puzzle) -> Box<dyn Engine + '_> {
    if let Some(board) = puzzle.as_non_attacking() {
        return puzzle
            .as_n_queens()
            .map_or_else(|| nonattacking::engine(board), queens::engine);
    }
    match puzzle.as_regions() {
        Some(regions) if regions.stars() == 1 => exact_cover::engine(regions),
        _ if puzzle.has_regions() => stars::engine(puzzle),
        _ => covering::engine(puzzle).unwrap_or_else(|| rules::engine(puzzle)),
    }
}

/// What the engines know of an open army.
fn shortcuts(puzzle: &Puzzle) -> Box<dyn Shortcuts + '_> {
    match puzzle.as_non_attacking() {
        Some(board) => nonattacking::shortcuts(board),
        None => covering::shortcuts(puzzle),
    }
}

/// A puzzle, and the engine chosen for it.
pub(crate) struct Solver<'a> {
    puzzle: &'a Puzzle,
    army: Army<'a>,
}

enum Army<'a> {
    Fixed(Box<dyn Engine + 'a>),
    Open(OpenArmy<'a>),
}

impl<'a> Solver<'a> {
    pub(crate) fn auto(puzzle: &'a Puzzle) -> Self {
        Self::with(puzzle, fastest, |puzzle| Some(shortcuts(puzzle)))
    }

    pub(crate) fn new(puzzle: &'a Puzzle, method: Method) -> Result<Self, UnfitMethod> {
        let choose: Choose = match method {
            Method::Auto => return Ok(Self::auto(puzzle)),
            Method::Backtrack => |puzzle| Box::new(Reference::new(puzzle, Pruning::FirstClash)),
            Method::GenerateAndTest => |puzzle| Box::new(Reference::new(puzzle, Pruning::Never)),
            Method::Permutations
                if puzzle.forbids_attacks() && puzzle.has_a_queen_on_each_file() =>
            {
                |puzzle| Box::new(Reference::new(puzzle, Pruning::RepeatedRank))
            }
            Method::Permutations => return Err(UnfitMethod),
        };
        Ok(Self::with(puzzle, choose, |_| None))
    }

    fn with(
        puzzle: &'a Puzzle,
        choose: Choose,
        shortcuts: fn(&'a Puzzle) -> Option<Box<dyn Shortcuts + 'a>>,
    ) -> Self {
        let army = match puzzle.open() {
            None => Army::Fixed(choose(puzzle)),
            Some(open) => Army::Open(OpenArmy::new(puzzle, open, choose, shortcuts(puzzle))),
        };
        Self { puzzle, army }
    }

    pub(super) fn engine(&self) -> &dyn Engine {
        match &self.army {
            Army::Fixed(engine) => &**engine,
            Army::Open(army) => army,
        }
    }

    /// The open army, if it asks for the most or the fewest.
    fn extreme(&self) -> Option<&OpenArmy<'a>> {
        match &self.army {
            Army::Open(army) if army.bounds().open().quantity.is_extreme() => Some(army),
            Army::Open(_) | Army::Fixed(_) => None,
        }
    }

    /// How many of the open man a solution of `most` or `fewest` has. `None` if there is no solution,
    /// or the army is of another sort.
    pub(crate) fn placed(&self, budget: &Budget) -> Result<Option<usize>, Stop> {
        self.extreme().map_or(Ok(None), |army| {
            self.with_stack(|| Ok(army.numbers(budget)?.next()))
        })
    }

    /// What the searches so far have proved of `most` or `fewest`.
    pub(crate) fn known(&self) -> Option<Known> {
        self.extreme().map(|army| army.bounds().known())
    }

    pub(crate) fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        self.with_stack(|| self.engine().count(part, budget))
    }

    pub(crate) fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        self.with_stack(|| self.engine().fundamental(budget))
    }

    /// Gives each solution to `wants_more` until it says no, with the men in the order of a [`Solution`].
    pub(crate) fn list(
        &self,
        order: Order,
        budget: &Budget,
        wants_more: &mut (dyn FnMut(&[Placed]) -> bool + Send),
    ) -> Result<(), Stop> {
        let mut arranger = Arranger::new(self.puzzle);
        let sink = &mut |men: &[_]| go_on_if(wants_more(arranger.arrange(men)));
        unless_satisfied(self.with_stack(|| self.engine().list(order, budget, sink))).map(drop)
    }

    /// The first `wanted` solutions to be found, or all if there are fewer.
    pub(crate) fn first(&self, wanted: usize, budget: &Budget) -> Result<Vec<Solution>, Stop> {
        let mut found = Vec::new();
        if wanted > 0 {
            self.list(Order::Quickest, budget, &mut |men| {
                found.push(Solution::new(self.puzzle, men));
                found.len() < wanted
            })?;
        }
        Ok(found)
    }

    fn with_stack<T: Send>(
        &self,
        search: impl FnOnce() -> Result<T, Stop> + Send,
    ) -> Result<T, Stop> {
        match self.puzzle.size().area() <= SHALLOW_AREA {
            true => search(),
            false => platform::on_a_deep_stack(search).unwrap_or(Err(Stop::MemoryLimit)),
        }
    }
}
