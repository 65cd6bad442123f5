//! File and rank labels: checking them, and obeying them.

mod files;
mod run;

pub(in crate::syntax) use files::FileLabels;
pub(in crate::syntax) use run::is_run;
use run::{Run, Spelling};

use super::table::Table;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::Row;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

/// How to turn a drawing so that a1 is bottom left.
pub(super) struct Orientation {
    pub(super) reverse_files: bool,
    pub(super) reverse_ranks: bool,
    pub(super) doubt: Option<Diagnostic>,
}

/// The position of the item at `index` among `length`, counted from the last if `backwards`.
pub(super) fn counted_from_end(backwards: bool, index: usize, length: usize) -> usize {
    if backwards { length - 1 - index } else { index }
}

/// For a board of at most the largest size.
pub(super) fn orient(excerpt: &Excerpt, table: &Table, width: usize) -> Read<Orientation> {
    let is_lettered = table.files.first().map(|files| files.is_lettered);
    let files = table.files.iter().map(|files| {
        let run = files.check(excerpt, width)?;
        Ok(((run, files.is_lettered), files.line))
    });
    let files = agreed(excerpt, files, "file")?;
    let spelling = match is_lettered {
        Some(true) => Spelling::FromOne,
        _ => Spelling::FromZeroOrOne,
    };
    let ranks = (0..2).filter_map(|side| check_ranks(excerpt, &table.rows, side, spelling));
    let ranks = agreed(excerpt, ranks, "rank")?;
    let has_ranks = table.rows.len() > 1;
    let reverse_files = matches!(files, Some(((Run { rises: false, .. }, true), _)));
    let reverse_ranks =
        is_lettered != Some(false) && has_ranks && ranks.is_some_and(|(run, _)| run.rises);
    let doubt = match (files, ranks) {
        (None, Some((_, label))) if reverse_ranks => Some((
            label,
            "ranks that count from the top read two ways: as rows, with a1 bottom left, or as a board seen from Black's side",
            "label the files: with numbers for the first reading, or with letters for the second",
        )),
        (Some((_, line)), None) if reverse_files && has_ranks => Some((
            line,
            "files that run backwards read two ways: with rank 1 at the bottom, or at the top, as seen from Black's side",
            "number the ranks",
        )),
        _ => None,
    };
    let doubt = doubt.map(|(part, message, help)| {
        let fault = excerpt.error(Code::TwoReadings, part, message);
        let note = "it matters because this puzzle has pawns, a `rule` or a `solution`";
        fault.with_help(help).with_note(note)
    });
    Ok(Orientation {
        reverse_files,
        reverse_ranks,
        doubt,
    })
}

/// The run of the rank labels on one side, with the first of them, if that side has any.
fn check_ranks<'t>(
    excerpt: &Excerpt,
    rows: &[Row<'t>],
    side: usize,
    spelling: Spelling,
) -> Option<Checked<'t, Run>> {
    let labels = Vec::from_iter(rows.iter().filter_map(|row| row.labels[side]));
    let first = *labels.first()?;
    let (part, message) = match rows.iter().find(|row| row.labels[side].is_none()) {
        None => return Some(Run::of(excerpt, &labels, spelling).map(|run| (run, first))),
        Some(_) if 2 * labels.len() < rows.len() => {
            (first, "this rank has a label, and most have none")
        }
        Some(row) => (row.text, "this rank has no label, and others have"),
    };
    Some(excerpt.refuse(Code::BadLabel, part, message, "number every rank, or none"))
}

/// What one edge's labels say, and where they start.
type Checked<'t, T> = Read<(T, &'t str)>;

/// What the labels on opposite edges both say.
fn agreed<'t, T: PartialEq>(
    excerpt: &Excerpt,
    mut edges: impl Iterator<Item = Checked<'t, T>>,
    what: &str,
) -> Read<Option<(T, &'t str)>> {
    match (edges.next().transpose()?, edges.next().transpose()?) {
        (Some((one, first)), Some((other, part))) if one != other => {
            let message = format!("the {what} labels on opposite edges disagree");
            let fault = excerpt.error(Code::BadLabel, part, message);
            let fault = fault.with_also(excerpt.place(first), "the other edge starts here");
            Err(fault.with_help("make both edges the same, or remove one"))?
        }
        (first, _) => Ok(first),
    }
}
