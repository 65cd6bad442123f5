//! A step of reasoning, and how hard it is.

use derive_more::Constructor;
use itertools::Itertools;
use strum::{Display, IntoStaticStr};

use crate::chess::Square;
use crate::puzzle::Placed;

/// How hard a step is. A puzzle has the grade of the hardest step that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
pub enum Grade {
    /// A direct consequence of one rank, file, region, man or target.
    Easy,
    /// Counting or covering across several.
    Medium,
    /// One short what-if, followed by easier steps to a contradiction.
    Hard,
    /// More than that: a guess.
    Expert,
}

impl Grade {
    pub(crate) const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}

/// The sort of argument that a step makes. docs/reasoning.md describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Constructor)]
pub(crate) struct Technique {
    pub(crate) grade: Grade,
    pub(crate) name: &'static str,
}

impl Technique {
    pub(super) const MAN: Self = Self::new(Grade::Easy, "man");
    pub(super) const LAST_SQUARES: Self = Self::new(Grade::Easy, "last-squares");
    pub(super) const CONFINED: Self = Self::new(Grade::Easy, "confined");
    pub(super) const CROWDING: Self = Self::new(Grade::Easy, "crowding");
    pub(super) const TARGET: Self = Self::new(Grade::Easy, "target");
    pub(super) const LAST_MAN: Self = Self::new(Grade::Easy, "last-man");
    pub(super) const BAND: Self = Self::new(Grade::Medium, "band");
    pub(super) const SQUEEZE: Self = Self::new(Grade::Medium, "squeeze");
    pub(super) const REMAINDER: Self = Self::new(Grade::Medium, "remainder");
    pub(super) const SHARE: Self = Self::new(Grade::Medium, "share");
    pub(super) const COUNT: Self = Self::new(Grade::Medium, "count");
    pub(super) const APART: Self = Self::new(Grade::Medium, "apart");
    pub(super) const PAIR: Self = Self::new(Grade::Medium, "pair");
    pub(super) const LEFTOVER: Self = Self::new(Grade::Hard, "leftover");
    pub(super) const WHAT_IF: Self = Self::new(Grade::Hard, "what-if");
    pub(super) const GUESS: Self = Self::new(Grade::Expert, "guess");
}

/// One deduction. A dead end places and excludes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub(crate) technique: Technique,
    pub(crate) sentence: String,
    pub(crate) place: Vec<Placed>,
    pub(crate) exclude: Vec<Placed>,
    /// The squares to look at: those that must hold men, or the targets that must be lit.
    pub(crate) because: Vec<Square>,
    /// What a what-if supposes, the steps that follow from it, and last the dead end.
    pub(crate) chain: Vec<Step>,
    pub(super) lighting: Option<Lighting>,
}

/// How a Chess Light board stands before a step, whatever is placed later.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Lighting {
    /// The targets that no man on the board can light.
    pub(super) dark: Vec<Square>,
    /// The squares where a white man would be switched off.
    pub(super) dim: Vec<Square>,
}

impl Step {
    /// Takes in `next`, if it only draws more from the same ways to light the same target.
    pub(super) fn join(&mut self, next: &Self) -> bool {
        let (premise, more) = next.sentence.split_once(". ").unwrap_or_default();
        let joins = [self.technique, next.technique] == [Technique::TARGET; 2]
            && self.because == next.because
            && !next.exclude.is_empty()
            && (!self.place.is_empty() || self.sentence.starts_with(premise));
        if joins {
            self.sentence += &format!(" {more}");
            self.exclude.extend(&next.exclude);
        }
        joins
    }

    pub(crate) fn grade(&self) -> Grade {
        self.technique.grade
    }

    /// The sentence, and those of the chain.
    pub(crate) fn text(&self) -> String {
        let steps = std::iter::once(self).chain(&self.chain);
        steps.map(|step| &step.sentence).join(" ")
    }
}
