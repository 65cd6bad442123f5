//! Edits that leave a Chess Light or regions puzzle with only one of its solutions.
//!
//! An edit changes the mark of one square, so that the kept solution stays and its rivals do not. It can
//! also let new ones in, so only the solver confirms it.

use crate::chess::Square;
use crate::puzzle::{Mark, Position, Puzzle, Region, Solution};
use crate::solve::{Budget, Solver, Stop};

/// The ticks for all edits together, so that the advice is the same on every machine.
const ALLOWANCE: u64 = 30_000_000;
/// More alternatives than this would not be read.
const MOST_ALTERNATIVES: usize = 3;
/// Regions that need more moves than this want redrawing.
const MOST_MOVES: usize = 4;
/// Their solutions are listed up to this number. A few moves seldom rule out more.
const MOST_SOLUTIONS: usize = 48;

/// A square and its new mark. Regions are numbered as on the original board.
type Edit = (Square, Mark);

struct Adviser<'a> {
    puzzle: &'a Puzzle,
    kept: &'a Solution,
    budget: Budget,
    advice: Vec<String>,
}

/// Edits, in words, of which each alone leaves only `kept`.
pub(super) fn edits(puzzle: &Puzzle, kept: &Solution, budget: &Budget) -> Vec<String> {
    let mut adviser = Adviser {
        puzzle,
        kept,
        budget: budget.clone().with_allowance(ALLOWANCE),
        advice: Vec::new(),
    };
    // What was confirmed before the budget ran out still holds.
    if puzzle.as_regions().is_some() {
        _ = adviser.move_squares();
    } else if puzzle.as_light().is_some() {
        let starred = Position::new(puzzle, kept.men()).starred().into_iter();
        let toggled = starred.map(|square| match puzzle.marks()[square] {
            Mark::Target => (square, Mark::Empty),
            _ => (square, Mark::Target),
        });
        _ = adviser.confirm(toggled.collect(), MOST_ALTERNATIVES, "");
    }
    adviser.advice
}

