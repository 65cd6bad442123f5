//! Diagnostics, at the offsets that JavaScript counts.

use serde::Serialize;

use crate::diagnostic::{self, Diagnostic, Splice};
use crate::load::Corpus;

/// More than anyone reads, and few enough to draw at every keystroke.
const MOST_FINDINGS: usize = 100;

#[derive(Serialize)]
pub(super) struct Finding {
    severity: &'static str,
    code: &'static str,
    message: String,
    from: usize,
    to: usize,
    fixes: Vec<Fix>,
}

#[derive(Serialize)]
struct Fix {
    title: String,
    edits: Vec<Edit>,
}

#[derive(Serialize)]
struct Edit {
    from: usize,
    to: usize,
    insert: String,
}

/// What the reader found in `text`, and what a check then added. Errors come first.
pub(super) fn of(corpus: &Corpus, text: &str, checked: &[Diagnostic]) -> Vec<Finding> {
    let items = Vec::from_iter(corpus.items().filter(|item| !item.diagnostics().is_empty()));
    let of_puzzles = items.iter().flat_map(|item| item.diagnostics());
    let mut all: Vec<_> = corpus
        .diagnostics
        .iter()
        .chain(of_puzzles)
        .chain(checked)
        .collect();
    // A check repeats the reader's warnings, and each puzzle repeats the faults of its defaults.
    all.sort_by_key(|found| (found.severity, found.place.range().start, &found.message));
    all.dedup_by_key(|found| (found.place.range(), &found.message));
    let offset = |bytes| {
        let before = &text[..text.floor_char_boundary(bytes)];
        before.encode_utf16().count()
    };
    let edit = |splice: &Splice| Edit {
        from: offset(splice.place.range().start),
        to: offset(splice.place.range().end),
        insert: splice.text.clone(),
    };
    let fix = |fix: &diagnostic::Fix| Fix {
        title: fix.title.clone(),
        edits: fix.splices.iter().map(edit).collect(),
    };
    let finding = |found: &Diagnostic| Finding {
        severity: found.severity.name(),
        code: found.code.name(),
        message: found.in_words(),
        from: offset(found.place.range().start),
        to: offset(found.place.range().end),
        fixes: found.fixes.iter().map(fix).collect(),
    };
    all.into_iter().take(MOST_FINDINGS).map(finding).collect()
}
