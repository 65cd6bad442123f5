//! Edits that leave a Chess Light or regions puzzle with only one of its solutions.
//!
//! An edit changes the mark of one square, so that the kept solution stays and its rivals do not. It can
//! also let new ones in, so only the solver confirms it.

use crate::chess::Square;
use crate::puzzle::{Mark, Position, Puzzle, Region, Solution};
use crate::solve::{Budget, Solver};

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
}

/// Edits, in words, of which each alone leaves only `kept`, and so rules out its `rival` and any other.
pub(super) fn edits(
    puzzle: &Puzzle,
    kept: &Solution,
    rival: &Solution,
    budget: &Budget,
) -> Vec<String> {
    let budget = budget.clone().with_allowance(ALLOWANCE);
    let adviser = Adviser {
        puzzle,
        kept,
        budget,
    };
    if puzzle.as_regions().is_some() {
        return adviser.move_squares().unwrap_or_default();
    }
    let starred = puzzle
        .as_light()
        .map(|_| Position::new(puzzle, kept.men()).starred());
    let toggled = starred
        .into_iter()
        .flatten()
        .map(|square| match puzzle.marks()[square] {
            Mark::Target => (square, Mark::Empty),
            _ => (square, Mark::Target),
        });
    Vec::from_iter(
        adviser
            .confirmed(toggled.collect(), rival)
            .take(MOST_ALTERNATIVES),
    )
}

impl Adviser<'_> {
    /// The `edits` that work. One that the `rival` survives needs no search.
    fn confirmed(&self, edits: Vec<Edit>, rival: &Solution) -> impl Iterator<Item = String> {
        edits.into_iter().filter_map(|edit| {
            let edited = self
                .edited(&[edit])
                .filter(|edited| !edited.is_solved_by(rival.men()))?;
            let found = Solver::auto(&edited).first(2, &self.budget).ok()?;
            (found == std::slice::from_ref(self.kept)).then(|| self.describe(&[edit]))
        })
    }

    /// One move that keeps the regions connected is best. Failing that, it offers one that does not,
    /// and several that do.
    fn move_squares(&self) -> Option<Vec<String>> {
        let rivals = self.rivals(&[])?;
        let on_every_rival = self.moves(&[], &rivals, rivals.len()).into_iter();
        let (tidy, splitting) = on_every_rival.partition(|&one| self.keeps_connected(&[], one));
        let mut advice = Vec::from_iter(
            self.confirmed(tidy, rivals.first()?)
                .take(MOST_ALTERNATIVES),
        );
        if advice.is_empty() {
            let splitting = self.confirmed(splitting, rivals.first()?).next();
            advice.extend(splitting.map(|one| one + ", which leaves a region in pieces"));
            advice.extend(self.move_several(&[], &rivals));
        }
        Some(advice)
    }

    /// To the moves that are `made` it adds, again and again, the one that leaves the fewest `rivals`.
    fn move_several(&self, made: &[Edit], rivals: &[Solution]) -> Option<String> {
        let mut moves = self.moves(made, rivals, 1);
        moves.retain(|&one| made.len() < MOST_MOVES && self.keeps_connected(made, one));
        let drafts = moves.into_iter().map(|one| [made, &[one]].concat());
        let drafts = drafts.filter_map(|made| Some((self.rivals(&made)?, made)));
        match drafts.min_by_key(|(left, _)| left.len())? {
            (left, made) if left.is_empty() => Some(self.describe(&made)),
            (left, made) => self.move_several(&made, &left),
        }
    }

    /// The other solutions after `edits`, unless there are too many to list.
    fn rivals(&self, edits: &[Edit]) -> Option<Vec<Solution>> {
        let edited = self.edited(edits)?;
        let mut rivals = Solver::auto(&edited)
            .first(MOST_SOLUTIONS, &self.budget)
            .ok()?;
        let is_whole = rivals.len() < MOST_SOLUTIONS && rivals.contains(self.kept);
        rivals.retain(|solution| solution != self.kept);
        is_whole.then_some(rivals)
    }

    /// `None` too once the budget has run out. What was confirmed by then still holds.
    fn edited(&self, edits: &[Edit]) -> Option<Puzzle> {
        // A meter polls only after long work, and each of these searches may be short.
        let ticks = 10_000 + 8 * self.puzzle.size().area();
        self.budget.meter().tick(ticks).ok()?;
        let mut setup = self.puzzle.setup();
        for &(square, mark) in edits {
            setup.marks[square] = mark;
        }
        setup.validate().ok()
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
                let rival = found.iter().find(|&other| other != kept).unwrap();
                for edit in edits(board, kept, rival, &budget(1)) {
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
