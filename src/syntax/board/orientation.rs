//! Which way up a board is drawn, as its labels say.

use super::labels::{Labels, Run};
use super::table::Table;
use crate::diagnostic::{Code, Diagnostic, counted};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Read;

/// How to turn a drawing so that a1 is bottom left.
pub(super) struct Orientation {
    pub(super) reverse_files: bool,
    pub(super) reverse_ranks: bool,
    pub(super) doubt: Option<Diagnostic>,
}

/// For a board of at most the largest size.
pub(super) fn of(excerpt: &Excerpt, table: &Table, width: usize) -> Read<Orientation> {
    if let Some(odd) = table.files.iter().find(|files| files.len() != width) {
        let (labels, files) = (counted(odd.len(), "label"), counted(width, "file"));
        let message = format!("this line has {labels}, and the board has {files}");
        return excerpt.refuse(Code::BadLabel, odd.text, message, "label each file once");
    }
    let files = agreed(excerpt, &table.files, "file")?;
    let is_lettered = files.map(|files| files.is_lettered);
    let mut sides = Vec::new();
    for side in [0, 1] {
        let words = Vec::from_iter(table.rows.iter().filter_map(|row| row.labels[side]));
        let (part, message) = match table.rows.iter().find(|row| row.labels[side].is_none()) {
            _ if words.is_empty() => continue,
            Some(_) if 2 * words.len() < table.rows.len() => {
                (words[0], "this rank has a label, and most have none")
            }
            Some(row) => (row.text, "this rank has no label, and others have"),
            None => {
                let may_have_zero = is_lettered != Some(true);
                sides.push(Labels {
                    may_have_zero,
                    ..Labels::numbers(words)
                });
                continue;
            }
        };
        return excerpt.refuse(Code::BadLabel, part, message, "number every rank, or none");
    }
    let (ranks, has_ranks) = (agreed(excerpt, &sides, "rank")?, table.rows.len() > 1);
    let reverse_files = files.is_some_and(|files| files.is_lettered && !files.rises);
    let reverse_ranks = is_lettered != Some(false) && has_ranks && ranks.is_some_and(|it| it.rises);
    let doubt = |labels: &Labels, message, help| {
        let fault = excerpt.error(Code::TwoReadings, labels.text, message);
        let note = "it matters because this puzzle has pawns, a `rule` or a `solution`";
        Some(fault.with_help(help).with_note(note))
    };
    let doubt = match (&table.files[..], &sides[..]) {
        ([], [ranks, ..]) if reverse_ranks => doubt(
            ranks,
            "ranks that count from the top read two ways: as rows, with a1 bottom left, or as a board seen from Black's side",
            "label the files: with numbers for the first reading, or with letters for the second",
        ),
        ([files, ..], []) if reverse_files && has_ranks => doubt(
            files,
            "files that run backwards read two ways: with rank 1 at the bottom, or at the top, as seen from Black's side",
            "number the ranks",
        ),
        _ => None,
    };
    Ok(Orientation {
        reverse_files,
        reverse_ranks,
        doubt,
    })
}

/// What the labels on opposite `edges` both say, if there are any.
fn agreed(excerpt: &Excerpt, edges: &[Labels], what: &str) -> Read<Option<Run>> {
    let runs: Vec<_> = edges
        .iter()
        .map(|edge| edge.run(excerpt))
        .collect::<Read<_>>()?;
    if runs.first() == runs.last() {
        return Ok(runs.first().copied());
    }
    let message = format!("the {what} labels on opposite edges disagree");
    let fault = excerpt.error(Code::BadLabel, edges[1].text, message);
    let fault = fault.with_also(excerpt.place(edges[0].text), "the other edge starts here");
    Err(fault.with_help("make both edges the same, or remove one"))?
}
