//! Finds the position that a new puzzle will have for its solution.
//!
//! Every white man must stand within the figure that the men light, and every man should be the only one
//! to light some square of it, or it would hardly be needed. The men start at random, and one at a time is
//! moved; a move that leaves more such faults is taken back.

use fastrand::Rng;

use super::draft::{Draft, light};
use super::figure::{Figure, cohesion};
use crate::author::generate::Rejection;
use crate::chess::{Colour, Geometry, Grid, Man, Movement, Piece, Size, Square};
use crate::puzzle::{Mark, Placed};
use crate::solve::{Budget, Meter};

/// A start that has faults left after so many moves seldom loses them.
const MOVES_PER_MAN: usize = 100;

#[derive(Clone)]
pub(super) struct Position<'a> {
    figure: &'a Figure,
    /// The white men come first.
    men: Vec<(Square, Man)>,
    /// Squares that are left out of the figure, lit or not.
    dropped: Vec<Square>,
    /// The lit squares that may be targets.
    lit: Grid<bool>,
    /// For each man that has any, those of them that no other man lights.
    pub(super) own_squares: Vec<Vec<Square>>,
}

impl<'a> Position<'a> {
    pub(super) fn find(
        figure: &'a Figure,
        white: &[Piece],
        black: &[Piece],
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Rejection> {
        let mut squares: Vec<_> = figure.size.squares().collect();
        rng.shuffle(&mut squares);
        squares.sort_by_key(|&square| !figure.is_within_margins(square));
        let white_men = white.iter().map(|piece| piece.white());
        let men = white_men.chain(black.iter().map(|piece| piece.black()));
        let men = squares.into_iter().zip(men).collect();
        let mut position = Self::new(figure, men, Vec::new(), meter)?;
        if position.men.len() < white.len() + black.len() {
            return Err(Rejection::NoPlacement);
        }
        // A man that only blocks, shields or attacks can matter too, so some attempts allow a few.
        let idle_allowed = rng.usize(..=2 * black.len()).saturating_sub(black.len());
        for _ in 0..MOVES_PER_MAN * position.men.len() {
            let faults = position.faults(idle_allowed);
            if faults == 0 {
                return Ok(position);
            }
            let moved = position.moved(rng, meter)?;
            if let Some(moved) = moved.filter(|moved| moved.faults(idle_allowed) <= faults) {
                position = moved;
            }
        }
        Err(Rejection::NoPlacement)
    }

    fn new(
        figure: &'a Figure,
        men: Vec<(Square, Man)>,
        dropped: Vec<Square>,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Rejection> {
        let size = figure.size;
        meter.tick(4 * size.area() + 40 * men.len())?;
        let board = light(&black_marks(size, &men), &[])?;
        let placed = Vec::from_iter(white(&men));
        let lighting = crate::puzzle::Position::new(&board, &placed);
        let (all_lit, shining) = (lighting.lit(), Vec::from_iter(lighting.shining()));
        let is_black = |square| {
            lighting
                .man_on(square)
                .is_some_and(|man: Man| man.colour == Colour::Black)
        };
        let anchor = men.first().ok_or(Rejection::NoPlacement)?.0;
        let lit = figure.targets(anchor, |square| {
            all_lit[square] && !is_black(square) && !dropped.contains(&square)
        });
        let lit_by =
            |&(from, man): &(Square, Man)| (lighting.attacks(from, man)).filter(|&at| lit[at]);
        let mut lamps = Grid::filled(size, 0u8);
        for square in shining.iter().flat_map(lit_by) {
            lamps[square] += 1;
        }
        let own = |man| lit_by(man).filter(|&square| lamps[square] == 1).collect();
        let mut own_squares: Vec<Vec<_>> = shining.iter().map(own).collect();
        own_squares.retain(|own| !own.is_empty());
        Ok(Self {
            figure,
            men,
            dropped,
            lit,
            own_squares,
        })
    }

    pub(super) fn size(&self) -> Size {
        self.figure.size
    }

    pub(super) fn white(&self) -> impl Iterator<Item = Placed> {
        white(&self.men)
    }

    pub(super) fn cohesion(&self) -> usize {
        cohesion(&self.lit)
    }

    /// The black men, a target under each white man, and `targets`.
    pub(super) fn draft<'b>(
        &self,
        targets: Vec<Square>,
        pieces: &'b [Piece],
        budget: &'b Budget,
    ) -> Draft<'b> {
        let mut marks = black_marks(self.figure.size, &self.men);
        for square in self.white().map(|man| man.square).chain(targets) {
            marks[square] = Mark::Target;
        }
        Draft {
            marks,
            men: self.white().collect(),
            pieces,
            budget,
        }
    }

