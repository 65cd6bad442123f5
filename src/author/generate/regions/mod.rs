//! Makes regions puzzles, with any number of stars.
//!
//! Regions are grown at random, and the solver's first solution becomes the answer. Squares that the
//! answer leaves empty then move from region to region, which never spoils it:
//!
//! 1. while there is a rival solution, a square that it stands on moves;
//! 2. while the puzzle is too easy, a move is kept if reasoning takes about as much work or more;
//! 3. while it is too hard, a move is kept if reasoning gets about as far or further;
//! 4. last, a move is kept if it straightens a border and leaves the grade as it is.

mod map;
mod style;

use std::num::NonZeroU8;

use fastrand::Rng;

use self::map::Map;
use self::style::Style;
use super::{Generated, Grade, Rejection};
use crate::chess::{Size, Square};
use crate::puzzle::{Puzzle, Solution};
use crate::reason::{self, Progress};
use crate::solve::{Budget, Solver, Stop};

/// A move towards a harder puzzle often lets in a rival, and may be followed by so many against rivals.
const MOVES_TO_MEND: usize = 2;
/// Such a move may lose a tenth of the most work so far, which lets the search leave a local peak.
const LEAST_PERCENT_OF_WORK: i64 = 90;
/// Chance adds less than this to the cost of a move, so that near ties fall either way.
const NOISE: usize = 3;
/// Straightening is only for looks, so it ends after about a twentieth of a second.
const STRAIGHTENING_TICKS: i64 = 5_000_000;
/// What making a puzzle of a map costs.
const TICKS_PER_SQUARE: usize = 10;

struct Draft<'a> {
    map: Map,
    style: Style,
    stars: NonZeroU8,
    answer: Solution,
    /// The squares of the answer.
    men: Vec<Square>,
    rng: &'a mut Rng,
    budget: &'a Budget,
}

/// `budget` must have an allowance, by which the work of reasoning is measured.
pub(super) fn attempt(
    size: Size,
    stars: NonZeroU8,
    wanted: Option<Grade>,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let mut draft = Draft::new(size, stars, wanted, rng, budget)?;
    if !draft.rule_out_rivals(draft.style.moves_per_square * size.area())? {
        return Err(Rejection::NotUnique);
    }
    if let Some(wanted) = wanted {
        draft.harden(wanted)?;
    }
    let grade = draft.ease(wanted.unwrap_or(Grade::Expert))?;
    if let Some(other) = wanted.filter(|&wanted| wanted != grade) {
        return Err(Rejection::OtherThan(other));
    }
    let puzzle = draft.puzzle(&draft.map)?;
    // The puzzle is sound as it is, so a limit that is reached now need not cost it.
    let straightened = draft.straighten(grade);
    let puzzle = match straightened.and_then(|()| draft.puzzle(&draft.map)) {
        Err(Rejection::Stopped(Stop::Allowance)) => puzzle,
        outcome => outcome?,
    };
    Ok(Generated {
        puzzle,
        solution: draft.answer,
        difficulty: Some(grade),
    })
}

impl<'a> Draft<'a> {
    fn new(
        size: Size,
        stars: NonZeroU8,
        wanted: Option<Grade>,
        rng: &'a mut Rng,
        budget: &'a Budget,
    ) -> Result<Self, Rejection> {
        let style = Style::draw(size.width(), stars.get().into(), wanted, rng);
        budget.meter().tick(4 * TICKS_PER_SQUARE * size.area())?;
        let map = Map::grown(size, style, rng);
        let is_in_style = map.sizes().iter().all(|&squares| squares >= style.smallest);
        let puzzle = map.puzzle(stars).filter(|_| is_in_style);
        let puzzle = puzzle.ok_or(Rejection::NotUnique)?;
        let answer = Solver::auto(&puzzle).first(1, budget)?.pop();
        let answer = answer.ok_or(Rejection::NotUnique)?;
        Ok(Self {
            map,
            style,
            stars,
            men: answer.men().iter().map(|man| man.square).collect(),
            answer,
            rng,
            budget,
        })
    }

