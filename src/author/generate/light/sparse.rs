//! Makes a puzzle with few targets, for an army that could light most of the board in many ways.
//!
//! The targets are the squares of the men and hardly any more. First the men are moved so that few
//! lines and leaps join the targets, which leaves other placements little to work with. Then they are
//! moved, and odd targets added, so that the solver counts fewer rivals, down to none. Both searches take
//! a step for the worse now and then, to get out of dead ends. Last, every lit square that lets no rival
//! back in may become a target.

use fastrand::Rng;

use super::draft::Draft;
use super::position::Position;
use crate::author::generate::Rejection;
use crate::chess::{Geometry, Movement, Piece, Square};
use crate::puzzle::Mark;
use crate::render::tally;
use crate::solve::{Budget, Meter};

/// The steps of each search, for each piece. Longer searches end no better than fresh ones.
const STEPS: usize = 450;
/// A board with more rivals than this is given up, as counting them is what takes the time.
const MOST_RIVALS: usize = 100;
/// So many targets at least hold no man, or the board would give the squares away.
const EMPTY_TARGETS: usize = 2;

/// Each kind of piece, and how many there are of it.
struct Army {
    kinds: Vec<(Piece, usize)>,
    geometry: Geometry,
}

pub(super) fn draft<'a>(
    position: Position<'_>,
    pieces: &'a [Piece],
    rng: &mut Rng,
    budget: &'a Budget,
) -> Result<Draft<'a>, Rejection> {
    let army = Army {
        kinds: tally(pieces),
        geometry: Geometry::flat(position.size()),
    };
    let draft_of = |position: &Position<'_>, odd: &[Square]| {
        let targets = [&army.targets(position), odd].concat();
        position.draft(targets, pieces, budget)
    };
    let idle = position.idle();
    let mut position = army.untangled(position, rng, &mut budget.meter())?;
    let mut odd = Vec::new();
    let rivals = draft_of(&position, &odd).rivals(MOST_RIVALS)?;
    let mut rivals = rivals.ok_or(Rejection::NotUnique)?;
    for _ in 0..STEPS * pieces.len() {
        if rivals == 0 {
            return filled(draft_of(&position, &odd), &position, rng);
        }
        let tolerated = MOST_RIVALS.min(rivals + rng.usize(..=rivals + 1));
        if let Some((moved, others)) = step(&position, &odd, rng, &mut budget.meter())?
            && moved.faults(idle) == 0
            && let Some(counted) = draft_of(&moved, &others).rivals(tolerated)?
        {
            (position, odd, rivals) = (moved, others, counted);
        }
    }
    Err(Rejection::NotUnique)
}

/// Moves a man, or adds or drops one of the `odd` targets.
fn step<'a>(
    position: &Position<'a>,
    odd: &[Square],
    rng: &mut Rng,
    meter: &mut Meter<'_>,
) -> Result<Option<(Position<'a>, Vec<Square>)>, Rejection> {
    let mut odd = odd.to_vec();
    match rng.u8(..12) {
        0 if !odd.is_empty() => _ = odd.swap_remove(rng.usize(..odd.len())),
        0 | 1 => odd.extend(rng.choice(position.lit_squares())),
        _ => {
            return Ok(position.moved(rng, meter)?.map(|moved| {
                odd.retain(|&square| moved.is_lit_and_empty(square));
                (moved, odd)
            }));
        }
    }
    Ok(Some((position.clone(), odd)))
}

fn filled<'a>(
    mut draft: Draft<'a>,
    position: &Position<'_>,
    rng: &mut Rng,
) -> Result<Draft<'a>, Rejection> {
    let mut squares = position.lit_squares();
    rng.shuffle(&mut squares);
    for square in squares {
        let before = std::mem::replace(&mut draft.marks[square], Mark::Target);
        if before != Mark::Target && draft.rivals(0)?.is_none() {
            draft.marks[square] = before;
        }
    }
    Ok(draft)
}

impl Army {
    /// The least tangled position met that has no fault. On the way, a fault only counts against one.
    fn untangled<'a>(
        &self,
        mut position: Position<'a>,
        rng: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> Result<Position<'a>, Rejection> {
        let (men, idle) = (position.white().count(), position.idle());
        let cost_of = |position: &Position<'_>| self.tangle(position) + men * position.faults(idle);
        let mut cost = cost_of(&position);
        let mut best = (cost, position.clone());
        let steps = STEPS * men;
        for left in (0..steps).rev() {
            let Some(moved) = position.moved(rng, meter)? else {
                continue;
            };
            meter.tick(men * men * self.kinds.len())?;
            // Each doubling of the odds allows as much again, and that falls to a third by the end.
            let luck = rng.u32(..).trailing_zeros() as usize;
            let allowed = luck * men * (steps + 2 * left) / (18 * steps);
            let moved_cost = cost_of(&moved);
            if moved_cost <= cost + allowed {
                (position, cost) = (moved, moved_cost);
                if cost < best.0 && position.faults(idle) == 0 {
                    best = (cost, position.clone());
                }
            }
        }
        Ok(best.1)
    }

    /// The squares of the white men, and the loneliest others that give each man a target of its own.
    fn targets(&self, position: &Position<'_>) -> Vec<Square> {
        let mut targets: Vec<_> = position.white().map(|man| man.square).collect();
        let fewest = targets.len() + EMPTY_TARGETS;
        for own in &position.own_squares {
            if !own.iter().any(|square| targets.contains(square)) {
                self.add_loneliest(own.iter(), &mut targets);
            }
        }
        for _ in targets.len()..fewest {
            self.add_loneliest(position.own_squares.iter().flatten(), &mut targets);
        }
        targets
    }

    fn add_loneliest<'a>(&self, squares: impl Iterator<Item = &'a Square>, to: &mut Vec<Square>) {
        let new = squares.filter(|square| !to.contains(square));
        let loneliest = new.min_by_key(|&&square| self.links(square, to));
        to.extend(loneliest);
    }

    /// The links between all the targets.
    fn tangle(&self, position: &Position<'_>) -> usize {
        let targets = self.targets(position);
        let each = |(index, &square)| self.links(square, &targets[..index]);
        targets.iter().enumerate().map(each).sum()
    }

    /// The ways in which a piece could light one of `others` from `square`, or the other way round.
    fn links(&self, square: Square, others: &[Square]) -> usize {
        let mut links = 0;
        for &other in others {
            let (low, high) = match square.rank < other.rank {
                true => (square, other),
                false => (other, square),
            };
            for &(piece, number) in &self.kinds {
                let movement = Movement::of(piece.white());
                links += number * usize::from(self.geometry.reaches(movement.rides(), low, high));
            }
        }
        links
    }
}
