//! The findings of `check` on a buffer, in the protocol's terms.

use std::collections::HashSet;
use std::sync::Once;
use std::time::Duration;

use serde_json::{Value, json};

use super::position::range;
use super::{Document, transport, uri};
use crate::check::Outcome;
use crate::diagnostic::{Code, Diagnostic, Place, printable_except, surviving_panics};
use crate::threads::meanwhile;

/// If the searches take longer than this, the reader's findings go ahead of theirs.
const PATIENCE: Duration = Duration::from_millis(250);
/// More would only slow the editor down. The gravest are kept.
pub(super) const MOST_SHOWN: usize = 1000;

/// As the protocol numbers an error, a warning and a piece of information.
fn severity(diagnostic: &Diagnostic) -> u8 {
    match diagnostic.code {
        Code::TimeLimit => 3,
        _ if diagnostic.is_error() => 1,
        _ => 2,
    }
}

/// Publishes all that is known so far: once, or twice if the searches are slow.
pub(super) fn publish(document: &Document) {
    let (reading, whole) = (document.reading(), document.source.whole());
    let send = |found: Vec<Value>| {
        let params =
            json!({"uri": document.uri, "version": document.version, "diagnostics": found});
        transport::publish(params, || !document.is_retired());
    };
    let (own, once) = (Vec::from_iter(&reading.items), Once::new());
    let read = || send(gravest(document, reading.items.iter().map(Outcome::of)));
    let check = || gravest(document, document.checker.check(&reading.corpus, &own));
    let check = || surviving_panics(&whole, "file", check);
    let checked = meanwhile(PATIENCE, || once.call_once(read), check);
    send(checked.unwrap_or_else(|crash| vec![convert(document, &crash, &whole)]));
}

/// The findings to show.
fn gravest(document: &Document, outcomes: impl Iterator<Item = Outcome>) -> Vec<Value> {
    let outcomes = Vec::from_iter(outcomes.take_while(|_| !document.is_retired()));
    let whole = document.source.whole();
    let mut all = Vec::new();
    for outcome in &outcomes {
        for found in &outcome.diagnostics {
            let places = [&found.place, outcome.item.place()];
            let shown_at = places.into_iter().find(|place| document.holds(place));
            all.push((found, shown_at.unwrap_or(&whole)));
        }
    }
    all.sort_by_key(|(found, _)| severity(found));
    // A fault of the defaults, or of a board that several puzzles name, is found once for each puzzle.
    let mut seen = HashSet::new();
    all.retain(|(found, place)| seen.insert((place.span, &found.message)));
    let shown = all.iter().take(MOST_SHOWN);
    Vec::from_iter(shown.map(|(found, place)| convert(document, found, place)))
}

/// `diagnostic` as it is `shown_at` a place of the buffer. A fault in another file has a link to that.
pub(super) fn convert(document: &Document, diagnostic: &Diagnostic, shown_at: &Place) -> Value {
    let is_here = document.holds(&diagnostic.place);
    let elsewhere = (!is_here).then(|| (diagnostic.place.clone(), diagnostic.message.clone()));
    let link = |(place, label): &(Place, String)| {
        let uri = match document.holds(place) {
            true => document.uri.clone(),
            false => uri::from_path(place.path())?,
        };
        Some(json!({"location": {"uri": uri, "range": range(place)}, "message": label}))
    };
    let related = elsewhere.iter().chain(&diagnostic.also).filter_map(link);
    let message = match diagnostic.code {
        Code::TimeLimit => {
            "not decided in the time that the editor allows; `chesspuz check` allows more".into()
        }
        _ => diagnostic.in_words(),
    };
    json!({
        "range": range(shown_at),
        "severity": severity(diagnostic),
        "code": diagnostic.code(),
        "source": "chesspuz",
        "message": printable_except(&message, &['\n']),
        "relatedInformation": Vec::from_iter(related),
    })
}
