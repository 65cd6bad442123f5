//! Every way through the search gives the same count.

use fastrand::Rng;

use super::kernel::Kernel;
use super::{RowSearch, Search};
use crate::chess::{Size, Square, Surface, Symmetry};
use crate::puzzle::Mark;
use crate::solve::Part;
use crate::solve::fast::nonattacking::tests::{board, plain, random_puzzle, searched, swept};
use crate::solve::testing::{budget, sum_of_shares};

#[test]
fn every_kernel_gives_the_same_count() {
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
        let expected = searched(&board);
        if width * height <= 36 {
            assert_eq!(swept(&board, Symmetry::Identity, 1), expected, "{puzzle:?}");
        }
        for kernel in Kernel::supported() {
            search.kernel = kernel;
            let forecast = search.forecast(None, &mut budget.meter()).unwrap();
            let total = sum_of_shares(2, |part| search.count(&forecast, part, &budget));
            assert_eq!(total, expected, "{kernel:?} on {puzzle:?}");
        }
    }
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
        let Some(board) = board(&setup.valid()) else {
            continue;
        };
        let meter = &mut budget.meter();
        let mut search = Search::new(&board, meter).unwrap();
        let expected = searched(&board);
        search.rows = RowSearch::new(&board, &search.sites, meter).unwrap();
        let forecast = search.forecast(None, meter).unwrap();
        solvable += usize::from(search.rows.is_some() && expected.bits() > 0);
        assert_eq!(search.count(&forecast, Part::WHOLE, &budget), Ok(expected));
    }
    assert!(solvable > 40, "only {solvable} puzzles had a solution");
}

#[test]
fn three_queens_on_a_large_board() {
    let n = 30u64;
    let board = board(&plain(n as usize, n as usize, "Q3")).unwrap();
    // Landau's formula for an even side.
    let expected = n * (n - 2).pow(2) * (2 * n.pow(3) - 12 * n * n + 23 * n - 10) / 12;
    assert_eq!(searched(&board), expected.into());
}
