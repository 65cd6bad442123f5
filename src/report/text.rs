//! The report for people.

use std::cmp::Reverse;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::{Extras, styled};
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{counted, printable};

pub(super) fn write(out: &mut impl Write, report: &Report, extras: Extras) -> io::Result<()> {
    for diagnostic in &report.diagnostics {
        writeln!(out, "{}\n", styled(diagnostic))?;
    }
    for outcome in &report.outcomes {
        if outcome.status != Status::Passed || !outcome.diagnostics.is_empty() || extras.passes {
            write_heading(out, outcome)?;
        }
        for diagnostic in &outcome.diagnostics {
            writeln!(out, "{}\n", styled(diagnostic))?;
        }
    }
    if extras.slowest > 0 {
        let mut outcomes: Vec<_> = report.outcomes.iter().collect();
        outcomes.sort_by_key(|outcome| Reverse(outcome.elapsed));
        writeln!(out, "slowest:")?;
        for outcome in outcomes.into_iter().take(extras.slowest) {
            writeln!(
                out,
                "{:>9.3}s  {}",
                outcome.elapsed.as_secs_f64(),
                title(outcome)
            )?;
        }
    }
    let style = style(if report.passed() {
        Status::Passed
    } else {
        Status::Failed
    });
    writeln!(out, "{style}{}{style:#}", summary(report))
}

fn write_heading(out: &mut impl Write, outcome: &Outcome) -> io::Result<()> {
    let style = style(outcome.status);
    write!(out, "{style}{}{style:#} {}", outcome.status, title(outcome))?;
    match (&outcome.skip, &outcome.count) {
        (Some(reason), _) => writeln!(out, " ({})", printable(reason)),
        (None, Some(count)) if outcome.status == Status::Passed => {
            writeln!(out, " (count {count})")
        }
        _ => writeln!(out),
    }
}

fn title(outcome: &Outcome) -> String {
    printable(&format!("{}: {}", outcome.path().display(), outcome.name)).into_owned()
}

fn style(status: Status) -> Style {
    let colour = match status {
        Status::Passed => AnsiColor::Green,
        Status::Failed | Status::Invalid => AnsiColor::Red,
        Status::Undecided | Status::Skipped => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}

/// `3 puzzles: 2 passed, 1 failed; 1 warning`
pub(super) fn summary(report: &Report) -> String {
    let tallies = Status::ALL.map(|status| (report.tally(status), status));
    let shown = tallies
        .iter()
        .filter(|&&(tally, status)| tally > 0 || status == Status::Passed);
    let shown: Vec<_> = shown
        .map(|(tally, status)| format!("{tally} {status}"))
        .collect();
    let mut summary = format!(
        "{}: {}",
        counted(report.outcomes.len(), "puzzle"),
        shown.join(", ")
    );

    let errors = report
        .diagnostics
        .iter()
        .filter(|diagnostic| diagnostic.is_error())
        .count();
    if errors > 0 {
        summary += &format!("; {} outside any puzzle", counted(errors, "error"));
    }
    let warnings = report
        .all_diagnostics()
        .filter(|diagnostic| !diagnostic.is_error())
        .count();
    if warnings > 0 {
        let strictly = if report.is_strict() {
            ", which --strict does not allow"
        } else {
            ""
        };
        summary += &format!("; {}{strictly}", counted(warnings, "warning"));
    }
    summary
}
