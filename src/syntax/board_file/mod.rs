//! Board files: one puzzle, as a drawing with keys and prose around it.
//!
//! The keys are read first, wherever they stand, because `kind` and `size` say what a board looks
//! like. Then the board is found and read, and the lines that are left are read as remarks.

pub(super) mod lines;
mod locate;
mod remarks;

use std::sync::Arc;

use lines::{Line, Shape};

use super::board;
use super::draft::{Draft, Layers};
use super::excerpt::Excerpt;
use super::key::Key;
use super::settings::{Form, Setting};
use super::value;
use crate::diagnostic::{Place, Source};

/// Adds all that `source` says to `draft`, and gives the line that stands for its puzzle.
pub(super) fn read_into(draft: &mut Draft, source: &Arc<Source>, layers: Layers) -> Place {
    let excerpt = Excerpt::whole(source);
    let stem = source.path().file_stem().unwrap_or_default();
    draft.title = stem.to_string_lossy().into_owned();
    let Some(lines) = lines::scan(&excerpt, &mut draft.faults) else {
        draft.is_torn = true;
        return source.whole();
    };
    for (index, line) in lines.iter().enumerate() {
        if let Shape::Setting { key, name, value } = line.shape
            && !introduces_a_drawing(&lines, index)
        {
            add_setting(draft, &excerpt, key, name, value);
        }
    }
    let hints = draft.hints(layers);
    let board = locate::board(&excerpt, &lines, hints, draft, layers);
    if let Some(range) = &board.lines {
        let text = excerpt.join(lines[range.start].text, lines[range.end - 1].text);
        let picture = board::read(&excerpt, text, hints, &mut draft.faults);
        draft.add_picture(picture);
    }
    let first_key = lines.iter().position(Line::is_setting);
    let divide = board.lines.as_ref().map(|range| range.start).or(first_key);
    let others = lines
        .iter()
        .enumerate()
        .filter(|&(index, line)| !line.is_setting() && !board.covers(index));
    let (above, below): (Vec<_>, Vec<_>) =
        others.partition(|&(index, _)| divide.is_none_or(|divide| index < divide));
    if let Some(title) = remarks::above(&excerpt, above.into_iter().map(|(_, line)| line), draft) {
        draft.title = title.into();
    }
    remarks::below(&excerpt, below.into_iter().map(|(_, line)| line), draft);
    let first = lines.get(divide.unwrap_or(0));
    first.map_or_else(|| source.at(0..0), |line| excerpt.place(line.text))
}

/// Whether the line is a bare `Solution:` with a board next, which is a heading and no claim.
fn introduces_a_drawing(lines: &[Line], index: usize) -> bool {
    matches!(
        lines[index].shape,
        Shape::Setting {
            key: Key::Solution,
            value: "",
            ..
        }
    ) && lines[index + 1..]
        .iter()
        .take(2)
        .any(|line| matches!(line.shape, Shape::Rule | Shape::Barred | Shape::Marks))
}

fn add_setting(draft: &mut Draft, excerpt: &Excerpt, key: Key, name: &str, text: &str) {
    let value = value::read(key, excerpt, text, &mut draft.faults);
    let setting = Setting::new(
        key,
        Form::Keyed(excerpt.place(name)),
        value,
        excerpt.place(text),
    );
    draft
        .settings
        .add(setting.named(&name.to_lowercase()), &mut draft.faults);
}
