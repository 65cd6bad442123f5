//! The plain searches, written on the shared rules so that they can cross-check the fast engines.
//!
//! All three place one man after another, like men on rising squares so that each placement is met
//! once. Where every file must hold a queen, each man is given a file. They differ in how soon they
//! give up on a partial placement.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Budget, Engine, Meter, Order, Part, Sink, Stop, schedule, stream};
use crate::chess::{Piece, Square};
use crate::puzzle::{Mark, NonAttacking, Placed, Puzzle};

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

pub(crate) struct Textbook<'a> {
    puzzle: &'a Puzzle,
    pruning: Pruning,
    /// The men to place, like ones together.
    pieces: Vec<Piece>,
    /// The squares that may take a man, sorted.
    open: Vec<Square>,
    /// The file of each man, where every file must hold a queen.
    files: Option<Vec<u8>>,
}

impl<'a> Textbook<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, pruning: Pruning) -> Self {
        let marks = puzzle.marks();
        let takes_a_man = |square: &Square| match puzzle {
            Puzzle::NonAttacking(_) => marks[*square] == Mark::Empty,
            Puzzle::Light(_) => marks[*square] == Mark::Target,
            Puzzle::Regions(_) => true,
        };
        let mut pieces = puzzle.pieces().into_owned();
        pieces.sort_unstable();
        let files = puzzle.has_a_queen_on_each_file().then(|| {
            let is_free = |&file: &u8| drawn(puzzle).iter().all(|man| man.square.file != file);
            (0..puzzle.size().width() as u8).filter(is_free).collect()
        });
        Self {
            puzzle,
            pruning,
            pieces,
            open: puzzle.size().squares().filter(takes_a_man).collect(),
            files,
        }
    }

    /// The ways to place one more man.
    fn extensions(&self, placed: &[Placed], meter: &mut Meter<'_>) -> Result<Vec<Placed>, Stop> {
        let piece = self.pieces[placed.len()];
        let from = |first: Square| self.open.partition_point(|&square| square < first);
        let squares = match (&self.files, placed.last()) {
            (Some(files), _) => {
                let file = files[placed.len()];
                from(Square::new(file, 0))..from(Square::new(file + 1, 0))
            }
            (None, Some(last)) if last.piece == piece => from(last.square)..self.open.len(),
            (None, _) => 0..self.open.len(),
        };
        let mut extensions = Vec::new();
        for &square in &self.open[squares] {
            meter.tick(1 + placed.len() + drawn(self.puzzle).len())?;
            let man = Placed::new(piece, square);
            let mut others = drawn(self.puzzle).iter().chain(placed);
            if others.all(|&other| self.may_join(man, other)) {
                extensions.push(man);
            }
        }
        Ok(extensions)
    }

    fn may_join(&self, man: Placed, other: Placed) -> bool {
        man.square != other.square
            && match (self.pruning, self.puzzle) {
                // A later man can mend any fault of a Chess Light position.
                (Pruning::Never, _) | (_, Puzzle::Light(_)) => true,
                (Pruning::RepeatedRank, _) => man.square.rank != other.square.rank,
                (Pruning::FirstClash, Puzzle::NonAttacking(_)) => {
                    NonAttacking::at_peace(man, other)
                }
                (Pruning::FirstClash, Puzzle::Regions(regions)) => {
                    regions.clash(man.square, other.square).is_none()
                }
            }
    }

    /// Gives `sink` every solution that begins with `placed`.
    fn search(
        &self,
        placed: &mut Vec<Placed>,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<ControlFlow<()>, Stop> {
        if placed.len() == self.pieces.len() {
            meter.tick(self.puzzle.size().area())?;
            let solved = self.puzzle.faults(placed).is_empty();
            return Ok(if solved {
                sink(placed)
            } else {
                ControlFlow::Continue(())
            });
        }
        for man in self.extensions(placed, meter)? {
            placed.push(man);
            if self.search(placed, meter, sink)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
            placed.pop();
        }
        Ok(ControlFlow::Continue(()))
    }

    fn tasks(&self, budget: &Budget) -> Result<Vec<Vec<Placed>>, Stop> {
        let mut meter = budget.meter();
        let mut tasks = vec![Vec::new(); usize::from(self.pieces.len() <= self.open.len())];
        for _ in &self.pieces {
            if tasks.len() >= ENOUGH_TASKS || tasks.len() * self.open.len() > MOST_TASKS {
                break;
            }
            for placed in std::mem::take(&mut tasks) {
                let extensions = self.extensions(&placed, &mut meter)?;
                tasks.extend(
                    extensions
                        .into_iter()
                        .map(|man| [&placed[..], &[man]].concat()),
                );
            }
        }
        Ok(tasks)
    }

    fn count_where(
        &self,
        part: Part,
        budget: &Budget,
        wanted: impl Fn(&[Placed]) -> bool + Sync,
    ) -> Result<BigUint, Stop> {
        schedule::sum(
            part.select(self.tasks(budget)?),
            budget,
            |mut placed, meter| {
                let mut found = 0u64;
                let searched = self.search(&mut placed, meter, &mut |men| {
                    found += u64::from(wanted(men));
                    ControlFlow::Continue(())
                });
                searched.map(|_| found)
            },
        )
    }
}

fn drawn(puzzle: &Puzzle) -> &[Placed] {
    match puzzle {
        Puzzle::NonAttacking(puzzle) => puzzle.drawn(),
        _ => &[],
    }
}

impl Engine for Textbook<'_> {
    fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        self.count_where(part, budget, |_| true)
    }

    /// Counts the solutions that sort before all their images.
    fn fundamental(&self, budget: &Budget) -> Result<BigUint, Stop> {
        let (size, symmetries) = (self.puzzle.size(), self.puzzle.symmetries());
        self.count_where(Part::WHOLE, budget, |men| {
            symmetries.iter().all(|symmetry| {
                let turn = |man: &Placed| Placed::new(man.piece, symmetry.apply(man.square, size));
                let mut image: Vec<_> = men.iter().map(turn).collect();
                image.sort_unstable();
                men <= &image[..]
            })
        })
    }

    fn list(&self, _: Order, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        stream(
            self.tasks(budget)?,
            budget,
            sink,
            |mut placed, meter, sink| self.search(&mut placed, meter, sink).map(drop),
        )
    }
}
