//! Diagnostics and their fixes, at the offsets that JavaScript counts.

use serde_json::{Value, json};

use super::document::Document;
use crate::diagnostic::{Diagnostic, Fix, Splice};

/// More than anyone reads, and few enough to draw at every keystroke.
const MOST_FINDINGS: usize = 100;

/// What the reader found in the text, and what a check then added. Errors come first.
pub(super) fn of(document: &Document, checked: &[Diagnostic]) -> Vec<Value> {
    let corpus = &document.corpus;
    let of_puzzles = corpus.items().flat_map(|item| item.diagnostics());
    let mut all = Vec::from_iter(corpus.diagnostics.iter().chain(of_puzzles).chain(checked));
    // A check repeats the reader's warnings, and each puzzle repeats the faults of its defaults.
    all.sort_by_key(|found| (found.severity, found.place.range().start, &found.message));
    all.dedup_by_key(|found| (found.place.range(), &found.message));
    all.truncate(MOST_FINDINGS);
    let sketch = all.first().and_then(|_| document.sketch());
    let removal = |found: &Diagnostic| {
        let keys = sketch.iter().flat_map(|sketch| &sketch.keys);
        let mut lines = keys.filter_map(|written| Some((written.key, written.line.clone()?)));
        let (key, line) = lines.find(|(_, line)| line.contains(&found.place.range().start))?;
        (document.holds(&found.place) && !found.is_doubt).then(|| Fix {
            title: format!("Remove this `{}`", key.name()),
            splices: vec![Splice::new(&document.source, line, "")],
        })
    };
    let finding = |found: &&Diagnostic| {
        let (range, file) = match document.holds(&found.place) {
            true => (found.place.range(), String::new()),
            false => (0..0, format!("in {}: ", found.place.path().display())),
        };
        let removal = removal(found);
        let fixes = found.fixes.iter().chain(&removal);
        json!({
            "severity": found.severity.to_string(),
            "code": found.code(),
            "message": file + &found.in_words(),
            "from": document.offset(range.start),
            "to": document.offset(range.end),
            "fixes": Vec::from_iter(fixes.filter_map(|one| fix(document, one))),
        })
    };
    all.iter().map(finding).collect()
}

/// Unless it would change another file.
fn fix(document: &Document, Fix { title, splices }: &Fix) -> Option<Value> {
    let edit = |Splice { place, text }: &Splice| {
        let [from, to] = [place.range().start, place.range().end].map(|at| document.offset(at));
        (document.holds(place)).then(|| json!({ "from": from, "to": to, "insert": text }))
    };
    let edits = splices.iter().map(edit).collect::<Option<Vec<_>>>()?;
    Some(json!({ "title": title, "edits": edits }))
}
