//! Finding the board among the lines of a file.
//!
//! Each paragraph, a run of lines that touch, is graded by how surely it is a board, and the best is
//! taken. The grades err towards a board: a title that is taken for one is reported, and soon mended,
//! whereas a rank that is taken for a title changes the puzzle without a word.

use std::ops::Range;

use super::lines::{Line, Shape};
use super::remarks;
use crate::diagnostic::Code;
use crate::syntax::board::labels::FileLabels;
use crate::syntax::board::{self, Hints, rows};
use crate::syntax::draft::{Draft, Layers};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::key::Key;
use crate::syntax::pieces::{self, Likeness};

#[derive(Default)]
pub(super) struct Found {
    pub(super) lines: Option<Range<usize>>,
    /// Further boards, in order. They have been reported.
    others: Vec<Range<usize>>,
}

impl Found {
    pub(super) fn covers(&self, index: usize) -> bool {
        self.lines
            .iter()
            .chain(&self.others)
            .any(|range| range.contains(&index))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Grade {
    /// A lone line of dashes or of men, which is a board only for want of anything else.
    Faint,
    /// A lone line that could as well be a title or an ornament: `#1`, `* * *`.
    Possible,
    /// It has the form of a board, and not the marks.
    Likely,
    Sure,
}

struct Candidate {
    lines: Range<usize>,
    grade: Grade,
    is_bare: bool,
}

struct Locator<'a, 't> {
    excerpt: &'t Excerpt,
    lines: &'a [Line<'t>],
    hints: Hints,
}

pub(super) fn board(
    excerpt: &Excerpt,
    lines: &[Line],
    hints: Hints,
    draft: &mut Draft,
    layers: Layers,
) -> Found {
    let locator = Locator {
        excerpt,
        lines,
        hints,
    };
    let mut defaults = layers.into_iter().flatten();
    let needs_none = draft.settings.stand_for_a_board()
        || defaults.any(|layer| layer.settings.stand_for_a_board());
    let is_one_rank = hints.size.is_some_and(|size| size.height() == 1);
    let mut candidates = locator.candidates();
    let best = candidates.iter().map(|candidate| candidate.grade).max();
    let is_wanted = |candidate: &Candidate| {
        let may_be_the_rank = is_one_rank && !is_piece_list(&lines[candidate.lines.start]);
        candidate.grade >= Grade::Likely || !needs_none || may_be_the_rank
    };
    let (mut rivals, lesser): (Vec<_>, Vec<_>) = candidates
        .drain(..)
        .partition(|candidate| Some(candidate.grade) == best && is_wanted(candidate));
    if best == Some(Grade::Faint) || (hints.has_regions && best != Some(Grade::Sure)) {
        rivals.sort_by_key(|candidate| std::cmp::Reverse(candidate.lines.len()));
        rivals.truncate(1);
    }
    let mut rivals = rivals.into_iter();
    let Some(mut board) = rivals.next() else {
        return Found::default();
    };
    let strays = lesser
        .into_iter()
        .filter(|candidate| locator.would_fit(candidate, &board));
    let mut others = Vec::new();
    for other in rivals.chain(strays) {
        if draft.faults.is_full() {
            break;
        }
        let [first, second] = {
            let mut starts = [board.lines.start, other.lines.start];
            starts.sort_unstable();
            starts.map(|start| lines[start].text)
        };
        draft.faults.push(
            excerpt
                .error(Code::SecondBoard, second, "a second board starts here")
                .with_also(excerpt.place(first), "the first starts here")
                .with_help("a board is consecutive lines, and a file has one: join the two, or split the file"),
        );
        draft.is_torn = true;
        others.push(other.lines);
    }
    if board.is_bare && !hints.has_regions && locator.ends_in_pieces(&board.lines, draft) {
        board.lines.end -= 1;
    }
    if draft.is_torn && !others.is_empty() {
        // What follows a second board is its own, and would only add errors.
        others.push(others[0].start.max(board.lines.end)..lines.len());
    }
    Found {
        lines: Some(board.lines).filter(|lines| !lines.is_empty()),
        others,
    }
}

fn is_piece_list(line: &Line) -> bool {
    !line.text.contains(['.', '#']) && pieces::likeness(line.text) == Likeness::Same
}

fn is_file_labels(line: &Line) -> bool {
    line.shape == Shape::Text && FileLabels::parse(line.text).is_some()
}

fn has_rank_label(line: &Line) -> bool {
    let mut words = line.text.split_ascii_whitespace();
    line.shape == Shape::Marks
        && [words.next(), words.next_back()]
            .into_iter()
            .flatten()
            .any(rows::is_number)
}

/// Whether it has bars on both sides, with at most a number beyond them.
fn is_between_bars(line: &Line) -> bool {
    let inside = line
        .text
        .trim_matches(|sign: char| sign.is_ascii_digit() || sign == ' ');
    inside.starts_with(rows::is_bar)
        && inside.ends_with(rows::is_bar)
        && inside.chars().nth(1).is_some()
}

impl Locator<'_, '_> {
    fn candidates(&self) -> Vec<Candidate> {
        let (mut candidates, mut start) = (Vec::new(), 0);
        for paragraph in self.lines.chunk_by(|_, next| next.touches) {
            let range = start..start + paragraph.len();
            start = range.end;
            if !paragraph[0].is_setting() {
                candidates.extend(self.framed(range.clone()).or_else(|| self.bare(range)));
            }
        }
        if self.hints.has_regions && candidates.len() > 1 {
            for candidate in candidates
                .iter_mut()
                .filter(|candidate| candidate.lines.len() > 1)
            {
                let is_whole = self.has_whole_regions(&candidate.lines);
                candidate.grade = if is_whole { Grade::Sure } else { Grade::Likely };
            }
        }
        candidates
    }

