//! Which puzzles a run takes: `--filter` and `--shard`.

use std::path::Path;

use super::fingerprint;
use crate::load::{Corpus, Numbered};
use crate::solve::Part;
use crate::syntax::Item;

#[derive(Clone, Debug)]
pub(crate) struct Selection {
    /// A puzzle's path or name must hold one of these, if there are any.
    pub(crate) filters: Vec<String>,
    pub(crate) shard: Part,
}

impl Selection {
    pub(crate) fn items<'a>(&'a self, corpus: &'a Corpus) -> impl Iterator<Item = Numbered> {
        let all = corpus.items().enumerate();
        all.filter(|(_, item)| self.holds(item))
    }

    pub(crate) fn passes_filter(&self, item: &Item) -> bool {
        let place = item.place();
        let drawing = item.entry().and_then(|entry| entry.drawing.as_ref());
        let files = std::iter::once(place).chain(drawing.map(|drawing| &drawing.place));
        // The names in a file that cannot be read as puzzles are unknown, and one of them may match.
        let is_unread = item.entry().is_none() && place.span.is_none();
        let matches = |filter: &String| {
            item.name().contains(filter)
                || files.clone().any(|file| path_holds(file.path(), filter))
                || (is_unread && place.source.text().contains(filter))
        };
        self.filters.is_empty() || self.filters.iter().any(matches)
    }

    fn holds(&self, item: &Item) -> bool {
        self.passes_filter(item) && (self.shard == Part::WHOLE || self.shard.holds(shard_key(item)))
    }
}

/// Leaves out the folder, which differs between machines, and a name that is only a position, which
/// a new puzzle above would change.
fn shard_key(item: &Item) -> u64 {
    let file_name = item.place().path().file_name().unwrap_or_default();
    let name = Some(item.name()).filter(|name| !name.bytes().all(|byte| byte.is_ascii_digit()));
    let puzzle = item.entry().map(|entry| &entry.puzzle);
    fingerprint((file_name.to_string_lossy(), name, puzzle))
}

/// Whether `path` holds `filter`, where either may have `/` or `\` between its folders.
fn path_holds(path: &Path, filter: &str) -> bool {
    let with_slashes = |text: &str| text.replace('\\', "/");
    with_slashes(&path.to_string_lossy()).contains(&with_slashes(filter))
}
