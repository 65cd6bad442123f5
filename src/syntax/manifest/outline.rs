//! Where things stand in a valid manifest, for the commands that edit one.

use std::borrow::Cow;
use std::ops::Range;

use toml_parser::lexer::TokenKind;

use super::document;
use crate::diagnostic::Source;

pub(crate) struct Outline<'t> {
    text: Cow<'t, str>,
}

/// Whether a value has comments in it, as an array of rows may.
pub(crate) fn has_comments(value: &str) -> bool {
    (toml_parser::Source::new(value).lex()).any(|token| token.kind() == TokenKind::Comment)
}

/// The keys of one puzzle.
pub(crate) struct Table {
    /// It ends with the last value, or with a comma after that.
    pub(crate) range: Range<usize>,
    pub(crate) braces: Option<Braces>,
    /// The start of the last key, or of the table if it has none.
    pub(crate) last_key: usize,
}

/// What comes before the closing brace of an inline table.
#[derive(Clone, Copy)]
pub(crate) enum Braces {
    Empty,
    AfterValue,
    AfterComma,
}

impl<'t> Outline<'t> {
    pub(crate) fn of(source: &'t Source) -> Self {
        let text = document::tidy(source);
        Self { text }
    }

    /// The table whose header, opening brace or first key is at `start`.
    pub(crate) fn table(&self, start: usize) -> Table {
        use TokenKind::{Comma, Comment, Eof, Newline, Whitespace};
        use TokenKind::{
            LeftCurlyBracket, LeftSquareBracket, RightCurlyBracket, RightSquareBracket,
        };

        let text = &self.text[start..];
        let is_inline = text.starts_with('{');
        let mut table = Table {
            range: start..start,
            braces: None,
            last_key: start,
        };
        let (mut depth, mut starts_line) = (0, false);
        for token in toml_parser::Source::new(text).lex() {
            let kind = token.kind();
            starts_line |= kind == Newline && depth == 0;
            match kind {
                Newline | Whitespace | Comment | Eof => continue,
                LeftSquareBracket if starts_line => break,
                RightCurlyBracket if is_inline && depth == 1 => break,
                LeftSquareBracket | LeftCurlyBracket => depth += 1,
                RightSquareBracket | RightCurlyBracket => depth -= 1,
                _ => {}
            }
            if std::mem::take(&mut starts_line) {
                table.last_key = start + token.span().start();
            }
            table.range.end = start + token.span().end();
            table.braces = is_inline.then_some(match kind {
                LeftCurlyBracket => Braces::Empty,
                Comma => Braces::AfterComma,
                _ => Braces::AfterValue,
            });
        }
        table
    }
}
