//! Proves the claims of puzzles.

pub(crate) mod explain;
