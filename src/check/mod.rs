//! Proves the claims of puzzles, and gives the findings that the reports print.

mod bare;
mod duplicates;
pub(crate) mod explain;
pub(crate) mod extreme;
mod fingerprint;
mod outcome;
mod prove;
mod report;
mod run;
pub(crate) mod snapshot;
mod timing;
#[cfg(feature = "cli")]
pub(crate) mod verify;

pub(crate) use fingerprint::fingerprint;
pub use outcome::{Outcome, Status};
pub use report::Report;
pub(crate) use run::{Checker, Search, Searched, Solutions};
pub(crate) use timing::Timing;
