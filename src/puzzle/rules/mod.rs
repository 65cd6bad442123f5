//! Rules as data, and the one plain checker.
//!
//! A rule reads as a sentence: `each knight attacks exactly 2 knights`. The amount is tested for each
//! subject, and the quantifier says how many subjects must pass.

mod breach;
mod lines;
mod misfit;
mod normal;
mod position;
mod words;

pub(crate) use breach::Breach;
use itertools::Either;
pub(crate) use lines::Lines;
pub(crate) use misfit::Misfit;
pub(crate) use position::Position;

use super::{Board, Mark};
use crate::chess::{Colour, Man, Piece, Size, Square, Symmetry};

/// The squares of one subject, or of what is counted for it.
pub(crate) type Group = smallvec::SmallVec<[Square; 8]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rule {
    pub(crate) quantifier: Quantifier,
    pub(crate) subject: Subject,
    pub(crate) relation: Relation,
    pub(crate) amount: Amount,
    pub(crate) object: Things,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Quantifier {
    Each,
    Number(Amount),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Amount {
    Exactly(u32),
    AtLeast(u32),
    AtMost(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Relation {
    /// Of men. A rider attacks up to and including the first man.
    Attacks,
    AttackedBy,
    /// Of squares and lines.
    Holds,
    /// Of men: by an edge or a corner.
    Touches,
    /// Of squares. A man lights what he attacks, unless an enemy attacks him.
    LitBy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Subject {
    Things(Things),
    Lines(Lines),
}

/// What can be found on one square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Things {
    Men(Men),
    Squares(Squares),
}

/// Drawn and placed men alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Men {
    pub(crate) side: Option<Side>,
    pub(crate) piece: Option<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Side {
    Of(Colour),
    /// Of the subject, who is a man.
    Enemy,
    Friend,
}

/// Never a hole or a wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Squares {
    pub(crate) among: Among,
    pub(crate) zone: Option<Zone>,
    /// Whether only those without a man are meant.
    pub(crate) empty: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Among {
    All,
    Targets,
    Only(Square),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Zone {
    Dark,
    Light,
    /// The first and last rank and file, on any surface.
    Edge,
}

impl Rule {
    /// No man attacks a man.
    pub(crate) const PEACE: Self = Self::never(Relation::Attacks);
    /// No man touches a man.
    pub(crate) const APART: Self = Self::never(Relation::Touches);

    const fn never(relation: Relation) -> Self {
        Self {
            quantifier: Quantifier::Number(Amount::NONE),
            subject: Subject::Things(Things::MEN),
            relation,
            amount: Amount::SOME,
            object: Things::MEN,
        }
    }

    const fn each(subject: Subject, relation: Relation, amount: Amount, men: Men) -> Self {
        Self {
            quantifier: Quantifier::Each,
            subject,
            relation,
            amount,
            object: Things::Men(men),
        }
    }

    /// Each empty square `among` these is attacked by a man.
    pub(crate) const fn guarded(among: Among) -> Self {
        let squares = Subject::squares(among, true);
        Self::each(squares, Relation::AttackedBy, Amount::SOME, Men::ALL)
    }

    /// Each target is lit by one of `men`.
    pub(crate) const fn lit_by(men: Men) -> Self {
        let targets = Subject::squares(Among::Targets, false);
        Self::each(targets, Relation::LitBy, Amount::SOME, men)
    }

    /// Each of the `lines` holds so many men.
    pub(crate) const fn holding(lines: Lines, men: u32) -> Self {
        let (lines, amount) = (Subject::Lines(lines), Amount::Exactly(men));
        Self::each(lines, Relation::Holds, amount, Men::ALL)
    }

    /// `square` holds a man.
    pub(crate) const fn occupied(square: Square) -> Self {
        let square = Subject::squares(Among::Only(square), false);
        Self::each(square, Relation::Holds, Amount::SOME, Men::ALL)
    }

    /// That of a numbered square.
    pub(crate) fn of_mark(square: Square, mark: Mark) -> Option<Self> {
        let Mark::Number(men) = mark else { return None };
        let (square, amount) = (
            Subject::squares(Among::Only(square), false),
            Amount::Exactly(men.into()),
        );
        Some(Self::each(square, Relation::AttackedBy, amount, Men::ALL))
    }

    /// Its object, and its subject unless that is lines.
    fn things(self) -> impl Iterator<Item = Things> {
        let subject = match self.subject {
            Subject::Things(things) => Some(things),
            Subject::Lines(_) => None,
        };
        subject.into_iter().chain([self.object])
    }

    pub(crate) fn speaks_of_targets(self) -> bool {
        (self.things()).any(|it| matches!(it, Things::Squares(it) if it.among == Among::Targets))
    }

    /// The amount that every subject must have, if the rule comes to that.
    pub(crate) fn amount_for_each(self) -> Option<Amount> {
        match (self.quantifier, self.amount) {
            (Quantifier::Each, amount) => Some(amount),
            (Quantifier::Number(number), _) if number.most() > 0 => None,
            (_, Amount::AtLeast(least)) => least.checked_sub(1).map(Amount::AtMost),
            (_, Amount::AtMost(most) | Amount::Exactly(most @ 0)) => {
                most.checked_add(1).map(Amount::AtLeast)
            }
            (_, Amount::Exactly(_)) => None,
        }
    }

    /// Whether one subject and one object are enough to break it.
    pub(crate) fn forbids_pairs(self) -> bool {
        self.amount_for_each().is_some_and(|each| each.most() == 0)
    }

    /// What it becomes when a board of `size` is turned.
    pub(crate) fn turned(self, symmetry: Symmetry, size: Size) -> Self {
        let turn = |things| match things {
            Things::Squares(squares) => Things::Squares(squares.turned(symmetry, size)),
            men => men,
        };
        Self {
            subject: match self.subject {
                Subject::Things(things) => Subject::Things(turn(things)),
                Subject::Lines(lines) => Subject::Lines(lines.turned(symmetry)),
            },
            object: turn(self.object),
            ..self
        }
    }
}

impl Amount {
    pub(crate) const NONE: Self = Self::Exactly(0);
    pub(crate) const SOME: Self = Self::AtLeast(1);

    pub(crate) fn least(self) -> usize {
        match self {
            Self::Exactly(number) | Self::AtLeast(number) => number as usize,
            Self::AtMost(_) => 0,
        }
    }

    pub(crate) fn most(self) -> usize {
        match self {
            Self::Exactly(number) | Self::AtMost(number) => number as usize,
            Self::AtLeast(_) => usize::MAX,
        }
    }

    pub(crate) fn admits(self, number: usize) -> bool {
        (self.least()..=self.most()).contains(&number)
    }
}

impl Subject {
    const fn squares(among: Among, empty: bool) -> Self {
        let zone = None;
        Self::Things(Things::Squares(Squares { among, zone, empty }))
    }
}

impl Things {
    pub(crate) const MEN: Self = Self::Men(Men::ALL);
}

impl Men {
    pub(crate) const ALL: Self = Self::of(None);
    pub(crate) const WHITE: Self = Self::of(Some(Side::Of(Colour::White)));
    pub(crate) const ENEMIES: Self = Self::of(Some(Side::Enemy));

    const fn of(side: Option<Side>) -> Self {
        Self { side, piece: None }
    }

    /// `subject` is the man whose enemies or friends are meant.
    pub(crate) fn includes(self, man: Man, subject: Option<Man>) -> bool {
        self.piece.is_none_or(|piece| piece == man.piece)
            && self.side.is_none_or(|side| match side {
                Side::Of(colour) => man.colour == colour,
                Side::Enemy => subject.is_some_and(|own| own.colour != man.colour),
                Side::Friend => subject.is_some_and(|own| own.colour == man.colour),
            })
    }
}

impl Squares {
    pub(crate) const ALL: Self = Self {
        among: Among::All,
        zone: None,
        empty: false,
    };

    /// Those that are meant while no man stands on them, sorted.
    pub(crate) fn of(self, board: &Board) -> impl Iterator<Item = Square> {
        let squares = match self.among {
            Among::Only(square) => Either::Left(std::iter::once(square)),
            Among::All | Among::Targets => Either::Right(board.size().squares()),
        };
        squares.filter(move |&square| self.may_include(square, board))
    }

    /// Whether `square` is one of these while no man stands on it.
    pub(crate) fn may_include(self, square: Square, board: &Board) -> bool {
        let mark = board.marks()[square];
        let is_among = match self.among {
            Among::All => true,
            Among::Targets => mark == Mark::Target,
            Among::Only(only) => square == only,
        };
        is_among
            && !matches!(mark, Mark::Hole | Mark::Wall)
            && self.zone.is_none_or(|zone| match zone {
                Zone::Dark => square.is_dark(),
                Zone::Light => !square.is_dark(),
                Zone::Edge => board.size().neighbours(square).count() < 4,
            })
    }

    fn turned(mut self, symmetry: Symmetry, size: Size) -> Self {
        if let Among::Only(square) = &mut self.among {
            *square = symmetry.apply(*square, size);
        }
        let swaps_shades = || size.area() > 0 && !symmetry.apply(Square::new(0, 0), size).is_dark();
        self.zone = match self.zone {
            Some(Zone::Dark) if swaps_shades() => Some(Zone::Light),
            Some(Zone::Light) if swaps_shades() => Some(Zone::Dark),
            zone => zone,
        };
        self
    }
}
