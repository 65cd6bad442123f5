//! Gives the first solutions by the quickest means, before an engine lists the rest.
//!
//! A short plain search settles most puzzles outright. Where it does not, a local search may
//! still stumble on a few solutions, which is all that `unique` and `solvable` need of a loose puzzle.
//! Nothing tells beforehand whether the local search or the engine will be quicker, so they take ever longer
//! turns until the engine is left to finish.

use std::ops::ControlFlow;

use super::local_search::LocalSearch;
use super::search::Search;
use super::{Covering, FEW_MEN, Halt, Method};
use crate::puzzle::Placed;
use crate::solve::{Budget, Order, Sink, Stop, go_on_if};

/// The engine takes over after so many solutions, since it must pass over each of them.
const MOST_GIVEN: usize = 16;
/// The ticks of each turn. They grow eightfold, so that the earlier turns add little to the last.
const TURNS: [u64; 4] = [64_000, 512_000, 4_000_000, 32_000_000];
/// With more men than this the search seldom ends, so the local search gets one turn more, eight times
/// as long again.
const MANY_MEN: usize = 13;
/// The longest turn beside a method that is quicker than the search, and so less often worth a detour.
const QUICK_TICKS_PER_MAN: u64 = 40_000;

pub(super) fn list(
    engine: &Covering<'_>,
    order: Order,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let mut given = Given {
        sink,
        solutions: Vec::new(),
        is_satisfied: false,
    };
    if exhausts(engine, order, budget, &mut given)? || given.is_satisfied {
        return Ok(());
    }
    engine.list_all(order, budget, &mut |men| {
        if given.holds(men) {
            ControlFlow::Continue(())
        } else {
            (given.sink)(men)
        }
    })
}

/// Beside the search, the turns grow steeply with the men, as the cost of a whole search does.
fn longest_turn(Covering { problem, method }: &Covering<'_>) -> u64 {
    let men = problem.men();
    match method {
        _ if men <= FEW_MEN => 0,
        Method::Search => {
            4u64.saturating_pow(men as u32)
                .saturating_mul(problem.targets.len() as u64)
                / 2
        }
        Method::Lines(_) | Method::Islands(_) | Method::Sweep => QUICK_TICKS_PER_MAN * men as u64,
    }
}

/// Whether `given` came to hold every solution.
fn exhausts(
    engine: &Covering<'_>,
    order: Order,
    budget: &Budget,
    given: &mut Given<'_, '_>,
) -> Result<bool, Stop> {
    let problem = &engine.problem;
    if problem.men() > problem.free.len() {
        return Ok(true);
    }
    let mut ended = Search::new(problem).list_plainly(budget, &mut |men| given.offer(men))?;
    if ended.is_none() && given.solutions.is_empty() && engine.pinned().is_some() {
        match engine.first(budget)? {
            Some(men) => _ = given.offer(&men),
            None => return Ok(true),
        }
    }
    let mut local_search = None;
    let is_hopeless = matches!(engine.method, Method::Search) && problem.men() > MANY_MEN;
    let turns = TURNS.into_iter().chain(is_hopeless.then_some(8 * TURNS[3]));
    for ticks in turns.filter(|&ticks| ticks <= longest_turn(engine)) {
        if local_search.is_some() && given.wants_more() && ticks <= TURNS[3] {
            ended = budget.attempt(ticks, |trial| {
                engine.list_all(order, trial, &mut |men| given.offer(men))
            })?;
        }
        if ended.is_some() || !given.wants_more() {
            break;
        }
        budget.progress().start(0);
        let mut meter = budget.meter();
        let local_search = match &mut local_search {
            Some(local_search) => local_search,
            None => local_search.insert(LocalSearch::new(problem, &mut meter)?),
        };
        Halt::settle(local_search.run(ticks, &mut meter, &mut |men| given.offer(men)))?;
    }
    Ok(ended.is_some() && given.wants_more())
}

/// The solutions that the sink has had early.
struct Given<'a, 'b> {
    sink: &'a mut Sink<'b>,
    solutions: Vec<(u64, Vec<Placed>)>,
    is_satisfied: bool,
}

impl Given<'_, '_> {
    fn wants_more(&self) -> bool {
        !self.is_satisfied && self.solutions.len() < MOST_GIVEN
    }

    fn holds(&self, men: &[Placed]) -> bool {
        let print = fingerprint(men);
        let is_this = |given: &(u64, Vec<_>)| given.0 == print && given.1 == sorted(men);
        self.solutions.iter().any(is_this)
    }

    fn offer(&mut self, men: &[Placed]) -> ControlFlow<()> {
        if !self.holds(men) {
            self.is_satisfied = (self.sink)(men).is_break();
            self.solutions.push((fingerprint(men), sorted(men)));
        }
        go_on_if(self.wants_more())
    }
}

fn sorted(men: &[Placed]) -> Vec<Placed> {
    let mut men = men.to_vec();
    men.sort_unstable();
    men
}

/// Equal for the same men in any order, and seldom otherwise.
fn fingerprint(men: &[Placed]) -> u64 {
    let code = |man: &Placed| [0, man.piece as u8, man.square.file, man.square.rank];
    let codes = men
        .iter()
        .map(|man| u64::from(u32::from_be_bytes(code(man))));
    codes.map(|code| code * code).sum()
}
