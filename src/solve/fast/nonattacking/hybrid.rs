//! Searches for some squads, and sweeps the rest on the squares that each such placement leaves.
//!
//! A long-range man multiplies the states of a sweep, since it must remember his lines; many
//! short-range men multiply the nodes of a search. Here each kind goes to the method that suits it.

use num_bigint::BigUint;

use super::board::Board;
use super::route;
use super::search::{Forecast, Opening, Search};
use super::squad::Squad;
use super::sweep::{Men, SweepPlan};
use crate::chess::{Piece, Symmetry};
use crate::solve::common::bits;
use crate::solve::tuning::{
    Shortcut,
    peace::{MOST_TRIALS, PLACEMENTS_PER_TRIAL},
};
use crate::solve::{Budget, Meter, Part, Stop};

/// A board with the squads to be searched first, and a board of the rest.
pub(super) struct Division {
    whole: Board,
    swept: Board,
}

impl Division {
    /// The divisions worth trying: sweep the short-range men, or only the largest squad.
    pub(super) fn candidates(board: &Board) -> Vec<Self> {
        let main = board.squads[board.largest()].piece;
        let short_range = board.squads.iter().filter(|squad| !squad.is_rider());
        let mut kinds = vec![short_range.map(|squad| squad.piece).collect(), vec![main]];
        kinds.dedup();
        let divide = |kinds: Vec<Piece>| {
            let is_swept = |squad: &Squad| kinds.contains(&squad.piece);
            let (mut whole, mut swept) = (board.clone(), board.clone());
            whole.squads.sort_by_key(is_swept);
            swept.squads.retain(is_swept);
            // A search counts its last three men faster than any sweep.
            (swept.men() > 3 && swept.men() < whole.men() && Shortcut::Hybrid.is_on())
                .then_some(Self { whole, swept })
        };
        kinds.into_iter().filter_map(divide).collect()
    }
}

pub(super) struct Hybrid<'a> {
    search: Search<'a>,
    forecast: Forecast,
    plan: SweepPlan<'a>,
    searched_men: usize,
    searched_squads: usize,
}

/// What came of a trial.
pub(super) enum Estimate {
    Ticks(f64),
    /// More than was allowed.
    More,
    /// A sweep outgrew the bytes allowed.
    TooLarge,
}

impl<'a> Hybrid<'a> {
    pub(super) fn new(
        Division { whole, swept }: &'a Division,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let route = match &swept.squads[..] {
            [squad] if squad.is_rider() => route::for_sweep(0, swept, meter)?,
            _ => route::across(swept),
        };
        let Some(plan) = SweepPlan::new(swept, Symmetry::Identity, route, Men::Army, meter)? else {
            return Ok(None);
        };
        let searched_men = whole.men() - swept.men();
        let search = Search::new(whole, meter)?;
        let forecast = search.forecast(Some(searched_men), meter)?;
        Ok((!forecast.samples.is_empty()).then_some(Self {
            search,
            forecast,
            plan,
            searched_men,
            searched_squads: whole.squads.len() - swept.squads.len(),
        }))
    }

    /// The choices of the sweep that `opening` leaves.
    fn legal(&self, opening: &Opening) -> Vec<u64> {
        let order = self.plan.order();
        let mut legal = bits::empty(order.choices.len());
        for squad in 0..order.board.squads.len() {
            let squares = self.search.squares(opening, self.searched_squads + squad);
            let numbers = squares.filter_map(|square| order.number(squad, square));
            numbers.for_each(|number| bits::insert(&mut legal, number));
        }
        legal
    }

    /// Sweeps a few placements, as far as a whole count within `ticks` would allow.
    pub(super) fn estimate(
        &self,
        ticks: f64,
        bytes: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Estimate, Stop> {
        let placements = self.forecast.openings(self.searched_men).max(1.0);
        let samples = &self.forecast.samples;
        let trials =
            ((placements / PLACEMENTS_PER_TRIAL) as usize).clamp(1, MOST_TRIALS.min(samples.len()));
        let allowed = (ticks - self.forecast.ticks) / placements * trials as f64;
        let mut spent = 0.0;
        for trial in 0..trials {
            let sample = &samples[(2 * trial + 1) * samples.len() / (2 * trials)];
            let mut sweep = self.plan.start(&self.legal(sample), 0, meter)?;
            while sweep.advance(meter)?.is_none() {
                let status = sweep.status();
                if status.bytes > bytes {
                    return Ok(Estimate::TooLarge);
                } else if spent + status.ticks_spent + status.ticks_ahead() / 2.0 > allowed {
                    return Ok(Estimate::More);
                }
            }
            spent += sweep.status().ticks_spent;
        }
        let sweeps = spent / trials as f64 * placements;
        Ok(Estimate::Ticks(self.forecast.ticks + sweeps))
    }

    /// One share of the count, which should take `ticks` in all. A placement whose sweep does not fit
    /// in memory is finished by search, if `may_search`.
    pub(super) fn count(
        &self,
        ticks: f64,
        may_search: bool,
        part: Part,
        budget: &Budget,
    ) -> Result<BigUint, Stop> {
        let swept = |opening: &Opening, meter: &mut Meter<'_>| {
            let mut sweep = self.plan.start(&self.legal(opening), 0, meter)?;
            loop {
                if let Some(count) = sweep.advance(meter)? {
                    return Ok(count);
                }
            }
        };
        let whole = (&self.forecast, ticks);
        self.search.count_with(
            whole,
            self.searched_men,
            part,
            budget,
            |worker, opening, meter| match swept(opening, meter) {
                Err(Stop::MemoryLimit) if may_search => {
                    worker.count(opening, meter).map(BigUint::from)
                }
                outcome => outcome,
            },
        )
    }
}
