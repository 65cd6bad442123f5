//! Strings in quotes, and the escapes that TOML, JSON and most languages allow in them.

use std::borrow::Cow;

/// What lies between the quotes of `text`, if it is a string.
pub(crate) fn unquoted(text: &str) -> Option<&str> {
    let inside = |quotes: &str| text.strip_prefix(quotes)?.strip_suffix(quotes);
    let quotes = ["\"\"\"", "'''", "\"", "'", "`"];
    quotes.into_iter().find_map(inside)
}

/// The text of a cell, which JSON may have written as `\u265b`, and a sheet with its quotes doubled.
pub(crate) fn unescape(cell: &str) -> Cow<'_, str> {
    match cell.trim_ascii() {
        cell if cell.len() < 2 => cell.into(),
        cell if cell.contains("\\u") => signs(cell).map(|(_, sign)| sign).collect(),
        cell if cell.contains("\"\"") => cell.replace("\"\"", "\"").into(),
        cell => cell.into(),
    }
}

/// Each character that `text` stands for, and how it is written. Emoji variation selectors are left out.
pub(crate) fn signs(mut text: &str) -> impl Iterator<Item = (&str, char)> {
    let all = std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let (length, sign) = escape(text).unwrap_or((first.len_utf8(), Some(first)));
        let written;
        (written, text) = text.split_at_checked(length)?;
        Some(sign.map(|sign| (written, sign)))
    });
    (all.flatten()).filter(|(_, sign)| !matches!(sign, '\u{FE0E}' | '\u{FE0F}'))
}

/// The length of the escape that starts `text`, and its character. One that ends a line has none.
fn escape(text: &str) -> Option<(usize, Option<char>)> {
    let rest = text.strip_prefix('\\')?;
    let hex = |start, end| u32::from_str_radix(text.get(start..end)?, 16).ok();
    let (length, code) = match rest.chars().next()? {
        'u' if (0xD800..0xDC00).contains(&hex(2, 6)?) => {
            let (high, low) = (hex(2, 6)? & 0x3FF, hex(8, 12)? & 0x3FF);
            (12, 0x10000 + (high << 10 | low))
        }
        'x' => (4, hex(2, 4)?),
        'u' => (6, hex(2, 6)?),
        'U' => (10, hex(2, 10)?),
        _ if rest.trim_ascii_start().len() < rest.trim_start_matches([' ', '\t']).len() => {
            return Some((text.len() - rest.trim_ascii_start().len(), None));
        }
        sign => (
            2,
            b"\x08\x1B\x0C\n\r\t\"'/\\"["befnrt\"'/\\".find(sign)?].into(),
        ),
    };
    Some((length, Some(char::from_u32(code)?)))
}
