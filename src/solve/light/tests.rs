//! Each engine against the textbook search, against the others, and against published counts.

use std::ops::ControlFlow;

use fastrand::Rng;
use num_bigint::BigUint;

use super::census::Census;
use super::samples::{CROWDED, Effects, Recipe, light};
use super::{Islands, Lines, Search, Sweep, WithSearch, engine};
use crate::chess::{Grid, Piece, Size, Square};
use crate::puzzle::{Kind, Mark, Puzzle, Setup, Solution, picture};
use crate::solve::testing::{assert_agrees, budget, listed};
use crate::solve::{Budget, Engine, Memory, Order, Part, Stop};

fn full(width: usize, height: usize, army: &[(&str, usize)]) -> Puzzle {
    let letters = army.iter().map(|(letters, times)| letters.repeat(*times));
    picture::plain(Kind::Light, width, height, &letters.collect::<String>())
}

fn count(engine: &dyn Engine) -> BigUint {
    engine.count(Part::WHOLE, &budget(2)).unwrap()
}

fn fundamental(engine: &dyn Engine) -> BigUint {
    engine.fundamental(&budget(2)).unwrap()
}

#[test]
fn the_search_is_exact_on_crowded_boards() {
    let mut effects = Effects::default();
    for puzzle in CROWDED.samples(1, 400) {
        let solutions = assert_agrees(&Search::new(light(&puzzle)), &puzzle);
        effects.record(light(&puzzle), solutions.iter().map(Solution::men));
    }
    effects.assert_each_seen(20);
}

#[test]
fn symmetric_tasks_stand_for_their_images() {
    let mut effects = Effects::default();
    let mut solved_by_symmetries = [0; 9];
    let recipe = Recipe {
        is_symmetric: true,
        most_targets: 7,
        ..CROWDED
    };
    for puzzle in recipe.samples(2, 400) {
        let solutions = assert_agrees(&Search::always_split(light(&puzzle)), &puzzle);
        if puzzle.symmetries().len() > 1 {
            effects.record(light(&puzzle), solutions.iter().map(Solution::men));
        }
        solved_by_symmetries[puzzle.symmetries().len()] += usize::from(!solutions.is_empty());
    }
    effects.assert_each_seen(5);
    let is_tried = |symmetries: usize| solved_by_symmetries[symmetries] >= 20;
    assert!(
        [2, 4, 8].into_iter().all(is_tried),
        "{solved_by_symmetries:?}"
    );
}

#[test]
fn whole_orbits_can_be_filled() {
    for letters in ["KKKKKKKKKKKKKK", "NNNNNNNNNNNNR", "BBBBBBBBBBBBBQ"] {
        let puzzle = picture::plain(Kind::Light, 4, 4, letters);
        assert_agrees(&Search::always_split(light(&puzzle)), &puzzle);
    }
}

#[test]
fn the_sweep_is_exact_with_any_strips() {
    let mut random = Rng::with_seed(3);
    let (mut swept, mut solved) = (0, 0);
    for round in 0..500 {
        let recipe = Recipe {
            sides: 1..=6,
            pieces: ["K", "N", "KN", "KKNP"][round % 4],
            drawn: "KNPknp",
            most_men: 8,
            most_targets: 12,
            is_symmetric: round % 3 == 0,
            ..CROWDED
        };
        let puzzle = recipe.draw(&mut random);
        if let Some(sweep) = Sweep::new(light(&puzzle)) {
            let sweep = sweep.with_narrow_lanes(random.usize(1..4));
            swept += 1;
            solved += usize::from(!assert_agrees(&sweep, &puzzle).is_empty());
        }
    }
    assert!(solved >= 150 && swept - solved >= 10, "{solved} of {swept}");
}

#[test]
fn the_sweep_and_the_search_agree_on_larger_boards() {
    let puzzles = [
        full(6, 6, &[("K", 8)]),
        full(7, 7, &[("N", 10)]),
        full(7, 4, &[("N", 9)]),
        full(5, 5, &[("K", 3), ("N", 2), ("P", 2)]),
        full(66, 1, &[("K", 34)]),
    ];
    for puzzle in &puzzles {
        let (sweep, search) = (
            Sweep::new(light(puzzle)).unwrap(),
            Search::new(light(puzzle)),
        );
        assert_eq!(count(&sweep), count(&search), "{puzzle:?}");
        assert_eq!(fundamental(&sweep), fundamental(&search), "{puzzle:?}");
    }
}

#[test]
fn the_lines_and_the_search_agree_on_staircases() {
    let mut random = Rng::with_seed(4);
    let mut solved = 0;
    for round in 0..150 {
        let side = random.usize(1..=5);
        let mut heights: Vec<_> = (0..5).map(|_| random.u8(..=5)).collect();
        heights[0] = heights[0].max(1);
        let piece = [Piece::Rook, Piece::Rook, Piece::Bishop][round % 3];
        let mark = |square: Square| match piece {
            Piece::Rook if square.rank >= heights[usize::from(square.file)] => Mark::Empty,
            _ => Mark::Target,
        };
        let marks = Grid::from_fn(Size::new(side, side).unwrap(), mark);
        let pieces = vec![piece; random.usize(1..=8)];
        let puzzle = Setup::new(Kind::Light, marks, pieces).validate().unwrap();
        let (lines, search) = (
            Lines::new(light(&puzzle)).unwrap(),
            Search::new(light(&puzzle)),
        );
        let lines = WithSearch::new(lines, light(&puzzle));
        let expected = count(&search);
        assert_eq!(count(&lines), expected, "{puzzle:?}");
        assert_eq!(fundamental(&lines), fundamental(&search), "{puzzle:?}");
        solved += usize::from(expected > BigUint::ZERO);
    }
    assert!(solved >= 50, "{solved}");
}

