//! Gives the first solutions by the quickest means, before the engine lists the rest.
//!
//! A short plain search settles most puzzles. Where it does not, a local search may still find a few
//! solutions, which is all that `unique` and `solvable` need of a loose puzzle. So it takes turns with the
//! engine for a while, and then the engine is left to finish on every core. Where the men are
//! [tangled](super::Problem::is_tangled), the engine for any rules takes turns too.

use std::cell::OnceCell;

use super::local_search::LocalSearch;
use super::search::Search;
use super::{Covering, Method};
use crate::puzzle::Rule;
use crate::solve::cdcl::Turns;
use crate::solve::portfolio::{Goal, Listing, Next, OutOfMemory, Portfolio};
use crate::solve::tuning::{Shortcut, cover::*};
use crate::solve::{Budget, Order, Sink, Solver, Stop, rules};

pub(super) fn list(
    engine: &Covering<'_>,
    order: Order,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let problem = &engine.problem;
    if problem.men() > problem.free.len() {
        return Ok(());
    }
    let mut listing = Listing::new(sink, MOST_GIVEN);
    listing.attempt(|sink| Search::new(problem).list_plainly(budget, sink))?;
    if !listing.is_met() && !listing.has_given_any() && engine.pinned().is_some() {
        match engine.first(budget)? {
            Some(men) => listing.offer(&men)?,
            None => listing.end(),
        }
    }
    if let Some(puzzle) = problem
        .puzzle()
        .filter(|_| problem.is_independent() && problem.is_tangled())
        && !listing.is_met()
        && !listing.has_given_any()
    {
        let at_peace = puzzle.clone().under(&[Rule::PEACE]);
        let first = budget.attempt(PEACE_TICKS, |trial| Solver::auto(&at_peace).first(1, trial))?;
        if first.is_some_and(|found| found.is_empty()) {
            listing.end();
        }
    }
    if problem.men() > FEW_MEN {
        take_turns(engine, order, budget, &mut listing)?;
    }
    listing.finish(|sink| engine.list_all(order, budget, sink))
}

fn take_turns(
    engine: &Covering<'_>,
    order: Order,
    budget: &Budget,
    listing: &mut Listing<'_, '_>,
) -> Result<(), Stop> {
    let (problem, encoding) = (&engine.problem, OnceCell::new());
    let mut portfolio = Portfolio::<Listing<'_, '_>>::new();
    if Shortcut::CoveringLocalSearch.is_on() {
        portfolio.add_with(
            OutOfMemory::Stop,
            |meter| LocalSearch::new(problem, meter),
            |search, listing, turn, meter| {
                budget.progress().start(0);
                search.run(turn, meter, &mut |men| listing.offer(men))?;
                Ok(Next::Again)
            },
        );
    }
    let tangle =
        (problem.puzzle()).filter(|_| problem.is_tangled() && Shortcut::GeneralEngine.is_on());
    if let Some(puzzle) = tangle {
        let mut learning = Turns::new(puzzle, &encoding);
        portfolio.add(OutOfMemory::Stop, move |listing, turn, _| {
            // Bit boards know independence, and only the formula knows light.
            listing.attempt(|sink| match problem.is_independent() {
                true => {
                    budget.attempt(turn, |trial| rules::engine(puzzle).list(order, trial, sink))
                }
                false => learning.take(turn, budget, sink),
            })?;
            Ok(Next::Again)
        });
    }
    portfolio.add(OutOfMemory::Stop, |listing, turn, _| {
        let turn = match tangle {
            Some(_) => TANGLED_ENGINE_TURNS * turn,
            None if turn > LONGEST_ENGINE_TURN => return Ok(Next::Retire),
            None => turn,
        };
        listing
            .attempt(|sink| budget.attempt(turn, |trial| engine.list_all(order, trial, sink)))?;
        Ok(Next::Again)
    });
    portfolio
        .run(listing, [FIRST_COVERING_TURN, longest_turn(engine)], budget)
        .map(drop)
}

/// Beside the search, the turns grow steeply with the men, as the cost of a whole search does.
fn longest_turn(Covering { problem, method }: &Covering<'_>) -> u64 {
    let (men, targets) = (problem.men(), problem.targets.len() as u64);
    let beside_the_search = 4u64.saturating_pow(men as u32).saturating_mul(targets) / 8;
    match method {
        Method::Lines(_) | Method::EmptyLines(_) | Method::Sweep if !problem.is_tangled() => {
            LONGEST_ENGINE_TURN.min(QUICK_TICKS_PER_MAN * men as u64)
        }
        _ if men > MANY_MEN => beside_the_search.min(LONGEST_LOCAL_TURN),
        _ => beside_the_search.min(LONGEST_ENGINE_TURN),
    }
}
