//! What a space means inside a frame.
//!
//! ```text
//! +-----+      +-------+
//! |K. . |      | K . . |
//! |. x .|      | . x . |
//! +-----+      +-------+
//! ```
//!
//! On the left each character is a square. On the right only the marks are: the board shows its empty
//! squares, and all its marks stand in evenly spaced columns. A stated width overrules both.

use std::collections::BTreeSet;

use super::rows::{Row, commonest};
use super::table::Spot;
use crate::diagnostic::{Code, counted};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::text::characters;

type Squares<'t> = Vec<Vec<Spot<'t>>>;

/// Each of its rows is one cell.
struct Frame<'r, 't> {
    rows: &'r [Row<'t>],
    /// In characters.
    inside: usize,
    is_even: bool,
    /// The columns in which any row has a mark, sorted.
    marked: Vec<usize>,
    shows_empties: bool,
}

pub(super) fn cut<'t>(
    excerpt: &Excerpt,
    rows: &[Row<'t>],
    edge: Option<&str>,
    width: Option<usize>,
) -> Read<Squares<'t>> {
    if let Some(row) = rows.iter().find(|row| row.cells.len() != 1) {
        let message = "a row of a frame has one bar at each end, and no other";
        let help = "draw it like the other rows";
        return excerpt.refuse(Code::BadRow, row.text, message, help);
    }
    let spots = || rows.iter().flat_map(Row::spots);
    let mut widths = rows.iter().map(|row| row.cells[0].width());
    let inside = commonest(widths.clone());
    let frame = Frame {
        rows,
        inside,
        is_even: widths.all(|width| width == inside),
        marked: Vec::from_iter(BTreeSet::from_iter(spots().map(|spot| spot.column))),
        shows_empties: spots().any(|spot| spot.mark == Some(Mark::Empty)),
    };
    match width.and_then(|width| frame.with_width(width)) {
        Some(squares) => Ok(squares),
        None => frame.by_appearance(excerpt, edge),
    }
}

/// The reading in which only marks are squares.
pub(super) fn marks<'t>(rows: &[Row<'t>]) -> Squares<'t> {
    rows.iter().map(|row| row.spots().collect()).collect()
}

impl<'t> Frame<'_, 't> {
    /// The reading in which the `wanted` columns are squares, even where they have a space.
    fn columns(&self, wanted: impl Fn(usize) -> bool) -> Squares<'t> {
        let cut = |row: &Row<'t>| {
            let mut spots = row.spots().peekable();
            let all = characters(row.cells[0].text).enumerate();
            let square = |(column, text)| {
                let spot = spots.next_if(|spot| spot.column == column);
                spot.unwrap_or(Spot::new(text, Some(Mark::Empty)))
            };
            Vec::from_iter(all.filter(|&(column, _)| wanted(column)).map(square))
        };
        self.rows.iter().map(cut).collect()
    }

    /// The reading that gives `width` squares, if there is one.
    fn with_width(&self, width: usize) -> Option<Squares<'t>> {
        if self.inside == width {
            return Some(self.columns(|_| true));
        }
        let is_all_marked = self.rows.iter().all(|row| row.spots().count() == width);
        if is_all_marked && (self.shows_empties || self.is_centred(width)) {
            return Some(marks(self.rows));
        }
        (2..=6).filter(|_| self.is_even).find_map(|step| {
            let margins = self.inside.checked_sub(width.checked_sub(1)? * step + 1)?;
            let is_square = |first: usize, column: usize| {
                (first..first + width * step).contains(&column)
                    && (column - first).is_multiple_of(step)
            };
            let fits = |&first: &usize| {
                margins <= step.max(2) && self.marked.iter().all(|&column| is_square(first, column))
            };
            let first = [margins / 2, margins.div_ceil(2)].into_iter().find(fits)?;
            Some(self.columns(|column| is_square(first, column)))
        })
    }

    /// Whether the marks fill `width` columns, with as much space to their left as to their right.
    fn is_centred(&self, width: usize) -> bool {
        let ends = self.marked.first().zip(self.marked.last());
        self.marked.len() == width
            && ends.is_some_and(|(first, last)| first + last + 1 == self.inside)
    }

    fn by_appearance(&self, excerpt: &Excerpt, edge: Option<&str>) -> Read<Squares<'t>> {
        let (rows, inside, files) = (self.rows, self.inside, self.marked.len());
        let help = "make the rows and the frame match, or settle it with `size` or file labels";
        let gap = rows.iter().position(|row| row.spots().count() != files);
        let is_spaced = match self.marked[..] {
            [first, second, ..] => {
                let is_as_wide = |pair: &[usize]| pair[1] - pair[0] == second - first;
                second - first > 1 && self.marked.windows(2).all(is_as_wide)
            }
            _ => inside > 1 && self.is_centred(1) && gap.is_none(),
        };
        if self.shows_empties && is_spaced {
            // A gap may be an empty square, or show that the marks are not spaced after all.
            let Some(index) = gap else {
                return Ok(marks(rows));
            };
            let (number, has) = (index + 1, counted(rows[index].spots().count(), "mark"));
            let message = format!(
                "row {number} has {has}, so the board reads two ways: {files} wide with spaced marks, or {inside} wide with a square for each space",
            );
            return excerpt.refuse(Code::RaggedRow, rows[index].text, message, help);
        }
        // Where spaces are squares, a frame wider or narrower than its rows means that some were lost.
        if let Some(edge) = edge
            && let length = edge.chars().count().saturating_sub(2)
            && length != inside
            && self.is_even
            && rows.iter().any(|row| row.cells[0].text.contains(' '))
            && (rows.iter().flat_map(Row::spots)).all(|spot| spot.mark.is_some())
        {
            let squares = counted(length, "square");
            let message = format!("the frame is {squares} wide, and its rows are {inside}");
            return excerpt.refuse(Code::RaggedRow, edge, message, help);
        }
        Ok(self.columns(|_| true))
    }
}
