//! A puzzle as DIMACS CNF, so that a SAT solver or a model counter can confirm a result.
//!
//! It states the rules afresh, from movement and geometry alone, and shares nothing with the engines.

mod formula;

use std::collections::BTreeMap;
use std::fmt::Write;

use formula::{Formula, Literal};

use super::tally;
use crate::chess::{Colour, Grid, Man, Piece, Range, Square};
use crate::puzzle::{Light, Placed, Puzzle, Regions};

/// Why a puzzle has no CNF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum NoDimacs {
    #[error("DIMACS needs a fixed army; give the open man a number")]
    OpenArmy,
    #[error("its CNF would be past the limit of 256 MiB")]
    TooLarge,
}

pub(crate) fn dimacs(puzzle: &Puzzle) -> Result<String, NoDimacs> {
    if puzzle.open().is_some() {
        return Err(NoDimacs::OpenArmy);
    }
    let (kinds, squares) = (tally(puzzle.pieces()), puzzle.free_squares());
    let on_each_square = |&(piece, _): &_| squares.iter().map(move |&at| Placed::new(piece, at));
    let placements: Vec<_> = kinds.iter().flat_map(on_each_square).collect();

    let mut encoder = Encoder::new(puzzle, &placements);
    match puzzle {
        Puzzle::NonAttacking(_) => {}
        Puzzle::Light(light) => encoder.light(light),
        Puzzle::Dominating(dominating) => encoder.dominate(dominating.targets()),
        Puzzle::Regions(regions) => encoder.fill_regions(regions),
    }
    if puzzle.forbids_attacks() {
        encoder.keep_peace();
    }
    // The ranks of a regions puzzle already say how many men it has.
    if puzzle.kind().takes_pieces() {
        for (index, &(_, number)) in kinds.iter().enumerate() {
            let inputs = index * squares.len()..(index + 1) * squares.len();
            let inputs = Vec::from_iter(inputs.map(|input| encoder.formula.input(input)));
            encoder.formula.require_exactly(number, &inputs);
        }
    }
    if encoder.formula.is_too_large() {
        return Err(NoDimacs::TooLarge);
    }

    let (variables, clauses, body) = encoder.formula.into_parts();
    let mut text = format!("c {}\n", super::task(puzzle));
    let mut shown = String::new();
    for (number, man) in (1..).zip(&placements) {
        _ = writeln!(text, "c var {number} {}", man.written(puzzle.roster()));
        _ = write!(shown, "{number} ");
    }
    Ok(format!(
        "{text}p cnf {variables} {clauses}\nc p show {shown}0\n{body}"
    ))
}

struct Encoder<'a> {
    puzzle: &'a Puzzle,
    formula: Formula,
    /// Each man who is drawn or may be placed, with the literal that says he is there.
    men: Vec<(Square, Man, Literal)>,
    occupied: Grid<Literal>,
}

impl<'a> Encoder<'a> {
    /// With one man at most on each square.
    fn new(puzzle: &'a Puzzle, placements: &[Placed]) -> Self {
        let mut formula = Formula::new(placements.len());
        let drawn = puzzle.drawn().into_iter();
        let drawn = drawn.map(|(square, man)| (square, man, formula.truth()));
        let placed = placements.iter().enumerate();
        let placed =
            placed.map(|(index, man)| (man.square, man.piece.white(), formula.input(index)));
        let men: Vec<_> = drawn.chain(placed).collect();
        let mut standing = Grid::filled(puzzle.size(), Vec::<Literal>::new());
        for &(square, _, here) in &men {
            for &other in &standing[square] {
                formula.require(&[!here, !other]);
            }
            standing[square].push(here);
        }
        let occupied = Grid::from_fn(puzzle.size(), |square| formula.any(&standing[square]));
        Self {
            puzzle,
            formula,
            men,
            occupied,
        }
    }

    /// Blocking changes nothing here, since the man in the way would be attacked.
    fn keep_peace(&mut self) {
        let (geometry, army) = (self.puzzle.geometry(), self.puzzle.army());
        for &(from, man, here) in &self.men {
            for to in geometry.reach(army.movement(man), from) {
                // With one kind of man, the clause from the other end is the same one.
                if from < to || army.in_use().len() > 1 {
                    self.formula.require(&[!here, !self.occupied[to]]);
                }
            }
        }
        self.fill_lines();
    }