    fn has_whole_regions(&self, range: &Range<usize>) -> bool {
        let text = self
            .excerpt
            .join(self.lines[range.start].text, self.lines[range.end - 1].text);
        let picture = board::read(self.excerpt, text, self.hints, &mut Faults::default());
        picture.is_some_and(|picture| picture.has_whole_regions())
    }

    /// The rows between bars in a paragraph, with their rules and labels.
    fn framed(&self, paragraph: Range<usize>) -> Option<Candidate> {
        let lines = self.lines;
        let is_row = |&index: &usize| {
            let line = &lines[index];
            line.shape == Shape::Barred && (is_between_bars(line) || line.resembles_a_row())
        };
        let (first, last) = (
            paragraph.clone().find(is_row)?,
            paragraph.clone().rfind(is_row)?,
        );
        let is_marked = |line: &Line| line.shape == Shape::Barred && line.resembles_a_row();
        if first == last && !is_between_bars(&lines[first]) {
            return None;
        }
        let above = self.margin(&lines[first], lines[paragraph.start..first].iter().rev());
        let below = self.margin(&lines[last], lines[last + 1..paragraph.end].iter());
        let is_sure = !self.hints.has_regions && lines[first..=last].iter().any(is_marked);
        Some(Candidate {
            lines: first - above..last + 1 + below,
            grade: if is_sure { Grade::Sure } else { Grade::Likely },
            is_bare: false,
        })
    }

    /// How many of the lines that lead `outwards` from the outermost `row` belong to its board.
    fn margin<'l>(&self, row: &Line, outwards: impl Iterator<Item = &'l Line<'l>>) -> usize {
        let (mut is_ruled, mut is_labelled, mut taken) = (false, false, 0);
        for line in outwards {
            if line.shape == Shape::Rule || rows::is_plain_edge(line.text) {
                if is_ruled {
                    break;
                }
                is_ruled = true;
            } else if !is_labelled && self.labels_the_files(line, row) {
                is_labelled = true;
            } else {
                // With nothing to close the board off, a mistyped row must not pass for a title.
                let is_like_the_row = line.shape == Shape::Barred
                    || (line.resembles_a_row()
                        && 2 * line.text.len() >= row.text.len()
                        && !is_piece_list(line));
                if is_ruled || is_labelled || !is_like_the_row {
                    break;
                }
            }
            taken += 1;
        }
        taken
    }

