//! From byte offsets to the protocol's positions, which count UTF-16 units from 0, and back.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::diagnostic::{Place, Source};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub(super) struct Position {
    pub(super) line: u32,
    character: u32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) struct Range {
    pub(super) start: Position,
    pub(super) end: Position,
}

/// The server asks for whole texts, but a part that it took for the whole would cost the rest.
#[derive(Deserialize)]
pub(super) struct Change {
    range: Option<Range>,
    text: String,
}

pub(super) fn changed(old: String, Change { range, text }: Change) -> String {
    let Some(range) = range else { return text };
    let old = Source::of("", old);
    let [start, end] = [range.start, range.end].map(|position| offset(&old, position));
    [&old.text()[..start], &text, &old.text()[end.max(start)..]].concat()
}

fn position(source: &Source, offset: usize) -> Position {
    let offset = source.text().floor_char_boundary(offset);
    let line = source.line_number(offset);
    let before = &source.text()[source.line(line).start..offset];
    Position {
        line: line as u32 - 1,
        character: before.encode_utf16().count() as u32,
    }
}

/// A position past the end of its line stands at that end.
pub(super) fn offset(source: &Source, position: Position) -> usize {
    let line = source.line(position.line as usize + 1);
    let mut units = 0;
    let mut characters = source.text()[line.clone()].char_indices();
    let reached = characters.find(|(_, character)| {
        units += character.len_utf16();
        units > position.character as usize
    });
    reached.map_or(line.end, |(index, _)| line.start + index)
}

/// A fault of a whole file is shown on its first line.
pub(super) fn range(Place { source, span }: &Place) -> Range {
    let bytes = span.map_or(source.line(1), |span| span.range());
    let [start, end] = [bytes.start, bytes.end].map(|offset| position(source, offset));
    Range { start, end }
}

pub(super) fn edit(place: &Place, text: &str) -> Value {
    json!({"range": range(place), "newText": text})
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_character_past_the_basic_plane_counts_twice() {
        let source = Source::of("a", "one\r\né😀x\n");
        let at = |line, character| Position { line, character };
        let x = source.text().find('x').unwrap();
        assert_eq!(position(&source, x), at(1, 3));
        assert_eq!(offset(&source, at(1, 3)), x);
        assert_eq!(offset(&source, at(0, 99)), 3);
        assert_eq!(offset(&source, at(99, 0)), source.text().len());
    }
}
