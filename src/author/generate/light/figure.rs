//! The shapes that the targets of a new puzzle may have.

use fastrand::Rng;

use crate::author::generate::Outline;
use crate::chess::{Geometry, Grid, Movement, Piece, Size, Square, Symmetry};

/// A rule that picks targets from the squares that are lit.
pub(super) struct Figure {
    pub(super) size: Size,
    outline: Outline,
    /// Whether it has little more than the squares of the men.
    pub(super) is_sparse: bool,
    /// Those that the targets keep, the identity among them.
    symmetries: Vec<Symmetry>,
    /// The files and the ranks along each edge that stay empty.
    margin: (usize, usize),
}

impl Figure {
    pub(super) fn random(outline: Outline, is_sparse: bool, size: Size, rng: &mut Rng) -> Self {
        use Symmetry::{AntiTranspose, Flip, HalfTurn, Identity, Mirror, Transpose};
        // The eye finds an upright mirror first, so that comes most often.
        const GROUPS: [&[Symmetry]; 8] = [
            &[Identity, Mirror],
            &[Identity, Mirror],
            &[Identity, Mirror],
            &[Identity, Flip],
            &[Identity, HalfTurn],
            &[Identity, Mirror, Flip, HalfTurn],
            &[Identity, Transpose],
            &[Identity, AntiTranspose],
        ];
        let fits = |group: &&[Symmetry]| group.iter().all(|symmetry| symmetry.resize(size) == size);
        let symmetries = match outline {
            Outline::Symmetric => rng.choice(Vec::from_iter(GROUPS.into_iter().filter(fits))),
            Outline::Connected | Outline::Any => None,
        };
        // A patch looks ragged unless a few men can nearly fill its box.
        let span = match outline {
            _ if is_sparse => usize::MAX,
            Outline::Connected => rng.usize(4..=6),
            Outline::Symmetric | Outline::Any => rng.usize(5..=8),
        };
        let margin = |side: usize| side.saturating_sub(span) / 2;
        Self {
            size,
            outline,
            is_sparse,
            symmetries: symmetries.unwrap_or(&[Identity]).to_vec(),
            margin: (margin(size.width()), margin(size.height())),
        }
    }

    /// How far the middle of `targets` is from that of the board, in half squares past the first.
    /// A patch may lie anywhere within the margins, and looks lost in a corner of them.
    pub(super) fn drift(&self, targets: &Grid<bool>) -> usize {
        let along = |line: fn(Square) -> u8, side: usize| {
            let lines = || targets.find_all(|&it| it).map(|(at, _)| line(at));
            let middle = usize::from(lines().min()? + lines().max()?) + 1;
            middle.abs_diff(side).checked_sub(1)
        };
        let (width, height) = (self.size.width(), self.size.height());
        match self.outline {
            Outline::Connected => along(Square::file, width)
                .max(along(Square::rank, height))
                .unwrap_or(0),
            Outline::Symmetric | Outline::Any => 0,
        }
    }

    pub(super) fn is_within_margins(&self, square: Square) -> bool {
        let is_within =
            |line: u8, margin, side| (margin..side - margin).contains(&usize::from(line));
        is_within(square.file, self.margin.0, self.size.width())
            && is_within(square.rank, self.margin.1, self.size.height())
    }

    /// The largest figure of squares that are `fit`. A connected one is the patch round `anchor`.
    pub(super) fn targets(&self, anchor: Square, is_fit: impl Fn(Square) -> bool) -> Grid<bool> {
        let size = self.size;
        let may_be_target = |square| {
            let has_fit_image = |symmetry: &Symmetry| is_fit(symmetry.apply(square, size));
            self.is_within_margins(square) && self.symmetries.iter().all(has_fit_image)
        };
        if self.outline != Outline::Connected {
            return Grid::from_fn(size, may_be_target);
        }
        let patch = size.flood(anchor, may_be_target);
        Grid::from_fn(size, |at| patch.contains(&at) && may_be_target(at))
    }
}

/// How much `targets` look like one figure: each counts its neighbours less one, so a lone one
/// counts against them.
pub(super) fn cohesion(targets: &Grid<bool>) -> usize {
    let size = targets.size();
    let squares = size.squares().filter(|&square| targets[square]);
    let neighbours = squares.clone().flat_map(|square| size.neighbours(square));
    let links = neighbours.filter(|&square| targets[square]).count();
    links.saturating_sub(squares.count())
}

/// The ways in which one of `pieces` on `square` could light one of the `targets`, or the reverse.
pub(super) fn links(square: Square, targets: &Grid<bool>, pieces: &[Piece]) -> usize {
    let board = Geometry::flat(targets.size());
    let joins = |other: Square| {
        let mut ends = [square, other];
        ends.sort_by_key(|end| end.rank);
        let [low, high] = ends;
        let reaches =
            |piece: &&Piece| board.reaches(Movement::of(piece.white()).rides(), low, high);
        pieces.iter().filter(reaches).count()
    };
    targets.find_all(|&it| it).map(|(at, _)| joins(at)).sum()
}
