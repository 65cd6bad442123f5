//! Puzzles beyond the textbook search: published counts, vast counts, vast armies and the limits.

use num_bigint::BigUint;

use super::{by, count, engine, full, fundamental, problem};
use crate::chess::{Grid, Piece, Size, Square};
use crate::puzzle::{BlackMen, Independence, Kind, Mark, Quantity, Setup, picture};
use crate::solve::fast::covering::Method;
use crate::solve::fast::covering::search::Search;
use crate::solve::testing::{assert_obey_the_rules, budget, collected, cramped, listed};
use crate::solve::{Order, Part, Solver, Stop};

/// The counts are from OEIS A002566, A323549, A303156 and A303211.
#[test]
fn published_counts() {
    let cases = [
        (9, "Q", 5, "10"),
        (10, "Q", 6, "216"),
        (11, "N", 25, "46736"),
        (16, "N", 48, "144"),
        (10, "K", 18, "276696"),
        (14, "K", 32, "32"),
        (19, "R", 19, "513345798896635886906"),
    ];
    for (side, letter, men, expected) in cases {
        let puzzle = full(side, side, &format!("{letter}{men}"));
        assert_eq!(count(&*engine(&puzzle)).to_string(), expected);
    }
}

#[test]
fn the_eight_pieces_light_the_board_in_twenty_ways() {
    let puzzle = full(8, 8, "KQRRBBNN");
    let engine = engine(&puzzle);
    let mut solutions = listed(&*engine, &puzzle, Order::Promised, 2);
    assert_obey_the_rules(&solutions, &puzzle);
    solutions.sort();
    solutions.dedup();
    assert_eq!(solutions.len(), 20);
    assert_eq!(fundamental(&*engine), 3u8.into());
}

#[test]
fn counts_pass_any_machine_word() {
    // The drawn rook lights the whole rank, and the other rooks carry his light on.
    let rank = picture::puzzle(Kind::Light, &format!("R{}", "#".repeat(127)), "R80");
    let factorial = |of: u32| (1..=of).product::<BigUint>();
    let expected = factorial(127) / (factorial(80) * factorial(47));
    assert_eq!(count(&Search::new(&problem(&rank))), expected);

    // Each of 60 separate squares of four is lit by any 2, 3 or 4 kings.
    let mark = |square: Square| match square.file % 3 < 2 && square.rank % 3 < 2 {
        true => Mark::Target,
        false => Mark::Empty,
    };
    let marks = Grid::from_fn(Size::new(30, 18).unwrap(), mark);
    let blocks = Setup::new(Kind::Light, marks, vec![Piece::King; 121]);
    let blocks = blocks.valid();
    let expected = BigUint::from(6u8).pow(59) * 4u8 * 60u8;
    assert_eq!(count(&by(Method::Sweep, &blocks)), expected);
}

#[test]
fn generous_armies_light_large_boards() {
    let puzzles = [
        full(128, 128, "Q120"),
        full(70, 70, "K1500"),
        full(50, 50, "N800"),
        full(40, 40, "KQRBNP60"),
        full(24, 24, "N150"),
        full(21, 21, "R21"),
        full(16, 16, "KQRBN4"),
        full(20, 20, "KNP40"),
        full(128, 128, "KQRBNP2700"),
    ];
    for puzzle in &puzzles {
        let limit = budget(1).with_allowance(200_000_000);
        let mut found = collected(puzzle, 6, |sink| {
            engine(puzzle).list(Order::Quickest, &limit, sink)
        });
        assert_obey_the_rules(&found, puzzle);
        found.sort();
        found.dedup();
        assert_eq!(found.len(), 6, "{}", puzzle.size());
    }
}

#[test]
fn every_engine_heeds_its_limits() {
    let puzzles = [
        full(128, 128, "Q60"),
        full(20, 20, "KQRBN4"),
        full(30, 30, "K170"),
        full(128, 128, "B300"),
    ];
    for puzzle in &puzzles {
        let engine = engine(puzzle);
        let brief = budget(1).with_allowance(1_000_000);
        assert_eq!(engine.count(Part::WHOLE, &brief), Err(Stop::Allowance));
        let cramped = cramped(20_000);
        assert_eq!(engine.count(Part::WHOLE, &cramped), Err(Stop::MemoryLimit));
    }
}

#[test]
fn tangled_men_are_decided_within_a_fixed_allowance() {
    let solve = |setup: Setup, quantity, piece| {
        let puzzle = setup.opened(quantity, piece);
        Solver::auto(&puzzle).placed(&budget(1).with_allowance(100_000_000))
    };
    // CP-SAT proved these values.
    let ranks =
        "###b#####/#########/######b#q/#########/#########/#########/#########/b########/#########";
    let knights = picture::setup(Kind::Light, ranks, "");
    assert_eq!(solve(knights, Quantity::Most, Piece::Knight), Ok(Some(63)));
    let rank = "##########/";
    let ranks = [
        &rank.repeat(2),
        "####q#####/",
        rank,
        "########q#/",
        &rank.repeat(4),
        "##########",
    ]
    .concat();
    let knights = picture::setup(Kind::Light, &ranks, "");
    assert_eq!(
        solve(knights, Quantity::Fewest, Piece::Knight),
        Ok(Some(27))
    );
    let ranks = [
        &rank.repeat(6),
        "#q########/",
        &rank.repeat(2),
        "##########",
    ]
    .concat();
    let mut rooks = picture::setup(Kind::Light, &ranks, "QQQ");
    rooks.black_men = BlackMen::OnlyBlockAndAttack;
    assert_eq!(solve(rooks, Quantity::Most, Piece::Rook), Ok(Some(95)));
    let mut bishops = picture::plain(Kind::Dominating, 8, 8, "B4").setup();
    bishops.independence = Independence::Required;
    assert_eq!(solve(bishops, Quantity::Fewest, Piece::King), Ok(Some(4)));
    let ranks = "......../......../......../....@.../......../....@.../......../........";
    let mut crowded = picture::setup(Kind::Dominating, ranks, "RRRRRRRRRKKKKKK");
    crowded.independence = Independence::Required;
    let limit = budget(1).with_allowance(100_000_000);
    let count = engine(&crowded.valid()).count(Part::WHOLE, &limit);
    assert_eq!(count, Ok(BigUint::ZERO));
}
