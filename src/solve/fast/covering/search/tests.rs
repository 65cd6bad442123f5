//! Each claim that the search makes about one position, against all the ways to complete it.

use fastrand::Rng;

use super::board::{Board, Choice};
use super::branch::{Brancher, Light};
use super::position::Position;
use super::reserve::Reserve;
use crate::chess::Symmetry;
use crate::puzzle::Puzzle;
use crate::solve::fast::covering::samples::{CROWDED, Recipe, light, problem};
use crate::solve::testing::budget;

/// How often each kind of claim was put to the test.
#[derive(Debug, Default)]
struct Claims {
    dead: usize,
    struck: usize,
    branched: usize,
}

fn choices<const W: usize>(reserve: &Reserve<W>) -> Vec<Choice> {
    let of_kind = |kind: usize| {
        reserve.allowed[kind]
            .iter()
            .map(move |it| Choice::new(kind, it))
    };
    reserve.kinds().flat_map(of_kind).collect()
}

fn completions<const W: usize>(mut reserve: Reserve<W>, board: &Board<'_, W>) -> Vec<Vec<Choice>> {
    let Some(kind) = reserve.kinds().next() else {
        return vec![Vec::new()];
    };
    let mut all = Vec::new();
    for choice in reserve.allowed[kind].iter().map(|it| Choice::new(kind, it)) {
        reserve.ban(choice);
        let mut rest = reserve;
        rest.take(choice, board);
        let add = |others: Vec<_>| [others, vec![choice]].concat();
        all.extend(completions(rest, board).into_iter().map(add));
    }
    all
}

fn test_a_position<const W: usize>(puzzle: &Puzzle, random: &mut Rng, claims: &mut Claims) {
    let budget = budget(1);
    let problem = problem(puzzle);
    let board = Board::<W>::new(&problem, &budget).unwrap();
    let dark = |choices: &[Choice]| {
        let man = |&choice: &Choice| board.placed(choice, Symmetry::Identity);
        let men: Vec<_> = choices.iter().map(man).collect();
        light(puzzle).dark_targets(&men).count() as u32
    };
    let (mut position, mut reserve) = (Position::new(&board), Reserve::whole_army(&board));
    for _ in 0..random.usize(..=puzzle.pieces().len()) {
        if let Some(choice) = random.choice(choices(&reserve)) {
            // A man who comes and goes must leave no trace.
            position.place(choice);
            position.lift();
            reserve.ban(choice);
        }
        if let Some(choice) = random.choice(choices(&reserve)).filter(|_| reserve.men > 1) {
            reserve.take(choice, &board);
            position.place(choice);
        }
        assert_eq!(position.dark().len(), dark(position.placed()));
    }

    let (mut brancher, mut kept) = (Brancher::new(&board), reserve);
    let verdict = brancher.examine(&position, &mut kept, &mut budget.meter());
    assert!(verdict == Ok(Light::Lacking) || position.dark().is_empty());
    let (branches, allowed) = (brancher.branches, choices(&kept));
    for completion in completions(reserve, &board) {
        let is_allowed = completion.iter().all(|choice| allowed.contains(choice));
        let is_branch = completion.iter().any(|choice| branches.contains(choice));
        if !(completion.is_empty() || is_allowed && is_branch) {
            let all = [position.placed(), &completion].concat();
            assert_ne!(dark(&all), 0, "{all:?} in {puzzle:?}");
        }
    }

    if branches.is_empty() {
        claims.dead += 1;
    } else {
        claims.branched += 1;
        claims.struck += usize::from(reserve.men > 1 && allowed != choices(&reserve));
    }
}

fn test_positions<const W: usize>(rounds: usize) {
    let mut random = Rng::with_seed(W as u64);
    let mut claims = Claims::default();
    let recipe = Recipe {
        sides: 2..=6,
        most_targets: 14,
        ..CROWDED
    };
    for puzzle in recipe.samples(random.u64(..), rounds) {
        for _ in 0..14 {
            test_a_position::<W>(&puzzle, &mut random, &mut claims);
        }
    }
    let bounds = claims.dead.min(claims.struck).min(claims.branched);
    assert!(bounds >= rounds / 10, "{claims:?}");
}

#[test]
fn no_claim_loses_or_invents_a_solution() {
    test_positions::<1>(1000);
}

#[test]
fn nor_does_any_without_tables() {
    test_positions::<256>(240);
}
