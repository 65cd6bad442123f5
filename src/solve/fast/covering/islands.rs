//! Counts an army of like riders on targets that fall apart into islands.
//!
//! Targets that share no line of the piece have nothing to do with each other, as the two colours do
//! not for bishops. Each island is a puzzle of its own, counted for every number of men that the others
//! can spare, and the counts are multiplied out.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Covering;
use super::problem::Problem;
use super::union_find::UnionFind;
use crate::chess::{Grid, Piece, Square};
use crate::solve::{Budget, Engine, Part, Stop};

pub(super) struct Islands {
    piece: Piece,
    islands: Vec<Vec<Square>>,
}

impl Islands {
    pub(super) fn new(problem: &Problem<'_>) -> Option<Self> {
        let (piece, targets) = (problem.sole_kind()?, &problem.targets);
        let movement = problem.movement(piece.white());
        if movement.is_leaper() {
            // The stages of the sweep do as much for leapers.
            return None;
        }
        let mut numbers = Grid::filled(problem.size(), None);
        for (number, &target) in targets.iter().enumerate() {
            numbers[target] = Some(number);
        }
        let mut groups = UnionFind::new(targets.len());
        for (number, &target) in targets.iter().enumerate() {
            let lines =
                (problem.geometry()).attacks(movement, target, |square| numbers[square].is_some());
            for neighbour in lines.filter_map(|square| numbers[square]) {
                groups.join(number, neighbour);
            }
        }
        let islands = groups.sort(targets.clone());
        (islands.len() > 1).then_some(Self { piece, islands })
    }

    pub(super) fn total(&self, problem: &Problem<'_>, budget: &Budget) -> Result<BigUint, Stop> {
        let count = |island: &[Square], men: usize| {
            budget.spend_on_setup(problem.size().area() * 2)?;
            Covering::new(problem.on_island(island, self.piece, men)).count(Part::WHOLE, budget)
        };
        // Every island gets one more man in turn until it is lit, so none is asked for more than its due.
        let mut fewest = vec![(0, BigUint::ZERO); self.islands.len()];
        let mut spare = problem.men();
        while fewest.iter().any(|(_, ways)| ways.is_zero()) {
            for (island, (men, ways)) in self.islands.iter().zip(&mut fewest) {
                if ways.is_zero() {
                    if spare == 0 || *men == island.len() {
                        return Ok(BigUint::ZERO);
                    }
                    (*men, spare) = (*men + 1, spare - 1);
                    *ways = count(island, *men)?;
                }
            }
        }

        let mut meter = budget.meter();
        let mut by_spare_men = vec![BigUint::from(1u8)];
        for (island, (men, mut ways)) in self.islands.iter().zip(fewest) {
            let most = spare.min(island.len() - men);
            let mut next = vec![BigUint::ZERO; 1 + spare.min(by_spare_men.len() - 1 + most)];
            for extra in 0..=most {
                if extra > 0 {
                    ways = count(island, men + extra)?;
                }
                for (sum, others) in next[extra..].iter_mut().zip(&by_spare_men) {
                    meter.tick(4 + others.bits() as usize / 64)?;
                    *sum += others * &ways;
                }
            }
            by_spare_men = next;
        }
        Ok(by_spare_men.into_iter().nth(spare).unwrap_or_default())
    }
}
