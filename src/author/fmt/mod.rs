//! `fmt`: one layout for each family of puzzles.
//!
//! A board is drawn anew from the puzzle that was read, and everything else is kept. The result is then
//! read again, and given up unless it means what the file meant.

mod board_file;
pub(crate) mod fix;
mod layout;

use std::collections::BTreeMap;

use super::bless::Facts;
use super::edit::{Listing, Rewrite, Splice, meaning};
use crate::syntax::outline::Outline;
use crate::syntax::{Entry, Format};

/// The file of `listing` and each file that it names, laid out. Some may be as they were. `None` if the new
/// layout would be read as another puzzle.
pub(crate) fn lay_out(listing: &Listing<'_>) -> Option<Vec<Rewrite>> {
    let source = listing.source;
    let is_manifest = Format::of(source) == Format::Manifest;
    // In written order, the `board` values that are still to be laid out. The rest of the TOML is its author's.
    let values = is_manifest.then(|| Outline::of(source).boards());
    let values = values.into_iter().flatten().filter(|it| !it.has_comments);
    let mut values = BTreeMap::from_iter(values.map(|it| (it.range.start, it.range)));
    let own = (!is_manifest).then_some(source);
    let board_files = own.into_iter().chain(listing.named_files.iter().copied());
    let mut left: BTreeMap<_, _> = board_files.map(|file| (file.path(), file)).collect();
    let mut splices = Vec::new();
    for entry in listing.entries() {
        let Some(drawing) = &entry.drawing else {
            continue;
        };
        let (path, start) = (drawing.place.path(), drawing.place.range().start);
        let value = values.range(..=start).next_back().map(|it| it.1.clone());
        if let Some(file) = left.remove(path) {
            splices.push(board_file::lay_out(file, Some(&entry)));
        } else if let Some(value) = value.filter(|it| path == source.path() && start < it.end) {
            values.remove(&value.start);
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
