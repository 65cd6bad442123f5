//! Tools that write: they lay files out, record claims, make puzzles and print books.

pub(crate) mod book;
pub(crate) mod generate;
