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
            (self.men.iter_mut()).for_each(|man| man.colour = Colour::White);
            if let Some(Colours::Only(colour)) = self.open.as_mut().map(|it| &mut it.colours) {
                *colour = Colour::White;
            }
        }
        let mut flaws = self.flaws(&board);
        if !kind.takes_pieces() && flaws.is_empty() {
            self.men = vec![Piece::Queen.white(); self.stars_in_all()];
        }
        self.roster.has_stars = self.stars.get() > 1;
        let mut army = Army::new(self.men, self.open, self.roster, board.drawn());
        flaws.extend(army.give_letters().err());
        let mut black = (army.men_in_use().iter())
            .filter(|man| man.colour == Colour::Black && kind.is_free_form());
        let unwritten = black.find(|man| !army.roster().can_write_black(man.piece));
        flaws.extend(unwritten.map(|man| Flaw::NoSmallLetter(army.roster().letter(man.piece))));
        for (index, rule) in (0..MAX_RULES).zip(&self.rules) {
            let misfit = rule.misfit(kind, &board, &army);
            flaws.extend(misfit.map(|misfit| Flaw::Rule(index, misfit)));
        }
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
        let mut rules = kind.rules(&puzzle);
        let numbers = (puzzle.marks()).find_all(|mark| matches!(mark, Mark::Number(_)));
        rules.extend(numbers.filter_map(|(square, &mark)| Rule::of_mark(square, mark)));
        rules.extend(self.rules);
        puzzle.set_rules(rules);
        Ok(puzzle)
    }

    pub(super) fn speaks_of_targets(&self) -> bool {
        self.rules.iter().any(|rule| rule.speaks_of_targets())
    }

    fn stars_in_all(&self) -> usize {
        self.marks.size().width() * usize::from(self.stars.get())
    }

    fn flaws(&self, board: &Board) -> Vec<Flaw> {
        let (kind, size) = (self.kind, board.size());
        let is_spoken_of = kind.ground() == Ground::Anywhere && self.speaks_of_targets();
        let is_foreign = |&mark: &Mark| !(mark.suits(kind) || is_spoken_of && mark == Mark::Target);
        let foreign = self.marks.find_all(is_foreign);
        let foreign = foreign.map(|(square, &mark)| Flaw::ForeignMark { kind, square, mark });
        let mut flaws: Vec<_> = foreign.collect();
        let mut check = |is_flawed: bool, flaw| flaws.extend(is_flawed.then_some(flaw));
        let men = self.men.len() + board.drawn().len();
        check(men > MAX_MEN, Flaw::TooManyMen(men));
        if let Some(open) = self.open {
            let is_listed = open.men().any(|man| self.men.contains(&man));
            check(is_listed, Flaw::OpenManListed(open.quantity));
        }
        if self.independence == Independence::Required {
            check(
                !kind.may_be_independent(),
                Flaw::IndependentWithoutDominating(kind),
            );
        }
        check(
            self.stars.get() > 1 && kind.takes_pieces(),
            Flaw::StarsWithoutRegions(kind),
        );
        if !kind.is_free_form() {
            let is_unblocked = self.blocking != Blocking::ByMen;
            check(is_unblocked, Flaw::UnblockedWithoutCustom(kind));
            let has_each = self.open.is_some_and(|open| open.colours == Colours::Each);
            check(has_each, Flaw::EachColourWithoutCustom(kind));
        }
        check(self.rules.len() > MAX_RULES, Flaw::TooManyRules);
        let mut listed =
            (self.men.iter().map(|man| man.piece)).chain(self.open.map(|open| open.piece));
        if !kind.takes_pieces() {
            let (surface, men) = (self.surface, self.stars_in_all());
            let (side, found) = (size.width(), board.region_names().len());
            check(listed.next().is_some(), Flaw::PiecesWithRegions);
            check(surface != Surface::Plane, Flaw::CurvedRegions(surface));
            check(men > MAX_MEN, Flaw::TooManyMen(men));
            check(!size.is_square(), Flaw::OblongRegions(size));
            let is_miscounted = size.is_square() && side != found;
            check(is_miscounted, Flaw::RegionCount { side, found });
        } else if !kind.has_colours() {
            for &(square, man) in board.drawn() {
                check(man.piece == Piece::Pawn, Flaw::DrawnPawn(kind, square));
            }
            check(listed.any(|it| it == Piece::Pawn), Flaw::PawnInPieces(kind));
        }
        flaws
    }
}
