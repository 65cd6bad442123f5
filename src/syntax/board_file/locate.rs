//! Finding the board of a file, and refusing a second.
//!
//! A paragraph is a run of lines that touch. The tests err towards a board: a title that is taken for
//! one is reported, and soon mended, whereas a rank that is taken for a title changes the puzzle
//! without a word.

use std::ops::Range;

use super::lines::{self, Line, Shape};
use super::{framed, remarks};
use crate::diagnostic::Code;
use crate::puzzle::Mark;
use crate::syntax::board::{self, Hints, SECOND_BOARD_HELP, alphabet, rows};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::text::has_digit;

/// The part of a paragraph that may be a board.
struct Block<'l> {
    /// Its position among the lines of the file.
    start: usize,
    lines: &'l [Line<'l>],
    is_bare: bool,
    hints: &'l Hints,
}

/// The board among `lines`. Of a file with two, only the lines above them are left.
pub(super) fn board(
    excerpt: &Excerpt,
    lines: &mut Vec<Line>,
    hints: &Hints,
    is_needed: bool,
    draft: &mut Draft,
) -> Option<Range<usize>> {
    let blocks = blocks(excerpt, lines, hints);
    let fits = |block: &&Block| block.has_form() && (blocks.len() == 1 || block.has_marks(excerpt));
    // Where none fits, the board has a slip in it, or is a lone rank.
    let mistyped = || {
        let formed = blocks.iter().rev().filter(|block| block.has_form());
        formed.max_by_key(|block| block.lines.len())
    };
    let lone = || {
        let mut wanted = (blocks.iter()).filter(|block| is_needed || block.is_more_than_text());
        let rank = wanted.clone().find(|block| block.has_a_rank());
        rank.or_else(|| wanted.next())
    };
    let board = blocks.iter().find(fits).or_else(mistyped).or_else(lone)?;
    let is_second =
        |other: &&Block| other.start != board.start && (fits(other) || other.belongs_with(board));
    if let Some(other) = blocks.iter().find(is_second) {
        let (first, second) = (board.start.min(other.start), board.start.max(other.start));
        let message = "a second board starts here";
        let fault = excerpt.error(Code::SecondBoard, lines[second].text, message);
        let fault = fault.with_also(excerpt.place(lines[first].text), "the first starts here");
        let help = format!("{SECOND_BOARD_HELP}; for one board, join the lines");
        draft.refuse(fault.with_help(help));
        lines.truncate(first);
        return Some(first..first);
    }
    let end = board.start + board.lines.len();
    let ends_in_pieces = board.ends_in_pieces(excerpt, &lines[end..], draft);
    Some(board.start..end - usize::from(ends_in_pieces))
}

fn blocks<'l>(excerpt: &Excerpt, lines: &'l [Line], hints: &'l Hints) -> Vec<Block<'l>> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    for paragraph in lines.chunk_by(|line, next| next.touches && line.is_loose() && next.is_loose())
    {
        let (range, is_bare) = match framed::extent(excerpt, paragraph) {
            Some(range) => (range, false),
            None if hints.has_regions => (0..paragraph.len(), !paragraph[0].is_form()),
            None => (fenced_in(paragraph, hints), !paragraph[0].is_form()),
        };
        let block = Block {
            start: start + range.start,
            lines: &paragraph[range],
            is_bare,
            hints,
        };
        if !paragraph[0].shape.has_a_key() && (block.has_a_row() || block.has_form()) {
            blocks.push(block);
        }
        start += paragraph.len();
    }
    blocks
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
    let shows_dots = (all.iter()).any(|line| is_row(line) && line.text.contains(is_dot));
    let is_fence = |line: &Line| {
        line.shape == Shape::Rule || (shows_dots && line.is_dashes()) || line.is_file_labels()
    };
    let start = (all[..first].iter().position(is_fence))
        .filter(|&fence| !all[..fence].iter().any(|line| line.shape == Shape::Marks));
    let end = all[last..].iter().rposition(is_fence);
    start.unwrap_or(0)..end.map_or(all.len(), |fence| last + fence + 1)
}

/// Whether three lines or more line up, whatever their marks.
fn is_a_table(lines: &[Line]) -> bool {
    lines.len() > 2 && lines.iter().all(|line| line.lines_up_with(&lines[0]))
}

