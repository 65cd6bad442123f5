//! Standard output and standard error, with colour where it is wanted, and files that are edited.
//!
//! Nothing here panics as `println!` does. A failed write to standard error has nowhere to be reported.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anstream::AutoStream;
use anstream::stream::{AsLockedWrite, RawStream};
use anstyle::AnsiColor;

use super::{Answer, Failure, save};
use crate::author::edit::Rewrite;
use crate::diagnostic::{Diagnostic, printable};
use crate::load::Corpus;
use crate::report::{self, Spool};
use crate::syntax::Item;

pub(super) fn choose_colour(choice: clap::ColorChoice) {
    match choice {
        clap::ColorChoice::Auto => anstream::ColorChoice::Auto,
        clap::ColorChoice::Always => anstream::ColorChoice::Always,
        clap::ColorChoice::Never => anstream::ColorChoice::Never,
    }
    .write_global();
}

/// Buffered standard output that strips unwanted colour. Flush it, or a full disk goes unnoticed.
pub(super) fn stdout() -> Box<dyn Write> {
    buffered(io::stdout())
}

fn buffered(stream: impl RawStream + AsLockedWrite + 'static) -> Box<dyn Write> {
    const BUFFER: usize = 1 << 16;
    if AutoStream::choice(&stream) != anstream::ColorChoice::Never {
        return Box::new(BufWriter::with_capacity(BUFFER, AutoStream::auto(stream)));
    }
    // Stripping cuts the text at each colour, so the buffer comes after it.
    let buffered: Box<dyn Write> = Box::new(BufWriter::with_capacity(BUFFER, stream));
    Box::new(AutoStream::never(buffered))
}

/// Writes `text` to standard output as it is, and flushes it.
pub(super) fn print(text: impl AsRef<[u8]>) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(text.as_ref())?;
    out.flush()
}

/// One line on standard error, whatever line breaks a name in it may have.
pub(super) fn remark(text: impl Display) {
    let _ = writeln!(anstream::stderr(), "{}", printable(&text.to_string()));
}

pub(super) fn error(message: impl Display) {
    let style = AnsiColor::BrightRed.on_default().bold();
    let _ = write!(anstream::stderr(), "{style}error{style:#}: ");
    remark(message);
}

/// Diagnostics on standard error.
pub(super) fn diagnostics<'a>(diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
    let mut findings = Findings::default();
    findings.extend(diagnostics);
    let _ = findings.print();
}

/// Diagnostics for standard error, which wait until the progress bar is gone.
#[derive(Default)]
pub(super) struct Findings {
    text: Spool,
    has_errors: bool,
}

impl Findings {
    pub(super) fn extend<'a>(&mut self, diagnostics: impl IntoIterator<Item = &'a Diagnostic>) {
        for diagnostic in diagnostics {
            self.has_errors |= diagnostic.is_error();
            self.text.push(report::styled(diagnostic) + "\n\n");
        }
    }

    /// Says why `item` is invalid, if it is.
    pub(super) fn add_invalid(&mut self, item: &Item) {
        if let Item::Invalid(invalid) = item {
            self.extend(&invalid.diagnostics);
        }
    }

    /// Prints them, and fails if one is an error.
    pub(super) fn print(self) -> Result<Answer, Failure> {
        if self.text.length() > 0 {
            let _ = self.text.copy_to(&mut buffered(io::stderr()));
        }
        match self.has_errors {
            true => Err(Failure::Reported),
            false => Ok(Answer::Yes),
        }
    }
}

/// Saves a file, or says on standard error why it is as it was.
pub(super) fn save(rewrite: &Rewrite) -> bool {
    let path = rewrite.old.path();
    let saved = rewrite
        .unsaved_bytes()
        .and_then(|unsaved| unsaved.map_or(Ok(()), |bytes| save::replace(path, &bytes)));
    saved
        .map_err(|why| Failure::cannot_write(path, &why).report())
        .is_ok()
}

/// Refuses an `--out` that would cost a puzzle, or become one.
pub(super) fn spare_puzzles(out: &Path, corpus: &Corpus) -> Result<(), Failure> {
    match out != Path::new("-") && corpus.would_lose(out) {
        true => Err(Failure::new(format!(
            "{} is a puzzle file, or would be read as one; give --out another",
            out.display()
        ))),
        false => Ok(()),
    }
}
