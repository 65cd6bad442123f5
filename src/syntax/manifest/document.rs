//! A manifest as TOML: tables whose keys and values know their spans.

use std::borrow::Cow;
use std::sync::Arc;

use toml::Spanned;
use toml::de::{DeString, DeTable, DeValue};
use toml_parser::lexer::TokenKind;

use super::values::items;
use crate::diagnostic::{Code, Diagnostic, Place, Source, Span};
use crate::syntax::excerpt::{is_invisible, is_odd_space};
use crate::syntax::faults::{MAX_FAULTS, quote};

pub(in crate::syntax) type Toml<'t> = Spanned<DeValue<'t>>;
pub(super) type Field<'t> = (Spanned<DeString<'t>>, Toml<'t>);

/// The text of `source` as the TOML parser needs it, with every byte at its own offset.
///
/// TOML knows neither a lone CR nor a no-break space between values.
pub(super) fn tidy(source: &Source) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(source.text());
    let lines = source.text().split("\r\n");
    if lines.clone().any(|line| line.contains('\r')) {
        let lines = Vec::from_iter(lines.map(|line| line.replace('\r', "\n")));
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

/// The tables of `text`, which is that of `source` made [`tidy`], and its faults in written order.
pub(super) fn parse<'t>(source: &Arc<Source>, text: &'t str) -> (DeTable<'t>, Vec<Diagnostic>) {
    let (root, errors) = DeTable::parse_recoverable(text);
    let placed = errors.iter().map(|error| {
        let (whole, span) = (source.text(), error.span().unwrap_or(0..0));
        let span = whole.floor_char_boundary(span.start)..whole.ceil_char_boundary(span.end);
        (span, error.message())
    });
    let mut errors = Vec::from_iter(placed);
    errors.sort_by_key(|(span, _)| span.start);
    // The later errors of a line follow from its first.
    errors.dedup_by_key(|(span, _)| source.line_number(span.start));
    let mut broken = 0;
    let faults = (errors.into_iter()).map_while(|(span, message)| {
        let fault = fault(source.at(span), message);
        broken += usize::from(fault.code != Code::RepeatedKey);
        (broken <= MAX_FAULTS + 1).then_some(fault)
    });
    (root.into_inner(), faults.collect())
}

fn fault(place: Place, message: &str) -> Diagnostic {
    let error = |code, message: &str| Diagnostic::error(code, place.clone(), message);
    let (source, span) = (&place.source, place.range());
    let range = source.line(source.line_number(span.start));
    let line = source.text()[range.clone()].trim();
    if message.contains("recursion") {
        let message = "these brackets or dotted keys are nested past the limit of 80";
        return error(Code::TooLarge, message).with_help("close each bracket that is opened");
    } else if message == "duplicate key" && !line.starts_with('[') {
        let message = format!("{} is given twice", quote(&source.text()[span]));
        let help = "keep one of the two, or start the next puzzle with `[[puzzle]]`";
        return error(Code::RepeatedKey, &message).with_help(help);
    }
    let mut fault = error(Code::BadToml, &format!("this is not valid TOML: {message}"));
    let help = if line.contains(['“', '”', '‘', '’']) {
        let straight = source.text()[range.clone()].replace(['“', '”'], "\"");
        fault = fault.with_fix(range.into(), straight.replace(['‘', '’'], "'"));
        "replace the typographic quotes with straight ones: `\"`"
    } else if line.matches([':', '=', ' ']).next() == Some(":") {
        "a manifest writes `key = value`; `key: value` is for board files"
    } else if line == "[puzzle]" {
        fault = fault.with_fix(range.into(), "[[puzzle]]");
        "start each puzzle with `[[puzzle]]`"
    } else if message == "duplicate key" {
        "a table is written once; only `[[puzzle]]`, with double brackets, may be repeated"
    } else if line.starts_with("//") {
        "a comment in a manifest starts with `#`"
    } else {
        "each line is `key = value`, with text in quotes, a flag as `true` or `false`, and a board between `'''` lines"
    };
    fault.with_help(help)
}

/// From the last key of a table to the end of its value. Those under a header of their own do not count.
pub(super) fn last_key<'f, 't: 'f>(
    fields: impl Iterator<Item = (&'f Spanned<DeString<'t>>, &'f Toml<'t>)>,
) -> Option<Span> {
    let ends = fields.filter_map(|(name, value)| match value.get_ref().as_table() {
        Some(dotted) if name.span() == value.span() => last_key(dotted.iter()),
        _ if value.span().start < name.span().end => None,
        _ => Some((name.span().start..value.span().end).into()),
    });
    ends.max()
}

/// Whether a value has comments in it, as an array of rows may.
pub(crate) fn has_comments(value: &str) -> bool {
    (toml_parser::Source::new(value).lex()).any(|token| token.kind() == TokenKind::Comment)
}

const TELLING_KEYS: [&str; 5] = ["puzzle", "board", "fen", "queens", "pieces"];

/// Whether a walk takes this TOML for a manifest, and not for some other program's file.
pub(super) fn mentions_puzzles(root: &DeTable) -> bool {
    let mentions = |table: &DeTable| TELLING_KEYS.into_iter().any(|key| table.contains_key(key));
    let below = root.values().flat_map(items);
    let mut below = below.filter_map(|value| value.get_ref().as_table());
    root.contains_key("file") || mentions(root) || below.any(mentions)
}
