//! The report for test dashboards: a suite for each file, and a case for each puzzle.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::time::Duration;

use super::{Extras, Repository, Spool, Writer, plain};
use crate::check::{Outcome, Status, Strictness, Totals};
use crate::diagnostic::Diagnostic;
use crate::render::escaped;

/// No one document suits every reader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Each case has a `file`, to which GitLab and others link.
    Common,
    /// Valid by the junit-10.xsd of Jenkins xUnit, which has `file` only on a suite.
    Strict,
}

pub(super) struct Junit {
    dialect: Dialect,
    extras: Extras,
    strictness: Strictness,
    repository: Repository,
    all: Tally,
    suites: Vec<Suite>,
    /// Those of all suites, one after another.
    cases: Spool,
}

struct Suite {
    path: PathBuf,
    /// As attributes give them.
    name: String,
    file: String,
    tally: Tally,
    bytes_of_cases: u64,
}

#[derive(Default)]
struct Tally {
    totals: Totals,
    time: Option<Duration>,
}

impl Junit {
    pub(super) fn new(dialect: Dialect, extras: Extras, strictness: Strictness) -> Self {
        Self {
            dialect,
            extras,
            strictness,
            repository: Repository::around_here(),
            all: Tally::default(),
            suites: Vec::new(),
            cases: Spool::default(),
        }
    }

    fn add_case(&mut self, outcome: &Outcome, time: Option<Duration>) {
        let path = outcome.path();
        let last = self.suites.pop_if(|suite| suite.path == path);
        let mut suite = last.unwrap_or_else(|| Suite {
            path: path.into(),
            name: escaped(&path.to_string_lossy()),
            file: format!(" file=\"{}\"", escaped(&self.repository.path_to(path))),
            tally: Tally::default(),
            bytes_of_cases: 0,
        });
        let file = match self.dialect {
            Dialect::Common => &suite.file,
            Dialect::Strict => "",
        };
        let (name, class, seconds) = (escaped(&outcome.name), &suite.name, seconds(time));
        let start = format!("<testcase name=\"{name}\" classname=\"{class}\"{file}{seconds}");
        let case = match contents(outcome) {
            none if none.is_empty() => format!("        {start}/>\n"),
            contents => format!("        {start}>\n{contents}        </testcase>\n"),
        };
        suite.bytes_of_cases += case.len() as u64;
        self.cases.push(case);
        for tally in [&mut suite.tally, &mut self.all] {
            tally.totals.add(outcome);
            tally.time = (tally.time.into_iter().chain(time)).reduce(Duration::saturating_add);
        }
        self.suites.push(suite);
    }
}

impl Writer for Junit {
    fn add_outside(&mut self, diagnostic: &Diagnostic) {
        let outcome = Outcome {
            name: diagnostic.code.name().into(),
            place: diagnostic.place.clone(),
            kind: None,
            reading: None,
            status: match self.strictness.fails_on(diagnostic) {
                true => Status::Invalid,
                false => Status::Passed,
            },
            count: None,
            skip: None,
            diagnostics: vec![diagnostic.clone()],
            elapsed: Duration::ZERO,
        };
        self.add_case(&outcome, None);
    }

    fn add(&mut self, outcomes: &[Outcome]) {
        for outcome in outcomes {
            self.add_case(outcome, self.extras.timings.then_some(outcome.elapsed));
        }
    }

    fn write(&self, out: &mut dyn Write, _: &Totals) -> io::Result<()> {
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>")?;
        writeln!(out, "<testsuites{}>", self.all.attributes("chesspuz"))?;
        let mut cases = self.cases.read()?;
        for suite in &self.suites {
            let (totals, file) = (suite.tally.attributes(&suite.name), &suite.file);
            let skipped = suite.tally.totals.of(Status::Skipped);
            writeln!(out, "    <testsuite{totals} skipped=\"{skipped}\"{file}>")?;
            io::copy(&mut cases.by_ref().take(suite.bytes_of_cases), out)?;
            writeln!(out, "    </testsuite>")?;
        }
        writeln!(out, "</testsuites>")
    }
}

impl Tally {
    fn attributes(&self, name: &str) -> String {
        let of = |status| self.totals.of(status);
        let tests: usize = Status::ALL.map(of).iter().sum();
        let (failures, errors) = (
            of(Status::Failed),
            of(Status::Invalid) + of(Status::Undecided),
        );
        let time = seconds(self.time);
        format!(
            " name=\"{name}\" tests=\"{tests}\" failures=\"{failures}\" errors=\"{errors}\"{time}"
        )
    }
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
        let reason = escaped(outcome.skip.as_deref().unwrap_or_default());
        contents += &format!("            <skipped message=\"{reason}\"/>\n");
    }
    if let Some(worst) = outcome
        .diagnostics
        .iter()
        .min_by_key(|found| found.severity)
    {
        let (message, code) = (escaped(&worst.message), worst.code.name());
        let reason = format!(" message=\"{message}\" type=\"{code}\"");
        let (element, reason) = match outcome.status {
            Status::Passed | Status::Skipped => ("system-out", ""),
            Status::Failed => ("failure", &*reason),
            Status::Invalid | Status::Undecided => ("error", &*reason),
        };
        let texts: Vec<_> = outcome.diagnostics.iter().map(plain).collect();
        let lines: Vec<_> = texts.join("\n\n").split('\n').map(escaped).collect();
        contents += &format!(
            "            <{element}{reason}>{}</{element}>\n",
            lines.join("\n")
        );
    }
    contents
}
