//! A manifest as TOML: tables whose keys and values know their spans.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::syntax::excerpt::{is_invisible, is_odd_space};
use crate::syntax::faults::{MAX_FAULTS, quote};

pub(super) type Field<'t> = (Spanned<DeString<'t>>, Spanned<DeValue<'t>>);

/// The text of `source` as the TOML parser needs it, with every byte at its own offset.
///
/// TOML knows neither a lone CR nor a no-break space between values.
pub(super) fn tidy(source: &Source) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(source.text());
    let is_lone = |(offset, _): (usize, _)| !source.text()[offset..].starts_with("\r\n");
    if source.text().match_indices('\r').any(is_lone) {
        let lines: Vec<_> = source
            .text()
            .split("\r\n")
            .map(|line| line.replace('\r', "\n"))
            .collect();
        text = lines.join("\r\n").into();
    }
    let is_odd = |character| is_odd_space(character) || is_invisible(character);
    if text.is_ascii() || !text.contains(is_odd) {
        return text;
    }
    let mut tidy = String::with_capacity(text.len());
    for token in toml_parser::Source::new(&text).lex() {
        let (start, end) = (token.span().start(), token.span().end());
        tidy.push_str(&text[tidy.len()..start]);
        for character in text[start..end].chars() {
            if token.kind() == TokenKind::Atom && is_odd(character) {
                tidy.extend(std::iter::repeat_n(' ', character.len_utf8()));
            } else {
                tidy.push(character);
            }
        }
    }
    tidy.into()
}

pub(super) struct Document<'t> {
    pub(super) root: DeTable<'t>,
    /// Faults after which the tables cannot be trusted.
    pub(super) broken: Vec<Diagnostic>,
    /// Keys that are given twice, in written order. Each spoils only its own table.
    pub(super) repeated: Vec<Diagnostic>,
}

/// `text` is that of `source`, made [`tidy`].
pub(super) fn parse<'t>(source: &Arc<Source>, text: &'t str) -> Document<'t> {
    let (root, mut errors) = DeTable::parse_recoverable(text);
    errors.sort_by_key(|error| error.span().map(|span| span.start));
    let mut document = Document {
        root: root.into_inner(),
        broken: Vec::new(),
        repeated: Vec::new(),
    };
    let mut last_line = 0;
    for error in errors {
        if document.broken.len() > MAX_FAULTS {
            break;
        }
        let (whole, span) = (source.text(), error.span().unwrap_or(0..0));
        let span = whole.floor_char_boundary(span.start)..whole.ceil_char_boundary(span.end);
        // The later errors of a line follow from its first.
        let line = source.line_number(span.start);
        if std::mem::replace(&mut last_line, line) == line {
            continue;
        }
        let is_header = whole[source.line(line)].trim_start().starts_with('[');
        if error.message() == "duplicate key" && !is_header {
            let message = format!("{} is given twice", quote(&whole[span.clone()]));
            let fault = Diagnostic::error(Code::RepeatedKey, source.at(span), message);
            document.repeated.push(
                fault.with_help("keep one of the two, or start the next puzzle with `[[puzzle]]`"),
            );
        } else {
            document
                .broken
                .push(syntax_error(source, span, error.message()));
        }
    }
    document
}

fn syntax_error(source: &Arc<Source>, span: Range<usize>, message: &str) -> Diagnostic {
    if message.contains("recursion") {
        let message = "these brackets or dotted keys are nested past the limit of 80";
        return Diagnostic::error(Code::TooLarge, source.at(span), message)
            .with_help("close each bracket that is opened");
    }
    let range = source.line(source.line_number(span.start));
    let line = &source.text()[range.clone()];
    let fault = Diagnostic::error(
        Code::BadToml,
        source.at(span),
        format!("this is not valid TOML: {message}"),
    );
    let first_word_end = line
        .trim_start()
        .find([':', '=', ' '])
        .map(|end| &line.trim_start()[end..]);
    if line.contains(['“', '”', '‘', '’']) {
        let straight = line.replace(['“', '”'], "\"").replace(['‘', '’'], "'");
        fault
            .with_help("replace the typographic quotes with straight ones: `\"`")
            .with_fix(range.into(), straight)
    } else if first_word_end.is_some_and(|rest| rest.starts_with(':')) {
        fault.with_help("a manifest writes `key = value`; `key: value` is for board files")
    } else if line.trim() == "[puzzle]" {
        fault
            .with_help("start each puzzle with `[[puzzle]]`")
            .with_fix(range.into(), "[[puzzle]]")
    } else if message == "duplicate key" {
        fault.with_help(
            "a table is written once; only `[[puzzle]]`, with double brackets, may be repeated",
        )
    } else if line.trim_start().starts_with("//") {
        fault.with_help("a comment in a manifest starts with `#`")
    } else {
        fault.with_help("each line is `key = value`, with text in quotes, a flag as `true` or `false`, and a board between `'''` lines")
    }
}

const TELLING_KEYS: [&str; 5] = ["puzzle", "board", "fen", "queens", "pieces"];

/// Whether a walk takes this TOML for a manifest, and not for some other program's file.
pub(super) fn mentions_puzzles(root: &DeTable) -> bool {
    let mentions = |table: &DeTable| TELLING_KEYS.into_iter().any(|key| table.contains_key(key));
    let mentions_below =
        |value: &Spanned<DeValue>| value.get_ref().as_table().is_some_and(mentions);
    root.contains_key("file")
        || mentions(root)
        || root.values().any(|value| match value.get_ref() {
            DeValue::Array(items) => items.iter().any(mentions_below),
            _ => mentions_below(value),
        })
}
