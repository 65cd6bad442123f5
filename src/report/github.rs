//! The report for GitHub Actions: a workflow command for each diagnostic, and a job summary.

use std::io::{self, Write};

use super::repository;
use crate::check::Report;
use crate::diagnostic::{Diagnostic, printable};
use crate::load::path_from;

/// GitHub drops a step's whole summary if it is larger than 1 MiB.
const MOST_SUMMARY_BYTES: usize = 900_000;

/// GitHub pins only ten of a step's errors to their lines, and logs just the message of the rest.
/// So each message starts by saying where it belongs.
pub(super) fn write(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    let repository = repository();
    for (puzzle, diagnostic) in report.findings() {
        let path = path_from(&repository, diagnostic.path());
        let (line, column, code) = (diagnostic.line(), diagnostic.column(), diagnostic.code());
        let title = puzzle.map_or(code.to_owned(), |name| format!("{name} ({code})"));
        let name = puzzle.map(|name| format!(" {name}:")).unwrap_or_default();
        let origin = format!("{path}:{line}:{name}");
        writeln!(
            out,
            "::{} file={},line={line},col={column},title={}::{} {}",
            level(report, diagnostic),
            property(&path),
            property(&title),
            data(&printable(&origin)),
            data(&diagnostic.in_words())
        )?;
    }
    writeln!(out, "{}", report.totals())
}

/// Markdown for the page of the run: the totals, and a table of the findings with the errors first.
pub(crate) fn job_summary(report: &Report) -> String {
    let repository = repository();
    let mut findings = Vec::from_iter(report.findings());
    findings.sort_by_key(|(_, diagnostic)| diagnostic.severity);
    let mut summary = format!("### chesspuz\n\n{}\n\n", report.totals());
    if !findings.is_empty() {
        summary += "| | Place | Puzzle | Code | Message |\n|---|---|---|---|---|\n";
    }
    for (shown, (puzzle, diagnostic)) in findings.iter().enumerate() {
        let path = path_from(&repository, diagnostic.path());
        let row = format!(
            "| {} | {} | {} | `{}` | {} |\n",
            level(report, diagnostic),
            cell(&format!("{path}:{}", diagnostic.line())),
            cell(puzzle.unwrap_or_default()),
            diagnostic.code(),
            cell(&diagnostic.message)
        );
        if summary.len() + row.len() > MOST_SUMMARY_BYTES {
            summary += &format!("\nThe log has the other {}.\n", findings.len() - shown);
            break;
        }
        summary += &row;
    }
    summary + "\n"
}

fn level(report: &Report, diagnostic: &Diagnostic) -> &'static str {
    match report.fails_on(diagnostic) {
        true => "error",
        false => "warning",
    }
}

/// A file's text must not become a link, a mention or another cell. Only a code span stops the first two.
fn cell(text: &str) -> String {
    let longest_run = text.split(|sign| sign != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0) + 1);
    format!("{fence} {} {fence}", printable(text).replace('|', r"\|"))
}

fn data(text: &str) -> String {
    let text = text.replace('%', "%25");
    printable(&text.replace('\r', "%0D").replace('\n', "%0A")).into_owned()
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}
