//! Text as the grammars see it, and the way back from any part of it to the file.
//!
//! The grammars read tidy text: one kind of line end, one kind of space, and no escapes. The readers
//! pass slices of that text around, and turn one into a place only to report or record it.

use std::ops::Range;
use std::sync::Arc;

use super::faults::Read;
use super::legend::Legend;
use crate::diagnostic::{Code, Diagnostic, Place, Source, Span};
use crate::import::{escapes, offset};

/// A clone shares its text, so a slice of one is a slice of the other.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    source: Arc<Source>,
    /// None if the file's own text needed no tidying.
    tidied: Option<Arc<Tidier>>,
    /// In whichever of the two texts it is.
    range: Range<usize>,
    /// What the letters of a piece list or a FEN mean here.
    legend: Legend,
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
    fn push(&mut self, character: char, offset: usize) {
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

    /// Adds the file's text at `range`.
    pub(super) fn copy(&mut self, source: &Source, range: Range<usize>, has_escapes: bool) {
        let raw = &source.text()[range.clone()];
        if has_escapes {
            for (written, sign) in escapes::signs(raw) {
                self.push(sign, offset(source.text(), written));
            }
        } else {
            (raw.char_indices()).for_each(|(index, sign)| self.push(sign, range.start + index));
        }
    }

    /// Adds `text`, which the file lacks, as if it were written at `offset`.
    pub(super) fn insert(&mut self, text: &str, offset: usize) {
        text.chars().for_each(|sign| self.push(sign, offset));
    }

    pub(super) fn finish(mut self, source: &Arc<Source>, end: usize) -> Excerpt {
        self.anchor(end);
        Excerpt {
            range: 0..self.text.len(),
            tidied: Some(self.into()),
            ..Excerpt::verbatim(source)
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

    /// The whole file, untidied.
    pub(super) fn verbatim(source: &Arc<Source>) -> Self {
        Self {
            source: Arc::clone(source),
            tidied: None,
            range: 0..source.text().len(),
            legend: Legend::default(),
        }
    }

    pub(super) fn new(source: &Arc<Source>, range: Range<usize>) -> Self {
        Self::of_string(source, range, false)
    }

    /// What the inside of a string stands for.
    pub(super) fn of_string(source: &Arc<Source>, range: Range<usize>, has_escapes: bool) -> Self {
        let raw = &source.text()[range.clone()];
        let is_odd = |character| is_odd_space(character) || is_invisible(character);
        let is_tidy = !raw.contains('\r') && (raw.is_ascii() || !raw.contains(is_odd));
        if is_tidy && !(has_escapes && raw.contains('\\')) {
            return Self {
                range,
                ..Self::verbatim(source)
            };
        }
        let mut tidier = Tidier::default();
        tidier.copy(source, range.clone(), has_escapes);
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
        let tidied = self.tidied.as_ref().map(|tidier| &*tidier.text);
        &tidied.unwrap_or(self.source.text())[self.range.clone()]
    }

    /// Where `part`, a slice of [`Self::text`], lies in that text.
    pub(super) fn range(&self, part: &str) -> Range<usize> {
        let start = offset(self.text(), part);
        start..start + part.len()
    }

    pub(super) fn span(&self, part: &str) -> Span {
        let start = self.range.start + offset(self.text(), part);
        let in_file = |own| (self.tidied.as_ref()).map_or(own, |tidier| tidier.offset_in_file(own));
        (in_file(start)..in_file(start + part.len())).into()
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
        let start = self.range.start + offset(self.text(), part);
        Self {
            range: start..start + part.len(),
            ..self.clone()
        }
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
