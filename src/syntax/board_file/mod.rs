//! Board files: one puzzle, as a drawing with keys and prose around it.
//!
//! The keys are read first, wherever they stand, because `kind` and `size` say what a board looks
//! like. Then the board is found and read, and the lines that are left are read as remarks.

mod candidates;
mod forms;
mod framed;
mod last_row;
mod lines;
mod locate;
mod lookalikes;
mod mistyped;
mod remarks;
mod settings;
mod statements;

use std::path::Path;
use std::sync::Arc;

use lines::{Line, Shape};
pub(super) use remarks::Remark;
pub(super) use statements::Statement;

use super::board::{self, Hints, Picture, labels::FileLabels};
use super::draft::Draft;
use super::excerpt::Excerpt;
use super::in_place::{has_extension, stem};
use super::surroundings::Layers;
use super::text::first_line;
use crate::diagnostic::{Code, Diagnostic, Place, Source};

/// Adds all that `source` says to `draft`, and gives the line that stands for its puzzle.
pub(super) fn read_into(draft: &mut Draft, source: &Arc<Source>, layers: Layers) -> Place {
    let whole = Excerpt::whole(source);
    draft.title = stem(source.path());
    draft.board_file = Some(Arc::clone(source));
    let Some(mut lines) = lines::scan(&whole, &mut draft.faults) else {
        draft.is_unreadable = true;
        return source.whole();
    };
    forms::find_codes(&mut lines);
    let excerpt = settings::read(draft, &whole, &lines, layers);
    let hints = &Hints {
        is_sheet: is_sheet(source.path()),
        ..draft.hints(layers)
    };
    lines.iter_mut().for_each(|line| line.judge(hints));
    if hints.has_regions {
        forms::part_from_headings(&mut lines);
    }
    forms::gather(&excerpt, &mut lines, hints);
    let board = locate::board(&excerpt, &lines, hints, draft, layers);
    if let Some(range) = &board.lines {
        let text = lines::joined(&excerpt, &lines[range.clone()]);
        let read = match lines[range.start].shape {
            Shape::Form { .. } => board::read,
            _ => board::read_drawing,
        };
        let picture = read(&excerpt, text, hints, &mut draft.faults);
        let above = lines[..range.start].last().zip(picture.as_ref());
        let adrift = above.and_then(|(line, picture)| labels_adrift(&excerpt, line, picture));
        draft.faults.extend(adrift);
        let title = |picture| forms::title_doubt(&excerpt, &lines, range, picture, hints);
        if let Some(doubt) = picture.as_ref().and_then(title) {
            draft.faults.doubt(doubt);
        }
        draft.add_picture(picture);
    }
    let first_key = lines.iter().position(Line::is_setting);
    let divide = board.lines.as_ref().map(|range| range.start).or(first_key);
    let (found, middle) = (&board, divide.unwrap_or(lines.len()));
    let others = |range: std::ops::Range<usize>| {
        let numbered = range.clone().zip(&lines[range]);
        numbered
            .filter(move |&(index, line)| !line.is_setting() && !found.covers(index))
            .map(|(_, line)| line)
    };
    remarks::below(&excerpt, others(middle..lines.len()), draft);
    remarks::above(&excerpt, others(0..middle), hints, draft);
    let first = lines.get(divide.unwrap_or(0));
    first.map_or_else(
        || source.at(0..0),
        |line| excerpt.place(first_line(line.text)),
    )
}

/// Whether the extension is that of a spreadsheet's export.
pub(super) fn is_sheet(path: &Path) -> bool {
    has_extension(path, &["csv", "tsv"])
}

/// Labels that a blank line cuts off would pass for the title, and the board might be read upside down.
fn labels_adrift(excerpt: &Excerpt, above: &Line, picture: &Picture) -> Option<Diagnostic> {
    let labels = FileLabels::parse(above.text)?;
    (labels.is_spaced_run() && labels.len() == picture.marks.size().width()).then(|| {
        let message = "this line reads two ways: as the board's file labels, or as its title";
        let help = "for labels, let the line touch the board; for a title, write `name:` before it";
        let fault = excerpt.error(Code::TwoReadings, above.text, message);
        fault.with_help(help)
    })
}
