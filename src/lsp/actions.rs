//! Edits that the server offers: formatting, and quick fixes.

use serde_json::{Value, json};

use super::document::Query;
use super::protocol::{InSelection, Range, TextEdit};
use super::{Document, diagnostics, position};
use crate::author::bless::{self, Scribe};
use crate::author::fmt;
use crate::syntax::quote;

pub(super) fn format(&Query { document, .. }: &Query<'_>) -> Option<Value> {
    let (_, first) = document.reading().items().next()?;
    let listing = document.listing_of(first.place())?;
    let rewrites = fmt::lay_out(&listing).into_iter().flatten();
    let changes = rewrites
        .filter(|rewrite| document.holds(&rewrite.old.whole()) && !rewrite.changes_nothing());
    let edits = changes.map(|rewrite| TextEdit {
        range: position::range(&rewrite.old, 0..rewrite.old.text().len()),
        new_text: rewrite.new.text().into(),
    });
    Some(json!(Vec::from_iter(edits)))
}

pub(super) fn quick_fixes(query: &Query<'_>, InSelection { range }: InSelection) -> Option<Value> {
    let fixes = suggestions(query.document, range);
    Some(fixes.chain(record_the_count(query, range)).collect())
}

/// The fixes of the reader's diagnostics on the `selected` lines.
fn suggestions(document: &Document, selected: Range) -> impl Iterator<Item = Value> {
    let items = document.reading().items();
    let found = items.flat_map(|(_, item)| item.diagnostics().to_vec());
    let actions = found.filter_map(move |diagnostic| {
        let fix = diagnostic
            .fix
            .as_ref()
            .filter(|_| document.holds(&diagnostic.place))?;
        let lines = position::range_of(&diagnostic.place);
        if lines.end.line < selected.start.line || selected.end.line < lines.start.line {
            return None;
        }
        let edit = TextEdit {
            range: position::range(&document.source, fix.span.range()),
            new_text: fix.replacement.clone(),
        };
        let mut action = quick_fix(
            document,
            &format!("Write {}", quote(&fix.replacement)),
            &[edit],
        );
        action["diagnostics"] = json!([diagnostics::convert(
            document,
            &diagnostic,
            &diagnostic.place
        )]);
        action["isPreferred"] = true.into();
        Some(action)
    });
    actions.take(diagnostics::MOST_SHOWN)
}

fn record_the_count(query: &Query<'_>, selected: Range) -> Option<Value> {
    let document = query.document;
    let focus = query.focus(selected.start)?;
    let listing = document.listing_of(&focus.entry.place)?;
    let index = listing
        .entries()
        .position(|entry| entry.place.span == focus.entry.place.span)?;
    let scribe = Scribe::new(&listing);
    let count = bless::is_due(&focus.entry).then(|| focus.count()).flatten();
    let placed = bless::placed_is_due(&focus.entry)
        .then(|| focus.placed())
        .flatten();
    let facts = bless::Facts { placed, count };
    let mut blessings = vec![scribe.blessing(index, &focus.entry, facts)?];
    scribe.rewrites(&mut blessings);
    let blessing = blessings.pop()?;
    let edits = blessing.splices.iter().map(|splice| {
        document.holds(&splice.place).then(|| TextEdit {
            range: position::range_of(&splice.place),
            new_text: splice.text.clone(),
        })
    });
    let edits: Vec<_> = edits.collect::<Option<_>>()?;
    Some(quick_fix(
        document,
        &format!("Record {}", blessing.change),
        &edits,
    ))
}

/// An editor that knows `documentChanges` prefers it, and then applies no edit to a later version.
fn quick_fix(document: &Document, title: &str, edits: &[TextEdit]) -> Value {
    let version = json!({"uri": document.uri, "version": document.version});
    json!({
        "title": title,
        "kind": "quickfix",
        "edit": {
            "changes": {&document.uri: edits},
            "documentChanges": [{"textDocument": version, "edits": edits}],
        },
    })
}
