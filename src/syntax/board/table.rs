//! Rows of squares as they are drawn, and the checks that make them a picture.

use super::labels::{Labels, counted_from_end};
use super::rows::commonest;
use super::{Picture, too_large, unknown};
use crate::chess::{Grid, MAX_SIDE, Size, Square};
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};

const TOUCHES: &str = "text that touches a board without a frame is taken for a row";

/// Beyond the first. More would fill the screen, and say nothing new.
const MOST_RAGGED_ROWS_SHOWN: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Spot<'t> {
    pub(super) text: &'t str,
    /// None if the text is no mark.
    pub(super) mark: Option<Mark>,
    /// In a drawing, how many characters of its cell come before it.
    pub(super) column: usize,
}

impl<'t> Spot<'t> {
    pub(super) fn new(text: &'t str, mark: Option<Mark>) -> Self {
        let column = 0;
        Self { text, mark, column }
    }
}

#[derive(Default)]
pub(super) struct Table<'t> {
    /// From the top. The text of each is in `labels`.
    pub(super) rows: Vec<Vec<Spot<'t>>>,
    pub(super) labels: Labels<'t>,
    /// The width that rows should have if they disagree, when something other than the rows tells.
    pub(super) likely_width: Option<usize>,
    /// Whether the rows have no bars, so that any text that touched them is among them.
    pub(super) is_bare: bool,
    pub(super) region_names: Option<Vec<String>>,
}

impl Table<'_> {
    pub(super) fn into_picture(
        self,
        excerpt: &Excerpt,
        drawing: &str,
        faults: &mut Faults,
    ) -> Option<Picture> {
        let errors = faults.errors();
        let texts = || self.labels.ranks.iter().map(|&(text, _)| text);
        let widths = self.rows.iter().map(Vec::len);
        let is_drawn = |&likely: &usize| widths.clone().any(|width| width == likely);
        let likely = self.likely_width.filter(is_drawn);
        let width = likely.unwrap_or_else(|| commonest(widths));
        let Some(size) = Size::new(width, self.rows.len()) else {
            let row = texts().nth(if width > MAX_SIDE { 0 } else { MAX_SIDE })?;
            faults.push(too_large(excerpt.place(row)));
            return None;
        };
        let mut squares = Vec::new();
        let mut ragged = Vec::new();
        for (index, (row, text)) in self.rows.iter().zip(texts()).enumerate() {
            let strays = row.iter().filter(|spot| spot.mark.is_none()).count();
            if self.is_bare && 2 * strays > row.len() && row.len() != width {
                let message = format!("{} is no row of this board", quote(text));
                let fault = excerpt.error(Code::BadRow, text, message);
                faults.push(fault.with_help(format!("{TOUCHES}: put a blank line between them")));
                continue;
            }
            // An ellipsis that is no mark has its own error, which explains the length of its row.
            if row.len() != width && !(strays > 0 && text.contains('…')) {
                ragged.push((index, text));
            }
            squares.extend(row);
        }
        let has_regions = self.region_names.is_some();
        faults.extend(unknown::faults(excerpt, &squares, has_regions));
        faults.extend(self.ragged(excerpt, &ragged, width));
        if faults.errors() == errors && size.area() == 0 {
            let fault = excerpt.error(Code::NoBoard, drawing, "this board has no squares");
            faults.push(fault.with_help("draw one row for each rank"));
        }
        if faults.errors() > errors {
            return None;
        }
        let orientation = faults.ok(self.labels.orient(excerpt, width))?;
        let spot = |square: Square| {
            let (file, rank) = (usize::from(square.file), usize::from(square.rank));
            let row = counted_from_end(!orientation.reverse_ranks, rank, size.height());
            self.rows[row][counted_from_end(orientation.reverse_files, file, width)]
        };
        Some(Picture {
            marks: Grid::from_fn(size, |square| spot(square).mark.unwrap_or(Mark::Empty)),
            squares: Grid::from_fn(size, |square| excerpt.span(spot(square).text)),
            place: excerpt.place(drawing),
            first_row: excerpt.place(texts().next()?),
            doubt: orientation.doubt,
            region_names: self.region_names.unwrap_or_default(),
        })
    }

    /// One error for the `rows` that are not `width` long.
    fn ragged(
        &self,
        excerpt: &Excerpt,
        rows: &[(usize, &str)],
        width: usize,
    ) -> Option<Diagnostic> {
        let (&(index, text), others) = rows.split_first()?;
        let squares = |index: usize| counted(self.rows[index].len(), "square");
        let (number, length) = (index + 1, squares(index));
        let message = format!("row {number} has {length}, and others have {width}");
        let mut fault = excerpt
            .error(Code::RaggedRow, text, message)
            .with_help("make every row the same length; nothing is padded");
        for &(index, text) in others.iter().take(MOST_RAGGED_ROWS_SHOWN) {
            let label = format!("this row has {}", squares(index));
            fault = fault.with_also(excerpt.place(text), label);
        }
        if self.is_bare && (index == 0 || index + 1 == self.rows.len()) {
            fault = fault.with_note(TOUCHES);
        }
        Some(fault)
    }
}
