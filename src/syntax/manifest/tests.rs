//! The schema and the reader, held to each other on values of every type.

use regex_lite::Regex;
use serde_json::Value;

use super::folder::read_defaults;
use super::schema;
use crate::diagnostic::{Encoding, Source};
use crate::syntax::key::Key;

/// Each is tried for every key.
const VALUES: &str = r#"true; 0; 1; 8; 128; 129; 16384; 16385; -1; 1.5; []; {}; [4, 3]; [0, 3]; [4, 129];
    [1, 2, 3]; [true]; ["K", 1]; ["K"]; ["a1"]; { K = 2 }; { K = -1 }; { S = "camel" }; ""; " "; "K"; "a1";
    "S = camel"; "5x1.AABBBACCBBADCCBDDDCEDDEEE"; "true"; "No"; "false"; "not yet"; "light"; "Nonattacking";
    " DOMINATING "; "lights"; "Torus"; "sphere"; "8"; "008"; "0"; "129"; "4x3"; "4 × 3"; "4X3"; "4*3";
    "[4, 3]"; "4x0"; "4x"; "4x3x2"; "3,063,828"; "3 063 828"; "3_063"; "30,63"; "1,"; "-1"; "soon"; "None";
    "10s"; "0s"; "10"; "1.5h"; "1m 30s"; "2 minutes"; "500ms"; "3µs"; "1w"; "1M"; "10S"; "2 fortnights";
    "a1 holds a man"; ["no man attacks a man"]"#;

/// Only the reader has the grammars of these, so the schema takes more than it does.
const WITH_GRAMMARS: [Key; 7] = [
    Key::Rule,
    Key::Pieces,
    Key::Legend,
    Key::Fen,
    Key::Url,
    Key::Board,
    Key::Solution,
];

/// As much of JSON Schema as the schema of a value uses. Any other keyword fails the test.
fn accepts(schema: &Value, value: &Value) -> bool {
    let each = |rule: &Value| rule.as_array().cloned().unwrap_or(vec![rule.clone()]);
    let items = value.as_array();
    let holds = |(keyword, rule): (&String, &Value)| match keyword.as_str() {
        "description" => true,
        "type" => each(rule)
            .iter()
            .any(|name| has_type(value, name.as_str().unwrap())),
        "enum" => each(rule).contains(value),
        "anyOf" => each(rule).iter().any(|one| accepts(one, value)),
        "allOf" => each(rule).iter().all(|one| accepts(one, value)),
        "not" => !accepts(rule, value),
        "minimum" => !value.is_number() || value.as_f64() >= rule.as_f64(),
        "maximum" => !value.is_number() || value.as_f64() <= rule.as_f64(),
        "minItems" => items.is_none_or(|items| Some(items.len() as u64) >= rule.as_u64()),
        "maxItems" => items.is_none_or(|items| Some(items.len() as u64) <= rule.as_u64()),
        "items" => items.into_iter().flatten().all(|item| accepts(rule, item)),
        "additionalProperties" => {
            (value.as_object().into_iter().flatten()).all(|(_, one)| accepts(rule, one))
        }
        "pattern" => (value.as_str())
            .is_none_or(|text| Regex::new(rule.as_str().unwrap()).unwrap().is_match(text)),
        other => panic!("the test does not know `{other}`"),
    };
    schema.as_object().unwrap().iter().all(holds)
}

fn has_type(value: &Value, name: &str) -> bool {
    match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => name == "number" || (name == "integer" && number.is_i64()),
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    }
}

/// Whether the reader finds no fault in the value alone.
fn is_read(key: Key, line: &str) -> bool {
    let source = Source::new("a.toml", line.to_owned(), Encoding::Utf8);
    let mut faults = Default::default();
    let fields = super::document::parse(&source, line).0;
    let mut settings = super::settings(&source, fields, &mut faults);
    settings.read_with(&Default::default(), &mut faults);
    faults.errors() == 0 && settings.has(key)
}

#[test]
fn the_schema_takes_what_the_reader_takes_and_little_else() {
    let schema = schema();
    let mut differences = Vec::new();
    for &key in Key::ALL {
        let definition = &schema["definitions"][key.name()];
        assert_eq!(definition["description"], key.meaning());
        assert_eq!(definition.to_string().matches("\"description\"").count(), 1);
        let mut has_a_value = false;
        for written in VALUES.split(';') {
            let line = format!("{} = {}", key.name(), written.trim());
            let table: Value = toml::from_str(&line).unwrap();
            let (by_schema, by_reader) =
                (accepts(definition, &table[key.name()]), is_read(key, &line));
            has_a_value |= by_reader;
            if by_schema != by_reader && (by_reader || !WITH_GRAMMARS.contains(&key)) {
                differences.push(format!("{line}: schema {by_schema}, reader {by_reader}"));
            }
        }
        assert!(has_a_value, "no value is tried that {key:?} takes");
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn the_schema_has_the_defaults_that_the_reader_has() {
    let schema = schema();
    for &key in Key::ALL {
        let text = format!("[defaults]\n{} = 1", key.name());
        let faults = read_defaults(&Source::new("chesspuz.toml", text, Encoding::Utf8)).faults;
        let is_refused = faults
            .iter()
            .any(|fault| fault.message.contains("cannot be a default"));
        let listed = &schema["properties"]["defaults"]["properties"][key.name()];
        assert_eq!(listed.is_null(), is_refused, "{key:?}");
    }
}
