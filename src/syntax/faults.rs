//! The diagnostics of one puzzle, and help in wording them.

use super::doubt::{Doubt, Home};
pub(crate) use crate::diagnostic::quote;
use crate::diagnostic::{Code, Diagnostic};

/// A file with more faults than this is no puzzle at all, and listing them helps nobody.
pub(super) const MAX_FAULTS: usize = 200;

/// What a reader gives that stops at its first fault.
pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    found: Vec<Diagnostic>,
    /// These wait for their help, which depends on where the puzzle's keys are.
    doubts: Vec<Doubt>,
    /// Those that stop the reading, as a doubt does not.
    errors: usize,
    others: usize,
}

impl Faults {
    pub(super) fn push(&mut self, fault: Diagnostic) {
        let is_error = fault.is_error() && !fault.is_doubt;
        let tally = match is_error {
            true => &mut self.errors,
            false => &mut self.others,
        };
        *tally += 1;
        if *tally <= MAX_FAULTS || fault.is_doubt {
            self.found.push(fault);
        } else if *tally == MAX_FAULTS + 1 && is_error {
            let message =
                format!("there are more than {MAX_FAULTS} errors, and the rest are not listed");
            self.found.push(
                Diagnostic::error(Code::TooManyErrors, fault.place, message)
                    .with_help("check that this file is meant to be a puzzle"),
            );
        }
    }

    pub(super) fn doubt(&mut self, doubt: Doubt) {
        if self.doubts.len() < MAX_FAULTS {
            self.doubts.push(doubt);
        }
    }

    /// Words the doubts, for a puzzle whose keys are at `home`.
    pub(super) fn word_doubts(&mut self, home: &Home) {
        let doubts = std::mem::take(&mut self.doubts).into_iter();
        self.extend(doubts.map(|doubt| doubt.into_diagnostic(home)));
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.extend(other.found);
        other.doubts.into_iter().for_each(|doubt| self.doubt(doubt));
    }

    pub(super) fn extend(&mut self, faults: impl IntoIterator<Item = Diagnostic>) {
        faults.into_iter().for_each(|fault| self.push(fault));
    }

    /// What was `read`. If that is a fault, it is added.
    pub(super) fn ok<T>(&mut self, read: Read<T>) -> Option<T> {
        read.map_err(|fault| self.push(*fault)).ok()
    }

    pub(super) fn errors(&self) -> usize {
        self.errors
    }

    /// Whether a key is misspelt, which is reason enough for anything to be missing.
    pub(super) fn has_misspelt_key(&self) -> bool {
        let mut all = self
            .found
            .iter()
            .chain(self.doubts.iter().map(|doubt| &doubt.fault));
        all.any(|fault| {
            fault.code == Code::MistypedKey
                || (fault.code == Code::UnknownKey && !fault.fixes.is_empty())
        })
    }

    pub(super) fn is_full(&self) -> bool {
        self.errors > MAX_FAULTS
    }

    /// In the order of their files, and of their places in each.
    pub(super) fn into_sorted(mut self) -> Vec<Diagnostic> {
        self.word_doubts(&Home::CommandLine);
        self.found.sort_by(|one, other| {
            let paths = one.place.path().cmp(other.place.path());
            let start = |fault: &Diagnostic| fault.place.span.map(|span| span.range().start);
            paths.then(start(one).cmp(&start(other)))
        });
        self.found
    }
}

/// The one of `known` that `word` is most likely a slip for, if any is close.
pub(super) fn nearest<'k>(word: &str, known: impl IntoIterator<Item = &'k str>) -> Option<&'k str> {
    if word.len() > 32 {
        return None;
    }
    let word = word.to_lowercase();
    let scored = known
        .into_iter()
        .map(|name| (strsim::osa_distance(&word, name), name));
    scored
        .filter(|&(distance, name)| distance <= name.len().max(word.len()).div_ceil(4))
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}
