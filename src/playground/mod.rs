//! What the page in `web/` asks of the library, as JSON. `web/src/protocol.ts` is the other side.
//!
//! Every request holds the whole text, so the page may end a worker and start another at any time.

mod document;
mod edit;
mod findings;
mod hint;
mod judge;
mod picture;
mod search;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::check::fingerprint;
use crate::render::{self, Scene};
use crate::syntax::{Claims, Entry};
use document::{Document, Origin};

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    text: String,
    #[serde(flatten)]
    origin: Origin,
    #[serde(flatten)]
    call: Call,
}

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Call {
    Read,
    Edit {
        change: edit::Change,
    },
    Svg,
    BoardFile,
    Identify,
    Challenge,
    Judge {
        position: judge::Position,
        placed: Option<usize>,
    },
    Check,
    Count,
    Solutions {
        wanted: usize,
    },
    Grade,
    Hint {
        position: judge::Position,
    },
    Generate {
        order: search::Order,
    },
}

/// Why a request has no answer, in words for the page's user.
type Refusal = String;

const MEND_FIRST: &str = "Mend the errors in the text first.";

/// Answers one request with `{"ok": ...}` or `{"error": "..."}`.
pub fn answer(request: &[u8]) -> String {
    let request = serde_json::from_slice(request)
        .map_err(|error| format!("The page and the library do not match: {error}"));
    match request.and_then(|Request { text, origin, call }| dispatch(call, &origin.read(&text))) {
        Ok(value) => json!({ "ok": value }),
        Err(refusal) => json!({ "error": refusal }),
    }
    .to_string()
}

fn dispatch(call: Call, document: &Document) -> Result<Value, Refusal> {
    // A doubtful puzzle is shown and edited, but nothing is said of its solutions.
    let entry = || {
        let item = document.item().ok_or("The text has no such puzzle.")?;
        let fault = item.diagnostics().iter().find(|found| found.is_error());
        let why = fault.map_or("", |fault| &fault.message);
        item.entry()
            .ok_or_else(|| format!("This is no puzzle yet: {why}."))
    };
    Ok(match call {
        Call::Read => reading(document),
        Call::Edit { change } => edit::edit(document, change)?.into(),
        Call::Svg => {
            let entry = document.entry().ok_or(MEND_FIRST)?;
            Scene::new(&entry.puzzle, &[]).svg(&entry.name).into()
        }
        Call::BoardFile => render::board_file_like(entry()?, &entry()?.puzzle).into(),
        Call::Identify => {
            let of_line = |line| Some(identity(&*document.with_text(line).entry()?));
            document.text().lines().map(of_line).collect()
        }
        Call::Challenge => challenge(entry()?),
        Call::Judge { position, placed } => judge::judge(&entry()?.puzzle, &position, placed),
        Call::Check => findings::of(document, &search::check(document, entry()?)).into(),
        Call::Count => json!(search::count(entry()?)),
        Call::Solutions { wanted } => json!(search::solutions(entry()?, wanted)),
        Call::Grade => json!(search::grade(entry()?)),
        Call::Hint { position } => json!(hint::hint(entry()?, &position)),
        Call::Generate { order } => search::generate(&order)?.into(),
    })
}

fn reading(document: &Document) -> Value {
    let sketch = document.sketch().map(|sketch| {
        let form = document.is_board_file().then(|| picture::form(&sketch, document.text()));
        let setup = &sketch.setup;
        json!({ "picture": picture::picture(setup), "brushes": picture::brushes(setup), "form": form })
    });
    let puzzle = document.entry().map(|entry| {
        json!({
            "id": identity(&entry),
            "task": task(&entry),
            "isCertain": entry.doubts().next().is_none(),
            "offset": document.offset(entry.place.range().start),
        })
    });
    json!({
        "findings": findings::of(document, &[]),
        "names": Vec::from_iter(document.corpus.items().map(|item| item.name())),
        "extension": document.extension(),
        "sketch": sketch,
        "puzzle": puzzle,
    })
}

fn challenge(entry: &Entry) -> Value {
    let puzzle = &entry.puzzle;
    let rules = (puzzle.rules().iter()).map(|&rule| judge::stated(puzzle, rule));
    let primers = render::rules(puzzle).into_iter();
    let primers = primers.map(|(heading, rule)| format!("{heading}. {rule}"));
    let captions = render::captions(puzzle)
        .into_iter()
        .map(|(_, caption)| caption);
    let army = puzzle.army().squads().into_iter();
    json!({
        "id": identity(entry),
        "name": entry.name,
        "task": task(entry),
        "rules": Vec::from_iter(rules.dedup()),
        "notes": Vec::from_iter(primers.chain(captions)),
        "picture": picture::picture(&puzzle.setup()),
        "army": Vec::from_iter(army.map(|(man, _)| puzzle.roster().man_letter(man))),
    })
}

/// A player places men, and is never asked for a count.
fn task(entry: &Entry) -> String {
    let claims = Claims::default();
    render::question(&Entry {
        claims,
        ..entry.clone()
    })
}

/// Browsers keep games and ticks under this, so it must stay the same from release to release.
fn identity(entry: &Entry) -> String {
    format!(
        "{:016x}",
        fingerprint(render::standard(&entry.puzzle).as_bytes())
    )
}