    /// Says whether so many moves were enough to leave only the answer.
    fn rule_out_rivals(&mut self, mut moves: usize) -> Result<bool, Rejection> {
        loop {
            let found = Solver::auto(&self.puzzle(&self.map)?).first(2, self.budget)?;
            if found.len() == 1 || moves == 0 {
                return Ok(found.len() == 1);
            }
            let used = found.iter().flat_map(Solution::men).map(|man| man.square);
            let Some(map) = self.move_near(used.collect())? else {
                return Ok(false);
            };
            (self.map, moves) = (map, moves - 1);
        }
    }

    /// Makes the puzzle at least as hard as `wanted`. Like [`Self::ease`], it gives up when as many moves
    /// in a row as there are squares have gained nothing.
    fn harden(&mut self, wanted: Grade) -> Result<(), Rejection> {
        let too_easy = match wanted {
            Grade::Easy => return Ok(()),
            Grade::Medium => Grade::Easy,
            Grade::Hard => Grade::Medium,
            Grade::Expert => Grade::Hard,
        };
        let size = self.map.size();
        let (mut kept, mut most_work, mut fruitless) = (self.map.clone(), 0, 0);
        while fruitless < size.area() {
            fruitless += 1;
            if self.rule_out_rivals(MOVES_TO_MEND)? {
                let before = self.budget.ticks_left();
                if let Progress::Stuck(_) = self.progress(&self.map, too_easy)? {
                    return Ok(());
                }
                let work = before - self.budget.ticks_left();
                if 100 * work >= LEAST_PERCENT_OF_WORK * most_work {
                    kept = self.map.clone();
                }
                if work > most_work {
                    (most_work, fruitless) = (work, 0);
                }
            }
            self.map = kept.clone();
            let square = size.square(self.rng.usize(..size.area()));
            if let Some(map) = self.move_near(vec![square])? {
                self.map = map;
            }
        }
        Err(Rejection::OtherThan(wanted))
    }

    /// Makes the puzzle no harder than `ceiling`, and gives its grade.
    fn ease(&mut self, ceiling: Grade) -> Result<Grade, Rejection> {
        let mut open = match self.progress(&self.map, ceiling)? {
            Progress::Solved(grade) => return Ok(grade),
            Progress::Stuck(_) if ceiling == Grade::Expert => return Ok(ceiling),
            Progress::Stuck(open) => open,
        };
        let mut fruitless = 0;
        while fruitless < self.map.size().area() {
            fruitless += 1;
            let square = self.rng.choice(&open).map(|man| man.square);
            let Some(map) = self.move_near(square.into_iter().collect())? else {
                continue;
            };
            let left = match self.progress(&map, ceiling)? {
                Progress::Stuck(left) => left,
                Progress::Solved(grade) => {
                    self.map = map;
                    return Ok(grade);
                }
            };
            // An open square weighs two corners, and a move may add one corner for nothing.
            if 2 * left.len() + map.corners() <= 2 * open.len() + self.map.corners() + 1 {
                if left.len() < open.len() {
                    fruitless = 0;
                }
                (self.map, open) = (map, left);
            }
        }
        Err(Rejection::OtherThan(ceiling))
    }

    fn straighten(&mut self, grade: Grade) -> Result<(), Rejection> {
        let mut squares: Vec<_> = self.map.size().squares().collect();
        self.rng.shuffle(&mut squares);
        let end = self.budget.ticks_left() - STRAIGHTENING_TICKS;
        while let Some(square) = squares.pop().filter(|_| self.budget.ticks_left() > end) {
            for map in self.moves(square)? {
                if map.corners() < self.map.corners() && self.has_grade(&map, grade)? {
                    self.map = map;
                    break;
                }
            }
        }
        Ok(())
    }

    fn has_grade(&self, map: &Map, grade: Grade) -> Result<bool, Rejection> {
        let puzzle = self.puzzle(map)?;
        Ok(Solver::auto(&puzzle).first(2, self.budget)?.len() == 1
            && reason::rate(&puzzle, grade, &mut self.budget.meter())?
                .is_some_and(|it| it.grade == grade))
    }

