//! The report for people.

use std::cmp::Reverse;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::Extras;
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{Diagnostic, printable};
use crate::render;

pub(super) fn write(report: &Report, extras: Extras, out: &mut dyn Write) -> io::Result<()> {
    let snippets = |all: &[Diagnostic]| String::from_iter(all.iter().map(Diagnostic::styled));
    write!(out, "{}", snippets(report.diagnostics()))?;
    for one in report.outcomes() {
        if one.status != Status::Passed || !one.diagnostics.is_empty() || extras.verbose {
            write!(
                out,
                "{}{}",
                heading(one, extras),
                snippets(&one.diagnostics)
            )?;
        }
    }
    if extras.slowest > 0 {
        writeln!(out, "slowest:")?;
        let mut outcomes = Vec::from_iter(report.outcomes());
        outcomes.sort_by_key(|outcome| Reverse(outcome.elapsed));
        for outcome in outcomes.into_iter().take(extras.slowest) {
            let seconds = outcome.elapsed.as_secs_f64();
            writeln!(out, "{seconds:>9.3}s  {}", outcome.title())?;
        }
    }
    let style = style(match report.passed() {
        true => Status::Passed,
        false => Status::Failed,
    });
    writeln!(out, "{style}{}{style:#}", report.totals())
}

fn heading(outcome: &Outcome, extras: Extras) -> String {
    let (status, style) = (outcome.status, style(outcome.status));
    let mut remark = match (outcome.skip(), &outcome.count) {
        (Some(reason), _) => format!(" ({})", printable(reason)),
        (None, Some(count)) if status == Status::Passed => format!(" (count {count})"),
        _ => String::new(),
    };
    if let Some(entry) = outcome.item.entry().filter(|_| extras.verbose) {
        remark += &format!(", read as {}", printable(&render::task(&entry.puzzle)));
    }
    format!("{style}{status}{style:#} {}{remark}\n", outcome.title())
}

fn style(status: Status) -> Style {
    let colour = match status {
        Status::Passed => AnsiColor::Green,
        Status::Failed | Status::Invalid => AnsiColor::Red,
        Status::Undecided | Status::Skipped => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}
