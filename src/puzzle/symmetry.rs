//! The symmetries of a puzzle, and the shape that it shares with its turned copies.

use super::{BlackMen, Kind, Light, Mark, NonAttacking, Puzzle, Region, Regions};
use crate::chess::{Colour, Grid, MAX_SIDE, Piece, Square, Symmetry};

const WITH_PAWNS: &[Symmetry] = &[Symmetry::Identity, Symmetry::Mirror];

/// Equal for two puzzles just when they differ only by a symmetry, the order of their pieces, or the
/// names of their regions.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    kind: Kind,
    marks: Option<Grid<Mark>>,
    pieces: Vec<Piece>,
    black_men: BlackMen,
}

impl Puzzle {
    /// The rotations and reflections that map the puzzle onto itself, the identity first.
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        match self {
            Self::NonAttacking(puzzle) => puzzle.symmetries(),
            Self::Light(puzzle) => puzzle.symmetries(),
            Self::Regions(puzzle) => puzzle.symmetries(),
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        let (candidates, black_men) = match self {
            Self::Light(puzzle) => {
                let has_black = puzzle
                    .drawn()
                    .iter()
                    .any(|(_, man)| man.colour == Colour::Black);
                let black_men = if has_black {
                    puzzle.black_men()
                } else {
                    BlackMen::Light
                };
                (puzzle.candidate_symmetries(), black_men)
            }
            _ => (&Symmetry::ALL[..], BlackMen::Light),
        };
        let marks = self.marks();
        let has_one_mark = marks
            .iter()
            .all(|(_, mark)| *mark == marks[Square::new(0, 0)]);
        let candidates = if has_one_mark && self.size().is_square() {
            &candidates[..1]
        } else {
            candidates
        };
        let mut pieces = self.pieces().into_owned();
        pieces.sort_unstable();
        Shape {
            kind: self.kind(),
            marks: candidates
                .iter()
                .map(|&symmetry| image(&marks, symmetry))
                .min(),
            pieces,
            black_men,
        }
    }
}

impl NonAttacking {
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), &Symmetry::ALL)
    }
}

impl Light {
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), self.candidate_symmetries())
    }

    fn candidate_symmetries(&self) -> &'static [Symmetry] {
        if self.has_pawns() {
            WITH_PAWNS
        } else {
            &Symmetry::ALL
        }
    }
}

impl Regions {
    pub(crate) fn symmetries(&self) -> Vec<Symmetry> {
        preserving(&self.marks(), &Symmetry::ALL)
    }
}

fn preserving(marks: &Grid<Mark>, candidates: &[Symmetry]) -> Vec<Symmetry> {
    let original = image(marks, Symmetry::Identity);
    let keeps = |symmetry: &Symmetry| image(marks, *symmetry) == original;
    candidates.iter().copied().filter(keeps).collect()
}

/// The turned board, with its regions numbered as they are met so that their names do not matter.
fn image(marks: &Grid<Mark>, symmetry: Symmetry) -> Grid<Mark> {
    let size = symmetry.resize(marks.size());
    let mut numbers = [None; MAX_SIDE];
    let mut met = 0;
    Grid::from_fn(size, |square| {
        match marks[symmetry.inverse().apply(square, size)] {
            Mark::Region(region) => {
                Mark::Region(*numbers[region.index()].get_or_insert_with(|| {
                    met += 1;
                    Region(met - 1)
                }))
            }
            mark => mark,
        }
    })
}
