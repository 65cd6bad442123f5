//! `chesspuz fmt`

use std::collections::BTreeMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::builder::ArgPredicate;

use super::corpus_args::Editable;
use super::diff::{self, with_plain_line_ends};
use super::{Answer, CorpusArgs, Failure, output};
use crate::author::edit::{Listing, Rewrite};
use crate::author::fmt;
use crate::diagnostic::{counted, printable, printable_except};
use crate::load;
use crate::solve::Resources;

#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  chesspuz fmt puzzles/
  chesspuz fmt --check
  chesspuz fmt - < pasted.txt > tidy.board")]
#[command(mut_arg("paths", |paths| paths.default_value_if("stdin_filename", ArgPredicate::IsPresent, "-")))]
pub(super) struct Args {
    #[command(flatten)]
    corpus: CorpusArgs,

    /// Write nothing, and print a diff
    #[arg(long)]
    check: bool,

    /// Read standard input as if it were this file, with its folder's defaults
    #[arg(long, value_name = "PATH")]
    stdin_filename: Option<PathBuf>,
}

impl Args {
    pub(super) fn run(self) -> Result<Answer, Failure> {
        let reads_stdin = self.corpus.reads_stdin() || self.stdin_filename.is_some();
        if reads_stdin && !self.corpus.is_only_stdin() {
            return Err(Failure::new("`-` for standard input must be the only PATH"));
        }
        let corpus = match &self.stdin_filename {
            Some(path) => load::stdin_as(path),
            None => self.corpus.load(Resources::new(None).jobs)?,
        };
        let Editable { listings, unread } = Editable::of(&corpus);
        if reads_stdin && !self.check {
            return filter(listings.first().ok_or(Failure::Reported)?);
        }
        let spares = self.corpus.spares()?;
        let mut rewrites = rewrites(&listings);
        rewrites.retain(|rewrite| !spares(rewrite.old.path()));
        let (mut undone, mut changed, mut written) = (unread, 0, Ok(()));
        for rewrite in &rewrites {
            if !self.check && !output::save(rewrite) {
                undone += 1;
                continue;
            }
            changed += 1;
            let path = rewrite.old.path().to_string_lossy();
            written = written.and_then(|()| match self.check {
                true => diff::print(rewrite),
                false => output::print(format!("formatted {}\n", printable(&path))),
            });
        }
        let verb = if self.check { "to format" } else { "formatted" };
        let left = match undone {
            0 => String::new(),
            _ => format!(
                "; {} left alone for the errors above",
                counted(undone, "file")
            ),
        };
        output::remark(format!("{} {verb}{left}", counted(changed, "file")));
        let answer = Answer::yes_if(!self.check || changed == 0).after(written)?;
        if undone == 0 {
            Ok(answer)
        } else {
            Err(Failure::Reported)
        }
    }
}

/// From standard input to standard output.
fn filter(listing: &Listing<'_>) -> Result<Answer, Failure> {
    let rewrite = fmt::lay_out_alone(listing);
    if io::stdout().is_terminal() {
        output::print(&*printable_except(
            &with_plain_line_ends(rewrite.new.text()),
            &['\n', '\t'],
        ))?;
    } else {
        output::print(rewrite.bytes()?)?;
    }
    Ok(Answer::Yes)
}

/// Those that change a file, each file once.
fn rewrites(listings: &[Listing<'_>]) -> Vec<Rewrite> {
    let mut by_file: BTreeMap<_, Vec<Rewrite>> = BTreeMap::new();
    for listing in listings {
        let laid_out = fmt::lay_out(listing).unwrap_or_else(|fmt::WouldChangeMeaning| {
            let path = listing.source.path().display();
            output::remark(format!(
                "{path} keeps its layout, since the usual one would change its meaning"
            ));
            listing.unchanged()
        });
        for rewrite in laid_out {
            let path = rewrite.old.path();
            let file = path.canonicalize().unwrap_or_else(|_| path.to_owned());
            by_file.entry(file).or_default().push(rewrite);
        }
    }
    // Two manifests may name one file, and read it in different ways.
    let is_agreed = |all: &Vec<Rewrite>| all.iter().all(|one| one.new.text() == all[0].new.text());
    let agreed = by_file
        .into_values()
        .filter(is_agreed)
        .filter_map(|all| all.into_iter().next());
    agreed
        .filter(|rewrite| !rewrite.changes_nothing())
        .collect()
}
