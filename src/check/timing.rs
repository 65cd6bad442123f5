//! Which time limit a puzzle gets, and what is said when a limit is reached.

use std::time::Duration;

use super::{explain, extreme};
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::Solution;
use crate::solve::{Solver, Stop};
use crate::syntax::{Entry, TimeLimit};

/// How the time limit of each puzzle is chosen.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Timing {
    /// This one, whatever the puzzle says.
    Forced(TimeLimit),
    /// The puzzle's own, and this one if it has none.
    Fallback(TimeLimit),
}

impl Timing {
    /// For commands that go through a whole corpus, and so must not hang on one puzzle.
    pub(crate) const CORPUS: Self = Self::Fallback(TimeLimit::After(Duration::from_secs(60)));
    pub(crate) const PATIENT: Self = Self::Fallback(TimeLimit::Unlimited);

    pub(crate) fn limit(self, entry: &Entry) -> Option<Duration> {
        let limit = match self {
            Self::Forced(limit) => limit,
            Self::Fallback(limit) => entry.time_limit.unwrap_or(limit),
        };
        match limit {
            TimeLimit::Unlimited => None,
            TimeLimit::After(duration) => Some(duration),
        }
    }

    /// Says that the search of `entry` ended without an answer, and what `solver` had found by then.
    pub(crate) fn undecided(self, entry: &Entry, solver: &Solver<'_>, stop: Stop) -> Diagnostic {
        let (mut undecided, puzzle) = (self.limit_reached(entry, stop), &entry.puzzle);
        if let Some(known) = solver.known()
            && let Some(bounds) = extreme::bounds(puzzle, &known)
        {
            let best =
                (known.best).map(|men| explain::each_named(puzzle, &Solution::new(puzzle, &men)));
            let best = best.map(|best| format!("the best placement found is {best}"));
            undecided.notes.extend([bounds].into_iter().chain(best));
        }
        undecided
    }

    pub(crate) fn limit_reached(self, entry: &Entry, stop: Stop) -> Diagnostic {
        let place = entry.place.clone();
        if stop == Stop::MemoryLimit {
            let message = "undecided: the memory limit was reached";
            return Diagnostic::error(Code::MemoryLimit, place, message)
                .with_help("allow more with `--memory-limit`");
        }
        let Some(limit) = self.limit(entry).filter(|_| stop != Stop::Cancelled) else {
            return Diagnostic::error(Code::TimeLimit, place, "undecided: the search was stopped")
                .with_help("run it again, and let it finish");
        };
        let limit = humantime::format_duration(limit);
        let message = format!("undecided: the time limit of {limit} was reached");
        Diagnostic::error(Code::TimeLimit, place, message).with_help(match self {
            Self::Forced(_) => "allow more with `--time-limit`",
            Self::Fallback(_) => {
                "allow more with the `time-limit` key or `--time-limit`, or `skip` the puzzle"
            }
        })
    }
}
