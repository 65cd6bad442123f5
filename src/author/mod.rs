//! Tools that write: they lay files out, record claims, make puzzles and print books.

pub(crate) mod bless;
pub(crate) mod book;
pub(crate) mod edit;
pub(crate) mod fmt;
pub(crate) mod generate;
#[cfg(test)]
mod tests;
