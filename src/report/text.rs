//! The report for people.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::time::Duration;

use anstyle::{AnsiColor, Style};

use super::{Extras, Spool, Writer, styled};
use crate::check::{Outcome, Status, Totals};
use crate::diagnostic::{Diagnostic, printable};
use crate::solve::schedule;

pub(super) struct Text {
    extras: Extras,
    jobs: NonZeroUsize,
    findings: Spool,
    /// The slowest so far with their titles, in order.
    slowest: Vec<(Duration, String)>,
}

impl Text {
    pub(super) fn new(extras: Extras, jobs: NonZeroUsize) -> Self {
        Self {
            extras,
            jobs,
            findings: Spool::default(),
            slowest: Vec::new(),
        }
    }
}

impl Writer for Text {
    fn add_outside(&mut self, diagnostic: &Diagnostic) {
        self.findings.push(styled(diagnostic) + "\n\n");
    }

    fn add(&mut self, outcomes: &[Outcome]) {
        let is_shown = |outcome: &&Outcome| {
            outcome.status != Status::Passed
                || !outcome.diagnostics.is_empty()
                || self.extras.passes
        };
        let shown = Vec::from_iter(outcomes.iter().filter(is_shown));
        // Drawing a snippet can take as long as checking its puzzle.
        let texts = schedule::each(&shown, self.jobs, |outcome| {
            let snippets = outcome
                .diagnostics
                .iter()
                .map(|found| styled(found) + "\n\n");
            snippets.fold(heading(outcome, self.extras), |text, snippet| {
                text + &snippet
            })
        });
        texts.into_iter().for_each(|text| self.findings.push(text));
        for outcome in outcomes {
            let rank = (self.slowest).partition_point(|&(time, _)| time >= outcome.elapsed);
            if rank < self.extras.slowest {
                self.slowest.insert(rank, (outcome.elapsed, title(outcome)));
                self.slowest.truncate(self.extras.slowest);
            }
        }
    }

    fn write(&self, out: &mut dyn Write, totals: &Totals) -> io::Result<()> {
        self.findings.copy_to(out)?;
        if self.extras.slowest > 0 {
            writeln!(out, "slowest:")?;
        }
        for (time, title) in &self.slowest {
            writeln!(out, "{:>9.3}s  {title}", time.as_secs_f64())?;
        }
        let style = style(match totals.passed() {
            true => Status::Passed,
            false => Status::Failed,
        });
        writeln!(out, "{style}{totals}{style:#}")
    }
}

fn heading(outcome: &Outcome, extras: Extras) -> String {
    let (status, style) = (outcome.status, style(outcome.status));
    let mut remark = match (&outcome.skip, &outcome.count) {
        (Some(reason), _) => format!(" ({})", printable(reason)),
        (None, Some(count)) if status == Status::Passed => format!(" (count {count})"),
        _ => String::new(),
    };
    if let Some(reading) = outcome.reading.as_ref().filter(|_| extras.passes) {
        remark += &format!(", read as {}", printable(reading));
    }
    format!("{style}{status}{style:#} {}{remark}\n", title(outcome))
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
