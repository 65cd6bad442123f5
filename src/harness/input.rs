//! A puzzle as a solver gets it, with nothing that gives the answer away.

use std::io::{self, Write};

use tempfile::TempPath;

use crate::render;
use crate::syntax::{Claims, Entry};

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub(crate) enum Input {
    /// One line, as `show --format json` prints it
    #[default]
    Json,
    /// The drawing and its piece list, as a board file
    Board,
}

impl Input {
    pub(super) fn text(self, entry: &Entry) -> String {
        match self {
            Self::Json => {
                let unclaimed = Entry {
                    claims: Claims::default(),
                    ..entry.clone()
                };
                let mut json = render::json(&unclaimed, None);
                if let Some(fields) = json.as_object_mut() {
                    fields.shift_remove("hint");
                    // The FEN of an example is its solution.
                    if entry.puzzle.drawn().is_empty() && entry.claims.solution.is_some() {
                        fields.shift_remove("fen");
                    }
                }
                format!("{json}\n")
            }
            Self::Board => render::board_file(&entry.puzzle),
        }
    }

    /// A file with `text` in it, which lasts until it is dropped.
    pub(super) fn file(self, text: &str) -> io::Result<TempPath> {
        let extension = match self {
            Self::Json => ".json",
            Self::Board => ".board",
        };
        let mut file = tempfile::NamedTempFile::with_suffix(extension)?;
        file.write_all(text.as_bytes())?;
        Ok(file.into_temp_path())
    }
}
