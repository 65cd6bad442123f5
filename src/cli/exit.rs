//! How a command ends.

use std::fmt::Display;
use std::io::ErrorKind;
use std::process::ExitCode;

use super::output;
use crate::diagnostic::Diagnostic;

/// The job was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
}

/// The job could not be done.
#[derive(Debug, derive_more::From)]
pub(super) enum Failure {
    Message(String),
    Diagnostics(Vec<Diagnostic>),
    /// Part of the job was done, and standard error says why the rest was not.
    Reported,
}

impl Answer {
    pub(super) fn yes_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Yes } else { Self::No }
    }

    /// This answer, unless errors have been printed for some `undone` parts of the job.
    pub(super) fn unless_undone(self, undone: usize) -> Result<Self, Failure> {
        (undone == 0).then_some(self).ok_or(Failure::Reported)
    }
}

impl Failure {
    pub(super) fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    pub(super) fn report(self) {
        match self {
            Self::Message(message) => output::error(message),
            Self::Diagnostics(diagnostics) => _ = output::diagnostics(&diagnostics),
            Self::Reported => {}
        }
    }
}

/// Says why a command failed, if it did, and gives its exit code. A reader that left early changes nothing.
pub(super) fn code(ending: Result<Answer, Failure>) -> ExitCode {
    let answer = ending.map_err(Failure::report);
    match (answer, output::FAILURE.get()) {
        (_, Some(error)) if error.kind() != ErrorKind::BrokenPipe => {
            output::error(format!("cannot write the output: {error}"));
            ExitCode::from(2)
        }
        (Ok(Answer::Yes), _) => ExitCode::SUCCESS,
        (Ok(Answer::No), _) => ExitCode::from(1),
        (Err(()), _) => ExitCode::from(2),
    }
}
