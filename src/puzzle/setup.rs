//! A puzzle as someone described it, and the validation that turns it into a [`Puzzle`].

use std::num::NonZeroU8;

use super::{
    Army, BlackMen, Dominating, Independence, Kind, Light, NonAttacking, Open, Placed, Puzzle,
    Region, Regions,
};
use crate::chess::{Geometry, Grid, Man, Piece, Roster, Size, Square, Surface};

/// The most men that a puzzle may have, drawn ones included.
pub(crate) const MAX_MEN: usize = 16_384;

/// What is drawn on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    Empty,
    Target,
    /// A star of a lighting diagram. It is a claim, so the puzzle keeps an empty square.
    Lit,
    Hole,
    Wall,
    Man(Man),
    Region(Region),
}

impl Mark {
    pub(crate) fn suits(self, kind: Kind) -> bool {
        match kind {
            Kind::NonAttacking => !matches!(self, Self::Target | Self::Lit | Self::Region(_)),
            Kind::Light => !matches!(self, Self::Hole | Self::Region(_)),
            Kind::Dominating => !matches!(self, Self::Lit | Self::Region(_)),
            Kind::Regions => matches!(self, Self::Region(_)),
        }
    }

    /// Whether a man may be placed on a square that is drawn so.
    pub(crate) fn takes_a_man(self, kind: Kind) -> bool {
        match kind {
            Kind::NonAttacking | Kind::Dominating => matches!(self, Self::Empty | Self::Target),
            Kind::Light => self == Self::Target,
            Kind::Regions => true,
        }
    }

    /// An empty board with its walls, and these holes and white men.
    pub(super) fn board(geometry: &Geometry, holes: &[Square], men: &[Placed]) -> Grid<Self> {
        let mut marks = Grid::filled(geometry.size(), Self::Empty);
        geometry.walls().for_each(|wall| marks[wall] = Self::Wall);
        holes.iter().for_each(|&hole| marks[hole] = Self::Hole);
        for man in men {
            marks[man.square] = Self::Man(man.piece.white());
        }
        marks
    }
}

/// A description of a puzzle, which may be wrong.
#[derive(Clone, Debug)]
pub(crate) struct Setup {
    pub(crate) kind: Kind,
    pub(crate) marks: Grid<Mark>,
    pub(crate) pieces: Vec<Piece>,
    /// The term that gives no number. Its man is not among `pieces`.
    pub(crate) open: Option<Open>,
    pub(crate) roster: Roster,
    pub(crate) surface: Surface,
    pub(crate) black_men: BlackMen,
    pub(crate) independence: Independence,
    pub(crate) stars: NonZeroU8,
    /// The name of each [`Region`] that the marks use, by its number.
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
    #[error("a man that another puzzle's legend defines has no moves in this one")]
    UndefinedMan,
    #[error("a regions board is always a plane, so it cannot be a {0}")]
    CurvedRegions(Surface),
    #[error("only a regions puzzle has stars, and this one is {0}")]
    StarsWithoutRegions(Kind),
    #[error("only a dominating puzzle can be independent, and this one is {0}")]
    IndependentWithoutDominating(Kind),
    #[error("{0} men are past the limit of 16,384")]
    TooManyMen(usize),
    #[error("a regions puzzle takes no pieces")]
    PiecesWithRegions,
    #[error("a regions board must be square, and this one is {0}")]
    OblongRegions(Size),
    #[error("a {side}x{side} board needs {side} regions, and this one has {found}")]
    RegionCount { side: usize, found: usize },
}

/// The squares of a board by their marks, each list sorted.
#[derive(Default)]
pub(super) struct Marked {
    walls: Vec<Square>,
    pub(super) holes: Vec<Square>,
    pub(super) targets: Vec<Square>,
    pub(super) men: Vec<(Square, Man)>,
    foreign: Vec<Flaw>,
}

impl Marked {
    fn on(marks: &Grid<Mark>, kind: Kind) -> Self {
        let mut marked = Self::default();
        let plain = |mark: &Mark| matches!(mark, Mark::Empty | Mark::Region(_)) && mark.suits(kind);
        for (square, &mark) in marks.find_all(|mark| !plain(mark)) {
            if !mark.suits(kind) {
                (marked.foreign).push(Flaw::ForeignMark { kind, square, mark });
            }
            match mark {
                Mark::Wall => marked.walls.push(square),
                Mark::Hole => marked.holes.push(square),
                Mark::Target => marked.targets.push(square),
                Mark::Man(man) => marked.men.push((square, man)),
                Mark::Empty | Mark::Lit | Mark::Region(_) => {}
            }
        }
        marked
    }

    pub(super) fn men_without_colour(&self) -> Vec<Placed> {
        let placed = |&(square, man): &(Square, Man)| Placed::new(man.piece, square);
        self.men.iter().map(placed).collect()
    }
}

