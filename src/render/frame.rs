//! What goes round the squares of a board in text: its bars, rules and labels.

use std::fmt::Write;
use std::ops::Range;

use crate::chess::{Size, Square, file_name};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// The kata's: `| N |   |`.
    Grid,
    /// Chess Light's: one character to a square.
    Narrow,
    /// The same without labels, as a file has it.
    Bare,
    /// Room for brackets round each square, which has so many characters.
    Wide(usize),
}

/// The part of a board that is drawn.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct Window {
    files: Range<u8>,
    ranks: Range<u8>,
}

impl Window {
    pub(super) fn whole(size: Size) -> Self {
        Self::around(Square::new(0, 0), u8::MAX, size)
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

    /// Each line ends in a newline. `square` appends a square to the text so far.
    pub(super) fn draw(
        &self,
        layout: Layout,
        mut square: impl FnMut(Square, &mut String),
    ) -> String {
        let Self { files, ranks } = self;
        if files.is_empty() || ranks.is_empty() {
            return "(a board with no squares)\n".to_owned();
        }
        let digits = ranks.end.to_string().len();
        let (margin, pitch) = match layout {
            Layout::Grid => (digits + 1, 4),
            Layout::Narrow => (digits + 1, 1),
            Layout::Bare => (0, 1),
            Layout::Wide(width) => (digits + 1, width + 2),
        };
        let mut text = String::new();
        if margin > 0 {
            text = " ".repeat(margin + pitch.min(2));
            text.extend(
                files
                    .clone()
                    .map(|file| format!("{:pitch$}", file_name(file))),
            );
            text = text.trim_end().to_owned() + "\n";
        }
        let rule = match layout {
            Layout::Grid => String::new(),
            _ => format!("{:margin$}+{}+\n", "", "-".repeat(pitch * files.len())),
        };
        text += &rule;
        for rank in ranks.clone().rev() {
            if margin > 0 {
                _ = write!(text, "{:digits$} ", rank + 1);
            }
            for file in files.clone() {
                text.extend((layout == Layout::Grid || file == files.start).then_some('|'));
                square(Square::new(file, rank), &mut text);
            }
            text += "|\n";
        }
        text + &rule
    }
}
