//! Walks find every solution, and the first ones soon.

use super::*;

#[test]
fn crowded_boards_are_decided_at_once() {
    let boards = [
        (8, 8, "N32", 2),
        (8, 8, "N33", 0),
        (16, 16, "K64", 2),
        (16, 16, "K65", 0),
        (8, 8, "B14", 2),
        (8, 8, "B15", 0),
        (128, 128, "K4096", 2),
        (127, 127, "K4096", 1),
        (128, 128, "R128", 2),
        (128, 128, "R100 Q29", 0),
        (128, 128, "B254", 2),
        (128, 128, "N16384", 0),
        (127, 127, "N8065", 1),
        (128, 128, "Q100", 2),
        (40, 40, "Q39 N2", 0),
        (128, 128, "Q126 R2", 2),
        (20, 20, "B24 N40", 2),
        (10, 10, "B14 N14", 0),
    ];
    for (width, height, men, solutions) in boards {
        assert_eq!(first_two(&plain(width, height, men)), solutions, "{men}");
    }
}

#[test]
fn solutions_found_by_local_search_are_listed_once() {
    let mut random = Rng::with_seed(7);
    let (budget, mut led) = (budget(1), 0);
    for _ in 0..80 {
        let size = Size::new(random.usize(4..=5), 5).unwrap();
        let puzzle = random_puzzle(&mut random, size, "KQRBN", 6);
        let Some(board) = board(&puzzle) else {
            continue;
        };
        // Turns this short give the local search the lead.
        let mut found = collected(&puzzle, usize::MAX, |sink| {
            in_turns(&board, 8, &budget, sink)
        });
        if !found.is_empty() {
            let mut search = LocalSearch::new(&board);
            let first = collected(&puzzle, 1, |sink| {
                search.run(10_000, &mut budget.meter(), sink)
            });
            led += usize::from(first.first() == found.first());
        }
        found.sort();
        assert_eq!(
            found,
            walked(&puzzle, &board, Walk::ByRows, Symmetry::Identity),
            "{puzzle:?}"
        );
    }
    assert!(led > 5, "only {led} listings began with the local search");
}
