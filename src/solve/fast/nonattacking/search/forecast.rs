//! Estimates the size of a search before it is run.
//!
//! A fixed number of positions stands for each level of the tree, each with a weight (Knuth's estimate,
//! with resampling). The next level is drawn from their children, favouring low sites as far as those
//! leave more room to the like men that follow. The seed is fixed, and the arithmetic is the kind that
//! IEEE 754 defines exactly, so every machine makes the same forecast.

use super::{Opening, Search, frames};
use crate::solve::common::bits;
use crate::solve::tuning::peace_search::{ENDLESS, SAMPLES};
use crate::solve::{Meter, Stop};

pub(in crate::solve::fast::nonattacking) struct Forecast {
    /// For the whole search.
    pub(in crate::solve::fast::nonattacking) ticks: f64,
    /// The symmetry classes at each depth.
    levels: Vec<f64>,
    /// Some positions of the last depth that was asked for, or none if no search gets there.
    pub(in crate::solve::fast::nonattacking) samples: Vec<Opening>,
}

impl Forecast {
    pub(in crate::solve::fast::nonattacking) fn openings(&self, depth: usize) -> f64 {
        self.levels.get(depth).copied().unwrap_or(0.0)
    }
}

impl Search<'_> {
    /// Of the search down to `men` men, or to its end.
    pub(in crate::solve::fast::nonattacking) fn forecast(
        &self,
        men: Option<usize>,
        meter: &mut Meter<'_>,
    ) -> Result<Forecast, Stop> {
        let mut random = fastrand::Rng::with_seed(1);
        let mut fraction = || (f64::from(random.u32(..)) + 0.5) / (1u64 << 32) as f64;
        let symmetries = self.board.symmetries.len() as f64;
        let mut forecast = Forecast {
            ticks: 0.0,
            levels: vec![1.0],
            samples: Vec::new(),
        };
        let mut level = vec![(Opening::root(self), 1.0)];
        for _ in 0..men.unwrap_or(self.placed_men()) {
            let total: f64 = level.iter().map(|(_, weight)| weight).sum();
            if total == 0.0 || total > ENDLESS {
                forecast.ticks += total;
                return Ok(forecast);
            }
            let mut children = Vec::with_capacity(SAMPLES);
            let (stride, mut due) = (total / SAMPLES as f64, fraction() * total / SAMPLES as f64);
            for (parent, weight) in &level {
                while due < *weight {
                    meter.tick(8 * self.sites.words * self.board.squads.len())?;
                    let child = self.draw_child(parent, fraction());
                    children.extend(child.map(|(child, odds)| (child, stride * odds)));
                    due += stride;
                }
                due -= weight;
            }
            let tried = children.iter().map(|(_, weight)| weight).sum::<f64>() / symmetries;
            forecast.ticks += tried * (2 + self.sites.words / 4) as f64;
            children.retain(|(child, _)| self.limit(&child.legal, child.depth).is_some());
            level = children;
            forecast
                .levels
                .push(level.iter().map(|(_, weight)| weight).sum::<f64>() / symmetries);
        }
        if men.is_none() {
            let bulk = level.iter().map(|(opening, weight)| match &self.rows {
                Some(rows) => rows.ticks(self, opening, &mut random) * weight,
                None => self.bulk_ticks(opening) as f64 * weight,
            });
            forecast.ticks += bulk.sum::<f64>() / symmetries;
            if frames::suit(self.board) {
                forecast.ticks *= frames::share_of_work(self.board);
            }
        }
        forecast.samples = level.into_iter().map(|(opening, _)| opening).collect();
        Ok(forecast)
    }

    /// A child picked by `fraction`, and the odds against picking it.
    fn draw_child(&self, parent: &Opening, fraction: f64) -> Option<(Opening, f64)> {
        let turn = self.turns[parent.depth];
        let limit = self.limit(&parent.legal, parent.depth)?;
        let mask = self.mask(&parent.legal, turn.squad);
        let count = bits::len(mask);
        // In proportion to the ways to choose the followers' sites among the later ones.
        let chances = || {
            let sites = bits::members(mask).take_while(|&site| site < limit);
            sites
                .zip((0..count).rev())
                .scan(1.0, |chance, (site, later)| {
                    let own = *chance;
                    *chance *= (later + 1).saturating_sub(turn.like) as f64 / later.max(1) as f64;
                    (own > 1e-6).then_some((site, own))
                })
        };
        let total: f64 = chances().map(|(_, chance)| chance).sum();
        let mut due = fraction * total;
        let (site, chance) = chances().find(|(_, chance)| {
            due -= chance;
            due < 0.0
        })?;
        let mut child = parent.clone();
        child.depth += 1;
        let own = &mut child.legal[turn.squad * self.sites.words..][..self.sites.words];
        for (index, word) in own.iter_mut().enumerate() {
            *word &= !bits::below(site, index);
        }
        self.strike(&mut child.legal, turn.squad, site);
        Some((child, total / chance))
    }

    fn bulk_ticks(&self, opening: &Opening) -> usize {
        let &[first, second, third] = &self.turns[opening.depth..] else {
            return self.sites.squares.len() * self.sites.words / 24;
        };
        let squads = [first.squad, second.squad, third.squad];
        let limit = self.limit(&opening.legal, opening.depth).unwrap_or(0);
        let sites = squads.map(|squad| bits::len(self.mask(&opening.legal, squad)));
        // The table will have been cut down to the sites that are left.
        let words = sites.into_iter().max().unwrap_or(0).div_ceil(64);
        self.table
            .triples(squads, &opening.legal, limit)
            .ticks(self.sites.words, words)
    }
}
