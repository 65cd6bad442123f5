//! Completion of keys, and of the sentence of a rule.

use serde_json::{Value, json};

use super::document::Query;
use super::position;
use super::protocol::{Position, TextEdit};
use crate::syntax::{Format, Key, next_words};

/// The protocol's numbers for the icons of a property and of a keyword.
const PROPERTY: u8 = 10;
const KEYWORD: u8 = 14;

pub(super) fn complete(query: &Query<'_>, at: Position) -> Option<Value> {
    next_word(query, at).or_else(|| keys(query, at))
}

/// The words that may stand at the cursor, if that is in a rule.
fn next_word(query: &Query<'_>, at: Position) -> Option<Value> {
    let source = &query.document.source;
    let cursor = position::offset(source, at);
    let line = source.line(source.line_number(cursor));
    let typed = source.text().get(line.start..cursor)?;
    let (key, sentence) = match Format::of(source) {
        Format::BoardFile => typed.split_once(':')?,
        // The string may be one of an array, some lines below its key.
        Format::Manifest => {
            let (before, _) = source.text()[..cursor].rsplit_once('=')?;
            let is_in_a_string = typed.matches(['"', '\'']).count() % 2 == 1;
            let sentence = typed
                .rsplit(['"', '\''])
                .next()
                .filter(|_| is_in_a_string)?;
            (before.rsplit(['\n', '{', ',']).next()?, sentence)
        }
    };
    if !key.trim().eq_ignore_ascii_case(Key::Rule.name()) {
        return None;
    }
    let start = sentence.trim_end_matches(char::is_alphabetic);
    let rest = source
        .text()
        .get(cursor..line.end)?
        .trim_start_matches(char::is_alphabetic);
    let range = position::range(
        source,
        cursor - (sentence.len() - start.len())..line.end - rest.len(),
    );
    let item = |word: String| json!({"label": word, "kind": KEYWORD, "textEdit": TextEdit { range, new_text: word.clone() }});
    Some(
        next_words(start.trim_start())
            .into_iter()
            .map(item)
            .collect(),
    )
}

/// Every key, if the line holds at most one word before the cursor. The editor narrows the list.
fn keys(query: &Query<'_>, at: Position) -> Option<Value> {
    let source = &query.document.source;
    let cursor = position::offset(source, at);
    let line = source.line(source.line_number(cursor));
    let is_in_key = |character: char| character.is_ascii_alphabetic() || character == '-';
    let typed = source.text().get(line.start..cursor)?.trim_start();
    if !typed.chars().all(is_in_key) {
        return None;
    }
    let rest = source
        .text()
        .get(cursor..line.end)?
        .trim_start_matches(is_in_key);
    let word = position::range(source, cursor - typed.len()..line.end - rest.len());

    let format = Format::of(source);
    let separator = match format {
        _ if rest.trim_start().starts_with([':', '=']) => "",
        Format::BoardFile => ": ",
        Format::Manifest => " = ",
    };
    let keys = Key::ALL.iter().filter(|key| key.belongs_in(format));
    let items = keys.map(|key| {
        let edit = TextEdit {
            range: word,
            new_text: format!("{}{separator}", key.name()),
        };
        json!({"label": key.name(), "kind": PROPERTY, "detail": key.meaning(), "textEdit": edit})
    });
    Some(items.collect())
}