    pub(super) fn is_lit_and_empty(&self, square: Square) -> bool {
        self.lit[square] && self.is_empty(square)
    }

    /// Those with no man on them.
    pub(super) fn lit_squares(&self) -> Vec<Square> {
        let squares = self.figure.size.squares();
        squares
            .filter(|&square| self.is_lit_and_empty(square))
            .collect()
    }

    /// The white men that are outside the figure, the idle men beyond those allowed, and its drift.
    pub(super) fn faults(&self, idle_allowed: usize) -> usize {
        let outside = self.white().filter(|man| !self.lit[man.square]);
        outside.count() + self.idle().saturating_sub(idle_allowed) + self.figure.drift(&self.lit)
    }

    /// How many men light no square alone.
    pub(super) fn idle(&self) -> usize {
        self.men.len() - self.own_squares.len()
    }

    /// One more square dropped from the figure, or one taken back.
    pub(super) fn retouched(
        &self,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Rejection> {
        let mut dropped = self.dropped.clone();
        if !dropped.is_empty() && rng.bool() {
            dropped.swap_remove(rng.usize(..dropped.len()));
        } else {
            dropped.extend(rng.choice(self.lit_squares()));
        }
        Self::new(self.figure, self.men.clone(), dropped, meter)
    }

    /// Two men swapped, or one moved: to where it attacks another, or is attacked by it, or anywhere.
    pub(super) fn moved(
        &self,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Rejection> {
        let size = self.figure.size;
        let mut men = self.men.clone();
        let (mover, partner) = (rng.usize(..men.len()), rng.usize(..men.len()));
        let (anchor, other) = men[partner];
        if other != men[mover].1 && rng.u8(..8) == 0 {
            men[partner].0 = std::mem::replace(&mut men[mover].0, anchor);
        } else {
            let near = |man: Man| Geometry::flat(size).reach(Movement::of(man), anchor);
            let squares = match rng.u8(..3) {
                // A black man's attacks from a square lead to where a white one attacks that square.
                0 => near(men[mover].1.piece.black()),
                1 => near(other),
                _ => vec![size.square(rng.usize(..size.area()))],
            };
            match rng.choice(squares).filter(|&square| self.is_empty(square)) {
                Some(square) => men[mover].0 = square,
                None => return Ok(None),
            }
        }
        Self::new(self.figure, men, self.dropped.clone(), meter).map(Some)
    }

    fn is_empty(&self, square: Square) -> bool {
        self.men.iter().all(|&(taken, _)| taken != square)
    }
}

fn white(men: &[(Square, Man)]) -> impl Iterator<Item = Placed> {
    let white = men.iter().filter(|(_, man)| man.colour == Colour::White);
    white.map(|&(square, man)| Placed::new(man.piece, square))
}

fn black_marks(size: Size, men: &[(Square, Man)]) -> Grid<Mark> {
    let mut marks = Grid::filled(size, Mark::Empty);
    for &(square, man) in men.iter().filter(|(_, man)| man.colour == Colour::Black) {
        marks[square] = Mark::Man(man);
    }
    marks
}
