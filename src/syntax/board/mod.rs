//! Boards, in every layout.
//!
//! Each layout is cut into a `Table` of cells: a `drawing`, one of the `forms` that programs write, or a
//! FEN. Then `edges` finds which edges of the table are labels, those say which way up it is, and what
//! comes out is a [`Picture`].

pub(super) mod alphabet;
mod drawing;
mod edges;
pub(super) mod forms;
mod frame;
mod imported;
pub(super) mod labels;
mod orientation;
pub(super) mod rows;
mod rules;
mod table;
mod unknown;

pub(super) use imported::{read_code, read_fen};

use super::excerpt::Excerpt;
use super::faults::{Faults, quote};
use super::legend::Legend;
use crate::chess::{Grid, MAX_SIDE, Size, Square};
use crate::diagnostic::{Code, Diagnostic, Place, Span};
use crate::puzzle::Mark;

/// The most lines in a drawing: ranks and two rows of labels, with rules all round each.
pub(super) const MAX_LINES: usize = 2 * (MAX_SIDE + 2) + 1;

pub(super) const SECOND_BOARD_HELP: &str = "a board file holds one puzzle: give each a file, or a `[[puzzle]]` table in a `.toml` manifest";

/// What the keys of a puzzle, and the name of its file, say about how to read its drawing.
#[derive(Clone, Debug, Default)]
pub(super) struct Hints {
    pub(super) has_regions: bool,
    /// Whether a digit is a numbered square.
    pub(super) has_numbers: bool,
    pub(super) size: Option<Size>,
    pub(super) legend: Legend,
    /// Whether the file is a `.csv` or `.tsv`, in which a delimiter is never a mere gap.
    pub(super) is_sheet: bool,
}

impl Hints {
    /// Whether the legend gives a digit a meaning, so that a row may be all numbers.
    fn has_own_digits(&self) -> bool {
        ('0'..='9').any(|digit| self.legend.mark(digit).is_some())
    }

    pub(super) fn mark(&self, sign: char) -> Option<Mark> {
        let number = || sign.to_digit(10).filter(|_| self.has_numbers);
        (self.legend.mark(sign).or_else(|| alphabet::built_in(sign)))
            .or_else(|| Some(Mark::Number(number()? as u8)))
    }
}

/// A board as it is drawn, the right way up.
#[derive(Clone, Debug)]
pub(super) struct Picture {
    pub(super) marks: Grid<Mark>,
    pub(super) region_names: Vec<String>,
    /// Only a code gives them.
    pub(super) stars: Option<usize>,
    /// Where each mark is, in the file of `place`.
    pub(super) squares: Grid<Span>,
    /// The whole drawing, with its labels and rules.
    pub(super) place: Place,
    pub(super) first_row: Place,
    /// The error to report if it matters which way up the board is, when the labels leave that open.
    pub(super) doubt: Option<Diagnostic>,
}

/// Reads `text`, a slice of `excerpt`. Blank lines around the board are no part of it.
pub(super) fn read(
    excerpt: &Excerpt,
    text: &str,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Picture> {
    let Some(form) = forms::on_lines(text, hints).next() else {
        return read_drawing(excerpt, text, hints, faults);
    };
    let (whole, part) = (excerpt.range(text), excerpt.range(form.text));
    let around = [whole.start..part.start, part.end..whole.end].map(|range| &excerpt.text()[range]);
    let lines = around.into_iter().flat_map(str::lines);
    let lines = lines.map(str::trim_ascii).filter(|line| !line.is_empty());
    // A bracket on a line of its own is left over because of a slip somewhere else.
    let Some(odd) = lines.min_by_key(|line| line.len() <= 2) else {
        return form.read(excerpt, faults);
    };
    if !form.text.contains(['[', '(', '{', '"', '\'', ',', ';']) {
        return read_drawing(excerpt, text, hints, faults);
    }
    let message = "this line is not written as the other rows are";
    let help = "check its quotes, commas and brackets; if it is no row, put a blank line between it and the board";
    faults.push(excerpt.error(Code::BadRow, odd, message).with_help(help));
    None
}

/// As [`read`], for text that is known to be in none of the `forms`.
pub(super) fn read_drawing(
    excerpt: &Excerpt,
    text: &str,
    hints: &Hints,
    faults: &mut Faults,
) -> Option<Picture> {
    let text = text.trim_matches([' ', '\t', '\n']);
    let table = faults.ok(drawing::cut(excerpt, text, hints))?;
    edges::picture(excerpt, &edges::readings(table), faults)
}

pub(super) fn too_large(place: Place) -> Diagnostic {
    let message = format!("this board is past the limit of {MAX_SIDE} squares to a side");
    Diagnostic::error(Code::TooLarge, place, message)
        .with_help(format!("the largest board is {MAX_SIDE}x{MAX_SIDE}"))
}

fn second_board(excerpt: &Excerpt, start: &str) -> Diagnostic {
    let message = "a second board starts here, beside the first";
    let help = format!("{SECOND_BOARD_HELP}; for one wide board, close the gap");
    (excerpt.error(Code::SecondBoard, start, message)).with_help(help)
}

pub(super) fn row_or_pieces(excerpt: &Excerpt, line: &str) -> Diagnostic {
    let message = format!(
        "{} reads two ways: as the last row of the board, or as the pieces",
        quote(line)
    );
    excerpt.error(Code::TwoReadings, line, message)
}

impl Picture {
    pub(super) fn place_of(&self, square: Square) -> Place {
        self.place.source.at(self.squares[square])
    }

    /// Whether it is n x n with n regions.
    pub(super) fn has_whole_regions(&self) -> bool {
        let size = self.marks.size();
        size.is_square() && self.region_names.len() == size.width()
    }

    pub(super) fn agrees_with(&self, other: &Self, colourless: bool) -> bool {
        let agree = |((_, &one), (_, &other))| match (one, other) {
            (Mark::Man(one), Mark::Man(other)) if colourless => one.piece == other.piece,
            _ => one == other,
        };
        self.marks.size() == other.marks.size()
            && self.marks.iter().zip(other.marks.iter()).all(agree)
    }
}
