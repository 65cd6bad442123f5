//! The part of a board that a picture shows.

use std::ops::Range;

use crate::chess::{Size, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Window {
    pub(super) files: Range<u8>,
    pub(super) ranks: Range<u8>,
}

impl Window {
    pub(super) fn whole(size: Size) -> Self {
        Self {
            files: 0..size.width() as u8,
            ranks: 0..size.height() as u8,
        }
    }

    /// At most `side` squares each way, with `focus` as near the middle as the edges allow.
    pub(super) fn around(focus: Square, side: u8, size: Size) -> Self {
        let span = |middle: u8, whole: u8| {
            let length = side.min(whole);
            let start = middle.saturating_sub(length / 2).min(whole - length);
            start..start + length
        };
        Self {
            files: span(focus.file, size.width() as u8),
            ranks: span(focus.rank, size.height() as u8),
        }
    }

    /// Says which part this is, unless it is the whole board.
    pub(super) fn caption(&self, size: Size) -> Option<String> {
        (*self != Self::whole(size)).then(|| {
            let first = Square::new(self.files.start, self.ranks.start);
            let last = Square::new(self.files.end - 1, self.ranks.end - 1);
            format!("only {first} to {last} of the {size} board is drawn")
        })
    }
}
