//! Chess Light.
//!
//! The search solves every puzzle. Two kinds of army grow too large for it and have engines of their
//! own: the sweep for men that do not slide, and the count by lines for rooks alone or bishops alone.

mod groups;
mod lines;
#[cfg(test)]
mod samples;
mod search;
mod sweep;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use self::lines::Lines;
use self::search::Search;
use self::sweep::Sweep;
use super::{Engine, Part, Stop};
use crate::puzzle::Light;

/// With no more men than this, the search is done before another engine is set up.
const FEW_MEN: usize = 6;

pub(super) fn engine(puzzle: &Light) -> Box<dyn Engine + '_> {
    if puzzle.pieces().len() > FEW_MEN {
        if let Some(lines) = Lines::new(puzzle) {
            return Box::new(lines);
        } else if let Some(sweep) = Sweep::new(puzzle) {
            return Box::new(sweep);
        }
    }
    Box::new(Search::new(puzzle))
}

/// An even share of a count whose work does not divide.
fn share(total: BigUint, part: Part) -> BigUint {
    (total + (part.parts() - part.number())) / part.parts()
}

/// Why a depth-first search unwinds early.
enum Halt {
    /// The sink wants no more.
    Satisfied,
    Stopped(Stop),
}

impl Halt {
    fn unless_wanted(flow: ControlFlow<()>) -> Result<(), Self> {
        flow.continue_value().ok_or(Self::Satisfied)
    }

    fn settle(outcome: Result<(), Self>) -> Result<(), Stop> {
        match outcome {
            Ok(()) | Err(Self::Satisfied) => Ok(()),
            Err(Self::Stopped(stop)) => Err(stop),
        }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
