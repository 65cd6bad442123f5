//! The report for test dashboards: a suite for each file, and a case for each puzzle.

use std::io::{self, Write};
use std::time::Duration;

use super::{Extras, Format, repository};
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::Diagnostic;
use crate::load::path_from;
use crate::render::escaped;
use crate::syntax::{Invalid, Item};

/// An outcome, with its time if that is to be shown.
type Case<'a> = (&'a Outcome, Option<Duration>);

pub(super) fn write(
    report: &Report,
    extras: Extras,
    format: Format,
    out: &mut dyn Write,
) -> io::Result<()> {
    let outside = report.diagnostics().iter();
    let outside = Vec::from_iter(outside.map(|one| on_its_own(report, one)));
    let inside = (report.outcomes().iter()).map(|one| (one, extras.timings.then_some(one.elapsed)));
    let cases = Vec::from_iter(outside.iter().map(|one| (one, None)).chain(inside));
    let repository = repository();
    writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
    writeln!(out, "<testsuites{}>", totals("chesspuz", &cases))?;
    for suite in cases.chunk_by(|(one, _), (next, _)| one.path() == next.path()) {
        let path = suite[0].0.path();
        let class = escaped(&path.to_string_lossy());
        let file = format!(" file=\"{}\"", escaped(&path_from(&repository, path)));
        let (totals, skipped) = (totals(&class, suite), number(suite, Status::Skipped));
        writeln!(out, "    <testsuite{totals} skipped=\"{skipped}\"{file}>")?;
        // GitLab links to the `file` of a case, which the junit-10.xsd of Jenkins xUnit forbids.
        let file = if format == Format::Junit { &file } else { "" };
        for &(outcome, time) in suite {
            let (name, seconds) = (escaped(outcome.name()), seconds(time));
            let start = format!("<testcase name=\"{name}\" classname=\"{class}\"{file}{seconds}");
            match &*contents(outcome) {
                "" => writeln!(out, "        {start}/>")?,
                contents => writeln!(out, "        {start}>\n{contents}        </testcase>")?,
            }
        }
        writeln!(out, "    </testsuite>")?;
    }
    writeln!(out, "</testsuites>")
}

/// A diagnostic that belongs to no puzzle is a case of its own, named by its code.
fn on_its_own(report: &Report, diagnostic: &Diagnostic) -> Outcome {
    let invalid = Invalid {
        name: diagnostic.code().into(),
        place: diagnostic.place.clone(),
        kind: None,
        diagnostics: vec![diagnostic.clone()],
    };
    let mut outcome = Outcome::of(&Item::Invalid(invalid.into()));
    if !report.fails_on(diagnostic) {
        outcome.status = Status::Passed;
    }
    outcome
}

fn number(cases: &[Case], status: Status) -> usize {
    cases.iter().filter(|(one, _)| one.status == status).count()
}

fn totals(name: &str, cases: &[Case]) -> String {
    let (tests, failures) = (cases.len(), number(cases, Status::Failed));
    let errors = number(cases, Status::Invalid) + number(cases, Status::Undecided);
    let times = cases.iter().filter_map(|&(_, time)| time);
    let time = seconds(times.reduce(Duration::saturating_add));
    format!(" name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"{time}")
}

fn seconds(time: Option<Duration>) -> String {
    time.map_or_else(String::new, |time| {
        format!(" time=\"{:.3}\"", time.as_secs_f64())
    })
}

/// The lines within a case.
fn contents(outcome: &Outcome) -> String {
    let mut contents = String::new();
    if outcome.status == Status::Skipped {
        let reason = escaped(outcome.skip().unwrap_or_default());
        contents += &format!("            <skipped message=\"{reason}\"/>\n");
    }
    let found = outcome.diagnostics.iter();
    if let Some(worst) = found.clone().min_by_key(|found| found.severity) {
        let (message, code) = (escaped(&worst.message), worst.code());
        let reason = format!(" message=\"{message}\" type=\"{code}\"");
        let (element, reason) = match outcome.status {
            Status::Passed | Status::Skipped => ("system-out", ""),
            Status::Failed => ("failure", &*reason),
            Status::Invalid | Status::Undecided => ("error", &*reason),
        };
        let text = Vec::from_iter(found.map(ToString::to_string)).join("\n\n");
        let text = Vec::from_iter(text.split('\n').map(escaped)).join("\n");
        contents += &format!("            <{element}{reason}>{text}</{element}>\n");
    }
    contents
}
