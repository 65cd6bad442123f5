//! The lines that a rule can speak of. They are those of the bare rectangle: holes and walls cut none.

use num_integer::gcd;

use super::Group;
use crate::chess::{Geometry, Size, Step, Symmetry, file_name};
use crate::puzzle::Board;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::VariantArray)]
pub(crate) enum Lines {
    Ranks,
    Files,
    /// Either way, and as short as one square.
    Diagonals,
    /// At any slope, through the centres of two squares or more.
    Straight,
    Regions,
}

impl Lines {
    /// The squares of each line.
    pub(crate) fn of(self, board: &Board) -> Box<dyn Iterator<Item = Group>> {
        let size = board.size();
        let along = move |step| runs(size, step);
        match self {
            Self::Ranks => Box::new(along((1, 0))),
            Self::Files => Box::new(along((0, 1))),
            Self::Diagonals => Box::new(along((1, 1)).chain(along((1, -1)))),
            Self::Straight => Box::new(slopes(size).flat_map(along).filter(|line| line.len() > 1)),
            Self::Regions => {
                let mut regions = vec![Group::new(); board.region_names().len()];
                for square in size.squares() {
                    if let Some(region) = board.region_of(square) {
                        regions[region.index()].push(square);
                    }
                }
                Box::new(regions.into_iter())
            }
        }
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Self {
        match self {
            Self::Ranks if symmetry.swaps_files_and_ranks() => Self::Files,
            Self::Files if symmetry.swaps_files_and_ranks() => Self::Ranks,
            lines => lines,
        }
    }

    pub(crate) const fn noun(self) -> &'static str {
        match self {
            Self::Ranks => "rank",
            Self::Files => "file",
            Self::Diagonals => "diagonal",
            Self::Straight => "line",
            Self::Regions => "region",
        }
    }

    /// `rank 4`, `the diagonal from a1 to h8`.
    pub(super) fn name(self, line: &Group, board: &Board) -> String {
        let (noun, first, last) = (self.noun(), line[0], line[line.len() - 1]);
        match (self, board.region_of(first)) {
            (Self::Ranks, _) => format!("{noun} {}", u16::from(first.rank) + 1),
            (Self::Files, _) => format!("{noun} {}", file_name(first.file)),
            (Self::Regions, Some(region)) => format!("{noun} {}", board.region_name(region)),
            _ => format!("the {noun} from {first} to {last}"),
        }
    }
}

/// The lines of squares that `step` joins.
fn runs(size: Size, step: Step) -> impl Iterator<Item = Group> {
    let next = move |&square: &_, step| Geometry::flat(size).step(square, step);
    let starts = (size.squares()).filter(move |square| next(square, (-step.0, -step.1)).is_none());
    starts.map(move |start| std::iter::successors(Some(start), |at| next(at, step)).collect())
}

/// The shortest step of each slope that fits the board.
fn slopes(size: Size) -> impl Iterator<Item = Step> {
    let [right, up] = [size.width(), size.height()].map(|side| side.saturating_sub(1) as i8);
    let steps = (0..=right).flat_map(move |files| (-up..=up).map(move |ranks| (files, ranks)));
    steps.filter(|&(files, ranks)| gcd(files, ranks) == 1 && (files, ranks) != (0, -1))
}
