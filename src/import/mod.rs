//! Others' forms, cut into rows of cells and into fields. `syntax` makes puzzles of those, and words the faults.
//!
//! Whatever a reader gives is a slice of the text that it was given, so a fault keeps its place.

pub(crate) mod code;
pub(crate) mod escapes;
pub(crate) mod fen;
pub(crate) mod fields;
pub(crate) mod json;
mod lexer;
mod row;
pub(crate) mod sheet;
pub(crate) mod source;
#[cfg(test)]
mod tests;

pub(crate) use row::{Row, is_blank, is_number};

/// Why a text gives no rows, and the part that is at fault.
pub(crate) enum Misfit<'t> {
    TooLarge(&'t str),
    NoCode(&'t str),
    DamagedCode(&'t str, String),
    /// A FEN's run of empty squares that starts with 0.
    ZeroRun(&'t str),
}

/// Where `part`, a slice of `text`, starts in it.
pub(crate) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}
