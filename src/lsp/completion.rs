//! Completion of keys, and of the sentence of a rule. The editor narrows each list.

use serde_json::{Value, json};

use super::Query;
use super::position::{self, Position};
use crate::syntax::{Format, Key, next_words};

/// The protocol's numbers for the icons of a property and of a keyword.
const PROPERTY: u8 = 10;
const KEYWORD: u8 = 14;

pub(super) fn complete(query: &Query, at: Position) -> Option<Value> {
    let source = &query.document.source;
    let (text, format, cursor) = (
        source.text(),
        Format::of(source),
        position::offset(source, at),
    );
    let line = source.line(source.line_number(cursor));
    let is_in_word = |sign: char| sign.is_alphabetic() || sign == '-';
    let before = text.get(line.start..cursor)?.trim_end_matches(is_in_word);
    let after = text.get(cursor..line.end)?.trim_start_matches(is_in_word);
    let word = source.at(line.start + before.len()..line.end - after.len());
    let item = |label: &str, kind, tail| json!({"label": label, "kind": kind, "textEdit": position::edit(&word, &format!("{label}{tail}"))});
    if let Some(sentence) = rule_so_far(&text[..word.range().start], before, format) {
        let words = next_words(sentence.trim_start());
        return Some(words.iter().map(|word| item(word, KEYWORD, "")).collect());
    }
    let separator = match format {
        _ if after.trim_start().starts_with([':', '=']) => "",
        Format::BoardFile => ": ",
        Format::Manifest => " = ",
    };
    let keys = Key::ALL.iter().filter(|key| key.belongs_in(format));
    let items = keys.map(|key| {
        let mut item = item(key.name(), PROPERTY, separator);
        item["detail"] = key.meaning().into();
        item
    });
    before.trim().is_empty().then(|| items.collect())
}

/// The start of a rule's sentence, if `text`, whose last `line` that is, ends within one.
fn rule_so_far<'t>(text: &'t str, line: &'t str, format: Format) -> Option<&'t str> {
    let (key, sentence) = match format {
        Format::BoardFile => line.split_once(':')?,
        // The string may be one of an array, some lines below its key.
        Format::Manifest if line.matches(['"', '\'']).count() % 2 == 1 => {
            let key = text.rsplit_once('=')?.0.rsplit(['\n', '{', ',']).next()?;
            (key, line.rsplit(['"', '\'']).next()?)
        }
        Format::Manifest => return None,
    };
    (key.trim().eq_ignore_ascii_case(Key::Rule.name())).then_some(sentence)
}
