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

use fastrand::Rng;

use self::map::Map;
use self::style::Style;
use super::{ATTEMPT_TICKS, Generated, Grade, Rejection, Request, within};
use crate::chess::Square;
use crate::puzzle::{Puzzle, Solution};
use crate::reason::{self, Rating};
use crate::solve::{Budget, Solver, Stop};

/// A move towards a harder puzzle often lets in a rival, and may be followed by so many against rivals.
const MOVES_TO_MEND: usize = 2;
/// To set the solver up costs about as much as to find so many solutions.
const RIVALS_AT_ONCE: usize = 12;
/// Chance adds less than this to the cost of a move, so that near ties fall either way.
const NOISE: usize = 3;
/// Straightening is only for looks, so it ends after about a thirtieth of a second.
const STRAIGHTENING_TICKS: u64 = 3_000_000;

struct Draft<'a> {
    request: &'a Request,
    map: Map,
    style: Style,
    /// The squares of the answer.
    men: Vec<Square>,
    /// Those of every other solution met so far. To try them is far quicker than to ask the solver.
    rivals: Vec<Vec<Square>>,
    rng: &'a mut Rng,
    budget: &'a Budget,
}

/// What a search makes of a map.
enum Verdict {
    Reached,
    Spoilt,
    /// A cost, and the squares that are worth moving.
    Open(usize, Vec<Square>),
}

/// `budget` must have an allowance, by which the work of reasoning is measured.
pub(super) fn attempt(
    request: &Request,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let (size, wanted) = (request.size, request.difficulty);
    let style = Style::draw(size.width(), request.stars.get().into(), wanted, rng);
    let map = Map::grown(size, style, rng);
    let mut draft = Draft {
        request,
        map,
        style,
        men: Vec::new(),
        rivals: Vec::new(),
        rng,
        budget,
    };
    let first = draft.puzzle()?;
    if draft.map.tally(size.squares()).into_iter().min() < Some(style.smallest) {
        return Err(Rejection::NotUnique);
    }
    let solution = Solver::auto(&first).first(1, budget)?.pop();
    let solution = solution.ok_or(Rejection::NotUnique)?;
    draft.men = squares_of(&solution);
    if !draft.rule_out_rivals(style.moves_per_square * size.area())? {
        return Err(Rejection::NotUnique);
    }
    if let Some(wanted) = wanted {
        draft.harden(wanted)?;
        draft.ease(wanted)?;
    }
    let grade = draft.rate(wanted.unwrap_or(Grade::Expert))?.grade;
    if let Some(other) = wanted.filter(|&wanted| wanted != grade) {
        return Err(Rejection::OtherThan(other));
    }
    // A puzzle numbers its regions in reading order, and the next one is named by those numbers.
    let renumbered = request.puzzle(&draft.straightened(grade)?.marks(), &[], budget)?;
    Ok(Generated {
        puzzle: request.puzzle(renumbered.marks(), &[], budget)?,
        solution,
        difficulty: Some(grade),
    })
}

fn squares_of(solution: &Solution) -> Vec<Square> {
    solution.men().iter().map(|man| man.square).collect()
}

