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

pub(crate) use assess::{Explanation, Ungraded, explain, hint, rating};
pub use step::Grade;
pub(crate) use step::{Step, Technique};
pub(crate) use words::capitalised;

use crate::puzzle::{Placed, Puzzle};
use crate::solve::{Meter, Stop};
use reasoner::Reasoner;

/// The work that earns half of a grade's thousand: about that of a two-star 10x10 board.
const MIDDLING_WORK: usize = 50;

/// How much reasoning a puzzle takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rating {
    /// Any but [`Grade::Expert`] also proves that there is one solution.
    pub(crate) grade: Grade,
    /// In the 1000s for easy, the 2000s for medium, and so on.
    pub(crate) score: usize,
    pub(crate) hard_steps: usize,
    /// The places that are still open where the steps end.
    pub(crate) open: Vec<Placed>,
}

impl Rating {
    /// For steps of these `grades`, which leave some places `open` unless they reach the solution.
    fn new(grades: &[Grade], open: Option<Vec<Placed>>) -> Self {
        let guess = open.iter().map(|_| &Grade::Expert);
        let grade = *grades.iter().chain(guess).max().unwrap_or(&Grade::Easy);
        let open = open.unwrap_or_default();
        let weights = grades.iter().map(|&grade| 1 << grade as usize);
        let work = weights.sum::<usize>() + open.len();
        Self {
            grade,
            score: 1000 * (grade as usize + 1) + 1000 * work / (work + MIDDLING_WORK),
            hard_steps: grades.iter().filter(|&&grade| grade == Grade::Hard).count(),
            open,
        }
    }
}

/// How far the steps up to `ceiling` get. A puzzle that needs more is rated as expert.
pub(crate) fn rate(puzzle: &Puzzle, ceiling: Grade, meter: &mut Meter<'_>) -> Result<Rating, Stop> {
    let rating = reason(puzzle, |start| start.rate(ceiling, meter));
    rating.unwrap_or_else(|| Ok(Rating::new(&[], Some(Vec::new()))))
}

/// Gives `job` the empty board. There is none for another kind of puzzle, nor for an open army.
fn reason<T>(puzzle: &Puzzle, job: impl FnOnce(&mut dyn Reasoner) -> T) -> Option<T> {
    fn of_width<const WORDS: usize, T>(
        puzzle: &Puzzle,
        job: impl FnOnce(&mut dyn Reasoner) -> T,
    ) -> Option<T> {
        if let Some(regions) = puzzle.as_regions() {
            return Some(job(&mut regions::Board::<WORDS>::new(regions).start()));
        }
        let light = puzzle.as_light().filter(|light| light.open().is_none())?;
        Some(job(&mut light::Board::<WORDS>::new(light).start()))
    }
    let bits = match puzzle.has_regions() {
        true => puzzle.size().area(),
        false => puzzle.targets().len() + puzzle.drawn().len(),
    };
    // These hold 11x11, the largest published boards, and any board.
    match bits {
        0..=128 => of_width::<2, T>(puzzle, job),
        129..=640 => of_width::<10, T>(puzzle, job),
        _ => of_width::<256, T>(puzzle, job),
    }
}
