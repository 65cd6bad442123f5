//! Chooses how to count.
//!
//! Bounds and formulas come first. Then the search is forecast, and unless it is short, the other
//! methods get the chance to beat it in a [`Contest`]. Everything is measured in ticks, so every machine
//! makes the same choice.
//!
//! A search or a hybrid divides its tasks among the shares of a count. Any other method has no tasks: each
//! share works out the whole, and takes an equal part of the number. So a sweep must beat one share of
//! the others.

use num_bigint::BigUint;

use super::board::Board;
use super::contest::{Contest, Winner};
use super::formula::{self, Clusters};
use super::hybrid::Division;
use super::search::Search;
use super::sweep::Goal;
use super::{crossings, room};
use crate::chess::Symmetry;
use crate::solve::{Budget, Meter, Part, Stop};

/// A board this small is first searched without a plan, since planning would take longer.
const TINY_AREA: usize = 36;
/// About what a forecast costs.
const TINY_TICKS: u64 = 4000;
/// A search this short, two milliseconds, is not worth trying to beat.
pub(super) const SHORT_TICKS: f64 = 2e5;
/// Ten seconds. A formula that is up against less is tried on one thread, so that it can be given up.
const LONG_TICKS: f64 = 1e9;
/// The part of the search's time that may go to a bound, which seldom saves it.
const BOUND_SHARE: f64 = 0.01;
/// A search this long, days of one core, is no fallback for a sweep that is out of memory.
pub(super) const HOPELESS_TICKS: f64 = 3e13;

pub(super) fn count(board: &Board, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    let meter = &mut budget.meter();
    if let Some(total) = count_outright(board, meter)? {
        return Ok(part.share_of(total));
    }
    let clusters = Clusters::new(board, meter)?;
    let cluster_ticks = clusters.as_ref().map_or(f64::INFINITY, |it| it.ticks);
    if let Some(total) = by_formula(board, cluster_ticks, meter)? {
        return Ok(part.share_of(total));
    }
    // Shifts put each man of the first squad on each square of a torus equally often. A share must
    // still be a whole number.
    let (area, first_men) = (board.size.area(), board.squads[0].men);
    let is_pinned =
        board.is_plain_torus() && board.men() > 1 && (part == Part::WHOLE || area % first_men == 0);
    let pinned = is_pinned.then(|| board.pinned());
    let (search, forecast) = Search::quickest(pinned.as_ref().unwrap_or(board), meter)?;
    let by_search = || {
        let count = search.count(&forecast, part, budget)?;
        Ok(if is_pinned {
            count * area / first_men
        } else {
            count
        })
    };
    let clusters = clusters.filter(|_| cluster_ticks * (part.parts() as f64) < forecast.ticks);
    let ticks = clusters.as_ref().map_or(forecast.ticks, |it| it.ticks);
    let fallback = || match &clusters {
        Some(clusters) => Ok(part.share_of(clusters.count(budget)?)),
        None => by_search(),
    };
    if ticks <= SHORT_TICKS {
        return fallback();
    }
    let lacks_room = |trial: &Budget| crossings::are_too_few(board, &mut trial.meter());
    if budget.attempt((ticks.min(LONG_TICKS) * BOUND_SHARE) as u64, lacks_room)? == Some(true) {
        return Ok(BigUint::ZERO);
    }
    let may_search = forecast.ticks < HOPELESS_TICKS;
    let divisions = Division::candidates(board);
    let mut contest = Contest::new(board, Goal::Army, &divisions, part, meter)?;
    let winner = contest.run(ticks, meter)?;
    let was_refused = contest.was_refused();
    drop(contest);
    match winner {
        Winner::Sweep(totals) => Ok(part.share_of(totals.of_army())),
        // With more memory another method might have won, and made other shares.
        _ if was_refused && part != Part::WHOLE => Err(Stop::MemoryLimit),
        Winner::Seam(totals) => Ok(totals.of_army()),
        Winner::None if was_refused && ticks >= HOPELESS_TICKS => Err(Stop::MemoryLimit),
        Winner::None => fallback(),
        Winner::Hybrid(hybrid, ticks) => hybrid.count(ticks, may_search, part, budget),
    }
}

/// The count by a formula, unless the cluster expansion, which takes `cluster_ticks`, is quicker.
fn by_formula(
    board: &Board,
    cluster_ticks: f64,
    meter: &mut Meter<'_>,
) -> Result<Option<BigUint>, Stop> {
    if cluster_ticks > LONG_TICKS {
        return formula::count(board, Symmetry::Identity, meter);
    }
    let count = |trial: &Budget| formula::count(board, Symmetry::Identity, &mut trial.meter());
    let tried = meter.budget().attempt(cluster_ticks as u64, count)?;
    Ok(tried.flatten())
}

fn count_outright(board: &Board, meter: &mut Meter<'_>) -> Result<Option<BigUint>, Stop> {
    if board.squads.is_empty() {
        return Ok(Some(1u8.into()));
    }
    if board.size.area() <= TINY_AREA {
        let search = Search::new(board, meter)?;
        let count = |trial: &Budget| search.count_small(trial);
        if let Some(total) = meter.budget().attempt(TINY_TICKS, count)? {
            return Ok(Some(total));
        }
    }
    Ok(room::is_overcrowded(board, meter)?.then_some(BigUint::ZERO))
}
