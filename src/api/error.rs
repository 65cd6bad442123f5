//! Why the library could not answer.

use crate::diagnostic::Diagnostic;
use crate::solve::Stop;

/// Why the library could not answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path is missing, or a folder has no puzzle in it.
    #[error("{message}")]
    #[non_exhaustive]
    NotFound {
        /// Which path, and what it lacks.
        message: String,
    },
    /// The text cannot be read as puzzles.
    #[error("{}", .diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n\n"))]
    #[non_exhaustive]
    Invalid {
        /// Every fault found.
        diagnostics: Vec<Diagnostic>,
    },
    /// The puzzle built in code breaks a rule or a limit.
    #[error("{message}")]
    #[non_exhaustive]
    BadSetup {
        /// What is wrong.
        message: String,
    },
    /// The time ran out, so the answer is not known.
    #[error("undecided: the time limit was reached")]
    TimeLimit,
    /// The search needs more memory than it may have, so the answer is not known.
    #[error("undecided: the memory limit was reached")]
    MemoryLimit,
    /// The flag of [`Options::cancel`](crate::Options::cancel) was set, so the answer is not known.
    #[error("undecided: the search was cancelled")]
    Cancelled,
}

impl Error {
    pub(super) fn not_found(message: String) -> Self {
        Self::NotFound { message }
    }

    pub(super) fn bad_setup(message: String) -> Self {
        Self::BadSetup { message }
    }

    pub(super) fn stopped(stop: Stop) -> Self {
        match stop {
            Stop::MemoryLimit => Self::MemoryLimit,
            Stop::Cancelled | Stop::Satisfied => Self::Cancelled,
            Stop::TimeLimit | Stop::Allowance => Self::TimeLimit,
        }
    }
}
