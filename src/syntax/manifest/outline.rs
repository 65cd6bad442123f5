//! Where things stand in a valid manifest, for the commands that edit one.

use std::borrow::Cow;
use std::ops::Range;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::{document, values};
use crate::diagnostic::Source;

pub(crate) struct Outline<'t> {
    text: Cow<'t, str>,
}

/// The value of a `board` key.
pub(crate) struct BoardValue {
    pub(crate) range: Range<usize>,
    /// An array of rows may have comments between them.
    pub(crate) has_comments: bool,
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

    /// Those of the puzzles and of the defaults, in written order.
    pub(crate) fn boards(&self) -> Vec<BoardValue> {
        let root = DeTable::parse_recoverable(&self.text).0.into_inner();
        let inner = root.values().flat_map(values::items);
        let tables = inner.filter_map(|value| value.get_ref().as_table());
        let mut boards = Vec::new();
        for board in tables.chain([&root]).filter_map(|table| table.get("board")) {
            let mut tokens = toml_parser::Source::new(&self.text[board.span()]).lex();
            boards.push(BoardValue {
                range: board.span(),
                has_comments: tokens.any(|token| token.kind() == TokenKind::Comment),
            });
        }
        boards.sort_by_key(|board| board.range.start);
        boards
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
