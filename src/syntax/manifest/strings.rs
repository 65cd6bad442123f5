//! Excerpts of TOML strings, so that a place in a board or a list leads back through the escapes.

use std::ops::Range;
use std::sync::Arc;

use crate::diagnostic::Source;
use crate::syntax::excerpt::{Excerpt, Tidier};

/// The text of the string, or the key, that is written at `span`.
pub(super) fn excerpt(source: &Arc<Source>, span: Range<usize>) -> Excerpt {
    let (inside, has_escapes) = inside(source, span.clone());
    if !has_escapes {
        return Excerpt::new(source, inside);
    }
    let mut tidier = Tidier::default();
    unescape(source, span, &mut tidier);
    tidier.finish(source, inside.end)
}

/// The strings at `spans`, one to a line.
pub(super) fn lines(
    source: &Arc<Source>,
    spans: impl Iterator<Item = Range<usize>>,
    end: usize,
) -> Excerpt {
    let mut tidier = Tidier::default();
    for span in spans {
        let end = unescape(source, span, &mut tidier);
        tidier.push('\n', end);
    }
    tidier.finish(source, end)
}

/// What lies between the quotes, and whether it has escapes.
fn inside(source: &Source, span: Range<usize>) -> (Range<usize>, bool) {
    let raw = &source.text()[span.clone()];
    let quotes = ["\"\"\"", "'''", "\"", "'"]
        .into_iter()
        .find(|quotes| raw.starts_with(quotes));
    let quotes = quotes.map_or(0, str::len).min(raw.len() / 2);
    (
        span.start + quotes..span.end - quotes,
        raw.starts_with('"') && raw.contains('\\'),
    )
}

/// Pushes the characters of a valid string, and gives the offset of its closing quote.
fn unescape(source: &Source, span: Range<usize>, tidier: &mut Tidier) -> usize {
    let (inside, has_escapes) = inside(source, span);
    let mut rest = source.text()[inside.clone()].chars();
    loop {
        let offset = inside.end - rest.as_str().len();
        let character = match rest.next() {
            None => return inside.end,
            Some('\\') if has_escapes => escaped(&mut rest),
            plain => plain,
        };
        if let Some(character) = character {
            tidier.push(character, offset);
        }
    }
}

/// What a backslash and the start of `rest` stand for. At the end of a line that is nothing.
fn escaped(rest: &mut std::str::Chars) -> Option<char> {
    let digits = match rest.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        ' ' | '\t' | '\r' | '\n' => {
            *rest = rest.as_str().trim_ascii_start().chars();
            return None;
        }
        'b' => return Some('\u{8}'),
        'e' => return Some('\u{1B}'),
        'f' => return Some('\u{C}'),
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        other => return Some(other),
    };
    let code: String = rest.take(digits).collect();
    char::from_u32(u32::from_str_radix(&code, 16).ok()?)
}
