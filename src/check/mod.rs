//! Proves the claims of puzzles, and gives the findings that the reports print.

mod bare;
mod duplicates;
pub(crate) mod explain;
pub(crate) mod extreme;
mod fingerprint;
mod hardest;
mod outcome;
mod passes;
mod prove;
mod run;
mod select;
mod timing;
mod totals;
pub(crate) mod verify;

pub(crate) use fingerprint::fingerprint;
pub use outcome::{Outcome, Report, Status};
pub(crate) use passes::{Pass, in_two_passes};
pub(crate) use run::{Checker, Solutions};
pub(crate) use select::Selection;
pub(crate) use timing::Timing;
pub(crate) use totals::{Strictness, Totals};
