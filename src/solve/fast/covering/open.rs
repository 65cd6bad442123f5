//! What the covering methods can do for an open army beyond trying each number.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use num_bigint::BigUint;

use super::lines::Lines;
use super::problem::Problem;
use super::sweep::Sweep;
use super::{lattice, searchable, theorems};
use crate::puzzle::{Open, Puzzle, Quantity, Rule};
use crate::solve::open::Shortcuts;
use crate::solve::tuning::cover::FEW_MEN;
use crate::solve::{Bounds, Budget, Known, Part, Solver, Stop};

pub(in crate::solve) fn shortcuts(puzzle: &Puzzle) -> Box<dyn Shortcuts + '_> {
    let (Some(problem), Some(open)) = (searchable(puzzle), puzzle.open()) else {
        return Box::new(());
    };
    match (open.quantity, Packing::new(puzzle, &problem)) {
        (Quantity::Fewest, _) => Box::new(Fewest {
            has_swept: Lines::new(&problem).is_some().into(),
            problem,
        }),
        (Quantity::Any, packing) => Box::new(Any(problem, packing)),
        (Quantity::Most, Some(packing)) => Box::new(packing),
        (Quantity::Most, None) => Box::new(()),
    }
}

struct Fewest<'a> {
    problem: Problem<'a>,
    /// The sweep has one try, and none where the count by lines is quicker.
    has_swept: AtomicBool,
}

impl Shortcuts for Fewest<'_> {
    fn narrow(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        let problem = &self.problem;
        bounds.at_least(theorems::fewest(problem));
        let men = bounds.possible().start() + problem.men();
        if men > FEW_MEN && Sweep::suits(problem, men) && !self.has_swept.swap(true, Relaxed) {
            lattice::seek(problem, bounds, budget)?;
            Sweep(problem).narrow(bounds, budget)?;
        }
        Ok(())
    }
}

struct Any<'a>(Problem<'a>, Option<Packing<'a>>);

impl Any<'_> {
    /// Without independence most sets of squares are solutions, so the men are as many as can be.
    fn sweep(&self) -> Option<Sweep<'_>> {
        let men = if self.0.is_independent() {
            0
        } else {
            usize::MAX
        };
        Sweep::suits(&self.0, men).then_some(Sweep(&self.0))
    }

    fn total(&self, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        match (Lines::new(&self.0), self.sweep()) {
            (Some(lines), _) => lines.total(budget).map(Some),
            (None, Some(sweep)) => sweep.count(budget),
            (None, None) => Ok(None),
        }
    }
}

impl Shortcuts for Any<'_> {
    fn narrow(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        self.1
            .as_ref()
            .map_or(Ok(()), |packing| packing.narrow(bounds, budget))
    }

    fn count(&self, _: &Bounds, part: Part, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        Ok(self.total(budget)?.map(|total| part.share_of(total)))
    }

    fn fundamental(&self, _: &Bounds, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        match (self.total(budget)?, self.sweep()) {
            (Some(total), Some(sweep)) => sweep.classes(&total, budget),
            _ => Ok(None),
        }
    }
}

/// A puzzle of independent men without its targets: how many fit, for the engines of that kind.
struct Packing<'a> {
    puzzle: &'a Puzzle,
    most: Puzzle,
    /// Whether the two have the same solutions. The most like men that do not attack each other leave no
    /// square unguarded, or one more could stand there.
    is_same: bool,
}

impl<'a> Packing<'a> {
    fn new(puzzle: &'a Puzzle, problem: &Problem<'_>) -> Option<Self> {
        let open = puzzle.open().filter(|_| problem.is_independent())?;
        let most = Open {
            quantity: Quantity::Most,
            ..open
        };
        Some(Self {
            puzzle,
            is_same: most == open && puzzle.army().in_use().len() == 1,
            most: puzzle.varied(&[Rule::PEACE], puzzle.pieces(), Some(most)),
        })
    }

    /// Passes on to `bounds` what was learnt, even if the question was not answered in time.
    fn ask<T>(&self, bounds: &Bounds, question: &dyn Fn(&Solver<'_>) -> T) -> T {
        let solver = Solver::auto(&self.most);
        let answer = question(&solver);
        match solver.known() {
            Some(Known { possible, .. }) if possible.is_empty() => bounds.below(0),
            Some(Known { possible, best }) => {
                bounds.at_most(*possible.end());
                let is_solution = |men: &Vec<_>| self.puzzle.is_solved_by(men);
                best.filter(is_solution).inspect(|men| bounds.found(men));
            }
            None => {}
        }
        answer
    }
}

impl Shortcuts for Packing<'_> {
    fn narrow(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        self.ask(bounds, &|solver| solver.placed(budget)).map(drop)
    }

    fn count(&self, bounds: &Bounds, part: Part, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let count = || self.ask(bounds, &|solver| solver.count(part, budget));
        self.is_same.then(count).transpose()
    }

    fn fundamental(&self, bounds: &Bounds, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let fundamental = || self.ask(bounds, &|solver| solver.fundamental(budget));
        self.is_same.then(fundamental).transpose()
    }
}
