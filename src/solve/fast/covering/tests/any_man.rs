//! Each method against the textbook search, over random men, walls and surfaces, in both kinds.

use proptest::prelude::*;
use proptest::sample::select;

use super::{by, count, engine, fundamental, problem};
use crate::chess::Piece;
use crate::chess::Surface::{self, Plane, Torus};
use crate::puzzle::Independence::{self, NotRequired, Required};
use crate::puzzle::arbitrary::{fixed, for_many, open};
use crate::puzzle::{Kind, Puzzle, Quantity, Setup, picture};
use crate::solve::fast::covering::{EmptyLines, Lines, Method, Search, Sweep, theorems};
use crate::solve::testing::{assert_agrees, assert_obey_the_rules, budget};
use crate::solve::{Bounds, Method as Textbook, Solver};

const KINDS: [Kind; 2] = [Kind::Light, Kind::Dominating];

/// Runs `agrees` on the puzzles of each kind, of which it must find so many `solved`.
#[track_caller]
fn assert_solves(
    cases: u32,
    solved: u32,
    puzzles: fn(Kind) -> BoxedStrategy<Puzzle>,
    agrees: impl Fn(&Puzzle) -> bool,
) {
    for kind in KINDS {
        for_many(solved - 1, cases, puzzles(kind), |puzzle| agrees(&puzzle));
    }
}

fn is_solved_by(method: Method, puzzle: &Puzzle) -> bool {
    !assert_agrees(&by(method, puzzle), puzzle).is_empty()
}

/// A puzzle of twelve squares at most, with enough men to light them often.
fn crowded(kind: Kind) -> BoxedStrategy<Puzzle> {
    (open(kind), 0..6usize)
        .prop_map(|(puzzle, men)| puzzle.with_placed(men))
        .boxed()
}

/// Like riders and no other men.
fn riders(kind: Kind) -> BoxedStrategy<Puzzle> {
    let pieces = select(&[Piece::Rook, Piece::Bishop, Piece::Nightrider]);
    let armed = |(puzzle, piece, men): (Puzzle, _, _)| {
        let mut setup = puzzle.setup();
        (setup.open, setup.men) = (None, vec![Piece::white(piece); men]);
        setup.valid()
    };
    (open(kind), pieces, 1..8usize).prop_map(armed).boxed()
}

#[test]
fn the_search_is_exact() {
    let agrees = |puzzle: &Puzzle| {
        assert_agrees(&Search::always_split(&problem(puzzle)), puzzle);
        is_solved_by(Method::Search, puzzle)
    };
    assert_solves(300, 30, |kind| fixed(kind, 4, 4), agrees);
    assert_solves(200, 30, crowded, agrees);
}

#[test]
fn the_sweep_is_exact() {
    assert_solves(500, 40, crowded, |puzzle| {
        problem(puzzle).has_fixed_light() && is_solved_by(Method::Sweep, puzzle)
    });
}

#[test]
fn the_lines_are_exact() {
    assert_solves(1000, 20, riders, |puzzle| {
        Lines::new(&problem(puzzle)).is_some_and(|it| is_solved_by(Method::Lines(it), puzzle))
    });
}

#[test]
fn open_armies_are_exact() {
    assert_solves(150, 40, open, |puzzle| {
        !assert_agrees(Solver::auto(puzzle).engine(), puzzle).is_empty()
    });
}

#[test]
fn the_beams_settle_the_fewest() {
    assert_solves(400, 60, open, |puzzle| {
        let puzzle = &(puzzle.setup()).opened(Quantity::Fewest, puzzle.open().unwrap().piece);
        let problem = problem(puzzle);
        if !problem.has_fixed_light() {
            return false;
        }
        let bounds = Bounds::new(puzzle.open().unwrap(), problem.free.len());
        Sweep(&problem).narrow(&bounds, &budget(1)).unwrap();
        let textbook = Solver::new(puzzle, Textbook::Backtrack).unwrap();
        assert!(bounds.is_settled());
        assert_eq!(Ok(bounds.best()), textbook.placed(&budget(1)));
        let best = bounds.known().best;
        best.inspect(|men| assert_eq!(puzzle.faults(men), []))
            .is_some()
    });
}