#[test]
fn the_lines_take_only_staircases() {
    let two_groups = picture::puzzle(Kind::Light, "##../#.../..##/..##", "RRRRR");
    let lines = Lines::new(light(&two_groups)).unwrap();
    let solutions = assert_agrees(&WithSearch::new(lines, light(&two_groups)), &two_groups);
    assert!(!solutions.is_empty());
    for (picture, letters) in [("##./.##", "RRR"), ("#R#/###", "RRR"), ("##/##", "RRB")] {
        assert!(Lines::new(light(&picture::puzzle(Kind::Light, picture, letters))).is_none());
    }
}

#[test]
fn islands_multiply_out() {
    let mut random = Rng::with_seed(5);
    let mut solved = 0;
    for round in 0..300 {
        let recipe = Recipe {
            sides: 2..=7,
            pieces: ["B", "B", "R", "Q"][round % 4],
            drawn: "",
            most_men: 8,
            most_targets: 12,
            is_symmetric: round % 3 == 0,
            ..CROWDED
        };
        let puzzle = recipe.draw(&mut random);
        if let Some(islands) = Islands::new(light(&puzzle)) {
            let engine = WithSearch::new(islands, light(&puzzle));
            solved += usize::from(!assert_agrees(&engine, &puzzle).is_empty());
        }
    }
    assert!(solved >= 40, "{solved}");

    let oblong = full(8, 6, &[("B", 11)]);
    let total = Islands::new(light(&oblong)).unwrap().total(&budget(2));
    assert_eq!(total, Ok(count(&Search::new(light(&oblong)))));
}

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
        let puzzle = full(side, side, &[(letter, men)]);
        assert_eq!(count(&*engine(light(&puzzle))).to_string(), expected);
    }
}

#[test]
fn the_eight_pieces_light_the_board_in_twenty_ways() {
    let puzzle = full(8, 8, &[("KQRRBBNN", 1)]);
    let engine = engine(light(&puzzle));
    let mut solutions = listed(&*engine, &puzzle, Order::Promised, 2);
    assert!(
        solutions
            .iter()
            .all(|it| puzzle.faults(it.men()).is_empty())
    );
    solutions.sort();
    solutions.dedup();
    assert_eq!(solutions.len(), 20);
    assert_eq!(fundamental(&*engine), 3u8.into());
}

#[test]
fn counts_pass_128_bits() {
    // The drawn rook lights the whole rank, and the other rooks carry his light on.
    let rank = picture::puzzle(
        Kind::Light,
        &format!("R{}", "#".repeat(127)),
        &"QR".repeat(40),
    );
    let factorial = |of: u32| (1..=of).product::<BigUint>();
    let expected = factorial(127) / (factorial(40) * factorial(40) * factorial(47));
    assert_eq!(count(&Search::new(light(&rank))), expected);

    // Each of 60 separate squares of four is lit by any 2, 3 or 4 kings.
    let mark = |square: Square| match square.file % 3 < 2 && square.rank % 3 < 2 {
        true => Mark::Target,
        false => Mark::Empty,
    };
    let marks = Grid::from_fn(Size::new(30, 18).unwrap(), mark);
    let blocks = Setup::new(Kind::Light, marks, vec![Piece::King; 121]);
    let blocks = blocks.validate().unwrap();
    let expected = BigUint::from(6u8).pow(59) * 4u8 * 60u8;
    assert_eq!(count(&Sweep::new(light(&blocks)).unwrap()), expected);
}

#[test]
fn generous_armies_light_large_boards() {
    let puzzles = [
        full(128, 128, &[("Q", 120)]),
        full(70, 70, &[("K", 1500)]),
        full(50, 50, &[("N", 800)]),
        full(40, 40, &[("KQRBNP", 60)]),
        full(24, 24, &[("N", 150)]),
        full(21, 21, &[("R", 21)]),
    ];
    for puzzle in &puzzles {
        let mut found = Vec::new();
        let limit = budget(1).with_allowance(200_000_000);
        let listing = engine(light(puzzle)).list(Order::Quickest, &limit, &mut |men| {
            assert_eq!(puzzle.faults(men), []);
            found.push(Solution::new(puzzle, men));
            match found.len() {
                6 => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        found.sort();
        found.dedup();
        assert_eq!((listing, found.len()), (Ok(()), 6), "{}", puzzle.size());
    }
}

#[test]
fn every_engine_heeds_its_limits() {
    let puzzles = [
        full(128, 128, &[("Q", 60)]),
        full(20, 20, &[("KQRBN", 4)]),
        full(30, 30, &[("K", 170)]),
        full(128, 128, &[("B", 300)]),
    ];
    for puzzle in &puzzles {
        let engine = engine(light(puzzle));
        let brief = budget(1).with_allowance(1_000_000);
        assert_eq!(engine.count(Part::WHOLE, &brief), Err(Stop::Allowance));
        let cramped = Budget::new(1.try_into().unwrap(), Memory::new(20_000));
        assert_eq!(engine.count(Part::WHOLE, &cramped), Err(Stop::MemoryLimit));
    }
}
