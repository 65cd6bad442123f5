//! Tests of what the engines share: the textbook methods, the scheduler and the budget.

use std::cell::Cell;
use std::time::Duration;

use super::cdcl::{Cdcl, cores};
use super::reference::{Pruning, Reference};
use super::testing::{assert_agrees, budget, listed};
use super::{Bounds, Engine, Memory, Method, Order, Part, Solver, Stop, go_on_if};
use crate::puzzle::{Kind, Puzzle, arbitrary, picture};

#[test]
fn the_textbook_methods_agree() {
    let queens = picture::plain(Kind::NonAttacking, 6, 6, "QQQQQQ");
    for pruning in [Pruning::Never, Pruning::RepeatedRank] {
        let engine = Reference::new(&queens, pruning);
        assert_eq!(assert_agrees(&engine, &queens).len(), 4);
    }
    let kata = picture::plain(Kind::NonAttacking, 4, 3, "KRBNN");
    let engine = Reference::new(&kata, Pruning::Never);
    assert_eq!(assert_agrees(&engine, &kata).len(), 8);
}

#[test]
fn threads_keep_the_order_when_outboxes_fill() {
    let puzzle = picture::plain(Kind::NonAttacking, 50, 50, "KN");
    let engine = Reference::new(&puzzle, Pruning::FirstClash);
    let first = |jobs| {
        let mut solutions = Vec::new();
        let listing = engine.list(Order::Promised, &budget(jobs), &mut |men| {
            solutions.push(men.to_vec());
            go_on_if(solutions.len() < 20_000)
        });
        assert_eq!(listing, Err(Stop::Satisfied));
        solutions
    };
    assert_eq!(first(4).len(), 20_000);
    assert_eq!(first(4), first(1));
}

#[test]
fn zero_queens_have_one_solution() {
    let puzzle = picture::plain(Kind::NonAttacking, 0, 0, "");
    let engine = Reference::new(&puzzle, Pruning::FirstClash);
    assert_eq!(listed(&engine, &puzzle, Order::Promised, 2).len(), 1);
}

#[test]
fn each_limit_names_itself() {
    let puzzle = picture::plain(Kind::NonAttacking, 20, 20, &"Q".repeat(20));
    let engine = Reference::new(&puzzle, Pruning::FirstClash);
    let timed = budget(2).with_time_limit(Some(Duration::from_millis(20)));
    assert_eq!(engine.count(Part::WHOLE, &timed), Err(Stop::TimeLimit));
    let metered = budget(2).with_allowance(50_000);
    assert_eq!(engine.count(Part::WHOLE, &metered), Err(Stop::Allowance));
    assert_eq!(
        budget(2).attempt(50_000, |trial| engine.count(Part::WHOLE, trial)),
        Ok(None)
    );
}

#[test]
fn memory_returns_to_the_pool() {
    let memory = Memory::new(100);
    let mut held = memory.reserve(60).unwrap();
    assert_eq!(memory.reserve(60).unwrap_err(), Stop::MemoryLimit);
    assert_eq!(held.resize(101), Err(Stop::MemoryLimit));
    drop(held);
    assert!(memory.reserve(100).is_ok());
}

fn auto_agrees(puzzle: Puzzle) {
    assert_agrees(Solver::auto(&puzzle).engine(), &puzzle);
}

#[test]
fn the_chosen_engine_agrees_on_any_man_wall_and_surface() {
    for kind in [Kind::NonAttacking, Kind::Light, Kind::Dominating] {
        arbitrary::for_all(150, arbitrary::fixed(kind, 5, 3), auto_agrees);
    }
}

#[test]
fn the_chosen_engine_agrees_on_open_armies() {
    for kind in [Kind::NonAttacking, Kind::Light, Kind::Dominating] {
        arbitrary::for_all(300, arbitrary::open(kind), auto_agrees);
    }
}

#[test]
fn the_formula_agrees_on_every_kind() {
    let agrees = |puzzle: Puzzle| drop(assert_agrees(&Cdcl::plain(&puzzle), &puzzle));
    for kind in Kind::ALL.into_iter().filter(|kind| kind.takes_pieces()) {
        arbitrary::for_all(150, arbitrary::fixed(kind, 5, 3), agrees);
    }
    for (side, stars) in [(1, 1), (5, 1), (6, 1), (4, 2), (8, 2)] {
        arbitrary::for_all(10, arbitrary::regions(side, stars), agrees);
    }
}

#[test]
fn the_formula_and_the_chosen_engine_agree_on_any_rules() {
    arbitrary::for_all(1500, arbitrary::ruled(4, 4), |puzzle| {
        if puzzle.open().is_none() {
            assert_agrees(&Cdcl::plain(&puzzle), &puzzle);
        }
        auto_agrees(puzzle);
    });
}

#[test]
fn cores_settle_the_fewest_and_the_most_under_any_rules() {
    let solved = Cell::new(0);
    let agrees = |puzzle: Puzzle| {
        let Some(open) = puzzle.extreme().filter(|open| open.men().count() == 1) else {
            return;
        };
        let bounds = Bounds::new(open, puzzle.size().area());
        cores::narrow(&puzzle, &bounds, &budget(1)).unwrap();
        let textbook = Solver::new(&puzzle, Method::Backtrack).unwrap();
        assert!(bounds.is_settled());
        assert_eq!(Ok(bounds.best()), textbook.placed(&budget(1)));
        if let Some(men) = bounds.solution() {
            assert_eq!(puzzle.faults(&men), []);
            solved.update(|solved| solved + usize::from(men.len() > 2));
        }
    };
    for kind in [Kind::NonAttacking, Kind::Light, Kind::Dominating] {
        arbitrary::for_all(200, arbitrary::open(kind), agrees);
    }
    arbitrary::for_all(1500, arbitrary::ruled(4, 4), agrees);
    assert!(solved.get() > 100, "{solved:?}");
}
