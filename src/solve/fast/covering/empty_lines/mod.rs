//! Dominates a plain board with few queens, by first choosing the ranks and files that stay empty.
//!
//! Where an empty rank crosses an empty file, only a diagonal can light the square. Nearly every choice of lines
//! has [`crossings`] that need too many diagonals, and shows it while it is still partial. For the rest, a small
//! search places the queens on the other lines ([`filling`]).

mod crossings;
mod filling;

use num_bigint::BigUint;

use self::crossings::Crossings;
use self::filling::Filling;
use super::problem::Problem;
use crate::chess::{Piece, Size, Square, Symmetry};
use crate::puzzle::Placed;
use crate::solve::common::bits;
use crate::solve::simd::Kernel;
use crate::solve::tuning::{Shortcut, cover::SPARE_SIDE};
use crate::solve::{Budget, Meter, Part, Sink, Stop, schedule, stream};

/// With more, the crossings or the squares left for the queens might not fit 128 bits.
const MOST_QUEENS: usize = 10;
const LONGEST_SIDE: usize = 2 * MOST_QUEENS + SPARE_SIDE;
/// A set of files, or of ranks.
type Lines = u64;

pub(super) struct EmptyLines {
    size: Size,
    queens: usize,
    is_independent: bool,
    symmetries: Vec<Symmetry>,
}

impl EmptyLines {
    /// `None` unless queens alone dominate a plain board whose sides are about twice their number.
    pub(super) fn new(problem: &Problem<'_>) -> Option<Self> {
        let (size, queens) = (problem.size(), problem.men());
        let is_tight = [size.width(), size.height()].iter().all(|side| {
            (2 * queens).saturating_sub(1) <= *side && *side <= 2 * queens + SPARE_SIDE
        });
        (is_tight && Shortcut::EmptyLines.is_on())
            .then(|| Self::however_loose(problem))
            .flatten()
    }

    pub(super) fn however_loose(problem: &Problem<'_>) -> Option<Self> {
        let (size, queens) = (problem.size(), problem.men());
        let is_plain =
            problem.is_bare() && problem.geometry().is_flat() && problem.lights_own_square();
        let applies =
            is_plain && problem.sole_kind() == Some(Piece::Queen) && queens <= MOST_QUEENS;
        applies.then(|| Self {
            size,
            queens,
            is_independent: problem.is_independent(),
            symmetries: problem.symmetries(),
        })
    }

    pub(super) fn count(&self, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
        let tasks = Vec::from_iter(part.select(self.tasks(budget)?));
        schedule::sum(tasks, budget, |ranks, meter| {
            let mut solutions = 0u64;
            self.list_with(ranks, meter, &mut |_| {
                solutions += 1;
                Ok(())
            })?;
            Ok(solutions)
        })
    }

    pub(super) fn list(&self, budget: &Budget, sink: &mut Sink<'_>) -> Result<(), Stop> {
        stream(self.tasks(budget)?, budget, sink, |ranks, meter, sink| {
            self.list_with(ranks, meter, sink)
        })
    }

    /// The sets of empty ranks, less their mirror images.
    fn tasks(&self, budget: &Budget) -> Result<Vec<Lines>, Stop> {
        let height = self.size.height();
        budget.spend_on_setup(1 << height)?;
        let numbers = height.saturating_sub(self.queens)..height;
        let is_task = |&ranks: &Lines| {
            numbers.contains(&len(ranks)) && order(ranks) >= order(reversed(ranks, height))
        };
        let mut tasks = Vec::from_iter((0..1 << height).filter(is_task));
        tasks.sort_unstable_by_key(|&ranks| order(ranks));
        Ok(tasks)
    }

    fn list_with(
        &self,
        ranks: Lines,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let files = bits::below(self.size.width(), 0);
        self.add_files(&Crossings::new(ranks), files, meter, sink)
    }

    /// Tries each set of the `candidates` as further empty files.
    fn add_files(
        &self,
        crossings: &Crossings,
        candidates: Lines,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let (width, files) = (self.size.width(), crossings.files);
        let lacking = width.saturating_sub(self.queens + len(files));
        if lacking == 0 && len(files) < width {
            self.fill(crossings, meter, sink)?;
        }
        let (mut left, greatest) = (candidates, order(crossings.ranks));
        let mut grown = [*crossings; LONGEST_SIDE];
        for file in bits::of_word(candidates) {
            meter.tick(6)?;
            let more = files | 1 << file;
            let is_greater = |files| self.size.is_square() && order(files) > greatest;
            if is_greater(more)
                || is_greater(reversed(more, width))
                || !grown[file].add_file(file, 2 * self.queens)
            {
                left &= !(1 << file);
                if len(left) < lacking {
                    return Ok(());
                }
            }
        }
        // The outer files go first, since their crossings share the fewest diagonals.
        while len(left) >= lacking.max(1) {
            let (low, high) = (left.trailing_zeros() as usize, left.ilog2() as usize);
            let file = if low + high < width { low } else { high };
            left ^= 1 << file;
            self.add_files(&grown[file], left, meter, sink)?;
        }
        Ok(())
    }

    /// Gives the solutions with just these lines empty, and their images, unless an image of the lines is greater.
    fn fill(
        &self,
        crossings: &Crossings,
        meter: &mut Meter<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Stop> {
        let own = [crossings.ranks, crossings.files].map(order);
        let mut images = Vec::from_iter(
            self.symmetries
                .iter()
                .map(|&it| (self.image(crossings, it).map(order), it)),
        );
        if images.iter().any(|&(image, _)| image > own) {
            return Ok(());
        }
        images.sort_by_key(|&(image, _)| image);
        images.dedup_by_key(|&mut (image, _)| image);
        let mut give = |squares: &[Square]| {
            images.iter().try_for_each(|(_, symmetry)| {
                let queen = |&square| Placed::new(Piece::Queen, symmetry.apply(square, self.size));
                sink(&Vec::from_iter(squares.iter().map(queen)))
            })
        };
        Kernel::chosen().run(
            #[inline(always)]
            || Filling::new(self, crossings).search(meter, &mut give),
        )
    }

    /// The empty ranks and files, as `symmetry` leaves them.
    fn image(&self, crossings: &Crossings, symmetry: Symmetry) -> [Lines; 2] {
        let turned = |lines, side, step| match symmetry.turn(step) {
            (1, _) | (_, 1) => lines,
            _ => reversed(lines, side),
        };
        let ranks = turned(crossings.ranks, self.size.height(), (0, 1));
        let files = turned(crossings.files, self.size.width(), (1, 0));
        if symmetry.swaps_files_and_ranks() {
            [files, ranks]
        } else {
            [ranks, files]
        }
    }
}

fn len(lines: Lines) -> usize {
    lines.count_ones() as usize
}

fn reversed(lines: Lines, side: usize) -> Lines {
    lines.reverse_bits() >> (64 - side)
}

/// Lines that are mostly even, or mostly odd, come first: their crossings share many diagonals, so the solutions
/// are mostly there (Östergård and Weakley, 2001). A set comes after its subsets.
fn order(lines: Lines) -> (usize, Lines) {
    const EVEN: Lines = Lines::MAX / 3;
    (len(lines & EVEN).min(len(lines & !EVEN)), lines)
}
