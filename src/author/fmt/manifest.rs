//! The layout of the boards in a manifest. The rest of its TOML is its author's.

use std::sync::Arc;

use super::layout;
use crate::author::edit::Splice;
use crate::diagnostic::Source;
use crate::syntax::Entry;
use crate::syntax::outline::Outline;

/// `drawn` are the entries that take their board from this file.
pub(super) fn lay_out(source: &Arc<Source>, drawn: &[&Entry]) -> Vec<Splice> {
    let boards = Outline::of(source).boards();
    let redrawn = |entry: &&Entry| {
        let drawing = entry.drawing.as_ref()?;
        let start = drawing.place.range().start;
        let board = boards.get(boards.partition_point(|board| board.range.end <= start))?;
        if board.has_comments || !board.range.contains(&start) {
            return None;
        }
        let indent = source.indentation(board.range.start);
        let rows = layout::of_entry(entry, drawing).into_iter();
        let rows: String = rows.map(|row| format!("{indent}{row}\n")).collect();
        Some(Splice::new(
            source,
            board.range.clone(),
            &format!("'''\n{rows}{indent}'''"),
        ))
    };
    drawn.iter().filter_map(redrawn).collect()
}
