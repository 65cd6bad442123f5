//! `chesspuz lsp`

use super::{Answer, Failure};
use crate::check::{Checker, Solutions, Timing};
use crate::lsp::{self, Stage};
use crate::solve::Resources;
use crate::syntax::{TimeLimit, parse_time_limit};

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz lsp
  chesspuz lsp --time-limit 5s")]
pub(super) struct Args {
    /// Time for each search, or `none`
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = parse_time_limit)]
    time_limit: TimeLimit,

    /// Changes nothing; some editors always pass it
    #[arg(long)]
    stdio: bool,

    /// Changes nothing either: the server ends when the editor closes its input
    #[arg(long = "clientProcessId", value_name = "PID")]
    client_process_id: Option<u32>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let timing = Timing::Forced(self.time_limit);
        let checker = Checker::new(Resources::new(None), timing, Solutions::AsClaimed);
        // The protocol wants a shutdown before the editor leaves.
        Ok(Answer::yes_if(lsp::serve(checker) == Stage::ShutDown))
    }
}