    /// Moves one of `squares`. If none can move, it takes the nearest square to one of them that can.
    fn move_near(&mut self, mut squares: Vec<Square>) -> Result<Option<Map>, Rejection> {
        squares.retain(|square| !self.men.contains(square));
        self.rng.shuffle(&mut squares);
        let mut maps = Vec::new();
        for &square in &squares {
            if maps.len() < self.style.choices {
                maps.extend(self.moves(square)?);
            }
        }
        if let Some(&buried) = squares.first().filter(|_| maps.is_empty()) {
            let mut nearest: Vec<_> = self.map.size().squares().collect();
            self.rng.shuffle(&mut nearest);
            nearest.sort_by_key(|at| at.file.abs_diff(buried.file) + at.rank.abs_diff(buried.rank));
            for square in nearest {
                if maps.is_empty() {
                    maps = self.moves(square)?;
                }
            }
        }
        let unevenness = self.map.unevenness();
        Ok(maps.into_iter().min_by_key(|map| {
            let levels = usize::from(map.unevenness() <= unevenness);
            self.style.cost_of_corner * map.corners()
                + self.style.cost_of_levelling * levels
                + self.rng.usize(..NOISE)
        }))
    }

    /// The maps in which `square` has gone to a neighbouring region.
    fn moves(&self, square: Square) -> Result<Vec<Map>, Rejection> {
        let neighbours = self.map.neighbours(square);
        let ticks = neighbours.len() * self.map.size().area();
        self.budget.meter().tick(ticks)?;
        let moved = |to| self.map.moved(square, to, &self.men, self.style.smallest);
        Ok(neighbours.into_iter().filter_map(moved).collect())
    }

    fn progress(&self, map: &Map, ceiling: Grade) -> Result<Progress, Rejection> {
        let puzzle = self.puzzle(map)?;
        reason::progress(&puzzle, ceiling, &mut self.budget.meter()).map_err(Rejection::Stopped)
    }

    fn puzzle(&self, map: &Map) -> Result<Puzzle, Rejection> {
        self.budget
            .meter()
            .tick(TICKS_PER_SQUARE * map.size().area())?;
        map.puzzle(self.stars).ok_or(Rejection::NotUnique)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::solve::testing::budget;

    fn made(side: usize, stars: u8, wanted: Grade, rng: &mut Rng) -> Generated {
        let (size, stars) = (Size::new(side, side).unwrap(), stars.try_into().unwrap());
        let budget = budget(1).with_allowance(200_000_000);
        let mut attempts = (0..500).map(|_| attempt(size, stars, Some(wanted), rng, &budget));
        attempts.find_map(Result::ok).unwrap()
    }

    /// The sizes of the patches of one colour.
    fn patches(puzzle: &Puzzle) -> Vec<usize> {
        let (marks, size) = (puzzle.marks(), puzzle.size());
        let patch = |square| {
            let patch = size.flood(square, |other| marks[other] == marks[square]);
            patch
                .iter()
                .all(|&other| other >= square)
                .then_some(patch.len())
        };
        size.squares().filter_map(patch).collect()
    }

    #[test]
    fn two_stars_come_unique_connected_and_at_the_grade_wanted() {
        let mut rng = Rng::with_seed(1);
        for grade in [Grade::Easy, Grade::Medium, Grade::Hard] {
            let Generated {
                puzzle, solution, ..
            } = made(9, 2, grade, &mut rng);
            assert_eq!(solution.men().len(), 18);
            assert_eq!(
                Solver::auto(&puzzle).first(2, &budget(1)),
                Ok(vec![solution])
            );
            let graded = reason::rate(&puzzle, Grade::Expert, &mut budget(1).meter());
            assert_eq!(graded.unwrap().unwrap().grade, grade);
            assert_eq!(patches(&puzzle).len(), 9);
        }
    }

    #[test]
    fn most_boards_have_no_region_of_two_squares() {
        let mut rng = Rng::with_seed(2);
        let boards = (0..30).map(|_| made(8, 1, Grade::Medium, &mut rng).puzzle);
        let smallest: Vec<_> = boards
            .filter_map(|puzzle| patches(&puzzle).into_iter().min())
            .collect();
        let with = |squares| smallest.iter().filter(|&&least| least == squares).count();
        assert!(with(1) == 0 && with(2) < 12 && with(4) > 3, "{smallest:?}");
    }
}
