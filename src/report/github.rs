//! The report for GitHub Actions: a workflow command for each diagnostic, and a job summary.

use std::io::{self, Write};

use super::{Repository, Spool, Writer, start};
use crate::check::{Outcome, Strictness, Totals};
use crate::diagnostic::{Diagnostic, printable};

/// GitHub drops a step's whole summary if it is larger than 1 MiB.
const MOST_SUMMARY_BYTES: usize = 900_000;

/// A workflow command for each diagnostic.
pub(super) struct Annotations {
    repository: Repository,
    strictness: Strictness,
    commands: Spool,
}

impl Annotations {
    pub(super) fn new(strictness: Strictness) -> Self {
        Self {
            repository: Repository::around_here(),
            strictness,
            commands: Spool::default(),
        }
    }

    /// GitHub pins only ten of a step's errors to their lines, and logs just the message of the rest.
    /// So each message starts by saying where it belongs.
    fn annotate(&mut self, puzzle: Option<&str>, diagnostic: &Diagnostic) {
        let path = self.repository.path_to(diagnostic.place.path());
        let (start, code) = (start(&diagnostic.place), diagnostic.code.name());
        let title = puzzle.map_or(code.to_owned(), |name| format!("{name} ({code})"));
        let name = puzzle.map(|name| format!(" {name}:")).unwrap_or_default();
        let origin = format!("{path}:{}:{name}", start.line);
        self.commands.push(format!(
            "::{} file={},line={},col={},title={}::{} {}\n",
            level(self.strictness, diagnostic),
            property(&path),
            start.line,
            start.column,
            property(&title),
            data(&printable(&origin)),
            data(&diagnostic.in_words())
        ));
    }
}

impl Writer for Annotations {
    fn add_outside(&mut self, diagnostic: &Diagnostic) {
        self.annotate(None, diagnostic);
    }

    fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            for diagnostic in &outcome.diagnostics {
                self.annotate(Some(&outcome.name), diagnostic);
            }
        }
    }

    fn write(&self, out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
        self.commands.copy_to(out)?;
        writeln!(out, "{totals}")
    }
}

/// Markdown for the page of the run: the totals, and a table of the findings with the errors first.
pub(crate) struct JobSummary {
    repository: Repository,
    strictness: Strictness,
    /// The rows of each, until they alone would fill the page.
    errors: String,
    warnings: String,
    findings: usize,
}

impl JobSummary {
    pub(crate) fn new(strictness: Strictness) -> Self {
        Self {
            repository: Repository::around_here(),
            strictness,
            errors: String::new(),
            warnings: String::new(),
            findings: 0,
        }
    }

    fn add_row(&mut self, puzzle: &str, diagnostic: &Diagnostic) {
        self.findings += 1;
        let rows = match diagnostic.is_error() {
            true => &mut self.errors,
            false => &mut self.warnings,
        };
        if rows.len() <= MOST_SUMMARY_BYTES {
            let path = self.repository.path_to(diagnostic.place.path());
            *rows += &format!(
                "| {} | {} | {} | `{}` | {} |\n",
                level(self.strictness, diagnostic),
                cell(&format!("{path}:{}", start(&diagnostic.place).line)),
                cell(puzzle),
                diagnostic.code.name(),
                cell(&diagnostic.message)
            );
        }
    }
}

impl Writer for JobSummary {
    fn add_outside(&mut self, diagnostic: &Diagnostic) {
        self.add_row("", diagnostic);
    }

    fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            for diagnostic in &outcome.diagnostics {
                self.add_row(&outcome.name, diagnostic);
            }
        }
    }

    fn write(&self, out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
        let mut summary = format!("### chesspuz\n\n{totals}\n\n");
        if self.findings > 0 {
            summary += "| | Place | Puzzle | Code | Message |\n|---|---|---|---|---|\n";
        }
        for (shown, row) in self.errors.lines().chain(self.warnings.lines()).enumerate() {
            if summary.len() + row.len() >= MOST_SUMMARY_BYTES {
                summary += &format!("\nThe log has the other {}.\n", self.findings - shown);
                break;
            }
            summary.extend([row, "\n"]);
        }
        // In one piece, since other steps may add to the same file.
        out.write_all((summary + "\n").as_bytes())
    }
}

fn level(strictness: Strictness, diagnostic: &Diagnostic) -> &'static str {
    match strictness.fails_on(diagnostic) {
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
