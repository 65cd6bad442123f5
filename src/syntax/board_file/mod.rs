//! Board files: one puzzle, as a drawing with keys and prose around it.
//!
//! The keys are read first, wherever they stand, because `kind` and `size` say what a board looks
//! like. Then the board is found and read, and the lines that are left are read as remarks.

mod forms;
mod framed;
mod lines;
mod locate;
mod lookalikes;
mod mistyped;
mod remarks;
mod statements;

use std::path::Path;
use std::sync::Arc;

use lines::{Line, Shape};
pub(super) use remarks::Remark;

use super::board::{self, Hints, Picture, labels::Labels};
use super::draft::Draft;
use super::excerpt::Excerpt;
use super::in_place::{has_extension, stem};
use super::key::Key;
use super::settings::{Form, Setting};
use super::text::first_line;
use super::{sentence, value};
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::puzzle::Kind;

/// More lines of prose than this below a piece list would each earn a warning.
const LAST_LINES: usize = 16;

/// Adds all that `source` says to `draft`, and gives the line that stands for its puzzle.
pub(super) fn read_into(draft: &mut Draft, source: &Arc<Source>) -> Place {
    let whole = Excerpt::whole(source);
    draft.title = stem(source.path());
    draft.board_file = Some(Arc::clone(source));
    let Some(mut lines) = draft.faults.ok(lines::scan(&whole)) else {
        draft.is_unreadable = true;
        return source.whole();
    };
    forms::find_codes(&mut lines);
    set_old_remarks_apart(&mut lines);
    add_keys(draft, &whole, &lines);
    // A list below the board may name men whose letters are on it. The first line is the title.
    let texts = (lines.iter().skip(1).rev()).filter(|line| line.shape == Shape::Text);
    let stated = draft.stated_legend().unwrap_or_default();
    let lists =
        (texts.take(LAST_LINES)).filter_map(|line| remarks::listed_pieces(line.text, &stated));
    draft.settle_legend(lists);
    // Under a faulty legend, each of its marks would only be reported again.
    let is_legible = !draft.is_unreadable;
    let excerpt = &whole.with_legend(&draft.legend);
    let hints = &Hints {
        is_sheet: is_sheet(source.path()),
        ..draft.hints()
    };
    lines.iter_mut().for_each(|line| line.judge(hints));
    if hints.has_regions {
        forms::part_from_headings(&mut lines);
    }
    let mut lines = forms::gather(excerpt, &lines, hints);
    let is_needed = !draft.layered().any(|keys| keys.stand_for_a_board());
    let drawn = locate::board(excerpt, &mut lines, hints, is_needed, draft).unwrap_or_else(|| {
        let first_key = lines
            .iter()
            .position(Line::is_setting)
            .unwrap_or(lines.len());
        first_key..first_key
    });
    if is_legible && !drawn.is_empty() {
        let read = match lines[drawn.start].is_form() {
            true => board::read,
            false => board::read_drawing,
        };
        let text = lines::joined(excerpt, &lines[drawn.clone()]);
        let picture = read(excerpt, text, hints, &mut draft.faults);
        if let Some(picture) = &picture {
            (draft.faults).extend(labels_adrift(excerpt, &lines[..drawn.start], picture));
            if let Some(doubt) = forms::title_doubt(excerpt, &lines, &drawn, picture, hints) {
                draft.faults.push(doubt);
            }
        }
        draft.add_picture(picture);
    }
    if is_legible {
        remarks::below(excerpt, &lines[drawn.end..], draft);
    }
    remarks::above(excerpt, &lines[..drawn.start], hints, draft);
    match lines.get(drawn.start).or(lines.first()) {
        Some(line) => excerpt.place(first_line(line.text)),
        None => source.at(0..0),
    }
}

/// `Rule: queens only.` may be a remark and no key, unless the file is a custom puzzle.
fn set_old_remarks_apart(lines: &mut [Line]) {
    let is_custom = |line: &Line| {
        line.shape == Shape::Setting(Key::Kind)
            && line.setting().1.eq_ignore_ascii_case(Kind::Custom.name())
    };
    let is_remark = |line: &&mut Line| {
        line.shape == Shape::Setting(Key::Rule)
            && lines::is_sentence(line.text)
            && !sentence::is_sentence(line.setting().1)
    };
    if !lines.iter().any(is_custom) {
        (lines.iter_mut().filter(is_remark)).for_each(|line| line.shape = Shape::KeyedSentence);
    }
}

fn add_keys(draft: &mut Draft, excerpt: &Excerpt, lines: &[Line]) {
    for (index, line) in lines.iter().enumerate() {
        let (name, text) = line.setting();
        // Above a board, a bare `Solution:` is a heading and no claim.
        let is_a_heading =
            || text.is_empty() && lines[index + 1..].iter().take(2).any(Line::is_drawn);
        match line.shape {
            _ if draft.faults.is_full() => break,
            Shape::Code => draft.add_code(excerpt, line.text),
            Shape::Setting(key) if key != Key::Solution || !is_a_heading() => {
                let value = value::read_or_wait(key, excerpt, text, &mut draft.faults);
                let form = Form::Keyed(excerpt.place(name));
                let setting = Setting::new(key, form, value, excerpt.place(text));
                draft.add(setting.named(&name.to_lowercase()));
            }
            _ => {}
        }
    }
}

/// Whether the extension is that of a spreadsheet's export.
pub(super) fn is_sheet(path: &Path) -> bool {
    has_extension(path, &["csv", "tsv"])
}

/// Labels that a blank line cuts off would pass for the title, and the board might be read upside down.
fn labels_adrift(excerpt: &Excerpt, above: &[Line], picture: &Picture) -> Option<Diagnostic> {
    let above = above.last()?;
    let labels = Labels::parse(above.text)?;
    (labels.is_spaced_run() && labels.len() == picture.marks.size().width()).then(|| {
        let message = "this line reads two ways: as the board's file labels, or as its title";
        let help = "for labels, let the line touch the board; for a title, write `name:` before it";
        let fault = excerpt.error(Code::TwoReadings, above.text, message);
        fault.with_help(help)
    })
}
