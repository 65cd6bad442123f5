//! Edits that the server offers: formatting, and quick fixes.

use serde_json::{Value, json};

use super::document::Query;
use super::protocol::{Range, TextEdit};
use super::{Document, diagnostics, position};
use crate::author::bless::{self, Scribe};
use crate::author::fmt;
use crate::diagnostic::{Diagnostic, Fix, Splice};

pub(super) fn format(&Query { document, .. }: &Query<'_>, _options: Value) -> Option<Value> {
    let first = document.reading().items.first()?;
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

pub(super) fn quick_fixes(query: &Query<'_>, range: Range) -> Option<Value> {
    let fixes = suggestions(query.document, range);
    Some(fixes.chain(record_the_count(query, range)).collect())
}

/// The fixes of the reader's diagnostics on the `selected` lines.
fn suggestions(document: &Document, selected: Range) -> impl Iterator<Item = Value> {
    let items = document.reading().items.iter();
    let found = items.flat_map(|item| item.diagnostics().to_vec());
    let is_selected = move |diagnostic: &Diagnostic| {
        let lines = position::range_of(&diagnostic.place);
        document.holds(&diagnostic.place)
            && selected.start.line <= lines.end.line
            && lines.start.line <= selected.end.line
    };
    let actions = found.filter(is_selected).flat_map(move |diagnostic| {
        let offer = |(index, fix): (usize, &Fix)| {
            let mut action = quick_fix(document, &fix.title, &fix.splices)?;
            action["diagnostics"] = json!([diagnostics::convert(
                document,
                &diagnostic,
                &diagnostic.place
            )]);
            // Only its author knows which reading of a doubt is right.
            action["isPreferred"] = (index == 0 && !diagnostic.is_doubt).into();
            Some(action)
        };
        Vec::from_iter(diagnostic.fixes.iter().enumerate().filter_map(offer))
    });
    actions.take(diagnostics::MOST_SHOWN)
}

fn record_the_count(query: &Query<'_>, selected: Range) -> Option<Value> {
    let document = query.document;
    let focus = query.focus(selected.start)?;
    let listing = document.listing_of(&focus.entry.place);
    let listing = listing.filter(|listing| !listing.file.has_errors)?;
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
    quick_fix(
        document,
        &format!("Record {}", blessing.change),
        &blessing.splices,
    )
}

/// `None` if it would edit another file.
fn quick_fix(document: &Document, title: &str, splices: &[Splice]) -> Option<Value> {
    let edits = splices.iter().map(|splice| {
        document.holds(&splice.place).then(|| TextEdit {
            range: position::range_of(&splice.place),
            new_text: splice.text.clone(),
        })
    });
    let edits: Vec<_> = edits.collect::<Option<_>>()?;
    // An editor that knows `documentChanges` prefers it, and then applies no edit to a later version.
    let version = json!({"uri": document.uri, "version": document.version});
    Some(json!({
        "title": title,
        "kind": "quickfix",
        "edit": {
            "changes": {&document.uri: edits},
            "documentChanges": [{"textDocument": version, "edits": edits}],
        },
    }))
}
