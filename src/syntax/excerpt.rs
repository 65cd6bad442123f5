//! Text as the grammars see it, and the way back from any part of it to the file.
//!
//! The grammars read tidy text: one kind of line end, one kind of space, and no escapes. The readers
//! pass slices of that text around, and turn one into a place only to report or record it.

use std::ops::Range;
use std::sync::Arc;

use super::faults::Read;
use super::legend::Legend;
use crate::diagnostic::{Code, Diagnostic, Place, Source, Span};

/// A clone shares its text, so a slice of one is a slice of the other.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    source: Arc<Source>,
    text: Text,
    /// What the letters of a piece list or a FEN mean here.
    legend: Legend,
}

#[derive(Clone, Debug)]
enum Text {
    /// The file's own text needed no tidying.
    Verbatim(Range<usize>),
    Tidied(Arc<Tidier>),
}

/// Collects tidy text from characters whose offsets in the file are known.
#[derive(Clone, Debug, Default)]
pub(super) struct Tidier {
    text: String,
    /// Offsets in `text` and in the file. The two advance in step from each pair to the next.
    anchors: Vec<(u32, u32)>,
    after_carriage_return: bool,
}

/// Spaces that do not break, and their typographic kin.
pub(crate) fn is_odd_space(character: char) -> bool {
    matches!(
        character,
        '\u{A0}' | '\u{2000}'..='\u{200A}' | '\u{202F}' | '\u{3000}'
    )
}

/// Emoji variation selectors, spaces of no width, and a byte order mark that was left in the text.
pub(super) fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\u{FE0E}' | '\u{FE0F}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}'
    )
}

impl Tidier {
    pub(super) fn push(&mut self, character: char, offset: usize) {
        let after_return = std::mem::replace(&mut self.after_carriage_return, character == '\r');
        let tidy = match character {
            '\n' if after_return => return,
            '\r' => '\n',
            _ if is_invisible(character) => return,
            _ if is_odd_space(character) => ' ',
            _ => character,
        };
        self.anchor(offset);
        self.text.push(tidy);
    }

    pub(super) fn finish(mut self, source: &Arc<Source>, end: usize) -> Excerpt {
        self.anchor(end);
        Excerpt {
            source: Arc::clone(source),
            text: Text::Tidied(self.into()),
            legend: Legend::default(),
        }
    }

    fn anchor(&mut self, offset: usize) {
        if self.anchors.is_empty() || self.offset_in_file(self.text.len()) != offset {
            self.anchors.push((self.text.len() as u32, offset as u32));
        }
    }

    fn offset_in_file(&self, offset: usize) -> usize {
        let reached = |&(own, _): &(u32, u32)| own as usize <= offset;
        let (own, file) = match self.anchors.last() {
            Some(last) if reached(last) => *last,
            _ => self.anchors[self.anchors.partition_point(reached) - 1],
        };
        file as usize + offset - own as usize
    }
}

impl Excerpt {
    pub(super) fn whole(source: &Arc<Source>) -> Self {
        Self::new(source, 0..source.text().len())
    }

    pub(super) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        let raw = &source.text()[range.clone()];
        let is_odd = |character| is_odd_space(character) || is_invisible(character);
        if !raw.contains('\r') && (raw.is_ascii() || !raw.contains(is_odd)) {
            return Self {
                source: Arc::clone(source),
                text: Text::Verbatim(range),
                legend: Legend::default(),
            };
        }
        let mut tidier = Tidier::default();
        for (index, character) in raw.char_indices() {
            tidier.push(character, range.start + index);
        }
        tidier.finish(source, range.end)
    }

    pub(super) fn with_legend(&self, legend: &Legend) -> Self {
        Self {
            legend: legend.clone(),
            ..self.clone()
        }
    }

    pub(super) fn legend(&self) -> &Legend {
        &self.legend
    }

    pub(super) fn text(&self) -> &str {
        match &self.text {
            Text::Verbatim(range) => &self.source.text()[range.clone()],
            Text::Tidied(tidier) => &tidier.text,
        }
    }

    /// Where `part`, a slice of [`Self::text`], lies in that text.
    pub(super) fn range(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.text().as_ptr().addr();
        start..start + part.len()
    }

    pub(super) fn span(&self, part: &str) -> Span {
        let Range { start, end } = self.range(part);
        match &self.text {
            Text::Verbatim(range) => range.start + start..range.start + end,
            Text::Tidied(tidier) => tidier.offset_in_file(start)..tidier.offset_in_file(end),
        }
        .into()
    }

    pub(super) fn place(&self, part: &str) -> Place {
        self.source.at(self.span(part))
    }

    pub(super) fn error(&self, code: Code, part: &str, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, self.place(part), message)
    }

    /// Ends a reading with an error about `part`.
    pub(super) fn refuse<T>(
        &self,
        code: Code,
        part: &str,
        message: impl Into<String>,
        help: impl Into<String>,
    ) -> Read<T> {
        Err(self.error(code, part, message).with_help(help).into())
    }

    /// `part` as an excerpt of its own.
    pub(super) fn part(&self, part: &str) -> Self {
        Self::new(&self.source, self.span(part).range())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Encoding;

    #[test]
    fn parts_of_tidy_text_lead_back_to_the_file() {
        let raw = "a\r\n\u{A0}♟\u{FE0F}b\rc";
        let excerpt = Excerpt::whole(&Source::new("a", raw.into(), Encoding::Utf8));
        let text = excerpt.text();
        assert_eq!(text, "a\n ♟b\nc");
        let parts: Vec<_> = text.split_inclusive(|_| true).collect();
        let written = parts.iter().map(|part| &raw[excerpt.span(part).range()]);
        let expected = ["a", "\r\n", "\u{A0}", "♟\u{FE0F}", "b", "\r", "c"];
        assert_eq!(written.collect::<Vec<_>>(), expected);
    }
}
