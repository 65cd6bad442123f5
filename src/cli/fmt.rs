//! `chesspuz fmt`

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::ArgPredicate;
use similar::TextDiff;

use super::corpus_args::editable;
use super::{Answer, CorpusArgs, Failure, diff, output, save};
use crate::author::edit::{Listing, Rewrite};
use crate::author::fmt;
use crate::diagnostic::{counted, printable_except, with_plain_line_ends};
use crate::load;
use crate::solve::Resources;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz fmt puzzles/
  chesspuz fmt --check
  chesspuz fmt --fix puzzles/
  chesspuz fmt - < pasted.txt > tidy.board")]
#[command(mut_arg("paths", |paths| paths.default_value_if("stdin_filename", ArgPredicate::IsPresent, "-")))]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// Write nothing, and print a diff
    #[arg(long)]
    check: bool,

    /// The same as --check
    #[arg(long)]
    diff: bool,

    /// Keep the layout, and settle each doubt as release 0.1.2 read it
    #[arg(long)]
    fix: bool,

    /// Read standard input as if it were this file, with its folder's defaults
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(mut self) -> Result<Answer, Failure> {
        self.check |= self.diff;
        let reads_stdin = self.corpus.reads_stdin() || self.stdin_filename.is_some();
        if reads_stdin && self.corpus.paths != [PathBuf::from("-")] {
            return Err(Failure::new("`-` for standard input must be the only PATH"));
        }
        let corpus = match &self.stdin_filename {
            Some(path) => load::stdin_as(path),
            None => self.corpus.load(Resources::new(None).jobs, None)?,
        };
        let (all, unread) = if self.fix {
            let upgrade = fmt::fix::settle(&corpus);
            output::diagnostics(corpus.diagnostics.iter().chain(&upgrade.errors));
            (upgrade.rewrites, upgrade.undone)
        } else {
            let (listings, unread) = editable(&corpus, Listing::with_doubts);
            (listings.iter().flat_map(lay_out).collect(), unread)
        };
        if reads_stdin && !self.check {
            let file = corpus
                .files
                .first()
                .filter(|file| unread == 0 && !file.is_in_place);
            let source = &file.ok_or(Failure::Reported)?.source;
            let own = all
                .into_iter()
                .find(|rewrite| rewrite.old.path() == source.path());
            return filter(&own.unwrap_or_else(|| Rewrite::none(source)));
        }
        let mut rewrites = agreed(all);
        rewrites.retain(|rewrite| !self.corpus.spares(rewrite.old.path()));
        let mut changed = 0;
        for rewrite in (rewrites.iter()).filter(|rewrite| self.check || save::edit(rewrite)) {
            changed += 1;
            match self.check {
                true => diff::print(rewrite),
                false if self.fix => print_new_lines(rewrite),
                false => output::print_line(format!("formatted {}", rewrite.old.path().display())),
            }
        }
        let undone = unread + rewrites.len() - changed;
        let verb = match (self.fix, self.check) {
            (false, false) => "formatted",
            (false, true) => "to format",
            (true, false) => "fixed",
            (true, true) => "to fix",
        };
        let left = match undone {
            0 => String::new(),
            _ => format!(
                "; {} left alone for the errors above",
                counted(undone, "file")
            ),
        };
        output::remark(format!("{} {verb}{left}", counted(changed, "file")));
        Answer::yes_if(!self.check || changed == 0).unless_undone(undone)
    }
}

/// From standard input to standard output.
fn filter(rewrite: &Rewrite) -> Result<Answer, Failure> {
    if io::stdout().is_terminal() {
        let text = with_plain_line_ends(rewrite.new.text());
        output::print(&*printable_except(&text, &['\n', '\t']));
    } else {
        output::print(rewrite.bytes().map_err(Failure::new)?);
    }
    Ok(Answer::Yes)
}

fn lay_out(listing: &Listing<'_>) -> Vec<Rewrite> {
    for entry in listing.entries() {
        output::diagnostics(entry.doubts());
    }
    fmt::lay_out(listing).unwrap_or_else(|| {
        let path = listing.source.path().display();
        output::remark(format!(
            "{path} keeps its layout, since the usual one would change its meaning"
        ));
        listing.unchanged()
    })
}

/// Prints each line that `rewrite` adds or changes, after its path and number.
fn print_new_lines(Rewrite { old, new }: &Rewrite) {
    let [before, after] = [old, new].map(|source| with_plain_line_ends(source.text()) + "\n");
    for change in TextDiff::from_lines(&before, &after).iter_all_changes() {
        if let (None, Some(index)) = (change.old_index(), change.new_index()) {
            let (path, line) = (new.path().display(), change.value().trim_end_matches('\n'));
            output::print_line(format!("{path}:{}: {line}", index + 1));
        }
    }
}

/// Those that change a file, each file once.
fn agreed(all: Vec<Rewrite>) -> Vec<Rewrite> {
    let mut by_file = BTreeMap::new();
    for rewrite in all {
        let first = by_file.entry(load::real(rewrite.old.path()));
        // Two manifests may name one file, and read it in different ways.
        (first.or_insert_with(|| Some(rewrite.clone())))
            .take_if(|first| first.new.text() != rewrite.new.text());
    }
    let agreed = by_file.into_values().flatten();
    agreed.filter(|one| !one.changes_nothing()).collect()
}
