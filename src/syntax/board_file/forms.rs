//! Setting apart the lines that are read in other ways than a drawing: forms, headings and codes.

use std::ops::Range;

use super::lines::{Line, Shape};
use crate::diagnostic::Span;
use crate::grammar;
use crate::import::code;
use crate::syntax::board::{self, Hints, Picture, forms};
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::key::Key;

const ROW_OPENINGS: [char; 3] = ['[', '"', '\''];

/// Makes one line of each board that a program wrote, with any mistyped rows that touch it.
pub(super) fn gather<'t>(excerpt: &'t Excerpt, lines: &[Line<'t>], hints: &Hints) -> Vec<Line<'t>> {
    let (mut gathered, mut rest) = (Vec::new(), lines);
    for form in forms::on_lines(excerpt.text(), hints) {
        let mut range = excerpt.range(form.text);
        let before = |offset| rest.partition_point(|line| excerpt.range(line.text).start < offset);
        let (mut first, mut end) = (before(range.start), before(range.end));
        if first == end {
            continue;
        }
        while first > 0 && rest[first].touches && may_be_a_row(&rest[first - 1]) {
            first -= 1;
            range.start = excerpt.range(rest[first].text).start;
        }
        while (rest.get(end))
            .is_some_and(|line| line.touches && may_be_a_row(line) && !is_the_pieces(line))
        {
            range.end = excerpt.range(rest[end].text).end;
            end += 1;
        }
        // One such line in a drawing is one of its rows.
        let is_in_a_drawing = !form.has_marks
            && rest[first..end].iter().any(Line::is_drawn)
            && !form.text.contains('\n')
            && end - first > 1;
        if is_in_a_drawing {
            gathered.extend(&rest[..end]);
        } else {
            let has_marks = form.has_marks;
            gathered.extend(&rest[..first]);
            gathered.push(Line::new(&excerpt.text()[range], Shape::Form { has_marks }));
        }
        rest = &rest[end..];
    }
    gathered.extend(rest);
    gathered
}

/// Whether a line that touches a form is not made of words, as a title is.
fn may_be_a_row(line: &Line) -> bool {
    let words = line.text.split(|sign: char| !sign.is_alphabetic());
    let in_words: usize = words
        .map(|word| word.chars().count())
        .filter(|&length| length > 2)
        .sum();
    let is_prose = 2 * in_words >= line.text.chars().filter(|&sign| sign != ',').count();
    line.text.starts_with(ROW_OPENINGS) || !is_prose
}

/// `[Q][ ][` would do for a piece list, but under a form it is a mistyped row.
fn is_the_pieces(line: &Line) -> bool {
    line.is_piece_list() && !line.text.starts_with(ROW_OPENINGS)
}

/// Parts a board of regions from a `# heading` that touches it, and drops a line that gives only its side.
pub(super) fn part_from_headings(lines: &mut Vec<Line>) {
    let mut sides = Vec::new();
    for index in 1..lines.len() {
        let above = lines[index - 1];
        if !lines[index].touches || above.touches {
            continue;
        }
        let ranks = || lines[index..].iter().take_while(|line| line.touches);
        let side = grammar::number(above.text);
        let is_side = (2..board::MAX_LINES).contains(&side) && side == ranks().count();
        sides.extend(is_side.then_some(index - 1));
        // `# A B B` is a rank if it is as long as the next, and the board is not square without it.
        let words = |line: &Line| line.text.split_ascii_whitespace().count();
        let is_heading = above.text.trim_start_matches('#').starts_with(' ')
            && (words(&above) != words(&lines[index]) || words(&above) == ranks().count());
        lines[index].touches = !is_side && !is_heading;
    }
    let mut is_kept = (0..).map(|index| sides.binary_search(&index).is_err());
    lines.retain(|_| is_kept.next() == Some(true));
}

/// Takes each code for the key `url`, unless the file has another board. Then it is only a caption.
pub(super) fn find_codes(lines: &mut [Line]) {
    let is_a_board = |line: &Line| match line.shape {
        Shape::Setting(Key::Fen | Key::Url | Key::Queens | Key::Pieces) => true,
        _ => line.is_drawn(),
    };
    let are_ranks = |pair: &[Line]| {
        pair[1].touches && pair[1].lines_up_with(&pair[0]) && !code::is_meant(pair[0].text)
    };
    if lines.iter().any(is_a_board) || lines.windows(2).any(are_ranks) {
        return;
    }
    for line in lines {
        if line.shape == Shape::Text && code::is_meant(line.text) {
            line.shape = Shape::Code;
        }
    }
}

/// The doubt about a row of text that touches the `board` of a sheet in which a blank cell is a square.
pub(super) fn title_doubt(
    excerpt: &Excerpt,
    lines: &[Line],
    board: &Range<usize>,
    picture: &Picture,
    hints: &Hints,
) -> Option<Fault> {
    let text = picture.place.source.text();
    let is_blank = |(_, span): (_, &Span)| text[span.range()].trim_ascii().is_empty();
    let is_a_row = |line: &&Line| {
        let after = &excerpt.text()[excerpt.range(line.text).end..];
        let is_text = !line.is_setting() && !line.is_form();
        is_text && (line.text.contains([',', ';', '\t']) || after.starts_with('\t'))
    };
    let beside = lines[..board.start]
        .last()
        .into_iter()
        .chain(lines.get(board.end));
    let row = beside.into_iter().find(is_a_row)?;
    (hints.is_sheet && hints.size.is_none() && picture.squares.iter().any(is_blank)).then(|| {
        let message = "this row reads two ways: as a title, or as a rank of the board";
        let title = "delete the row, with any blank rows that are no ranks, or write `.` in each empty square";
        Fault::doubt(excerpt.place(row.text), message)
            .reading("a title", [Step::advice(title)])
            .reading("a rank", [Step::advice("write one mark in each of its cells")])
    })
}
