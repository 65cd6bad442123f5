//! The arguments of every command that takes a whole corpus.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use globset::{Glob, GlobSet};

use super::{Failure, output};
use crate::author::edit::Listing;
use crate::load::{self, Corpus, Exclusions, Listed};

#[derive(Debug, clap::Args)]
pub(super) struct CorpusArgs {
    /// Files, and folders to walk
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,

    /// Leave out the files and folders that match; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = crate::syntax::glob)]
    exclude: Vec<Glob>,
}

/// The files that a command may edit.
pub(super) struct Editable<'a> {
    pub(super) listings: Vec<Listing<'a>>,
    /// The files that it may not, as they cannot be read whole.
    pub(super) unread: usize,
}

impl<'a> Editable<'a> {
    /// Reports the files that are left out.
    pub(super) fn of(corpus: &'a Corpus) -> Self {
        Self::by(corpus, Listing::of)
    }

    /// As [`Self::of`], where `open` says which files may be edited.
    pub(super) fn by(
        corpus: &'a Corpus,
        open: fn(&'a Corpus, &'a Listed) -> Option<Listing<'a>>,
    ) -> Self {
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
        Self { listings, unread }
    }
}

impl CorpusArgs {
    pub(super) fn load(&self, jobs: NonZeroUsize) -> Result<Corpus, Failure> {
        Ok(load::corpus(&self.paths, &self.exclusions()?, jobs)?)
    }

    fn exclusions(&self) -> Result<Exclusions, Failure> {
        GlobSet::new(&self.exclude)
            .map(Exclusions)
            .map_err(Failure::new)
    }

    /// Says whether a file is excluded. A manifest may still name it, but no command writes to it.
    pub(super) fn spares(&self) -> Result<impl Fn(&Path) -> bool, Failure> {
        let exclusions = self.exclusions()?;
        Ok(move |file: &Path| {
            let root = || {
                let holders = self.paths.iter().filter(|root| file.starts_with(root));
                holders.max_by_key(|root| root.as_os_str().len())
            };
            !self.exclude.is_empty()
                && exclusions.cover(root().map_or(Path::new("."), PathBuf::as_path), file)
        })
    }

    /// Gives the position of the first PATH that holds a file.
    pub(super) fn positions(&self) -> impl Fn(&Path) -> Option<usize> {
        let absolute = |path: &Path| std::path::absolute(path).unwrap_or_default();
        let numbered = self.paths.iter().enumerate().rev();
        let given: HashMap<_, _> = numbered.map(|(at, path)| (absolute(path), at)).collect();
        move |file| {
            let file = absolute(file);
            let holders = file.ancestors().filter_map(|path| given.get(path));
            holders.min().copied()
        }
    }

    /// The PATH that the flags of one puzzle go with, if one is given.
    pub(super) fn only_file(&self) -> Result<Option<&Path>, Failure> {
        match &self.paths[..] {
            [path] => Ok(Some(path.as_path()).filter(|&path| path != ".")),
            _ => Err(Failure::new("the flags of one puzzle go with one file")),
        }
    }

    /// Only a command that lifts the default can have none.
    pub(super) fn has_paths(&self) -> bool {
        !self.paths.is_empty()
    }

    pub(super) fn reads_stdin(&self) -> bool {
        self.paths.iter().any(|path| load::is_stdin(path))
    }

    pub(super) fn is_only_stdin(&self) -> bool {
        self.reads_stdin() && self.paths.len() == 1
    }
}
