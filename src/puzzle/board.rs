//! A board as it is drawn, before any man is placed.

use std::collections::HashSet;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

use super::{Ground, Puzzle, Setup};
use crate::chess::{Geometry, Grid, Man, Size, Square};

/// What is drawn on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Mark {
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
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    geometry: Geometry,
    marks: Grid<Mark>,
    drawn: Vec<(Square, Man)>,
    targets: Vec<Square>,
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
            match mark {
                Mark::Target if targets_say_nothing => marks[square] = Mark::Empty,
                Mark::Target => targets.push(square),
                Mark::Lit => marks[square] = Mark::Empty,
                Mark::Wall => walls.push(square),
                Mark::Man(man) if kind.has_colours() => drawn.push((square, man)),
                Mark::Man(man) => drawn.push((square, man.piece.white())),
                Mark::Empty | Mark::Hole | Mark::Number(_) | Mark::Region(_) => {}
            }
        }
        drawn
            .iter()
            .for_each(|&(at, man)| marks[at] = Mark::Man(man));
        let name = |region: Region| {
            let given = setup.region_names.get(region.index()).cloned();
            given.unwrap_or_else(|| (region.index() + 1).to_string())
        };
        let regions = match kind.ground() {
            Ground::Regions => renumber(&mut marks),
            Ground::Anywhere | Ground::Targets => Vec::new(),
        };
        Self {
            geometry: Geometry::new(marks.size(), setup.surface, &walls),
            region_names: regions.into_iter().map(name).collect(),
            marks,
            drawn,
            targets,
        }
    }

    pub(crate) fn geometry(&self) -> &Geometry {
        &self.geometry
    }

    pub(crate) fn size(&self) -> Size {
        self.geometry.size()
    }

    pub(crate) fn marks(&self) -> &Grid<Mark> {
        &self.marks
    }

    /// The men on the board from the start, sorted by square. Where colour means nothing they are white.
    pub(crate) fn drawn(&self) -> &[(Square, Man)] {
        &self.drawn
    }

    /// Those that are drawn, sorted.
    pub(crate) fn targets(&self) -> &[Square] {
        &self.targets
    }

    /// By the numbers of the regions, which run from 0 in reading order.
    pub(crate) fn region_names(&self) -> &[String] {
        &self.region_names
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

    /// The mark that every square has, if there is one.
    pub(crate) fn uniform_mark(&self) -> Option<Mark> {
        let (first, others) = self.marks.values().split_first()?;
        others.iter().all(|mark| mark == first).then_some(*first)
    }
}

/// Numbers the regions in reading order, and gives the numbers that they had.
fn renumber(marks: &mut Grid<Mark>) -> Vec<Region> {
    let (mut met, mut numbers) = (Vec::new(), Vec::new());
    for square in marks.size().rows().flatten() {
        if let Mark::Region(region) = &mut marks[square] {
            numbers.resize(numbers.len().max(region.index() + 1), None);
            *region = *numbers[region.index()].get_or_insert_with(|| {
                met.push(*region);
                Region(met.len() as u16 - 1)
            });
        }
    }
    met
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
