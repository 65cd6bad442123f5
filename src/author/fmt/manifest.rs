//! The layout of the boards in a manifest. The rest of its TOML is its author's.

use std::ops::Range;
use std::sync::Arc;

use super::layout;
use crate::author::edit::Splice;
use crate::diagnostic::Source;
use crate::syntax::Entry;
use crate::syntax::outline::Outline;

pub(super) struct Boards<'a> {
    source: &'a Arc<Source>,
    /// In written order, each with whether it is still to be laid out.
    values: Vec<(Range<usize>, bool)>,
}

impl<'a> Boards<'a> {
    pub(super) fn of(source: &'a Arc<Source>) -> Self {
        let boards = Outline::of(source).boards().into_iter();
        let values = boards.map(|board| (board.range, !board.has_comments));
        Self {
            source,
            values: values.collect(),
        }
    }

    /// The board that `entry` takes from this file, unless an earlier entry took the same.
    pub(super) fn lay_out(&mut self, entry: &Entry) -> Option<Splice> {
        let drawing = entry.drawing.as_ref()?;
        let start = drawing.place.range().start;
        let index = self.values.partition_point(|(range, _)| range.end <= start);
        let (range, is_due) = self.values.get_mut(index)?;
        if !range.contains(&start) || !std::mem::take(is_due) {
            return None;
        }
        let indent = self.source.indentation(range.start);
        let rows = layout::of_entry(entry, drawing).into_iter();
        let rows: String = rows.map(|row| format!("{indent}{row}\n")).collect();
        let text = format!("'''\n{rows}{indent}'''");
        Some(Splice::new(self.source, range.clone(), &text))
    }
}
