//! Solves `regions` and `light` puzzles as a person would, to grade them, explain them and give hints.
//!
//! Each kind has its deductions, as a [`logic::Logic`]. The [`Reasoner`] always takes the easiest step,
//! and falls back on what-ifs and guesses that are the same for both kinds. No step looks at a solution
//! or assumes that there is only one, so steps that reach the end also prove that.

mod assess;
mod light;
mod logic;
mod print;
mod reasoner;
mod regions;
mod step;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use assess::{Explanation, Ungraded, explain, grade};
pub use step::Grade;
pub(crate) use step::{Step, Technique};
pub(crate) use words::capitalised;

use crate::puzzle::{Placed, Puzzle};
use crate::solve::{Meter, Stop};
use reasoner::Reasoner;

/// Where reasoning ends.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    /// At the only solution, with no step harder than this.
    Solved(Grade),
    /// With these places still open. There are none at a dead end, or if the puzzle has no deductions.
    Stuck(Vec<Placed>),
}

/// What can be said to a player who has got so far.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    Step(Step),
    /// Why there is no way to finish. A mistake may go unnoticed for some steps.
    DeadEnd(Step),
    Solved,
    /// There are several ways to finish, and nothing more that they share.
    Ambiguous,
}

/// Evaluates `$body` with a reasoner for the puzzle, or gives `None` if it has none.
macro_rules! with_reasoner {
    ($puzzle:expr, $meter:expr, $reasoner:ident => $body:expr) => {
        match ($puzzle.as_regions(), $puzzle.as_light()) {
            (Some(puzzle), _) => {
                with_reasoner!(regions, puzzle, puzzle.size().area(), $meter, $reasoner => $body)
            }
            (_, Some(puzzle)) if puzzle.open().is_none() => {
                let spots = puzzle.targets().len() + puzzle.drawn().len();
                with_reasoner!(light, puzzle, spots, $meter, $reasoner => $body)
            }
            _ => None,
        }
    };
    // Each width costs compile time. These hold 11x11, the largest published boards, and any board.
    ($kind:ident, $puzzle:ident, $bits:expr, $meter:expr, $reasoner:ident => $body:expr) => {
        Some(match $bits {
            0..=128 => with_reasoner!($kind::Board::<2>::new($puzzle), $meter; $reasoner => $body),
            129..=640 => with_reasoner!($kind::Board::<10>::new($puzzle), $meter; $reasoner => $body),
            _ => with_reasoner!($kind::Board::<256>::new($puzzle), $meter; $reasoner => $body),
        })
    };
    ($board:expr, $meter:expr; $reasoner:ident => $body:expr) => {{
        let board = $board;
        let $reasoner = Reasoner::new(&board, $meter);
        $body
    }};
}

/// How far the steps up to `ceiling` get without a guess. Nothing is put in words.
pub(crate) fn progress(
    puzzle: &Puzzle,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Result<Progress, Stop> {
    let progress = with_reasoner!(puzzle, meter, reasoner => reasoner.progress(ceiling));
    progress.unwrap_or(Ok(Progress::Stuck(Vec::new())))
}

/// The grade of a puzzle that has one solution, unless it is past `ceiling`.
pub(crate) fn grade_up_to(
    puzzle: &Puzzle,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Result<Option<Grade>, Stop> {
    Ok(match progress(puzzle, ceiling, meter)? {
        Progress::Solved(grade) => Some(grade),
        Progress::Stuck(_) => (ceiling == Grade::Expert).then_some(ceiling),
    })
}

/// The easiest step for a player who has placed `men` and ruled out `excluded`. There is none for another
/// kind of puzzle, nor for an open army until [`Puzzle::with_placed`] has given it a number.
pub(crate) fn hint(
    puzzle: &Puzzle,
    men: &[Placed],
    excluded: &[Placed],
    meter: &mut Meter<'_>,
) -> Result<Option<Hint>, Stop> {
    with_reasoner!(puzzle, meter, reasoner => reasoner.hint(men, excluded)).transpose()
}

/// The steps as far as they go, which is to the solution if there is just one.
pub(crate) fn steps(puzzle: &Puzzle, meter: &mut Meter<'_>) -> Result<Vec<Step>, Stop> {
    with_reasoner!(puzzle, meter, reasoner => reasoner.steps()).unwrap_or(Ok(Vec::new()))
}
