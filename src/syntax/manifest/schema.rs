//! The JSON Schema of a manifest, for editors and validators.

use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use super::{VERSION, forms};
use crate::syntax::key::Key;

/// The JSON Schema of a manifest. It fits a `chesspuz.toml` too.
pub(crate) fn schema() -> Value {
    let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
    let mut generator = settings.into_generator();
    let mut keys = Map::new();
    for &key in Key::ALL {
        let mut schema = forms::schema(key, &mut generator);
        schema.insert("description".into(), key.meaning().into());
        keys.insert(key.name().into(), schema.into());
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
