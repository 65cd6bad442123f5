//! The findings of `check` on a buffer, in the protocol's terms.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString};

use super::position::range_of;
use super::{Document, uri};
use crate::check::Selection;
use crate::diagnostic::{Code, Diagnostic, Place, printable_except};
use crate::solve::schedule::spawn;

/// If the searches take longer than this, the reader's findings go ahead of theirs.
const PATIENCE: Duration = Duration::from_millis(250);
/// More would only slow the editor down.
const MOST_SHOWN: usize = 1000;

/// Calls `publish` with all that is known so far: once, or twice if the searches are slow.
pub(super) fn find(document: &Document, publish: impl Fn(Vec<lsp_types::Diagnostic>) + Sync) {
    let corpus = document.corpus();
    let report = thread::scope(|scope| {
        let (_searching, done) = mpsc::channel::<()>();
        let publish = &publish;
        spawn(scope, move || {
            if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                let read = corpus
                    .items
                    .iter()
                    .map(|item| (item.place(), item.diagnostics()));
                publish(convert_all(document, read));
            }
        });
        document.checker.check(corpus, &Selection::ALL)
    });
    let checked = report
        .outcomes
        .iter()
        .map(|outcome| (&outcome.place, &outcome.diagnostics[..]));
    publish(convert_all(document, checked));
}

fn convert_all<'a>(
    document: &'a Document,
    puzzles: impl Iterator<Item = (&'a Place, &'a [Diagnostic])>,
) -> Vec<lsp_types::Diagnostic> {
    let top = document.source.whole();
    let outer = document
        .corpus()
        .diagnostics
        .iter()
        .map(|diagnostic| convert(document, diagnostic, &top));
    let inner = puzzles.flat_map(|(place, diagnostics)| {
        diagnostics
            .iter()
            .map(|diagnostic| convert(document, diagnostic, place))
    });
    outer.chain(inner).take(MOST_SHOWN).collect()
}

/// A fault in another file is shown on `puzzle`, with a link to where it is.
pub(super) fn convert(
    document: &Document,
    diagnostic: &Diagnostic,
    puzzle: &Place,
) -> lsp_types::Diagnostic {
    let is_here = document.holds(&diagnostic.place);
    let elsewhere = (!is_here).then(|| (diagnostic.place.clone(), diagnostic.message.clone()));
    let related = elsewhere
        .iter()
        .chain(&diagnostic.also)
        .filter_map(|(place, label)| {
            let uri = if document.holds(place) {
                document.uri.clone()
            } else {
                uri::from_path(place.path())?
            };
            Some(DiagnosticRelatedInformation {
                location: Location::new(uri, range_of(place)),
                message: label.clone(),
            })
        });
    let (severity, message) = match diagnostic.code {
        Code::TimeLimit => {
            let message =
                "not decided in the time that the editor allows; `chesspuz check` allows more";
            (DiagnosticSeverity::INFORMATION, message.to_owned())
        }
        _ if diagnostic.is_error() => (DiagnosticSeverity::ERROR, diagnostic.in_words()),
        _ => (DiagnosticSeverity::WARNING, diagnostic.in_words()),
    };
    lsp_types::Diagnostic {
        range: range_of(if is_here { &diagnostic.place } else { puzzle }),
        severity: Some(severity),
        code: Some(NumberOrString::String(diagnostic.code.name().into())),
        source: Some("chesspuz".into()),
        message: printable_except(&message, &['\n']).into_owned(),
        related_information: Some(related.collect()),
        ..Default::default()
    }
}
