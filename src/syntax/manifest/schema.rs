//! The JSON Schema of a manifest, for editors and validators.

use serde_json::{Value, json};

use super::VERSION;
use super::folder::{MAPPED, MAX_IGNORED};
use crate::chess::{MAX_SIDE, Surface};
use crate::puzzle::{Kind, MAX_MEN, MAX_RULES};
use crate::syntax::key::Key;

/// The JSON Schema of a manifest. It fits a `chesspuz.toml` too.
pub(crate) fn schema() -> Value {
    let definition = |&key: &Key| (key.name(), described(key.meaning(), values_of(key)));
    let reference = |key: &Key| {
        let name = key.name();
        (
            name.to_owned(),
            json!({ "$ref": format!("#/definitions/{name}") }),
        )
    };
    let table = |description: &str, wanted: fn(Key) -> bool| {
        json!({
            "description": description,
            "type": "object",
            "properties": Value::from_iter(Key::ALL.iter().filter(|&&key| wanted(key)).map(reference)),
            "patternProperties": { "^x-": { "description": Key::Extension.meaning() } },
            "additionalProperties": false,
        })
    };
    let puzzle = table("One puzzle, and what is claimed of it.", |_| true);
    let whole = "Chess placement puzzles: many under `[[puzzle]]`, or one at the top level.";
    let mut schema = table(whole, |_| true);
    let top = &mut schema["properties"];
    top["version"] = json!({ "description": "The version of the format.", "const": VERSION });
    for (key, verb) in [("include", "also takes"), ("exclude", "leaves out")] {
        let description = format!(
            "In a chesspuz.toml: globs, from its folder, for the files that a walk {verb}."
        );
        top[key] = json!({ "description": description, "type": ["array", "string"], "items": { "type": "string" } });
    }
    top["fields"] = fields();
    top["defaults"] = table("Fills in each puzzle of this file.", Key::may_be_a_default);
    top["puzzle"] =
        json!({ "anyOf": [{ "type": "array", "items": puzzle, "minItems": 1 }, puzzle] });
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "chesspuz manifest".into();
    schema["definitions"] = Key::ALL.iter().map(definition).collect();
    schema
}

fn described(description: &str, mut schema: Value) -> Value {
    schema["description"] = description.into();
    schema
}

fn fields() -> Value {
    let name = json!({ "type": "string", "minLength": 1 });
    let mut keys = Value::from_iter(MAPPED.map(|(key, _, holds)| {
        let description = format!("The name of the field that holds {holds}.");
        (key, described(&description, name.clone()))
    }));
    let ignored = json!({ "type": ["array", "string"], "items": name, "maxItems": MAX_IGNORED });
    keys["ignore"] = described("Fields that mean nothing to the puzzle.", ignored);
    let table = json!({ "type": "object", "properties": keys, "additionalProperties": false });
    let description =
        "In a chesspuz.toml: where a site keeps each thing in its JSON or source files.";
    described(description, table)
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
