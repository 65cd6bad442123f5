//! Each engine against the textbook search and against the others.

mod any_man;
mod large;

use fastrand::Rng;
use num_bigint::BigUint;

use super::samples::{CROWDED, Effects, Recipe, engine, light, problem};
use super::search::Search;
use super::{Covering, Lines, Method};
use crate::chess::{Grid, Piece, Size, Square};
use crate::puzzle::{Kind, Mark, Puzzle, Setup, Solution, picture};
use crate::solve::testing::{assert_agrees, assert_obey_the_rules, budget, listed};
use crate::solve::{Engine, Order, Part};

fn full(width: usize, height: usize, army: &str) -> Puzzle {
    picture::plain(Kind::Light, width, height, army)
}

fn by(method: Method, puzzle: &Puzzle) -> Covering<'_> {
    let problem = problem(puzzle);
    Covering { problem, method }
}

fn count(engine: &dyn Engine) -> BigUint {
    engine.count(Part::WHOLE, &budget(2)).unwrap()
}

fn fundamental(engine: &dyn Engine) -> BigUint {
    engine.fundamental(&budget(2)).unwrap()
}

/// Enough men for the methods of large armies. A third of the puzzles are symmetric.
fn large_army(pieces: &'static str, drawn: &'static str, random: &mut Rng) -> Puzzle {
    let recipe = Recipe {
        sides: 1..=7,
        pieces,
        drawn,
        most_men: 8,
        most_targets: 12,
        is_symmetric: random.u8(..3) == 0,
        ..CROWDED
    };
    recipe.draw(random)
}

#[test]
fn the_search_is_exact_on_crowded_boards() {
    let mut effects = Effects::default();
    for puzzle in CROWDED.samples(1, 400) {
        let solutions = assert_agrees(&*engine(&puzzle), &puzzle);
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
        let solutions = assert_agrees(&Search::always_split(&problem(&puzzle)), &puzzle);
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
fn the_search_is_exact_on_single_ranks_and_files() {
    let mut random = Rng::with_seed(6);
    let mut solved = 0;
    for round in 0..200 {
        let length = random.usize(1..=12);
        let mut mark = |_| {
            random
                .choice(b"######..rRqkKn")
                .map(|&it| char::from(it).to_string())
        };
        let marks: Vec<_> = (0..length).filter_map(&mut mark).collect();
        let letters = ["R", "RR", "QK", "KKK", "RKN", "QRBP"][round % 6];
        let puzzle = picture::puzzle(Kind::Light, &marks.join(["", "/"][round / 100]), letters);
        solved += usize::from(!assert_agrees(&*engine(&puzzle), &puzzle).is_empty());
    }
    assert!(solved >= 40, "{solved}");
}

#[test]
fn the_search_is_exact_at_every_width_of_set() {
    for (side, drawn) in [(10, 62), (14, 126), (19, 254), (36, 1022)] {
        let recipe = Recipe {
            sides: side..=side,
            drawn_men: drawn..=drawn,
            most_men: 3,
            most_placements: 300.0,
            ..CROWDED
        };
        let mut random = Rng::with_seed(7);
        let mut solved = 0;
        for _ in 0..8 {
            let puzzle = recipe.draw(&mut random);
            let is_wide = light(&puzzle).targets().len() > 2;
            let solutions = assert_agrees(&*engine(&puzzle), &puzzle);
            solved += usize::from(is_wide && !solutions.is_empty());
        }
        assert!(solved >= 4, "{solved} at {side}");
    }
    for (width, letters) in [(33, "QR"), (65, "QQ")] {
        let puzzle = full(width, 2, letters);
        assert!(!assert_agrees(&*engine(&puzzle), &puzzle).is_empty());
    }
}

#[test]
fn taking_turns_repeats_and_loses_nothing() {
    for puzzle in [full(7, 7, "RRBBNNKK"), full(11, 11, "K21")] {
        let engine = engine(&puzzle);
        let mut solutions = listed(&*engine, &puzzle, Order::Promised, 1);
        assert_eq!(listed(&*engine, &puzzle, Order::Promised, 3), solutions);
        assert_obey_the_rules(&solutions, &puzzle);
        assert_eq!(count(&*engine), solutions.len().into());
        solutions.sort();
        assert!(solutions.len() > 100 && solutions.is_sorted_by(|one, next| one < next));
    }
}

#[test]
fn whole_orbits_can_be_filled() {
    for letters in ["KKKKKKKKKKKKKK", "NNNNNNNNNNNNR", "BBBBBBBBBBBBBQ"] {
        let puzzle = picture::plain(Kind::Light, 4, 4, letters);
        assert_agrees(&Search::always_split(&problem(&puzzle)), &puzzle);
    }
}

#[test]
fn the_sweep_is_exact_among_drawn_men() {
    let mut random = Rng::with_seed(3);
    let (mut swept, mut solved) = (0, 0);
    for round in 0..500 {
        let pieces = ["K", "N", "KN", "KKNP"][round % 4];
        let puzzle = large_army(pieces, "KNPknp", &mut random);
        if problem(&puzzle).has_fixed_light() {
            let sweep = by(Method::Sweep, &puzzle);
            swept += 1;
            solved += usize::from(!assert_agrees(&sweep, &puzzle).is_empty());
        }
    }
    assert!(solved >= 150 && swept - solved >= 10, "{solved} of {swept}");
}

#[test]
fn the_sweep_and_the_search_agree_on_larger_boards() {
    let puzzles = [
        full(6, 6, "K8"),
        full(7, 7, "N10"),
        full(7, 4, "N9"),
        full(5, 5, "K3 N2 P2"),
        full(66, 1, "K34"),
    ];
    for puzzle in &puzzles {
        let (sweep, search) = (by(Method::Sweep, puzzle), by(Method::Search, puzzle));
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
        let puzzle = Setup::new(Kind::Light, marks, pieces).valid();
        let lines = Method::Lines(Lines::new(&problem(&puzzle)).unwrap());
        let (lines, search) = (by(lines, &puzzle), by(Method::Search, &puzzle));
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
    let lines = Lines::new(&problem(&two_groups)).unwrap();
    let solutions = assert_agrees(&by(Method::Lines(lines), &two_groups), &two_groups);
    assert!(!solutions.is_empty());
    for (picture, letters) in [("##./.##", "RRR"), ("#R#/###", "RRR"), ("##/##", "RRB")] {
        assert!(Lines::new(&problem(&picture::puzzle(Kind::Light, picture, letters))).is_none());
    }
}
