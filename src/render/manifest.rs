//! Puzzles as the tables of one manifest, with the keys that `show --format json` gives them.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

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
                "width" if is_blank || puzzle.get("size").is_some() => {
                    ("size", format!("\"{value}x{}\"", puzzle["height"]))
                }
                "width" => continue,
                key @ ("count" | "fundamental") => match value.as_str().map(str::parse::<i64>) {
                    Some(Ok(number)) => (key, number.to_string()),
                    _ => (key, toml(value)),
                },
                key => (key, toml(value)),
            };
            let is_bare = |sign: char| sign.is_ascii_alphanumeric() || matches!(sign, '-' | '_');
            _ = match key.chars().all(is_bare) {
                true => writeln!(text, "{key} = {value}"),
                false => writeln!(text, "{} = {value}", Value::from(key)),
            };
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

/// A number that TOML has no room for becomes a string.
fn toml(value: &Value) -> String {
    let toml = toml::Value::try_from(value).unwrap_or_else(|_| value.to_string().into());
    toml.to_string()
}
