//! The deductions of a regions puzzle, with any number of stars.
//!
//! A *unit* is a rank, a file or a region. Nearly every deduction first shows that some squares hold at
//! least so many men, and then asks what that leaves no room for. They differ in how they come by the
//! squares: one unit gives them directly, and counting across several gives the others.

mod board;
mod groups;
mod rules;
mod wording;

use super::logic::{Found, Logic, Outcome};
use super::{Grade, Step};
use crate::puzzle::Placed;
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};
pub(super) use board::Board;
use board::Position;
use rules::Rule;

impl<const WORDS: usize> Logic for Position<'_, WORDS> {
    type Rule = Rule<WORDS>;
    const WANDERS: bool = false;

    fn is_solved(&self) -> bool {
        self.tallies.iter().all(|unit| unit.need == 0)
    }

    fn find(&mut self, grade: Grade, meter: &mut Meter<'_>) -> Result<Found<Self::Rule>, Stop> {
        match grade {
            Grade::Easy => Ok(self.find_in_one_unit()),
            Grade::Medium => self.find_across_units(meter),
            Grade::Hard | Grade::Expert => Ok(None),
        }
    }

    fn ticks(&self) -> usize {
        5 * self.board.side * WORDS
    }

    fn repeat(&self, rule: Self::Rule, _: Grade) -> Option<Outcome> {
        self.examine(rule)
    }

    fn place(&mut self, man: Placed) {
        self.fill(self.board.puzzle.size().index(man.square));
    }

    fn exclude(&mut self, man: Placed) {
        let size = self.board.puzzle.size();
        let bit = size.contains(man.square).then(|| size.index(man.square));
        self.close(BitSet::from_iter(bit));
    }

    /// One group, starting with the squares of the units that have the least choice.
    fn suppositions(&self) -> Vec<Vec<Placed>> {
        let choice = |unit| self.open_in(unit).len() as usize * 2 / self.tallies[unit].need;
        let mut open: Vec<_> = self.open.iter().collect();
        open.sort_by_cached_key(|&bit| self.board.units_of[bit].map(choice).into_iter().min());
        vec![open.into_iter().map(|bit| self.board.man(bit)).collect()]
    }

    fn describe(&self, rule: Option<Self::Rule>, outcome: &Outcome) -> Step {
        wording::step(self, rule, outcome)
    }
}
