//! From a puzzle to its count or its solutions. Nothing here knows of files, spans or terminals.

mod bounds;
mod budget;
mod cdcl;
pub(crate) mod common;
mod engine;
mod fast;
mod formula;
mod memory;
mod open;
mod part;
pub(crate) mod platform;
mod portfolio;
mod progress;
mod reference;
mod resources;
mod rules;
pub(crate) mod schedule;
mod simd;
mod solver;
mod stream;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(test)]
mod tests;
mod tuning;

pub(crate) use bounds::{Bounds, Known};
pub(crate) use budget::{Budget, Meter, Stop};
pub(crate) use engine::{Engine, Order, Sink};
use engine::{first_listed, go_on_if, unless_satisfied};
pub(crate) use formula::dimacs;
pub(crate) use memory::Memory;
use memory::Reservation;
pub(crate) use part::Part;
pub(crate) use progress::{Listener, Progress};
pub(crate) use resources::Resources;
pub(crate) use solver::{Method, Solver, UnfitMethod};
use stream::stream;
