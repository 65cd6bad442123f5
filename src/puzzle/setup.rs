//! A puzzle as someone described it, and the validation that turns it into a [`Puzzle`].

use std::num::NonZeroU8;
use std::sync::Arc;

use super::rules::{Misfit, Rule};
use super::{Army, Board, Colours, Ground, Kind, Mark, Open, Puzzle};
use crate::chess::{Colour, Grid, Man, Piece, Roster, Size, Square, Surface};

/// The most men that a puzzle may have, drawn ones included.
pub(crate) const MAX_MEN: usize = 16_384;

/// The most rules that a puzzle may state.
pub(crate) const MAX_RULES: usize = 1000;

/// What black men do besides blocking and attacking: the `black-lights` key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum BlackMen {
    Light,
    OnlyBlockAndAttack,
}

impl BlackMen {
    /// Whether `man` gives light when no enemy attacks it.
    pub(crate) fn lets_shine(self, man: Man) -> bool {
        man.colour == Colour::White || self == Self::Light
    }
}

/// Whether the men of a dominating puzzle may attack each other: the `independent` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Independence {
    #[default]
    NotRequired,
    Required,
}

/// What stops a rider: the `blocking` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Blocking {
    #[default]
    ByMen,
    ByWallsOnly,
}

/// A description of a puzzle, which may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) kind: Kind,
    pub(crate) marks: Grid<Mark>,
    /// Where colour means nothing, all are taken for white.
    pub(crate) men: Vec<Man>,
    /// The term that gives no number. Its man is not among `men`.
    pub(crate) open: Option<Open>,
    pub(crate) roster: Roster,
    pub(crate) surface: Surface,
    pub(crate) black_men: BlackMen,
    pub(crate) independence: Independence,
    pub(crate) stars: NonZeroU8,
    pub(crate) blocking: Blocking,
    /// Those beyond the kind's.
    pub(crate) rules: Vec<Rule>,
    /// The name of each region that the marks use, by its number.
    pub(crate) region_names: Vec<String>,
}

/// Why a [`Setup`] is no puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("a {kind} board cannot have the mark on {square}")]
    ForeignMark {
        kind: Kind,
        square: Square,
        mark: Mark,
    },
    #[error("a {0} puzzle cannot have a pawn, as on {1}")]
    DrawnPawn(Kind, Square),
    #[error("a {0} puzzle cannot have pawns among its pieces")]
    PawnInPieces(Kind),
    #[error("the man that has `{0}` before him cannot be in the piece list again")]
    OpenManListed(super::Quantity),
    #[error("there are more kinds of men than letters for them")]
    TooManyKinds,
    #[error("a black man needs a small letter of his own, and `{0}` has none")]
    NoSmallLetter(char),
    #[error("a man that another puzzle's legend defines has no moves in this one")]
    UndefinedMan,
    #[error("a regions board is always a plane, so it cannot be a {0}")]
    CurvedRegions(Surface),
    #[error("only a regions puzzle has stars, and this one is {0}")]
    StarsWithoutRegions(Kind),
    #[error("only a dominating puzzle can be independent, and this one is {0}")]
    IndependentWithoutDominating(Kind),
    #[error("only a custom puzzle can turn blocking off, and this one is {0}")]
    UnblockedWithoutCustom(Kind),
    #[error("only a custom puzzle can place men of each colour, and this one is {0}")]
    EachColourWithoutCustom(Kind),
    #[error("this puzzle is past the limit of 1,000 rules")]
    TooManyRules,
    /// The rule at this index of [`Setup::rules`] does not fit the puzzle.
    #[error("{1}")]
    Rule(usize, Misfit),
    #[error("{0} men are past the limit of 16,384")]
    TooManyMen(usize),
    #[error("a regions puzzle takes no pieces")]
    PiecesWithRegions,
    #[error("a regions board must be square, and this one is {0}")]
    OblongRegions(Size),
    #[error("a {side}x{side} board needs {side} regions, and this one has {found}")]
    RegionCount { side: usize, found: usize },
}

impl Setup {
    pub(crate) fn new(kind: Kind, marks: Grid<Mark>, pieces: Vec<Piece>) -> Self {
        Self {
            kind,
            marks,
            men: pieces.into_iter().map(Piece::white).collect(),
            open: None,
            roster: Roster::default(),
            surface: Surface::Plane,
            black_men: BlackMen::Light,
            independence: Independence::NotRequired,
            stars: NonZeroU8::MIN,
            blocking: Blocking::ByMen,
            rules: Vec::new(),
            region_names: Vec::new(),
        }
    }

    /// A puzzle with only a size: in Chess Light every square is a target.
    pub(crate) fn plain(kind: Kind, size: Size, pieces: Vec<Piece>) -> Self {
        Self::new(kind, Grid::filled(size, kind.blank()), pieces)
    }

