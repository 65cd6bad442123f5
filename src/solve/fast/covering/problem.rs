//! Chess Light and domination in one form: put men on free squares so that every target is lit.
//!
//! In domination a man also lights his own square.

use std::cmp::Reverse;

use crate::chess::{
    Colour, Geometry, Grid, MAX_SIDE, Man, Movement, Piece, Ride, Size, Square, Surface, Symmetry,
};
use crate::puzzle::{Cover, Independence, Placed, Puzzle};
use crate::solve::tuning::{Shortcut, cover::LARGEST_TANGLE};

/// The square of a [pinned](Problem::pinned) man.
const PIVOT: Square = Square::new(0, 0);

/// How a problem comes from its puzzle, which decides the centre of its symmetries.
#[derive(Clone, Copy)]
enum Origin {
    Whole,
    Pinned,
}

#[derive(Clone)]
pub(super) struct Problem<'a> {
    puzzle: &'a Puzzle,
    rule: Cover,
    origin: Origin,
    /// The squares that may take a man, sorted.
    pub(super) free: Vec<Square>,
    /// Sorted.
    pub(super) targets: Vec<Square>,
    pub(super) drawn: Vec<(Square, Man)>,
    /// Each kind whose number is given, and that number, which is not zero. The strongest come first.
    pub(super) army: Vec<(Piece, usize)>,
    /// The kind whose number is not given.
    pub(super) open: Option<Piece>,
}

