//! `fmt`: one layout for each family of puzzles.
//!
//! A board is drawn anew from the puzzle that was read, and everything else is kept. The result is then
//! read again, and given up unless it means what the file meant.

mod board_file;
pub(crate) mod fix;
mod layout;

use std::collections::{BTreeMap, BTreeSet};

use super::bless::Facts;
use super::edit::{Listing, Rewrite, Splice, meaning};
use crate::diagnostic::Span;
use crate::syntax::has_comments;
use crate::syntax::{Entry, Format};

/// The file of `listing` and each file that it names, laid out. Some may be as they were. `None` if the new
/// layout would be read as another puzzle.
pub(crate) fn lay_out(listing: &Listing<'_>) -> Option<Vec<Rewrite>> {
    let source = listing.source;
    let is_manifest = Format::of(source) == Format::Manifest;
    // Of a manifest only the `board` values are laid out, each once. The rest of the TOML is its author's.
    let mut done = BTreeSet::new();
    let own = (!is_manifest).then_some(source);
    let board_files = own.into_iter().chain(listing.named_files.iter().copied());
    let mut left: BTreeMap<_, _> = board_files.map(|file| (file.path(), file)).collect();
    let mut splices = Vec::new();
    for entry in listing.entries() {
        let Some(drawing) = &entry.drawing else {
            continue;
        };
        let path = drawing.place.path();
        if let Some(file) = left.remove(path) {
            splices.push(board_file::lay_out(file, Some(&entry)));
        } else if let Some(value) = drawing.value.map(Span::range)
            && path == source.path()
            && done.insert(value.start)
            && !has_comments(&source.text()[value.clone()])
        {
            let mut lines = vec!["'''".to_owned(); 2];
            lines.splice(1..1, layout::of_entry(&entry, drawing));
            let text = lines.join(&format!("\n{}", source.indentation(value.start)));
            splices.push(Splice::new(source, value, &text));
        }
    }
    splices.extend(left.values().map(|file| board_file::lay_out(file, None)));

    let rewrites = Rewrite::all(&splices);
    let is_same = |_, before: &Entry, after: &Entry| {
        meaning(before) == meaning(after) && Facts::of(before) == Facts::of(after)
    };
    let keeps_meaning = || listing.spoilt_by(&rewrites, is_same).is_empty();
    (rewrites.iter().all(Rewrite::changes_nothing) || keeps_meaning()).then_some(rewrites)
}
