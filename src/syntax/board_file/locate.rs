//! Choosing the board of a file from the candidates, and reporting any other.

use std::ops::Range;

use super::candidates::{self, Candidate, Grade};
use super::last_row;
use super::lines::{Line, Shape};
use crate::diagnostic::Code;
use crate::order::Ordered;
use crate::syntax::board::{Hints, SECOND_BOARD_HELP};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::surroundings::Layers;

#[derive(Default)]
pub(super) struct Found {
    pub(super) lines: Option<Range<usize>>,
    /// Further boards, in order. They have been reported.
    others: Vec<Range<usize>>,
}

impl Found {
    pub(super) fn covers(&self, index: usize) -> bool {
        let mut boards = self.lines.iter().chain(&self.others);
        boards.any(|range| range.contains(&index))
    }
}

pub(super) fn board(
    excerpt: &Excerpt,
    lines: &[Line],
    hints: &Hints,
    draft: &mut Draft,
    layers: Layers,
) -> Found {
    let mut defaults = layers.into_iter().flatten();
    let needs_none = draft.settings.stand_for_a_board()
        || defaults.any(|layer| layer.settings.stand_for_a_board());
    let is_one_rank = hints.size.is_some_and(|size| size.height() == 1);
    let candidates = candidates::find(excerpt, lines, hints);
    let best = candidates.iter().map(|candidate| candidate.grade).max();
    let is_wanted = |candidate: &Candidate| {
        let line = &lines[candidate.lines.start];
        let may_be_a_rank = || {
            line.text.chars().all(|sign| matches!(sign, '#' | ' '))
                || (is_one_rank && !line.is_piece_list())
        };
        candidate.grade >= Grade::Likely || !needs_none || hints.has_regions || may_be_a_rank()
    };
    let (mut rivals, mut lesser): (Vec<_>, Vec<_>) = candidates
        .into_iter()
        .partition(|candidate| Some(candidate.grade) == best && is_wanted(candidate));
    if best == Some(Grade::Faint) || (hints.has_regions && best != Some(Grade::Sure)) {
        rivals.order_by_key(|candidate| std::cmp::Reverse(candidate.lines.len()));
        rivals.truncate(1);
    }
    let mut rivals = rivals.into_iter();
    let Some(mut board) = rivals.next() else {
        return Found::default();
    };
    let rank =
        Rank::of(&lines[board.lines.clone()]).filter(|_| board.is_bare && !hints.has_regions);
    lesser.retain(|candidate| {
        let lines = &lines[candidate.lines.clone()];
        let is_a_form_below = matches!(lines[0].shape, Shape::Form { .. })
            && candidate.lines.start > board.lines.start;
        let has_a_rank = |rank: &Rank| lines.iter().any(|line| rank.fits(line));
        is_a_form_below || is_a_drawing(lines, hints) || rank.as_ref().is_some_and(has_a_rank)
    });
    let mut others = Vec::new();
    for other in rivals.chain(lesser) {
        if draft.faults.is_full() {
            break;
        }
        let (one, another) = (board.lines.start, other.lines.start);
        let (first, second) = (lines[one.min(another)].text, lines[one.max(another)].text);
        let fault = excerpt.error(Code::SecondBoard, second, "a second board starts here");
        let fault = fault.with_also(excerpt.place(first), "the first starts here");
        let help = format!("{SECOND_BOARD_HELP}; for one board, join the lines");
        draft.refuse(fault.with_help(help));
        others.push(other.lines);
    }
    if board.is_bare
        && !hints.has_regions
        && last_row::is_pieces(excerpt, lines, &board.lines, hints, draft)
    {
        board.lines.end -= 1;
    }
    if let Some(second) = others.first() {
        // What follows a second board is its own, and would only add errors.
        others.push(second.start.max(board.lines.end)..lines.len());
    }
    Found {
        lines: Some(board.lines).filter(|lines| !lines.is_empty()),
        others,
    }
}

/// Whether lines that are less of a board than the best are still too much of one to be text.
fn is_a_drawing(lines: &[Line], hints: &Hints) -> bool {
    if hints.has_regions {
        return candidates::is_a_table(lines);
    }
    let is_a_rank = |line: &Line| line.shape == Shape::Marks && line.lines_up_with(&lines[0]);
    lines.len() > 1 && lines.iter().all(is_a_rank)
}

/// What the ranks of a bare board look like.
struct Rank {
    squares: usize,
    shows_dashes: bool,
}

impl Rank {
    fn of(board: &[Line]) -> Option<Self> {
        let mut rows = board.iter().filter(|line| line.shape == Shape::Marks);
        Some(Self {
            shows_dashes: rows.clone().any(|row| row.text.contains('-')),
            squares: rows.next()?.signs().count(),
        })
    }

    /// Whether `line` would be one but for a gap between it and the board.
    fn fits(&self, line: &Line) -> bool {
        line.resembles_a_row
            && line.signs().count() == self.squares
            && (self.shows_dashes || !line.is_dashes())
            && !line.is_piece_list()
    }
}
