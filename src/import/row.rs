//! A row of cells, as every layout of a board gives it.

use super::offset;
use crate::grammar::{Node, Rule};

#[derive(Clone, Default)]
pub(crate) struct Row<'t> {
    pub(crate) text: &'t str,
    /// Without their quotes.
    pub(crate) cells: Vec<&'t str>,
    /// Those of its rank, left and right.
    pub(crate) labels: [Option<&'t str>; 2],
}

impl<'t> Row<'t> {
    /// A node whose parts are cells and labels.
    pub(crate) fn of(node: Node<'t>) -> Self {
        let mut row = Self::new(node.as_str().trim_end_matches([' ', '\t']), Vec::new());
        for part in node.into_inner() {
            match part.as_rule() {
                Rule::left_label => row.labels[0] = Some(part.as_str()),
                Rule::right_label => row.labels[1] = Some(part.as_str()),
                _ => row.cells.push(part.as_str()),
            }
        }
        row
    }

    pub(crate) fn new(text: &'t str, cells: Vec<&'t str>) -> Self {
        let labels = [None; 2];
        Self {
            text,
            cells,
            labels,
        }
    }

    /// numpy writes a whole number as `1.`, `1.0` or `1.000000000000000000e+00`. But a string, or a row
    /// of one word, is yet to be cut into signs, of which a full stop may be one.
    pub(crate) fn drop_fractions(&mut self) {
        let has_several = self.cells.len() > 1;
        for cell in self.cells.iter_mut().filter(|_| has_several) {
            if let Some((whole, fraction)) = cell.split_once('.')
                && is_number(whole)
                && fraction
                    .trim_end_matches("e+00")
                    .bytes()
                    .all(|digit| digit == b'0')
                && !self.text[..offset(self.text, cell)].ends_with(['"', '\''])
            {
                *cell = whole;
            }
        }
    }

    pub(crate) fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub(crate) fn first_filled(&self) -> Option<usize> {
        self.cells.iter().position(|cell| !is_blank(cell))
    }

    pub(crate) fn last_filled(&self) -> Option<usize> {
        self.cells.iter().rposition(|cell| !is_blank(cell))
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &'t str> + Clone {
        self.cells.iter().copied().filter(|cell| !is_blank(cell))
    }

    /// The number in the first or the last of several cells, where that side has no label yet.
    pub(crate) fn number_at(&self, side: usize) -> Option<&'t str> {
        let [first, .., last] = self.cells[..] else {
            return None;
        };
        // In Markdown it may be bold.
        let text = [first, last][side].trim_ascii();
        let text = text.strip_prefix("**").unwrap_or(text);
        let text = text.strip_suffix("**").unwrap_or(text);
        (is_number(text) && self.labels[side].is_none()).then_some(text)
    }

    /// Makes that number its label.
    pub(crate) fn take_label(&mut self, side: usize) {
        if let Some(number) = self.number_at(side) {
            self.labels[side] = Some(number);
            self.cells.remove(side * (self.cells.len() - 1));
        }
    }
}

pub(crate) fn is_blank(cell: &str) -> bool {
    cell.trim_ascii().is_empty()
}

pub(crate) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|digit| digit.is_ascii_digit())
}
