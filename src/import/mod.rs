//! Others' forms, cut into cells and fields. Nothing here knows what a mark or a key means.
//!
//! Whatever a reader gives is a slice of the text that it was given, so a fault keeps its place.

pub(crate) mod escapes;
pub(crate) mod fields;
mod lexer;
pub(crate) mod sheet;
pub(crate) mod source;
#[cfg(test)]
mod tests;
