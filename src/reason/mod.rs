//! Solves `regions` and `light` puzzles as a person would, to grade them, explain them and give hints.
//!
//! Each kind has its deductions, as a [`logic::Logic`]. The [`Reasoner`] always takes the easiest step,
//! and falls back on what-ifs and guesses that are the same for both kinds. Only a guess looks at the
//! solution or assumes that there is only one, so other steps that reach the end also prove that.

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

pub(crate) use assess::{Explanation, Ungraded, explain, grade, hint, rating};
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

/// There is none for another kind of puzzle, nor for an open army.
fn reasoner(puzzle: &Puzzle) -> Option<Box<dyn Reasoner + '_>> {
    fn of_width<const WORDS: usize>(puzzle: &Puzzle) -> Option<Box<dyn Reasoner + '_>> {
        if let Some(regions) = puzzle.as_regions() {
            return Some(reasoner::new(regions::Board::<WORDS>::new(regions)));
        }
        let light = puzzle.as_light().filter(|light| light.open().is_none())?;
        Some(reasoner::new(light::Board::<WORDS>::new(light)))
    }
    let bits = match puzzle.has_regions() {
        true => puzzle.size().area(),
        false => puzzle.targets().len() + puzzle.drawn().len(),
    };
    // These hold 11x11, the largest published boards, and any board.
    match bits {
        0..=128 => of_width::<2>(puzzle),
        129..=640 => of_width::<10>(puzzle),
        _ => of_width::<256>(puzzle),
    }
}

/// How far the steps up to `ceiling` get without a guess. Nothing is put in words.
pub(crate) fn progress(
    puzzle: &Puzzle,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Result<Progress, Stop> {
    let progress = reasoner(puzzle).map(|mut reasoner| reasoner.progress(ceiling, meter));
    progress.unwrap_or(Ok(Progress::Stuck(Vec::new())))
}

/// How much reasoning a puzzle takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    pub(crate) grade: Grade,
    /// In the 1000s for easy, the 2000s for medium, and so on.
    pub(crate) score: usize,
    pub(crate) hard_steps: usize,
}

/// The work that earns half of a grade's thousand: about that of a two-star 10x10 board.
const MIDDLING_WORK: usize = 50;

/// That of a puzzle which has one solution, unless its grade is past `ceiling`.
pub(crate) fn rate(
    puzzle: &Puzzle,
    ceiling: Grade,
    meter: &mut Meter<'_>,
) -> Result<Option<Rating>, Stop> {
    let (progress, [easy, medium, hard, _]) = match reasoner(puzzle) {
        Some(mut reasoner) => (reasoner.progress(ceiling, meter)?, reasoner.taken()),
        None => (Progress::Stuck(Vec::new()), [0; 4]),
    };
    let (grade, open) = match progress {
        Progress::Solved(grade) => (grade, 0),
        Progress::Stuck(open) => (Grade::Expert, open.len()),
    };
    let work = easy + 2 * medium + 4 * hard + open;
    Ok((grade <= ceiling).then_some(Rating {
        grade,
        score: 1000 * (grade as usize + 1) + 1000 * work / (work + MIDDLING_WORK),
        hard_steps: hard,
    }))
}