impl<'a> Problem<'a> {
    /// `None` for a puzzle with other rules.
    pub(super) fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let (rule, targets) = puzzle.as_covering()?;
        let mut problem = Self {
            puzzle,
            rule,
            origin: Origin::Whole,
            free: puzzle.free_squares(),
            targets,
            drawn: puzzle.drawn().to_vec(),
            army: Vec::new(),
            open: puzzle.open().map(|open| open.piece),
        };
        for &piece in puzzle.army().in_use() {
            let alike = puzzle.pieces().iter().filter(|&&it| it == piece);
            problem.enlist(piece, alike.count());
        }
        Some(problem)
    }

    fn enlist(&mut self, piece: Piece, men: usize) {
        let roster = self.puzzle.roster();
        let strength = |piece: Piece| -> usize {
            let rides = roster.movement(piece.white()).rides().iter();
            rides.map(|ride| ride.range.steps().min(MAX_SIDE)).sum()
        };
        self.army.extend((men > 0).then_some((piece, men)));
        self.army
            .sort_by_key(|&(piece, _)| (Reverse(strength(piece)), piece));
    }

    /// The puzzle, unless a man is pinned.
    pub(super) fn puzzle(&self) -> Option<&'a Puzzle> {
        matches!(self.origin, Origin::Whole).then_some(self.puzzle)
    }

    /// Whether the board is small, and its men interfere in ways that gains do not see: by switching each
    /// other off, or as several kinds that must be independent.
    pub(super) fn is_tangled(&self) -> bool {
        let are_rivals = self.is_independent() && self.kinds().count() > 1;
        self.size().area() <= LARGEST_TANGLE && (are_rivals || self.has_black())
    }

    /// On a bare torus every solution can be shifted so that a man of any one kind stands on a1. This is
    /// the problem with that man drawn, and the man.
    pub(super) fn pinned(&self) -> Option<(Self, Placed)> {
        if !self.is_bare()
            || self.geometry().surface() != Surface::Torus
            || !Shortcut::Pinning.is_on()
        {
            return None;
        }
        let man = Placed::new(self.kinds().next()?, PIVOT);
        let origin = Origin::Pinned;
        Some((
            Self {
                origin,
                ..self.after(&[man])
            },
            man,
        ))
    }

    /// What is left to do once the `men`, who are sorted, are drawn. Its symmetries are still the puzzle's.
    pub(super) fn after(&self, men: &[Placed]) -> Self {
        let mut rest = self.clone();
        rest.free
            .retain(|square| men.binary_search_by_key(square, |man| man.square).is_err());
        rest.drawn
            .extend(men.iter().map(|man| (man.square, man.man())));
        for (piece, left) in &mut rest.army {
            *left -= men.iter().filter(|man| man.piece == *piece).count();
        }
        rest.army.retain(|&(_, men)| men > 0);
        rest
    }

    /// Whether every square is free, and a target.
    pub(super) fn is_bare(&self) -> bool {
        [&self.free, &self.targets].map(Vec::len) == [self.size().area(); 2]
    }

    pub(super) fn geometry(&self) -> &'a Geometry {
        self.puzzle.geometry()
    }

    pub(super) fn size(&self) -> Size {
        self.geometry().size()
    }

    pub(super) fn movement(&self, man: Man) -> &'a Movement {
        self.puzzle.army().movement(man)
    }

    /// The men whose number is given.
    pub(super) fn men(&self) -> usize {
        self.army.iter().map(|&(_, men)| men).sum()
    }

    /// The kinds to be placed, the open one last.
    pub(super) fn kinds(&self) -> impl Iterator<Item = Piece> + Clone {
        self.army.iter().map(|&(piece, _)| piece).chain(self.open)
    }

    /// The only kind, if no man is drawn and the free squares are just the targets.
    pub(super) fn sole_kind(&self) -> Option<Piece> {
        let is_plain = self.drawn.is_empty() && self.free == self.targets;
        self.kinds()
            .next()
            .filter(|_| is_plain && self.kinds().count() == 1)
    }

    pub(super) fn lights_own_square(&self) -> bool {
        match self.rule {
            Cover::Lit(_) => false,
            Cover::Guarded(_) => true,
        }
    }

    /// Whether no man may attack another.
    pub(super) fn is_independent(&self) -> bool {
        matches!(self.rule, Cover::Guarded(Independence::Required))
    }

    /// Whether `man` gives light when no enemy attacks him.
    pub(super) fn lets_shine(&self, man: Man) -> bool {
        match self.rule {
            Cover::Lit(black_men) => black_men.lets_shine(man),
            Cover::Guarded(_) => true,
        }
    }

    pub(super) fn has_black(&self) -> bool {
        self.drawn
            .iter()
            .any(|(_, man)| man.colour == Colour::Black)
    }

    /// Whether a man of `kind` who stands in the way of `ride` attacks all that he hides.
    fn relays(&self, kind: Piece, ride: Ride) -> bool {
        self.movement(kind.white()).has_ride(ride)
    }

    /// Whether a placed man who blocks `man` can change which targets are lit. A black man may switch
    /// off the one who would relay the light, and independent men never stand in each other's lines.
    pub(super) fn blocking_matters(&self, man: Man, has_black: bool) -> bool {
        let is_relayed =
            |&ride: &Ride| !has_black && self.kinds().all(|kind| self.relays(kind, ride));
        let mut rides = self.movement(man).rides().iter();
        !self.is_independent() && rides.any(|ride| !ride.is_leap() && !is_relayed(ride))
    }

    /// Whether each man may be taken to light the same squares whatever else is placed.
    pub(super) fn has_fixed_light(&self) -> bool {
        let (drawn, has_black) = (self.drawn.iter().map(|&(_, man)| man), self.has_black());
        drawn.chain(self.kinds().map(Piece::white)).all(|man| {
            let may_go_out = man.colour == Colour::Black && self.lets_shine(man);
            !may_go_out && !self.blocking_matters(man, has_black)
        })
    }

    /// Where men are drawn.
    pub(super) fn occupied(&self) -> Grid<bool> {
        let mut occupied = Grid::filled(self.size(), false);
        self.drawn
            .iter()
            .for_each(|&(square, _)| occupied[square] = true);
        occupied
    }

    /// The free squares, the targets and the squares of drawn men, sorted. No other square matters.
    pub(super) fn sites(&self) -> Vec<Square> {
        let mut sites = self.free.clone();
        sites.extend(self.drawn.iter().map(|&(square, _)| square));
        sites.sort();
        sites
    }

    /// Those that map the solutions onto each other by [`Self::image`], the identity first.
    pub(super) fn symmetries(&self) -> Vec<Symmetry> {
        self.puzzle.symmetries()
    }

    /// Where `symmetry` takes `square`. A pinned problem turns about its pinned man.
    pub(super) fn image(&self, square: Square, symmetry: Symmetry) -> Square {
        match self.origin {
            Origin::Whole => symmetry.apply(square, self.size()),
            Origin::Pinned => self.geometry().turned_about_a1(square, symmetry),
        }
    }
}
