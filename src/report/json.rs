//! The report for scripts. A field may be added here, but never changed or removed.

use std::io::{self, Write};

use serde_json::{Value, json};
use strum::VariantArray;

use super::Extras;
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{Diagnostic, printable_json};

pub(super) fn write(report: &Report, extras: Extras, out: &mut dyn Write) -> io::Result<()> {
    let tally = |&status| format!("    \"{status}\": {}", report.number_of(status));
    let tallies = Vec::from_iter(Status::VARIANTS.iter().map(tally));
    writeln!(out, "{{\n  \"version\": 1,")?;
    writeln!(out, "  \"summary\": {{\n{}\n  }},", tallies.join(",\n"))?;
    list("diagnostics", report.diagnostics().iter().map(finding), out)?;
    writeln!(out, ",")?;
    let puzzles = report.outcomes().iter().map(|one| puzzle(one, extras));
    list("puzzles", puzzles, out)?;
    writeln!(out, "\n}}")
}

/// A field of the document, laid out as serde_json would, but an item at a time.
fn list(name: &str, items: impl Iterator<Item = Value>, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "  \"{name}\": [")?;
    let (mut comma, mut end) = ("", "]");
    for item in items {
        let text = format!("{comma}\n{item:#}").replace('\n', "\n    ");
        write!(out, "{}", printable_json(&text))?;
        (comma, end) = (",", "\n  ]");
    }
    write!(out, "{end}")
}

fn puzzle(outcome: &Outcome, extras: Extras) -> Value {
    let mut puzzle = json!({
        "path": outcome.path().to_string_lossy(),
        "name": outcome.name(),
        "kind": outcome.item.kind().map(|kind| kind.name()),
        "status": outcome.status.to_string(),
    });
    if let Some(count) = &outcome.count {
        puzzle["count"] = count.to_string().into();
    }
    if let Some(reason) = outcome.skip() {
        puzzle["skip"] = reason.into();
    }
    if extras.timings {
        puzzle["seconds"] = outcome.elapsed.as_secs_f64().into();
    }
    puzzle["diagnostics"] = outcome.diagnostics.iter().map(finding).collect();
    puzzle
}

fn finding(diagnostic: &Diagnostic) -> Value {
    json!({
        "severity": diagnostic.severity.to_string(),
        "code": diagnostic.code(),
        "message": diagnostic.message,
        "help": diagnostic.help.as_deref().unwrap_or_default(),
        "notes": diagnostic.notes,
        "path": diagnostic.place.path().to_string_lossy(),
        "line": diagnostic.line(),
        "column": diagnostic.column(),
    })
}