    /// With as many rooks and queens as lines, each line has a man. A solver is slow to see that alone.
    fn fill_lines(&mut self) {
        let drawn = self.puzzle.drawn().into_iter().map(|(_, man)| man.piece);
        let pieces: Vec<_> = drawn.chain(self.puzzle.pieces().iter().copied()).collect();
        for step in [(1, 0), (0, 1)] {
            let riders = pieces.iter().filter(|piece| {
                let mut rides = self.puzzle.army().movement(piece.white()).rides().iter();
                rides.any(|ride| ride.step == step && ride.range == Range::Unlimited)
            });
            let lines = self.puzzle.geometry().lines(step);
            let are_full = riders.count() >= lines.len();
            for line in lines.iter().filter(|_| are_full) {
                let squares = line.iter().map(|&square| self.occupied[square]);
                self.formula.require(&Vec::from_iter(squares));
            }
        }
    }

    /// For each square, the literals of the attacks that `men` make on it. A line ends at the first man.
    fn attacks(&mut self, men: &[(Square, Man, Literal)]) -> Grid<Vec<Literal>> {
        let mut attacks = Grid::filled(self.puzzle.size(), Vec::new());
        for &(from, man, active) in men {
            for &ride in self.puzzle.army().movement(man).rides() {
                let (mut arrives, mut passed) = (active, None);
                for to in self.puzzle.geometry().ray(from, ride) {
                    if let Some(passed) = passed.replace(to) {
                        arrives = self.formula.both(arrives, !self.occupied[passed]);
                    }
                    attacks[to].push(arrives);
                }
            }
            if self.formula.is_too_large() {
                break;
            }
        }
        attacks
    }

    fn dominate(&mut self, targets: &[Square]) {
        let mut guards = self.attacks(&self.men.clone());
        for &target in targets {
            guards[target].push(self.occupied[target]);
            self.formula.require(&guards[target]);
        }
    }

    fn light(&mut self, light: &Light) {
        let men = self.men.iter();
        let (white, black): (Vec<_>, Vec<_>) =
            men.partition(|(_, man, _)| man.colour == Colour::White);
        let mut shining = Vec::new();
        for (own, enemies) in [(&white, &black), (&black, &white)] {
            if own.is_empty() {
                continue;
            }
            let attacks = self.attacks(enemies);
            for &(square, man, here) in own {
                if light.black_men().lets_shine(man) {
                    let switched_off = self.formula.any(&attacks[square]);
                    shining.push((square, man, self.formula.both(here, !switched_off)));
                }
            }
        }
        let lights = self.attacks(&shining);
        for &target in light.targets() {
            self.formula.require(&lights[target]);
        }
    }

    fn fill_regions(&mut self, regions: &Regions) {
        let king = self.puzzle.army().movement(Piece::King.white());
        let mut units = BTreeMap::<_, Vec<_>>::new();
        for (square, &here) in self.occupied.iter() {
            for unit in regions.units(square) {
                units.entry(unit).or_default().push(here);
            }
            for next in regions.geometry().reach(king, square) {
                if square < next {
                    self.formula.require(&[!here, !self.occupied[next]]);
                }
            }
        }
        for squares in units.values() {
            self.formula.require_exactly(regions.stars(), squares);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::picture::{plain, puzzle};
    use crate::puzzle::{Kind, Open, Quantity};

    /// .ci/sat-test holds the models against the engines.
    #[test]
    fn the_placement_variables_come_first_and_are_named() {
        let cnf = dimacs(&puzzle(Kind::NonAttacking, ".x.", "KR")).unwrap();
        let lines: Vec<_> = cnf.lines().skip(1).collect();
        assert_eq!(
            lines[..4],
            ["c var 1 Ka1", "c var 2 Kc1", "c var 3 Ra1", "c var 4 Rc1"]
        );
        assert!(
            lines[4].starts_with("p cnf ") && lines[4].ends_with(&format!(" {}", lines.len() - 6))
        );
        assert_eq!(lines[5], "c p show 1 2 3 4 0");
    }

    #[test]
    fn an_open_army_is_refused() {
        let mut setup = plain(Kind::NonAttacking, 2, 2, "").setup();
        let (quantity, piece) = (Quantity::Any, Piece::King);
        setup.open = Some(Open { quantity, piece });
        assert_eq!(dimacs(&setup.validate().unwrap()), Err(NoDimacs::OpenArmy));
    }
}
