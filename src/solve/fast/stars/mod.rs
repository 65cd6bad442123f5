//! Star Battle, by the search that learns from conflicts, and a sweep that counts small loose boards.

mod rules;
mod sweep;
#[cfg(test)]
mod tests;
mod tiles;

use num_bigint::BigUint;

use self::rules::Rules;
use crate::chess::{Piece, Symmetry};
use crate::puzzle::{Placed, Regions};
use crate::solve::common::burnside;
use crate::solve::learning::{Search, count_if_few, count_many};
use crate::solve::{Budget, Engine, Order, Part, Sink, Stop};

pub(in crate::solve) fn engine(board: &Regions) -> Box<dyn Engine + '_> {
    Box::new(Stars(board))
}

struct Stars<'a>(&'a Regions);

impl Engine for Stars<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let rules = Rules::new(self.0, Symmetry::Identity, &mut budget.meter())?;
        if let Some(count) = count_if_few(rules.formula(), budget)? {
            return Ok(part.share_of(count.into()));
        }
        let swept = match sweep::count(self.0, budget) {
            // The search has other shares, so only a whole count can fall back on it.
            Err(Stop::MemoryLimit) if part == Part::WHOLE => None,
            swept => swept?,
        };
        match swept {
            Some(count) => Ok(part.share_of(count.into())),
            None => count_many(rules.formula(), part, budget),
        }
    }

    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let count = self.count(Part::WHOLE, budget)?;
        burnside::classes(count, &self.0.symmetries(), &mut |symmetry| {
            let rules = Rules::new(self.0, symmetry, &mut budget.meter())?;
            match count_if_few(rules.formula(), budget)? {
                Some(fixed) => Ok(fixed.into()),
                None => count_many(rules.formula(), Part::WHOLE, budget),
            }
        })
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let meter = &mut budget.meter();
        let rules = Rules::new(self.0, Symmetry::Identity, meter)?;
        let mut search = Search::new(rules.formula(), budget)?;
        while search.next_solution(meter)? {
            let squares = self.0.size().squares();
            let stars = squares.filter(|&square| search.is_true(rules.variables.star(square)));
            let men: Vec<_> = stars
                .map(|square| Placed::new(Piece::Queen, square))
                .collect();
            if sink(&men).is_break() {
                break;
            }
        }
        Ok(())
    }
}
