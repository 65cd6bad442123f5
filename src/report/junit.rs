//! The report for test dashboards: a suite for each file, and a case for each puzzle.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Extras, plain};
use crate::check::{Outcome, Report, Status};
use crate::diagnostic::{Diagnostic, Place, printable};

pub(super) fn write(out: &mut impl Write, report: &Report, extras: Extras) -> io::Result<()> {
    let mut document = quick_junit::Report::new("chesspuz");
    for diagnostic in &report.diagnostics {
        let status = if report.fails_on(diagnostic) {
            Status::Invalid
        } else {
            Status::Passed
        };
        let mut suite = TestSuite::new(path(&diagnostic.place));
        let diagnostics = std::slice::from_ref(diagnostic);
        suite.add_test_case(case(
            diagnostic.code.name(),
            &diagnostic.place,
            status,
            diagnostics,
        ));
        document.add_test_suite(suite);
    }
    for outcomes in report
        .outcomes
        .chunk_by(|one, next| one.path() == next.path())
    {
        let mut suite = TestSuite::new(path(&outcomes[0].place));
        suite.add_test_cases(outcomes.iter().map(|outcome| puzzle_case(outcome, extras)));
        document.add_test_suite(suite);
    }
    // Through a string, so that a closed pipe keeps its own kind of error.
    out.write_all(document.to_string().map_err(io::Error::other)?.as_bytes())
}

fn puzzle_case(outcome: &Outcome, extras: Extras) -> TestCase {
    let mut case = case(
        &outcome.name,
        &outcome.place,
        outcome.status,
        &outcome.diagnostics,
    );
    if let (Status::Skipped, Some(reason)) = (outcome.status, &outcome.skip) {
        case.status.set_message(printable(reason));
    }
    if extras.timings {
        case.set_time(outcome.elapsed);
    }
    case
}

fn case(name: &str, place: &Place, status: Status, diagnostics: &[Diagnostic]) -> TestCase {
    let verdict = match status {
        Status::Passed => TestCaseStatus::success(),
        Status::Skipped => TestCaseStatus::skipped(),
        Status::Failed => TestCaseStatus::non_success(NonSuccessKind::Failure),
        Status::Invalid | Status::Undecided => TestCaseStatus::non_success(NonSuccessKind::Error),
    };
    let mut case = TestCase::new(printable(name), verdict);
    case.set_classname(path(place));
    if let Some(worst) = diagnostics
        .iter()
        .min_by_key(|diagnostic| diagnostic.severity)
    {
        let text = diagnostics
            .iter()
            .map(plain)
            .collect::<Vec<_>>()
            .join("\n\n");
        if status.is_ok() {
            case.set_system_out(text);
        } else {
            case.status
                .set_message(printable(&worst.message))
                .set_type(worst.code.name())
                .set_description(text);
        }
    }
    case
}

fn path(place: &Place) -> String {
    printable(&place.path().to_string_lossy()).into_owned()
}
