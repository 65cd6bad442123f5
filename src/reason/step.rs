//! A step of reasoning, and how hard it is.

use derive_more::Display;

use crate::chess::Square;
use crate::puzzle::Placed;

/// How hard a step is. A puzzle has the grade of the hardest step that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Display)]
#[display("{}", self.name())]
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

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        }
    }
}

/// The sort of argument that a step makes. docs/reasoning.md describes each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Technique {
    pub(crate) grade: Grade,
    pub(crate) name: &'static str,
}

impl Technique {
    pub(super) const MAN: Self = Self::new("man", Grade::Easy);
    pub(super) const LAST_SQUARES: Self = Self::new("last-squares", Grade::Easy);
    pub(super) const CONFINED: Self = Self::new("confined", Grade::Easy);
    pub(super) const CROWDING: Self = Self::new("crowding", Grade::Easy);
    pub(super) const TARGET: Self = Self::new("target", Grade::Easy);
    pub(super) const LAST_MAN: Self = Self::new("last-man", Grade::Easy);
    pub(super) const BAND: Self = Self::new("band", Grade::Medium);
    pub(super) const SQUEEZE: Self = Self::new("squeeze", Grade::Medium);
    pub(super) const REMAINDER: Self = Self::new("remainder", Grade::Medium);
    pub(super) const SHARE: Self = Self::new("share", Grade::Medium);
    pub(super) const COUNT: Self = Self::new("count", Grade::Medium);
    pub(super) const APART: Self = Self::new("apart", Grade::Medium);
    pub(super) const PAIR: Self = Self::new("pair", Grade::Medium);
    pub(super) const LEFTOVER: Self = Self::new("leftover", Grade::Hard);
    pub(super) const WHAT_IF: Self = Self::new("what-if", Grade::Hard);
    pub(super) const GUESS: Self = Self::new("guess", Grade::Expert);

    const fn new(name: &'static str, grade: Grade) -> Self {
        Self { grade, name }
    }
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
    /// A step that has yet to say what it places and excludes.
    pub(super) fn new(technique: Technique, sentence: String) -> Self {
        Self {
            technique,
            sentence,
            place: Vec::new(),
            exclude: Vec::new(),
            because: Vec::new(),
            chain: Vec::new(),
            lighting: None,
        }
    }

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
        let sentences: Vec<_> = steps.map(|step| step.sentence.as_str()).collect();
        sentences.join(" ")
    }
}
