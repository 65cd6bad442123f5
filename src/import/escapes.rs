//! The escapes that JSON and most languages allow in a string.

use std::borrow::Cow;

/// Each character of `text`, where an escape or a pair of surrogates is one.
pub(crate) fn signs(mut text: &str) -> impl Iterator<Item = &str> {
    let all = std::iter::from_fn(move || {
        let length = match text.as_bytes() {
            [b'\\', b'u', b'd' | b'D', b'8'..=b'b', ..] => 12,
            [b'\\', b'u', ..] => 6,
            [b'\\', ..] => 2,
            _ => text.chars().next()?.len_utf8(),
        };
        let (sign, rest) = text.split_at(text.floor_char_boundary(length));
        text = rest;
        Some(sign)
    });
    all.filter(|sign| !sign.starts_with('\\') || !unescape(sign).is_empty())
}

/// What `text` stands for, less emoji variation selectors. With an unknown escape it stays as it is.
pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    let decoded = (text.contains('\\')).then(|| serde_json::from_str(&format!("\"{text}\"")).ok());
    decoded.flatten().map_or(text.into(), |text: String| {
        text.replace(['\u{FE0E}', '\u{FE0F}'], "").into()
    })
}
