//! Counts, shares and kernels.

use super::*;

#[test]
fn every_kernel_gives_the_published_counts() {
    for (side, (count, fundamental)) in COUNTS.into_iter().zip(FUNDAMENTAL).enumerate() {
        assert_eq!(assert_kernels_agree(&plain(side)), count.into());
        assert_eq!(
            engine(&plain(side)).fundamental(&budget(1)),
            Ok(fundamental.into())
        );
    }
}

#[test]
fn small_boards_agree_with_the_textbook() {
    let mut rng = Rng::with_seed(1);
    let mut puzzles: Vec<_> = (0..=8).map(plain).collect();
    for _ in 0..60 {
        let side = rng.usize(4..=8);
        let (queens, percent_holes) = (rng.usize(..=side / 3), rng.u8(..40));
        puzzles.push(scattered(side, queens, percent_holes, &mut rng));
        puzzles.push(symmetric(side, &mut rng));
    }
    let solvable = |puzzle: &&Puzzle| {
        let solutions = assert_agrees(&*engine(puzzle), puzzle);
        assert_eq!(assert_kernels_agree(puzzle), solutions.len().into());
        !solutions.is_empty()
    };
    assert!((40..110).contains(&puzzles.iter().filter(solvable).count()));
}

#[test]
fn drawn_queens_may_clash_or_fill_the_board() {
    let cases = [
        ("QQ../..../..../....", "QQ", 0),
        ("Q.../Q.../..../....", "QQ", 0),
        (".Q../..Q./..../....", "QQ", 0),
        (".Q../...Q/Q.../..Q.", "", 1),
        ("Q", "", 1),
        ("x", "Q", 0),
    ];
    for (rows, pieces, count) in cases {
        let puzzle = picture::puzzle(Kind::NonAttacking, rows, pieces);
        assert_eq!(assert_agrees(&*engine(&puzzle), &puzzle).len(), count);
    }
}

#[test]
fn symmetric_holes_are_weighted_rightly() {
    let mut rng = Rng::with_seed(2);
    let mut with_every_symmetry = 0;
    for _ in 0..100 {
        let puzzle = symmetric(rng.usize(8..=11), &mut rng);
        let is_solvable = assert_kernels_agree(&puzzle) != BigUint::ZERO;
        with_every_symmetry += usize::from(is_solvable && puzzle.symmetries().len() == 8);
    }
    assert!(with_every_symmetry >= 15, "{with_every_symmetry}");
}

#[test]
fn halves_in_batches_give_the_same_count() {
    let puzzle = scattered(13, 0, 5, &mut Rng::with_seed(7));
    let expected = assert_kernels_agree(&puzzle);
    for (puzzle, expected) in [
        (puzzle, expected),
        (plain(12), COUNTS[12].into()),
        (plain(13), COUNTS[13].into()),
    ] {
        let join = join(&puzzle).in_small_batches();
        let counted = join.count(Kernel::chosen(), Part::WHOLE, &budget(2));
        assert_eq!(counted, Ok(expected));
    }
}

#[test]
fn the_kernels_use_all_32_ranks() {
    let mut rng = Rng::with_seed(3);
    for side in [17, 24, 31, 32] {
        let kept = first(&plain(side), Order::Quickest, 1, &budget(1)).remove(0);
        let mut drawn = kept.men().to_vec();
        rng.shuffle(&mut drawn);
        drawn.truncate(side - 14);
        let is_drawn = |square| drawn.iter().any(|queen| queen.square == square);
        let puzzle = marked(
            side,
            |square| if is_drawn(square) { QUEEN } else { Mark::Empty },
        );
        assert_ne!(assert_kernels_agree(&puzzle), BigUint::ZERO);
    }
}

#[test]
fn open_boards_go_to_the_join_and_crowded_ones_do_not() {
    let mut rng = Rng::with_seed(4);
    let suits_the_join = |puzzle: Puzzle| {
        let free = free(&puzzle);
        join_for(&free, &mut budget(1).meter()).unwrap().is_some()
    };
    assert!(suits_the_join(scattered(15, 0, 3, &mut rng)));
    assert!(suits_the_join(scattered(15, 1, 0, &mut rng)));
    assert!(suits_the_join(scattered(28, 2, 2, &mut rng)));
    assert!(!suits_the_join(scattered(32, 0, 76, &mut rng)));
}

#[test]
fn shares_are_even_and_the_same_on_every_kernel() {
    let puzzle = plain(14);
    let shares = shares(&puzzle, 12);
    assert_eq!(shares.iter().sum::<u64>(), u64::from(COUNTS[14]));
    let mean = u64::from(COUNTS[14]) / 12;
    assert!(
        shares.iter().all(|share| share.abs_diff(mean) < mean / 10),
        "{shares:?}"
    );
    for kernel in Kernel::supported() {
        let share = join(&puzzle).count(kernel, Part::new(5, 12).unwrap(), &budget(3));
        assert_eq!(share, Ok(shares[4].into()));
    }
}

/// OEIS A000170. The memory is too little to keep any band.
#[test]
fn a_long_count_needs_little_memory_and_reports_progress() {
    let progress = Progress::watched();
    let watched = |bytes| cramped(bytes).with_progress(progress.clone());
    let count = |bytes| engine(&plain(16)).count(Part::WHOLE, &watched(bytes));
    assert_eq!(count(1 << 10), Err(Stop::MemoryLimit));
    assert_eq!(count(1 << 20), Ok(14_772_512u32.into()));
    assert!(progress.steps().is_some_and(|(done, total)| done == total));
}

#[test]
fn there_may_be_more_shares_than_solutions() {
    assert_eq!(shares(&plain(8), 1000).iter().sum::<u64>(), 92);
    assert_eq!(shares(&plain(0), 5).iter().sum::<u64>(), 1);
}

#[test]
fn an_endless_count_heeds_its_budget() {
    for side in [27, 28, 32, 128] {
        for part in [Part::WHOLE, Part::new(7, u64::MAX).unwrap()] {
            let counted = engine(&plain(side)).count(part, &budget(1).with_allowance(1_000_000));
            assert_eq!(counted, Err(Stop::Allowance));
        }
    }
}
