//! Lists solutions in lexicographic order of their ranks.
//!
//! Filling the files from left to right gives the order, but is slow to see that a start is hopeless.
//! So each start goes to the frontier search, which fills them in whatever order is quickest. If that
//! exhausts it, its solutions are sorted and passed on. If it proves fruitful and large, it is divided
//! by the rank of its next file instead.

use super::branch::Branch;
use super::frontier::Frontier;
use super::problem::Problem;
use super::search::Search;
use crate::puzzle::Placed;
use crate::solve::tuning::exact_cover::MOST_SORTED;
use crate::solve::{Budget, Sink, Stop, go_on_if, unless_satisfied};

pub(super) fn list(problem: &Problem, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let mut share_done = 0.0;
    let (mut starts, mut meter) = (vec![Branch::ROOT], budget.meter());
    while let Some(start) = starts.pop() {
        // Many short searches might each end before their own meter polls.
        meter.tick(MOST_SORTED)?;
        let Some(solutions) = unless_satisfied(sorted_solutions(problem, &start, budget))? else {
            starts.extend(divide(problem, &start).rev());
            continue;
        };
        solutions.iter().try_for_each(|men| sink(men))?;
        share_done += start.share;
        budget.progress().show(share_done);
    }
    Ok(())
}

/// All the solutions of `start`, or [`Stop::Satisfied`] if it has some and is too large to finish.
fn sorted_solutions(
    problem: &Problem,
    start: &Branch,
    budget: &Budget,
) -> Result<Vec<Vec<Placed>>, Stop> {
    let mut solutions = Vec::new();
    let mut frontier = Frontier::new(problem, start.clone(), budget)?;
    while !frontier.is_exhausted() {
        go_on_if(solutions.is_empty() || frontier.leaves <= MOST_SORTED as u64)?;
        frontier.advance(budget, &mut |men| {
            let mut men = men.to_vec();
            men.sort_unstable();
            solutions.push(men);
            go_on_if(solutions.len() <= MOST_SORTED)
        })?;
    }
    solutions.sort_unstable();
    Ok(solutions)
}

/// One start for each rank left on the first empty file, lowest first.
fn divide(problem: &Problem, start: &Branch) -> impl DoubleEndedIterator<Item = Branch> {
    let mut search = Search::new(&problem.matrix);
    search.enter(start);
    let mut choices = search.first_open_candidates();
    choices.sort_by_key(|&choice| problem.squares(choice));
    let among = choices.len();
    choices
        .into_iter()
        .map(move |choice| start.taking(choice, among))
}
