//! The options of every command that reads another solver's placements.

use super::puzzle_args::word_parser;
use crate::check::verify::{Base, Notation, Pairs};

#[derive(Debug, clap::Args)]
pub(super) struct NotationArgs {
    /// The number of the first rank, row or column
    #[arg(long, default_value = "1", value_parser = word_parser(Base::ALL, Base::name))]
    base: Base,

    /// Read pairs of numbers as squares; rows count from the top, and y from the bottom
    #[arg(long, value_name = "ORDER", value_parser = word_parser(Pairs::ALL, Pairs::name))]
    pairs: Option<Pairs>,
}

impl NotationArgs {
    pub(super) fn notation(&self) -> Notation {
        Notation {
            base: self.base,
            pairs: self.pairs,
        }
    }
}
