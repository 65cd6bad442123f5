//! Rows of cells in any layout, and the checks that make them a picture.

use std::borrow::Cow;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::labels::{Labels, counted_from_end};
use super::rows::commonest;
use super::{Hints, Picture, alphabet, orientation, too_large, unknown};
use crate::chess::{Grid, MAX_SIDE, Piece, Size, Square};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::import::escapes::unescape;
use crate::import::{Row, is_blank, is_number};
use crate::puzzle::{Mark, Region};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};

const TOUCHES: &str = "text that touches a board without a frame is taken for a row";

/// Beyond the first. More would fill the screen, and say nothing new.
const MOST_RAGGED_ROWS_SHOWN: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Grid,
    Frame,
    /// A drawing with no bars, so that any text that touches it is among its rows.
    Bare,
    Fen,
    /// Lists within a list.
    Nested,
    /// Any other rows in brackets or quotes.
    Listed,
    Commas,
    Tabs,
    OneLine,
    Digits,
}

#[derive(Clone)]
pub(super) struct Table<'t> {
    /// The whole board, with its labels and rules.
    pub(super) text: &'t str,
    /// From the top.
    pub(super) rows: Vec<Row<'t>>,
    /// Above it, below it, or both.
    pub(super) files: Vec<Labels<'t>>,
    pub(super) layout: Layout,
    pub(super) hints: Hints,
    /// How many squares the top of its frame has room for.
    pub(super) frame_width: Option<usize>,
    /// Whether the rows were cut out of strings, or out of one long row.
    pub(super) is_unfolded: bool,
}

/// The names of regions, in the order in which they first appear.
pub(super) type Names<'t> = IndexSet<Cow<'t, str>, FxBuildHasher>;

impl<'t> Table<'t> {
    pub(super) fn new(text: &'t str, rows: Vec<Row<'t>>, layout: Layout, hints: &Hints) -> Self {
        Self {
            text,
            rows,
            files: Vec::new(),
            layout,
            hints: hints.clone(),
            frame_width: None,
            is_unfolded: false,
        }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = &'t str> + Clone {
        self.rows.iter().flat_map(|row| row.cells.iter().copied())
    }

    /// That of most rows.
    pub(super) fn width(&self) -> usize {
        commonest(self.rows.iter().map(|row| row.cells.len()))
    }

    /// As its labels or a key give it.
    pub(super) fn stated_width(&self) -> Option<usize> {
        (self.files.first().map(Labels::len)).or(self.hints.size.map(Size::width))
    }

    pub(super) fn is_drawn(&self) -> bool {
        matches!(self.layout, Layout::Grid | Layout::Frame | Layout::Bare)
    }

    /// What a cell is on a board of marks.
    pub(super) fn mark(&self, cell: &str) -> Option<Mark> {
        let cell = unescape(cell);
        let is_any = |words: &[&str]| words.iter().any(|word| cell.eq_ignore_ascii_case(word));
        match alphabet::only(&cell).and_then(|sign| self.hints.mark(sign)) {
            _ if cell.is_empty() || (self.layout == Layout::Fen && is_number(&cell)) => {
                Some(Mark::Empty)
            }
            None if self.is_drawn() => None,
            None if is_any(&["1", "true"]) => Some(Mark::Man(Piece::Queen.white())),
            None if is_any(&["0", "false", "null", "none"]) => Some(Mark::Empty),
            mark => mark,
        }
    }

    pub(super) fn shows_empties(&self) -> bool {
        (self.cells()).any(|cell| !is_blank(cell) && self.mark(cell) == Some(Mark::Empty))
    }

