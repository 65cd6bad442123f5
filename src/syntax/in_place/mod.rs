//! Files of other programs, which are read where they are and never written: JSON, collections of
//! codes, and the source of programs. A spreadsheet's export is read as a board file is.

pub(super) mod collection;
pub(super) mod json;
pub(super) mod program;
#[cfg(test)]
mod tests;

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

/// Reads each of the `parts` of a file as one puzzle, or gives one error if they are too many.
fn within_the_limit<'a>(
    parts: impl Iterator<Item = Part>,
    place: impl FnOnce(Range<usize>) -> Place,
    read: impl FnMut(Part) -> Item + 'a,
) -> Reading<'a> {
    let parts = Vec::from_iter(parts.take(MAX_PUZZLES + 1));
    let Some((_, excess)) = parts.get(MAX_PUZZLES) else {
        return Box::new(Parts(parts.into_iter(), read));
    };
    let message = "this file is past the limit of 250,000 puzzles";
    let fault = Diagnostic::error(Code::TooLarge, place(excess.clone()), message);
    Item::unreadable(vec![fault.with_help("split it into several files")]).alone()
}

/// Like `map`, but the parts that are skipped are not read.
struct Parts<Read>(std::vec::IntoIter<Part>, Read);

impl<Read: FnMut(Part) -> Item> Iterator for Parts<Read> {
    type Item = Item;

    fn next(&mut self) -> Option<Item> {
        self.0.next().map(&mut self.1)
    }

    fn nth(&mut self, skipped: usize) -> Option<Item> {
        self.0.nth(skipped).map(&mut self.1)
    }
}
