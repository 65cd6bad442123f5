//! From bytes to entries: decoding, the grammars, and the vocabulary of keys.

mod entry;

use std::sync::Arc;

pub(crate) use entry::{Claims, Drawing, Entry, Invalid, Item, Located, TimeLimit};

use crate::chess::{Piece, Size};
use crate::diagnostic::{Diagnostic, Source};
use crate::puzzle::{Kind, Puzzle, Solution};

/// Reads all of `source` as a size, as `--size` takes it.
pub(crate) fn parse_size(_source: &Arc<Source>) -> Result<Size, Vec<Diagnostic>> {
    unimplemented!()
}

/// Reads all of `source` as a piece list, as `--pieces` takes it.
pub(crate) fn parse_pieces(
    _source: &Arc<Source>,
    _kind: Kind,
) -> Result<Vec<Piece>, Vec<Diagnostic>> {
    unimplemented!()
}

/// Reads all of `source` as a placement of the puzzle's pieces, in any form of the `solution` key.
pub(crate) fn parse_solution(
    _source: &Arc<Source>,
    _puzzle: &Puzzle,
) -> Result<Solution, Vec<Diagnostic>> {
    unimplemented!()
}

/// Reads `10s` or `none`.
pub(crate) fn parse_time_limit(_text: &str) -> Result<TimeLimit, String> {
    unimplemented!()
}

/// The JSON Schema of a manifest.
pub(crate) fn schema() -> serde_json::Value {
    unimplemented!()
}
