//! Makes a failing puzzle smaller, step by step, for as long as the solver still fails on it.

use std::collections::HashSet;
use std::num::NonZeroU8;
use std::path::Path;

use num_bigint::BigUint;

use super::command::Placeholder;
use super::{Abort, Harness};
use crate::check::{Outcome, Status};
use crate::chess::{Grid, Piece, Size, Square, Surface};
use crate::diagnostic::{Diagnostic, Encoding, Source};
use crate::puzzle::{BlackMen, Blocking, Independence, Mark, Puzzle, Setup};
use crate::render;
use crate::syntax::{Entry, Item};

/// Of the pieces in a file name.
const MOST_LETTERS: usize = 12;

/// A puzzle from which nothing can go without the solver getting it right.
pub(crate) struct Shrunk {
    puzzle: Puzzle,
    /// `None` if the engines cannot find it in time.
    count: Option<BigUint>,
    /// How the solver fails on it.
    errors: Vec<Diagnostic>,
}

impl Shrunk {
    /// `nonattacking-3x2-KN.board`, and for a later `number` than 1, `nonattacking-3x2-KN-2.board`.
    pub(crate) fn file_name(&self, number: usize) -> String {
        let puzzle = &self.puzzle;
        let letters = (puzzle.pieces().iter())
            .map(|&piece| puzzle.roster().letter(piece))
            .filter(|letter| letter.is_ascii_alphabetic() && puzzle.kind().takes_pieces());
        let mut words = vec![puzzle.kind().to_string(), puzzle.size().to_string()];
        words.push(letters.take(MOST_LETTERS).collect());
        words.extend((number > 1).then(|| number.to_string()));
        words.retain(|word| !word.is_empty());
        words.join("-") + ".board"
    }

    pub(crate) fn file_text(&self) -> String {
        let claim = self.count.as_ref().map(|count| format!("count: {count}\n"));
        render::board_file(&self.puzzle) + &claim.unwrap_or_default()
    }

    /// How the solver fails on it, once it is saved at `path`.
    pub(crate) fn findings_at(&self, path: &Path) -> Vec<Diagnostic> {
        let place = Source::new(path, String::new(), Encoding::Utf8).whole();
        let mut errors = self.errors.clone();
        for error in &mut errors {
            error.place = place.clone();
        }
        errors
    }
}

impl Harness {
    /// Shrinks the smallest puzzle that failed, if any did.
    pub(crate) fn shrink(&self, outcomes: &[Outcome]) -> Result<Option<Shrunk>, Abort> {
        let failed = outcomes.iter().filter(|one| one.status == Status::Failed);
        let failed = failed.filter_map(|outcome| Some((outcome.item.entry()?, outcome)));
        let size = |puzzle: &Puzzle| (puzzle.size().area(), puzzle.pieces().len());
        let Some((entry, outcome)) = failed.min_by_key(|(entry, _)| size(&entry.puzzle)) else {
            return Ok(None);
        };
        let jobs = self.resources.jobs;
        let keeps_to_n_queens = self.is_told_one_number() && is_n_queens(&entry.puzzle);
        let (mut smallest, mut errors) = (entry.clone(), outcome.diagnostics.clone());
        let (mut setup, mut tried) = (entry.puzzle.setup(), HashSet::new());
        self.resources
            .progress
            .rename("for a smaller puzzle that fails");
        // The steps before the one that last worked have just failed, so they are tried again last.
        let mut position = 0;
        'smaller: loop {
            let steps = steps(&setup);
            for index in (0..steps.len()).map(|offset| (position + offset) % steps.len()) {
                let Some(smaller) = steps[index].apply(&setup) else {
                    continue;
                };
                let puzzle = smaller.clone().validate().ok();
                let puzzle = puzzle.filter(|puzzle| !keeps_to_n_queens || is_n_queens(puzzle));
                let Some(puzzle) = puzzle.filter(|puzzle| tried.insert(puzzle.clone())) else {
                    continue;
                };
                let candidate = Entry::bare(&entry.name, puzzle);
                let tested = self.test(&Item::Valid(candidate.clone().into()), jobs)?;
                if tested.status == Status::Failed {
                    (setup, smallest, position) = (smaller, candidate, index);
                    errors = tested.diagnostics;
                    continue 'smaller;
                }
            }
            break;
        }
        let count = self.oracle(&smallest, jobs).count().ok();
        errors.retain(Diagnostic::is_error);
        Ok(Some(Shrunk {
            puzzle: smallest.puzzle,
            count,
            errors,
        }))
    }

    /// A command such as `queens {width}` can be asked about n queens only.
    fn is_told_one_number(&self) -> bool {
        matches!(
            Vec::from_iter(self.command.placeholders())[..],
            [Placeholder::Width | Placeholder::Height | Placeholder::NumberOf(Piece::Queen)]
        )
    }
}

