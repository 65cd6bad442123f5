//! Chooses how to count.
//!
//! Bounds and formulas come first. Then the search is forecast, and unless it is short, sweeps and
//! hybrids take turns to beat it. A sweep gives up as soon as its states show that it would not fit its
//! turn, so a turn that fails costs little.

use num_bigint::BigUint;

use super::board::Board;
use super::formula::{self, Clusters, rooks};
use super::hybrid::{Division, Estimate, Hybrid};
use super::search::Search;
use super::sweep::{self, Men, Race};
use super::{crossings, room};
use crate::chess::Symmetry;
use crate::solve::fast::queens;
use crate::solve::portfolio::{Goal, Next, OutOfMemory, Portfolio, Room};
use crate::solve::tuning::peace::*;
use crate::solve::{Budget, Meter, Part, Stop};

/// A count, which a sweep gives by finishing. Other methods only say how long they would take.
struct Count<'a> {
    share: Option<BigUint>,
    /// The shortest estimate so far. No method needs a longer turn.
    ticks: f64,
    /// If it has that estimate.
    hybrid: Option<Hybrid<'a>>,
}

impl Goal for Count<'_> {
    fn is_met(&self) -> bool {
        self.share.is_some()
    }
}

impl<'a> Count<'a> {
    /// Runs the `rivals` and then the sweeps in each round, against a method that takes `ticks`.
    fn with_sweeps<'p>(
        mut rivals: Portfolio<'p, Self>,
        (board, men): (&'p Board, Men),
        ticks: f64,
        part: Part,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        rivals.add_with(
            OutOfMemory::counting(part),
            move |meter| Race::new(board, Symmetry::Identity, men, part, meter),
            |race, count, turn, meter| {
                count.share = race.run(count.ticks.min(turn as f64), meter)?;
                Ok(count.after(turn))
            },
        );
        let mut count = Self {
            share: None,
            ticks,
            hybrid: None,
        };
        let room = rivals.run(&mut count, [SHORT_TICKS, u64::MAX], budget)?;
        let is_hopeless =
            !count.is_met() && count.hybrid.is_none() && count.ticks >= HOPELESS_TICKS;
        if is_hopeless && room == Room::TooLittle {
            return Err(Stop::MemoryLimit);
        }
        Ok(count)
    }

    /// A method that failed in a `turn` as long as the shortest estimate has lost.
    fn after(&self, turn: u64) -> Next {
        if (turn as f64) < self.ticks {
            Next::Again
        } else {
            Next::Retire
        }
    }
}

pub(super) fn count(board: &Board, part: Part, budget: &Budget) -> Result<BigUint, Stop> {
    let meter = &mut budget.meter();
    if board.squads.is_empty() {
        return Ok(part.share_of(1u8.into()));
    } else if room::is_overcrowded(board, meter)? {
        return Ok(BigUint::ZERO);
    } else if board.is_n_semiqueens()
        && let Some(share) = queens::count_semiqueens(board.size, part, budget)?
    {
        return Ok(share);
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
    // Each share would do the whole expansion.
    let clusters = clusters.filter(|_| cluster_ticks * (part.parts() as f64) < forecast.ticks);
    let ticks = clusters.as_ref().map_or(forecast.ticks, |it| it.ticks);
    if ticks > SHORT_TICKS as f64 {
        let lacks_room = |trial: &Budget| crossings::are_too_few(board, &mut trial.meter());
        if budget.attempt((ticks.min(LONG_TICKS) * BOUND_SHARE) as u64, lacks_room)? == Some(true) {
            return Ok(BigUint::ZERO);
        }
        let divisions = Division::candidates(board);
        let count = Count::with_sweeps(
            hybrids(&divisions, part),
            (board, Men::Army),
            ticks,
            part,
            budget,
        )?;
        if let Some(share) = count.share {
            return Ok(share);
        } else if let Some(hybrid) = count.hybrid {
            return hybrid.count(count.ticks, forecast.ticks < HOPELESS_TICKS, part, budget);
        }
    }
    match clusters {
        Some(clusters) => Ok(part.share_of(clusters.count(budget)?)),
        None if is_pinned => Ok(search.count(&forecast, part, budget)? * area / first_men),
        None => search.count(&forecast, part, budget),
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

/// Methods that each estimate one hybrid.
fn hybrids(divisions: &[Division], part: Part) -> Portfolio<'_, Count<'_>> {
    let mut portfolio = Portfolio::<Count<'_>>::new();
    for division in divisions {
        portfolio.add_with(
            OutOfMemory::counting(part),
            |meter| Hybrid::new(division, meter),
            move |state, count, turn, meter| {
                let Some(hybrid) = state else {
                    return Ok(Next::Retire);
                };
                match hybrid.estimate(
                    count.ticks.min(turn as f64),
                    sweep::most_bytes(part),
                    meter,
                )? {
                    Estimate::More => return Ok(count.after(turn)),
                    Estimate::Ticks(ticks) if ticks < count.ticks => {
                        (count.ticks, count.hybrid) = (ticks, state.take());
                    }
                    Estimate::Ticks(_) | Estimate::TooLarge => {}
                }
                Ok(Next::Retire)
            },
        );
    }
    portfolio
}

/// One share of the placements with any number of `squad`, unless a search for each number is quicker.
pub(super) fn count_any(
    board: &Board,
    squad: usize,
    part: Part,
    budget: &Budget,
) -> Result<Option<BigUint>, Stop> {
    if let Some(ways) = rooks::polynomial(board, board.size.area(), &mut budget.meter())? {
        return Ok(Some(part.share_of(ways.into_iter().sum())));
    }
    let mut numbers = 1..=room::for_squad(board, squad, &mut budget.meter())?;
    let (mut searches, mut portfolio) = (SHORT_TICKS as f64, Portfolio::<Count<'_>>::new());
    // A forecast takes time too, so each is made only once the sweeps have outlasted those before it.
    portfolio.add(OutOfMemory::Stop, move |count, turn, meter| {
        while searches < turn as f64 {
            let Some(men) = numbers.next() else {
                count.ticks = count.ticks.min(searches);
                break;
            };
            let fixed = board.with_men(squad, men);
            searches += Search::new(&fixed, meter)?.forecast(None, meter)?.ticks;
        }
        Ok(count.after(turn))
    });
    let any = (board, Men::Any { squad });
    Ok(Count::with_sweeps(portfolio, any, HOPELESS_TICKS, part, budget)?.share)
}
