//! What reading a file gives: puzzles, their claims, and where each came from.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;

use super::in_place::stem;
use super::legend::Legend;
use super::shown::Keys;
use crate::chess::{Grid, Square};
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::puzzle::{Kind, Puzzle, Solution};

/// A value, and where it was written.
#[derive(Clone, Debug)]
pub(crate) struct Located<T> {
    pub(crate) value: T,
    pub(crate) place: Place,
}

/// What a puzzle states of itself. The claims can all hold together.
#[derive(Clone, Debug, Default)]
pub(crate) struct Claims {
    pub(crate) count: Option<Located<BigUint>>,
    /// Where the count is stated once more, by the board file that a manifest names.
    pub(crate) count_again: Option<Place>,
    pub(crate) fundamental: Option<Located<BigUint>>,
    /// How many of the open man a solution has.
    pub(crate) placed: Option<Located<usize>>,
    pub(crate) unique: Option<Located<bool>>,
    pub(crate) solvable: Option<Located<bool>>,
    /// The puzzle's own pieces, all on the board. A drawn example is one too.
    pub(crate) solution: Option<Located<Solution>>,
    /// The starred squares of a lighting diagram, sorted.
    pub(crate) lit: Option<Located<Vec<Square>>>,
}

impl Claims {
    /// Wherever the count is stated.
    pub(crate) fn count_places(&self) -> impl Iterator<Item = &Place> {
        let first = self.count.as_ref().map(|count| &count.place);
        first.into_iter().chain(&self.count_again)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TimeLimit {
    Unlimited,
    After(Duration),
}

/// Where a board is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    pub(crate) place: Place,
    /// The value of the key `board`, if that is what holds it.
    pub(crate) value: Option<Span>,
    /// The mark of each square, in the file of `place`.
    pub(crate) squares: Arc<Grid<Span>>,
}

/// A valid puzzle with all that its file says of it.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// One line that stands for the whole puzzle, in the file that lists it.
    pub(crate) place: Place,
    /// In a manifest, from the last key of its table to the end of that value.
    pub(crate) last_key: Option<Span>,
    pub(crate) puzzle: Puzzle,
    pub(crate) claims: Claims,
    pub(crate) drawing: Option<Drawing>,
    pub(crate) time_limit: Option<TimeLimit>,
    pub(crate) skip: Option<Arc<str>>,
    /// The keys that are no claim and that the puzzle does not hold as they were written.
    pub(crate) keys: Keys,
    pub(crate) legend: Legend,
    /// The free lines of its board file but the title, each with its line end.
    pub(crate) prose: Arc<str>,
    /// Whether its file is another program's, which no command may write to.
    pub(crate) is_in_place: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// A puzzle that cannot be read, or a file that cannot be read as puzzles.
#[derive(Clone, Debug)]
pub(crate) struct Invalid {
    pub(crate) name: String,
    pub(crate) place: Place,
    pub(crate) kind: Option<Kind>,
    /// At least one is an error.
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// It is cheap to clone.
#[derive(Clone, Debug, strum::EnumTryAs)]
pub(crate) enum Item {
    /// With a doubt among its warnings it is only a guess, and is invalid too.
    Read(Arc<Entry>),
    Invalid(Arc<Invalid>),
}

/// The items of a file, each read when it is asked for.
pub(crate) type Reading<'a> = Box<dyn Iterator<Item = Item> + 'a>;

impl From<Entry> for Item {
    fn from(entry: Entry) -> Self {
        Self::Read(entry.into())
    }
}

impl Item {
    /// A file that cannot be read as puzzles, for the given reasons. There is at least one.
    pub(crate) fn unreadable(diagnostics: Vec<Diagnostic>) -> Self {
        let place = diagnostics[0].place.source.whole();
        Self::Invalid(Arc::new(Invalid {
            name: stem(place.path()),
            place,
            kind: None,
            diagnostics,
        }))
    }

    /// As the only item of its file.
    pub(super) fn alone(self) -> Reading<'static> {
        Box::new(std::iter::once(self))
    }

    /// The entry, or the guess of a doubtful file.
    pub(crate) fn entry_mut(&mut self) -> Option<&mut Entry> {
        self.try_as_read_mut().map(Arc::make_mut)
    }

    /// The entry, or the guess of a doubtful file: to show and to edit, but never to solve.
    pub(crate) fn opened(&self) -> Option<Arc<Entry>> {
        self.try_as_read_ref().cloned()
    }

    pub(crate) fn into_entry(self) -> Option<Arc<Entry>> {
        self.entry().and(self.opened())
    }

    /// The entry, unless it has `skip`.
    pub(crate) fn to_solve(&self) -> Option<&Entry> {
        self.entry().filter(|entry| entry.skip.is_none())
    }

    pub(crate) fn kind(&self) -> Option<Kind> {
        match self {
            Self::Read(entry) => Some(entry.puzzle.kind()),
            Self::Invalid(invalid) => invalid.kind,
        }
    }

    pub(crate) fn name(&self) -> &str {
        match self {
            Self::Read(entry) => &entry.name,
            Self::Invalid(invalid) => &invalid.name,
        }
    }

    pub(crate) fn entry(&self) -> Option<&Entry> {
        match self {
            Self::Read(entry) if entry.doubts().next().is_none() => Some(entry),
            _ => None,
        }
    }

    /// What the reader has to say of it.
    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            Self::Read(entry) => &entry.warnings,
            Self::Invalid(invalid) => &invalid.diagnostics,
        }
    }

    pub(crate) fn place(&self) -> &Place {
        match self {
            Self::Read(entry) => &entry.place,
            Self::Invalid(invalid) => &invalid.place,
        }
    }
}

impl Entry {
    /// Only a guess has any.
    pub(crate) fn doubts(&self) -> impl Iterator<Item = &Diagnostic> {
        self.warnings.iter().filter(|found| found.is_doubt)
    }

    /// Where the mark of `square` is drawn, if it is.
    pub(crate) fn place_of(&self, square: Square) -> Option<Place> {
        let drawing = self.drawing.as_ref()?;
        let on_board = drawing.squares.size().contains(square);
        on_board.then(|| drawing.place.source.at(drawing.squares[square]))
    }
}
