//! How a command ends.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::ExitCode;

use super::output;
use crate::diagnostic::Diagnostic;
use crate::load::LoadError;
use crate::solve::UnfitMethod;

/// The job was done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
}

/// The job could not be done.
#[derive(Debug)]
pub(super) enum Failure {
    Message(String),
    Diagnostics(Vec<Diagnostic>),
    /// Part of the job was done, and standard error says why the rest was not.
    Reported,
    /// Writing to standard output failed.
    Output(io::Error),
}

impl Answer {
    pub(super) fn yes_if(all_is_well: bool) -> Self {
        if all_is_well { Self::Yes } else { Self::No }
    }

    /// This answer once its report is `written`. A reader that left early does not turn a no into a yes.
    pub(super) fn after(self, written: io::Result<()>) -> Result<Self, Failure> {
        match written {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(self),
        }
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

    pub(super) fn cannot_write(path: &Path, error: &io::Error) -> Self {
        Self::new(format!("cannot write {}: {error}", path.display()))
    }

    pub(super) fn report(self) {
        match self {
            Self::Output(error) => output::error(format!("cannot write the output: {error}")),
            Self::Message(message) => output::error(message),
            Self::Diagnostics(diagnostics) => output::diagnostics(&diagnostics),
            Self::Reported => {}
        }
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        Self::new(error)
    }
}

impl From<UnfitMethod> for Failure {
    fn from(error: UnfitMethod) -> Self {
        Self::new(error)
    }
}

impl From<Vec<Diagnostic>> for Failure {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self::Diagnostics(diagnostics)
    }
}

impl From<Diagnostic> for Failure {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Diagnostics(vec![diagnostic])
    }
}

/// Says why a command failed, if it did, and gives its exit code.
pub(super) fn code(ending: Result<Answer, Failure>) -> ExitCode {
    match ending {
        Ok(Answer::Yes) => return ExitCode::SUCCESS,
        Ok(Answer::No) => return ExitCode::from(1),
        Err(Failure::Output(error)) if error.kind() == ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(failure) => failure.report(),
    }
    ExitCode::from(2)
}
