mod checker;

use std::collections::BTreeSet;

use super::*;
use crate::chess::Piece;
use crate::puzzle::arbitrary::{self, for_all};
use crate::puzzle::picture::{men, puzzle, setup};
use crate::puzzle::{Kind, Open, Quantity};
use crate::solve::{Budget, Solver, testing};
use checker::{Facts, follows};

fn budget() -> Budget {
    testing::budget(1)
}

/// Also holds the rating against the explanation.
fn explained(puzzle: &Puzzle) -> Explanation {
    let solver = Solver::auto(puzzle);
    let explanation = explain(puzzle, &solver, &budget()).unwrap().unwrap();
    let rating = rating(puzzle, &solver, &budget()).unwrap().unwrap();
    assert_eq!(rating.grade, explanation.grade);
    explanation
}

fn hint_for(puzzle: &Puzzle, facts: &Facts) -> Option<Step> {
    hint(puzzle, &facts.men, &facts.excluded, &budget()).unwrap()
}

fn star_battle(stars: u8, picture: &str) -> Puzzle {
    let mut setup = setup(Kind::Regions, picture, "");
    setup.stars = stars.try_into().unwrap();
    setup.valid()
}

/// Follows the hints to their end, checks each, and holds the end against the solver.
fn assert_hints_are_sound(puzzle: &Puzzle) {
    let mut facts = Facts::default();
    let solutions = Solver::auto(puzzle).first(2, &budget()).unwrap().len();
    while let Some(step) = hint_for(puzzle, &facts) {
        assert!(follows(puzzle, &facts, &step), "{step:#?}");
        if step.place.is_empty() && step.exclude.is_empty() {
            return assert_eq!(solutions, 0);
        }
        facts.learn(&step);
    }
    assert_eq!(puzzle.is_solved_by(&facts.men), solutions == 1);
}

#[test]
fn each_step_follows_for_any_men_on_any_board() {
    for_all(300, arbitrary::fixed(Kind::Light, 4, 3), |puzzle| {
        assert_hints_are_sound(&puzzle)
    });
}

#[test]
fn each_step_follows_among_scattered_regions() {
    for (cases, side, stars) in [(10, 3, 1), (60, 5, 1), (20, 6, 1), (2, 8, 2)] {
        for_all(cases, arbitrary::regions(side, stars), |puzzle| {
            assert_hints_are_sound(&puzzle)
        });
    }
}

#[test]
fn explanations_reach_the_solution_by_every_technique() {
    let light = |picture, pieces| puzzle(Kind::Light, picture, pieces);
    let mut techniques = BTreeSet::new();
    for (puzzle, expected) in [
        (star_battle(1, "AABBB/AACBB/AACDB/ADDDB/EEEDD"), Grade::Easy),
        (
            star_battle(1, "AAABC/ADABC/ADDCC/DDDCC/EEDDC"),
            Grade::Medium,
        ),
        (
            light(".#..../.#..../.#..#./######/.#..#./....#.", "RR"),
            Grade::Medium,
        ),
        (light("..##.../######./..##..b", "RNP"), Grade::Medium),
        (
            light("r..../...../###.b/###../###../###..", "PPPK"),
            Grade::Medium,
        ),
        (
            light(
                "....#.../#...#.../.####.../..######/..####../######../b.#..#../..#...#.",
                "KQR",
            ),
            Grade::Hard,
        ),
        (
            star_battle(
                2,
                "AAABCCCCC/AABBCCCCC/AABBBDDDD/AEBBBDDDD/EEBBBFFFF/EEGBBGGGF/EEGGGGGGF/EHHHHHHHH/EHHHIIIII",
            ),
            Grade::Hard,
        ),
    ] {
        let explanation = explained(&puzzle);
        assert_eq!(explanation.grade, expected, "{explanation:#?}");
        let mut facts = Facts::default();
        for step in &explanation.steps {
            assert!(follows(&puzzle, &facts, step), "{step:#?}");
            assert!(step.chain.len() <= reasoner::SHORT + 2);
            techniques.extend(step.chain.iter().chain([step]).map(|step| step.technique));
            facts.learn(step);
        }
        assert_eq!(puzzle.faults(&facts.men), []);
    }
    assert_eq!(
        Vec::from_iter(techniques.into_iter().map(|technique| technique.name)).join(" "),
        "confined crowding last-man last-squares man target apart band count pair remainder share squeeze leftover what-if"
    );
}

#[test]
fn the_number_of_an_open_army_is_a_guess() {
    let mut setup = setup(Kind::Light, ".#..../.#..../.#..#./######/.#..#./....#.", "");
    let (quantity, piece) = (Quantity::Fewest, Piece::Rook);
    setup.open = Some(Open::white(quantity, piece));
    let Explanation { grade, steps } = explained(&setup.valid());
    assert!(steps[0].sentence.contains("2 rooks"), "{steps:?}");
    let placed = Vec::from_iter(steps.into_iter().flat_map(|step| step.place));
    assert_eq!(placed, men("Rb3 Re3"));
    assert_eq!(grade, Grade::Expert);
}

#[test]
fn the_checker_refuses_a_step_that_is_true_but_does_not_follow() {
    let puzzle = star_battle(1, "AAABC/ADABC/ADDCC/DDDCC/EEDDC");
    let first = explained(&puzzle).steps.remove(0);
    let leap = Step {
        place: men("Qa4"),
        exclude: Vec::new(),
        ..first
    };
    assert!(!follows(&puzzle, &Facts::default(), &leap));
}

#[test]
fn a_hint_starts_from_what_the_player_has_done() {
    let puzzle = star_battle(1, "AABBB/AACBB/AACDB/ADDDB/EEEDD");
    let after = |placed| {
        let facts = Facts {
            men: men(placed),
            excluded: Vec::new(),
        };
        hint_for(&puzzle, &facts)
    };
    assert!(
        matches!(after("Qa3"), Some(step) if step.technique == Technique::MAN && step.exclude.contains(&men("Qb2")[0]))
    );
    assert_eq!(after("Qa3 Qe5 Qc4 Qd2 Qb1"), None);
}
