//! A board given as the first field of a FEN.

use super::table::{Spot, Table};
use super::{Picture, alphabet, too_large};
use crate::chess::MAX_SIDE;
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, Read};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::text::head;

/// Room for the largest board, full of glyphs.
const MAX_FIELD_BYTES: usize = 4 * MAX_SIDE * MAX_SIDE;

/// Reads `text`, a slice of `excerpt`.
pub(in crate::syntax) fn read(
    excerpt: &Excerpt,
    text: &str,
    faults: &mut Faults,
) -> Option<Picture> {
    let table = faults.ok(table(excerpt, text))?;
    table.into_picture(excerpt, text, faults)
}

fn table<'t>(excerpt: &Excerpt, text: &'t str) -> Read<Table<'t>> {
    let field = text.bytes().take_while(|byte| !byte.is_ascii_whitespace());
    if field.count() > MAX_FIELD_BYTES {
        return Err(too_large(excerpt.place(head(text, MAX_SIDE))).into());
    }
    let mut table = Table::default();
    for rank in grammar::nodes(Rule::fen, text) {
        let written = rank.as_str();
        let mut row = Vec::new();
        for node in rank.into_inner() {
            let text = node.as_str();
            let (mark, squares) = match node.as_rule() {
                Rule::number if text.starts_with('0') => {
                    let message = "a run of empty squares cannot start with 0";
                    let help = "write how many squares are empty, as in `3` or `10`";
                    let fault = excerpt.error(Code::UnknownMark, text, message);
                    return Err(fault.with_help(help).into());
                }
                Rule::number => (Some(Mark::Empty), grammar::number(text)),
                _ => {
                    let own = text.chars().find_map(|sign| excerpt.legend().mark(sign));
                    (own.or_else(|| alphabet::mark_of(&node)), 1)
                }
            };
            if squares > MAX_SIDE - row.len() || table.rows.len() == MAX_SIDE {
                return Err(too_large(excerpt.place(text)).into());
            }
            row.extend(std::iter::repeat_n(Spot { text, mark }, squares));
        }
        table.labels.ranks.push((written, [None; 2]));
        table.rows.push(row);
    }
    Ok(table)
}
