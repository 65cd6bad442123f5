//! The lit board and the local search against the rules.

use fastrand::Rng;

use super::{LitBoard, LocalSearch};
use crate::puzzle::arbitrary::{fixed, for_many};
use crate::puzzle::{Kind, Placed};
use crate::solve::Order;
use crate::solve::Stop;
use crate::solve::fast::covering::samples::{CROWDED, engine, light, problem};
use crate::solve::testing::{budget, listed};

#[test]
fn the_board_knows_the_dark_targets_as_men_come_and_go() {
    let mut random = Rng::with_seed(1);
    for puzzle in CROWDED.samples(6, 200) {
        let (board, problem) = (light(&puzzle), problem(&puzzle));
        let (mut lit, mut men) = (LitBoard::new(&problem), Vec::<Placed>::new());
        for &(square, man) in board.drawn() {
            lit.set(square, Some(man));
        }
        for _ in 0..20 {
            let Some(&square) = random.choice(board.targets()) else {
                break;
            };
            let piece = random.choice(board.pieces()).filter(|_| random.bool());
            men.retain(|man| man.square != square);
            men.extend(piece.map(|&piece| Placed::new(piece, square)));
            lit.set(square, piece.map(|piece| piece.white()));
            let mut dark = lit.faults().to_vec();
            dark.sort();
            assert_eq!(
                dark,
                board.dark_targets(&men).collect::<Vec<_>>(),
                "{men:?} in {puzzle:?}"
            );
            assert_eq!(lit.fault_weight(), dark.len() as u64);
        }
    }
}

#[test]
fn the_local_search_solves_most_puzzles_and_gives_only_solutions() {
    let (mut solvable, mut solved) = (0, 0);
    for puzzle in CROWDED
        .samples(7, 200)
        .filter(|it| !light(it).pieces().is_empty())
    {
        let mut found = 0;
        let (budget, problem) = (budget(1), problem(&puzzle));
        let mut local_search = LocalSearch::new(&problem, &mut budget.meter()).unwrap();
        let outcome = local_search.run(5000, &mut budget.meter(), &mut |men| {
            assert_eq!(puzzle.faults(men), [], "{men:?} in {puzzle:?}");
            found += 1;
            Ok(())
        });
        assert_eq!(outcome, Ok(()));
        solved += usize::from(found > 0);
        solvable += usize::from(!listed(&*engine(&puzzle), &puzzle, Order::Quickest, 1).is_empty());
    }
    assert!(
        solved >= 100 && solved * 4 >= solvable * 3,
        "{solved} of {solvable}"
    );
}

#[test]
fn any_men_on_any_board_give_only_solutions() {
    for kind in [Kind::Light, Kind::Dominating] {
        for_many(39, 400, fixed(kind, 5, 8), |puzzle| {
            let (budget, problem) = (budget(1), problem(&puzzle));
            (1..=problem.free.len()).contains(&problem.men()) && {
                let mut local_search = LocalSearch::new(&problem, &mut budget.meter()).unwrap();
                let outcome = local_search.run(2000, &mut budget.meter(), &mut |men| {
                    assert_eq!(puzzle.faults(men), []);
                    Err(Stop::Satisfied)
                });
                outcome == Err(Stop::Satisfied)
            }
        });
    }
}
