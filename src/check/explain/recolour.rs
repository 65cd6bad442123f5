//! Edits that leave a regions puzzle with only one of its solutions.
//!
//! Moving a square to another region rules out the rivals that stand on it, and leaves the other
//! solutions alone. It can also let new ones in, so only the solver confirms an edit.

use crate::chess::Square;
use crate::puzzle::{Mark, Region, Regions, Solution};
use crate::solve::{Budget, Solver, Stop};

/// The ticks for all edits together, so that the advice is the same on every machine.
const ALLOWANCE: u64 = 30_000_000;
/// More alternatives than this would not be read.
const MOST_ALTERNATIVES: usize = 3;
/// A board that needs more moves than this wants redrawing.
const MOST_MOVES: usize = 4;
/// Solutions are listed up to this number. A few moves seldom rule out more.
const MOST_SOLUTIONS: usize = 48;

#[derive(Clone, Copy)]
struct Move {
    square: Square,
    /// As the original board numbers its regions.
    to: Region,
}

/// The board after some moves, and its solutions other than the one to keep.
struct Draft {
    moves: Vec<Move>,
    rivals: Vec<Solution>,
}

struct Adviser<'a> {
    board: &'a Regions,
    kept: &'a Solution,
    budget: Budget,
}

/// Edits, in words, of which each alone leaves only `kept`.
pub(super) fn edits(board: &Regions, kept: &Solution, budget: &Budget) -> Vec<String> {
    let adviser = Adviser {
        board,
        kept,
        budget: budget.clone().with_allowance(ALLOWANCE),
    };
    let mut edits = Vec::new();
    // What was confirmed before the budget ran out still holds.
    _ = adviser.advise(&mut edits);
    edits
}

impl Adviser<'_> {
    /// One move that keeps the regions connected is best. Failing that, it offers one that does not,
    /// and several that do.
    fn advise(&self, edits: &mut Vec<String>) -> Result<(), Stop> {
        let Some(start) = self.draft(Vec::new())? else {
            return Ok(());
        };
        let on_every_rival = self.moves(&start, start.rivals.len());
        let (tidy, splitting): (Vec<_>, Vec<_>) = on_every_rival
            .into_iter()
            .partition(|&one| self.keeps_connected(&[], one));
        for one in tidy {
            if edits.len() < MOST_ALTERNATIVES && self.mends(one)? {
                edits.push(self.describe(&[one]));
            }
        }
        if !edits.is_empty() {
            return Ok(());
        }
        for one in splitting {
            if self.mends(one)? {
                edits.push(self.describe(&[one]) + ", which leaves a region in pieces");
                break;
            }
        }
        let several = self.several_moves(start)?;
        edits.extend(several.map(|moves| self.describe(&moves)));
        Ok(())
    }

    /// Again and again makes the move that leaves the fewest rivals, of those that split no region.
    fn several_moves(&self, mut draft: Draft) -> Result<Option<Vec<Move>>, Stop> {
        for _ in 0..MOST_MOVES {
            let mut best: Option<Draft> = None;
            for one in self.moves(&draft, 1) {
                if self.keeps_connected(&draft.moves, one)
                    && let Some(next) = self.draft([&draft.moves[..], &[one]].concat())?
                {
                    if next.rivals.is_empty() {
                        return Ok(Some(next.moves));
                    }
                    let drafts = best.into_iter().chain([next]);
                    best = drafts.min_by_key(|draft| draft.rivals.len());
                }
            }
            let Some(best) = best else { break };
            draft = best;
        }
        Ok(None)
    }

    fn mends(&self, one: Move) -> Result<bool, Stop> {
        Ok(self.solutions(&[one], 2)? == std::slice::from_ref(self.kept))
    }

    /// `None` if there are too many solutions to list.
    fn draft(&self, moves: Vec<Move>) -> Result<Option<Draft>, Stop> {
        let mut rivals = self.solutions(&moves, MOST_SOLUTIONS)?;
        let is_whole = rivals.len() < MOST_SOLUTIONS && rivals.contains(self.kept);
        rivals.retain(|solution| solution != self.kept);
        Ok(is_whole.then_some(Draft { moves, rivals }))
    }

    fn solutions(&self, moves: &[Move], most: usize) -> Result<Vec<Solution>, Stop> {
        let mut setup = self.board.setup();
        for one in moves {
            setup.marks[one.square] = Mark::Region(one.to);
        }
        // A meter polls only after long work, and each of these searches may be short.
        self.budget.meter().tick(10_000)?;
        match setup.validate() {
            Ok(edited) => Solver::auto(&edited).first(most, &self.budget),
            Err(_) => Ok(Vec::new()),
        }
    }

    /// The moves of the squares that the kept solution leaves empty and so many rivals, or more, use.
    fn moves(&self, draft: &Draft, least_rivals: usize) -> Vec<Move> {
        let uses =
            |solution: &Solution, square| solution.men().iter().any(|man| man.square == square);
        let is_movable = |&square: &Square| {
            let rivals = draft.rivals.iter().filter(|rival| uses(rival, square));
            rivals.count() >= least_rivals
                && !uses(self.kept, square)
                && draft.moves.iter().all(|earlier| earlier.square != square)
        };
        let regions = (0..self.board.side() as u16).map(Region);
        let squares = self.board.size().rows().flatten().filter(is_movable);
        squares
            .flat_map(|square| regions.clone().map(move |to| Move { square, to }))
            .filter(|one| one.to != self.board.region(one.square))
            .collect()
    }

    /// Whether the square borders on its new region, and its neighbours in the old one stay joined.
    fn keeps_connected(&self, earlier: &[Move], Move { square, to }: Move) -> bool {
        let region = |square| match earlier.iter().find(|one| one.square == square) {
            Some(one) => one.to,
            None => self.board.region(square),
        };
        let size = self.board.size();
        let stays = |other| other != square && region(other) == region(square);
        let around = Vec::from_iter(size.neighbours(square).filter(|&other| stays(other)));
        size.neighbours(square).any(|other| region(other) == to)
            && around.first().is_none_or(|&first| {
                let joined = size.flood(first, stays);
                around.iter().all(|other| joined.contains(other))
            })
    }

    fn describe(&self, moves: &[Move]) -> String {
        let describe = |one: &Move| {
            format!(
                "{} to region {}",
                one.square,
                self.board.region_name(one.to)
            )
        };
        let moves: Vec<_> = moves.iter().map(describe).collect();
        format!("move {}", moves.join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::{Kind, Puzzle, picture};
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
