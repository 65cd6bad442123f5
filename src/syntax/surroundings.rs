//! What lies around a file: its defaults, and the board files that it names.

use std::path::Path;
use std::sync::Arc;

use super::faults::quote;
use super::manifest::folder::{Mapping, Scope};
use super::settings::Settings;
use crate::diagnostic::{Code, Diagnostic, Place, Source};

/// What the readers need of the files around the one that they read.
pub(crate) trait Surroundings {
    /// The defaults of the `chesspuz.toml` nearest to `file`.
    fn defaults(&self, file: &Path) -> Option<Arc<Defaults>>;

    /// The board file that a manifest names at `place`.
    fn open(&self, file: &str, place: &Place) -> Result<Arc<Source>, Box<Diagnostic>>;
}

/// A `[defaults]` table.
#[derive(Debug, Default)]
pub(crate) struct Defaults {
    pub(super) settings: Settings,
    pub(crate) scope: Scope,
    pub(super) mapping: Mapping,
    /// If there are any, no puzzle under these defaults can be trusted to be what was meant.
    pub(crate) faults: Vec<Diagnostic>,
}

impl Defaults {
    pub(crate) fn unreadable(fault: Diagnostic) -> Self {
        Self {
            faults: vec![fault],
            ..Self::default()
        }
    }
}

/// The defaults that apply to one puzzle: those of its manifest, and then those of its folder.
pub(super) type Layers = [Option<Arc<Defaults>>; 2];

/// The surroundings of text that has no path.
pub(crate) struct Nowhere;

impl Surroundings for Nowhere {
    fn defaults(&self, _: &Path) -> Option<Arc<Defaults>> {
        None
    }

    fn open(&self, file: &str, place: &Place) -> Result<Arc<Source>, Box<Diagnostic>> {
        let file = quote(file);
        let message = format!("{file} cannot be found from a manifest that has no path");
        let help = "save the manifest, and load it by its path";
        let fault = Diagnostic::error(Code::BadFile, place.clone(), message);
        Err(fault.with_help(help).into())
    }
}
