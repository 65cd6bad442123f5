//! Between bytes and text. A byte order mark names the encoding; with none it is UTF-8, or else Windows-1252.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{Decoder, UTF_8, UTF_16LE, WINDOWS_1252};
use memchr::memrchr2;

use crate::diagnostic::{Code, Diagnostic, Encoding, Source};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

/// Room for the longest form of the most men that a puzzle may have.
pub(crate) const MAX_LINE_BYTES: usize = 1 << 20;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// A fault of a file whose text cannot be shown.
pub(crate) fn file_error(code: Code, path: &Path, message: impl Into<String>) -> Diagnostic {
    let source = Source::new(path, String::new(), Encoding::Utf8);
    Diagnostic::error(code, source.whole(), message)
}

pub(crate) fn too_large(path: &Path) -> Diagnostic {
    let message = "this file is past the limit of 16 MiB";
    file_error(Code::TooLarge, path, message).with_help("split it into several files")
}

/// Decodes a file in such a way that [`encode`] gives its bytes back.
pub(crate) fn decode(path: &Path, bytes: Vec<u8>) -> Result<Arc<Source>, Box<Diagnostic>> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(too_large(path).into());
    }
    let (named, mark) =
        encoding_rs::Encoding::for_bom(&bytes).unwrap_or_else(|| (unmarked(&bytes), 0));
    let text = named.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let encoding = match mark {
        0 if named == UTF_8 => Encoding::Utf8,
        0 => Encoding::Windows1252,
        _ if named == UTF_8 => Encoding::Utf8WithBom,
        _ if named == UTF_16LE => Encoding::Utf16Le,
        _ => Encoding::Utf16Be,
    };
    let message = match text {
        Some(text) if !text.contains('\0') => return Ok(Source::new(path, text.into(), encoding)),
        Some(_) => {
            "this file has zero bytes in it: it is binary, or UTF-16 with no byte order mark"
        }
        None => "this file is not in the encoding that its byte order mark names",
    };
    let fault = file_error(Code::BadEncoding, path, message);
    Err(fault.with_help("save it as UTF-8 text").into())
}

fn unmarked(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8)
}

/// Cuts a stream into lines that end in `\n`, whatever they ended in. Of a line past the limit, it drops the rest.
#[derive(Default)]
pub(crate) struct Lines {
    /// Whether enough has come to tell if the stream is `marked`.
    has_started: bool,
    marked: Option<Decoder>,
    /// The line that has not ended.
    open: Vec<u8>,
    after_return: bool,
}

impl Lines {
    /// The lines that `bytes` complete.
    pub(crate) fn push(&mut self, bytes: &[u8]) -> String {
        self.take(bytes, false)
    }

    /// The last line, if it had no end.
    pub(crate) fn finish(&mut self) -> String {
        self.take(&[], true)
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.open.len() > MAX_LINE_BYTES
    }

    fn take(&mut self, bytes: &[u8], is_last: bool) -> String {
        let start = if self.has_started { self.open.len() } else { 0 };
        self.open.extend(bytes);
        if !self.has_started && self.open.len() < UTF8_BOM.len() && !is_last {
            return String::new();
        } else if !std::mem::replace(&mut self.has_started, true) {
            let named = encoding_rs::Encoding::for_bom(&self.open);
            self.marked = named.map(|(named, _)| named.new_decoder_with_bom_removal());
        }
        if let Some(decoder) = &mut self.marked {
            let bytes = self.open.split_off(start);
            let room = decoder.max_utf8_buffer_length(bytes.len());
            let mut text = String::with_capacity(room.unwrap_or_default());
            _ = decoder.decode_to_string(&bytes, &mut text, is_last);
            self.open.extend(text.bytes());
        }
        let is_an_end = |byte: &u8| matches!(byte, b'\n' | b'\r');
        if is_last && !self.open.last().is_none_or(is_an_end) {
            self.open.push(b'\n');
        }
        let end = memrchr2(b'\n', b'\r', &self.open[start..]).map_or(0, |end| start + end + 1);
        let mut text =
            String::from_utf8(self.open.drain(..end).collect()).unwrap_or_else(|mixed| {
                let lines = mixed.as_bytes().split_inclusive(is_an_end);
                String::from_iter(
                    lines.map(|line| unmarked(line).decode_without_bom_handling(line).0),
                )
            });
        self.open.truncate(MAX_LINE_BYTES + 1);
        if end > 0
            && std::mem::replace(&mut self.after_return, text.ends_with('\r'))
            && text.starts_with('\n')
        {
            text.remove(0);
        }
        match memchr::memchr(b'\r', text.as_bytes()).is_some() {
            true => text.replace("\r\n", "\n").replace('\r', "\n"),
            false => text,
        }
    }
}

/// The bytes of `text`, unless it has a character that `encoding` lacks.
pub(crate) fn encode(text: &str, encoding: Encoding) -> Option<Vec<u8>> {
    let units = || std::iter::once(0xFEFF).chain(text.encode_utf16());
    match encoding {
        Encoding::Utf8 => Some(text.into()),
        Encoding::Utf8WithBom => Some([UTF8_BOM, text.as_bytes()].concat()),
        Encoding::Utf16Le => Some(units().flat_map(u16::to_le_bytes).collect()),
        Encoding::Utf16Be => Some(units().flat_map(u16::to_be_bytes).collect()),
        Encoding::Windows1252 => {
            let (bytes, _, lossy) = WINDOWS_1252.encode(text);
            (!lossy).then(|| bytes.into_owned())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decoding_loses_no_byte() {
        let every_byte: Vec<u8> = (1..=255).collect();
        let files: [&[u8]; 5] = [
            "♔é\r\n".as_bytes(),
            b"\xEF\xBB\xBFa\r",
            b"\xFF\xFE\x54\x26\n\0",
            b"\xFE\xFF\x26\x54\0\n",
            &every_byte,
        ];
        for bytes in files {
            let source = decode(Path::new("a"), bytes.to_vec()).unwrap();
            assert_eq!(encode(source.text(), source.encoding()).unwrap(), bytes);
        }
    }

    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines_however_it_is_cut() {
        use Encoding::*;
        for encoding in [Utf8, Utf8WithBom, Utf16Le, Utf16Be, Windows1252] {
            for (written, read) in [("a·\r\n\r\nb\rc\nd", "a·\n\nb\nc\nd\n"), ("7\n", "7\n")] {
                let bytes = encode(written, encoding).unwrap();
                for length in 1..=bytes.len() {
                    let mut lines = Lines::default();
                    let text = String::from_iter(bytes.chunks(length).map(|cut| lines.push(cut)));
                    assert_eq!(text + &lines.finish(), read, "{encoding:?} by {length}");
                }
            }
        }
    }

    #[test]
    fn a_line_without_end_takes_bounded_room() {
        let mut lines = Lines::default();
        for _ in 0..40 {
            assert!(lines.push(&[b'x'; 1 << 16]).is_empty());
        }
        assert_eq!(lines.finish().len(), MAX_LINE_BYTES + 2);
    }

    #[test]
    fn damaged_text_is_refused() {
        for bytes in [&b"\xFF\xFEa"[..], b"\xEF\xBB\xBF\xE9", b"a\0b\0"] {
            let fault = decode(Path::new("a"), bytes.to_vec()).unwrap_err();
            assert_eq!(fault.code, Code::BadEncoding);
        }
    }
}
