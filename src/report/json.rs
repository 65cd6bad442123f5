//! The report for scripts. A field may be added here, but never changed or removed.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Extras, start};
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{Diagnostic, printable_json};

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    summary: Map<String, Value>,
    diagnostics: Vec<Finding<'a>>,
    puzzles: Vec<Puzzle<'a>>,
}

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

pub(super) fn write(out: &mut impl Write, report: &Report, extras: Extras) -> io::Result<()> {
    let tally = |status: Status| (status.name().to_owned(), report.tally(status).into());
    let document = Document {
        version: 1,
        summary: Status::ALL.into_iter().map(tally).collect(),
        diagnostics: report.diagnostics.iter().map(finding).collect(),
        puzzles: report
            .outcomes
            .iter()
            .map(|outcome| puzzle(outcome, extras))
            .collect(),
    };
    writeln!(
        out,
        "{}",
        printable_json(&serde_json::to_string_pretty(&document)?)
    )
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
