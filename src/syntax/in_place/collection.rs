//! A file of Star Battle codes, one to a line.

use std::sync::Arc;

use crate::diagnostic::Source;
use crate::import::code;
use crate::syntax::entry::Reading;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::surroundings::Defaults;

/// How many more lines may be something else than are codes, before a file is known to be no collection.
const HEAD_START: usize = 2;

/// The lines that are neither blank nor comments, each with its number.
fn lines(excerpt: &Excerpt) -> impl Iterator<Item = (usize, &str)> {
    let numbered = (1..).zip(excerpt.text().split('\n').map(str::trim_ascii));
    numbered
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#') && !line.starts_with("//"))
}

/// A line that is damaged past recognition must not turn a collection into a board file, so it is
/// enough that most lines are codes.
pub(in crate::syntax) fn is_collection(excerpt: &Excerpt) -> bool {
    let (mut codes, mut others) = (0, 0);
    for (_, line) in lines(excerpt) {
        match code::is_meant(line) {
            true => codes += 1,
            false => others += 1,
        }
        if others > codes + HEAD_START {
            return false;
        }
    }
    codes > others
}

/// The puzzles of `source`, if it is a collection.
pub(in crate::syntax) fn read(
    source: &Arc<Source>,
    defaults: Option<Arc<Defaults>>,
) -> Option<Reading<'static>> {
    let excerpt = Some(Excerpt::whole(source)).filter(is_collection)?;
    if let Some((_, excess)) = lines(&excerpt).nth(super::MAX_PUZZLES) {
        return Some(super::too_many(excerpt.place(excess)).alone());
    }
    let parts = Vec::from_iter(lines(&excerpt).map(|(number, line)| (number, excerpt.range(line))));
    Some(Box::new(parts.into_iter().map(move |(number, range)| {
        let line = &excerpt.text()[range];
        let mut draft = super::draft(excerpt.place(line), number.to_string(), &defaults);
        draft.add_code(&excerpt, line);
        draft.settle_legend([]);
        let mut item = draft.finish();
        // No square of a code has a place of its own, and a span for each would double the memory.
        if let Some(entry) = item.entry_mut() {
            entry.drawing = None;
        }
        item
    })))
}