impl Setup {
    pub(crate) fn new(kind: Kind, marks: Grid<Mark>, pieces: Vec<Piece>) -> Self {
        Self {
            kind,
            marks,
            pieces,
            open: None,
            roster: Roster::default(),
            surface: Surface::Plane,
            black_men: BlackMen::Light,
            independence: Independence::NotRequired,
            stars: NonZeroU8::MIN,
            region_names: Vec::new(),
        }
    }

    /// A puzzle with only a size: in Chess Light every square is a target.
    pub(crate) fn plain(kind: Kind, size: Size, pieces: Vec<Piece>) -> Self {
        let mark = match kind {
            Kind::Light => Mark::Target,
            Kind::NonAttacking | Kind::Dominating | Kind::Regions => Mark::Empty,
        };
        Self::new(kind, Grid::filled(size, mark), pieces)
    }

    pub(crate) fn validate(mut self) -> Result<Puzzle, Vec<Flaw>> {
        let marked = Marked::on(&self.marks, self.kind);
        let mut flaws = self.flaws(&marked);
        let mut in_use = self.in_use(&marked);
        for &piece in &in_use {
            if !self.roster.knows(piece) {
                flaws.push(Flaw::UndefinedMan);
            } else if self.roster.enlist(piece).is_none() {
                flaws.push(Flaw::TooManyKinds);
                break;
            }
        }
        if !flaws.is_empty() {
            return Err(flaws);
        }
        let geometry = Geometry::new(self.marks.size(), self.surface, &marked.walls);
        if !self.kind.takes_pieces() {
            let stars = self.marks.size().width() * usize::from(self.stars.get());
            (self.pieces, in_use) = (vec![Piece::Queen; stars], vec![Piece::Queen]);
        }
        let army = Army::new(&mut self, in_use);
        Ok(match self.kind {
            Kind::NonAttacking => Puzzle::NonAttacking(NonAttacking::new(geometry, army, marked)),
            Kind::Light => Puzzle::Light(Light::new(geometry, army, marked, self.black_men)),
            Kind::Dominating => Puzzle::Dominating(Dominating::new(geometry, army, marked, &self)),
            Kind::Regions => Puzzle::Regions(Regions::new(geometry, army, &self)),
        })
    }

    /// Each kind that is drawn, listed or open, sorted.
    fn in_use(&self, marked: &Marked) -> Vec<Piece> {
        let mut used = [false; Piece::COUNT];
        let drawn = marked.men.iter().map(|(_, man)| man.piece);
        let open = self.open.map(|open| open.piece);
        for piece in drawn.chain(open).chain(self.pieces.iter().copied()) {
            used[piece as usize] = true;
        }
        let every = Piece::EVERY.into_iter();
        every.filter(|&piece| used[piece as usize]).collect()
    }

    fn flaws(&self, marked: &Marked) -> Vec<Flaw> {
        let kind = self.kind;
        let mut flaws = marked.foreign.clone();
        let men = self.pieces.len() + marked.men.len();
        if men > MAX_MEN {
            flaws.push(Flaw::TooManyMen(men));
        }
        let relisted = self.open.filter(|open| self.pieces.contains(&open.piece));
        flaws.extend(relisted.map(|open| Flaw::OpenManListed(open.quantity)));
        if self.independence == Independence::Required && !matches!(kind, Kind::Dominating) {
            flaws.push(Flaw::IndependentWithoutDominating(kind));
        }
        if self.stars.get() > 1 && !matches!(kind, Kind::Regions) {
            flaws.push(Flaw::StarsWithoutRegions(kind));
        }
        let mut listed = (self.pieces.iter().copied()).chain(self.open.map(|open| open.piece));
        match kind {
            Kind::NonAttacking | Kind::Dominating => {
                let pawns = marked
                    .men
                    .iter()
                    .filter(|(_, man)| man.piece == Piece::Pawn);
                flaws.extend(pawns.map(|&(square, _)| Flaw::DrawnPawn(kind, square)));
                let lists_a_pawn = listed.any(|piece| piece == Piece::Pawn);
                flaws.extend(lists_a_pawn.then_some(Flaw::PawnInPieces(kind)));
            }
            Kind::Light => {}
            Kind::Regions => {
                flaws.extend(listed.next().map(|_| Flaw::PiecesWithRegions));
                let is_curved = self.surface != Surface::Plane;
                flaws.extend(is_curved.then_some(Flaw::CurvedRegions(self.surface)));
                let men = self.marks.size().width() * usize::from(self.stars.get());
                flaws.extend((men > MAX_MEN).then_some(Flaw::TooManyMen(men)));
                flaws.extend(self.region_flaw());
            }
        }
        flaws
    }

    fn region_flaw(&self) -> Option<Flaw> {
        let size = self.marks.size();
        if !size.is_square() {
            return Some(Flaw::OblongRegions(size));
        }
        let mut regions = self.marks.values().to_vec();
        regions.dedup();
        regions.retain(|mark| matches!(mark, Mark::Region(_)));
        regions.sort_unstable();
        regions.dedup();
        let (side, found) = (size.width(), regions.len());
        (side != found).then_some(Flaw::RegionCount { side, found })
    }
}
