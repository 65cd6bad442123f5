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
mod report;
mod run;
pub(crate) mod snapshot;
mod timing;
#[cfg(feature = "cli")]
pub(crate) mod verify;

pub(crate) use fingerprint::fingerprint;
pub use outcome::{Outcome, Status};
pub(crate) use passes::Pass;
pub use report::Report;
pub(crate) use run::{Checker, Solutions};
pub(crate) use timing::Timing;
