//! The options that take some of a corpus's puzzles.

use std::path::Path;

use super::Failure;
use crate::check::fingerprint;
use crate::load::Corpus;
use crate::solve::Part;
use crate::syntax::Item;

#[derive(Debug, clap::Args)]
pub(super) struct SelectionArgs {
    /// Take only puzzles whose path or name holds TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    pub(super) filter: Vec<String>,

    /// Take only the Kth of N shards of the puzzles
    #[arg(long, value_name = "K/N")]
    shard: Option<Part>,
}

impl SelectionArgs {
    /// A filter that matches nothing in `corpus` is most likely a slip, so it is refused.
    pub(super) fn of<'a>(&self, corpus: &'a Corpus) -> Result<Vec<&'a Item>, Failure> {
        let mut items = Vec::from_iter(corpus.items().filter(|item| self.passes_filter(item)));
        if items.is_empty() && !self.filter.is_empty() {
            let filters = self.filter.join("` or `");
            return Err(Failure::new(format!(
                "no puzzle has `{filters}` in its path or name"
            )));
        }
        items.retain(|item| self.shard.is_none_or(|shard| shard.holds(shard_key(item))));
        Ok(items)
    }

    /// Whether a puzzle that is gone would be taken. Just one shard takes it.
    pub(super) fn takes(&self, file: &Path, name: &str) -> bool {
        let matches = |filter: &String| name.contains(filter) || path_holds(file, filter);
        let key = (file.file_name().unwrap_or_default().to_string_lossy(), name);
        (self.filter.is_empty() || self.filter.iter().any(matches))
            && self.shard.is_none_or(|shard| shard.holds(fingerprint(key)))
    }

    fn passes_filter(&self, item: &Item) -> bool {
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
        self.filter.is_empty() || self.filter.iter().any(matches)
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
