//! What the page in `web/` asks of the library, as JSON. `web/src/protocol.ts` is the other side.
//!
//! Every request holds the whole text, so the page may end a worker and start another at any time.

mod findings;
mod hint;
mod judge;
mod paint;
mod search;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::load::{self, Corpus};
use crate::render::{self, Scene};
use crate::syntax::{Entry, Item};

#[derive(Deserialize)]
#[serde(tag = "call", rename_all = "camelCase")]
enum Call {
    Read,
    Paint {
        square: String,
        brush: paint::Brush,
    },
    Svg,
    BoardFile,
    Judge {
        position: judge::Position,
        placed: Option<usize>,
    },
    Check,
    Count,
    Placed,
    Solutions,
    Grade,
    Hint {
        position: judge::Position,
    },
}

/// The text that a request is about, and which of its puzzles.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Document {
    text: String,
    /// The name of the file that the text came from, if any.
    file: String,
    index: usize,
}

/// Why a request has no answer, in words for the page's user.
type Refusal = String;

const MEND_FIRST: &str = "Mend the errors in the text first.";

/// Answers one request with `{"ok": ...}` or `{"error": "..."}`.
pub fn answer(request: &[u8]) -> String {
    let parsed = serde_json::from_slice(request)
        .and_then(|call| Ok((call, serde_json::from_slice(request)?)))
        .map_err(|error| format!("The page and the library do not match: {error}"));
    match parsed.and_then(|(call, document)| dispatch(call, &document)) {
        Ok(value) => json!({ "ok": value }),
        Err(refusal) => json!({ "error": refusal }),
    }
    .to_string()
}

fn dispatch(call: Call, document: &Document) -> Result<Value, Refusal> {
    let corpus = document.read(&document.text);
    let entry = document.entry(&corpus);
    // A doubtful puzzle is shown and edited, but nothing is said of its solutions.
    let only_shows = matches!(
        call,
        Call::Read | Call::Paint { .. } | Call::Svg | Call::BoardFile
    );
    let entry = entry.filter(|entry| only_shows || entry.doubts().next().is_none());
    let entry = || (entry.as_deref()).ok_or_else(|| MEND_FIRST.to_owned());
    Ok(match call {
        Call::Read => json!({
            "findings": findings::of(&corpus, &document.text, &[]),
            "names": corpus.items().map(|item| item.name().to_owned()).collect::<Vec<_>>(),
            "view": entry().ok().map(view::View::of),
        }),
        Call::Paint { square, brush } => {
            paint::paint(document, &corpus, entry()?, &square, &brush)?.into()
        }
        Call::Svg => {
            let entry = entry()?;
            Scene::new(&entry.puzzle, &[]).svg(&entry.name).into()
        }
        Call::BoardFile => board_file(document, &corpus, entry()?)?.into(),
        Call::Judge { position, placed } => {
            json!(judge::judge(&entry()?.puzzle, &position, placed))
        }
        Call::Check => {
            let checked = search::check(entry()?);
            json!(findings::of(&corpus, &document.text, &checked))
        }
        Call::Count => json!(search::count(entry()?)),
        Call::Placed => json!(search::placed(entry()?)),
        Call::Solutions => json!(search::solutions(entry()?)),
        Call::Grade => json!(search::grade(entry()?)),
        Call::Hint { position } => json!(hint::hint(entry()?, &position)),
    })
}

/// The text itself if it is a board file, since that keeps its comments and its layout.
fn board_file(document: &Document, corpus: &Corpus, entry: &Entry) -> Result<String, Refusal> {
    let as_saved = load::alone("saved.board", document.text.clone());
    let is_same = |saved: &Item| saved.opened().is_some_and(|one| one.puzzle == entry.puzzle);
    match corpus.length() == 1 && as_saved.length() == 1 && as_saved.items().all(is_same) {
        true => Ok(document.text.clone()),
        false if entry.doubts().next().is_some() => Err(MEND_FIRST.into()),
        false => Ok(render::board_file_like(entry, &entry.puzzle)),
    }
}

impl Document {
    /// `text`, read as this document would be.
    fn read(&self, text: &str) -> Corpus {
        // A name with no extension leaves the choice of a reader to the text.
        let name = match self.file.as_str() {
            "" => "puzzle",
            file => file,
        };
        load::alone(name, text.to_owned())
    }

    fn entry(&self, corpus: &Corpus) -> Option<Arc<Entry>> {
        corpus.items().nth(self.index)?.opened()
    }
}
