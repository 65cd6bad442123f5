//! Between the bytes of a file and its text.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::diagnostic::{Code, Diagnostic, Encoding, Source};

pub(crate) const MAX_FILE_BYTES: usize = 16 << 20;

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
    let strictly = |encoding: &'static encoding_rs::Encoding, bytes| {
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes);
        text.map(String::from)
    };
    let (text, encoding) = match bytes.as_slice() {
        [0xEF, 0xBB, 0xBF, rest @ ..] => {
            (strictly(encoding_rs::UTF_8, rest), Encoding::Utf8WithBom)
        }
        [0xFF, 0xFE, rest @ ..] => (strictly(UTF_16LE, rest), Encoding::Utf16Le),
        [0xFE, 0xFF, rest @ ..] => (strictly(UTF_16BE, rest), Encoding::Utf16Be),
        _ => match String::from_utf8(bytes) {
            Ok(text) => (Some(text), Encoding::Utf8),
            Err(error) => {
                let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
                (Some(text.into_owned()), Encoding::Windows1252)
            }
        },
    };
    let message = match text {
        Some(text) if !text.contains('\0') => return Ok(Source::new(path, text, encoding)),
        Some(_) => {
            "this file has zero bytes in it: it is binary, or UTF-16 with no byte order mark"
        }
        None => "this file is not in the encoding that its byte order mark names",
    };
    let fault = file_error(Code::BadEncoding, path, message);
    Err(fault.with_help("save it as UTF-8 text").into())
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
    fn damaged_text_is_refused() {
        for bytes in [&b"\xFF\xFEa"[..], b"\xEF\xBB\xBF\xE9", b"a\0b\0"] {
            let fault = decode(Path::new("a"), bytes.to_vec()).unwrap_err();
            assert_eq!(fault.code, Code::BadEncoding);
        }
    }
}
