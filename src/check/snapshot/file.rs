//! The text of a snapshot. docs/snapshots.md describes it.

use std::fs;
use std::path::Path;

use serde_json::{Deserializer, Value};

use super::facts;
use crate::diagnostic::{Code, Diagnostic, Place, Source, printable_json};

const OPENING: &str = "chesspuz snapshot 1, written by ";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// One puzzle. Its `reading` and its `facts` are lines of `key: value`.
pub(super) struct Record {
    /// From the snapshot's folder, with `/` between its parts.
    pub(super) path: String,
    pub(super) name: String,
    pub(super) reading: String,
    pub(super) facts: String,
    /// That of the puzzle, or of its heading in a snapshot.
    pub(super) place: Place,
}

impl Record {
    pub(super) fn new(path: String, name: String, place: Place) -> Self {
        Self {
            path,
            name,
            reading: String::new(),
            facts: String::new(),
            place,
        }
    }
}

pub(super) struct Snapshot {
    pub(super) is_of_an_earlier_release: bool,
    pub(super) records: Vec<Record>,
}

/// Only a heading starts in the first column, so git names it above each hunk of a diff.
pub(super) fn text(mut records: Vec<Record>) -> String {
    records.sort_by(|one, other| (&one.path, &one.name).cmp(&(&other.path, &other.name)));
    let mut text = format!("{OPENING}{RELEASE}\n");
    for record in records {
        let [path, name] = [record.path, record.name].map(Value::from);
        text += &printable_json(&format!("\npuzzle {path} {name}\n"));
        for line in record.reading.lines().chain(record.facts.lines()) {
            text.extend(["  ", line, "\n"]);
        }
    }
    text
}

pub(super) fn read(path: &Path) -> Result<Snapshot, Box<Diagnostic>> {
    let source = |text| Source::of(path, text);
    let fault = |place, why: &str| {
        let message = format!("the snapshot cannot be read: {why}");
        Box::new(Diagnostic::error(Code::BadSnapshot, place, message))
    };
    let text = match path.is_file() {
        true => fs::read_to_string(path).map_err(|error| error.to_string()),
        false => Err("it is not a file".to_owned()),
    };
    let source = source(text.map_err(|why| fault(source(String::new()).whole(), &why))?);
    let lines = (source.lines()).map(|line| (source.text()[line.clone()].trim(), source.at(line)));
    let mut lines = lines.filter(|(text, _)| !text.is_empty());
    let first = lines.next().map_or("", |(text, _)| text);
    let Some(release) = first.trim_start_matches('\u{feff}').strip_prefix(OPENING) else {
        let version = &OPENING[..19];
        let why = format!("it does not start with `{version}`, and may be of a later release");
        return Err(fault(source.whole(), &why));
    };
    let mut records = Vec::new();
    for (text, place) in lines {
        match (heading(text), text.split_once(": "), records.last_mut()) {
            (Some((path, name)), ..) => records.push(Record::new(path, name, place)),
            (_, Some((key, _)), Some(record)) => match facts::KEYS.contains(&key) {
                true => record.facts.extend([text, "\n"]),
                false => record.reading.extend([text, "\n"]),
            },
            _ => return Err(fault(place, "this is neither a heading nor a fact")),
        }
    }
    let numbers = |release: &str| Vec::from_iter(release.split('.').map(|n| n.parse::<u32>().ok()));
    Ok(Snapshot {
        is_of_an_earlier_release: numbers(release) < numbers(RELEASE),
        records,
    })
}

/// Its path and name.
fn heading(line: &str) -> Option<(String, String)> {
    let mut strings = Deserializer::from_str(line.strip_prefix("puzzle ")?).into_iter();
    Some((strings.next()?.ok()?, strings.next()?.ok()?))
}
