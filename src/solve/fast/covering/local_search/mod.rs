//! Looks for solutions by moving one man at a time. It proves nothing when it finds none.
//!
//! All the men start on random free squares. Each turn takes a dark target and a man who is little needed
//! where he stands, and moves him to the best square that attacks the target. The move is taken back if
//! the dark targets then weigh more. After each turn a dark target gains weight, so a stubborn
//! one is lit in the end at the cost of others, and the search does not stick. The chance is seeded
//! and the patience counted in work, so the solutions are the same on every run.

mod lit_board;
#[cfg(test)]
mod tests;

use fastrand::Rng;

use self::lit_board::LitBoard;
use super::problem::Problem;
use crate::chess::{Grid, Piece, Square};
use crate::puzzle::Placed;
use crate::solve::common::random_below;
use crate::solve::tuning::cover::{MEN_COMPARED, SQUARES_COMPARED, TURNS_PER_RANDOM_MOVE};
use crate::solve::{Meter, Sink, Stop};

pub(super) struct LocalSearch<'a> {
    problem: &'a Problem<'a>,
    board: LitBoard<'a>,
    is_free: Grid<bool>,
    /// Sorted by kind.
    men: Vec<Placed>,
    /// Which of the men stands on each square.
    holders: Grid<Option<u16>>,
    squares: Vec<Square>,
    random: Rng,
}

impl<'a> LocalSearch<'a> {
    /// The men must fit on the free squares, and there must be some.
    pub(super) fn new(problem: &'a Problem<'a>, meter: &mut Meter<'_>) -> Result<Self, Stop> {
        meter.tick(problem.size().area())?;
        let mut local_search = Self {
            problem,
            board: LitBoard::new(problem),
            is_free: Grid::filled(problem.size(), false),
            men: Vec::new(),
            holders: Grid::filled(problem.size(), None),
            squares: Vec::new(),
            random: Rng::with_seed(0),
        };
        for &square in &problem.free {
            local_search.is_free[square] = true;
        }
        let squads = problem.army.iter();
        let each_man = squads.flat_map(|&(piece, men)| vec![piece; men]);
        let (mut pieces, mut empty) = (each_man.collect::<Vec<_>>(), problem.free.clone());
        pieces.sort_unstable();
        for piece in pieces {
            let square = empty.swap_remove(local_search.below(empty.len()));
            local_search.holders[square] = Some(local_search.men.len() as u16);
            local_search.men.push(Placed::new(piece, square));
        }
        let men = local_search.men.iter();
        let placed = men.map(|man| (man.square, man.piece.white()));
        for (square, man) in problem.drawn.iter().copied().chain(placed) {
            local_search.board.set(square, Some(man));
            meter.tick(1 + local_search.board.take_ticks())?;
        }
        Ok(local_search)
    }

    fn below(&mut self, end: usize) -> usize {
        random_below(&mut self.random, end)
    }

    /// Gives solutions to `sink`, some perhaps twice, until it wants no more or `patience` ticks have
    /// passed since the faults were last fewer than before.
    pub(super) fn run(
        &mut self,
        patience: u64,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let (problem, symmetries) = (self.problem, self.problem.symmetries());
        let (mut fewest_faults, mut idle) = (usize::MAX, 0);
        while idle < patience {
            let mut ticks = 8;
            if let Some(target) = self.any_fault() {
                self.try_to_light(target);
            } else {
                for symmetry in &symmetries {
                    let image =
                        |man: &Placed| Placed::new(man.piece, problem.image(man.square, *symmetry));
                    sink(&self.men.iter().map(image).collect::<Vec<_>>())?;
                    ticks += 4 * self.men.len();
                }
                self.move_at_random();
            }
            ticks += self.board.take_ticks();
            meter.tick(ticks)?;
            idle += ticks as u64;
            if self.board.faults().len() < fewest_faults {
                (fewest_faults, idle) = (self.board.faults().len(), 0);
            }
        }
        Ok(())
    }

    fn any_fault(&mut self) -> Option<Square> {
        let index = self.below(self.board.faults().len().max(1));
        self.board.faults().get(index).copied()
    }

    fn any_free_square(&mut self) -> Square {
        self.problem.free[self.below(self.problem.free.len())]
    }

    /// Moves any man anywhere.
    fn move_at_random(&mut self) {
        let (man, to) = (self.below(self.men.len()), self.any_free_square());
        self.exchange(self.men[man].square, to);
    }

    fn try_to_light(&mut self, target: Square) {
        let before = self.board.fault_weight();
        let attacked = self.holders[target].filter(|_| self.problem.is_independent());
        let Placed {
            piece,
            square: from,
            ..
        } = match attacked {
            Some(man) => self.men[usize::from(man)],
            None => self.least_needed(),
        };
        self.board.set(from, None);
        let aims = self.below(TURNS_PER_RANDOM_MOVE) > 0;
        let best = aims.then(|| self.best_square(piece, target)).flatten();
        let to = best.unwrap_or_else(|| self.any_free_square());
        self.exchange(from, to);
        if self.board.fault_weight() > before {
            self.exchange(to, from);
            self.board.add_weight(target);
        } else if let Some(other) = self.any_fault() {
            self.board.add_weight(other);
        }
    }

    /// Swaps what two free squares hold, and sets the board to match.
    fn exchange(&mut self, one: Square, other: Square) {
        for (square, holder) in [(one, self.holders[other]), (other, self.holders[one])] {
            self.holders[square] = holder;
            let man = holder.map(|holder| {
                let man = &mut self.men[usize::from(holder)];
                man.square = square;
                man.piece.white()
            });
            self.board.set(square, man);
        }
    }

    /// Of a few men of one kind, the one who alone lights the least weight.
    fn least_needed(&mut self) -> Placed {
        let any = self.below(self.men.len());
        let any = self.men[any];
        let start = self.men.partition_point(|man| man.piece < any.piece);
        let alike = self.men.partition_point(|man| man.piece <= any.piece) - start;
        let loss = |_| {
            let index = start + self.below(alike);
            let man = self.men[index];
            let (lit, attacked) = self.board.weigh(man.piece.white(), man.square, 1);
            (lit - attacked, man)
        };
        let losses = (0..alike.min(MEN_COMPARED)).map(loss);
        losses
            .min_by_key(|&(loss, _)| loss)
            .map_or(any, |(_, man)| man)
    }

    /// Of a few squares from which `piece` attacks `target`, the one that lights the most weight. Another
    /// man's square comes last, and the lifted man's own does not come at all.
    fn best_square(&mut self, piece: Piece, target: Square) -> Option<Square> {
        self.squares.clear();
        self.board.trace(piece.black(), target, |board, square| {
            let is_own = self.holders[square].is_some() && board.man(square).is_none();
            if self.is_free[square] && !is_own {
                self.squares.push(square);
            }
        });
        let tries = self.squares.len().min(SQUARES_COMPARED);
        let merit = |_| {
            let index = self.below(self.squares.len());
            let square = self.squares.swap_remove(index);
            let (lit, attacked) = self.board.weigh(piece.white(), square, 0);
            ((self.holders[square].is_none(), lit - attacked), square)
        };
        let best = (0..tries).map(merit).max_by_key(|&(merit, _)| merit);
        best.map(|(_, square)| square)
    }
}
