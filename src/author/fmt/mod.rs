//! `fmt`: one layout for each family of puzzles.
//!
//! A board is drawn anew from the puzzle that was read, and everything else is kept. The result is then
//! read again, and given up unless it means what the file meant.

mod board_file;
pub(crate) mod fix;
mod layout;
mod manifest;

use std::collections::HashMap;

use manifest::Boards;

use super::edit::{Listing, Meaning, Rewrite};
use crate::syntax::{Entry, Format};

/// The new layout would be read as another puzzle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WouldChangeMeaning;

/// The file of `listing` and each file that it names, laid out. Some may be as they were.
pub(crate) fn lay_out(listing: &Listing<'_>) -> Result<Vec<Rewrite>, WouldChangeMeaning> {
    let source = listing.source;
    let mut manifest = (Format::of(source) == Format::Manifest).then(|| Boards::of(source));
    let own = manifest.is_none().then_some(source);
    let board_files = own.into_iter().chain(listing.named_files.iter().copied());
    let mut left: HashMap<_, _> = board_files.map(|file| (file.path(), file)).collect();
    let mut splices = Vec::new();
    for entry in listing.entries() {
        let drawn_in = entry.drawing.as_ref().map(|drawing| drawing.place.path());
        if let Some(file) = drawn_in.and_then(|path| left.remove(path)) {
            splices.push(board_file::lay_out(file, Some(&entry)));
        } else if let Some(boards) = manifest
            .as_mut()
            .filter(|_| drawn_in == Some(source.path()))
        {
            splices.extend(boards.lay_out(&entry));
        }
    }
    splices.extend(
        left.into_values()
            .map(|file| board_file::lay_out(file, None)),
    );

    let rewrites = Rewrite::all(&splices);
    let is_same = |_, before: &Entry, after: &Meaning<'_>| Meaning::of(before) == *after;
    let keeps_meaning = || listing.spoilt_by(&rewrites, is_same).is_empty();
    if rewrites.iter().all(Rewrite::changes_nothing) || keeps_meaning() {
        Ok(rewrites)
    } else {
        Err(WouldChangeMeaning)
    }
}
