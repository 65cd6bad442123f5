//! Each way to answer an open army agrees with counting one number after another.

use std::cell::Cell;

use num_bigint::BigUint;

use super::branch_and_bound::BranchAndBound;
use super::strips;
use super::tabu::Tabu;
use crate::chess::{Surface, Symmetry};
use crate::puzzle::arbitrary::for_all;
use crate::puzzle::{Placed, Puzzle, Quantity};
use crate::solve::fast::nonattacking::board::Board;
use crate::solve::fast::nonattacking::graph::Graph;
use crate::solve::fast::nonattacking::room;
use crate::solve::fast::nonattacking::sweep::{Men, Race};
use crate::solve::fast::nonattacking::tests::{board, on, one_kind, plain, searched, swept};
use crate::solve::testing::{budget, sum_of_shares};
use crate::solve::{Part, Solver};

/// The first man of `men` is the open one.
fn open(quantity: Quantity, surface: Surface, side: usize, men: &str) -> Puzzle {
    let mut setup = on(surface, &plain(side, side, men)).setup();
    let piece = setup.men.remove(0).piece;
    setup.opened(quantity, piece)
}

/// The count for each number of men of the only squad, as long as there is a solution.
fn counts(board: &Board) -> Vec<BigUint> {
    let counts = (1..).map(|men| swept(&board.with_men(0, men), Symmetry::Identity, 1));
    let positive = counts.take_while(|count| count.bits() > 0);
    [1u8.into()].into_iter().chain(positive).collect()
}

#[test]
fn every_method_finds_the_most_of_any_man() {
    let (budget, loose) = (budget(2), Cell::new(0));
    for_all(300, one_kind(6), |puzzle| {
        let Some(board) = board(&puzzle) else {
            return;
        };
        let (counts, meter) = (counts(&board), &mut budget.meter());
        let (most, room) = (counts.len() - 1, room::for_squad(&board, 0, meter).unwrap());
        assert!(most <= room);
        assert!(most <= strips::bound(&board, 1_000_000, meter).unwrap());
        loose.update(|loose| loose + usize::from(most < room));
        let any = Race::new(
            &board,
            Symmetry::Identity,
            Men::Any { squad: 0 },
            Part::WHOLE,
            meter,
        );
        assert_eq!(any.unwrap().run(1e12, meter), Ok(Some(counts.iter().sum())));
        let solver = Solver::auto(&puzzle);
        assert_eq!(solver.count(Part::WHOLE, &budget).unwrap(), counts[most]);
        assert_eq!(solver.placed(&budget), Ok(Some(most)));
        if most == 0 {
            return;
        }
        let graph = Graph::of_open(&board, 0, meter).unwrap();
        let mut tree = BranchAndBound::new(&board, &graph, meter).unwrap().unwrap();
        let by_tree = tree.run(1..=room + 1, u64::MAX, &budget);
        assert!(tree.bound() <= most);
        for found in [
            by_tree,
            Tabu::new(&board, &graph).run(1..=most, 1_000_000, &budget),
        ] {
            let man = |vertex: usize| Placed::new(board.squads[0].piece, graph.squares[vertex]);
            let men: Vec<_> = found.unwrap().unwrap().into_iter().map(man).collect();
            assert_eq!((men.len(), puzzle.faults(&men)), (most, vec![]));
        }
    });
    assert!(loose.get() > 10, "the cells settled all but {loose:?}");
}

#[test]
fn the_bounds_of_a_torus_are_what_a_search_finds() {
    let budget = budget(1);
    let meter = &mut budget.meter();
    for (side, men) in (1..=10).flat_map(|side| [(side, "Q1"), (side, "S1")]) {
        let board = board(&open(Quantity::Most, Surface::Torus, side, men)).unwrap();
        let room = room::for_squad(&board, 0, meter).unwrap();
        let fits = |men| searched(&board.with_men(0, men)).bits() > 0;
        assert_eq!(
            (fits(room), fits(room + 1)),
            (true, false),
            "{men} on {side}"
        );
    }
}

/// OEIS A030978, A190394 and A085801. Two ranks of a ring of n hold n/2 kings, rounded down.
#[test]
fn published_numbers_come_with_the_same_placement_on_any_threads() {
    for (surface, side, man, expected) in [
        (Surface::Plane, 53, "N1", 1405),
        (Surface::Plane, 11, "H1", 26),
        (Surface::Torus, 16, "Q1", 14),
        (Surface::Cylinder, 25, "Q1", 25),
        (Surface::Torus, 17, "K1", 68),
        (Surface::Cylinder, 21, "K1", 110),
    ] {
        let puzzle = open(Quantity::Most, surface, side, man);
        let [one, other] =
            [1, 3].map(|jobs| Solver::auto(&puzzle).first(1, &budget(jobs)).unwrap());
        assert_eq!(one, other);
        assert_eq!(
            (one[0].men().len(), puzzle.faults(one[0].men())),
            (expected, vec![])
        );
    }
}

/// OEIS A182408, and one number after another for the classes.
#[test]
fn any_number_is_counted_in_shares_and_up_to_symmetry() {
    let budget = budget(2);
    let knights = open(Quantity::Any, Surface::Torus, 7, "N1");
    let share = |part| Solver::auto(&knights).count(part, &budget);
    assert_eq!(sum_of_shares(3, share), 6_027_057u32.into());
    for (surface, men) in [
        (Surface::Cylinder, "K1 B1"),
        (Surface::Torus, "F1"),
        (Surface::Plane, "B1"),
    ] {
        let puzzle = open(Quantity::Any, surface, 6, men);
        let classes = |men| Solver::auto(&puzzle.with_placed(men)).fundamental(&budget);
        assert_eq!(
            Solver::auto(&puzzle).fundamental(&budget),
            (0..=18).map(classes).sum()
        );
    }
}
