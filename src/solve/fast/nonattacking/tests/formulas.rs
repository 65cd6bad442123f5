//! The formulas agree with the sweep, and with closed forms.

use super::*;

#[test]
fn formulas_for_long_range_men_agree_with_the_sweep() {
    for (side, piece) in (1..=9).flat_map(|side| [(side, 'R'), (side, 'B')]) {
        for men in 1..2 * side {
            let puzzle = plain(side, side, &format!("{piece}{men}"));
            let board = board(&puzzle).unwrap();
            for fold in Symmetry::ALL {
                let expected = Some(swept(&board, fold, 1));
                assert_eq!(
                    by_formula(&puzzle, fold),
                    expected,
                    "{men}{piece} on {side}, {fold:?}"
                );
            }
        }
    }
    let mut random = Rng::with_seed(4);
    let mut applied = 0;
    for _ in 0..40 {
        let size = Size::new(random.usize(7..=11), random.usize(7..=11)).unwrap();
        let (kind, men) = (random.choice(["R", "B"]).unwrap(), random.usize(1..=9));
        let puzzle = random_puzzle(&mut random, size, kind, men);
        let Some(board) = board(&puzzle) else {
            continue;
        };
        for &fold in &board.symmetries {
            if let Some(found) = by_formula(&puzzle, fold) {
                assert_eq!(found, swept(&board, fold, 1));
                applied += usize::from(!board.is_plain);
            }
        }
    }
    assert!(
        applied > 10,
        "only {applied} boards with holes had a formula"
    );
}

#[test]
fn small_boards_foretell_large_ones() {
    let boards = [(13, 13), (14, 14), (13, 16)];
    for ((width, height), men) in boards.into_iter().flat_map(|size| {
        [
            "K1", "K4", "N2", "N4", "K2 N2", "K1 N2", "W4", "D4", "C3", "Z2", "E2 F1", "G1 W1",
        ]
        .map(|men| (size, men))
    }) {
        let puzzle = plain(width, height, men);
        let board = board(&puzzle).unwrap();
        for &fold in &board.symmetries {
            let expected = match fold {
                Symmetry::Identity => searched(&board),
                _ => walked(&puzzle, &board, Walk::ByCells, fold).len().into(),
            };
            assert_eq!(
                by_formula(&puzzle, fold),
                Some(expected),
                "{men} on {width}x{height}, {fold:?}"
            );
        }
    }
}

/// OEIS A173436 and A189790.
#[test]
fn large_tori_are_counted_without_search() {
    let torus = |men| count(&on(Surface::Torus, &plain(20, 20, men)));
    assert_eq!(torus("N7"), "200490192134800");
    assert_eq!(torus("B20"), "13807847410237440000");
}

#[test]
fn counts_are_exact_past_any_machine_word() {
    let factorial = (1..=128u32).map(BigUint::from).product::<BigUint>();
    assert_eq!(count(&plain(128, 128, "R128")), factorial.to_string());
    assert_eq!(
        count(&plain(128, 128, "B254")),
        (BigUint::from(1u8) << 128u32).to_string()
    );
    // Kings on two ranks: 40 files out of 128 with none adjacent, and either rank on each.
    let files = (0..40u32).fold(BigUint::from(1u8), |ways, taken| {
        ways * (89 - taken) / (taken + 1)
    });
    assert_eq!(count(&plain(128, 2, "K40")), (files << 40u32).to_string());
}

#[test]
fn rooks_off_the_diagonal_are_derangements() {
    let size = Size::new(100, 100).unwrap();
    let marks = Grid::from_fn(size, |at| Mark::hole_if(at.file == at.rank));
    let puzzle = Setup::new(Kind::NonAttacking, marks, vec![Piece::Rook; 100]).valid();
    let step = |ways: BigUint, n: u32| {
        if n.is_multiple_of(2) {
            ways * n + 1u8
        } else {
            ways * n - 1u8
        }
    };
    assert_eq!(
        count(&puzzle),
        (1..=100).fold(BigUint::from(1u8), step).to_string()
    );
    assert_eq!(first_two(&puzzle), 2);
}