fn is_n_queens(puzzle: &Puzzle) -> bool {
    (puzzle.as_non_attacking()).is_some_and(|board| board.is_n_queens())
}

/// Something that can go. Each makes a puzzle smaller, so shrinking ends.
#[derive(Clone, Copy)]
enum Step {
    Piece(usize),
    OpenTerm,
    Rule(usize),
    Unblocking,
    Rank(u8),
    File(u8),
    /// The rank and file through a square, with a man or a region: what keeps n queens or regions whole.
    Cross(Square),
    Mark(Square),
    Surface,
    Independence,
    DarkBlackMen,
    Star,
}

fn steps(setup: &Setup) -> Vec<Step> {
    let size = setup.marks.size();
    let mut steps = vec![Step::OpenTerm];
    steps.extend((0..setup.men.len()).map(Step::Piece));
    steps.extend((0..setup.rules.len()).map(Step::Rule));
    steps.extend((0..size.height() as u8).map(Step::Rank));
    steps.extend((0..size.width() as u8).map(Step::File));
    steps.extend(size.squares().filter(|_| size.is_square()).map(Step::Cross));
    steps.extend(size.squares().map(Step::Mark));
    steps.extend([
        Step::Surface,
        Step::Unblocking,
        Step::Independence,
        Step::DarkBlackMen,
        Step::Star,
    ]);
    steps
}

impl Step {
    /// `None` if there is no such thing to take away.
    fn apply(self, setup: &Setup) -> Option<Setup> {
        fn reset<T: PartialEq>(value: &mut T, plain: T) -> Option<()> {
            (*value != plain).then(|| *value = plain)
        }
        let mut setup = setup.clone();
        match self {
            Self::Piece(index) => _ = setup.men.remove(index),
            Self::Rule(index) => _ = setup.rules.remove(index),
            Self::Unblocking => reset(&mut setup.blocking, Blocking::ByMen)?,
            Self::OpenTerm => reset(&mut setup.open, None)?,
            Self::Rank(rank) => setup.marks = without(&setup.marks, None, Some(rank))?,
            Self::File(file) => setup.marks = without(&setup.marks, Some(file), None)?,
            Self::Cross(square) => {
                let gone = setup.marks[square];
                setup.marks = without(&setup.marks, Some(square.file), Some(square.rank))?;
                match gone {
                    Mark::Region(_) => dissolve(&mut setup.marks, gone),
                    Mark::Man(_) => {}
                    _ => _ = setup.men.pop(),
                }
            }
            Self::Mark(square) => reset(&mut setup.marks[square], Mark::Empty)?,
            Self::Surface => reset(&mut setup.surface, Surface::Plane)?,
            Self::Independence => reset(&mut setup.independence, Independence::NotRequired)?,
            Self::DarkBlackMen => reset(&mut setup.black_men, BlackMen::Light)?,
            Self::Star => setup.stars = NonZeroU8::new(setup.stars.get() - 1)?,
        }
        Some(setup)
    }
}

/// `marks` less a file, a rank or both, unless no square would be left.
fn without(marks: &Grid<Mark>, file: Option<u8>, rank: Option<u8>) -> Option<Grid<Mark>> {
    let width = marks.size().width() - usize::from(file.is_some());
    let height = marks.size().height() - usize::from(rank.is_some());
    let size = Size::new(width, height).filter(|size| size.area() > 0)?;
    let old = |line: u8, gone: Option<u8>| line + u8::from(gone.is_some_and(|gone| line >= gone));
    Some(Grid::from_fn(size, |square| {
        marks[Square::new(old(square.file, file), old(square.rank, rank))]
    }))
}

/// Gives what is left of `region` to a region that touches it.
fn dissolve(marks: &mut Grid<Mark>, region: Mark) {
    let left = marks.find_all(|&mark| mark == region);
    let left: Vec<_> = left.map(|(square, _)| square).collect();
    let is_beside =
        |square: Square| marks[square] != region && left.iter().any(|own| own.touches(square));
    if let Some(heir) = marks.size().squares().find(|&square| is_beside(square)) {
        let heir = marks[heir];
        left.into_iter().for_each(|square| marks[square] = heir);
    }
}
