use super::*;
use crate::chess::{Piece, Size};
use crate::puzzle::rules::{Amount, Lines};
use crate::puzzle::{Kind, Rule, Setup, Solution, arbitrary};
use crate::solve::testing::{budget, listed, shares};
use crate::solve::{Method, Solver};

/// With rounds of one state, which a small puzzle would not otherwise reach.
fn agrees<B: Bits>(puzzle: &Puzzle, expected: &[Solution]) {
    let Some(model) = Model::<B>::new(puzzle) else {
        return;
    };
    let (mut forest, mut found) = (Forest::new(&model), Vec::new());
    while !forest.is_done() {
        let mut keep = |men: &[_]| {
            found.push(Solution::new(puzzle, men));
            Ok(())
        };
        forest.advance(5, 1, &budget(1), Some(&mut keep)).unwrap();
    }
    found.sort();
    assert_eq!(found, expected, "{puzzle:?}");
    assert_eq!(forest.solutions, expected.len() as u128, "{puzzle:?}");
}

#[test]
fn bit_boards_of_each_width_agree_when_the_tree_is_split_finely() {
    arbitrary::for_all(1500, arbitrary::ruled(5, 3), |puzzle| {
        let puzzle = puzzle.with_placed(2);
        let reference = Solver::new(&puzzle, Method::Backtrack).unwrap();
        let mut expected = listed(reference.engine(), &puzzle, Order::Promised, 1);
        expected.sort();
        match expected.len() % 3 {
            0 => agrees::<u64>(&puzzle, &expected),
            1 => agrees::<u128>(&puzzle, &expected),
            _ => agrees::<ethnum::U256>(&puzzle, &expected),
        }
    });
}

/// The counts are OEIS A000755 and A000769.
#[test]
fn a_long_search_has_shares_classes_and_one_order() {
    let mut setup = Setup::plain(
        Kind::Custom,
        Size::new(9, 9).unwrap(),
        vec![Piece::Rook; 18],
    );
    let amount = Amount::AtMost(2);
    setup.rules = vec![Rule {
        amount,
        ..Rule::holding(Lines::Straight, 2)
    }];
    let puzzle = setup.valid();
    let (engine, model) = (engine(&puzzle), Model::<u128>::new(&puzzle).unwrap());
    assert_eq!(engine.fundamental(&budget(2)), Ok(51u8.into()));
    let solutions = listed(&*engine, &puzzle, Order::Quickest, 1);
    assert_eq!(solutions.len(), 368);
    assert_eq!(solutions, listed(&*engine, &puzzle, Order::Quickest, 3));
    let shares = shares(3, |part| Forest::new(&model).count_share(part, &budget(2)));
    assert!(
        shares.iter().all(|share| *share > BigUint::ZERO),
        "{shares:?}"
    );
    assert_eq!(shares.into_iter().sum::<BigUint>(), 368u16.into());
}
