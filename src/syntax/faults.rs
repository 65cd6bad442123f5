//! The diagnostics of one puzzle, and help in wording them.

use super::doubt::{Fault, Home};
pub(crate) use crate::diagnostic::quote;
use crate::diagnostic::{Code, Diagnostic};

/// A file with more faults than this is no puzzle at all, and listing them helps nobody.
pub(super) const MAX_FAULTS: usize = 200;

/// What a reader gives that stops at its first fault.
pub(super) type Read<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Debug, Default)]
pub(super) struct Faults {
    found: Vec<Fault>,
    /// Those that stop the reading, as a doubt does not.
    errors: usize,
    doubts: usize,
    warnings: usize,
}

impl Faults {
    pub(super) fn of(found: Vec<Diagnostic>) -> Self {
        let mut faults = Self::default();
        faults.extend(found);
        faults
    }

    pub(super) fn push(&mut self, fault: impl Into<Fault>) {
        let fault = fault.into();
        let found = &fault.diagnostic;
        let stops = found.is_error() && !found.is_doubt;
        let tally = match stops {
            true => &mut self.errors,
            false if found.is_doubt => &mut self.doubts,
            false => &mut self.warnings,
        };
        *tally += 1;
        if *tally <= MAX_FAULTS {
            self.found.push(fault);
        } else if *tally == MAX_FAULTS + 1 && stops {
            let message =
                format!("there are more than {MAX_FAULTS} errors, and the rest are not listed");
            let last = Diagnostic::error(Code::TooManyErrors, found.place.clone(), message);
            let help = "check that this file is meant to be a puzzle";
            self.found.push(last.with_help(help).into());
        }
    }

    pub(super) fn extend(&mut self, faults: impl IntoIterator<Item: Into<Fault>>) {
        faults.into_iter().for_each(|fault| self.push(fault));
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.extend(other.found);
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
        let mut all = self.found.iter().map(|fault| &fault.diagnostic);
        all.any(|fault| {
            fault.code == Code::MistypedKey
                || (fault.code == Code::UnknownKey && !fault.fixes.is_empty())
        })
    }

    pub(super) fn is_full(&self) -> bool {
        self.errors > MAX_FAULTS
    }

    /// Worded for a puzzle whose keys are at `home`, in the order of their files and places.
    pub(super) fn into_sorted(self, home: &Home) -> Vec<Diagnostic> {
        let mut all = Vec::from_iter(self.found.into_iter().map(|fault| fault.worded(home)));
        all.sort_by(|one, other| {
            let paths = one.place.path().cmp(other.place.path());
            let start = |fault: &Diagnostic| fault.place.span.map(|span| span.range().start);
            paths.then(start(one).cmp(&start(other)))
        });
        all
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

/// `fault`, with what was `meant` in its place as its help and its fix, if anything was.
pub(super) fn suggesting(fault: Diagnostic, meant: Option<&str>) -> Diagnostic {
    let Some(meant) = meant else { return fault };
    let span = fault.place.range().into();
    (fault.with_fix(span, meant)).with_help(format!("did you mean `{meant}`?"))
}
