//! What a new Chess Light puzzle must be, and how far a board is from that.

use crate::author::generate::{Generated, Rejection, Request};
use crate::chess::{Grid, Piece};
use crate::puzzle::{Mark, Placed, Puzzle, Solution, tally};
use crate::reason::{self, Grade};
use crate::solve::{Budget, Solver};

/// A puzzle that needs more what-ifs than this is tedious rather than hard.
const MOST_HARD_STEPS: usize = 6;
/// Rivals are counted no further, and a board with more is as far from a puzzle as can be.
const MOST_RIVALS: usize = 40;
const FAR: usize = 1000;

pub(super) struct Promises<'a> {
    pub(super) request: &'a Request,
    pub(super) pieces: &'a [Piece],
    pub(super) wanted: Option<Grade>,
    pub(super) budget: &'a Budget,
}

impl Promises<'_> {
    /// How far a board with a solution is from a puzzle, which need not be exact past `limit`.
    ///
    /// Few boards are easy or medium, so for those it is how much such steps leave open. Otherwise it is
    /// the number of rivals.
    pub(super) fn distance(&self, marks: &Grid<Mark>, limit: usize) -> Result<usize, Rejection> {
        let puzzle = self.puzzle(marks, self.pieces)?;
        if let Some(grade @ (Grade::Easy | Grade::Medium)) = self.wanted {
            let rating = reason::rate(&puzzle, grade, &mut self.budget.meter())?;
            return Ok(rating.open.len());
        }
        let limit = limit.min(MOST_RIVALS);
        let others = self.solutions(&puzzle, limit + 2)?.saturating_sub(1);
        let rivals = others + self.with_a_spare(marks, limit + 1 - others)?;
        Ok(if rivals > MOST_RIVALS { FAR } else { rivals })
    }

    /// The puzzle that only `men` solve, if it keeps every other promise.
    pub(super) fn kept(&self, marks: &Grid<Mark>, men: &[Placed]) -> Result<Generated, Rejection> {
        if self.with_a_spare(marks, 1)? > 0 {
            return Err(Rejection::SparePiece);
        }
        let puzzle = self.puzzle(marks, self.pieces)?;
        let black = puzzle.drawn();
        for taken in black.chunks(1).chain((black.len() > 1).then_some(black)) {
            let mut marks = marks.clone();
            taken.iter().for_each(|&(at, _)| marks[at] = Mark::Empty);
            let without = self.puzzle(&marks, self.pieces)?;
            if without.is_solved_by(men) && self.solutions(&without, 2)? == 1 {
                return Err(Rejection::IdleBlackMan);
            }
        }
        let ceiling = self.wanted.unwrap_or(Grade::Expert);
        let rating = reason::rate(&puzzle, ceiling, &mut self.budget.meter())?;
        let is_tedious = ceiling == Grade::Hard && rating.hard_steps > MOST_HARD_STEPS;
        if self.wanted.is_some() && (rating.grade != ceiling || is_tedious) {
            return Err(Rejection::OtherThan(ceiling));
        }
        Ok(Generated {
            solution: Solution::new(&puzzle, men),
            puzzle,
            difficulty: Some(rating.grade),
        })
    }

    pub(super) fn puzzle(&self, marks: &Grid<Mark>, men: &[Piece]) -> Result<Puzzle, Rejection> {
        self.request.puzzle(marks, men, self.budget)
    }

    /// The solutions that leave one piece out, up to the `most` that are of interest.
    fn with_a_spare(&self, marks: &Grid<Mark>, most: usize) -> Result<usize, Rejection> {
        let mut found = 0;
        for (spare, _) in tally(self.pieces) {
            let mut fewer = self.pieces.to_vec();
            fewer.extract_if(.., |piece| *piece == spare).next();
            if found < most {
                found += self.solutions(&self.puzzle(marks, &fewer)?, most - found)?;
            }
        }
        Ok(found)
    }

    fn solutions(&self, puzzle: &Puzzle, most: usize) -> Result<usize, Rejection> {
        Ok(Solver::auto(puzzle).first(most, self.budget)?.len())
    }
}
