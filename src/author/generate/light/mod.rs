//! Makes Chess Light puzzles.
//!
//! The men go down first, and some of the squares that they light become targets. Then, while the
//! solver finds a rival (another solution, or one with a piece to spare), a target is added that the
//! men light and the rival does not. If the rival lights all that they do and more, it takes their
//! place. Failing that, a target that the rival stands on is taken away.

mod grade;
mod position;

use fastrand::Rng;

use super::{Difficulty, Generated, Setback};
use crate::chess::{Grid, Piece, Size, Square};
use crate::puzzle::{Kind, Light, Mark, Placed, Puzzle, Setup, Solution};
use crate::solve::{Budget, Solver};
use position::Position;

/// The solutions that each step looks at.
const SAMPLE: usize = 6;
/// The most targets that one attempt adds or takes away.
const MOST_EDITS: usize = 60;

/// A board in the making, and the solution that it keeps.
struct Draft<'a> {
    marks: Grid<Mark>,
    men: Vec<Placed>,
    pieces: &'a [Piece],
    budget: &'a Budget,
}

/// Some pieces for a puzzle whose author named none: more of them for a harder one.
pub(super) fn army(difficulty: Option<Difficulty>, rng: &mut Rng) -> Vec<Piece> {
    use Piece::{Bishop, King, Knight, Pawn, Queen, Rook};
    let mut pieces = vec![
        King, Queen, Rook, Rook, Bishop, Bishop, Knight, Knight, Pawn, Pawn,
    ];
    rng.shuffle(&mut pieces);
    pieces.truncate(rng.usize(match difficulty {
        Some(Difficulty::Easy) => 2..=4,
        Some(Difficulty::Medium) | None => 3..=5,
        Some(Difficulty::Hard) => 4..=6,
    }));
    pieces.sort_unstable();
    pieces
}

pub(super) fn attempt(
    size: Size,
    pieces: &[Piece],
    black: &[Piece],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Setback> {
    let position = Position::find(size, pieces, black, rng, &mut budget.meter())?;
    let mut draft = Draft {
        marks: position.marks(rng),
        men: position.white().collect(),
        pieces,
        budget,
    };
    draft.settle(rng)?;
    draft.check_black_men()?;
    let light = light(&draft.marks, pieces)?;
    let difficulty = grade::grade(&light, &mut budget.meter())?;
    let puzzle = Puzzle::Light(light);
    Ok(Generated {
        solution: Solution::new(&puzzle, &draft.men),
        puzzle,
        difficulty,
    })
}

impl Draft<'_> {
    /// Edits the targets until no rival is left.
    fn settle(&mut self, rng: &mut Rng) -> Result<(), Setback> {
        let mut setback = Setback::NotUnique;
        for _ in 0..MOST_EDITS {
            let mut rivals = self.solutions(&self.marks, self.pieces, SAMPLE)?;
            rivals.retain(|rival| !self.is_own(rival));
            if rivals.is_empty() {
                setback = Setback::SparePiece;
                rivals = self.solutions_with_a_piece_to_spare()?;
            }
            if rivals.is_empty() {
                return Ok(());
            }
            if !self.rule_out(&rivals, rng)? {
                break;
            }
        }
        Err(setback)
    }

    /// Makes one edit against `rivals`, and says whether there was one to make.
    fn rule_out(&mut self, rivals: &[Solution], rng: &mut Rng) -> Result<bool, Setback> {
        let puzzle = light(&self.marks, self.pieces)?;
        let own = puzzle.lighting(&self.men);
        let theirs: Vec<_> = rivals
            .iter()
            .map(|rival| puzzle.lighting(rival.men()))
            .collect();
        let empty = own
            .stars()
            .filter(|&square| self.marks[square] == Mark::Empty);
        let left_dark_by = |square| theirs.iter().filter(|rival| !rival.lit[square]).count();
        if let Some(square) = best(empty, left_dark_by, rng) {
            self.marks[square] = Mark::Target;
            return Ok(true);
        }
        let lights_more = rivals.iter().zip(&theirs).find(|(rival, lighting)| {
            rival.men().len() == self.men.len() && lighting.stars().count() > own.stars().count()
        });
        if let Some((rival, _)) = lights_more {
            self.men = rival.men().to_vec();
            return Ok(true);
        }
        let stood_on_by = |square| {
            theirs
                .iter()
                .filter(|rival| rival.men[square].is_some())
                .count()
        };
        let needed = best(own.stars(), stood_on_by, rng);
        if let Some(square) = needed {
            self.marks[square] = Mark::Empty;
        }
        Ok(needed.is_some())
    }

    fn solutions_with_a_piece_to_spare(&self) -> Result<Vec<Solution>, Setback> {
        let mut found = Vec::new();
        for kind in Piece::ALL {
            if let Some(spare) = self.pieces.iter().position(|&piece| piece == kind) {
                let mut fewer = self.pieces.to_vec();
                fewer.remove(spare);
                found.extend(self.solutions(&self.marks, &fewer, 2)?);
            }
        }
        Ok(found)
    }

    /// Taking away any one black man, or all of them, must change the solutions.
    fn check_black_men(&self) -> Result<(), Setback> {
        let drawn = self
            .marks
            .iter()
            .filter(|(_, mark)| matches!(mark, Mark::Man(_)));
        let black: Vec<_> = drawn.map(|(square, _)| square).collect();
        for taken in black
            .chunks(1)
            .chain((black.len() > 1).then_some(&black[..]))
        {
            let mut marks = self.marks.clone();
            taken.iter().for_each(|&square| marks[square] = Mark::Empty);
            let still_solves = light(&marks, self.pieces)?
                .dark_targets(&self.men)
                .next()
                .is_none();
            if still_solves && self.solutions(&marks, self.pieces, 2)?.len() == 1 {
                return Err(Setback::IdleBlackMan);
            }
        }
        Ok(())
    }

    fn solutions(
        &self,
        marks: &Grid<Mark>,
        pieces: &[Piece],
        wanted: usize,
    ) -> Result<Vec<Solution>, Setback> {
        self.budget.meter().tick(20 * marks.size().area())?;
        let puzzle = Puzzle::Light(light(marks, pieces)?);
        Ok(Solver::auto(&puzzle).first(wanted, self.budget)?)
    }

    fn is_own(&self, solution: &Solution) -> bool {
        solution.men().iter().all(|man| self.men.contains(man))
    }
}

/// A square with the highest score, unless that is zero.
fn best(
    squares: impl Iterator<Item = Square>,
    score: impl Fn(Square) -> usize,
    rng: &mut Rng,
) -> Option<Square> {
    let scored = squares.map(|square| (score(square), rng.u32(..), square));
    let (score, _, square) = scored.max()?;
    (score > 0).then_some(square)
}

fn light(marks: &Grid<Mark>, pieces: &[Piece]) -> Result<Light, Setback> {
    match Setup::new(Kind::Light, marks.clone(), pieces.to_vec()).validate() {
        Ok(Puzzle::Light(puzzle)) => Ok(puzzle),
        _ => Err(Setback::NoPlacement),
    }
}
