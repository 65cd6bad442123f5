//! Files of other programs, which are read where they are and never written: JSON, collections of
//! codes, and the source of programs. A spreadsheet's export is read as a board file is.

pub(super) mod collection;
pub(super) mod json;
mod levels;
pub(super) mod mapping;
pub(super) mod program;
#[cfg(test)]
mod tests;
mod unread;

use std::ops::Range;
use std::path::Path;

use super::draft::Draft;
use super::entry::{Item, Reading};
use crate::diagnostic::{Code, Diagnostic, Place};

/// Far more than any published collection has.
const MAX_PUZZLES: usize = 250_000;

/// The number of a puzzle in its file, and where its text is.
type Part = (usize, Range<usize>);

pub(super) fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    wanted
        .iter()
        .any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

fn draft(place: Place, title: String) -> Draft {
    Draft {
        is_in_place: true,
        ..Draft::new(place, title)
    }
}

/// The name of a puzzle that gives itself none.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

/// Reads each of the `parts` of a file, or gives one error if they are too many.
fn within_the_limit<'a, Items: IntoIterator<Item = Item> + 'a>(
    parts: impl Iterator<Item = Part>,
    place: impl FnOnce(Range<usize>) -> Place,
    read: impl FnMut(Part) -> Items + 'a,
) -> Reading<'a> {
    let parts = Vec::from_iter(parts.take(MAX_PUZZLES + 1));
    match parts.get(MAX_PUZZLES) {
        Some((_, excess)) => too_many(place(excess.clone())).alone(),
        None => Box::new(parts.into_iter().flat_map(read)),
    }
}

fn too_many(excess: Place) -> Item {
    let message = "this file is past the limit of 250,000 puzzles";
    let fault = Diagnostic::error(Code::TooLarge, excess, message);
    Item::unreadable(vec![fault.with_help("split it into several files")])
}
