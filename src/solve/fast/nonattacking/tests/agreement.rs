//! The methods of counting agree with the textbook search and with each other.

use super::*;

#[test]
fn every_method_agrees_with_the_textbook_on_orthodox_men() {
    let mut random = Rng::with_seed(1);
    let mut solvable = 0;
    for _ in 0..300 {
        let size = random_size(&mut random, 5);
        let men = random.usize(1..=2 + size.area() / 6);
        let kinds = random
            .choice(["KQRBN", "KQRBN", "KN", "RB", "B", "R", "N"])
            .unwrap();
        let puzzle = random_puzzle(&mut random, size, kinds, men);
        solvable += usize::from(assert_methods_agree(&puzzle));
    }
    assert!(solvable > 120, "only {solvable} puzzles had a solution");
}

#[test]
fn every_method_agrees_with_the_textbook_on_any_man_wall_and_surface() {
    let puzzles = arbitrary::fixed(Kind::NonAttacking, 5, 4);
    for_many(100, 300, puzzles, |puzzle| assert_methods_agree(&puzzle));
}

/// Says whether there is a solution.
fn assert_methods_agree(puzzle: &Puzzle) -> bool {
    let expected = assert_agrees(&engine(puzzle), puzzle);
    let Some(board) = board(puzzle) else {
        return false;
    };
    let is_overcrowded = room::is_overcrowded(&board, &mut budget(1).meter()).unwrap();
    assert!(expected.is_empty() || !is_overcrowded, "{puzzle:?}");
    let lacks_room = crossings::are_too_few(&board, &mut budget(1).meter()).unwrap();
    assert!(expected.is_empty() || !lacks_room, "{puzzle:?}");
    assert_eq!(searched(&board), expected.len().into(), "{puzzle:?}");
    for walk in [Walk::ByRows, Walk::ByCells] {
        assert_eq!(
            walked(puzzle, &board, walk, Symmetry::Identity),
            expected,
            "{puzzle:?}"
        );
    }
    for &fold in &board.symmetries {
        let is_fixed = |solution: &&Solution| {
            let image = |man: &Placed| Placed::new(man.piece, fold.apply(man.square, board.size));
            let men = solution.men();
            men.iter().all(|man| men.contains(&image(man)))
        };
        let fixed: Vec<_> = expected.iter().filter(is_fixed).cloned().collect();
        let count = BigUint::from(fixed.len());
        assert_eq!(
            walked(puzzle, &board, Walk::ByCells, fold),
            fixed,
            "{fold:?} {puzzle:?}"
        );
        assert_eq!(swept(&board, fold, 1), count, "{fold:?} {puzzle:?}");
        assert!(
            by_formula(puzzle, fold).is_none_or(|found| found == count),
            "{fold:?} {puzzle:?}"
        );
    }
    !expected.is_empty()
}

/// These boards are too large for the textbook, and large enough for the plan to choose.
#[test]
fn the_methods_for_one_kind_agree_with_the_search() {
    let (budget, used) = (budget(2), Cell::new([0; 3]));
    for_all(700, (one_kind(9), 1..=5usize), |(puzzle, men)| {
        let puzzle = puzzle.with_placed(men);
        let Some(board) = board(&puzzle) else {
            return;
        };
        let (expected, meter) = (searched(&board), &mut budget.meter());
        let share = |part| engine(&puzzle).count(part, &budget);
        assert_eq!(sum_of_shares(2, share), expected);
        assert_eq!(count(&puzzle), expected.to_string());
        let clusters = Clusters::new(&board, meter).unwrap();
        let seam_share = |number| {
            let mut seam = Seam::new(&board, Men::Army)?;
            let share = seam.run(1e7, Part::new(number, 2).unwrap(), &mut budget.meter());
            share.unwrap()
        };
        let counts = [
            clusters.map(|clusters| clusters.count(&budget).unwrap()),
            [1, 2].map(seam_share).into_iter().sum(),
            by_formula(&puzzle, Symmetry::Identity),
        ];
        used.update(|used| {
            std::array::from_fn(|way| used[way] + usize::from(counts[way].is_some()))
        });
        assert!(
            counts.iter().flatten().all(|count| *count == expected),
            "{counts:?}"
        );
    });
    assert!(used.get().iter().all(|&times| times > 10), "{used:?}");
}

