//! A board as it is drawn, before any man is placed.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;

use super::{Ground, Puzzle, Setup};
use crate::chess::{Geometry, Grid, Man, Size, Square};

/// What is drawn on a square.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
    #[default]
    Empty,
    Target,
    /// A star of a lighting diagram. It is a claim, so the puzzle keeps an empty square.
    Lit,
    Hole,
    /// On a regions board, a square in no region.
    Wall,
    /// An empty square that takes no man, and is attacked by so many.
    Number(u8),
    Man(Man),
    Region(Region),
}

/// The number of a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Region(pub(crate) u16);

impl Region {
    pub(crate) fn index(self) -> usize {
        self.0.into()
    }
}

/// Two drawings that mean the same make equal boards.
#[derive(Clone, Debug, PartialEq, Eq, Hash, fieldwork::Fieldwork)]
#[fieldwork(get, vis = "pub(crate)")]
pub(crate) struct Board {
    geometry: Geometry,
    marks: Grid<Mark>,
    /// The mark that every square has, if there is one.
    #[field(copy)]
    uniform_mark: Option<Mark>,
    /// The men on the board from the start, sorted by square. Where colour means nothing they are white.
    drawn: Vec<(Square, Man)>,
    /// Those that are drawn, sorted.
    targets: Vec<Square>,
    /// By the numbers of the regions, which run from 0 in reading order.
    region_names: Vec<String>,
}

impl Board {
    pub(super) fn new(setup: &Setup) -> Self {
        let (kind, mut marks) = (setup.kind, setup.marks.clone());
        // Where men stand anywhere, a board that is all targets says no more than one with none.
        let targets_say_nothing = kind.ground() == Ground::Anywhere
            && !setup.speaks_of_targets()
            && !marks.values().contains(&Mark::Empty);
        let (mut walls, mut drawn, mut targets) = (Vec::new(), Vec::new(), Vec::new());
        let is_marked = |mark: &Mark| !matches!(mark, Mark::Empty | Mark::Region(_));
        for (square, &mark) in setup.marks.find_all(is_marked) {
            marks[square] = match mark {
                Mark::Target if targets_say_nothing => Mark::Empty,
                Mark::Lit => Mark::Empty,
                Mark::Man(man) if !kind.has_colours() => Mark::Man(man.piece.white()),
                mark => mark,
            };
            match marks[square] {
                Mark::Target => targets.push(square),
                Mark::Wall => walls.push(square),
                Mark::Man(man) => drawn.push((square, man)),
                _ => {}
            }
        }
        let mut regions = Numbering::default();
        if kind.ground() == Ground::Regions {
            for square in marks.size().rows().flatten() {
                marks[square] = regions.renumbered(marks[square]);
            }
        }
        let name = |region: Region| {
            let given = setup.region_names.get(region.index()).cloned();
            given.unwrap_or_else(|| (region.index() + 1).to_string())
        };
        Self {
            geometry: Geometry::new(marks.size(), setup.surface, &walls),
            region_names: regions.0.into_iter().map(name).collect(),
            uniform_mark: marks.values().iter().all_equal_value().ok().copied(),
            marks,
            drawn,
            targets,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.geometry.size()
    }

    pub(crate) fn has_numbers(&self) -> bool {
        (self.marks.values().iter()).any(|mark| matches!(mark, Mark::Number(_)))
    }

    pub(crate) fn has_regions(&self) -> bool {
        !self.region_names.is_empty()
    }

    pub(crate) fn region_name(&self, region: Region) -> &str {
        &self.region_names[region.index()]
    }

    pub(crate) fn region_of(&self, square: Square) -> Option<Region> {
        match self.marks[square] {
            Mark::Region(region) => Some(region),
            _ => None,
        }
    }
}

/// Numbers regions in the order in which they are met.
#[derive(Default)]
pub(super) struct Numbering(IndexSet<Region, FxBuildHasher>);

impl Numbering {
    pub(super) fn renumbered(&mut self, mark: Mark) -> Mark {
        match mark {
            Mark::Region(region) => Mark::Region(Region(self.0.insert_full(region).0 as u16)),
            mark => mark,
        }
    }
}

/// The distinct boards of some puzzles.
#[derive(Default)]
pub(crate) struct Boards {
    boards: HashSet<Arc<Board>, FxBuildHasher>,
    squares: usize,
}

impl Boards {
    /// Lets `puzzle` use the board of an earlier one, if they are equal.
    pub(crate) fn share(&mut self, puzzle: &mut Puzzle) {
        match self.boards.get(&puzzle.board) {
            Some(equal) => puzzle.board = Arc::clone(equal),
            None => {
                self.squares += puzzle.size().area();
                self.boards.insert(Arc::clone(&puzzle.board));
            }
        }
    }

    pub(crate) fn squares(&self) -> usize {
        self.squares
    }
}
