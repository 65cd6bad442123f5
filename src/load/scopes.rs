//! The `include` and `exclude` of each `chesspuz.toml` around the file at which a walk stands.
//!
//! Paths here start from the canonical path of the walk's root.

use std::path::{Path, PathBuf};

use super::disk;
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::{Scope, quote};

#[derive(Default)]
pub(super) struct Scopes {
    /// The outermost first.
    open: Vec<Open>,
    /// The nearest error in a `chesspuz.toml` above the root, which the walk does not pass.
    pub(super) fault_above: Option<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

struct Open {
    scope: Scope,
    folder: PathBuf,
    /// For each glob of `include`, whether it has yet to match a file.
    is_idle: Vec<bool>,
}

impl Scopes {
    pub(super) fn around(root: &Path) -> Self {
        let mut scopes = Self::default();
        for folder in root.ancestors().skip(1) {
            let fault = scopes.enter(folder, folder);
            scopes.fault_above = scopes.fault_above.or(fault);
        }
        scopes.open.reverse();
        // These folders are not walked whole.
        (scopes.open.iter_mut()).for_each(|open| open.is_idle.fill(false));
        scopes
    }

    /// Takes in the `chesspuz.toml` of a folder that the walk shows as `shown`, and gives its first error.
    pub(super) fn enter(&mut self, folder: &Path, shown: &Path) -> Option<Diagnostic> {
        let file = shown.join(disk::DEFAULTS_FILE);
        let defaults = file.is_file().then(|| disk::read_defaults(&file))?;
        self.open.push(Open {
            is_idle: vec![true; defaults.scope.include.len()],
            scope: defaults.scope,
            folder: folder.into(),
        });
        defaults.faults.into_iter().next()
    }

    /// Closes the folders that the walk has left by the time that it stands at `path`.
    fn leave_for(&mut self, path: &Path) {
        let is_left = |open: &mut Open| path == open.folder || !path.starts_with(&open.folder);
        while let Some(open) = self.open.pop_if(is_left) {
            let patterns = open.scope.include.into_iter().zip(open.is_idle);
            for place in patterns.filter_map(|(glob, is_idle)| is_idle.then_some(glob.place)) {
                let written = place.source.text()[place.range()].trim_matches(['"', '\'']);
                let message = format!("{} includes no file", quote(written));
                self.warnings.push(Diagnostic::warning(Code::BadDefaults, place, message).with_help(
                    "a glob names files from this folder; `*` stays within a folder, and `**/` stands for any number of them",
                ));
            }
        }
    }

    pub(super) fn exclude(&mut self, path: &Path) -> bool {
        self.leave_for(path);
        self.open.iter().any(|open| {
            let below = path.strip_prefix(&open.folder).unwrap_or(path);
            open.scope.exclude.iter().any(|glob| glob.matches(below))
        })
    }

    pub(super) fn include(&mut self, path: &Path) -> bool {
        let mut is_included = false;
        for open in &mut self.open {
            let below = path.strip_prefix(&open.folder).unwrap_or(path);
            for (pattern, is_idle) in open.scope.include.iter().zip(&mut open.is_idle) {
                if pattern.matches(below) {
                    (is_included, *is_idle) = (true, false);
                }
            }
        }
        is_included
    }

    /// A warning for each glob of `include` that matched nothing, though all its folder was walked.
    pub(super) fn finish(mut self) -> Vec<Diagnostic> {
        self.leave_for(Path::new(""));
        self.warnings
    }
}
