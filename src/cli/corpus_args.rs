//! The arguments of every command that takes a whole corpus.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use super::{Failure, output};
use crate::author::edit::Listing;
use crate::load::{self, Corpus, Listed, located};
use crate::syntax::Glob;

#[derive(Debug, clap::Args)]
pub(super) struct CorpusArgs {
    /// Files, and folders to walk
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,

    /// Leave out the files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = Glob::new)]
    exclude: Vec<Glob>,
}

/// The files that `open` lets a command edit, and how many it does not, as they cannot be read whole.
pub(super) fn editable<'a>(
    corpus: &'a Corpus,
    open: fn(&'a Corpus, &'a Listed) -> Option<Listing<'a>>,
) -> (Vec<Listing<'a>>, usize) {
    output::diagnostics(&corpus.diagnostics);
    let (mut listings, mut unread) = (Vec::new(), 0);
    for file in &corpus.files {
        if let Some(listing) = open(corpus, file) {
            listings.push(listing);
        } else if !file.is_in_place {
            unread += 1;
            let found = file.items.iter().flat_map(|item| item.diagnostics());
            output::diagnostics(found.filter(|found| found.is_error()));
        }
    }
    if listings.is_empty() && unread == 0 {
        output::remark(
            "these files are read in place and never written; `export --format toml` makes a manifest of them",
        );
    }
    (listings, unread)
}

impl CorpusArgs {
    /// It refuses a file to be written, `out`, that would cost a puzzle or become one.
    pub(super) fn load(&self, jobs: NonZeroUsize, out: Option<&Path>) -> Result<Corpus, Failure> {
        let corpus = load::corpus(&self.paths, &self.exclude, jobs).map_err(Failure::new)?;
        match out.filter(|out| corpus.would_lose(out)) {
            Some(out) => Err(Failure::new(format!(
                "{} is a puzzle file, or would be read as one; give --out another",
                out.display()
            ))),
            None => Ok(corpus),
        }
    }

    /// Whether a file is excluded. A manifest may still name it, but no command writes to it.
    pub(super) fn spares(&self, file: &Path) -> bool {
        load::is_left_out(&self.exclude, &self.paths, file)
    }

    /// Gives the position of the first PATH that holds a file.
    pub(super) fn positions(&self) -> impl Fn(&Path) -> Option<usize> {
        let numbered = self.paths.iter().enumerate().rev();
        let given: HashMap<_, _> = numbered.map(|(at, path)| (located(path), at)).collect();
        move |file| {
            let file = located(file);
            file.ancestors().flat_map(|it| given.get(it)).copied().min()
        }
    }

    /// The PATH that the flags of one puzzle go with, if one is given.
    pub(super) fn only_file(&self) -> Result<Option<&Path>, Failure> {
        match &self.paths[..] {
            [path] => Ok(Some(path.as_path()).filter(|&path| path != ".")),
            _ => Err(Failure::new("the flags of one puzzle go with one file")),
        }
    }

    pub(super) fn reads_stdin(&self) -> bool {
        self.paths.iter().any(|path| load::is_stdin(path))
    }
}
