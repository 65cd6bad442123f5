//! Lists solutions in lexicographic order of their ranks.
//!
//! Filling the files from left to right gives the order, but is slow to see that a start is hopeless.
//! So each start goes to the frontier search, which fills them in whatever order is quickest. If that
//! exhausts it, its solutions are sorted and passed on. If it proves fruitful and large, it is divided
//! by the rank of its next file instead.

use std::collections::VecDeque;

use super::branch::Branch;
use super::frontier::{Frontier, ShareProgress};
use super::problem::Problem;
use super::search::Search;
use crate::puzzle::Placed;
use crate::solve::{Budget, Sink, Stop, go_on_if, schedule};

/// A start with a solution is divided when it has more leaves than this, so that the first ones come soon.
const MOST_SORTED: usize = 1024;
/// How many starts the threads may search at a time. The work is lost if the reader stops.
const MOST_AHEAD: usize = 64;

/// A stretch of the listing.
enum Stretch {
    Unsearched(Branch),
    Sorted {
        solutions: Vec<Vec<Placed>>,
        share: f64,
    },
}

pub(super) fn list(problem: &Problem, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
    let mut progress = ShareProgress::start(budget);
    let (mut share_done, mut listed) = (0.0, 0);
    let mut stretches = VecDeque::from([Stretch::Unsearched(Branch::ROOT)]);
    let mut meter = budget.meter();
    while let Some(first) = stretches.front() {
        // Many short searches might each end before their own meter polls.
        meter.tick(MOST_SORTED)?;
        if let Stretch::Sorted { solutions, share } = first {
            if solutions.iter().try_for_each(|men| sink(men)).is_break() {
                break;
            }
            listed += solutions.len();
            share_done += share;
            progress.show(share_done);
            stretches.pop_front();
        } else {
            // The more a reader has read, the likelier it is to want what is searched ahead.
            let ahead = (listed / MOST_AHEAD).clamp(1, MOST_AHEAD.min(stretches.len()));
            let refined = refine_all(problem, stretches.drain(..ahead).collect(), budget)?;
            for stretch in refined.into_iter().flatten().rev() {
                stretches.push_front(stretch);
            }
        }
    }
    Ok(())
}

/// One stretch gets every thread, and several get one each.
fn refine_all(
    problem: &Problem,
    stretches: Vec<Stretch>,
    budget: &Budget,
) -> Result<Vec<Vec<Stretch>>, Stop> {
    let (shared, alone) = (budget, &budget.clone().on_one_thread());
    let (among, within) = if stretches.len() == 1 {
        (alone, shared)
    } else {
        (shared, alone)
    };
    schedule::map(stretches, among, |stretch, meter| {
        let Stretch::Unsearched(start) = stretch else {
            return Ok(vec![stretch]);
        };
        // The search has meters of its own, but this is the one that starts the threads.
        meter.tick(4 * MOST_SORTED)?;
        let share = start.share;
        Ok(match sorted_solutions(problem, &start, within)? {
            Some(solutions) => vec![Stretch::Sorted { solutions, share }],
            None => divide(problem, &start).map(Stretch::Unsearched).collect(),
        })
    })
}

/// All the solutions of `start`, or `None` if it has some and is too large to finish.
fn sorted_solutions(
    problem: &Problem,
    start: &Branch,
    budget: &Budget,
) -> Result<Option<Vec<Vec<Placed>>>, Stop> {
    let mut solutions = Vec::new();
    let mut frontier = Frontier::new(problem, start.clone(), budget)?;
    while !frontier.is_exhausted() {
        if !solutions.is_empty() && frontier.leaves() > MOST_SORTED as u64 {
            return Ok(None);
        }
        let flow = frontier.advance(budget, &mut |men| {
            let mut men = men.to_vec();
            men.sort_unstable();
            solutions.push(men);
            go_on_if(solutions.len() <= MOST_SORTED)
        })?;
        if flow.is_break() {
            return Ok(None);
        }
    }
    solutions.sort_unstable();
    Ok(Some(solutions))
}

/// One start for each rank left on the first empty file, lowest first.
fn divide(problem: &Problem, start: &Branch) -> impl Iterator<Item = Branch> {
    let mut search = Search::new(&problem.matrix);
    search.enter(start);
    let mut choices = search.first_open_candidates();
    choices.sort_by_key(|&choice| problem.squares(choice));
    let among = choices.len();
    choices
        .into_iter()
        .map(move |choice| start.taking(choice, among))
}
