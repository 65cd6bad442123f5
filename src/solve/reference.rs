//! The textbook searches, which every other engine is held to. The plain checker judges each placement,
//! and no code is shared with the formula.
//!
//! All three place one man after another, like men on rising squares so that each placement is met
//! once. Where every file must hold a queen, each man is given a file. They differ in how soon they
//! give up on a partial placement.

use num_bigint::BigUint;

use super::{Budget, Engine, Meter, Order, Part, Sink, Stop, schedule, stream};
use crate::chess::{Geometry, Man, Piece, Size, Square};
use crate::puzzle::{Placed, Position, Puzzle};

/// The search is cut into tasks at the first depth that has this many partial placements.
const ENOUGH_TASKS: usize = 2048;
const MOST_TASKS: usize = 1 << 18;

/// When a partial placement is given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pruning {
    /// Generate and test.
    Never,
    /// Permutations: a rank is used once, and the diagonals are tested at the end.
    RepeatedRank,
    /// Backtracking: as soon as two men are in each other's way.
    FirstClash,
}

pub(crate) struct Reference<'a> {
    puzzle: &'a Puzzle,
    pruning: Pruning,
    /// The men to place, like ones together.
    men: Vec<Man>,
    drawn: Vec<Placed>,
    /// And there is no pawn, who alone can attack his like without being attacked back.
    forbids_attacks: bool,
    /// The squares that may take a man, sorted.
    free: Vec<Square>,
    /// The file of each man, where every file must hold a queen.
    files: Option<Vec<u8>>,
    /// For each kind in use and each [`offset`], whether he attacks so far away where no wall is between.
    offsets: [Vec<bool>; Piece::COUNT],
}

/// A number for how far `to` is from `from`, in files and in ranks.
fn offset(size: Size, from: Square, to: Square) -> usize {
    let files = size.width() + usize::from(to.file) - usize::from(from.file);
    let ranks = size.height() + usize::from(to.rank) - usize::from(from.rank);
    files * 2 * size.height() + ranks
}

/// Every offset leads from some corner to a square of the board.
fn offsets(puzzle: &Puzzle, piece: Piece) -> Vec<bool> {
    let (size, movement) = (puzzle.size(), puzzle.army().movement(piece.white()));
    let bare = Geometry::new(size, puzzle.geometry().surface(), &[]);
    let (right, top) = (size.width() as u8 - 1, size.height() as u8 - 1);
    let mut attacks = vec![false; 4 * size.area()];
    for (file, rank) in [(0, 0), (0, top), (right, 0), (right, top)] {
        let corner = Square::new(file, rank);
        for square in bare.attacks(movement, corner, |_| false) {
            attacks[offset(size, corner, square)] = true;
        }
    }
    attacks
}

