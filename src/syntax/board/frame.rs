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

use super::rows::commonest;
use super::table::Table;
use crate::diagnostic::{Code, counted};
use crate::import::Row;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;
use crate::syntax::text::characters;

/// Each of its rows has a cell for each character.
struct Frame<'r, 't> {
    rows: &'r [Row<'t>],
    inside: usize,
    is_even: bool,
    /// The columns in which any row has a mark, sorted.
    marked: Vec<usize>,
    shows_empties: bool,
}

/// Which characters are squares.
enum Squares {
    All,
    Marks,
    /// Those in these columns, even where they are spaces.
    Columns(Vec<usize>),
}

/// Cuts the one cell of each row into squares. `edge` is the top of the frame.
pub(super) fn cut(excerpt: &Excerpt, table: &mut Table, edge: Option<&str>) -> Read<()> {
    let mut marked = BTreeSet::new();
    for row in &mut table.rows {
        let [cell] = row.cells[..] else {
            let message = "a row of a frame has one bar at each end, and no other";
            return excerpt.refuse(
                Code::BadRow,
                row.text,
                message,
                "draw it like the other rows",
            );
        };
        row.cells = characters(cell).collect();
        marked.extend((0..row.cells.len()).filter(|&column| row.cells[column] != " "));
    }
    let inside = commonest(table.rows.iter().map(|row| row.cells.len()));
    let frame = Frame {
        rows: &table.rows,
        inside,
        is_even: table.rows.iter().all(|row| row.cells.len() == inside),
        marked: Vec::from_iter(marked),
        shows_empties: table.shows_empties(),
    };
    let edge = edge.map(|edge| (edge, edge.chars().count().saturating_sub(2)));
    let is_legible = table.cells().all(|cell| table.mark(cell).is_some());
    let squares = match table
        .stated_width()
        .and_then(|width| frame.with_width(width))
    {
        Some(squares) => squares,
        None => frame.by_appearance(excerpt, edge.filter(|_| is_legible))?,
    };
    table.frame_width = edge.map(|(_, length)| length);
    for row in &mut table.rows {
        match &squares {
            Squares::All => {}
            Squares::Marks => row.cells.retain(|&cell| cell != " "),
            Squares::Columns(all) => row.cells = all.iter().map(|&it| row.cells[it]).collect(),
        }
    }
    Ok(())
}

impl Frame<'_, '_> {
    /// The reading that gives `width` squares, if there is one.
    fn with_width(&self, width: usize) -> Option<Squares> {
        let is_all_marked = self.rows.iter().all(|row| row.filled().count() == width);
        if self.inside == width {
            return Some(Squares::All);
        } else if is_all_marked && (self.shows_empties || self.is_centred(width)) {
            return Some(Squares::Marks);
        }
        (2..=6).filter(|_| self.is_even).find_map(|step| {
            let margins = self.inside.checked_sub(width.checked_sub(1)? * step + 1)?;
            let columns = |first| Vec::from_iter((first..).step_by(step).take(width));
            let fits = |all: &Vec<_>| {
                margins <= step.max(2) && self.marked.iter().all(|column| all.contains(column))
            };
            let both = [margins / 2, margins.div_ceil(2)].map(columns);
            both.into_iter().find(fits).map(Squares::Columns)
        })
    }

    /// Whether the marks fill `width` columns, with as much space to their left as to their right.
    fn is_centred(&self, width: usize) -> bool {
        let ends = self.marked.first().zip(self.marked.last());
        self.marked.len() == width
            && ends.is_some_and(|(first, last)| first + last + 1 == self.inside)
    }

    /// `edge` comes with the squares that it has room for.
    fn by_appearance(&self, excerpt: &Excerpt, edge: Option<(&str, usize)>) -> Read<Squares> {
        let (rows, inside, files) = (self.rows, self.inside, self.marked.len());
        let help = "make the rows and the frame match, or settle it with `size` or file labels";
        let gap = rows.iter().position(|row| row.filled().count() != files);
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
                return Ok(Squares::Marks);
            };
            let (number, has) = (index + 1, counted(rows[index].filled().count(), "mark"));
            let message = format!(
                "row {number} has {has}, so the board reads two ways: {files} wide with spaced marks, or {inside} wide with a square for each space",
            );
            return excerpt.refuse(Code::RaggedRow, rows[index].text, message, help);
        }
        // Where spaces are squares, a frame wider or narrower than its rows means that some were lost.
        if let Some((edge, length)) = edge.filter(|&(_, length)| length != inside)
            && self.is_even
            && rows.iter().any(|row| row.cells.contains(&" "))
        {
            let squares = counted(length, "square");
            let message = format!("the frame is {squares} wide, and its rows are {inside}");
            return excerpt.refuse(Code::RaggedRow, edge, message, help);
        }
        Ok(Squares::All)
    }
}
