//! A board given as the first field of a FEN.

use super::{Misfit, Row};
use crate::chess::MAX_SIDE;
use crate::grammar::{self, Rule};

/// Room for the largest board, full of glyphs.
const MAX_FIELD_BYTES: usize = 4 * MAX_SIDE * MAX_SIDE;

/// The ranks from the top. A number is the cell of each empty square that it stands for.
pub(crate) fn rows(text: &str) -> Result<Vec<Row<'_>>, Misfit<'_>> {
    let field = text.bytes().take_while(|byte| !byte.is_ascii_whitespace());
    if field.count() > MAX_FIELD_BYTES {
        return Err(Misfit::TooLarge(
            &text[..text.floor_char_boundary(MAX_SIDE)],
        ));
    }
    let mut rows = Vec::new();
    for rank in grammar::nodes(Rule::fen, text) {
        let (written, mut cells) = (rank.as_str(), Vec::new());
        for node in rank.into_inner() {
            let cell = node.as_str();
            let squares = match node.as_rule() {
                Rule::number if cell.starts_with('0') => return Err(Misfit::ZeroRun(cell)),
                Rule::number => grammar::number(cell),
                _ => 1,
            };
            if squares > MAX_SIDE - cells.len() || rows.len() == MAX_SIDE {
                return Err(Misfit::TooLarge(cell));
            }
            cells.extend(std::iter::repeat_n(cell, squares));
        }
        rows.push(Row::new(written, cells));
    }
    Ok(rows)
}