impl<'a> Reference<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, pruning: Pruning) -> Self {
        let mut men = puzzle.army().men().to_vec();
        men.sort_unstable();
        let drawn = puzzle.drawn().iter();
        let drawn: Vec<_> = (drawn.map(|&(square, man)| Placed::new(man.piece, square))).collect();
        let files = (puzzle.has_regions() || puzzle.has_a_queen_on_each_file()).then(|| {
            let is_free = |&file: &u8| drawn.iter().all(|man| man.square.file != file);
            let files = (0..puzzle.size().width() as u8).filter(is_free);
            files.flat_map(|file| vec![file; puzzle.stars()]).collect()
        });
        Self {
            puzzle,
            pruning,
            men,
            drawn,
            forbids_attacks: puzzle.forbids_attacks()
                && !puzzle.army().in_use().contains(&Piece::Pawn),
            free: puzzle.free_squares(),
            files,
            offsets: Piece::EVERY.map(|piece| match puzzle.army().in_use().contains(&piece) {
                true => offsets(puzzle, piece),
                false => Vec::new(),
            }),
        }
    }

    /// The ways to place one more man.
    fn extensions(&self, placed: &[Placed], meter: &mut Meter<'_>) -> Result<Vec<Placed>, Stop> {
        let man = self.men[placed.len()];
        let from = |first: Square| self.free.partition_point(|&square| square < first);
        let like = placed.last().filter(|last| last.man() == man);
        let first = like.map_or(0, |last| from(last.square));
        let squares = match &self.files {
            Some(files) => {
                let file = files[placed.len()];
                first.max(from(Square::new(file, 0)))..from(Square::new(file + 1, 0))
            }
            None => {
                // The like men still to come need squares after this one.
                let followers = self.men[placed.len()..].partition_point(|&next| next == man) - 1;
                first..first.max(self.free.len().saturating_sub(followers))
            }
        };
        meter.tick(squares.len() * (1 + placed.len() + self.drawn.len()))?;
        let men = self.free[squares]
            .iter()
            .map(|&square| Placed::of(man, square));
        Ok(men.filter(|&man| self.may_join(man, placed)).collect())
    }

    fn may_join(&self, man: Placed, placed: &[Placed]) -> bool {
        let puzzle = self.puzzle;
        let mut others = placed.iter().rev().chain(&self.drawn);
        let (size, has_walls) = (puzzle.size(), puzzle.geometry().has_walls());
        let attacks = |man: Placed, square| {
            self.offsets[man.piece as usize][offset(size, man.square, square)]
                && (!has_walls || puzzle.reaches(man, square))
        };
        placed.iter().all(|other| other.square != man.square)
            && match self.pruning {
                Pruning::Never => true,
                Pruning::RepeatedRank => others.all(|other| other.square.rank != man.square.rank),
                Pruning::FirstClash if puzzle.has_regions() => {
                    let has_room = |unit: &dyn Fn(Square) -> usize| {
                        let mates = placed
                            .iter()
                            .filter(|it| unit(it.square) == unit(man.square));
                        mates.count() < puzzle.stars()
                    };
                    others.all(|other| !other.square.touches(man.square))
                        && has_room(&|square| square.rank.into())
                        && has_room(&|square| puzzle.region_of(square).map_or(0, |it| it.index()))
                }
                // Blocking never matters here, since the blocker would be attacked.
                Pruning::FirstClash if self.forbids_attacks => !others.any(|&other| {
                    attacks(man, other.square)
                        || (man.piece != other.piece && attacks(other, man.square))
                }),
                // A later man can mend any other fault.
                Pruning::FirstClash => true,
            }
    }

    /// Gives `sink` every solution that begins with `placed`.
    fn search(
        &self,
        placed: &mut Vec<Placed>,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        if placed.len() == self.men.len() {
            meter.tick(self.puzzle.size().area())?;
            let solved = Position::new(self.puzzle, placed).is_lawful();
            return if solved { sink(placed) } else { Ok(()) };
        }
        for man in self.extensions(placed, meter)? {
            placed.push(man);
            self.search(placed, meter, sink)?;
            placed.pop();
        }
        Ok(())
    }

    fn tasks(&self, budget: &Budget) -> Result<Vec<Vec<Placed>>, Stop> {
        let mut meter = budget.meter();
        let mut tasks = vec![Vec::new(); usize::from(self.men.len() <= self.free.len())];
        for _ in &self.men {
            if tasks.len() >= ENOUGH_TASKS || tasks.len() * self.free.len() > MOST_TASKS {
                break;
            }
            for placed in std::mem::take(&mut tasks) {
                for man in self.extensions(&placed, &mut meter)? {
                    tasks.push([&placed[..], &[man]].concat());
                }
            }
        }
        Ok(tasks)
    }

    fn count_where(
        &self,
        part: Part,
        budget: &Budget,
        wanted: &(dyn Fn(&[Placed]) -> bool + Sync),
    ) -> Result<BigUint, Stop> {
        let tasks = Vec::from_iter(part.select(self.tasks(budget)?));
        schedule::sum(tasks, budget, |mut placed, meter| {
            let mut found = 0u64;
            let searched = self.search(&mut placed, meter, &mut |men| {
                found += u64::from(wanted(men));
                Ok(())
            });
            searched.map(|()| found)
        })
    }
}

impl Engine for Reference<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        self.count_where(part, budget, &|_| true)
    }

    /// Counts the solutions that sort before all their images.
    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let (size, symmetries) = (self.puzzle.size(), self.puzzle.symmetries());
        self.count_where(Part::WHOLE, budget, &|men| {
            symmetries.iter().all(|symmetry| {
                let turn = |man: &Placed| Placed::of(man.man(), symmetry.apply(man.square, size));
                let mut image: Vec<_> = men.iter().map(turn).collect();
                image.sort_unstable();
                men <= &image[..]
            })
        })
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        let tasks = self.tasks(budget)?;
        stream(tasks, budget, sink, |mut placed, meter, sink| {
            self.search(&mut placed, meter, sink)
        })
    }
}
