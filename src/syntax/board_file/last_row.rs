//! The last line of a board with no frame, which may be a rank of men or the pieces.

use std::ops::Range;

use super::lines::{Line, Shape};
use super::remarks;
use crate::syntax::board::labels::FileLabels;
use crate::syntax::board::{self, Hints};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::key::Key;

/// Whether the last line of a bare board is its piece list. Where nothing settles that, it is an error.
pub(super) fn is_pieces(
    excerpt: &Excerpt,
    lines: &[Line],
    range: &Range<usize>,
    hints: &Hints,
    draft: &mut Draft,
) -> bool {
    let Some((last, others)) = lines[range.clone()].split_last() else {
        return false;
    };
    if !excerpt.legend().is_list(last.text) {
        return false;
    }
    let ranks = || others.iter().filter(|line| line.shape == Shape::Marks);
    if ranks().any(Line::has_rank_label) {
        return !last.has_rank_label();
    }
    if let Some(text) = others.iter().find(|line| line.shape == Shape::Text)
        && let Some(labels) = FileLabels::parse(text.text)
        && (labels.len() != last.signs().count()
            || last.has_rank_label()
            || ranks().next().is_none())
    {
        return labels.len() != last.signs().count();
    }
    if let Some(size) = hints.size {
        return ranks().count() == size.height();
    }
    let later = lines[range.end..].iter().filter(|line| !line.is_setting());
    let mut lists = later.filter_map(|line| remarks::listed_pieces(line.text, excerpt.legend()));
    let is_repeated = |list: &str| list.split_whitespace().eq(last.text.split_whitespace());
    if draft.settings.has(Key::Pieces) || lists.next().is_some_and(|list| !is_repeated(list)) {
        return false;
    }
    let help = if others.is_empty() {
        "for pieces, give `size` or draw a board above them; for a row, frame it"
    } else {
        "for pieces, put a blank line before them; for a row, give `size` or frame the board"
    };
    draft.refuse(board::row_or_pieces(excerpt, last.text).with_help(help));
    true
}
