//! Squares, men, attacks and symmetries: chess without any puzzle in it.

mod geometry;
mod grid;
mod man;
mod movement;
mod patch;
mod roster;
mod size;
mod square;
mod symmetry;

pub(crate) use geometry::Geometry;
pub use geometry::Surface;
pub(crate) use grid::Grid;
pub use man::{Colour, Piece};
pub(crate) use man::{Man, custom};
pub(crate) use movement::{Movement, Range, Ride, Step};
pub(crate) use roster::Roster;
pub(crate) use size::{MAX_SIDE, Size};
pub use square::Square;
pub(crate) use square::{file_from_name, file_name};
pub(crate) use symmetry::Symmetry;
