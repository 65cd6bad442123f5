//! The findings of `check` on a buffer, in the protocol's terms.

use std::collections::HashSet;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use super::position::range_of;
use super::{Document, uri};
use crate::diagnostic::{Code, Diagnostic, Place, Span, printable_except};
use crate::solve::platform::spawn;

/// If the searches take longer than this, the reader's findings go ahead of theirs.
const PATIENCE: Duration = Duration::from_millis(250);
/// More would only slow the editor down. The gravest are kept.
pub(super) const MOST_SHOWN: usize = 1000;

/// As the protocol numbers them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gravity {
    Error = 1,
    Warning,
    Information,
}

impl Gravity {
    fn of(diagnostic: &Diagnostic) -> Self {
        match diagnostic.code {
            Code::TimeLimit => Self::Information,
            _ if diagnostic.is_error() => Self::Error,
            _ => Self::Warning,
        }
    }
}

/// Calls `publish` with all that is known so far: once, or twice if the searches are slow.
pub(super) fn find(document: &Document, publish: impl Fn(Vec<Value>) + Sync) {
    let reading = document.reading();
    if document.is_retired() {
        return;
    }
    let own = Vec::from_iter(&reading.items);
    let checked = thread::scope(|scope| {
        let (_searching, done) = mpsc::channel::<()>();
        let (publish, own) = (&publish, &own);
        spawn(
            scope,
            Box::new(move || {
                if done.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
                    let mut read = Shown::new(document);
                    (own.iter()).for_each(|item| read.add(item.place(), item.diagnostics()));
                    publish(read.converted());
                }
            }),
        );
        let mut checked = Shown::new(document);
        let outcomes = document.checker.check(&reading.corpus, own);
        for outcome in outcomes.take_while(|_| !document.is_retired()) {
            checked.add(outcome.item.place(), &outcome.diagnostics);
        }
        checked
    });
    publish(checked.converted());
}

/// The gravest findings so far, each with the place of its puzzle in the buffer.
struct Shown<'a> {
    document: &'a Document,
    found: Vec<(Diagnostic, Place)>,
    /// A fault of the defaults, or of a board that several puzzles name, is found once for each puzzle.
    seen: HashSet<(Option<Span>, String)>,
}

impl<'a> Shown<'a> {
    fn new(document: &'a Document) -> Self {
        let mut shown = Self {
            document,
            found: Vec::new(),
            seen: HashSet::new(),
        };
        shown.add(
            &document.source.whole(),
            &document.reading().corpus.diagnostics,
        );
        shown
    }

    fn add(&mut self, puzzle: &Place, diagnostics: &[Diagnostic]) {
        for diagnostic in diagnostics {
            let puzzle = match self.document.holds(puzzle) {
                true => puzzle.clone(),
                false => self.document.source.whole(),
            };
            let gravity = Gravity::of(diagnostic);
            let rank = (self.found).partition_point(|(other, _)| Gravity::of(other) <= gravity);
            let span = shown_at(self.document, diagnostic, &puzzle).span;
            if rank < MOST_SHOWN && self.seen.insert((span, diagnostic.message.clone())) {
                self.found.insert(rank, (diagnostic.clone(), puzzle));
                self.found.truncate(MOST_SHOWN);
            }
        }
    }

    fn converted(&self) -> Vec<Value> {
        let found = self.found.iter();
        (found.map(|(diagnostic, puzzle)| convert(self.document, diagnostic, puzzle))).collect()
    }
}

fn shown_at<'a>(document: &Document, diagnostic: &'a Diagnostic, puzzle: &'a Place) -> &'a Place {
    if document.holds(&diagnostic.place) {
        &diagnostic.place
    } else {
        puzzle
    }
}

/// A fault in another file is shown on `puzzle`, with a link to where it is.
pub(super) fn convert(document: &Document, diagnostic: &Diagnostic, puzzle: &Place) -> Value {
    let is_here = document.holds(&diagnostic.place);
    let elsewhere = (!is_here).then(|| (diagnostic.place.clone(), diagnostic.message.clone()));
    let related = elsewhere
        .iter()
        .chain(&diagnostic.also)
        .filter_map(|(place, label)| {
            let uri = match document.holds(place) {
                true => document.uri.clone(),
                false => uri::from_path(place.path())?,
            };
            Some(json!({"location": {"uri": uri, "range": range_of(place)}, "message": label}))
        });
    let message = match diagnostic.code {
        Code::TimeLimit => {
            "not decided in the time that the editor allows; `chesspuz check` allows more".into()
        }
        _ => diagnostic.in_words(),
    };
    json!({
        "range": range_of(shown_at(document, diagnostic, puzzle)),
        "severity": Gravity::of(diagnostic) as u8,
        "code": diagnostic.code.name(),
        "source": "chesspuz",
        "message": printable_except(&message, &['\n']),
        "relatedInformation": Vec::from_iter(related),
    })
}
