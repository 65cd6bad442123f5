//! An entry for a puzzle that comes from flags or code, not from a file.

use crate::diagnostic::Source;
use crate::puzzle::{Flaw, Puzzle, Setup};
use crate::syntax::{Claims, Entry, Keys, Legend};

const FLAWS_SHOWN: usize = 5;

impl Entry {
    /// Validates `setup`. Its flaws have no place to point at, so they come as one message.
    pub(crate) fn from_setup(name: &str, setup: Setup) -> Result<Self, String> {
        let puzzle = setup.validate().map_err(|flaws| {
            let shown = flaws.iter().take(FLAWS_SHOWN).map(|flaw| match flaw {
                Flaw::Rule(index, misfit) => format!("rule {}: {misfit}", index + 1),
                _ => flaw.to_string(),
            });
            Vec::from_iter(shown).join("; ")
        })?;
        Ok(Self::bare(name, puzzle))
    }

    pub(crate) fn bare(name: &str, puzzle: Puzzle) -> Self {
        Self {
            name: name.to_owned(),
            place: Source::of(format!("<{name}>"), "").whole(),
            puzzle,
            last_key: None,
            claims: Claims::default(),
            drawing: None,
            time_limit: None,
            skip: None,
            keys: Keys::default(),
            legend: Legend::default(),
            prose: Default::default(),
            is_in_place: false,
            warnings: Vec::new(),
        }
    }
}
