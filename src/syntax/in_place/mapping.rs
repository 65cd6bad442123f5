//! `[fields]`, by which a `chesspuz.toml` says where a site keeps each thing in its own files.

use std::sync::Arc;

use serde_json::json;
use toml::Spanned;
use toml::de::DeValue;

use crate::diagnostic::{Code, Diagnostic, Source};
use crate::syntax::faults::{Faults, nearest, quote};
use crate::syntax::key::Key;
use crate::syntax::manifest::glob;

/// The keys that a field can stand for, by their names here.
const MAPPED: [(&str, Key); 6] = [
    ("board", Key::Board),
    ("name", Key::Name),
    ("size", Key::Size),
    ("stars", Key::Stars),
    ("solution", Key::Solution),
    ("given", Key::Rule),
];

/// Each glob is tried on every field of a file.
const MAX_IGNORED: usize = 100;

#[derive(Debug, Default)]
pub(crate) struct Mapping {
    names: Vec<(Key, String)>,
    ignored: Vec<String>,
}

impl Mapping {
    pub(super) const NONE: &Self = &Self {
        names: Vec::new(),
        ignored: Vec::new(),
    };

    pub(in crate::syntax) fn read(
        source: &Arc<Source>,
        table: &Spanned<DeValue>,
        faults: &mut Faults,
    ) -> Self {
        let mut mapping = Self::default();
        let misfit = |value: &Spanned<DeValue>, key: &str, help: &str| {
            let written = quote(&source.text()[value.span()]);
            let message = format!("{written} is no value for `{key}`");
            Diagnostic::error(Code::BadValue, source.at(value.span()), message).with_help(help)
        };
        let Some(table) = table.get_ref().as_table() else {
            faults.push(misfit(
                table,
                "fields",
                "put its keys under a `[fields]` line",
            ));
            return mapping;
        };
        for (name, value) in table {
            let (span, name) = (name.span(), name.get_ref());
            let key = MAPPED
                .into_iter()
                .find_map(|(own, key)| (own == name).then_some(key));
            if key.is_none() && name != "ignore" {
                let message = format!("{} is no key of `[fields]`", quote(name));
                let help = "its keys are `board`, `name`, `size`, `stars`, `solution`, `given` and `ignore`; what holds for every puzzle goes under `[defaults]`";
                let fault = Diagnostic::error(Code::UnknownKey, source.at(span.clone()), message);
                let known = MAPPED.into_iter().map(|(own, _)| own).chain(["ignore"]);
                faults.push(match nearest(name, known) {
                    Some(meant) => fault.with_help(help).with_fix(span.into(), meant),
                    None => fault.with_help(help),
                });
                continue;
            }
            let items = match value.get_ref().as_array() {
                Some(items) if key.is_none() && items.len() <= MAX_IGNORED => items,
                _ => std::slice::from_ref(value),
            };
            for item in items {
                let is_a_name = |field: &&str| !field.is_empty() && glob(field).is_ok();
                match (item.get_ref().as_str().filter(is_a_name), key) {
                    (Some(field), Some(key)) => mapping.names.push((key, field.into())),
                    (Some(field), None) => mapping.ignored.push(field.into()),
                    (None, _) => {
                        let help = "write the name of a field in quotes, as in `board = \"grid\"`; `ignore` takes a list of up to 100";
                        faults.push(misfit(item, name, help));
                    }
                }
            }
        }
        mapping
    }

    /// The name or glob that is given for `key`.
    pub(super) fn name_of(&self, key: Key) -> Option<&str> {
        let mut names = self.names.iter();
        names.find_map(|(own, name)| (*own == key).then_some(name.as_str()))
    }

    /// The key for which `field` stands. A glob for the board yields to any other name.
    pub(super) fn key_of(&self, field: &str) -> Option<Key> {
        let exact = self.names.iter().find(|(_, name)| name == field);
        let is_a_board = |glob| fast_glob::glob_match(glob, field) && !self.ignores(field);
        let board = || self.name_of(Key::Board).is_some_and(is_a_board);
        (exact.map(|&(key, _)| key)).or_else(|| board().then_some(Key::Board))
    }

    pub(super) fn ignores(&self, field: &str) -> bool {
        (self.ignored.iter()).any(|glob| fast_glob::glob_match(glob, field))
    }
}

/// Its part of the JSON Schema of a manifest.
pub(in crate::syntax) fn schema() -> serde_json::Value {
    let name = |holds: &str| {
        let description = format!("The name of the field that holds {holds}.");
        json!({ "description": description, "type": "string", "minLength": 1 })
    };
    json!({
        "description": "In a chesspuz.toml: where a site keeps each thing in its JSON or source files.",
        "type": "object",
        "properties": {
            "board": name("a list of rows, a code or a drawing. It may be a glob"),
            "name": name("the puzzle's name"),
            "size": name("the size"),
            "stars": name("the number of stars"),
            "solution": name("the squares of a solution, from 0 at the top left"),
            "given": name("the squares that hold a man from the start"),
            "ignore": {
                "description": "Fields that mean nothing to the puzzle.",
                "type": ["array", "string"],
                "items": { "type": "string", "minLength": 1 },
                "maxItems": MAX_IGNORED,
            },
        },
        "additionalProperties": false,
    })
}
