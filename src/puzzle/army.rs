//! The men that a puzzle places.

use itertools::Itertools;

use super::{Flaw, Placed};
use crate::chess::{Colour, Man, Movement, Piece, Roster, Square, Symmetry};

/// How many of a man an open army has, shown as a piece list spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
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

    pub(crate) fn name(self) -> &'static str {
        self.into()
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
#[derive(Clone, Debug, PartialEq, Eq, Hash, fieldwork::Fieldwork)]
#[fieldwork(get, vis = "pub(crate)")]
pub(crate) struct Army {
    /// The men whose number is given, in the order given.
    men: Vec<Man>,
    /// The same without their colours.
    pieces: Vec<Piece>,
    #[field(copy)]
    open: Option<Open>,
    roster: Roster,
    /// Each man that is drawn, listed or open, sorted. Fixing an open army at no men leaves its man here, so
    /// that the symmetries stay the same.
    men_in_use: Vec<Man>,
    /// The same without their colours, each once.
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
        let all = all.chain(open.into_iter().flat_map(Open::men));
        let men_in_use = Vec::from_iter(all.sorted_unstable().dedup());
        Self {
            in_use: men_in_use.iter().map(|man| man.piece).dedup().collect(),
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

    /// Each kind to be placed with its number, in the order given. The open man comes last, with none.
    pub(crate) fn squads(&self) -> Vec<(Man, Option<usize>)> {
        let fixed = tally(&self.men)
            .into_iter()
            .map(|(man, number)| (man, Some(number)));
        let open = self.open.into_iter().flat_map(Open::men);
        fixed.chain(open.map(|man| (man, None))).collect()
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
