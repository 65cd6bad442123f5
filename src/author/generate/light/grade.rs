//! Grades a Chess Light puzzle by the guesses that solving it by hand takes.
//!
//! The solver first deduces: it drops each choice of piece and square after which the other pieces,
//! each at its best, could not light as many targets as are still dark. Then it takes the dark target
//! with the fewest choices left. One choice is forced. Each further one is a guess, and is followed to
//! its end, so luck plays no part. Where the last piece goes is seen at a glance, and costs nothing.

use crate::author::generate::Difficulty;
use crate::chess::{Colour, Grid, Man, Piece, Square};
use crate::puzzle::{Light, Placed};
use crate::solve::{Meter, Stop};

/// The most guesses of an easy puzzle, and of a medium one.
const EASY: usize = 5;
const MEDIUM: usize = 40;

struct Reasoner<'a> {
    puzzle: &'a Light,
    is_target: Grid<bool>,
    men: Vec<(Square, Man)>,
    left: Vec<Piece>,
    /// Choices that an earlier guess has dealt with.
    tried: Vec<Placed>,
    guesses: usize,
}

/// A piece on a square, and the dark targets that it would light.
type Choice = (Placed, Vec<Square>);

pub(super) fn grade(puzzle: &Light, meter: &mut Meter<'_>) -> Result<Difficulty, Stop> {
    Ok(match guesses(puzzle, meter)? {
        guesses if guesses <= EASY => Difficulty::Easy,
        guesses if guesses <= MEDIUM => Difficulty::Medium,
        _ => Difficulty::Hard,
    })
}

/// Exact up to [`MEDIUM`].
fn guesses(puzzle: &Light, meter: &mut Meter<'_>) -> Result<usize, Stop> {
    let targets = puzzle.targets();
    let mut reasoner = Reasoner {
        puzzle,
        is_target: Grid::from_fn(puzzle.size(), |square| {
            targets.binary_search(&square).is_ok()
        }),
        men: puzzle.drawn().to_vec(),
        left: puzzle.pieces().to_vec(),
        tried: Vec::new(),
        guesses: 0,
    };
    reasoner.explore(meter)?;
    Ok(reasoner.guesses)
}

impl Reasoner<'_> {
    fn explore(&mut self, meter: &mut Meter<'_>) -> Result<(), Stop> {
        if self.left.len() <= 1 || self.guesses > MEDIUM {
            return Ok(());
        }
        let size = self.puzzle.size();
        meter.tick(size.area() + 30 * self.puzzle.targets().len() * self.left.len())?;
        let options = self.options();
        self.guesses += options.len().saturating_sub(1);
        let tried_before = self.tried.len();
        for man in options {
            let left = self.left.clone();
            if let Some(index) = left.iter().position(|&piece| piece == man.piece) {
                self.left.remove(index);
            }
            self.men.push((man.square, man.piece.white()));
            self.explore(meter)?;
            self.men.pop();
            self.left = left;
            self.tried.push(man);
        }
        self.tried.truncate(tried_before);
        Ok(())
    }

    /// The choices left for the dark target that has fewest, or all of them if none is dark.
    fn options(&self) -> Vec<Placed> {
        let (dark, mut choices) = self.survey();
        let mut best = [0; Piece::ALL.len()];
        for (man, lit) in &choices {
            best[man.piece as usize] = lit.len().max(best[man.piece as usize]);
        }
        let reach: usize = self.left.iter().map(|&piece| best[piece as usize]).sum();
        choices.retain(|(man, lit)| lit.len() + reach - best[man.piece as usize] >= dark.len());
        let lighting =
            |target: Square| choices.iter().filter(move |(_, lit)| lit.contains(&target));
        match dark
            .into_iter()
            .min_by_key(|&target| lighting(target).count())
        {
            Some(target) => lighting(target).map(|&(man, _)| man).collect(),
            None => choices.iter().map(|&(man, _)| man).collect(),
        }
    }

    /// The dark targets and every choice. A man counts as switched off once nothing could shield it.
    fn survey(&self) -> (Vec<Square>, Vec<Choice>) {
        let size = self.puzzle.size();
        let mut taken = Grid::filled(size, false);
        self.men
            .iter()
            .for_each(|&(square, _)| taken[square] = true);
        let mut unshielded_from = Grid::filled(size, [false; 2]);
        for &(from, man) in &self.men {
            for square in man.attacks(from, size, |square| taken[square] || self.is_target[square])
            {
                unshielded_from[square][man.colour as usize] = true;
            }
        }
        let light_of = |from: Square, man: Man| {
            let enemy = if man.colour == Colour::White {
                Colour::Black
            } else {
                Colour::White
            };
            let shines = !unshielded_from[from][enemy as usize];
            man.attacks(from, size, |square| taken[square])
                .filter(move |_| shines)
        };
        let mut is_dark = self.is_target.clone();
        for square in self.men.iter().flat_map(|&(from, man)| light_of(from, man)) {
            is_dark[square] = false;
        }
        let targets = self.puzzle.targets().iter().copied();
        let free = targets.clone().filter(|&square| !taken[square]);
        let kinds = Piece::ALL
            .into_iter()
            .filter(|piece| self.left.contains(piece));
        let men =
            kinds.flat_map(|piece| free.clone().map(move |square| Placed::new(piece, square)));
        let choices = men.filter(|man| !self.tried.contains(man)).map(|man| {
            let lit = light_of(man.square, man.piece.white());
            (man, lit.filter(|&square| is_dark[square]).collect())
        });
        (
            targets.filter(|&square| is_dark[square]).collect(),
            choices.collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::picture::puzzle;
    use crate::puzzle::{Kind, Puzzle};
    use crate::solve::Resources;

    fn guesses_for(picture: &str, pieces: &str) -> usize {
        let Puzzle::Light(light) = puzzle(Kind::Light, picture, pieces) else {
            unreachable!()
        };
        guesses(&light, &mut Resources::new(None).budget(None).meter()).unwrap()
    }

    #[test]
    fn a_choice_that_deduction_forces_is_no_guess() {
        // Both e2 and e3 light e1, but a rook on e2 leaves the other too much to light.
        assert_eq!(
            guesses_for(".#..../.#..../.#..../######/....#./....#.", "RR"),
            0
        );
    }

    #[test]
    fn all_choices_but_one_are_guesses() {
        assert_eq!(guesses_for("##/##", "KK"), 2);
    }
}
