//! Makes a puzzle whose targets form a figure.
//!
//! The men are first moved so that the figure which they light holds together well. Then they are moved
//! again, and squares are dropped from it, until the puzzle has one solution and the grade that is wanted.
//! Each search keeps any change that is no worse.

use fastrand::Rng;

use super::draft::Draft;
use super::position::Position;
use crate::author::generate::{Generated, Rejection};
use crate::chess::Piece;
use crate::reason::{self, Grade, Progress};
use crate::solve::Budget;

/// The most moves that improve the figure, for each man. More give little but the same few figures.
const SHAPING_MOVES: usize = 80;
/// The changes tried after that. An attempt that needs more is better started afresh.
const CHANGES: usize = 400;
/// The share of its cohesion, in tenths, that the figure must keep through those changes.
const KEPT_COHESION: usize = 6;
/// Rivals are counted no further, since a board with more is far from a puzzle.
const MOST_RIVALS: usize = 30;

pub(super) fn compose(
    mut position: Position<'_>,
    pieces: &[Piece],
    wanted: Option<Grade>,
    rng: &mut Rng,
    budget: &Budget,
) -> Result<Generated, Rejection> {
    let idle = position.idle();
    for _ in 0..rng.usize(SHAPING_MOVES / 4..=SHAPING_MOVES) * pieces.len() {
        if let Some(moved) = position.moved(rng, &mut budget.meter())?
            && moved.faults(idle) == 0
            && moved.cohesion() >= position.cohesion()
        {
            position = moved;
        }
    }
    let least_cohesion = position.cohesion() * KEPT_COHESION / 10;
    let (mut least, mut nearest) = (usize::MAX, Rejection::NotUnique);
    let mut next = Some(position.clone());
    for _ in 0..CHANGES {
        if let Some(changed) =
            next.filter(|next| next.faults(idle) == 0 && next.cohesion() >= least_cohesion)
        {
            let draft = changed.draft(changed.lit_squares(), pieces, budget);
            let distance = distance(&draft, wanted, least)?;
            if distance == 0 {
                match draft.finished(wanted) {
                    Err(stopped @ Rejection::Stopped(_)) => return Err(stopped),
                    Err(rejection) => nearest = nearest.max(rejection),
                    generated => return generated,
                }
            }
            if distance <= least {
                (position, least) = (changed, distance);
            }
        }
        next = match rng.bool() {
            true => position.moved(rng, &mut budget.meter())?,
            false => Some(position.retouched(rng, &mut budget.meter())?),
        };
    }
    Err(nearest)
}

/// How far `draft` is from a puzzle, which need not be exact past `limit`.
///
/// Few boards are easy or medium, so for those it is how much such steps leave open. Otherwise it is
/// the number of rivals.
fn distance(draft: &Draft<'_>, wanted: Option<Grade>, limit: usize) -> Result<usize, Rejection> {
    match wanted {
        Some(grade @ (Grade::Easy | Grade::Medium)) => {
            match reason::progress(&draft.own_puzzle()?, grade, &mut draft.budget.meter())? {
                Progress::Solved(_) => Ok(0),
                Progress::Stuck(open) => Ok(open.len().max(1)),
            }
        }
        Some(Grade::Hard | Grade::Expert) | None => {
            let rivals = draft.rivals(limit.min(MOST_RIVALS))?;
            Ok(rivals.unwrap_or(MOST_RIVALS + 1))
        }
    }
}
