//! Completion of keys.

use serde_json::{Value, json};

use super::document::Query;
use super::position;
use super::protocol::{Position, TextEdit};
use crate::syntax::{Format, Key};

/// The protocol's number for the icon of a property.
const PROPERTY: u8 = 10;

/// Every key, if the line holds at most one word before the cursor. The editor narrows the list.
pub(super) fn keys(query: &Query<'_>, at: Position) -> Option<Value> {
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
