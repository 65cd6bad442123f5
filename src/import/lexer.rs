//! Cuts the source of a program into words, strings and signs, and passes over its comments.
//!
//! One lexer serves JSON, JavaScript, Python, Rust, Java and their like. Every step moves forward, so
//! the time is linear whatever is left unclosed.

/// What stands between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Blank,
    LineEnd,
    /// A comma or a semicolon.
    Separator,
}

pub(super) fn is_in_a_word(byte: u8) -> bool {
    !byte.is_ascii_whitespace() && !b",;:=/<>[](){}\"'`".contains(&byte)
}

pub(super) fn tokens(mut rest: &str) -> impl Iterator<Item = (Gap, &str)> {
    let mut last = "";
    std::iter::from_fn(move || {
        let mut gap = Gap::Blank;
        loop {
            let (length, skipped) = match rest.as_bytes() {
                [] => return None,
                [b',' | b';', ..] => (1, Some(Gap::Separator)),
                [b'\n', ..] => (1, Some(Gap::LineEnd)),
                [blank, ..] if blank.is_ascii_whitespace() => (1, Some(Gap::Blank)),
                // Among bare words `#` is a target.
                [b'#', b',' | b']', ..] => (1, None),
                [b'#', ..] | [b'/', b'/', ..] => (line(rest), Some(Gap::Blank)),
                [b'/', b'*', ..] => (closed_by(rest, 2, "*/"), Some(Gap::Blank)),
                [b'/', ..] if gap == Gap::Separator || expects_a_value(last) => {
                    (quoted(rest, b'/'), None)
                }
                // A fence of Markdown.
                [b'`', b'`', b'`', ..] => (3, Some(Gap::Blank)),
                [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..] => {
                    (closed_by(rest, 3, &rest[..3]), None)
                }
                [quote @ (b'"' | b'\'' | b'`'), ..] => (quoted(rest, *quote), None),
                [b'=', b'=' | b'>', ..] | [b'\\', 0..0x80, ..] => (2, None),
                bytes => {
                    let word = bytes.iter().take_while(|&&byte| is_in_a_word(byte));
                    (word.count().max(1), None)
                }
            };
            let token;
            (token, rest) = rest.split_at(length);
            let Some(skipped) = skipped else {
                last = token;
                return Some((gap, token));
            };
            gap = gap.max(skipped);
        }
    })
}

fn line(text: &str) -> usize {
    text.find('\n').unwrap_or(text.len())
}

/// The length of `text` up to the end of `closing`, which is looked for past the `opening` bytes.
fn closed_by(text: &str, opening: usize, closing: &str) -> usize {
    let inside = text[opening..].find(closing);
    inside.map_or(text.len(), |inside| opening + inside + closing.len())
}

/// A string or a regular expression, in whose `[...]` a slash does not end it. An apostrophe or a
/// backquote that is never closed is only a sign, and the others end with their line.
fn quoted(text: &str, quote: u8) -> usize {
    let unclosed = |length| if b"'`".contains(&quote) { 1 } else { length };
    let (mut bytes, mut is_in_a_class) = (text.bytes().enumerate().skip(1), false);
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'[' | b']' if quote == b'/' => is_in_a_class = byte == b'[',
            b'\n' if quote != b'`' => return unclosed(index),
            _ if byte == quote && !is_in_a_class => return index + 1,
            _ => {}
        }
    }
    unclosed(text.len())
}

/// After a value, `/` divides. Anywhere else it starts a regular expression.
fn expects_a_value(last: &str) -> bool {
    last.ends_with(['=', '(', '[', '{', ':', '!', '&', '|', '?'])
        || matches!(last, "" | "=>" | "return" | "case")
}