impl Block<'_> {
    fn has_a_row(&self) -> bool {
        match self.lines {
            [line] if self.hints.has_regions => line.text.chars().count() == 1,
            [line] if line.text.strip_prefix('#').is_some_and(rows::is_number) => false,
            lines => !self.hints.has_regions && lines.iter().any(Line::is_row),
        }
    }

    /// Whether it has a row that could be neither a rule nor a piece list.
    fn has_a_rank(&self) -> bool {
        self.lines.iter().any(|line| {
            line.shape == Shape::Marks
                && line.resembles_a_row
                && !line.is_dashes()
                && !line.is_piece_list()
        })
    }

    /// Whether it has rows enough, without bars, to be more than a title or an ornament.
    fn has_rows(&self) -> bool {
        let rows = self.lines.iter().filter(|line| line.is_row()).count();
        match self.lines {
            [line] => self.has_a_rank() && !has_digit(line.text) && !line.is_ornament(),
            lines => rows > 1 || (rows == 1 && lines.iter().any(Line::is_file_labels)),
        }
    }

    /// Whether it is laid out as a board is, whatever its marks.
    fn has_form(&self) -> bool {
        let (lines, first, rest) = (self.lines, &self.lines[0], &self.lines[1..]);
        if !self.is_bare {
            return true;
        }
        if self.hints.has_regions {
            let is_drawn = |sign| {
                alphabet::is_name_sign(sign)
                    || rows::is_bar(sign)
                    || alphabet::NO_REGION.contains(&sign)
            };
            let has_names = lines.iter().any(|line| line.signs().all(is_drawn));
            return !rest.is_empty() && (has_names || is_a_table(lines));
        }
        let is_text = |line: &Line| line.shape == Shape::Text && !line.resembles_a_row;
        let is_a_banner = lines.iter().any(|line| line.is_all("@"))
            && lines.iter().all(|line| line.is_all("@") || is_text(line));
        let width = |line: &Line| line.text.split_whitespace().flat_map(str::chars).count();
        let is_a_square_with_a_title = is_a_table(rest) && width(&rest[0]) == rest.len();
        let has_the_size = self.hints.size.is_some_and(|size| {
            let is_a_rank =
                |line: &Line| line.lines_up_with(first) && line.signs().count() == size.width();
            lines.len() == size.height() && lines.iter().all(is_a_rank)
        });
        let is_laid_out = is_a_table(lines)
            || is_a_square_with_a_title
            || has_the_size
            || lines.iter().filter(|line| line.lists_squares()).count() > 1
            || (rest.first().is_some_and(|next| next.lines_up_with(first)) && self.has_a_rank());
        !is_a_banner && (self.has_rows() || (is_laid_out && !rest.is_empty()))
    }

    /// Any letters may be regions, so those have the marks of a board only if they make a whole one.
    fn has_marks(&self, excerpt: &Excerpt) -> bool {
        if let Shape::Form { has_marks } = self.lines[0].shape {
            has_marks
        } else if self.hints.has_regions {
            let text = lines::joined(excerpt, self.lines);
            let picture = board::read(excerpt, text, self.hints, &mut Faults::default());
            self.lines.len() > 1 && picture.is_some_and(|picture| picture.has_whole_regions())
        } else if self.is_bare {
            self.has_rows() && self.has_a_rank()
        } else {
            (self.lines.iter()).any(|line| line.shape == Shape::Barred && line.resembles_a_row)
        }
    }

    /// Whether a lone line is a board even in a file that needs none.
    fn is_more_than_text(&self) -> bool {
        let is_one_rank = self.hints.size.is_some_and(|size| size.height() == 1);
        let line = &self.lines[0];
        self.hints.has_regions || line.is_all("#") || (is_one_rank && !line.is_piece_list())
    }

    /// Whether it is too much like `board` to be text: another, or a part that a gap has cut off.
    fn belongs_with(&self, board: &Self) -> bool {
        let (lines, first) = (self.lines, &self.lines[0]);
        if first.is_form() {
            return self.start > board.start;
        } else if self.hints.has_regions {
            return is_a_table(lines);
        }
        let mut ranks = board.lines.iter().filter(|line| line.shape == Shape::Marks);
        let shows_dashes = ranks.clone().any(|rank| rank.text.contains('-'));
        let squares = ranks.next().map(|rank| rank.signs().count());
        let is_cut_off = |line: &Line| {
            line.resembles_a_row
                && Some(line.signs().count()) == squares
                && (shows_dashes || !line.is_dashes())
                && !line.is_piece_list()
        };
        let is_a_rank = |line: &Line| line.shape == Shape::Marks && line.lines_up_with(first);
        (lines.len() > 1 && lines.iter().all(is_a_rank))
            || (board.is_bare && lines.iter().any(is_cut_off))
    }

    /// Whether its last line is the piece list, and no rank. Where nothing settles that, it is an error.
    fn ends_in_pieces(&self, excerpt: &Excerpt, below: &[Line], draft: &mut Draft) -> bool {
        let (others, last) = (
            &self.lines[..self.lines.len() - 1],
            &self.lines[self.lines.len() - 1],
        );
        if !self.is_bare || self.hints.has_regions || !excerpt.legend().is_list(last.text) {
            return false;
        }
        let below = below.iter().filter(|line| !line.is_setting());
        let mut lists =
            below.filter_map(|line| remarks::listed_pieces(line.text, excerpt.legend()));
        let is_another = |list: &str| list.split_whitespace().ne(last.text.split_whitespace());
        let is_listed_elsewhere =
            draft.settings.has(Key::Pieces) || lists.next().is_some_and(is_another);
        // Under `size` or labels, the board may fit with that line or without it, but not both ways.
        let is_labelled = |line: &Line| {
            line.is_file_labels() || (has_digit(line.text) && !self.hints.has_numbers)
        };
        let fits = |lines: &[Line]| {
            let text = lines::joined(excerpt, lines);
            let picture = board::read_drawing(excerpt, text, self.hints, &mut Faults::default());
            picture.is_some_and(|it| self.hints.size.is_none_or(|size| size == it.marks.size()))
        };
        if self.hints.size.is_some() || others.iter().any(is_labelled) {
            match (!others.is_empty() && fits(others), fits(self.lines)) {
                // Ranks that count from the top do so with or without the last.
                (true, true) if self.lines.iter().rev().take(2).all(|it| has_digit(it.text)) => {
                    return false;
                }
                (true, true) => {}
                (false, false) => return !is_listed_elsewhere,
                (without_it, _) => return without_it,
            }
        }
        if is_listed_elsewhere {
            return false;
        }
        let help = match others {
            [] => "for pieces, give `size` or draw a board above them; for a row, frame it",
            _ => {
                "for pieces, put a blank line before them; for a row, give `size` or frame the board"
            }
        };
        draft.refuse(board::row_or_pieces(excerpt, last.text).with_help(help));
        true
    }
}
