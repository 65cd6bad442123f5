//! Makes attack-number puzzles: numbered squares that leave the pieces one way to stand.
//!
//! The men go down at random. While the solver finds rivals, the square is numbered that rules out most of
//! them. Last, each number that the later ones have made needless is taken away again.

use fastrand::Rng;

use super::nonattacking::{SAMPLE, army};
use super::{Family, Generated, Rejection, Request};
use crate::chess::{Grid, Square};
use crate::puzzle::{Mark, Placed, Position, Solution};
use crate::solve::{Budget, Solver};

/// With more men than this, the numbers are hard work for the solver and for people.
const MOST_MEN: usize = 5;

pub(super) fn attempt(
    request: &Request,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let size = request.size;
    let pieces = request.pieces.clone().unwrap_or_else(|| {
        let army = army(size, rng);
        let mut pieces = rng.choose_multiple(army, MOST_MEN);
        pieces.sort_unstable();
        pieces
    });
    let mut squares = Vec::from_iter(size.squares());
    rng.shuffle(&mut squares);
    let (taken, empty) = squares
        .split_at_checked(pieces.len())
        .ok_or(Rejection::NotUnique)?;
    let men = Vec::from_iter(
        pieces
            .iter()
            .zip(taken)
            .map(|(&piece, &at)| Placed::new(piece, at)),
    );
    let with = |marks: &Grid<Mark>| {
        budget.meter().tick(20 * SAMPLE * size.area())?;
        let puzzle = Family::Custom.setup(marks.clone(), &pieces).validate();
        puzzle.map_err(|_| Rejection::NotUnique)
    };
    let mut marks = Grid::filled(size, Mark::Empty);
    let bare = with(&marks)?;
    let (own, solution) = (Position::new(&bare, &men), Solution::new(&bare, &men));
    let rivals = |marks: &Grid<Mark>, most| -> Result<Vec<Solution>, Rejection> {
        let mut found = Solver::auto(&with(marks)?).first(most, budget)?;
        found.retain(|other| *other != solution);
        Ok(found)
    };
    let number = |position: &Position<'_>, at: Square| {
        let attackers = position.attackers(at).len();
        (position.man_on(at).is_none() && attackers < 10).then_some(Mark::Number(attackers as u8))
    };
    let mut numbered = Vec::new();
    loop {
        let sample = rivals(&marks, SAMPLE)?;
        if sample.is_empty() {
            break;
        }
        let positions =
            Vec::from_iter(sample.iter().map(|rival| Position::new(&bare, rival.men())));
        let scored = empty.iter().filter_map(|&at| {
            let mark = number(&own, at)?;
            let ruled_out = positions
                .iter()
                .filter(|rival| number(rival, at) != Some(mark));
            Some((ruled_out.count(), at, mark))
        });
        let best = scored.max_by_key(|&(ruled_out, ..)| ruled_out);
        let (_, at, mark) = best.filter(|best| best.0 > 0).ok_or(Rejection::NotUnique)?;
        marks[at] = mark;
        numbered.push(at);
    }
    for at in numbered {
        let mark = std::mem::replace(&mut marks[at], Mark::Empty);
        if !rivals(&marks, 2)?.is_empty() {
            marks[at] = mark;
        }
    }
    Ok(Generated {
        puzzle: with(&marks)?,
        solution,
        difficulty: None,
    })
}