    /// Each cell in reading order with what it is, if it is anything, and the names of the regions.
    pub(super) fn squares(&self) -> (Vec<(&'t str, Option<Mark>)>, Names<'t>) {
        let mut names = Names::default();
        let is_name = |name: &str| match self.is_drawn() {
            true => !name.is_empty() && name.chars().all(alphabet::is_name_sign),
            false if name.contains('\\') || (name.contains('"') && !self.hints.is_sheet) => false,
            false => name.contains(alphabet::is_name_sign),
        };
        let squares = self.cells().map(|cell| {
            let mark = match self.hints.has_regions.then(|| unescape(cell)) {
                None => self.mark(cell),
                Some(name) if alphabet::is_no_region(&name) => Some(Mark::Wall),
                Some(name) if !is_name(&name) => None,
                Some(name) => Some(Mark::Region(Region(names.insert_full(name).0 as u16))),
            };
            (
                if is_blank(cell) {
                    cell
                } else {
                    cell.trim_ascii()
                },
                mark,
            )
        });
        (squares.collect(), names)
    }

    pub(super) fn picture(&self, excerpt: &Excerpt, faults: &mut Faults) -> Option<Picture> {
        let errors = faults.errors();
        let is_drawn = |&likely: &usize| self.rows.iter().any(|row| row.cells.len() == likely);
        let likely = self.stated_width().or(self.frame_width).filter(is_drawn);
        let width = likely.unwrap_or_else(|| self.width());
        let Some(size) = Size::new(width, self.rows.len()) else {
            let row = &self.rows[if width > MAX_SIDE { 0 } else { MAX_SIDE }];
            faults.push(too_large(excerpt.place(row.text)));
            return None;
        };
        let (mut squares, names) = self.squares();
        let (mut ragged, mut start) = (Vec::new(), 0);
        for (index, Row { text, cells, .. }) in self.rows.iter().enumerate() {
            let own = start..start + cells.len();
            let strays = squares[own.clone()]
                .iter()
                .filter(|(_, mark)| mark.is_none())
                .count();
            if self.layout == Layout::Bare && 2 * strays > cells.len() && cells.len() != width {
                let message = format!("{} is no row of this board", quote(text));
                let fault = excerpt.error(Code::BadRow, text, message);
                faults.push(fault.with_help(format!("{TOUCHES}: put a blank line between them")));
                squares.drain(own);
                continue;
            }
            // An ellipsis that is no mark has its own error, which explains the length of its row.
            if cells.len() != width && !(strays > 0 && text.contains('…')) {
                ragged.push(index);
            }
            start = own.end;
        }
        faults.extend(unknown::faults(excerpt, &squares, self.hints.has_regions));
        faults.extend(self.ragged(excerpt, &ragged, width));
        if faults.errors() == errors && size.area() == 0 {
            let fault = excerpt.error(Code::NoBoard, self.text, "this board has no squares");
            faults.push(fault.with_help("draw one row for each rank"));
        }
        if faults.errors() > errors {
            return None;
        }
        let orientation = faults.ok(orientation::of(excerpt, self, width))?;
        let drawn = |square: Square| {
            let (file, rank) = (usize::from(square.file), usize::from(square.rank));
            let row = counted_from_end(!orientation.reverse_ranks, rank, size.height());
            squares[row * width + counted_from_end(orientation.reverse_files, file, width)]
        };
        Some(Picture {
            marks: Grid::from_fn(size, |square| drawn(square).1.unwrap_or(Mark::Empty)),
            squares: Grid::from_fn(size, |square| excerpt.span(drawn(square).0)),
            place: excerpt.place(self.text),
            first_row: excerpt.place(self.rows[0].text),
            doubt: orientation.doubt,
            stars: None,
            region_names: names.into_iter().map(String::from).collect(),
        })
    }

    /// One error for the rows at these `indices`, which are not `width` long.
    fn ragged(&self, excerpt: &Excerpt, indices: &[usize], width: usize) -> Option<Diagnostic> {
        let (&index, others) = indices.split_first()?;
        let squares = |index: usize| counted(self.rows[index].cells.len(), "square");
        let (number, length) = (index + 1, squares(index));
        let message = format!("row {number} has {length}, and others have {width}");
        let mut fault = excerpt
            .error(Code::RaggedRow, self.rows[index].text, message)
            .with_help("make every row the same length; nothing is padded");
        for &index in others.iter().take(MOST_RAGGED_ROWS_SHOWN) {
            let label = format!("this row has {}", squares(index));
            fault = fault.with_also(excerpt.place(self.rows[index].text), label);
        }
        if self.layout == Layout::Bare && (index == 0 || index + 1 == self.rows.len()) {
            fault = fault.with_note(TOUCHES);
        }
        Some(fault)
    }
}
