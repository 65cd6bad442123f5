//! Conflict-driven clause learning (CDCL) on a puzzle's formula: the engine for any rules.

mod activity;
mod analysis;
mod clauses;
pub(super) mod cores;
mod count;
mod propagation;
mod search;
#[cfg(test)]
mod tests;
mod trail;
mod turns;

use num_bigint::BigUint;

pub(super) use count::{count_if_few, count_many};
use search::Search;
pub(super) use turns::Turns;

use super::common::burnside;
use super::formula::{Encoding, Formula, Literal};
use super::{Budget, Engine, Order, Part, Sink, Stop};
use crate::puzzle::{Placed, Puzzle};

pub(super) struct Cdcl<'a>(pub(super) &'a Puzzle);

impl Engine for Cdcl<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        count(&Encoding::new(self.0, &mut budget.meter())?, part, budget)
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let all = self.count(Part::WHOLE, budget)?;
        classes(all, self.0, budget, || {
            Encoding::new(self.0, &mut budget.meter())
        })
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        list(&Encoding::new(self.0, &mut budget.meter())?, budget, sink)
    }
}

fn count(encoding: &Encoding<'_>, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    match count_if_few(&encoding.formula, budget)? {
        Some(count) => Ok(part.share_of(count.into())),
        None => count_many(&encoding.formula, part, budget),
    }
}

/// The number of classes under symmetry among `all` the solutions of a puzzle.
pub(super) fn classes<'a>(
    all: BigUint,
    puzzle: &Puzzle,
    budget: &Budget,
    encode: impl Fn() -> Result<Encoding<'a>, Stop>,
) -> Result<BigUint, Stop> {
    burnside::classes(all, &puzzle.symmetries(), &mut |symmetry| {
        let mut encoding = encode()?;
        encoding.fix_by(symmetry);
        count(&encoding, Part::WHOLE, budget)
    })
}

pub(super) fn list(
    encoding: &Encoding<'_>,
    budget: &Budget,
    sink: &mut Sink<'_>,
) -> Result<(), Stop> {
    let meter = &mut budget.meter();
    let mut search = Search::new(&encoding.formula, budget)?;
    while search.next_solution(meter)? {
        if sink(&placed(encoding, &search)).is_break() {
            break;
        }
    }
    Ok(())
}

/// The men of the solution that `search` has just found.
fn placed(encoding: &Encoding<'_>, search: &Search<'_>) -> Vec<Placed> {
    let placed = encoding.placements().filter(|it| search.is_true(it.1));
    placed.map(|(man, _)| man).collect()
}
