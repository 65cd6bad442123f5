//! The report for people.

use std::cmp::Reverse;
use std::io::{self, Write};
use std::num::NonZeroUsize;

use anstyle::{AnsiColor, Style};

use super::Extras;
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{Diagnostic, printable};
use crate::render;
use crate::solve::schedule;

/// Enough to be worth starting threads for, and few enough that their text takes little memory.
const DRAWN_AT_ONCE: usize = 256;

pub(super) fn write(
    report: &Report,
    extras: Extras,
    jobs: NonZeroUsize,
    out: &mut dyn Write,
) -> io::Result<()> {
    let snippets = |all: &[Diagnostic]| String::from_iter(all.iter().map(Diagnostic::styled));
    write!(out, "{}", snippets(report.diagnostics()))?;
    let is_shown = |outcome: &&Outcome| {
        outcome.status != Status::Passed || !outcome.diagnostics.is_empty() || extras.verbose
    };
    for outcomes in Vec::from_iter(report.outcomes().iter().filter(is_shown)).chunks(DRAWN_AT_ONCE)
    {
        // Drawing a snippet can take as long as checking its puzzle.
        let drawn = schedule::each(outcomes, jobs, |outcome| snippets(&outcome.diagnostics));
        for (outcome, snippets) in outcomes.iter().zip(drawn) {
            write!(out, "{}{snippets}", heading(outcome, extras))?;
        }
    }
    if extras.slowest > 0 {
        writeln!(out, "slowest:")?;
        let mut outcomes = Vec::from_iter(report.outcomes());
        outcomes.sort_by_key(|outcome| Reverse(outcome.elapsed));
        for outcome in outcomes.into_iter().take(extras.slowest) {
            let seconds = outcome.elapsed.as_secs_f64();
            writeln!(out, "{seconds:>9.3}s  {}", title(outcome))?;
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
    format!("{style}{status}{style:#} {}{remark}\n", title(outcome))
}

fn title(outcome: &Outcome) -> String {
    printable(&format!("{}: {}", outcome.path().display(), outcome.name())).into_owned()
}

fn style(status: Status) -> Style {
    let colour = match status {
        Status::Passed => AnsiColor::Green,
        Status::Failed | Status::Invalid => AnsiColor::Red,
        Status::Undecided | Status::Skipped => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}