impl Adviser<'_> {
    /// Advises the first few `edits` that work. Each rival met spares a search where it would survive.
    fn confirm(&mut self, edits: Vec<Edit>, most: usize, drawback: &str) -> Result<(), Stop> {
        let mut rivals: Vec<Solution> = Vec::new();
        for edit in edits {
            let edited = self.edited(&[edit])?;
            let is_rid = |edited: &Puzzle| !rivals.iter().any(|it| edited.is_solved_by(it.men()));
            let Some(edited) = edited.filter(is_rid) else {
                continue;
            };
            let found = Solver::auto(&edited).first(2, &self.budget)?;
            if found == std::slice::from_ref(self.kept) {
                self.advice.push(self.describe(&[edit]) + drawback);
                if self.advice.len() == most {
                    break;
                }
            }
            rivals.extend(found.into_iter().filter(|other| other != self.kept));
        }
        Ok(())
    }

    /// One move that keeps the regions connected is best. Failing that, it offers one that does not,
    /// and several that do: again and again the one that leaves the fewest rivals.
    fn move_squares(&mut self) -> Result<(), Stop> {
        let Some(mut rivals) = self.rivals(&[])? else {
            return Ok(());
        };
        let on_every_rival = self.moves(&[], &rivals, rivals.len()).into_iter();
        let (tidy, splitting) = on_every_rival.partition(|&one| self.keeps_connected(&[], one));
        self.confirm(tidy, MOST_ALTERNATIVES, "")?;
        if !self.advice.is_empty() {
            return Ok(());
        }
        self.confirm(splitting, 1, ", which leaves a region in pieces")?;
        let mut made = Vec::new();
        for _ in 0..MOST_MOVES {
            let mut drafts = Vec::new();
            for one in self.moves(&made, &rivals, 1) {
                let moves = [&made[..], &[one]].concat();
                if self.keeps_connected(&made, one)
                    && let Some(left) = self.rivals(&moves)?
                {
                    if left.is_empty() {
                        self.advice.push(self.describe(&moves));
                        return Ok(());
                    }
                    drafts.push((moves, left));
                }
            }
            let best = drafts.into_iter().min_by_key(|(_, left)| left.len());
            let Some(best) = best else { break };
            (made, rivals) = best;
        }
        Ok(())
    }

    /// The other solutions after `edits`, unless there are too many to list.
    fn rivals(&self, edits: &[Edit]) -> Result<Option<Vec<Solution>>, Stop> {
        let Some(edited) = self.edited(edits)? else {
            return Ok(None);
        };
        let mut rivals = Solver::auto(&edited).first(MOST_SOLUTIONS, &self.budget)?;
        let is_whole = rivals.len() < MOST_SOLUTIONS && rivals.contains(self.kept);
        rivals.retain(|solution| solution != self.kept);
        Ok(is_whole.then_some(rivals))
    }

    fn edited(&self, edits: &[Edit]) -> Result<Option<Puzzle>, Stop> {
        let mut setup = self.puzzle.setup();
        for &(square, mark) in edits {
            setup.marks[square] = mark;
        }
        // A meter polls only after long work, and each of these searches may be short.
        let ticks = 10_000 + 8 * self.puzzle.size().area();
        self.budget.meter().tick(ticks)?;
        Ok(setup.validate().ok())
    }

    /// The moves of the squares that the kept solution leaves empty and `least` rivals, or more, use.
    fn moves(&self, made: &[Edit], rivals: &[Solution], least: usize) -> Vec<Edit> {
        let uses =
            |solution: &Solution, square| solution.men().iter().any(|man| man.square == square);
        let is_movable = |&square: &Square| {
            rivals.iter().filter(|rival| uses(rival, square)).count() >= least
                && !uses(self.kept, square)
                && made.iter().all(|&(moved, _)| moved != square)
        };
        let size = self.puzzle.size();
        let regions = (0..size.width() as u16).map(|number| Mark::Region(Region(number)));
        (size.rows().flatten().filter(is_movable))
            .flat_map(|square| regions.clone().map(move |to| (square, to)))
            .filter(|&(square, to)| to != self.puzzle.marks()[square])
            .collect()
    }

    /// Whether the square borders on its new region, and its neighbours in the old one stay joined.
    fn keeps_connected(&self, made: &[Edit], (square, to): Edit) -> bool {
        let region = |square| match made.iter().find(|&&(moved, _)| moved == square) {
            Some(&(_, to)) => to,
            None => self.puzzle.marks()[square],
        };
        let size = self.puzzle.size();
        let stays = |other| other != square && region(other) == region(square);
        let around = Vec::from_iter(size.neighbours(square).filter(|&other| stays(other)));
        size.neighbours(square).any(|other| region(other) == to)
            && around.first().is_none_or(|&first| {
                let joined = size.flood(first, stays);
                around.iter().all(|other| joined.contains(other))
            })
    }

    fn describe(&self, edits: &[Edit]) -> String {
        let describe = |&(square, mark): &Edit| match mark {
            Mark::Region(to) => format!("{square} to region {}", self.puzzle.region_name(to)),
            Mark::Target => format!("add a target on {square}"),
            _ => format!("remove the target on {square}"),
        };
        let verb = if self.puzzle.has_regions() {
            "move "
        } else {
            ""
        };
        verb.to_owned() + &Vec::from_iter(edits.iter().map(describe)).join(" and ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Kind, Regions, picture};
    use crate::solve::Method;
    use crate::solve::testing::budget;

    fn solutions(puzzle: &Puzzle) -> Vec<Solution> {
        let textbook = Solver::new(puzzle, Method::Backtrack).unwrap();
        textbook.first(usize::MAX, &budget(1)).unwrap()
    }

    /// The board after the moves that `edit` names.
    fn edited(board: &Regions, edit: &str) -> Puzzle {
        let mut setup = board.setup();
        for square in board.size().squares() {
            for to in (0..board.side() as u16).map(Region) {
                if edit.contains(&format!(" {square} to region {}", board.region_name(to))) {
                    setup.marks[square] = Mark::Region(to);
                }
            }
        }
        setup.validate().unwrap()
    }

    fn patches(puzzle: &Puzzle) -> usize {
        let (marks, size) = (puzzle.marks(), puzzle.size());
        let is_first = |&square: &Square| {
            let patch = size.flood(square, |other| marks[other] == marks[square]);
            patch.iter().all(|&other| other >= square)
        };
        size.squares().filter(is_first).count()
    }

    #[test]
    fn every_edit_leaves_only_the_solution_to_keep_and_says_if_it_splits_a_region() {
        let mut all = Vec::new();
        for rows in [
            "AABBB/AABBB/CCDBB/CCDDE/CCDEE",
            "AAABB/ACCBB/ACCBB/DDDEE/DDDEE",
            "AAABBB/ACCBBB/ACCDDB/ECCDDF/EEEDFF/EEEFFF",
            "EBBDD/EEECD/EAACD/EAACD/AAAAA",
            "DDBBB/DDBBB/DCCBB/AACAE/AAAAA",
            "AAAAA/ABACA/AAAAA/ADDEE/AAAAA",
        ] {
            let puzzle = picture::puzzle(Kind::Regions, rows, "");
            let board = puzzle.as_regions().unwrap();
            let found = solutions(&puzzle);
            for kept in found.iter().filter(|_| found.len() > 1) {
                for edit in edits(board, kept, &budget(1)) {
                    let mended = edited(board, &edit);
                    assert_eq!(solutions(&mended), std::slice::from_ref(kept), "{edit}");
                    let is_split = patches(&mended) > patches(&puzzle);
                    assert_eq!(is_split, edit.ends_with("in pieces"), "{rows}: {edit}");
                    all.push(edit);
                }
            }
        }
        let has = |test: fn(&String) -> bool| all.iter().any(test);
        assert!(has(|edit| edit.contains(" and ")), "{all:?}");
        assert!(has(|edit| edit.ends_with("in pieces")), "{all:?}");
        assert!(
            has(|edit| !edit.contains([',']) && !edit.contains(" and ")),
            "{all:?}"
        );
    }
}
