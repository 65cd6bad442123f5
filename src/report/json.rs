//! The report for scripts. A field may be added here, but never changed or removed.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Extras, Spool, Writer, start};
use crate::check::{Outcome, Status, Totals};
use crate::diagnostic::{Diagnostic, printable_json};

pub(super) struct Json {
    extras: Extras,
    diagnostics: List,
    puzzles: List,
}

/// An array that is a field of the document, laid out as serde_json would.
#[derive(Default)]
struct List(Spool);

#[derive(Serialize)]
struct Puzzle<'a> {
    path: Cow<'a, str>,
    name: &'a str,
    kind: Option<&'static str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skip: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seconds: Option<f64>,
    diagnostics: Vec<Finding<'a>>,
}

#[derive(Serialize)]
struct Finding<'a> {
    severity: &'static str,
    code: &'static str,
    message: &'a str,
    help: &'a str,
    notes: &'a [String],
    path: Cow<'a, str>,
    line: usize,
    column: usize,
}

impl Json {
    pub(super) fn new(extras: Extras) -> Self {
        Self {
            extras,
            diagnostics: List::default(),
            puzzles: List::default(),
        }
    }
}

impl Writer for Json {
    fn add_outside(&mut self, diagnostic: &Diagnostic) {
        self.diagnostics.push(&finding(diagnostic));
    }

    fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            self.puzzles.push(&puzzle(outcome, self.extras));
        }
    }

    fn write(&self, out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
        let tallies = Status::ALL.map(|status| format!("    \"{status}\": {}", totals.of(status)));
        writeln!(out, "{{\n  \"version\": 1,")?;
        writeln!(out, "  \"summary\": {{\n{}\n  }},", tallies.join(",\n"))?;
        self.diagnostics.write(out, "diagnostics")?;
        writeln!(out, ",")?;
        self.puzzles.write(out, "puzzles")?;
        writeln!(out, "\n}}")
    }
}

impl List {
    fn push(&mut self, item: &impl Serialize) {
        // Only a map whose keys are not text can fail, and there is none.
        let text = serde_json::to_string_pretty(item).unwrap_or_default();
        self.0.push(if self.0.length() == 0 { "" } else { "," });
        for line in printable_json(&text).lines() {
            self.0.push("\n    ");
            self.0.push(line);
        }
    }

    fn write(&self, out: &mut dyn Write, name: &str) -> io::Result<()> {
        write!(out, "  \"{name}\": [")?;
        self.0.copy_to(out)?;
        write!(out, "{}]", if self.0.length() == 0 { "" } else { "\n  " })
    }
}

fn puzzle(outcome: &Outcome, extras: Extras) -> Puzzle<'_> {
    Puzzle {
        path: outcome.path().to_string_lossy(),
        name: &outcome.name,
        kind: outcome.kind.map(|kind| kind.name()),
        status: outcome.status.name(),
        count: outcome.count.as_ref().map(ToString::to_string),
        skip: outcome.skip.as_deref(),
        seconds: extras.timings.then_some(outcome.elapsed.as_secs_f64()),
        diagnostics: outcome.diagnostics.iter().map(finding).collect(),
    }
}

fn finding(diagnostic: &Diagnostic) -> Finding<'_> {
    let start = start(&diagnostic.place);
    Finding {
        severity: diagnostic.severity.name(),
        code: diagnostic.code.name(),
        message: &diagnostic.message,
        help: diagnostic.help.as_deref().unwrap_or_default(),
        notes: &diagnostic.notes,
        path: diagnostic.place.path().to_string_lossy(),
        line: start.line,
        column: start.column,
    }
}
