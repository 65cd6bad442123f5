//! What the covering methods can do for an open army beyond trying each number.

use num_bigint::BigUint;

use super::lines::Lines;
use super::problem::Problem;
use super::sweep::Sweep;
use super::{Covering, searchable, theorems};
use crate::puzzle::{Open, Puzzle, Quantity, Rule};
use crate::solve::open::Shortcuts;
use crate::solve::tuning::cover::{FEW_MEN, GLANCE_TICKS, LARGE_AREA};
use crate::solve::{Bounds, Budget, Known, Part, Solver, Stop};

pub(in crate::solve) fn shortcuts(puzzle: &Puzzle) -> Box<dyn Shortcuts + '_> {
    let (Some(problem), Some(open)) = (searchable(puzzle), puzzle.open()) else {
        return Box::new(());
    };
    match (open.quantity, Packing::new(puzzle, &problem)) {
        (Quantity::Fewest, _) => Box::new(Fewest(problem, puzzle)),
        (Quantity::Any, packing) => Box::new(Any(problem, packing)),
        (Quantity::Most, Some(packing)) => Box::new(packing),
        (Quantity::Most, None) => Box::new(()),
    }
}

struct Fewest<'a>(Problem<'a>, &'a Puzzle);

impl Fewest<'_> {
    /// Whether there is a solution with so many of the open man. It is recorded, and so is a proof that
    /// raises the lower bound.
    fn try_number(&self, men: usize, bounds: &Bounds, budget: &Budget) -> Result<bool, Stop> {
        budget.spend_on_setup(self.0.size().area())?;
        let fixed = self.1.with_placed(men);
        let first = Problem::new(&fixed).map_or(Ok(None), |it| Covering::new(it).first(budget))?;
        match &first {
            Some(solution) => bounds.found(solution),
            None if men == *bounds.possible().start() => bounds.at_least(men + 1),
            None => {}
        }
        Ok(first.is_some())
    }

    /// `None` if it takes more than a glance.
    fn glance(&self, men: usize, bounds: &Bounds, budget: &Budget) -> Result<Option<bool>, Stop> {
        let ticks = GLANCE_TICKS + 64 * self.0.size().area() as u64;
        budget.attempt(ticks, |trial| self.try_number(men, bounds, trial))
    }

    /// Finds a good placement with little work, so that there is one to show if the time runs out.
    fn find_upper_bound(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        let (mut failed, most) = bounds.possible().into_inner();
        let mut stride = 1;
        loop {
            let men = match bounds.best() {
                Some(best) => failed.midpoint(best),
                None => (failed + stride).min(most),
            };
            if men <= failed {
                return Ok(());
            } else if self.glance(men, bounds, budget)? != Some(true) {
                (failed, stride) = (men, 2 * stride);
            }
        }
    }
}

impl Shortcuts for Fewest<'_> {
    fn narrow(&self, bounds: &Bounds, budget: &Budget) -> Result<(), Stop> {
        bounds.at_least(theorems::fewest(&self.0));
        let lowest = || *bounds.possible().start();
        let (mut may_sweep, mut is_easy) = (Lines::new(&self.0).is_none(), true);
        while !bounds.is_settled() {
            let men = lowest();
            if may_sweep
                && men + self.0.men() > FEW_MEN
                && Sweep::suits(&self.0, men + self.0.men())
            {
                may_sweep = false;
                if is_easy && self.0.free.len() > LARGE_AREA {
                    self.find_upper_bound(bounds, budget)?;
                }
                Sweep::new(&self.0).narrow(bounds, budget)?;
            } else if !is_easy {
                self.try_number(men, bounds, budget)?;
            } else if self.glance(men, bounds, budget)?.is_none() {
                is_easy = false;
                self.find_upper_bound(bounds, budget)?;
            }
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
        Sweep::suits(&self.0, men).then(|| Sweep::new(&self.0))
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
