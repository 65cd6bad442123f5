//! The `include` and `exclude` of each `chesspuz.toml` that a walk has passed.
//!
//! Paths here start from the canonical path of the walk's root.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::disk;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Scope, quote};

/// A scope, and whether each glob of its `include` has matched a file.
type Tracked = (Scope, Vec<Cell<bool>>);

/// By folder.
#[derive(Default)]
pub(super) struct Scopes(BTreeMap<PathBuf, Tracked>);

impl Scopes {
    /// Those above `root`, and the nearest error among them.
    pub(super) fn around(root: &Path) -> (Self, Option<Diagnostic>) {
        let mut scopes = Self::default();
        let faults = (root.ancestors().skip(1)).map(|folder| scopes.enter(folder, folder));
        let nearest = faults.fold(None, Option::or);
        (scopes, nearest)
    }

    /// Takes in the `chesspuz.toml` of a folder that the walk shows as `shown`, and gives its first error.
    pub(super) fn enter(&mut self, folder: &Path, shown: &Path) -> Option<Diagnostic> {
        let file = shown.join(disk::DEFAULTS_FILE);
        let defaults = file.is_file().then(|| disk::read_defaults(&file))?;
        let matched = vec![Cell::new(false); defaults.scope.include.len()];
        self.0.insert(folder.into(), (defaults.scope, matched));
        defaults.faults.into_iter().next()
    }

    /// Each that `path` lies in, and the path from its folder.
    fn over<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = (&'a Tracked, &'a Path)> {
        let folders = path.ancestors().skip(1).take_while(|_| !self.0.is_empty());
        folders.filter_map(|folder| Some((self.0.get(folder)?, path.strip_prefix(folder).ok()?)))
    }

    pub(super) fn exclude(&self, path: &Path) -> bool {
        (self.over(path))
            .any(|((scope, _), below)| scope.exclude.iter().any(|glob| glob.value.matches(below)))
    }

    pub(super) fn include(&self, path: &Path) -> bool {
        let hits = self.over(path).flat_map(|((scope, matched), below)| {
            (scope.include.iter().zip(matched)).filter(move |(glob, _)| glob.value.matches(below))
        });
        hits.inspect(|(_, matched)| matched.set(true)).count() > 0
    }

    /// A warning for each glob of `include` that matched nothing, though its folder is within `root`.
    pub(super) fn idle(self, root: &Path) -> impl Iterator<Item = Diagnostic> {
        let walked = (self.0.into_iter()).filter(move |(folder, _)| folder.starts_with(root));
        let globs = walked.flat_map(|(_, (scope, matched))| scope.include.into_iter().zip(matched));
        globs.filter(|(_, matched)| !matched.get()).map(|(glob, _)| {
            let written = glob.place.source.text()[glob.place.range()].trim_matches(['"', '\'']);
            let message = format!("{} includes no file", quote(written));
            let help = "a glob names files from this folder; `*` stays within a folder, and `**/` stands for any number of them";
            Diagnostic::warning(Code::BadDefaults, glob.place, message).with_help(help)
        })
    }
}
