//! The options that take some of a corpus's puzzles.

use super::Failure;
use crate::check::Selection;
use crate::load::Corpus;
use crate::solve::Part;

#[derive(Debug, clap::Args)]
pub(super) struct SelectionArgs {
    /// Take only puzzles whose path or name holds TEXT; may be repeated
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Take only the Kth of N shards of the puzzles
    #[arg(long, value_name = "K/N")]
    shard: Option<Part>,
}

impl SelectionArgs {
    /// A filter that matches nothing in `corpus` is most likely a slip, so it is refused.
    pub(super) fn of(&self, corpus: &Corpus) -> Result<Selection, Failure> {
        let selection = Selection {
            filters: self.filter.clone(),
            shard: self.shard.unwrap_or(Part::WHOLE),
        };
        if self.filter.is_empty() || corpus.items().any(|item| selection.passes_filter(&item)) {
            return Ok(selection);
        }
        let filters = self.filter.join("` or `");
        Err(Failure::new(format!(
            "no puzzle has `{filters}` in its path or name"
        )))
    }
}
