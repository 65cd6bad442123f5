//! The learning search against trying every assignment, and on problems with known answers.

use fastrand::Rng;
use num_bigint::BigUint;

use super::{Formula, Literal, Search, count_if_few, count_many};
use crate::solve::testing::{budget, cramped, shares, sum_of_shares};
use crate::solve::{Part, Stop};

/// Each of the `pigeons` has one of the `holes` to itself.
fn pigeonholes(pigeons: usize, holes: usize) -> Formula {
    let mut formula = Formula::default();
    let sits: Vec<_> = (0..pigeons * holes).map(|_| formula.variable()).collect();
    sits.chunks(holes).for_each(|own| formula.exactly(1, own));
    for hole in 0..holes {
        let rivals: Vec<_> = sits[hole..].iter().copied().step_by(holes).collect();
        formula.at_most(1, &rivals);
    }
    formula
}

#[test]
fn random_formulas_have_the_solutions_that_trying_everything_finds() {
    let mut rng = Rng::with_seed(1);
    let (mut unsolvable, mut loose) = (0, 0);
    for _ in 0..400 {
        let mut formula = Formula::default();
        let literals: Vec<_> = (0..rng.usize(1..=12)).map(|_| formula.variable()).collect();
        let mut expected: Vec<u32> = (0..1 << literals.len()).collect();
        for _ in 0..rng.usize(..3 * literals.len()) {
            let len = rng.usize(1..=9).max(rng.usize(1..=4));
            let mut rule = rng.choose_multiple(literals.iter().copied(), len);
            rule.iter_mut()
                .filter(|_| rng.bool())
                .for_each(|literal| *literal = !*literal);
            let most = rng.usize(rule.len() / 2..=rule.len());
            formula.at_most(most, &rule);
            expected.retain(|values| {
                let holds = |literal: &&Literal| {
                    (values >> literal.variable() & 1 == 1) == literals.contains(literal)
                };
                rule.iter().filter(holds).count() <= most
            });
        }
        let one = budget(1);
        let mut search = Search::new(&formula, &one).unwrap();
        let mut found = Vec::new();
        while search.next_solution(&mut one.meter()).unwrap() {
            let values = literals
                .iter()
                .rev()
                .map(|&literal| search.is_true(literal));
            found.push(values.fold(0, |all, value| all << 1 | u32::from(value)));
        }
        found.sort_unstable();
        assert_eq!(found, expected);
        let share = |part| count_many(&formula, part, &budget(2));
        assert_eq!(sum_of_shares(2, share), expected.len().into());
        unsolvable += usize::from(found.is_empty());
        loose += usize::from(found.len() > 50);
    }
    assert!(unsolvable > 20 && loose > 20, "{unsolvable}, {loose}");
}

/// Both take enough conflicts for restarts and forgetting. The queens are OEIS A000170.
#[test]
fn long_searches_are_exact() {
    assert_eq!(count_if_few(&pigeonholes(8, 7), &budget(1)), Ok(Some(0)));
    let mut queens = pigeonholes(10, 10);
    for diagonal in 0..19 {
        for file_of in [|along: usize| along, |along| 9 - along] {
            let squares = (0..100).filter(|square| file_of(square % 10) + square / 10 == diagonal);
            queens.at_most(1, &squares.map(Literal::of).collect::<Vec<_>>());
        }
    }
    assert_eq!(count_if_few(&queens, &budget(1)), Ok(Some(724)));
    assert_eq!(
        count_many(&queens, Part::WHOLE, &budget(3)),
        Ok(724u32.into())
    );
}

#[test]
fn many_solutions_are_shared_evenly() {
    let formula = pigeonholes(8, 8);
    assert_eq!(count_if_few(&formula, &budget(1)), Ok(None));
    let shares = shares(3, |part| count_many(&formula, part, &budget(2)));
    assert_eq!(shares.iter().sum::<BigUint>(), 40_320u32.into());
    assert!(shares.iter().all(|share| *share > 12_000u32.into()));
}

#[test]
fn limits_stop_a_search() {
    let formula = pigeonholes(30, 29);
    let brief = budget(1).with_allowance(200_000);
    assert_eq!(count_if_few(&formula, &brief), Err(Stop::Allowance));
    let cramped = cramped(300_000);
    assert_eq!(count_if_few(&formula, &cramped), Err(Stop::MemoryLimit));
}
