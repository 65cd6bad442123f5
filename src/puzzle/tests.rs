//! The rules, on which every other check rests, held against positions worked out by hand.

use std::num::NonZeroU8;

use super::picture::{men, puzzle, setup};
use super::*;
use crate::chess::{Surface, Symmetry};

fn faults(puzzle: &Puzzle, placed: &str) -> Vec<String> {
    let faults = puzzle.faults(&men(placed)).into_iter();
    faults
        .map(|fault| fault.describe(puzzle, &men(placed)))
        .collect()
}

fn changed(mut setup: Setup, change: impl FnOnce(&mut Setup)) -> Puzzle {
    change(&mut setup);
    setup.valid()
}

const NONE: [&str; 0] = [];

#[test]
fn a_misplaced_man_hides_other_faults() {
    let board = puzzle(Kind::NonAttacking, "x@K.", "RR");
    assert_eq!(faults(&board, "Ra1 Rb1"), ["a1 is a hole", "b1 is a wall"]);
    assert_eq!(
        faults(&board, "Rc1 Re1"),
        ["c1 already has a man on it", "e1 is off the board"]
    );
    assert_eq!(faults(&board, "Rd1"), ["the puzzle places 2 rooks, not 1"]);
    let light = puzzle(Kind::Light, ".#", "K");
    assert_eq!(faults(&light, "Ka1"), ["a1 is not a target"]);
}

#[test]
fn an_attack_passes_a_hole_but_not_a_wall() {
    let attack = ["the rook on a1 attacks the rook on c1"];
    let rooks = |picture| setup(Kind::NonAttacking, picture, "RR");
    assert_eq!(faults(&changed(rooks(".x."), |_| ()), "Ra1 Rc1"), attack);
    assert_eq!(faults(&changed(rooks(".@."), |_| ()), "Ra1 Rc1"), NONE);
    let ring = changed(rooks(".@."), |setup| setup.surface = Surface::Cylinder);
    assert_eq!(faults(&ring, "Ra1 Rc1"), attack);
}

#[test]
fn an_attack_by_two_ways_is_listed_once() {
    let rooks = setup(Kind::NonAttacking, "....", "RR");
    let ring = changed(rooks, |setup| setup.surface = Surface::Torus);
    assert_eq!(faults(&ring, "Ra1 Rc1").len(), 1);
}

#[test]
fn light_needs_another_man_and_an_enemy_switches_it_off() {
    let rank = puzzle(Kind::Light, "###", "R");
    assert_eq!(faults(&rank, "Ra1"), ["the target a1 stays dark"]);
    assert_eq!(faults(&puzzle(Kind::Light, "###", "RR"), "Ra1 Rc1"), NONE);
    let facing = puzzle(Kind::Light, "R#r", "");
    assert_eq!(faults(&facing, ""), ["the target b1 stays dark"]);
    let pawns = puzzle(Kind::Light, "p#/##/P.", "");
    assert_eq!(faults(&pawns, "").len(), 2);
}

#[test]
fn a_dominating_man_guards_his_own_square_and_blocks_a_line() {
    assert_eq!(faults(&puzzle(Kind::Dominating, "...", "R"), "Ra1"), NONE);
    let blocked = puzzle(Kind::Dominating, ".N.", "R");
    assert_eq!(
        faults(&blocked, "Ra1"),
        ["c1 is neither occupied nor attacked"]
    );
    assert_eq!(faults(&puzzle(Kind::Dominating, "#x.@.", "R"), "Rc1"), NONE);
    let rooks = setup(Kind::Dominating, "...", "RR");
    let independent = changed(rooks, |setup| setup.independence = Independence::Required);
    assert_eq!(faults(&independent, "Ra1 Rc1").len(), 1);
}

