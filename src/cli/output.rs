//! Standard output and standard error, with colour where it is wanted.
//!
//! No write fails or panics. The first failure of standard output is kept for the exit code, so that a
//! command does its whole job whoever is listening. One of standard error has nowhere to be reported.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::OnceLock;

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use serde_json::Value;

use super::progress::BAR;
use crate::diagnostic::{Diagnostic, printable, printable_json};

/// Why standard output takes no more.
pub(super) static FAILURE: OnceLock<io::Error> = OnceLock::new();

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Text,
    /// For programs
    Json,
}

pub(super) fn is_closed() -> bool {
    FAILURE.get().is_some()
}

pub(super) fn is_coloured() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Lets `write` write to standard output, and flushes it.
fn to_stdout(mut out: impl Write, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    if !is_closed()
        && let Err(error) = BAR.suspend(|| write(&mut out).and_then(|()| out.flush()))
    {
        _ = FAILURE.set(error);
    }
}

/// Writes `text` to standard output as it is.
pub(super) fn print(text: impl AsRef<[u8]>) {
    to_stdout(io::stdout(), |out| out.write_all(text.as_ref()));
}

/// Writes one line of JSON to standard output.
pub(super) fn print_json(value: &Value) {
    print(format!("{}\n", printable_json(&value.to_string())));
}

/// Writes one line to standard output, whatever line breaks a name in it may have.
pub(super) fn print_line(line: impl Display) {
    print(format!("{}\n", printable(&line.to_string())));
}

/// Lets `write` write to standard output through a buffer, and without unwanted colour.
pub(super) fn print_with(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) {
    to_stdout(buffered(io::stdout()), write);
}

/// As [`print_with`], for each of `texts`.
pub(super) fn print_styled(texts: impl IntoIterator<Item = String>) {
    print_with(|out| (texts.into_iter()).try_for_each(|text| out.write_all(text.as_bytes())));
}

fn buffered(stream: impl RawStream + AsLockedWrite + 'static) -> Box<dyn Write> {
    const BUFFER: usize = 1 << 16;
    if AutoStream::choice(&stream) != ColorChoice::Never {
        return Box::new(BufWriter::with_capacity(BUFFER, AutoStream::auto(stream)));
    }
    // Stripping cuts the text at each colour, so the buffer comes after it.
    let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(BUFFER, stream));
    Box::new(AutoStream::never(buffered))
}

fn to_stderr(texts: impl IntoIterator<Item = String>) {
    BAR.suspend(|| {
        let mut out = std::cell::LazyCell::new(|| buffered(io::stderr()));
        (texts.into_iter()).for_each(|text| _ = out.write_all(text.as_bytes()));
    });
}

/// One line on standard error, whatever line breaks a name in it may have.
pub(super) fn remark(text: impl Display) {
    to_stderr([format!("{}\n", printable(&text.to_string()))]);
}

pub(super) fn error(message: impl Display) {
    let (style, message) = (
        AnsiColor::BrightRed.on_default().bold(),
        message.to_string(),
    );
    to_stderr([format!("{style}error{style:#}: {}\n", printable(&message))]);
}

/// Diagnostics on standard error. Gives the number of errors among them.
pub(super) fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) -> usize {
    let mut errors = 0;
    to_stderr(diagnostics.into_iter().map(|diagnostic| {
        errors += usize::from(diagnostic.is_error());
        diagnostic.styled()
    }));
    errors
}
