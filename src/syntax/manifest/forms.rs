//! The forms that a value may take in a manifest. Serde reads them, and the schema is made from them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::strings;
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::syntax::faults::{Faults, quote};
use crate::syntax::key::Key;
use crate::syntax::pieces::PieceList;
use crate::syntax::placement::Placement;
use crate::syntax::value::{self, Value};

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct Side(#[schemars(range(min = 1, max = 128))] usize);

#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct Queens(#[schemars(range(max = 128))] usize);

/// A string whose text is read from the file itself, so that each part of it keeps its place.
#[derive(Deserialize, JsonSchema)]
#[serde(transparent)]
struct Written(String);

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum SizeForm {
    Side(Side),
    Sides([Side; 2]),
    Text(#[schemars(pattern(r"^\s*[0-9]+(\s*[xX×*]\s*[0-9]+)?\s*$"))] Written),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum CountForm {
    Number(u64),
    Digits(#[schemars(pattern(r"^\s*[0-9][0-9,_ ]*$"))] Written),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum PiecesForm {
    Text(Written),
    Names(Vec<Written>),
    Counts(BTreeMap<String, usize>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum BoardForm {
    Drawing(Written),
    Rows(Vec<Written>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum SolutionForm {
    Text(Written),
    Ranks(Vec<usize>),
    Squares(Vec<Written>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum DifficultyForm {
    Text(String),
    Grade(serde_json::Number),
}

/// The schema of the values that [`read`] takes for `key`.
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

fn expected(key: Key) -> &'static str {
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

struct Reader<'a, 't> {
    key: Key,
    source: &'a Arc<Source>,
    toml: &'a Spanned<DeValue<'t>>,
}

pub(super) fn read(
    key: Key,
    source: &Arc<Source>,
    toml: &Spanned<DeValue>,
    faults: &mut Faults,
) -> Value {
    let reader = Reader { key, source, toml };
    reader.value(faults).unwrap_or_else(|| {
        let written = quote(&source.text()[toml.span()]);
        let message = format!("{written} is no value for `{}`", key.name());
        faults.push(
            Diagnostic::error(Code::BadValue, reader.place(), message).with_help(expected(key)),
        );
        Value::Faulty
    })
}

impl<'t> Reader<'_, 't> {
    fn place(&self) -> Place {
        self.source.at(self.toml.span())
    }

    fn form<T: Deserialize<'t>>(&self) -> Option<T> {
        T::deserialize(ValueDeserializer::from(self.toml.clone())).ok()
    }

    fn items(&self) -> impl Iterator<Item = Range<usize>> {
        self.toml
            .get_ref()
            .as_array()
            .into_iter()
            .flatten()
            .map(Spanned::span)
    }

    /// None if the value has none of the key's forms.
    fn value(&self, faults: &mut Faults) -> Option<Value> {
        let (key, place) = (self.key, || self.place());
        let simple = match key {
            Key::Size => match self.form()? {
                SizeForm::Side(Side(side)) => value::size_of(side, side, place).map(Value::Size),
                SizeForm::Sides([Side(width), Side(height)]) => {
                    value::size_of(width, height, place).map(Value::Size)
                }
                SizeForm::Text(_) => Ok(self.text(faults)),
            },
            Key::Queens => value::queens_of(self.form::<Queens>()?.0, place).map(Value::Queens),
            Key::Count | Key::Fundamental => match self.form() {
                Some(CountForm::Number(number)) => Ok(Value::Count(number.into())),
                Some(CountForm::Digits(_)) => Ok(self.text(faults)),
                // Serde has no integer as large as a count may be.
                None => {
                    let number = self
                        .toml
                        .get_ref()
                        .as_integer()
                        .filter(|number| number.radix() == 10)?;
                    value::count(key, number.as_str(), place).map(Value::Count)
                }
            },
            Key::Unique | Key::Solvable | Key::BlackLights => Ok(Value::Flag(self.form()?)),
            Key::Pieces => Ok(self.pieces(faults)?),
            Key::Solution => Ok(self.solution(faults)?),
            Key::Board => Ok(self.board(faults)?),
            Key::Kind | Key::Fen | Key::TimeLimit => {
                self.form::<Written>().map(|_| Ok(self.text(faults)))?
            }
            Key::Difficulty => Ok(match self.form()? {
                DifficultyForm::Text(text) => Value::Text(text),
                DifficultyForm::Grade(grade) => Value::Data(grade.into()),
            }),
            Key::Extension => Ok(self.anything()),
            _ => value::free_text(key, &self.form::<String>()?, place),
        };
        Some(value::or_faulty(simple, faults))
    }

    /// Reads a string as a board file would read the same key.
    fn text(&self, faults: &mut Faults) -> Value {
        let excerpt = strings::excerpt(self.source, self.toml.span());
        value::read(self.key, &excerpt, excerpt.text().trim_ascii(), faults)
    }

    fn anything(&self) -> Value {
        let is_date = self.toml.get_ref().is_datetime();
        match self.form().filter(|_| !is_date) {
            Some(serde_json::Value::String(text)) => Value::Text(text),
            Some(data) => Value::Data(data),
            None => Value::Text(self.source.text()[self.toml.span()].into()),
        }
    }

    fn pieces(&self, faults: &mut Faults) -> Option<Value> {
        let parts: Vec<_> = match self.form()? {
            PiecesForm::Text(_) => return Some(self.text(faults)),
            PiecesForm::Names(names) => self
                .items()
                .zip(names)
                .map(|(span, _)| (span, None))
                .collect(),
            PiecesForm::Counts(counts) => {
                let names = self.toml.get_ref().as_table()?.keys();
                names
                    .map(|name| (name.span(), counts.get(name.get_ref().as_ref()).copied()))
                    .collect()
            }
        };
        let mut list = PieceList::default();
        let mut is_whole = true;
        for (span, times) in parts {
            let excerpt = strings::excerpt(self.source, span);
            is_whole &= list.append(&excerpt, excerpt.text(), times, faults);
            if !is_whole && list.is_full() {
                break;
            }
        }
        Some(if is_whole {
            Value::Pieces(list)
        } else {
            Value::Faulty
        })
    }

    fn solution(&self, faults: &mut Faults) -> Option<Value> {
        let mut placement = Placement::new(self.place());
        let is_whole = match self.form()? {
            SolutionForm::Text(_) => return Some(self.text(faults)),
            SolutionForm::Ranks(ranks) => {
                self.items()
                    .zip(ranks)
                    .for_each(|(span, rank)| placement.push_rank(span.into(), rank));
                true
            }
            SolutionForm::Squares(squares) => self.items().zip(squares).all(|(span, _)| {
                let excerpt = strings::excerpt(self.source, span);
                placement.append(&excerpt, excerpt.text(), faults)
            }),
        };
        Some(if is_whole {
            Value::Solution(placement)
        } else {
            Value::Faulty
        })
    }

    fn board(&self, faults: &mut Faults) -> Option<Value> {
        let rows = match self.form()? {
            BoardForm::Drawing(_) => {
                return Some(Value::Board(strings::excerpt(
                    self.source,
                    self.toml.span(),
                )));
            }
            BoardForm::Rows(rows) => rows,
        };
        if let Some((span, _)) = self
            .items()
            .zip(rows)
            .find(|(_, row)| row.0.trim().is_empty())
        {
            let fault = Diagnostic::error(
                Code::BadRow,
                self.source.at(span),
                "this row has no squares",
            );
            faults.push(
                fault.with_help(
                    "without a frame a space is no square: write `.` for each empty one",
                ),
            );
            return Some(Value::Faulty);
        }
        Some(Value::Board(strings::lines(
            self.source,
            self.items(),
            self.toml.span().end,
        )))
    }
}
