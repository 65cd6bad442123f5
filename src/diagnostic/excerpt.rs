//! The few lines of a file that a diagnostic quotes.

use std::ops::Range;

use super::{Source, Span, printable_except};

const MOST_LINES: usize = 12;
/// The bytes kept on either side of where the fault starts, on a longer line.
const REACH: usize = 600;

/// Printable text of bounded size, with `\n` between its lines.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Excerpt {
    pub(super) text: String,
    /// The fault's bytes in `text`.
    pub(super) marked: Range<usize>,
}

impl Excerpt {
    pub(super) fn new(source: &Source, span: Span) -> Self {
        let whole = source.text();
        let start = whole.floor_char_boundary(span.range().start);
        let end = whole.floor_char_boundary(span.range().end).max(start);
        let first_line = source.line_number(start);
        let last_line = source.line_number(end.saturating_sub(1).max(start));

        let mut text = String::new();
        let mut marked = 0..0;
        for number in (first_line..=last_line).take(MOST_LINES) {
            let line = source.line(number);
            let focus = start.clamp(line.start, line.end);
            let from = whole.floor_char_boundary(focus.saturating_sub(REACH).max(line.start));
            let to = whole.floor_char_boundary((focus + REACH).min(line.end));
            let fault_end = end.clamp(focus, to);

            text += if number > first_line { "\n" } else { "" };
            text += if from > line.start { "..." } else { "" };
            text += &whole[from..focus];
            if number == first_line {
                marked.start = text.len();
            }
            text += &whole[focus..fault_end];
            marked.end = text.len();
            text += &whole[fault_end..to];
            text += if to < line.end { "..." } else { "" };
        }
        // One character replaces each, but it may have more bytes.
        let printable = printable_except(&text, &['\t', '\n']).into_owned();
        let moved = |offset: usize| {
            let before = printable.chars().take(text[..offset].chars().count());
            before.map(char::len_utf8).sum()
        };
        Self {
            marked: moved(marked.start)..moved(marked.end),
            text: printable,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Encoding;

    fn excerpt(text: &str, span: Range<usize>) -> Excerpt {
        Excerpt::new(
            &Source::new("a", text.to_owned(), Encoding::Utf8),
            span.into(),
        )
    }

    #[test]
    fn the_mark_follows_replaced_controls_and_line_ends() {
        let found = excerpt("one\r\x1btwo\r\nthree", 5..12);
        assert_eq!(found.text, "␛two\nthree");
        assert_eq!(&found.text[found.marked], "two\nth");
    }

    #[test]
    fn a_huge_line_is_cut_around_the_fault() {
        let found = excerpt(&format!("{0}!{0}", "é".repeat(50_000)), 100_000..100_001);
        assert!(found.text.len() < 3 * REACH);
        assert_eq!(&found.text[found.marked], "!");
    }

    #[test]
    fn a_span_past_the_end_marks_nothing() {
        assert_eq!(excerpt("ab", 7..9).marked, 2..2);
    }
}