impl Draft<'_> {
    /// Moves square after square, and says whether that reached the goal of the `judge`.
    ///
    /// Each move is the best for `breadth` of the squares that the judge names. It is kept if it costs at
    /// most `slack` percent more than the least so far, which the judge is told. The search gives up
    /// when `patience` moves in a row have gained nothing.
    fn search(
        &mut self,
        patience: usize,
        slack: usize,
        breadth: usize,
        mut judge: impl FnMut(&mut Self, usize) -> Result<Verdict, Rejection>,
    ) -> Result<bool, Rejection> {
        let (mut kept, mut squares) = (self.map.clone(), Vec::new());
        let (mut least, mut fruitless) = (usize::MAX, 0);
        loop {
            match judge(self, least)? {
                Verdict::Reached => return Ok(true),
                Verdict::Open(cost, near) if cost - cost * slack / 100 <= least => {
                    (kept, squares) = (self.map.clone(), near);
                    if cost < least {
                        (least, fruitless) = (cost, 0);
                    }
                }
                Verdict::Open(..) | Verdict::Spoilt => self.map = kept.clone(),
            }
            fruitless += 1;
            if fruitless > patience || !self.move_near(squares.clone(), breadth)? {
                return Ok(false);
            }
        }
    }

    /// Says whether so many `moves` were enough to leave only the answer.
    fn rule_out_rivals(&mut self, moves: usize) -> Result<bool, Rejection> {
        self.search(moves, 0, usize::MAX, |draft, _| {
            if draft.rival().is_none() {
                let found = Solver::auto(&draft.puzzle()?).first(RIVALS_AT_ONCE, draft.budget)?;
                let others = found.iter().map(squares_of).filter(|it| *it != draft.men);
                draft.rivals.extend(others);
            }
            Ok((draft.rival()).map_or(Verdict::Reached, |rival| Verdict::Open(0, rival.clone())))
        })
    }

    fn rival(&self) -> Option<&Vec<Square>> {
        let stars = usize::from(self.request.stars.get());
        let tally = |men: &Vec<Square>| self.map.tally(men.iter().copied());
        (self.rivals.iter()).rfind(|men| tally(men).iter().all(|&men| men == stars))
    }

    /// Says whether the puzzle could be made at least as hard as `wanted`.
    fn harden(&mut self, wanted: Grade) -> Result<bool, Rejection> {
        let Some(too_easy) = Grade::ALL.into_iter().rfind(|&grade| grade < wanted) else {
            return Ok(true);
        };
        let size = self.request.size;
        self.search(size.area(), 10, 1, |draft, _| {
            if !draft.rule_out_rivals(MOVES_TO_MEND)? {
                return Ok(Verdict::Spoilt);
            }
            let before = draft.budget.ticks_left();
            let grade = draft.rate(too_easy)?.grade;
            let work = (before - draft.budget.ticks_left()).max(1) as usize;
            Ok(match grade > too_easy {
                true => Verdict::Reached,
                false => Verdict::Open(ATTEMPT_TICKS as usize / work, size.squares().collect()),
            })
        })
    }

    /// Says whether the puzzle could be made no harder than `wanted`.
    fn ease(&mut self, wanted: Grade) -> Result<bool, Rejection> {
        self.search(self.request.size.area(), 1, 1, |draft, _| {
            let Rating { grade, open, .. } = draft.rate(wanted)?;
            let cost = 2 * open.len() + draft.map.corners();
            Ok(match grade <= wanted {
                true => Verdict::Reached,
                false => Verdict::Open(cost, open.iter().map(|man| man.square).collect()),
            })
        })
    }

    /// The map with the fewest corners that is found to have the same `grade`.
    fn straightened(self, grade: Grade) -> Result<Map, Rejection> {
        let (size, mut best) = (self.request.size, self.map.clone());
        let judge = |draft: &mut Draft<'_>, least| {
            let corners = draft.map.corners();
            if corners >= least
                || draft.rate(grade)?.grade != grade
                || (grade == Grade::Expert && !draft.rule_out_rivals(0)?)
            {
                return Ok(Verdict::Spoilt);
            }
            best = draft.map.clone();
            Ok(Verdict::Open(corners, size.squares().collect()))
        };
        let search = |budget: &Budget| Draft { budget, ..self }.search(size.width(), 0, 4, judge);
        match within(STRAIGHTENING_TICKS, self.budget, search) {
            Err(Rejection::Stopped(stop)) if stop != Stop::Allowance => Err(stop.into()),
            _ => Ok(best),
        }
    }

    /// Moves one of `squares`. If none can move, it takes the nearest square to one of them that can.
    fn move_near(&mut self, mut squares: Vec<Square>, breadth: usize) -> Result<bool, Rejection> {
        squares.retain(|square| !self.men.contains(square));
        self.rng.shuffle(&mut squares);
        let mut maps = Vec::new();
        for &square in squares.iter().take(breadth) {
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
        let best = maps.into_iter().min_by_key(|map| {
            let levels = usize::from(map.unevenness() <= unevenness);
            self.style.cost_of_corner * map.corners()
                + self.style.cost_of_levelling * levels
                + self.rng.usize(..NOISE)
        });
        Ok(best.map(|best| self.map = best).is_some())
    }

    /// The maps in which `square` has gone to a neighbouring region.
    fn moves(&self, square: Square) -> Result<Vec<Map>, Rejection> {
        self.budget.meter().tick(self.map.size().area())?;
        Ok(self.map.moves(square, &self.men, self.style.smallest))
    }

    fn rate(&self, ceiling: Grade) -> Result<Rating, Rejection> {
        let puzzle = self.puzzle()?;
        Ok(reason::rate(&puzzle, ceiling, &mut self.budget.meter())?)
    }

    fn puzzle(&self) -> Result<Puzzle, Rejection> {
        self.request.puzzle(&self.map.marks(), &[], self.budget)
    }
}

#[cfg(test)]
mod tests {
    use std::num::NonZeroUsize;

    use super::*;
    use crate::author::generate::Family;
    use crate::chess::Size;
    use crate::solve::testing::budget;

    fn made(side: usize, stars: u8, wanted: Grade, rng: &mut Rng) -> Generated {
        let request = Request {
            family: Family::Regions,
            size: Size::new(side, side).unwrap(),
            stars: stars.try_into().unwrap(),
            pieces: None,
            black: None,
            outline: None,
            difficulty: Some(wanted),
            number: NonZeroUsize::MIN,
            seed: 0,
        };
        let budget = budget(1).with_allowance(200_000_000);
        let mut attempts = (0..500).map(|_| attempt(&request, rng, &budget));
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
            assert_eq!(graded.unwrap().grade, grade);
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
