//! Files of other programs, which are read where they are and never written: JSON, collections of
//! codes, and the source of programs. A spreadsheet's export is read as a board file is.

pub(super) mod collection;
pub(super) mod json;
mod levels;
pub(super) mod program;
#[cfg(test)]
mod tests;
mod unread;

use std::path::Path;
use std::sync::Arc;

use super::draft::Draft;
use super::entry::Item;
use super::surroundings::Defaults;
use crate::diagnostic::{Code, Diagnostic, Place};

/// Far more than any published collection has.
const MAX_PUZZLES: usize = 250_000;

pub(super) fn has_extension(path: &Path, wanted: &[&str]) -> bool {
    let extension = path.extension().unwrap_or_default();
    wanted
        .iter()
        .any(|wanted| extension.eq_ignore_ascii_case(wanted))
}

fn draft(place: Place, title: String, folder: &Option<Arc<Defaults>>) -> Draft {
    Draft {
        is_in_place: true,
        ..Draft::new(place, title, folder.clone())
    }
}

/// The name of a puzzle that gives itself none.
pub(super) fn stem(path: &Path) -> String {
    let stem = path.file_stem().unwrap_or_default();
    stem.to_string_lossy().into_owned()
}

fn too_many(excess: Place) -> Item {
    let message = "this file is past the limit of 250,000 puzzles";
    let fault = Diagnostic::error(Code::TooLarge, excess, message);
    Item::unreadable(vec![fault.with_help("split it into several files")])
}
