//! Every way through the search gives the same count.

use fastrand::Rng;
use num_bigint::BigUint;

use super::kernel::Kernel;
use super::{RowSearch, Search, TABLED_SITES};
use crate::chess::{Size, Square, Surface, Symmetry};
use crate::puzzle::arbitrary::{self, for_all};
use crate::puzzle::{Kind, Mark};
use crate::solve::Part;
use crate::solve::fast::nonattacking::tests::{board, plain, random_puzzle, swept};
use crate::solve::testing::{budget, sum_of_shares};

#[test]
fn kernels_and_geometry_agree() {
    let mut random = Rng::with_seed(5);
    let budget = budget(2);
    let shapes = [
        (6, 6, 6),
        (8, 8, 5),
        (9, 9, 5),
        (3, 50, 4),
        (13, 13, 4),
        (21, 19, 3),
        (1, 70, 4),
    ];
    for (width, height, men) in shapes.into_iter().flat_map(|shape| [shape; 5]) {
        let puzzle = random_puzzle(&mut random, Size::new(width, height).unwrap(), "KQRBN", men);
        let Some(board) = board(&puzzle) else {
            continue;
        };
        let mut search = Search::new(&board, &mut budget.meter()).unwrap();
        let table = search.table.take();
        let expected = search.count_small(&budget).unwrap();
        if width * height <= 36 {
            assert_eq!(swept(&board, Symmetry::Identity, 1), expected, "{puzzle:?}");
        }
        search.table = table;
        for kernel in Kernel::available() {
            search.kernel = kernel;
            let forecast = search.forecast(None, &mut budget.meter()).unwrap();
            let total = sum_of_shares(2, |part| search.count(&forecast, part, &budget));
            assert_eq!(total, expected, "{kernel:?} on {puzzle:?}");
        }
    }
}

#[test]
fn the_last_two_of_any_men_are_counted_alike_with_and_without_a_table() {
    let budget = budget(1);
    for_all(400, arbitrary::fixed(Kind::NonAttacking, 8, 3), |puzzle| {
        if let Some(board) = board(&puzzle) {
            let mut search = Search::new(&board, &mut budget.meter()).unwrap();
            let by_table = search.count_small(&budget);
            search.table = None;
            assert_eq!(search.count_small(&budget), by_table);
        }
    });
}

#[test]
fn taking_the_tightest_row_first_changes_no_count() {
    let (budget, mut random, mut solvable) = (budget(2), Rng::with_seed(8), 0);
    for _ in 0..150 {
        let size = Size::new(random.usize(7..=9), random.usize(7..=9)).unwrap();
        let (kind, men) = (
            random.choice(["Q", "Q", "S", "M", "A"]).unwrap(),
            random.usize(7..=8),
        );
        let mut setup = random_puzzle(&mut random, size, kind, men).setup();
        setup.surface = random.choice([Surface::Plane, Surface::Cylinder]).unwrap();
        // A wall at the end of a row leaves it whole, and may cut a column.
        if random.bool() {
            setup.marks[Square::new(0, 3)] = Mark::Wall;
        }
        let Some(board) = board(&setup.validate().unwrap()) else {
            continue;
        };
        let meter = &mut budget.meter();
        let mut search = Search::new(&board, meter).unwrap();
        let expected = search.count_small(&budget).unwrap();
        search.rows = RowSearch::new(&board, &search.sites, meter).unwrap();
        let forecast = search.forecast(None, meter).unwrap();
        solvable += usize::from(search.rows.is_some() && expected.bits() > 0);
        assert_eq!(search.count(&forecast, Part::WHOLE, &budget), Ok(expected));
    }
    assert!(solvable > 40, "only {solvable} puzzles had a solution");
}

#[test]
fn three_queens_on_a_board_too_large_for_a_table() {
    let (n, budget) = (66u64, budget(1));
    assert!(n * n > TABLED_SITES as u64);
    let board = board(&plain(n as usize, n as usize, "Q3")).unwrap();
    let search = Search::new(&board, &mut budget.meter()).unwrap();
    // Landau's formula for an even side.
    let expected = n * (n - 2).pow(2) * (2 * n.pow(3) - 12 * n * n + 23 * n - 10) / 12;
    assert_eq!(search.count_small(&budget), Ok(BigUint::from(expected)));
}

#[test]
fn every_three_kinds_are_counted_alike_by_exclusion_and_by_geometry() {
    let budget = budget(1);
    let kinds = ["K1", "Q1", "R1", "B1", "N1"];
    for side in [7, 11, 13, 17] {
        for (one, two, three) in
            (0..5).flat_map(|a| (a..5).flat_map(move |b| (b..5).map(move |c| (a, b, c))))
        {
            let men = [one, two, three].map(|kind| kinds[kind]).join(" ");
            let board = board(&plain(side, side, &men)).unwrap();
            let mut search = Search::new(&board, &mut budget.meter()).unwrap();
            let by_table = search.count_small(&budget).unwrap();
            search.table = None;
            let by_geometry = search.count_small(&budget).unwrap();
            assert_eq!(by_geometry, by_table, "{men} on {side}");
        }
    }
}
