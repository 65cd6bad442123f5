//! The parts of a file that may be its board.
//!
//! Each paragraph, a run of lines that touch, is graded by how surely it is a board. The grades err
//! towards a board: a title that is taken for one is reported, and soon mended, whereas a rank that is
//! taken for a title changes the puzzle without a word.

use std::ops::Range;

use super::framed;
use super::lines::{self, Line, Shape};
use crate::puzzle::Mark;
use crate::syntax::board::labels::FileLabels;
use crate::syntax::board::{self, Hints, alphabet, rows};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::text::has_digit;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Grade {
    /// A lone line of dashes or of men, which is a board only for want of anything else.
    Faint,
    /// A lone line that could as well be a title or an ornament: `1 x 1`, `* * *`.
    Possible,
    /// It has the form of a board, and not the marks.
    Likely,
    Sure,
}

impl Grade {
    /// The grade of lines that have at least the form of a board.
    fn sure_if(is_sure: bool) -> Self {
        if is_sure { Self::Sure } else { Self::Likely }
    }
}

pub(super) struct Candidate {
    pub(super) lines: Range<usize>,
    pub(super) grade: Grade,
    pub(super) is_bare: bool,
}

pub(super) fn find(excerpt: &Excerpt, lines: &[Line], hints: &Hints) -> Vec<Candidate> {
    let (mut candidates, mut start) = (Vec::new(), 0);
    for paragraph in lines.chunk_by(|_, next| next.touches) {
        if !paragraph[0].shape.has_a_key() {
            let found = form(&paragraph[0])
                .or_else(|| with_bars(excerpt, paragraph, hints))
                .or_else(|| bare(paragraph, hints));
            candidates.extend(found.map(|found| Candidate {
                lines: start + found.lines.start..start + found.lines.end,
                ..found
            }));
        }
        start += paragraph.len();
    }
    if hints.has_regions && candidates.len() > 1 {
        for candidate in candidates.iter_mut().filter(|one| one.lines.len() > 1) {
            let text = lines::joined(excerpt, &lines[candidate.lines.clone()]);
            let picture = board::read(excerpt, text, hints, &mut Faults::default());
            let is_whole = picture.is_some_and(|picture| picture.has_whole_regions());
            candidate.grade = Grade::sure_if(is_whole);
        }
    }
    candidates
}

fn form(line: &Line) -> Option<Candidate> {
    let Shape::Form { has_marks } = line.shape else {
        return None;
    };
    Some(Candidate {
        lines: 0..1,
        grade: Grade::sure_if(has_marks),
        is_bare: false,
    })
}

fn with_bars(excerpt: &Excerpt, paragraph: &[Line], hints: &Hints) -> Option<Candidate> {
    let lines = framed::extent(excerpt, paragraph)?;
    let is_marked = |line: &Line| line.shape == Shape::Barred && line.resembles_a_row;
    let is_sure = !hints.has_regions && paragraph[lines.clone()].iter().any(is_marked);
    Some(Candidate {
        lines,
        grade: Grade::sure_if(is_sure),
        is_bare: false,
    })
}

fn bare(paragraph: &[Line], hints: &Hints) -> Option<Candidate> {
    let (lines, grade) = if hints.has_regions {
        (0..paragraph.len(), grade_regions(paragraph))
    } else {
        let lines = fenced_in(paragraph, hints);
        let grade = grade_marks(&paragraph[lines.clone()], hints);
        (lines, grade)
    };
    Some(Candidate {
        lines,
        grade: grade?,
        is_bare: true,
    })
}

/// A paragraph without the text that labels or a rule shut off from its rows.
fn fenced_in(all: &[Line], hints: &Hints) -> Range<usize> {
    let is_row =
        |line: &Line| !line.is_dashes() && line.shape != Shape::Rule && line.resembles_a_row;
    let ends = || Some((all.iter().position(is_row)?, all.iter().rposition(is_row)?));
    let Some((first, last)) = (all.len() > 2).then(ends).flatten() else {
        return 0..all.len();
    };
    let is_dot = |sign| sign != '-' && hints.mark(sign) == Some(Mark::Empty);
    let has_dots = |line: &Line| is_row(line) && line.text.contains(is_dot);
    let shows_dots = all[first..=last].iter().any(has_dots);
    let is_fence = |line: &Line| {
        line.shape == Shape::Rule || (shows_dots && line.is_dashes()) || is_file_labels(line)
    };
    let start = all[..first]
        .iter()
        .position(is_fence)
        .filter(|&fence| !all[..fence].iter().any(|line| line.shape == Shape::Marks));
    let end = all[last..].iter().rposition(is_fence);
    start.unwrap_or(0)..end.map_or(all.len(), |fence| last + fence + 1)
}

