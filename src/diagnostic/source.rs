//! The text of a file, and places in it.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// How a file's text is stored. With the text, it gives back the file's bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

/// A file, decoded and otherwise untouched: its line ends are as they were.
#[derive(derive_more::Debug)]
#[debug("{path:?}")]
pub(crate) struct Source {
    path: PathBuf,
    text: String,
    encoding: Encoding,
    line_starts: OnceLock<Vec<u32>>,
    /// The characters before each block of the text.
    block_starts: OnceLock<Vec<usize>>,
}

/// A range of bytes in the text of a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

/// Part of a file, or the file as a whole.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) source: Arc<Source>,
    pub(crate) span: Option<Span>,
}

impl Source {
    pub(crate) fn new(path: impl Into<PathBuf>, text: String, encoding: Encoding) -> Arc<Self> {
        Arc::new(Self {
            path: path.into(),
            text,
            encoding,
            line_starts: OnceLock::new(),
            block_starts: OnceLock::new(),
        })
    }

    /// Text that was never a file's bytes, such as that of a flag or an editor's buffer.
    pub(crate) fn of(path: impl Into<PathBuf>, text: impl Into<String>) -> Arc<Self> {
        Self::new(path, text.into(), Encoding::Utf8)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    pub(crate) fn encoding(&self) -> Encoding {
        self.encoding
    }

    pub(crate) fn at(self: &Arc<Self>, span: impl Into<Span>) -> Place {
        Place {
            source: Arc::clone(self),
            span: Some(span.into()),
        }
    }

    pub(crate) fn whole(self: &Arc<Self>) -> Place {
        Place {
            source: Arc::clone(self),
            span: None,
        }
    }

    /// The line that holds the byte at `offset`, counted from 1.
    pub(crate) fn line_number(&self, offset: usize) -> usize {
        self.line_starts()
            .partition_point(|&start| start as usize <= offset)
    }

    /// The bytes of a line, counted from 1, without its line end. Past the last line it is empty.
    pub(crate) fn line(&self, number: usize) -> Range<usize> {
        let start_of = |index: usize| {
            let start = self.line_starts().get(index);
            start.map_or(self.text.len(), |&start| start as usize)
        };
        let start = start_of(number.saturating_sub(1));
        let line = self.text[start..start_of(number)].trim_end_matches(['\r', '\n']);
        start..start + line.len()
    }

    /// Every line, without its line end.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Range<usize>> {
        (1..=self.line_starts().len()).map(|number| self.line(number))
    }

    /// The blanks that start the line of the byte at `offset`.
    pub(crate) fn indentation(&self, offset: usize) -> &str {
        let line = &self.text[self.line(self.line_number(offset))];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// What ends the first line: the line end for any new one.
    pub(crate) fn line_end(&self) -> &str {
        match &self.text[self.line(1).end..self.line(2).start] {
            "" => "\n",
            end => end,
        }
    }

    /// Counted by blocks, so that many faults on one huge line do not take quadratic time.
    fn characters_before(&self, offset: usize) -> usize {
        const BLOCK: usize = 512;
        let characters = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let block_starts = self.block_starts.get_or_init(|| {
            let later = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += characters(block);
                Some(*total)
            });
            std::iter::once(0).chain(later).collect()
        });
        block_starts[offset / BLOCK] + characters(&bytes[offset - offset % BLOCK..offset])
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let ends_line = |&index: &usize| match bytes[index] {
                b'\n' => true,
                b'\r' => bytes.get(index + 1) != Some(&b'\n'),
                _ => false,
            };
            let later = (0..bytes.len())
                .filter(ends_line)
                .map(|index| index as u32 + 1);
            std::iter::once(0).chain(later).collect()
        })
    }
}

impl Span {
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<Range<usize>> for Span {
    /// The limit on a file's size keeps its offsets within 32 bits.
    fn from(range: Range<usize>) -> Self {
        Self {
            start: range.start as u32,
            end: range.end as u32,
        }
    }
}

impl Place {
    pub(crate) fn path(&self) -> &Path {
        self.source.path()
    }

    /// The bytes of the text that it covers.
    pub(crate) fn range(&self) -> Range<usize> {
        self.span.map_or(0..self.source.text.len(), Span::range)
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        let (outer, inner) = (self.range(), other.range());
        self.path() == other.path() && outer.start <= inner.start && inner.end <= outer.end
    }

    /// Where it starts, from 1.
    pub(crate) fn line(&self) -> usize {
        self.source.line_number(self.range().start)
    }

    /// Where it starts, in characters and from 1.
    pub(crate) fn column(&self) -> usize {
        let source = &self.source;
        let start = source.text.floor_char_boundary(self.range().start);
        source.characters_before(start) - source.characters_before(source.line(self.line()).start)
            + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_count_characters_after_any_line_end() {
        let source = Source::of("a", "a\r\nb\r♔é!\n");
        let offset = source.text().find('!').unwrap();
        let [within, past] = [offset, 999].map(|start| source.at(start..start));
        assert_eq!((within.line(), within.column()), (3, 3));
        assert_eq!(&source.text()[source.line(1)], "a");
        assert_eq!((past.line(), past.column()), (4, 1));
    }
}
