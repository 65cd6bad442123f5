//! The text of a snapshot. docs/snapshots.md describes it.

use std::fs;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde_json::{Deserializer, Value};

use super::facts;
use crate::diagnostic::{Code, Diagnostic, Encoding, Source, printable_json};

const OPENING: &str = "chesspuz snapshot 1, written by ";
const RELEASE: &str = env!("CARGO_PKG_VERSION");

/// One puzzle. Its `reading` and its `facts` are lines of `key: value`.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Record {
    /// From the snapshot's folder, with `/` between its parts.
    pub(super) path: String,
    pub(super) name: String,
    pub(super) reading: String,
    pub(super) facts: String,
}

pub(super) struct Snapshot {
    pub(super) source: Arc<Source>,
    pub(super) is_of_an_earlier_release: bool,
    /// Each with the bytes of its heading.
    pub(super) records: Vec<(Record, Range<usize>)>,
}

/// Only a heading starts in the first column, so git names it above each hunk of a diff.
#[cfg(feature = "cli")]
pub(super) fn text(mut records: Vec<Record>) -> String {
    records.sort_unstable();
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
    let source = |text| Source::new(path, text, Encoding::Utf8);
    let fault = |place, why: &str| {
        let message = format!("the snapshot cannot be read: {why}");
        Box::new(Diagnostic::error(Code::BadSnapshot, place, message))
    };
    let text = match path.is_file() {
        true => fs::read_to_string(path).map_err(|error| error.to_string()),
        false => Err("it is not a file".to_owned()),
    };
    let text = text.map_err(|why| fault(source(String::new()).whole(), &why))?;
    let source = source(text);
    let lines = source
        .lines()
        .map(|line| (source.text()[line.clone()].trim(), line));
    let mut lines = lines.filter(|(text, _)| !text.is_empty());
    let first = lines
        .next()
        .map_or("", |(text, _)| text.trim_start_matches('\u{feff}'));
    let Some(release) = first.strip_prefix(OPENING) else {
        let why = format!(
            "it does not start with `{}`, and may be of a later release",
            &OPENING[..19]
        );
        return Err(fault(source.whole(), &why));
    };
    let mut records: Vec<(Record, _)> = Vec::new();
    for (text, line) in lines {
        let key = text.split_once(": ").map(|(key, _)| key);
        match (heading(text), key, records.last_mut()) {
            (Some(record), ..) => records.push((record, line)),
            (_, Some(key), Some((record, _))) => match facts::KEYS.contains(&key) {
                true => record.facts.extend([text, "\n"]),
                false => record.reading.extend([text, "\n"]),
            },
            _ => {
                return Err(fault(
                    source.at(line),
                    "this is neither a heading nor a fact",
                ));
            }
        }
    }
    let numbers = |release: &str| Vec::from_iter(release.split('.').map(|n| n.parse::<u32>().ok()));
    Ok(Snapshot {
        is_of_an_earlier_release: numbers(release) < numbers(RELEASE),
        source: Arc::clone(&source),
        records,
    })
}

fn heading(line: &str) -> Option<Record> {
    let mut strings = Deserializer::from_str(line.strip_prefix("puzzle ")?).into_iter();
    Some(Record {
        path: strings.next()?.ok()?,
        name: strings.next()?.ok()?,
        ..Record::default()
    })
}
