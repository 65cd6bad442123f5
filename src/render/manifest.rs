//! Puzzles as the tables of one manifest, with the keys that `show --format json` gives them.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use crate::diagnostic::printable_json;

/// Names are cut at 1,000 bytes when they are read, and this leaves room for a number.
const LONGEST_NUMBERED_NAME: usize = 980;

#[derive(Default)]
pub(crate) struct Manifest {
    /// A manifest's names must differ, and those of a corpus need not.
    names: FxHashSet<String>,
    repeats: FxHashMap<String, usize>,
}

impl Manifest {
    pub(crate) const HEAD: &str = "version = 1\n";

    /// The `[[puzzle]]` table for an object as [`json`](super::json) gives it.
    pub(crate) fn table(&mut self, puzzle: &Value) -> String {
        let mut text = String::from("\n[[puzzle]]\n");
        let rows = puzzle["rows"].as_array().map_or(&[][..], Vec::as_slice);
        // In Chess Light, `size` alone makes every square a target.
        let mut squares = rows.iter().flat_map(Value::as_array).flatten();
        let is_blank = puzzle["kind"] == "nonattacking" && squares.all(|square| square == ".");
        for (key, value) in puzzle.as_object().into_iter().flatten() {
            let (key, value) = match key.as_str() {
                // The FEN may show the men of an example, which the rows do not.
                "version" | "height" | "size" | "fen" => continue,
                "pieces" if puzzle["kind"] == "regions" => continue,
                "rows" if is_blank => continue,
                "rows" => {
                    let lines = rows.iter().map(|row| format!("  {},\n", toml(row)));
                    ("board", format!("[\n{}]", String::from_iter(lines)))
                }
                "name" => {
                    let name = self.unique(value.as_str().unwrap_or_default());
                    ("name", toml(&name.into()))
                }
                // Only `queens = 0` has no squares.
                "width" if *value == 0 => continue,
                "width" if is_blank || puzzle.get("size").is_some() => {
                    ("size", format!("\"{value}x{}\"", puzzle["height"]))
                }
                "width" => continue,
                key @ ("count" | "fundamental") => match value.as_str().map(str::parse::<i64>) {
                    Some(Ok(number)) => (key, number.to_string()),
                    _ => (key, toml(value)),
                },
                // A manifest has no such keys, so they become its own, unless the author has those.
                "path" | "grade" | "score" => {
                    let own = format!("x-{key}");
                    if !value.is_null() && puzzle.get(&own).is_none() {
                        text += &format!("{own} = {}\n", toml(value));
                    }
                    continue;
                }
                key => (key, toml(value)),
            };
            text += &format!("{} = {value}\n", toml_key(key));
        }
        text
    }

    /// `name`, or `name (2)` and so on where that is taken.
    fn unique(&mut self, name: &str) -> String {
        let mut unique = name.to_owned();
        while !self.names.insert(unique.clone()) {
            let stem = &name[..name.floor_char_boundary(LONGEST_NUMBERED_NAME)];
            let number = self.repeats.entry(stem.into()).or_insert(1);
            *number += 1;
            unique = format!("{stem} ({number})");
        }
        unique
    }
}

/// TOML reads a string as JSON writes it, in which every control can be escaped.
fn toml(value: &Value) -> String {
    match value {
        Value::Array(items) => format!("[{}]", items.iter().map(toml).join(", ")),
        Value::Object(fields) => {
            let field = |(key, value): (&String, _)| format!("{} = {}", toml_key(key), toml(value));
            format!("{{ {} }}", fields.iter().map(field).join(", "))
        }
        // TOML has no null, and no integer past 63 bits.
        _ if value.is_null() || (value.is_u64() && !value.is_i64()) => format!("\"{value}\""),
        _ => printable_json(&value.to_string()).into_owned(),
    }
}

fn toml_key(key: &str) -> String {
    let is_bare = |sign: char| sign.is_ascii_alphanumeric() || matches!(sign, '-' | '_');
    match !key.is_empty() && key.chars().all(is_bare) {
        true => key.to_owned(),
        false => toml(&key.into()),
    }
}
