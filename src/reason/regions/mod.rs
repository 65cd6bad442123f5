//! The deductions of a regions puzzle, with any number of stars.
//!
//! A *unit* is a rank, a file or a region. Nearly every deduction first shows that some squares hold at
//! least so many men, and then asks what that leaves no room for. They differ in how they come by the
//! squares: one unit gives them directly, and counting across several gives the others.

mod board;
mod groups;
mod rules;
mod wording;

use super::logic::{Finding, Logic};
use super::{Grade, Step};
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};
pub(super) use board::Board;
use board::Position;
use rules::Rule;

impl<const WORDS: usize> Logic for Board<'_, WORDS> {
    type Position = Position<WORDS>;
    type Rule = Rule;
    const GIVEN: Rule = Rule::Man;
    const WANDERS: bool = false;

    fn start(&self) -> Self::Position {
        Position::new(self)
    }

    fn is_solved(&self, position: &Self::Position) -> bool {
        position.units.iter().all(|unit| unit.need == 0)
    }

    fn is_open(&self, position: &Self::Position, man: Placed) -> bool {
        position.open.contains(self.puzzle.size().index(man.square))
    }

    fn find(
        &self,
        position: &mut Self::Position,
        grade: Grade,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding<Rule>>, Stop> {
        match grade {
            Grade::Easy => Ok(self.find_in_one_unit(position)),
            Grade::Medium => self.find_across_units(position, meter),
            Grade::Hard | Grade::Expert => Ok(None),
        }
    }

    fn ticks(&self) -> usize {
        5 * self.side * WORDS
    }

    fn repeat(&self, position: &Self::Position, rule: Rule, _: Grade) -> Option<Finding<Rule>> {
        self.examine(position, rule)
    }

    fn place(&self, position: &mut Self::Position, man: Placed) {
        position.place(self, self.puzzle.size().index(man.square));
    }

    fn exclude(&self, position: &mut Self::Position, man: Placed) {
        let size = self.puzzle.size();
        if size.contains(man.square) {
            position.close(self, size.index(man.square));
        }
    }

    /// One group, starting with the squares of the units that have the least choice.
    fn suppositions(&self, position: &Self::Position) -> Vec<Vec<Placed>> {
        let choice = |unit: usize| position.units[unit].open * 2 / position.units[unit].need;
        let mut open: Vec<_> = position.open.iter().collect();
        open.sort_by_cached_key(|&bit| self.units_of[bit].map(choice).into_iter().min());
        vec![open.into_iter().map(|bit| self.man(bit)).collect()]
    }

    fn describe(&self, position: &Self::Position, finding: &Finding<Rule>) -> Step {
        wording::step(self, position, finding)
    }

    fn name(&self, man: Placed) -> String {
        format!("a {} on {}", wording::noun(self.puzzle), man.square)
    }
}
