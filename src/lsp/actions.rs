//! Edits that the server offers: formatting, and quick fixes.

use serde_json::{Value, json};

use super::position::{self, Range};
use super::{Document, Query, diagnostics};
use crate::author::bless::{self, Scribe};
use crate::author::edit::Rewrite;
use crate::author::fmt;
use crate::diagnostic::{Diagnostic, Splice};
use crate::syntax::Item;

pub(super) fn format(Query { document, .. }: &Query, _options: Value) -> Option<Value> {
    let listing = document.listing_of(document.reading().items.first()?.place())?;
    let rewrites = fmt::lay_out(&listing).into_iter().flatten();
    let changes = rewrites.filter(|one| document.holds(&one.old.whole()) && !one.changes_nothing());
    let edit = |Rewrite { old, new }| position::edit(&old.at(0..old.text().len()), new.text());
    Some(changes.map(edit).collect())
}

/// The fixes of the reader's diagnostics on the `selected` lines, and then that of the count.
pub(super) fn quick_fixes(query: &Query, selected: Range) -> Option<Value> {
    let document = &*query.document;
    let found = document.reading().items.iter().flat_map(Item::diagnostics);
    let is_selected = |found: &&Diagnostic| {
        let Range { start, end } = position::range(&found.place);
        document.holds(&found.place)
            && selected.start.line <= end.line
            && start.line <= selected.end.line
    };
    let actions = found.filter(is_selected).flat_map(|found| {
        found.fixes.iter().enumerate().filter_map(|(index, fix)| {
            let mut action = quick_fix(document, &fix.title, &fix.splices)?;
            action["diagnostics"] = json!([diagnostics::convert(document, found, &found.place)]);
            // Only its author knows which reading of a doubt is right.
            action["isPreferred"] = (index == 0 && !found.is_doubt).into();
            Some(action)
        })
    });
    let actions = actions.take(diagnostics::MOST_SHOWN);
    Some(actions.chain(record_the_count(query, selected)).collect())
}

fn record_the_count(query: &Query, selected: Range) -> Option<Value> {
    let entry = query.document.entry_at(selected.start)?;
    let listing = query.document.listing_of(&entry.place);
    let listing = listing.filter(|listing| !listing.file.has_errors)?;
    let index = (listing.entries()).position(|other| other.place.span == entry.place.span)?;
    let facts = bless::Facts {
        placed: bless::placed_is_due(&entry)
            .then(|| query.placed(&entry))
            .flatten(),
        count: bless::is_due(&entry).then(|| query.count(&entry)).flatten(),
    };
    let scribe = Scribe::new(&listing);
    let mut blessings = vec![scribe.blessing(index, &entry, facts)?];
    scribe.rewrites(&mut blessings);
    let blessing = blessings.pop()?;
    let title = format!("Record {}", blessing.change);
    quick_fix(&query.document, &title, &blessing.splices)
}

/// `None` if it would edit another file.
fn quick_fix(document: &Document, title: &str, splices: &[Splice]) -> Option<Value> {
    let edit =
        |Splice { place, text }: &_| document.holds(place).then(|| position::edit(place, text));
    let edits: Vec<_> = splices.iter().map(edit).collect::<Option<_>>()?;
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
