//! What the reasoner needs to know of a position, whatever the kind of puzzle.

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
pub(super) type Found<Rule> = Option<(Rule, Outcome)>;

/// A technique, a sentence with neither capital nor full stop, and the squares that it rests on.
pub(super) type Argument = (Technique, String, Vec<Square>);

impl Outcome {
    pub(super) fn excluding(men: Vec<Placed>) -> Option<Self> {
        (!men.is_empty()).then_some(Self::Exclude(men))
    }

    pub(super) fn step(self, (technique, sentence, because): Argument) -> Step {
        let (place, exclude) = match self {
            Self::Place(men) => (men, Vec::new()),
            Self::Exclude(men) => (Vec::new(), men),
            Self::DeadEnd => Default::default(),
        };
        Step {
            technique,
            sentence: capitalised(&sentence) + ".",
            place,
            exclude,
            because,
            chain: Vec::new(),
            lighting: None,
        }
    }
}

/// The men placed so far, the places still open to the others, and what follows from them.
///
/// Finding a deduction is kept apart from wording it, which a grade can spare.
pub(super) trait Logic: Clone {
    /// An argument, and what it is about.
    type Rule: Copy;
    /// Whether the easiest step is often of no use, so that the steps are trimmed once the end is known.
    const WANDERS: bool;

    /// Whether every man is placed, and the rules are met.
    fn is_solved(&self) -> bool;

    /// The plainest finding of exactly this grade. The position may note where there was none.
    fn find(&mut self, grade: Grade, meter: &mut Meter<'_>) -> Result<Found<Self::Rule>, Stop>;

    /// Roughly the ticks of an easy step.
    fn ticks(&self) -> usize;

    /// What an argument from another position gives in this one, unless here it is harder than `grade`.
    fn repeat(&self, rule: Self::Rule, grade: Grade) -> Option<Outcome>;

    fn place(&mut self, man: Placed);

    fn exclude(&mut self, man: Placed);

    /// Every open place, in the groups and the order in which they are worth supposing.
    fn suppositions(&self) -> Vec<Vec<Placed>>;

    /// With no `rule`, the outcome is a man who is given or supposed.
    fn describe(&self, rule: Option<Self::Rule>, outcome: &Outcome) -> Step;

    fn after(mut self, outcome: &Outcome) -> Self {
        match outcome {
            Outcome::Place(men) => men.iter().for_each(|&man| self.place(man)),
            Outcome::Exclude(men) => men.iter().for_each(|&man| self.exclude(man)),
            Outcome::DeadEnd => {}
        }
        self
    }
}