fn bare(
    width: usize,
    height: usize,
    surface: Surface,
    independence: Independence,
    army: &str,
) -> Setup {
    let mut setup = picture::plain(Kind::Dominating, width, height, army).setup();
    (setup.surface, setup.independence) = (surface, independence);
    setup
}

#[test]
fn the_empty_lines_and_the_search_agree_on_queens() {
    let mut solved = 0;
    let small = (1..=5).flat_map(|width| {
        (1..=5).flat_map(move |height| (1..=4).map(move |men| (width, height, men)))
    });
    for (width, height, men) in small.chain([
        (8, 8, 5),
        (7, 9, 5),
        (10, 10, 5),
        (11, 11, 5),
        (12, 12, 6),
        (13, 10, 6),
    ]) {
        for independence in [NotRequired, Required] {
            let puzzle = &bare(width, height, Plane, independence, &format!("Q{men}")).valid();
            let lines = || Method::EmptyLines(EmptyLines::however_loose(&problem(puzzle)).unwrap());
            let expected = count(&Search::new(&problem(puzzle)));
            assert_eq!(count(&by(lines(), puzzle)), expected, "{puzzle:?}");
            assert!(width > 5 || is_solved_by(lines(), puzzle) == (expected.bits() > 0));
            solved += usize::from(expected.bits() > 0);
        }
    }
    assert!(solved > 100, "{solved}");
}

#[test]
fn pinning_a_man_on_a_torus_changes_no_count() {
    for (side, army) in [(6, "Q4"), (5, "S N B2"), (7, "K9"), (6, "W8")] {
        for independence in [NotRequired, Required] {
            let puzzle = bare(side, side, Torus, independence, army).valid();
            let problem = problem(&puzzle);
            let (pinned, plain) = (&*engine(&puzzle), &Search::new(&problem));
            assert_eq!(
                (count(pinned), fundamental(pinned)),
                (count(plain), fundamental(plain)),
                "{puzzle:?}"
            );
        }
    }
}

/// The values are from OEIS A103315, A002568, A248744, A133791, A197048, A104519, A075458 and A279408.
#[test]
fn published_values() {
    use Quantity::{Any, Fewest};
    let counts = [
        (10, NotRequired, Fewest, Piece::Knight, "4"),
        (10, Required, Fewest, Piece::Queen, "8"),
        (12, NotRequired, Fewest, Piece::Rook, "17831721894912"),
        (7, NotRequired, Any, Piece::King, "373654052856545"),
        (10, Required, Any, Piece::Wazir, "10264692132"),
    ];
    for (side, independence, quantity, piece, expected) in counts {
        let puzzle = bare(side, side, Plane, independence, "").opened(quantity, piece);
        assert_eq!(count(Solver::auto(&puzzle).engine()).to_string(), expected);
    }
    for (side, surface, piece, placed) in [
        (14, Plane, Piece::Wazir, 47),
        (41, Plane, Piece::Wazir, 365),
        (19, Plane, Piece::Queen, 10),
        (13, Torus, Piece::King, 22),
    ] {
        let puzzle = bare(side, side, surface, NotRequired, "").opened(Fewest, piece);
        let (solver, limit) = (Solver::auto(&puzzle), budget(1).with_allowance(100_000_000));
        assert_eq!(solver.placed(&limit), Ok(Some(placed)));
        assert_obey_the_rules(&solver.first(1, &limit).unwrap(), &puzzle);
    }
}

#[test]
fn the_theorems_ask_for_no_more_men_than_a_search_needs() {
    let queens = (1..=11).map(|side| (side, 'Q'));
    for (side, man) in queens.chain([(15, 'W'), (16, 'W'), (17, 'W')]) {
        let puzzle = |men| picture::plain(Kind::Dominating, side, side, &format!("{man}{men}"));
        if let Some(fewer) = theorems::fewest(&problem(&puzzle(1))).checked_sub(1) {
            assert_eq!(count(&*engine(&puzzle(fewer))).bits(), 0, "{man} on {side}");
        }
    }
}
