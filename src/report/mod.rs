//! One stream of findings, written for people, scripts, test dashboards or GitHub.
//!
//! The library needs only the snippet of one diagnostic.

mod excerpt;
mod snippet;

pub(crate) use snippet::{plain, styled};

#[cfg(feature = "cli")]
mod format;
#[cfg(feature = "cli")]
mod github;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "cli")]
mod junit;
#[cfg(feature = "cli")]
mod repository;
#[cfg(feature = "cli")]
mod text;

#[cfg(feature = "cli")]
pub(crate) use {
    format::{Extras, Format},
    github::job_summary,
    repository::Repository,
};

use crate::diagnostic::{Place, Position};

/// Where `place` starts. A fault of a whole file stands at its top.
pub(crate) fn start(place: &Place) -> Position {
    place.start().unwrap_or(Position { line: 1, column: 1 })
}
