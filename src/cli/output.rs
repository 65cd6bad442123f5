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
use crate::report;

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

/// Writes each of `texts` to standard output, without unwanted colour, and flushes it.
pub(super) fn print_styled(texts: impl IntoIterator<Item = String>) -> io::Result<()> {
    let mut out = stdout();
    (texts.into_iter()).try_for_each(|text| out.write_all(text.as_bytes()))?;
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
    let _ = findings(diagnostics);
}

/// As [`diagnostics`], and fails if one is an error.
pub(super) fn findings<'a>(
    diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
) -> Result<Answer, Failure> {
    let (mut out, mut ending) = (None, Ok(Answer::Yes));
    for diagnostic in diagnostics {
        let out = out.get_or_insert_with(|| buffered(io::stderr()));
        let _ = writeln!(out, "{}\n", report::styled(diagnostic));
        if diagnostic.is_error() {
            ending = Err(Failure::Reported);
        }
    }
    ending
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
