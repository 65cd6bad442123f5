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

use super::rows::{Cell, Row, Token, commonest};
use super::table::Spot;
use crate::diagnostic::{Code, counted};
use crate::puzzle::Mark;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::text::characters;

/// The columns of a frame that are squares.
#[derive(Clone, Copy)]
enum Squares {
    Every,
    Marked,
    Spaced {
        first: usize,
        step: usize,
        count: usize,
    },
}

pub(super) fn cut<'t>(
    excerpt: &Excerpt,
    rows: &[Row<'t>],
    edge: Option<&str>,
    width: Option<usize>,
    faults: &mut Faults,
) -> Option<Vec<Vec<Spot<'t>>>> {
    let broken = rows.iter().filter(|row| row.cells.len() != 1);
    let errors = faults.errors();
    faults.extend(broken.map(|row| {
        let message = "a row of a frame has one bar at each end, and no other";
        excerpt
            .error(Code::BadRow, row.text, message)
            .with_help("draw it like the other rows")
    }));
    if faults.errors() > errors {
        return None;
    }
    let frame = Frame::new(rows.iter().map(|row| &row.cells[0]).collect());
    let stated = width.and_then(|width| frame.with_width(width));
    let squares = stated.unwrap_or_else(|| frame.by_appearance());
    if stated.is_none() {
        let fault = match squares {
            Squares::Every => edge.and_then(|edge| frame.edge_fault(edge)),
            _ => frame.gap_fault(rows),
        };
        if let Some((part, message)) = fault {
            let help = "make the rows and the frame match, or settle it with `size` or file labels";
            let fault = excerpt.error(Code::RaggedRow, part, message);
            faults.push(fault.with_help(help));
            return None;
        }
    }
    Some(frame.cells.iter().map(|cell| squares.cut(cell)).collect())
}

struct Frame<'r, 't> {
    cells: Vec<&'r Cell<'t>>,
    /// In characters.
    inside: usize,
    /// The columns in which any row has a mark, sorted.
    marked: Vec<usize>,
    shows_empties: bool,
}

impl<'r, 't> Frame<'r, 't> {
    fn new(cells: Vec<&'r Cell<'t>>) -> Self {
        let tokens = || cells.iter().flat_map(|cell| &cell.tokens);
        let mut marked: Vec<_> = tokens().map(|token| token.column).collect();
        marked.sort_unstable();
        marked.dedup();
        Self {
            inside: commonest(cells.iter().map(|cell| cell.width())),
            shows_empties: tokens().any(|token| token.mark == Some(Mark::Empty)),
            marked,
            cells,
        }
    }

    fn is_even(&self) -> bool {
        self.cells.iter().all(|cell| cell.width() == self.inside)
    }

    fn by_appearance(&self) -> Squares {
        let is_spaced = match *self.marked.as_slice() {
            [] => false,
            [only] => {
                only > 0
                    && 2 * only + 1 == self.inside
                    && self.cells.iter().all(|cell| !cell.tokens.is_empty())
            }
            [first, second, ..] => {
                let is_as_wide = |pair: &[usize]| pair[1] - pair[0] == second - first;
                second - first > 1 && self.marked.windows(2).all(is_as_wide)
            }
        };
        if self.shows_empties && is_spaced {
            Squares::Marked
        } else {
            Squares::Every
        }
    }

    /// The reading that gives `width` squares, if there is one.
    fn with_width(&self, width: usize) -> Option<Squares> {
        if self.inside == width {
            return Some(Squares::Every);
        }
        let is_all_marked = self.cells.iter().all(|cell| cell.tokens.len() == width);
        if is_all_marked && (self.shows_empties || self.is_centred(width)) {
            return Some(Squares::Marked);
        }
        (2..=6).filter(|_| self.is_even()).find_map(|step| {
            let margins = self.inside.checked_sub(width.checked_sub(1)? * step + 1)?;
            let fits = |&first: &usize| {
                let is_square = |&column: &usize| {
                    column >= first
                        && (column - first) % step == 0
                        && (column - first) / step < width
                };
                margins <= step.max(2) && self.marked.iter().all(is_square)
            };
            let first = [margins / 2, margins.div_ceil(2)].into_iter().find(fits)?;
            Some(Squares::Spaced {
                first,
                step,
                count: width,
            })
        })
    }

    /// Whether the marks fill `width` columns, with as much space to their left as to their right.
    fn is_centred(&self, width: usize) -> bool {
        let ends = self.marked.first().zip(self.marked.last());
        self.marked.len() == width
            && ends.is_some_and(|(first, last)| first + last + 1 == self.inside)
    }

    /// Where spaces are squares, a frame wider or narrower than its rows means that some were lost.
    fn edge_fault<'e>(&self, edge: &'e str) -> Option<(&'e str, String)> {
        let length = edge.chars().count().saturating_sub(2);
        let has_spaces = self.cells.iter().any(|cell| cell.text.contains(' '));
        let mut tokens = self.cells.iter().flat_map(|cell| &cell.tokens);
        let has_strays = tokens.any(|token| token.mark.is_none());
        (length != self.inside && has_spaces && !has_strays && self.is_even()).then(|| {
            let (squares, inside) = (counted(length, "square"), self.inside);
            let message = format!("the frame is {squares} wide, and its rows are {inside}");
            (edge, message)
        })
    }

    /// A gap in a spaced row may be an empty square, or show that the marks are not spaced after all.
    fn gap_fault(&self, rows: &[Row<'t>]) -> Option<(&'t str, String)> {
        let has_a_gap = |cell: &&Cell| cell.tokens.len() != self.marked.len();
        let index = self.cells.iter().position(has_a_gap)?;
        let message = format!(
            "row {} has {}, so the board reads two ways: {} wide with spaced marks, or {} wide with a square for each space",
            index + 1,
            counted(self.cells[index].tokens.len(), "mark"),
            self.marked.len(),
            self.inside,
        );
        Some((rows[index].text, message))
    }
}

impl Squares {
    fn cut<'t>(self, cell: &Cell<'t>) -> Vec<Spot<'t>> {
        let mut tokens = cell.tokens.iter();
        let every = characters(cell.text).map(|text| match text {
            " " => Spot::new(text, Some(Mark::Empty)),
            _ => tokens.next().map_or(Spot::new(text, None), Token::spot),
        });
        match self {
            Self::Every => every.collect(),
            Self::Marked => cell.tokens.iter().map(Token::spot).collect(),
            Self::Spaced { first, step, count } => {
                every.skip(first).step_by(step).take(count).collect()
            }
        }
    }
}
