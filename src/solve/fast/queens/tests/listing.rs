//! The order of solutions, and how soon the first ones come.

use super::*;

#[test]
fn long_listings_are_whole_and_sorted() {
    let mut rng = Rng::with_seed(5);
    for puzzle in [
        plain(13),
        scattered(12, 0, 4, &mut rng),
        scattered(26, 1, 62, &mut rng),
    ] {
        let solutions = listed(&*engine(&puzzle), &puzzle, Order::Promised, 2);
        assert!(solutions.len() > 2000, "{}", solutions.len());
        assert!(solutions.is_sorted_by(|one, next| one < next));
        assert_eq!(
            engine(&puzzle).count(Part::WHOLE, &budget(1)),
            Ok(solutions.len().into())
        );
    }
}

#[test]
fn both_listings_of_a_plain_board_start_alike() {
    let puzzle = plain(20);
    let by_cover = cover_board(&free(&puzzle));
    let found = collected(&puzzle, 2000, |sink| by_cover.list_sorted(&budget(1), sink));
    assert!(first(&puzzle, Order::Promised, 2000, &budget(2)) == found);
}

#[test]
fn every_size_gives_two_solutions_within_a_fixed_allowance() {
    (4..=128).for_each(|side| testing::assert_finds_two(&plain(side), 8_000_000));
}

#[test]
fn large_loose_boards_give_two_solutions_within_a_fixed_allowance() {
    let mut rng = Rng::with_seed(6);
    for (side, queens, percent_holes) in [(64, 10, 0), (128, 3, 0), (128, 0, 1)].repeat(8) {
        let puzzle = scattered(side, queens, percent_holes, &mut rng);
        let budget = budget(1).with_allowance(8_000_000);
        let solutions = first(&puzzle, Order::Promised, 2, &budget);
        assert_ne!(solutions[0], solutions[1]);
    }
}

#[test]
fn holes_that_leave_too_few_lines_are_seen_at_once() {
    let shapes: [fn(Square, u8) -> bool; 3] = [
        |square, side| square.file > side / 2 - 2 && square.rank < side / 2,
        |square, side| square.file.abs_diff(square.rank) >= side / 2,
        |square, _| (square.file + square.rank) % 2 == 0,
    ];
    for side in [30, 100] {
        for is_hole in shapes {
            let mark = |square| Mark::hole_if(is_hole(square, side));
            let budget = budget(1).with_allowance(1_000_000);
            let puzzle = marked(side.into(), mark);
            assert_eq!(first(&puzzle, Order::Quickest, 1, &budget), []);
            let count = engine(&puzzle).count(Part::WHOLE, &budget);
            assert_eq!(count, Ok(BigUint::ZERO));
        }
    }
}

/// Near the density at which solutions die out, the frontier search runs for many rounds.
#[test]
fn crowded_boards_list_what_they_count_on_any_threads() {
    let mut rng = Rng::with_seed(8);
    let mut counts = Vec::new();
    for _ in 0..6 {
        let puzzle = scattered(36, 0, 80, &mut rng);
        let solutions = listed(&*engine(&puzzle), &puzzle, Order::Quickest, 1);
        assert!(listed(&*engine(&puzzle), &puzzle, Order::Quickest, 3) == solutions);
        assert_obey_the_rules(&solutions, &puzzle);
        assert_eq!(
            shares(&puzzle, 2).iter().sum::<u64>(),
            solutions.len() as u64
        );
        counts.push(solutions.len());
    }
    assert!(
        counts.contains(&0) && counts.iter().any(|&count| count > 1),
        "{counts:?}"
    );
}
