//! Chess Light and domination, which are one [`Problem`] here.
//!
//! The search solves every puzzle. Some armies grow too large for it and have methods of their own: the
//! count by lines for men who ride along two lines, and the sweep for men whose light is never blocked.

mod empty_lines;
mod lattice;
mod lines;
mod list;
mod local_search;
mod open;
mod problem;
#[cfg(test)]
mod samples;
mod search;

mod sweep;
#[cfg(test)]
mod tests;
mod theorems;

use num_bigint::BigUint;

use self::empty_lines::EmptyLines;
use self::lines::Lines;
pub(in crate::solve) use self::open::shortcuts;
use self::problem::Problem;
use self::search::Search;
use self::sweep::Sweep;
use crate::puzzle::{Placed, Puzzle};
use crate::solve::tuning::cover::{FEW_MEN, PROOF_TICKS};
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop, first_listed};

/// The engine for a fixed army, unless it has too many kinds or the puzzle is of another sort.
pub(in crate::solve) fn engine(puzzle: &Puzzle) -> Option<Box<dyn Engine + '_>> {
    Some(Box::new(Covering::new(searchable(puzzle)?)))
}

fn searchable(puzzle: &Puzzle) -> Option<Problem<'_>> {
    Problem::new(puzzle).filter(|problem| problem.kinds().count() <= search::KINDS)
}

enum Method {
    Lines(Lines),
    EmptyLines(EmptyLines),
    Sweep,
    Search,
}

/// A problem, and the method that counts it best. The search does what that method cannot.
struct Covering<'a> {
    problem: Problem<'a>,
    method: Method,
}

impl<'a> Covering<'a> {
    fn new(problem: Problem<'a>) -> Self {
        let method = if problem.men() <= FEW_MEN {
            Method::Search
        } else if let Some(lines) = Lines::new(&problem) {
            Method::Lines(lines)
        } else if let Some(lines) = EmptyLines::new(&problem) {
            Method::EmptyLines(lines)
        } else if Sweep::suits(&problem, problem.men()) {
            Method::Sweep
        } else {
            Method::Search
        };
        Self { problem, method }
    }

    /// The problem with [one man pinned](Problem::pinned), where that saves work.
    fn pinned(&self) -> Option<(Self, Placed)> {
        let gains = matches!(self.method, Method::Sweep | Method::Search);
        let (problem, man) = self.problem.pinned().filter(|_| gains)?;
        Some((Self::new(problem), man))
    }

    /// One share of the count, unless that is left to the search. Lines and sweeps count the whole for each share.
    fn count_by_method(&self, part: Part, budget: &Budget) -> Result<Option<BigUint>, Stop> {
        let total = match &self.method {
            Method::Lines(lines) => Some(lines.total(budget)?),
            Method::EmptyLines(lines) => return lines.count(part, budget).map(Some),
            Method::Sweep => Sweep(&self.problem).count(budget)?,
            Method::Search => None,
        };
        Ok(total.map(|total| part.share_of(total)))
    }

    /// Lists by the method alone.
    fn list_all(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let is_done = match &self.method {
            Method::Lines(lines) => {
                budget.attempt(PROOF_TICKS, |trial| lines.total(trial))? == Some(BigUint::ZERO)
            }
            Method::EmptyLines(lines) => return lines.list(budget, sink),
            Method::Sweep => Sweep(&self.problem).list(budget, sink)?.is_some(),
            Method::Search => false,
        };
        if is_done {
            return Ok(());
        }
        Search::new(&self.problem).list(order, budget, sink)
    }

    /// Any one solution.
    fn first(&self, budget: &Budget) -> Result<Option<Vec<Placed>>, Stop> {
        if let Some((pinned, man)) = self.pinned() {
            return Ok(pinned.first(budget)?.map(|men| [men, vec![man]].concat()));
        }
        first_listed(|sink| self.list(Order::Quickest, budget, sink))
    }
}

impl Engine for Covering<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        // A listing has more ways to prove that there is no solution.
        if self.problem.is_tangled()
            && self.problem.men() > FEW_MEN
            && self.first(budget)?.is_none()
        {
            return Ok(BigUint::ZERO);
        }
        if let Some((pinned, _)) = self.pinned() {
            // So many of every `area` shifts of a solution have a man of the pinned kind on a1.
            let (alike, area) = (self.problem.army[0].1, self.problem.size().area());
            if area.is_multiple_of(alike) {
                return Ok(pinned.count(part, budget)? * (area / alike));
            } else if part.parts() <= (area / alike) as u64 {
                return Ok(part.share_of(pinned.count(Part::WHOLE, budget)? * area / alike));
            }
        }
        let share = self.count_by_method(part, budget)?;
        share.map_or_else(|| Search::new(&self.problem).count(part, budget), Ok)
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let search = Search::new(&self.problem);
        if matches!(self.method, Method::Search) && self.pinned().is_none() {
            return search.fundamental(budget);
        }
        let total = self.count(Part::WHOLE, budget)?;
        let classes = match self.method {
            Method::Search | Method::EmptyLines(_) => None,
            Method::Lines(_) | Method::Sweep => Sweep(&self.problem).classes(&total, budget)?,
        };
        classes.map_or_else(|| search.fundamental_among(total, budget), Ok)
    }

    fn list(&self, order: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        list::list(self, order, budget, sink)
    }
}
