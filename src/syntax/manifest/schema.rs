//! The JSON Schema of a manifest, for editors and validators.

use serde_json::{Map, Value, json};

use super::VERSION;
use crate::chess::{MAX_SIDE, Surface};
use crate::puzzle::{Kind, MAX_MEN, MAX_RULES};
use crate::syntax::in_place::mapping;
use crate::syntax::key::Key;

/// The JSON Schema of a manifest. It fits a `chesspuz.toml` too.
pub(crate) fn schema() -> Value {
    let mut keys = Map::new();
    for &key in Key::ALL {
        let mut schema = values_of(key);
        schema["description"] = key.meaning().into();
        keys.insert(key.name().into(), schema);
    }
    let references = |wanted: fn(Key) -> bool| -> Map<String, Value> {
        let names = Key::ALL
            .iter()
            .filter(|&&key| wanted(key))
            .map(|key| key.name());
        names
            .map(|name| {
                (
                    name.into(),
                    json!({ "$ref": format!("#/definitions/{name}") }),
                )
            })
            .collect()
    };
    let table = |description: &str, properties: Map<String, Value>| {
        json!({
            "description": description,
            "type": "object",
            "properties": properties,
            "patternProperties": { "^x-": { "description": Key::Extension.meaning() } },
            "additionalProperties": false,
        })
    };
    let puzzle = table(
        "One puzzle, and what is claimed of it.",
        references(|_| true),
    );
    let mut top = references(|_| true);
    top.insert(
        "version".into(),
        json!({ "description": "The version of the format.", "const": VERSION }),
    );
    for (key, verb) in [("include", "also takes"), ("exclude", "leaves out")] {
        let description = format!(
            "In a chesspuz.toml: globs, from its folder, for the files that a walk {verb}."
        );
        let globs = json!({ "description": description, "type": ["array", "string"], "items": { "type": "string" } });
        top.insert(key.into(), globs);
    }
    top.insert("fields".into(), mapping::schema());
    top.insert(
        "defaults".into(),
        table(
            "Fills in each puzzle of this file.",
            references(Key::may_be_a_default),
        ),
    );
    top.insert(
        "puzzle".into(),
        json!({ "anyOf": [{ "type": "array", "items": puzzle, "minItems": 1 }, puzzle] }),
    );
    let mut schema = table(
        "Chess placement puzzles: many under `[[puzzle]]`, or one at the top level.",
        top,
    );
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "chesspuz manifest".into();
    schema["definitions"] = keys.into();
    schema
}

/// A side of a board, from 1 to 128.
const SIDE: &str = "0*([1-9][0-9]?|1[01][0-9]|12[0-8])";

/// The units of time that the `humantime` crate reads.
const TIME_UNIT: &str = "nanos|nsec|ns|usec|us|µs|millis|msec|ms|seconds?|secs?|s|minutes?|mins?|m\
    |hours?|hrs?|h|days?|d|weeks?|wks?|w|months?|M|years?|yrs?|y";

/// A piece list, a legend, a rule, a board or a solution is any text here: only the reader has their grammars.
fn values_of(key: Key) -> Value {
    let text = json!({ "type": "string" });
    let array = |items: &Value| json!({ "type": "array", "items": items });
    let table = |values: &Value| json!({ "type": "object", "additionalProperties": values });
    let integer =
        |least: usize, most: usize| json!({ "type": "integer", "minimum": least, "maximum": most });
    let whole = json!({ "type": "integer", "minimum": 0 });
    let visible = json!({ "type": "string", "pattern": r"\S" });
    match key {
        Key::Kind => one_of(&Kind::ALL.map(Kind::name)),
        Key::Surface => one_of(&Surface::ALL.map(Surface::name)),
        Key::Size => {
            let side = integer(1, MAX_SIDE);
            let pair = json!({ "type": "array", "items": side, "minItems": 2, "maxItems": 2 });
            let written = format!(
                r"{SIDE}([ \t]*[xX×*][ \t]*{SIDE})?|\[[ \t]*{SIDE}[ \t]*,[ \t]*{SIDE}[ \t]*\]"
            );
            json!({ "anyOf": [side, pair, matching(&written)] })
        }
        Key::Queens => integer(0, MAX_SIDE),
        Key::Stars => integer(1, MAX_SIDE),
        Key::Placed => integer(0, MAX_MEN),
        Key::Pieces => json!({ "anyOf": [text, array(&text), table(&integer(0, MAX_MEN))] }),
        Key::Rule => {
            let sentences = json!({ "type": "array", "items": visible, "maxItems": MAX_RULES });
            json!({ "anyOf": [visible, sentences] })
        }
        Key::Legend => json!({ "anyOf": [text, table(&text)] }),
        Key::Board => {
            let row = array(&json!({ "type": ["string", "integer", "boolean"] }));
            json!({ "anyOf": [text, array(&text), array(&row)] })
        }
        Key::Solution => json!({ "anyOf": [text, array(&whole), array(&text)] }),
        Key::Count | Key::Fundamental => {
            json!({ "anyOf": [whole, matching("[0-9]+|[0-9]{1,3}([,_ ][0-9]{3})+")] })
        }
        Key::Unique | Key::Solvable | Key::BlackLights | Key::Independent | Key::Blocking => {
            json!({ "type": "boolean" })
        }
        Key::TimeLimit => {
            let time = matching(&format!(r"([0-9]+(\.[0-9]+)?\s*({TIME_UNIT})\s*)+"));
            json!({ "anyOf": [{ "allOf": [time, { "pattern": "[1-9]" }] }, one_of(&["none"])] })
        }
        Key::Skip => {
            let refusal = format!("^({}|{})$", any_case("false"), any_case("no"));
            json!({ "allOf": [visible, { "not": { "pattern": refusal } }] })
        }
        Key::Name | Key::File | Key::Fen | Key::Url => visible,
        Key::Difficulty => json!({ "type": ["string", "number"] }),
        Key::Author | Key::Source | Key::Question | Key::Hint | Key::Note => text,
        Key::Extension => json!({}),
    }
}

/// Text that is all of `pattern`, but for blanks around it.
fn matching(pattern: &str) -> Value {
    json!({ "type": "string", "pattern": format!(r"^\s*({pattern})\s*$") })
}

/// The reader takes these `words` in any letter case. Editors offer them from the `enum`.
fn one_of(words: &[&str]) -> Value {
    let patterns: Vec<_> = words.iter().map(|word| any_case(word)).collect();
    json!({ "anyOf": [{ "enum": words }, matching(&patterns.join("|"))] })
}

/// A pattern of a schema has no flag for this.
fn any_case(word: &str) -> String {
    let either = |letter: char| format!("[{letter}{}]", letter.to_ascii_uppercase());
    word.chars().map(either).collect()
}