    /// A short line such as `1` or `12` is labels only if it stands over the squares of a narrow board.
    fn labels_the_files(&self, line: &Line, row: &Line) -> bool {
        let Some(labels) = FileLabels::parse(line.text) else {
            return false;
        };
        let column = |part: &str| {
            let before = &self.excerpt.text()[..self.excerpt.range(part).start];
            before
                .chars()
                .rev()
                .take_while(|&character| character != '\n')
                .count()
        };
        let inside = row.text.split(rows::is_bar).nth(1).unwrap_or(row.text);
        let is_narrow = row.text.matches(rows::is_bar).count() <= 2
            && inside.chars().count() <= labels.len() + 4;
        let is_placed = || {
            column(line.text) >= column(inside)
                || row.text.starts_with(|sign: char| sign.is_ascii_digit())
        };
        labels.is_unmistakable() || (is_narrow && is_placed())
    }

    fn bare(&self, paragraph: Range<usize>) -> Option<Candidate> {
        let lines = self.fenced_in(paragraph);
        let all = &self.lines[lines.clone()];
        let grade = if self.hints.has_regions {
            grade_regions(all)
        } else {
            grade_marks(all)
        };
        Some(Candidate {
            lines,
            grade: grade?,
            is_bare: true,
        })
    }

    /// A paragraph without the text that labels or a rule shut off from its rows.
    fn fenced_in(&self, paragraph: Range<usize>) -> Range<usize> {
        let all = &self.lines[paragraph.clone()];
        if all.len() < 3 || self.hints.has_regions {
            return paragraph;
        }
        let is_row =
            |line: &Line| !line.is_dashes() && line.shape != Shape::Rule && line.resembles_a_row();
        let (Some(first), Some(last)) = (all.iter().position(is_row), all.iter().rposition(is_row))
        else {
            return paragraph;
        };
        let shows_dots = all[first..=last]
            .iter()
            .any(|line| is_row(line) && line.text.contains(['.', '_', '·']));
        let is_fence = |line: &Line| {
            line.shape == Shape::Rule || (shows_dots && line.is_dashes()) || is_file_labels(line)
        };
        let start = all[..first]
            .iter()
            .position(is_fence)
            .filter(|&fence| !all[..fence].iter().any(|line| line.shape == Shape::Marks));
        let end = all[last..]
            .iter()
            .rposition(is_fence)
            .map(|fence| last + fence + 1);
        paragraph.start + start.unwrap_or(0)..paragraph.start + end.unwrap_or(all.len())
    }

    /// Whether `stray` would be a rank of a bare `board` but for a gap between them.
    fn would_fit(&self, stray: &Candidate, board: &Candidate) -> bool {
        let mut rows = self.lines[board.lines.clone()]
            .iter()
            .filter(|line| line.shape == Shape::Marks);
        let shows_dashes = rows.clone().any(|row| row.text.contains('-'));
        let Some(row) = rows
            .next()
            .filter(|_| board.is_bare && !self.hints.has_regions)
        else {
            return false;
        };
        self.lines[stray.lines.clone()].iter().any(|line| {
            line.resembles_a_row()
                && line.signs().count() == row.signs().count()
                && (shows_dashes || !line.is_dashes())
                && !is_piece_list(line)
        })
    }

