//! A regions board as sets of squares, and a position on it.

use std::ops::Range;

use crate::chess::Piece;
use crate::puzzle::{Placed, Regions};
use crate::solve::common::BitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::reason) enum Sort {
    Region,
    Rank,
    File,
}

impl Sort {
    /// In the order in which their units are numbered.
    pub(super) const ALL: [Self; 3] = [Self::Region, Self::Rank, Self::File];

    pub(super) fn of(unit: usize, side: usize) -> Self {
        Self::ALL[unit / side]
    }
}

/// Some units of one sort, by their numbers.
pub(super) type Units<const WORDS: usize> = BitSet<WORDS>;

pub(in crate::reason) struct Board<'a, const WORDS: usize> {
    pub(super) puzzle: &'a Regions,
    pub(super) side: usize,
    /// The squares of each unit.
    pub(super) units: Vec<BitSet<WORDS>>,
    /// Each square's unit of each sort.
    pub(super) units_of: Vec<[usize; 3]>,
    /// Each square with those that touch it.
    around: Vec<BitSet<WORDS>>,
}

#[derive(Clone)]
pub(in crate::reason) struct Position<'a, const WORDS: usize> {
    pub(super) board: &'a Board<'a, WORDS>,
    pub(super) men: BitSet<WORDS>,
    /// The squares that have no man and are not crossed out.
    pub(super) open: BitSet<WORDS>,
    pub(super) tallies: Vec<Tally>,
}

/// How one unit stands.
#[derive(Clone, Copy)]
pub(super) struct Tally {
    /// The men that it still lacks.
    pub(super) need: usize,
    /// It gave no easy step, and nothing that could change that has happened since.
    pub(super) is_exhausted: bool,
}

impl<'a, const WORDS: usize> Board<'a, WORDS> {
    pub(in crate::reason) fn new(puzzle: &'a Regions) -> Self {
        let (size, side) = (puzzle.size(), puzzle.side());
        let mut board = Self {
            puzzle,
            side,
            units: vec![BitSet::EMPTY; 3 * side],
            units_of: Vec::new(),
            around: Vec::new(),
        };
        for (bit, square) in size.squares().enumerate() {
            let units = [
                puzzle.region(square).index(),
                side + usize::from(square.rank),
                2 * side + usize::from(square.file),
            ];
            units.iter().for_each(|&unit| board.units[unit].insert(bit));
            board.units_of.push(units);
            let around = size.around(square).chain([square]);
            board.around.push(around.map(|to| size.index(to)).collect());
        }
        board
    }

    pub(super) fn man(&self, bit: usize) -> Placed {
        Placed::new(Piece::Queen, self.puzzle.size().square(bit))
    }

    pub(super) fn men(&self, bits: BitSet<WORDS>) -> Vec<Placed> {
        bits.iter().map(|bit| self.man(bit)).collect()
    }

    pub(super) fn units_of_sort(&self, sort: Sort) -> Range<usize> {
        sort as usize * self.side..(sort as usize + 1) * self.side
    }

    /// The units of that `sort` that have one of `squares`.
    pub(super) fn crossed(&self, squares: BitSet<WORDS>, sort: Sort) -> Units<WORDS> {
        (squares.iter().map(|bit| self.units_of[bit][sort as usize])).collect()
    }

    /// The most men, up to `wanted`, that `area` takes with no two touching, and where they might stand.
    #[inline]
    pub(super) fn room(&self, mut area: BitSet<WORDS>, wanted: usize) -> (usize, BitSet<WORDS>) {
        match wanted {
            0 => (0, BitSet::EMPTY),
            1 => (
                usize::from(!area.is_empty()),
                area.pop().into_iter().collect(),
            ),
            _ => self.room_for_several(area, wanted),
        }
    }

    fn room_for_several(&self, mut area: BitSet<WORDS>, wanted: usize) -> (usize, BitSet<WORDS>) {
        let mut best = (0, BitSet::EMPTY);
        while best.0 < wanted
            && let Some(first) = area.pop()
        {
            let (others, mut men) = self.room(area.without(&self.around[first]), wanted - 1);
            if others >= best.0 {
                men.insert(first);
                best = (others + 1, men);
            }
            // If its neighbours all touch each other, none of them can do better than `first`.
            let rivals = area & self.around[first];
            let touches_all = |rival: usize| rivals.without(&self.around[rival]).is_empty();
            if best.0 == wanted || rivals.iter().all(touches_all) {
                break;
            }
        }
        best
    }

    pub(in crate::reason) fn start(&self) -> Position<'_, WORDS> {
        let tally = Tally {
            need: self.puzzle.stars(),
            is_exhausted: false,
        };
        Position {
            board: self,
            men: BitSet::EMPTY,
            open: (0..self.side * self.side).collect(),
            tallies: vec![tally; self.units.len()],
        }
    }
}

impl<const WORDS: usize> Position<'_, WORDS> {
    /// What a man on `bit` would close: his square, those that touch it, and each unit that he completes.
    pub(super) fn shadow(&self, bit: usize) -> BitSet<WORDS> {
        let (board, units) = (self.board, self.board.units_of[bit].into_iter());
        let completed = units.filter(|&unit| self.tallies[unit].need == 1);
        completed.fold(board.around[bit], |shadow, unit| shadow | board.units[unit])
    }

    /// Does nothing if the square is closed, as another man of the same step may have closed it.
    pub(super) fn fill(&mut self, bit: usize) {
        if !self.open.contains(bit) {
            return;
        }
        self.close(self.shadow(bit));
        self.men.insert(bit);
        for unit in self.board.units_of[bit] {
            self.tallies[unit].need -= 1;
            // Its other squares may now cast longer shadows, over every unit that crosses it.
            for other in self.open_in(unit).iter() {
                for crossing in self.board.units_of[other] {
                    self.tallies[crossing].is_exhausted = false;
                }
            }
        }
    }

    pub(super) fn close(&mut self, squares: BitSet<WORDS>) {
        for bit in (squares & self.open).iter() {
            self.open.remove(bit);
            for unit in self.board.units_of[bit] {
                self.tallies[unit].is_exhausted = false;
            }
        }
    }

    pub(super) fn open_in(&self, unit: usize) -> BitSet<WORDS> {
        self.board.units[unit] & self.open
    }
}
