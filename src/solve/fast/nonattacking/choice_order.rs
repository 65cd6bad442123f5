//! Every choice of a kind and a square, numbered along a route.
//!
//! A choice order may be folded by a symmetry. A choice then puts a man on every square of an orbit, and the
//! solutions of the choice order are those of the puzzle that the symmetry leaves as they are.

use std::ops::Range;

use super::board::Board;
use crate::chess::{Grid, Square, Symmetry};
use crate::solve::common::bits;
use crate::solve::common::burnside::orbit;
use crate::solve::{Meter, Stop};

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub(super) squad: usize,
    pub(super) square: Square,
    /// The size of the orbit.
    pub(super) men: usize,
    /// Like choices with the same run all clash, so a solution has at most one of them.
    pub(super) run: usize,
    /// The most men of any choice of its run, up to this one.
    pub(super) run_men: usize,
}

/// Some squads, and the route on whose every square each of them has its turn.
pub(super) type Pass = (Range<usize>, Vec<Square>);

pub(super) struct ChoiceOrder<'a> {
    pub(super) board: &'a Board,
    pub(super) choices: Vec<Choice>,
    fold: Symmetry,
    /// For each squad, the choice that puts a man on each square.
    numbers: Vec<Grid<Option<u32>>>,
}

impl<'a> ChoiceOrder<'a> {
    pub(super) fn new(
        board: &'a Board,
        fold: Symmetry,
        passes: &[Pass],
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let size = board.size;
        let mut numbers = vec![Grid::filled(size, None); board.squads.len()];
        let mut choices = Vec::new();
        let mut runs = vec![(0, 0, Vec::new()); board.squads.len()];
        for (squads, route) in passes {
            let turns = |&square| squads.clone().map(move |squad| (square, squad));
            for (square, squad) in route.iter().flat_map(turns) {
                let attacks =
                    |to| orbit(fold, square, size).any(|from| board.attacks(squad, from, to));
                let is_new = board.squads[squad].open[square] && numbers[squad][square].is_none();
                if !is_new || attacks(square) {
                    continue;
                }
                let (run, run_men, members) = &mut runs[squad];
                meter.tick(2 + members.len() / 2)?;
                if !members.iter().copied().all(attacks) {
                    (*run, *run_men) = (*run + 1, 0);
                    members.clear();
                }
                members.push(square);
                let number = Some(choices.len() as u32);
                let images = orbit(fold, square, size);
                let men = images.map(|image| numbers[squad][image] = number).count();
                *run_men = men.max(*run_men);
                choices.push(Choice {
                    squad,
                    square,
                    men,
                    run: *run,
                    run_men: *run_men,
                });
            }
        }
        Ok(Self {
            board,
            choices,
            fold,
            numbers,
        })
    }

    pub(super) fn number(&self, squad: usize, square: Square) -> Option<usize> {
        self.numbers[squad][square].map(|number| number as usize)
    }

    pub(super) fn squares(&self, number: usize) -> impl Iterator<Item = Square> {
        orbit(self.fold, self.choices[number].square, self.board.size)
    }

    pub(super) fn every_choice(&self) -> Vec<u64> {
        let mut all = bits::empty(self.choices.len());
        for (index, word) in all.iter_mut().enumerate() {
            *word = bits::below(self.choices.len(), index);
        }
        all
    }

    /// Visits the later choices that clash with choice `number`, and returns the ticks spent.
    pub(super) fn for_each_rival(&self, number: usize, mut visit: impl FnMut(usize)) -> usize {
        let Choice { squad, square, .. } = self.choices[number];
        let mut visited = 0;
        for other in 0..self.board.squads.len() {
            self.board.for_each_rival([squad, other], square, |square| {
                visited += 1;
                if let Some(later) = self.number(other, square).filter(|&rival| rival > number) {
                    visit(later);
                }
            });
        }
        visited / 3
    }

    /// The share of `legal` that belongs to each squad.
    pub(super) fn by_squad(&self, legal: &[u64]) -> Vec<SquadChoices> {
        let own = SquadChoices {
            choices: bits::empty(self.choices.len()),
            run_ends: bits::empty(self.choices.len()),
            heaviest: 1,
        };
        let mut by_squad = vec![own; self.board.squads.len()];
        let mut latest: Vec<Option<usize>> = vec![None; by_squad.len()];
        for number in bits::members(legal) {
            let Choice {
                squad, men, run, ..
            } = self.choices[number];
            let own = &mut by_squad[squad];
            let before = latest[squad].replace(number);
            if let Some(before) = before.filter(|&before| self.choices[before].run == run) {
                bits::remove(&mut own.run_ends, before);
            }
            bits::insert(&mut own.run_ends, number);
            bits::insert(&mut own.choices, number);
            own.heaviest = own.heaviest.max(men);
        }
        by_squad
    }
}

/// The choices of one squad.
#[derive(Clone)]
pub(super) struct SquadChoices {
    pub(super) choices: Vec<u64>,
    /// The last choice of each run.
    pub(super) run_ends: Vec<u64>,
    /// The most men that one choice places.
    pub(super) heaviest: usize,
}
