//! A Chess Light board in the making, and the questions that the solver answers about it.

use std::ops::ControlFlow;

use crate::author::generate::{Family, Generated, Rejection};
use crate::chess::{Grid, Piece};
use crate::puzzle::{Mark, Placed, Puzzle, Solution};
use crate::reason::{self, Grade};
use crate::solve::{Budget, Order, Solver};

/// A puzzle that needs more what-ifs than this is tedious rather than hard.
const MOST_HARD_STEPS: usize = 6;

/// A board, and the solution that it keeps through every edit.
pub(super) struct Draft<'a> {
    pub(super) marks: Grid<Mark>,
    pub(super) men: Vec<Placed>,
    pub(super) pieces: &'a [Piece],
    pub(super) budget: &'a Budget,
}

impl Draft<'_> {
    /// The puzzle, if it keeps every promise and has the grade that is `wanted`.
    pub(super) fn finished(&self, wanted: Option<Grade>) -> Result<Generated, Rejection> {
        for fewer in self.smaller_armies() {
            if !self.solutions(&self.marks, &fewer, 1)?.is_empty() {
                return Err(Rejection::SparePiece);
            }
        }
        self.check_black_men()?;
        let puzzle = self.own_puzzle()?;
        let ceiling = wanted.unwrap_or(Grade::Expert);
        let rating = reason::rate(&puzzle, ceiling, &mut self.budget.meter())?;
        let grade = rating.map(|rating| rating.grade);
        let is_tedious = rating.is_some_and(|rating| rating.hard_steps > MOST_HARD_STEPS);
        if wanted.is_some() && (grade != wanted || (is_tedious && ceiling == Grade::Hard)) {
            return Err(Rejection::OtherThan(ceiling));
        }
        Ok(Generated {
            solution: Solution::new(&puzzle, &self.men),
            puzzle,
            difficulty: grade,
        })
    }

    pub(super) fn own_puzzle(&self) -> Result<Puzzle, Rejection> {
        self.puzzle(&self.marks, self.pieces)
    }

    /// The number of other solutions and of those with a piece to spare, unless it is over `most`.
    pub(super) fn rivals(&self, most: usize) -> Result<Option<usize>, Rejection> {
        let mut found = 0;
        for pieces in std::iter::once(self.pieces.to_vec()).chain(self.smaller_armies()) {
            let puzzle = self.puzzle(&self.marks, &pieces)?;
            Solver::auto(&puzzle).list(Order::Quickest, self.budget, &mut |_| {
                found += 1;
                match found > most + 1 {
                    true => ControlFlow::Break(()),
                    false => ControlFlow::Continue(()),
                }
            })?;
            if found > most + 1 {
                return Ok(None);
            }
        }
        Ok(found.checked_sub(1))
    }

    /// Taking away any one black man, or all of them, must change the solutions.
    fn check_black_men(&self) -> Result<(), Rejection> {
        let drawn = self.marks.find_all(|mark| matches!(mark, Mark::Man(_)));
        let black: Vec<_> = drawn.map(|(square, _)| square).collect();
        let all = (black.len() > 1).then_some(&black[..]);
        for taken in black.chunks(1).chain(all) {
            let mut marks = self.marks.clone();
            taken.iter().for_each(|&square| marks[square] = Mark::Empty);
            let board = light(&marks, self.pieces)?;
            let still_solves = board.is_solved_by(&self.men);
            if still_solves && self.solutions(&marks, self.pieces, 2)?.len() == 1 {
                return Err(Rejection::IdleBlackMan);
            }
        }
        Ok(())
    }

    /// The pieces less one, for each kind of piece.
    fn smaller_armies(&self) -> impl Iterator<Item = Vec<Piece>> {
        Piece::ORTHODOX.into_iter().filter_map(|kind| {
            let mut fewer = self.pieces.to_vec();
            fewer.remove(fewer.iter().position(|&piece| piece == kind)?);
            Some(fewer)
        })
    }

    fn solutions(
        &self,
        marks: &Grid<Mark>,
        pieces: &[Piece],
        wanted: usize,
    ) -> Result<Vec<Solution>, Rejection> {
        Ok(Solver::auto(&self.puzzle(marks, pieces)?).first(wanted, self.budget)?)
    }

    fn puzzle(&self, marks: &Grid<Mark>, pieces: &[Piece]) -> Result<Puzzle, Rejection> {
        self.budget.meter().tick(20 * marks.size().area())?;
        light(marks, pieces)
    }
}

pub(super) fn light(marks: &Grid<Mark>, pieces: &[Piece]) -> Result<Puzzle, Rejection> {
    let setup = Family::Light.setup(marks.clone(), pieces);
    setup.validate().or(Err(Rejection::NoPlacement))
}