    pub(crate) fn validate(mut self) -> Result<Puzzle, Vec<Flaw>> {
        let (kind, board) = (self.kind, Board::new(&self));
        if !kind.is_free_form() {
            self.men
                .iter_mut()
                .for_each(|man| man.colour = Colour::White);
            let one_colour = self
                .open
                .as_mut()
                .filter(|open| open.colours != Colours::Each);
            one_colour
                .into_iter()
                .for_each(|open| open.colours = Colours::Only(Colour::White));
        }
        let mut flaws = self.flaws(&board);
        if !kind.takes_pieces() && flaws.is_empty() {
            self.men =
                vec![Piece::Queen.white(); board.size().width() * usize::from(self.stars.get())];
        }
        self.roster.has_stars = self.stars.get() > 1;
        let mut army = Army::new(self.men, self.open, self.roster, board.drawn());
        flaws.extend(army.give_letters().err());
        let mut black = (army.men_in_use().iter())
            .filter(|man| man.colour == Colour::Black && kind.is_free_form());
        let unwritten = black.find(|man| !army.roster().can_write_black(man.piece));
        flaws.extend(unwritten.map(|man| Flaw::NoSmallLetter(army.roster().letter(man.piece))));
        let misfits = self
            .rules
            .iter()
            .take(MAX_RULES)
            .map(|rule| rule.misfit(kind, &board, &army));
        flaws.extend(
            (0..)
                .zip(misfits)
                .filter_map(|(index, misfit)| Some(Flaw::Rule(index, misfit?))),
        );
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let mut puzzle = Puzzle {
            kind,
            board: Arc::new(board),
            army,
            rules: Vec::new(),
            essence: Vec::new(),
            stated: self.rules.len(),
            blocking: self.blocking,
            black_men: match Mark::Lit.suits(kind) {
                true => self.black_men,
                false => BlackMen::Light,
            },
            independence: self.independence,
            stars: self.stars,
        };
        let numbers = puzzle
            .marks()
            .find_all(|mark| matches!(mark, Mark::Number(_)));
        let numbers = numbers.filter_map(|(square, &mark)| Rule::of_mark(square, mark));
        puzzle.set_rules(
            kind.rules(&puzzle)
                .into_iter()
                .chain(numbers)
                .chain(self.rules)
                .collect(),
        );
        Ok(puzzle)
    }

    pub(super) fn speaks_of_targets(&self) -> bool {
        self.rules.iter().any(|rule| rule.speaks_of_targets())
    }

    fn flaws(&self, board: &Board) -> Vec<Flaw> {
        let kind = self.kind;
        let spoken =
            (kind.ground() == Ground::Anywhere && self.speaks_of_targets()).then_some(Mark::Target);
        let foreign = self
            .marks
            .find_all(|&mark| !mark.suits(kind) && Some(mark) != spoken);
        let foreign = foreign.map(|(square, &mark)| Flaw::ForeignMark { kind, square, mark });
        let mut flaws: Vec<_> = foreign.collect();
        let men = self.men.len() + board.drawn().len();
        flaws.extend((men > MAX_MEN).then_some(Flaw::TooManyMen(men)));
        let relisted = self
            .open
            .filter(|open| open.men().any(|man| self.men.contains(&man)));
        flaws.extend(relisted.map(|open| Flaw::OpenManListed(open.quantity)));
        if self.independence == Independence::Required && !kind.may_be_independent() {
            flaws.push(Flaw::IndependentWithoutDominating(kind));
        }
        if self.stars.get() > 1 && kind.takes_pieces() {
            flaws.push(Flaw::StarsWithoutRegions(kind));
        }
        if !kind.is_free_form() {
            flaws.extend(
                (self.blocking != Blocking::ByMen).then_some(Flaw::UnblockedWithoutCustom(kind)),
            );
            let of_each = self.open.filter(|open| open.colours == Colours::Each);
            flaws.extend(of_each.map(|_| Flaw::EachColourWithoutCustom(kind)));
        }
        flaws.extend((self.rules.len() > MAX_RULES).then_some(Flaw::TooManyRules));
        let mut listed =
            (self.men.iter().map(|man| man.piece)).chain(self.open.map(|open| open.piece));
        if !kind.takes_pieces() {
            flaws.extend(listed.next().map(|_| Flaw::PiecesWithRegions));
            let is_curved = self.surface != Surface::Plane;
            flaws.extend(is_curved.then_some(Flaw::CurvedRegions(self.surface)));
            let men = board.size().width() * usize::from(self.stars.get());
            flaws.extend((men > MAX_MEN).then_some(Flaw::TooManyMen(men)));
            flaws.extend(region_flaw(board));
        } else if !kind.has_colours() {
            let drawn = board.drawn().iter();
            let pawns = drawn.filter(|(_, man)| man.piece == Piece::Pawn);
            flaws.extend(pawns.map(|&(square, _)| Flaw::DrawnPawn(kind, square)));
            let lists_a_pawn = listed.any(|piece| piece == Piece::Pawn);
            flaws.extend(lists_a_pawn.then_some(Flaw::PawnInPieces(kind)));
        }
        flaws
    }
}

fn region_flaw(board: &Board) -> Option<Flaw> {
    let size = board.size();
    if !size.is_square() {
        return Some(Flaw::OblongRegions(size));
    }
    let (side, found) = (size.width(), board.region_names().len());
    (side != found).then_some(Flaw::RegionCount { side, found })
}
