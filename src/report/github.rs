//! The report for GitHub Actions: one workflow command for each diagnostic.

use std::io::{self, Write};

use super::{start, text};
use crate::check::Report;
use crate::diagnostic::{Diagnostic, printable_except};

pub(super) fn write(out: &mut impl Write, report: &Report) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        annotate(out, report, diagnostic, diagnostic.code.name())?;
    }
    for outcome in &report.outcomes {
        for diagnostic in &outcome.diagnostics {
            let title = format!("{} ({})", outcome.name, diagnostic.code.name());
            annotate(out, report, diagnostic, &title)?;
        }
    }
    writeln!(out, "{}", text::summary(report))
}

fn annotate(
    out: &mut impl Write,
    report: &Report,
    diagnostic: &Diagnostic,
    title: &str,
) -> io::Result<()> {
    let level = if report.fails_on(diagnostic) {
        "error"
    } else {
        "warning"
    };
    let path = diagnostic.place.path();
    let start = start(&diagnostic.place);
    writeln!(
        out,
        "::{level} file={},line={},col={},title={}::{}",
        property(&path.strip_prefix(".").unwrap_or(path).to_string_lossy()),
        start.line,
        start.column,
        property(title),
        data(&diagnostic.in_words())
    )
}

fn data(text: &str) -> String {
    printable_except(text, &['\r', '\n'])
        .replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
