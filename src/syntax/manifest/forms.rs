//! The forms that a value may take in a manifest. Serde reads them, and the schema is made from them.

#![expect(
    dead_code,
    reason = "a `Written` string is read from the file, and not from its field"
)]

use std::collections::BTreeMap;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;

use crate::syntax::key::Key;

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Side(#[schemars(range(min = 1, max = 128))] pub(super) usize);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Queens(#[schemars(range(max = 128))] pub(super) usize);

/// A string whose text is read from the file itself, so that each part of it keeps its place.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
pub(super) struct Written(pub(super) String);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum SizeForm {
    Side(Side),
    Sides([Side; 2]),
    Text(#[schemars(pattern(r"^\s*[0-9]+(\s*[xX×*]\s*[0-9]+)?\s*$"))] Written),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum CountForm {
    Number(u64),
    Digits(#[schemars(pattern(r"^\s*[0-9][0-9,_ ]*$"))] Written),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum PiecesForm {
    Text(Written),
    Names(Vec<Written>),
    Counts(BTreeMap<String, usize>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum BoardForm {
    Drawing(Written),
    Rows(Vec<Written>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum SolutionForm {
    Text(Written),
    Ranks(Vec<usize>),
    Squares(Vec<Written>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum DifficultyForm {
    Text(String),
    Grade(serde_json::Number),
}

/// The schema of the values of `key`.
pub(super) fn schema(key: Key, generator: &mut SchemaGenerator) -> Schema {
    match key {
        Key::Size => generator.subschema_for::<SizeForm>(),
        Key::Queens => generator.subschema_for::<Queens>(),
        Key::Pieces => generator.subschema_for::<PiecesForm>(),
        Key::Board => generator.subschema_for::<BoardForm>(),
        Key::Count | Key::Fundamental => generator.subschema_for::<CountForm>(),
        Key::Solution => generator.subschema_for::<SolutionForm>(),
        Key::Difficulty => generator.subschema_for::<DifficultyForm>(),
        Key::Unique | Key::Solvable | Key::BlackLights => generator.subschema_for::<bool>(),
        Key::Kind => {
            schemars::json_schema!({ "enum": crate::puzzle::Kind::ALL.map(crate::puzzle::Kind::name) })
        }
        Key::Extension => Schema::default(),
        _ => generator.subschema_for::<String>(),
    }
}

/// The forms of `key`, as advice.
pub(super) fn expected(key: Key) -> &'static str {
    match key {
        Key::Size => "write `\"4x3\"`, `[4, 3]`, or `8` for 8x8",
        Key::Queens => "write a whole number, as in `8`",
        Key::Pieces => "write `\"KRN\"`, `[\"King\", \"Rook\"]` or `{ king = 1, knight = 2 }`",
        Key::Board => "draw the board between `'''` lines, or write an array of rows",
        Key::Count | Key::Fundamental => "write a whole number, 0 or more",
        Key::Solution => "write `\"c4, f4\"`, `\"Rc4 Rf4\"`, or ranks, as in `[2, 4, 1, 3]`",
        Key::Unique | Key::Solvable | Key::BlackLights => "write `true` or `false`, without quotes",
        Key::TimeLimit => "write a time with its unit, in quotes, as in `\"10s\"`, or `\"none\"`",
        Key::Skip => "give the reason to skip the puzzle, in quotes",
        _ => "write text, in quotes",
    }
}
