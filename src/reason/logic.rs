//! What the reasoner needs to know of a kind of puzzle.

use super::words::capitalised;
use super::{Grade, Step, Technique};
use crate::chess::Square;
use crate::puzzle::Placed;
use crate::solve::{Meter, Stop};

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Outcome {
    Place(Vec<Placed>),
    Exclude(Vec<Placed>),
    DeadEnd,
}

/// A deduction or a dead end, not yet in words.
#[derive(Clone)]
pub(super) struct Finding<Rule> {
    pub(super) rule: Rule,
    pub(super) outcome: Outcome,
}

/// A technique, a sentence with neither capital nor full stop, and the squares that it rests on.
pub(super) type Argument = (Technique, String, Vec<Square>);

impl Outcome {
    pub(super) fn excluding(men: Vec<Placed>) -> Option<Self> {
        (!men.is_empty()).then_some(Self::Exclude(men))
    }

    pub(super) fn step(self, (technique, sentence, because): Argument) -> Step {
        let mut step = Step::new(technique, capitalised(&sentence) + ".");
        step.because = because;
        match self {
            Self::Place(men) => step.place = men,
            Self::Exclude(men) => step.exclude = men,
            Self::DeadEnd => {}
        }
        step
    }
}

/// The deductions of one puzzle. Finding one is kept apart from wording it, which a grade can spare.
pub(super) trait Logic {
    /// The men placed so far, and the places still open to the others.
    type Position: Clone;
    /// An argument, and what it is about.
    type Rule: Copy + PartialEq;
    /// That a man is given, or supposed.
    const GIVEN: Self::Rule;
    /// Whether the easiest step is often of no use, so that the steps are trimmed once the end is known.
    const WANDERS: bool;

    fn start(&self) -> Self::Position;

    /// Whether every man is placed, and the rules are met.
    fn is_solved(&self, position: &Self::Position) -> bool;

    fn is_open(&self, position: &Self::Position, man: Placed) -> bool;

    /// The plainest finding of exactly this grade. The position may note where there was none.
    fn find(
        &self,
        position: &mut Self::Position,
        grade: Grade,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Finding<Self::Rule>>, Stop>;

    /// Roughly the ticks of an easy step.
    fn ticks(&self) -> usize;

    /// What an argument gives in another position, unless there it is harder than `grade`.
    fn repeat(
        &self,
        position: &Self::Position,
        rule: Self::Rule,
        grade: Grade,
    ) -> Option<Finding<Self::Rule>>;

    fn place(&self, position: &mut Self::Position, man: Placed);

    fn exclude(&self, position: &mut Self::Position, man: Placed);

    /// Every open place, in the groups and the order in which they are worth supposing.
    fn suppositions(&self, position: &Self::Position) -> Vec<Vec<Placed>>;

    /// `position` is the one in which `finding` was made.
    fn describe(&self, position: &Self::Position, finding: &Finding<Self::Rule>) -> Step;

    /// `a rook on c4`.
    fn name(&self, man: Placed) -> String;

    fn apply(&self, position: &mut Self::Position, outcome: &Outcome) {
        match outcome {
            Outcome::Place(men) => men.iter().for_each(|&man| self.place(position, man)),
            Outcome::Exclude(men) => men.iter().for_each(|&man| self.exclude(position, man)),
            Outcome::DeadEnd => {}
        }
    }
}
