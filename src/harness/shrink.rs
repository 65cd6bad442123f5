//! Makes a failing puzzle smaller, step by step, for as long as the solver still fails on it.

use std::collections::HashSet;
use std::num::NonZeroU8;
use std::sync::atomic::Ordering::Relaxed;

use super::Harness;
use crate::check::{Outcome, Status};
use crate::chess::{Grid, Size, Square, Surface};
use crate::diagnostic::Diagnostic;
use crate::puzzle::{BlackMen, Blocking, Independence, Mark, Puzzle, Setup};
use crate::render;
use crate::solve::{Part, Solver};
use crate::syntax::Entry;

/// Of the pieces in a file name.
const MOST_LETTERS: usize = 12;

/// A puzzle from which nothing can go without the solver getting it right.
pub(crate) struct Shrunk {
    /// As in `nonattacking-3x2-KN`.
    pub(crate) name: String,
    /// As a board file, with its count if the engines find that in time.
    pub(crate) text: String,
    /// How the solver fails on it.
    pub(crate) errors: Vec<Diagnostic>,
}

impl Harness<'_> {
    /// Shrinks the smallest puzzle that failed, if any did.
    pub(crate) fn shrink(&self, outcomes: &[Outcome]) -> Option<Shrunk> {
        let failed = outcomes.iter().filter(|one| one.status == Status::Failed);
        let failed = failed.filter_map(|outcome| Some((outcome.item.entry()?, outcome)));
        let size = |puzzle: &Puzzle| (puzzle.size().area(), puzzle.pieces().len());
        let (entry, outcome) = failed.min_by_key(|(entry, _)| size(&entry.puzzle))?;
        let (engines, progress) = (self.engines(self.resources.jobs), &self.resources.progress);
        let keeps_to_n_queens =
            self.subject.command.is_told_one_number() && entry.puzzle.as_n_queens().is_some();
        let (mut smallest, mut setup) = (outcome.clone(), entry.puzzle.setup());
        let mut tried = HashSet::from([entry.puzzle.clone()]);
        progress.rename("for a smaller puzzle that fails");
        // The steps before the one that last worked have just failed, so they are tried again last.
        let mut position = 0;
        while !self.resources.cancel.load(Relaxed) {
            let steps = steps(&setup);
            let mut indices = (0..steps.len()).map(|offset| (position + offset) % steps.len());
            let smaller = indices.find_map(|index| {
                let mut smaller = setup.clone();
                steps[index](&mut smaller);
                let puzzle = smaller.clone().validate().ok()?;
                let is_worth_a_run = (!keeps_to_n_queens || puzzle.as_n_queens().is_some())
                    && tried.insert(puzzle.clone());
                let candidate = is_worth_a_run.then(|| Entry::bare(&entry.name, puzzle))?;
                let outcome = self.test(&candidate.into(), &engines);
                (outcome.status == Status::Failed).then_some((smaller, outcome, index))
            });
            let Some(smaller) = smaller else { break };
            (setup, smallest, position) = smaller;
        }
        let entry @ Entry { puzzle, .. } = smallest.item.entry()?;
        let count = Solver::auto(puzzle).count(Part::WHOLE, &engines.budget(entry));
        let claim = count.map(|count| format!("count: {count}\n"));
        let letters = (puzzle.pieces().iter())
            .map(|&piece| puzzle.roster().letter(piece))
            .filter(|letter| letter.is_ascii_alphabetic() && puzzle.kind().takes_pieces());
        let letters = String::from_iter(letters.take(MOST_LETTERS));
        let name = format!("{}-{}-{letters}", puzzle.kind(), puzzle.size());
        smallest.diagnostics.retain(Diagnostic::is_error);
        Some(Shrunk {
            name: name.trim_end_matches('-').into(),
            text: render::board_file(puzzle) + &claim.unwrap_or_default(),
            errors: smallest.diagnostics,
        })
    }
}

/// Takes something away, if it is there. No step adds anything, so shrinking ends.
type Step = Box<dyn Fn(&mut Setup)>;

fn steps(setup: &Setup) -> Vec<Step> {
    fn each<T: Copy + 'static>(
        all: impl Iterator<Item = T>,
        remove: fn(&mut Setup, T),
    ) -> Vec<Step> {
        (all.map(|one| Box::new(move |setup: &mut Setup| remove(setup, one)) as Step)).collect()
    }
    let size = setup.marks.size();
    let marked = setup.marks.find_all(|&mark| mark != Mark::Empty);
    let keys: [fn(&mut Setup); 6] = [
        |setup| setup.open = None,
        |setup| setup.surface = Surface::Plane,
        |setup| setup.blocking = Blocking::ByMen,
        |setup| setup.independence = Independence::NotRequired,
        |setup| setup.black_men = BlackMen::Light,
        |setup| setup.stars = NonZeroU8::new(setup.stars.get() - 1).unwrap_or(NonZeroU8::MIN),
    ];
    let steps = [
        each(0..setup.men.len(), |setup, at| _ = setup.men.remove(at)),
        each(0..setup.rules.len(), |setup, at| _ = setup.rules.remove(at)),
        each(0..size.height() as u8, |setup, rank| {
            cut(&mut setup.marks, None, Some(rank))
        }),
        each(0..size.width() as u8, |setup, file| {
            cut(&mut setup.marks, Some(file), None)
        }),
        each(
            size.squares()
                .filter(|_| size.is_square() && size.area() > 1),
            cut_cross,
        ),
        each(marked.map(|(square, _)| square), |setup, at| {
            setup.marks[at] = Mark::Empty
        }),
        each(keys.into_iter(), |setup, reset| reset(setup)),
    ];
    steps.into_iter().flatten().collect()
}

/// Takes away the rank and file through `square`, with a man or a region: what keeps n queens or regions whole.
fn cut_cross(setup: &mut Setup, square: Square) {
    let gone = setup.marks[square];
    cut(&mut setup.marks, Some(square.file), Some(square.rank));
    match gone {
        Mark::Region(_) => dissolve(&mut setup.marks, gone),
        Mark::Man(_) => {}
        _ => _ = setup.men.pop(),
    }
}

/// Takes away a file, a rank or both, unless no square would be left.
fn cut(marks: &mut Grid<Mark>, file: Option<u8>, rank: Option<u8>) {
    let width = marks.size().width() - usize::from(file.is_some());
    let height = marks.size().height() - usize::from(rank.is_some());
    let old = |line: u8, gone: Option<u8>| line + u8::from(gone.is_some_and(|gone| line >= gone));
    let mark = |at: Square| marks[Square::new(old(at.file, file), old(at.rank, rank))];
    if let Some(size) = Size::new(width, height).filter(|size| size.area() > 0) {
        *marks = Grid::from_fn(size, mark);
    }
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
