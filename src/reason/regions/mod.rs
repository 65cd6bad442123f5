//! The deductions of a regions puzzle, with any number of stars.
//!
//! A *unit* is a rank, a file or a region. Nearly every deduction first shows that some squares hold at
//! least so many men, and then asks what that leaves no room for. They differ in how they come by the
//! squares: one unit gives them directly, and counting across several gives the others.

mod board;
mod groups;
mod rules;
mod wording;

use super::logic::Logic;
use super::{Grade, Step};
use crate::chess::Piece;
use crate::puzzle::Placed;
use crate::solve::common::BitSet;
use crate::solve::{Meter, Stop};
pub(super) use board::Board;
use board::Position;
use rules::{Finding, Outcome, Rule};

impl<const WORDS: usize> Logic for Board<'_, WORDS> {
    type Position = Position<WORDS>;
    type Finding = Finding<WORDS>;

    fn start(&self) -> Self::Position {
        Position::new(self)
    }

    fn is_solved(&self, position: &Self::Position) -> bool {
        position.units.iter().all(|unit| unit.need == 0)
    }

    fn is_open(&self, position: &Self::Position, man: Placed) -> bool {
        self.bit(man).is_some_and(|bit| position.open.contains(bit))
    }

    fn find(
        &self,
        position: &mut Self::Position,
        grade: Grade,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self::Finding>, Stop> {
        match grade {
            Grade::Easy => Ok(self.find_in_one_unit(position)),
            Grade::Medium => self.find_across_units(position, meter),
            Grade::Hard | Grade::Expert => Ok(None),
        }
    }

    fn ticks(&self) -> usize {
        5 * self.side * WORDS
    }

    fn repeat(&self, position: &Self::Position, finding: &Self::Finding) -> Option<Self::Finding> {
        self.examine(position, finding.rule)
    }

    fn placing(&self, man: Placed) -> Self::Finding {
        Finding {
            rule: Rule::Man,
            outcome: Outcome::Place(self.bit(man).into_iter().collect()),
        }
    }

    fn is_dead_end(finding: &Self::Finding) -> bool {
        finding.outcome == Outcome::DeadEnd
    }

    fn apply(&self, position: &mut Self::Position, finding: &Self::Finding) {
        match finding.outcome {
            Outcome::Place(squares) => squares.iter().for_each(|bit| position.place(self, bit)),
            Outcome::Exclude(squares) => position.close(self, squares),
            Outcome::DeadEnd => {}
        }
    }

    fn exclude(&self, position: &mut Self::Position, man: Placed) {
        position.close(self, BitSet::from_iter(self.bit(man)));
    }

    /// One group, starting with the squares of the units that have the least choice.
    fn suppositions(&self, position: &Self::Position) -> Vec<Vec<Placed>> {
        let choice = |unit: usize| position.units[unit].open * 2 / position.units[unit].need;
        let mut open: Vec<_> = position.open.iter().collect();
        open.sort_by_cached_key(|&bit| self.units_of[bit].map(choice).into_iter().min());
        vec![open.into_iter().map(|bit| self.man(bit)).collect()]
    }

    fn describe(&self, position: &Self::Position, finding: &Self::Finding) -> Step {
        self.step(position, finding)
    }

    fn name(&self, man: Placed) -> String {
        format!("a {} on {}", wording::noun(self.puzzle), man.square)
    }
}

impl<const WORDS: usize> Board<'_, WORDS> {
    fn bit(&self, man: Placed) -> Option<usize> {
        let size = self.puzzle.size();
        size.contains(man.square).then(|| size.index(man.square))
    }

    fn man(&self, bit: usize) -> Placed {
        Placed::new(Piece::Queen, self.puzzle.size().square(bit))
    }
}
