//! The men that a puzzle places.

use std::fmt;

use super::{Flaw, Placed};
use crate::chess::{Man, Movement, Piece, Roster, Square, Symmetry};

/// How many of a man an open army has, shown as a piece list spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// The largest number for which there is a solution.
    Most,
    /// The smallest number for which there is a solution.
    Fewest,
    /// Every number, zero included.
    Any,
}

impl Quantity {
    pub(crate) const ALL: [Self; 3] = [Self::Most, Self::Fewest, Self::Any];

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Most => "most",
            Self::Fewest => "fewest",
            Self::Any => "any",
        }
    }

    /// Whether all solutions have the same number, which `placed` then claims.
    pub(crate) const fn is_extreme(self) -> bool {
        match self {
            Self::Most | Self::Fewest => true,
            Self::Any => false,
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The term of a piece list that gives no number: `most knights`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Open {
    pub(crate) quantity: Quantity,
    pub(crate) piece: Piece,
}

impl Open {
    /// How many of `men` are the open man.
    pub(crate) fn number_in(self, men: &[Placed]) -> usize {
        men.iter().filter(|man| man.piece == self.piece).count()
    }
}

/// The men to be placed, and how every man of the puzzle moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Army {
    pieces: Vec<Piece>,
    open: Option<Open>,
    roster: Roster,
    /// Sorted. Fixing an open army at no men leaves its kind here, so that the symmetries stay the same.
    in_use: Vec<Piece>,
}

impl Army {
    pub(super) fn new(
        pieces: Vec<Piece>,
        open: Option<Open>,
        roster: Roster,
        drawn: &[(Square, Man)],
    ) -> Self {
        let mut used = [false; Piece::COUNT];
        let drawn = drawn.iter().map(|(_, man)| man.piece);
        let listed = (pieces.iter().copied()).chain(open.map(|open| open.piece));
        (drawn.chain(listed)).for_each(|piece| used[piece as usize] = true);
        let in_use = (Piece::EVERY.into_iter()).filter(|&piece| used[piece as usize]);
        Self {
            in_use: in_use.collect(),
            pieces,
            open,
            roster,
        }
    }

    /// Sees that each kind in use has moves and a letter.
    pub(super) fn give_letters(&mut self) -> Result<(), Flaw> {
        self.in_use
            .iter()
            .try_for_each(|&piece| match self.roster.knows(piece) {
                true => self.roster.enlist(piece).ok_or(Flaw::TooManyKinds),
                false => Err(Flaw::UndefinedMan),
            })
    }

    pub(super) fn varied(
        &self,
        pieces: &[Piece],
        open: Option<Open>,
        drawn: &[(Square, Man)],
    ) -> Self {
        Self::new(pieces.to_vec(), open, self.roster.clone(), drawn)
    }

    /// The men whose number is given, in the order given.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn open(&self) -> Option<Open> {
        self.open
    }

    /// Each kind to be placed with its number, in the order given. The open man comes last, with none.
    pub(crate) fn squads(&self) -> Vec<(Piece, Option<usize>)> {
        let fixed = tally(&self.pieces).into_iter();
        let fixed = fixed.map(|(piece, number)| (piece, Some(number)));
        (fixed.chain(self.open.map(|open| (open.piece, None)))).collect()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Each kind that is drawn, listed or open, sorted.
    pub(crate) fn in_use(&self) -> &[Piece] {
        &self.in_use
    }

    #[inline]
    pub(crate) fn movement(&self, man: Man) -> &Movement {
        self.roster.movement(man)
    }

    /// Gives the open term a number.
    pub(super) fn fix(&mut self, placed: usize) {
        let open = self.open.take().map(|open| vec![open.piece; placed]);
        self.pieces.extend(open.into_iter().flatten());
    }

    /// Whether `symmetry` maps the moves of each man in use onto themselves.
    pub(crate) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        (self.in_use.iter()).all(|piece| self.movement(piece.white()).is_kept_by(symmetry))
    }
}

/// Each kind of piece with its number, in the order in which the kinds first appear.
pub(crate) fn tally(pieces: &[Piece]) -> Vec<(Piece, usize)> {
    let mut tally: Vec<(Piece, usize)> = Vec::new();
    for &piece in pieces {
        match tally.iter_mut().find(|(kind, _)| *kind == piece) {
            Some((_, number)) => *number += 1,
            None => tally.push((piece, 1)),
        }
    }
    tally
}