fn is_file_labels(line: &Line) -> bool {
    line.shape == Shape::Text && FileLabels::parse(line.text).is_some()
}

fn grade_marks(lines: &[Line], hints: &Hints) -> Option<Grade> {
    // A line of walls alone is more often an ornament.
    let is_walls = |line: &Line| line.text.chars().all(|sign| matches!(sign, '@' | ' '));
    let is_text = |line: &Line| line.shape == Shape::Text && !line.resembles_a_row;
    if lines.iter().all(|line| is_walls(line) || is_text(line)) && lines.iter().any(is_walls) {
        return Some(Grade::Faint);
    }
    let is_marks = |line: &Line| line.shape == Shape::Marks;
    let is_firm = |line: &Line| {
        is_marks(line) && line.resembles_a_row && !line.is_dashes() && !line.is_piece_list()
    };
    if let [line] = lines {
        let is_only = |mark| line.signs().all(|sign| sign == mark);
        let is_ornament = "*_#".chars().any(is_only);
        return match is_firm(line) {
            _ if line.text.strip_prefix('#').is_some_and(rows::is_number) => None,
            true if is_ornament || has_digit(line.text) => Some(Grade::Possible),
            true => Some(Grade::Sure),
            false if line.shape == Shape::Rule => None,
            false => (is_marks(line) || line.resembles_a_row).then_some(Grade::Faint),
        };
    }
    let is_row =
        |line: &&Line| is_marks(line) || (line.shape != Shape::Rule && line.resembles_a_row);
    let rows = lines.iter().filter(is_row).take(2).count();
    let is_block = rows > 1 || (rows == 1 && lines.iter().any(is_file_labels));
    match (lines.iter().any(is_firm), is_block) {
        (has_a_firm_row, true) => Some(Grade::sure_if(has_a_firm_row)),
        _ if is_a_table(lines) || is_a_table_with_a_title(lines) || has_the_size(lines, hints) => {
            Some(Grade::Likely)
        }
        _ if lines.iter().filter(|line| line.lists_squares()).count() > 1 => Some(Grade::Likely),
        (true, false) if lines[1].lines_up_with(&lines[0]) => Some(Grade::Likely),
        (true, false) => Some(Grade::Possible),
        (false, false) => (rows == 1).then_some(Grade::Faint),
    }
}

/// Whether three lines or more line up, whatever their marks.
pub(super) fn is_a_table(lines: &[Line]) -> bool {
    lines.len() > 2 && lines.iter().all(|line| line.lines_up_with(&lines[0]))
}

/// Whether a square of any marks stands under one line of text.
fn is_a_table_with_a_title(lines: &[Line]) -> bool {
    let rows = &lines[1..];
    let width = || rows[0].text.split_ascii_whitespace().flat_map(str::chars);
    is_a_table(rows) && width().count() == rows.len()
}

/// Whether the lines have a character for each square of the stated size.
fn has_the_size(lines: &[Line], hints: &Hints) -> bool {
    hints.size.is_some_and(|size| {
        let is_a_rank =
            |line: &Line| line.lines_up_with(&lines[0]) && line.signs().count() == size.width();
        lines.len() == size.height() && lines.iter().all(is_a_rank)
    })
}

fn grade_regions(lines: &[Line]) -> Option<Grade> {
    let is_drawn = |sign| alphabet::is_name_sign(sign) || rows::is_bar(sign);
    let is_names = |line: &Line| line.signs().all(is_drawn);
    match lines {
        [line] => (line.text.chars().count() == 1).then_some(Grade::Faint),
        _ => (lines.iter().any(is_names) || is_a_table(lines)).then_some(Grade::Likely),
    }
}