#[test]
fn stars_may_share_a_line_up_to_their_number() {
    let ranks = "aaaaaaaa/bbbbbbbb/cccccccc/dddddddd/eeeeeeee/ffffffff/gggggggg/hhhhhhhh";
    let two = changed(setup(Kind::Regions, ranks, ""), |setup| {
        setup.stars = NonZeroU8::new(2).unwrap();
    });
    let first_seven = "Qb1 Qd1 Qf2 Qh2 Qb3 Qd3 Qf4 Qh4 Qa5 Qc5 Qe6 Qg6 Qa7 Qc7";
    assert_eq!(faults(&two, &format!("{first_seven} Qe8 Qg8")), NONE);
    assert_eq!(
        faults(&two, &format!("{first_seven} Qe8 Qf8")),
        [
            "the stars on e8 and f8 touch",
            "file f has 3 stars, which is too many"
        ]
    );
}

#[test]
fn a_symmetry_keeps_walls_moves_and_the_files_of_a_cylinder() {
    let square = |letters| setup(Kind::NonAttacking, "../..", letters);
    let count = |puzzle: Puzzle| puzzle.symmetries().len();
    assert_eq!(
        count(changed(square("K"), |setup| setup.surface = Surface::Torus)),
        8
    );
    assert_eq!(
        count(changed(square("K"), |setup| setup.surface = Surface::Cylinder)),
        4
    );
    assert_eq!(count(puzzle(Kind::Light, "##/##", "P")), 2);
    let walled = puzzle(Kind::NonAttacking, "../@.", "K");
    assert_eq!(
        walled.symmetries(),
        [Symmetry::Identity, Symmetry::Transpose]
    );
    let semiqueens = changed(square("K"), |setup| {
        setup.open = Some(Open::white(Quantity::Any, Piece::Semiqueen));
    });
    assert_eq!(count(semiqueens.with_placed(0)), 4);
}

#[test]
fn a_shape_forgets_only_what_does_not_matter() {
    let shape = |picture, letters| puzzle(Kind::NonAttacking, picture, letters).shape();
    assert_eq!(shape("x../...", "KN"), shape("../../.x", "NK"));
    assert_eq!(shape(".../...", "K"), shape("../../..", "K"));
    assert_ne!(shape("x../...", "K"), shape("@../...", "K"));
    assert_ne!(shape("x../...", "S"), shape("..x/...", "S"));
    let on_cylinder = |picture| {
        let kings = setup(Kind::NonAttacking, picture, "K");
        changed(kings, |setup| setup.surface = Surface::Cylinder).shape()
    };
    assert_ne!(on_cylinder(".../..."), on_cylinder("../../.."));
}

#[test]
fn a_setup_that_cannot_be_meant_has_a_flaw() {
    let flaws = |mut setup: Setup, change: fn(&mut Setup)| {
        change(&mut setup);
        setup.validate().unwrap_err()
    };
    let pawn = setup(Kind::Dominating, "..", "P");
    assert_eq!(flaws(pawn, |_| ()), [Flaw::PawnInPieces(Kind::Dominating)]);
    let torus = flaws(setup(Kind::Regions, "a", ""), |setup| {
        setup.surface = Surface::Torus
    });
    assert_eq!(torus, [Flaw::CurvedRegions(Surface::Torus)]);
    let stranger = flaws(setup(Kind::Light, "#", ""), |setup| {
        setup.men.push(Piece::Custom1.white())
    });
    assert_eq!(stranger, [Flaw::UndefinedMan]);
}

#[test]
fn a_puzzle_gives_back_its_setup() {
    let same = |puzzle: Puzzle| assert_eq!(puzzle.setup().valid(), puzzle);
    for kind in [Kind::NonAttacking, Kind::Light, Kind::Dominating] {
        arbitrary::for_all(50, arbitrary::fixed(kind, 5, 4), same);
        arbitrary::for_all(20, arbitrary::open(kind), same);
    }
    arbitrary::for_all(10, arbitrary::regions(5, 1), same);
}
