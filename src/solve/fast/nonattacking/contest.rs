//! Tries the sweeps and the hybrids against an allowance that grows until one of them fits in it.
//!
//! A sweep gives up as soon as its states show that it would not fit, so a trial that fails costs little.

use super::board::Board;
use super::hybrid::{Division, Estimate, Hybrid};
use super::plan::SHORT_TICKS;
use super::sweep::{Goal, Race, Seam, Totals};
use crate::chess::Symmetry;
use crate::solve::{Meter, Part, Stop};

/// The allowance grows by this much each round, so that all earlier rounds cost a third of the last.
const GROWTH: f64 = 4.0;
/// When a count is shared out, a sweep may hold this much. The shares must not depend on the memory
/// limit, so it cannot be the one to decide.
const SHARED_SWEEP_BYTES: usize = 768 << 20;

pub(super) enum Winner<'a> {
    /// A sweep wins by finishing. These are the totals of the whole count.
    Sweep(Totals),
    /// So does a seam, and these are the totals of one share.
    Seam(Totals),
    Hybrid(Box<Hybrid<'a>>, f64),
    None,
}

pub(super) struct Contest<'a> {
    race: Race,
    seam: Option<Seam<'a>>,
    /// Those that have no estimate yet.
    hybrids: Vec<Hybrid<'a>>,
    allowance: f64,
    bytes: usize,
    part: Part,
    /// Whether the memory limit put a hybrid or the seam out.
    was_refused: bool,
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        board: &'a Board,
        goal: Goal,
        divisions: &'a [Division],
        part: Part,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut contest = Self {
            race: Race::new(board, Symmetry::Identity, goal, meter)?,
            seam: Seam::new(board, goal),
            hybrids: Vec::new(),
            allowance: SHORT_TICKS / GROWTH,
            bytes: if part == Part::WHOLE {
                usize::MAX
            } else {
                SHARED_SWEEP_BYTES
            },
            part,
            was_refused: false,
        };
        for division in divisions {
            match Hybrid::new(division, meter) {
                Err(Stop::MemoryLimit) => contest.was_refused = true,
                hybrid => contest.hybrids.extend(hybrid?),
            }
        }
        Ok(contest)
    }

    /// Whether the memory limit put any method out.
    pub(super) fn was_refused(&self) -> bool {
        self.was_refused || self.race.was_refused()
    }

    /// Finds a method that takes fewer than `ticks`, if there is one. With more, it can be run on.
    pub(super) fn run(
        &mut self,
        mut ticks: f64,
        meter: &mut Meter<'_>,
    ) -> Result<Winner<'a>, Stop> {
        let mut best = Winner::None;
        while self.allowance < ticks
            && !(self.race.is_over() && self.hybrids.is_empty() && self.seam.is_none())
        {
            self.allowance *= GROWTH;
            for hybrid in std::mem::take(&mut self.hybrids) {
                match hybrid.estimate(self.allowance.min(ticks), self.bytes, meter) {
                    Ok(Estimate::Ticks(own)) if own < ticks => {
                        (best, ticks) = (Winner::Hybrid(Box::new(hybrid), own), own);
                    }
                    Ok(Estimate::Ticks(_) | Estimate::TooLarge) => {}
                    Ok(Estimate::More) => self.hybrids.push(hybrid),
                    Err(Stop::MemoryLimit) => self.was_refused = true,
                    Err(stop) => return Err(stop),
                }
            }
            if let Some(seam) = &mut self.seam {
                // Its estimate is sure, and that of a sweep round the torus too hopeful, so it goes first.
                match seam.run((GROWTH * self.allowance).min(ticks), self.part, meter) {
                    Ok(Some(totals)) => return Ok(Winner::Seam(totals)),
                    Ok(None) => {}
                    Err(Stop::MemoryLimit) => (self.seam, self.was_refused) = (None, true),
                    Err(stop) => return Err(stop),
                }
            }
            // A sweep cannot be divided, so it must beat one share of the others.
            let to_beat = self.allowance.min(ticks / self.part.parts() as f64);
            if let Some(totals) = self.race.run(to_beat, self.bytes, meter)? {
                return Ok(Winner::Sweep(totals));
            }
        }
        Ok(best)
    }
}