#[test]
fn hybrids_and_their_shares_agree_with_the_search() {
    let mut random = Rng::with_seed(2);
    let (budget, mut tried) = (budget(2), 0);
    for _ in 0..60 {
        let size = Size::new(random.usize(4..=6), random.usize(5..=6)).unwrap();
        let puzzle = random_puzzle(&mut random, size, "KKNNBBRQ", 7);
        let Some(board) = board(&puzzle) else {
            continue;
        };
        let expected = searched(&board);
        for division in &Division::candidates(&board) {
            if let Some(hybrid) = Hybrid::new(division, &mut budget.meter()).unwrap() {
                let share = |part| hybrid.count(1e5, false, part, &budget);
                assert_eq!(sum_of_shares(3, share), expected, "{puzzle:?}");
                tried += usize::from(expected.bits() > 0);
            }
        }
    }
    assert!(tried > 20, "only {tried} hybrids had a solution");
}

#[test]
fn a_sweep_in_buckets_is_exact_on_any_number_of_threads() {
    let wide = board(&plain(7, 7, "K4 N4")).unwrap();
    let expected = searched(&wide);
    assert_eq!(
        [1, 3].map(|jobs| swept(&wide, Symmetry::Identity, jobs)),
        [expected.clone(), expected]
    );
    // The counts of this one outgrow a word while it is partitioned. The finite lattice method gave the value.
    let kings = board(&plain(17, 17, "K12")).unwrap();
    assert_eq!(
        swept(&kings, Symmetry::Identity, 2).to_string(),
        "92313527680257370002"
    );
}

#[test]
fn published_counts() {
    let counts = [
        // The programming challenge that mixed armies come from.
        (7, 7, "K2 Q2 B2 N1", "3063828"),
        (6, 9, "K2 Q1 R1 B1 N1", "20136752"),
        // OEIS A201540, A018807 and A002465.
        (8, 8, "N8", "379978716"),
        (12, 12, "K36", "5109144543"),
        (8, 8, "B8", "22522960"),
        // OEIS A176186.
        (14, 14, "Q6", "1239869972"),
    ];
    for (width, height, men, expected) in counts {
        assert_eq!(count(&plain(width, height, men)), expected, "{men}");
    }
    // OEIS A319096 and A000903, and Dudeney's bishops.
    for (side, men, expected) in [
        (10, "K25", "4072108"),
        (10, "R10", "456454"),
        (8, "B14", "36"),
    ] {
        assert_eq!(fundamental(&plain(side, side, men)), expected, "{men}");
    }
}

#[test]
fn thin_and_large_boards_agree_with_the_textbook() {
    let mut random = Rng::with_seed(6);
    let mut solvable = 0;
    // Holes keep the solutions few enough to list, while the squares still need several words.
    for (width, height) in [
        (1, 70),
        (128, 1),
        (2, 40),
        (9, 8),
        (12, 12),
        (70, 3),
        (15, 14),
    ] {
        let size = Size::new(width, height).unwrap();
        for (men, open) in [(2, 140), (3, 24), (5, 16)] {
            let mut marks = Grid::filled(size, Mark::Hole);
            for _ in 0..open / 2 {
                let square = size.square(random.usize(..size.area()));
                marks[square] = Mark::Empty;
                marks[Symmetry::HalfTurn.apply(square, size)] = Mark::Empty;
            }
            let pieces = (0..men).map(|_| Piece::ORTHODOX[random.usize(..5)]);
            let setup = Setup::new(Kind::NonAttacking, marks, pieces.collect());
            let puzzle = setup.valid();
            solvable += usize::from(!assert_agrees(&engine(&puzzle), &puzzle).is_empty());
        }
    }
    assert!(solvable > 10, "only {solvable} puzzles had a solution");
}

#[test]
fn frames_and_their_shares_agree_with_openings() {
    let budget = budget(2);
    let sizes = [(4, 9), (5, 5), (7, 7), (8, 7), (9, 9), (6, 13), (12, 7)];
    for ((width, height), men) in sizes
        .into_iter()
        .flat_map(|size| (5..=8).map(move |men| (size, men)))
    {
        let board = board(&plain(width, height, &format!("Q{men}"))).unwrap();
        let search = Search::new(&board, &mut budget.meter()).unwrap();
        let forecast = search.forecast(None, &mut budget.meter()).unwrap();
        let total = sum_of_shares(3, |part| search.count(&forecast, part, &budget));
        assert_eq!(total, searched(&board), "{men} queens on {width}x{height}");
    }
}

#[test]
fn the_join_counts_semiqueens_as_the_search_does() {
    for side in 1..=10 {
        let puzzle = plain(side, side, &format!("S{side}"));
        let board = board(&puzzle).unwrap();
        assert!(board.is_n_semiqueens());
        let share = |part| engine(&puzzle).count(part, &budget(1));
        assert_eq!(sum_of_shares(3, share), searched(&board));
    }
}
