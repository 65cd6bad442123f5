//! Cuts a stream of bytes into whole lines, in every encoding that a file may have.

use std::borrow::Cow;

use encoding_rs::{Encoding, WINDOWS_1252};
use memchr::{memchr, memrchr};

/// Room for the longest form of the most men that a puzzle may have.
pub(super) const MOST_LINE_BYTES: usize = 1 << 20;
/// The longest byte order mark.
const MARK_BYTES: usize = 3;

/// Gives lines that end in `\n`, whatever they ended in. Of a line past the limit, it drops the rest.
#[derive(Default)]
pub(crate) struct Decoder {
    form: Form,
    /// The lines that were last given out, and then the start of the next.
    text: Vec<u8>,
    given: usize,
    after_return: bool,
}

#[derive(Default)]
enum Form {
    /// Too little has come to tell.
    #[default]
    Unknown,
    /// Each line is UTF-8, or else Windows-1252.
    Unmarked,
    Marked(encoding_rs::Decoder),
}

impl Decoder {
    /// The lines that `bytes` complete.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> &[u8] {
        self.decode(bytes, false);
        &self.text[..self.given]
    }

    /// The last line, if it had no end.
    pub(crate) fn finish(&mut self) -> &[u8] {
        self.decode(&[], true);
        if self.given < self.text.len() {
            self.text.push(b'\n');
        }
        &self.text
    }

    fn decode(&mut self, bytes: &[u8], is_last: bool) {
        self.text.drain(..std::mem::take(&mut self.given));
        match &mut self.form {
            Form::Unknown => {
                self.text.extend(bytes);
                if is_last || self.text.len() >= MARK_BYTES {
                    let start = std::mem::take(&mut self.text);
                    self.form = Encoding::for_bom(&start)
                        .map_or(Form::Unmarked, |(encoding, _)| {
                            Form::Marked(encoding.new_decoder_with_bom_removal())
                        });
                    self.decode(&start, is_last);
                }
            }
            Form::Unmarked => self.append(bytes),
            Form::Marked(decoder) => {
                let room = decoder.max_utf8_buffer_length(bytes.len());
                let mut text = String::with_capacity(room.unwrap_or_default());
                _ = decoder.decode_to_string(bytes, &mut text, is_last);
                self.append(text.as_bytes());
            }
        }
    }

    fn append(&mut self, bytes: &[u8]) {
        let start = self.text.len();
        if self.after_return || memchr(b'\r', bytes).is_some() {
            for &byte in bytes {
                let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
                match (after_return, byte) {
                    (true, b'\n') => {}
                    (_, b'\r') => self.text.push(b'\n'),
                    _ => self.text.push(byte),
                }
            }
        } else {
            self.text.extend(bytes);
        }
        self.given = memrchr(b'\n', &self.text[start..]).map_or(0, |end| start + end + 1);
        self.text.truncate(self.given + MOST_LINE_BYTES + 1);
    }

    /// Whether the line that is still open has passed the limit.
    pub(super) fn is_past_limit(&self) -> bool {
        self.text.len() - self.given > MOST_LINE_BYTES
    }
}

/// The characters of lines that a [`Decoder`] gave.
pub(crate) fn text_of(lines: &[u8]) -> Cow<'_, str> {
    let as_windows = |_| WINDOWS_1252.decode_without_bom_handling(lines).0;
    str::from_utf8(lines).map_or_else(as_windows, Cow::from)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Encoding::*;
    use crate::syntax::encode;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines_however_it_is_cut() {
        for encoding in [Utf8, Utf8WithBom, Utf16Le, Utf16Be, Windows1252] {
            let bytes = encode("a·\r\n\r\nb\rc\nd", encoding).unwrap();
            for length in 1..=bytes.len() {
                let (mut decoder, mut text) = (Decoder::default(), String::new());
                for chunk in bytes.chunks(length) {
                    text += &text_of(decoder.push(chunk));
                }
                text += &text_of(decoder.finish());
                assert_eq!(text, "a·\n\nb\nc\nd\n", "{encoding:?} by {length}");
            }
        }
    }

    #[test]
    fn a_line_without_end_takes_bounded_room() {
        let mut decoder = Decoder::default();
        for _ in 0..40 {
            assert!(decoder.push(&[b'x'; 1 << 16]).is_empty());
        }
        assert_eq!(decoder.finish().len(), MOST_LINE_BYTES + 2);
    }
}