    /// Whether the last line of a bare board is its piece list. Where nothing settles that, it is an error.
    fn ends_in_pieces(&self, range: &Range<usize>, draft: &mut Draft) -> bool {
        let Some((last, others)) = self.lines[range.clone()].split_last() else {
            return false;
        };
        if !is_piece_list(last) {
            return false;
        }
        let ranks = || others.iter().filter(|line| line.shape == Shape::Marks);
        if ranks().any(has_rank_label) {
            return !has_rank_label(last);
        }
        let labels = others
            .iter()
            .find(|line| line.shape == Shape::Text)
            .and_then(|line| FileLabels::parse(line.text));
        if let Some(labels) = labels
            && (labels.len() != last.signs().count()
                || has_rank_label(last)
                || ranks().next().is_none())
        {
            return labels.len() != last.signs().count();
        }
        if let Some(size) = self.hints.size {
            return ranks().count() == size.height();
        }
        let later = self.lines[range.end..]
            .iter()
            .filter(|line| !line.is_setting());
        let mut lists = later.filter_map(|line| remarks::listed_pieces(line.text));
        let is_repeated = |list: &str| list.split_whitespace().eq(last.text.split_whitespace());
        if draft.settings.has(Key::Pieces) || lists.next().is_some_and(|list| !is_repeated(list)) {
            return false;
        }
        let message = format!(
            "{} reads two ways: as the last row of the board, or as the pieces",
            quote(last.text)
        );
        let help = if others.is_empty() {
            "for pieces, give `size` or draw a board above them; for a row, frame it"
        } else {
            "for pieces, put a blank line before them; for a row, give `size` or frame the board"
        };
        draft.faults.push(
            self.excerpt
                .error(Code::TwoReadings, last.text, message)
                .with_help(help),
        );
        draft.is_torn = true;
        true
    }
}

fn grade_marks(lines: &[Line]) -> Option<Grade> {
    let is_marks = |line: &Line| line.shape == Shape::Marks;
    let is_firm = |line: &Line| {
        is_marks(line) && line.resembles_a_row() && !line.is_dashes() && !is_piece_list(line)
    };
    if let [line] = lines {
        let is_ornament = "*_#"
            .chars()
            .any(|mark| line.signs().all(|sign| sign == mark));
        let has_digits = line.text.contains(|sign: char| sign.is_ascii_digit());
        return match is_firm(line) {
            true if is_ornament || has_digits => Some(Grade::Possible),
            true => Some(Grade::Sure),
            false if line.shape == Shape::Rule => None,
            false => (is_marks(line) || line.resembles_a_row()).then_some(Grade::Faint),
        };
    }
    let is_row =
        |line: &&Line| is_marks(line) || (line.shape != Shape::Rule && line.resembles_a_row());
    let rows = lines.iter().filter(is_row).take(2).count();
    let is_block = rows > 1 || (rows == 1 && lines.iter().any(is_file_labels));
    match (lines.iter().any(is_firm), is_block) {
        (true, true) => Some(Grade::Sure),
        (false, true) => Some(Grade::Likely),
        _ if is_a_table(lines) => Some(Grade::Likely),
        (true, false) => Some(Grade::Possible),
        (false, false) => (rows == 1).then_some(Grade::Faint),
    }
}

/// Whether there are three lines or more of equal length, each one word or single characters.
fn is_a_table(lines: &[Line]) -> bool {
    let length = |line: &Line| line.text.chars().count();
    lines.len() > 2
        && lines.iter().all(|line| {
            let mut words = line.text.split_ascii_whitespace();
            length(line) == length(&lines[0])
                && (words.clone().count() == 1 || words.all(|word| word.chars().count() == 1))
        })
}

fn grade_regions(lines: &[Line]) -> Option<Grade> {
    let is_names = |line: &&Line| {
        line.signs()
            .all(|sign| sign.is_alphanumeric() || rows::is_bar(sign))
    };
    match lines {
        [line] => (line.text.chars().count() == 1).then_some(Grade::Faint),
        _ => {
            (lines.iter().any(|line| is_names(&line)) || is_a_table(lines)).then_some(Grade::Likely)
        }
    }
}
