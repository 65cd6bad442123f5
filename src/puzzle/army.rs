//! The men that a puzzle places.

use derive_more::Display;

use super::{Flaw, Placed};
use crate::chess::{Colour, Man, Movement, Piece, Roster, Square, Symmetry};

/// How many of a man an open army has, shown as a piece list spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display)]
#[display("{}", self.name())]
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

/// The term of a piece list that gives no number: `most knights`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Open {
    pub(crate) quantity: Quantity,
    pub(crate) piece: Piece,
    pub(crate) colours: Colours,
}

/// Those of a term of a piece list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Colours {
    Only(Colour),
    /// Equally many of both.
    Each,
}

impl Colours {
    /// `piece` in each of them, white first.
    pub(crate) fn of(self, piece: Piece) -> impl Iterator<Item = Man> + Clone {
        let is_meant = move |man: &Man| [Self::Each, Self::Only(man.colour)].contains(&self);
        [piece.white(), piece.black()].into_iter().filter(is_meant)
    }
}

impl Open {
    pub(crate) const fn white(quantity: Quantity, piece: Piece) -> Self {
        let colours = Colours::Only(Colour::White);
        Self {
            quantity,
            piece,
            colours,
        }
    }

    /// The open man, or both of them, white first.
    pub(crate) fn men(self) -> impl Iterator<Item = Man> + Clone {
        self.colours.of(self.piece)
    }

    /// How many of `men` are the open man, of one colour.
    pub(crate) fn number_in(self, men: &[Placed]) -> usize {
        let first = self.men().next();
        men.iter().filter(|man| Some(man.man()) == first).count()
    }
}

/// The men to be placed, and how every man of the puzzle moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Army {
    men: Vec<Man>,
    /// Those of `men`.
    pieces: Vec<Piece>,
    open: Option<Open>,
    roster: Roster,
    /// Sorted. Fixing an open army at no men leaves its kind here, so that the symmetries stay the same.
    men_in_use: Vec<Man>,
    in_use: Vec<Piece>,
}

impl Army {
    pub(super) fn new(
        men: Vec<Man>,
        open: Option<Open>,
        roster: Roster,
        drawn: &[(Square, Man)],
    ) -> Self {
        let all = (drawn.iter().map(|drawn| drawn.1)).chain(men.iter().copied());
        let mut men_in_use = Vec::from_iter(all.chain(open.into_iter().flat_map(Open::men)));
        men_in_use.sort_unstable();
        men_in_use.dedup();
        men_in_use.shrink_to_fit();
        let kinds = men_in_use.chunk_by(|one, other| one.piece == other.piece);
        Self {
            in_use: kinds.map(|men| men[0].piece).collect(),
            pieces: men.iter().map(|man| man.piece).collect(),
            men,
            open,
            roster,
            men_in_use,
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

    /// The men whose number is given, in the order given.
    pub(crate) fn men(&self) -> &[Man] {
        &self.men
    }

    /// The same without their colours.
    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    pub(crate) fn open(&self) -> Option<Open> {
        self.open
    }

    /// Each kind to be placed with its number, in the order given. The open man comes last, with none.
    pub(crate) fn squads(&self) -> Vec<(Man, Option<usize>)> {
        let fixed = tally(&self.men)
            .into_iter()
            .map(|(man, number)| (man, Some(number)));
        let open = self.open.into_iter().flat_map(Open::men);
        fixed.chain(open.map(|man| (man, None))).collect()
    }

    pub(crate) fn roster(&self) -> &Roster {
        &self.roster
    }

    /// Each kind that is drawn, listed or open, sorted.
    pub(crate) fn in_use(&self) -> &[Piece] {
        &self.in_use
    }

    /// The same, once for each of its colours.
    pub(crate) fn men_in_use(&self) -> &[Man] {
        &self.men_in_use
    }

    #[inline]
    pub(crate) fn movement(&self, man: Man) -> &Movement {
        self.roster.movement(man)
    }

    /// Gives the open term a number.
    pub(super) fn fix(&mut self, placed: usize) {
        for man in self.open.take().into_iter().flat_map(Open::men) {
            self.men.extend(vec![man; placed]);
            self.pieces.extend(vec![man.piece; placed]);
        }
    }

    /// Whether `symmetry` maps the moves of each man in use onto themselves.
    pub(crate) fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        (self.in_use.iter()).all(|piece| self.movement(piece.white()).is_kept_by(symmetry))
    }
}

/// Each kind of piece with its number, in the order in which the kinds first appear.
pub(crate) fn tally<T: Copy + Eq>(pieces: &[T]) -> Vec<(T, usize)> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for &piece in pieces {
        match tally.iter_mut().find(|(kind, _)| *kind == piece) {
            Some((_, number)) => *number += 1,
            None => tally.push((piece, 1)),
        }
    }
    tally
}
