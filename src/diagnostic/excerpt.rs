//! The few lines of a file that a diagnostic quotes.

use std::ops::Range;

use super::{Source, Span, printable_except, with_plain_line_ends};

const MOST_LINES: usize = 12;
/// The most bytes that are kept on either side of where the fault starts.
const REACH: usize = 1500;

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
        let boundary = |offset| whole.floor_char_boundary(offset);
        let (start, end) = (boundary(span.range().start), boundary(span.range().end));
        let [first, last] =
            [start, end.saturating_sub(1).max(start)].map(|at| source.line_number(at));
        let lines = source.line(first).start..source.line(last.min(first + MOST_LINES - 1)).end;
        let from = boundary(start.saturating_sub(REACH)).max(lines.start);
        let to = boundary(start + REACH).min(lines.end);
        let [lead, trail] =
            [from > lines.start, to < lines.end].map(|is_cut| if is_cut { "..." } else { "" });
        let up_to = |offset: usize| {
            let part = with_plain_line_ends(&whole[from..offset.clamp(from, to)]);
            format!("{lead}{}", printable_except(&part, &['\t', '\n']))
        };
        let text = up_to(to) + trail;
        let [start, end] = [start, end].map(|at| text.floor_char_boundary(up_to(at).len()));
        Self {
            text,
            marked: start..end.max(start),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(text: &str, span: Range<usize>) -> Excerpt {
        Excerpt::new(&Source::of("a", text), span.into())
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
