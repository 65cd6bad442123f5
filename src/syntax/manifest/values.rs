//! The value of each key, read from TOML.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeValue, ValueDeserializer};

use super::strings;
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::puzzle::MAX_RULES;
use crate::syntax::board::{self, rows};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::key::Key;
use crate::syntax::legend::LegendReader;
use crate::syntax::pieces;
use crate::syntax::placement::Placement;
use crate::syntax::unread::Unread;
use crate::syntax::value::{self, Value};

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
        faults.push(reader.misfit());
        Value::Faulty
    })
}

impl<'t> Reader<'_, 't> {
    fn place(&self) -> Place {
        self.source.at(self.toml.span())
    }

    /// The items of an array, if `read` takes each.
    fn each<T>(&self, read: impl Fn(&DeValue<'t>) -> Option<T>) -> Option<Vec<(Range<usize>, T)>> {
        let items = self.toml.get_ref().as_array()?.iter();
        items
            .map(|item| Some((item.span(), read(item.get_ref())?)))
            .collect()
    }

    /// The items of an array of strings.
    fn strings(&self) -> Option<Vec<Excerpt>> {
        let items = self.each(|item| item.as_str().map(drop))?;
        Some(
            items
                .into_iter()
                .map(|(span, ())| self.excerpt(span))
                .collect(),
        )
    }

    fn excerpt(&self, span: Range<usize>) -> Excerpt {
        strings::excerpt(self.source, span)
    }

    /// What is wrong with a value that has none of its key's forms.
    fn misfit(&self) -> Diagnostic {
        let parts: Vec<_> = match self.toml.get_ref() {
            DeValue::Array(items) => items.iter().collect(),
            DeValue::Table(table) => table.values().collect(),
            _ => vec![self.toml],
        };
        let written = |part: &Spanned<DeValue>| &self.source.text()[part.span()];
        let is_digits = |part: &Spanned<DeValue>| rows::is_number(written(part));
        let huge = parts
            .iter()
            .find(|part| is_digits(part) && written(part).parse::<usize>().is_err());
        match (self.key, huge.map(|part| self.source.at(part.span()))) {
            (Key::Size | Key::Queens, Some(place)) => return board::too_large(place),
            (Key::Pieces, Some(place)) => return pieces::too_many(place),
            _ => {}
        }
        let is_in_a_table = self.toml.get_ref().is_table();
        let is_odd = |part: &&&Spanned<DeValue>| match self.key {
            Key::Legend | Key::Rule => !part.get_ref().is_str(),
            _ => !is_digits(part) && (is_in_a_table || !part.get_ref().is_str()),
        };
        let part = parts.iter().find(is_odd).map_or(self.toml, |part| part);
        let message = format!(
            "{} is no value for `{}`",
            quote(written(part)),
            self.key.name()
        );
        Diagnostic::error(Code::BadValue, self.source.at(part.span()), message)
            .with_help(expected(self.key))
    }

    /// None if the value has none of the key's forms.
    fn value(&self, faults: &mut Faults) -> Option<Value> {
        let (key, place) = (self.key, || self.place());
        let whole = || self.excerpt(self.toml.span());
        let toml = self.toml.get_ref();
        let simple = match (key, toml) {
            (Key::Extension, _) => Ok(self.anything()),
            (Key::Queens | Key::Stars | Key::Placed, _) => {
                value::of_number(key, natural(toml)?, place)
            }
            (
                Key::Unique | Key::Solvable | Key::BlackLights | Key::Independent | Key::Blocking,
                _,
            ) => Ok(Value::Flag(toml.as_bool()?)),
            (Key::Pieces | Key::Fen | Key::Rule, DeValue::String(_)) => {
                Ok(Value::Unread(Unread::Text(whole()).into()))
            }
            (Key::Board, DeValue::String(_)) => Ok(Value::Board(whole())),
            (Key::Difficulty, DeValue::String(text)) => Ok(Value::Text((**text).into())),
            (_, DeValue::String(text)) if key.takes_free_text() || key == Key::File => {
                value::free_text(key, text, place)
            }
            // Any other string is read as a board file would read the same key.
            (_, DeValue::String(_)) => {
                let excerpt = whole();
                Ok(value::read(
                    key,
                    &excerpt,
                    excerpt.text().trim_ascii(),
                    faults,
                ))
            }
            (Key::Size, DeValue::Array(_)) => match self.each(natural)?[..] {
                [(_, width), (_, height)] => value::size_of(width, height, place).map(Value::Size),
                _ => return None,
            },
            (Key::Size, _) => {
                value::size_of(natural(toml)?, natural(toml)?, place).map(Value::Size)
            }
            (Key::Count | Key::Fundamental, DeValue::Integer(number)) => match natural(toml) {
                Some(count) => Ok(Value::Count(count.into())),
                None if number.radix() == 10 => {
                    value::count(key, number.as_str(), place).map(Value::Count)
                }
                None => return None,
            },
            (Key::Difficulty, _) => {
                let grade = Some(json(self.source, self.toml)).filter(|it| it.is_number())?;
                Ok(Value::Data(grade.into()))
            }
            (Key::Pieces, _) => Ok(Value::Unread(self.pieces()?.into())),
            (Key::Rule, _) => {
                let mut sentences = self.strings()?;
                // One more than the limit is enough for validation to refuse.
                sentences.truncate(MAX_RULES + 1);
                Ok(Value::Unread(Unread::Rules(sentences).into()))
            }
            (Key::Legend, _) => Ok(self.legend(faults)?),
            (Key::Solution, _) => Ok(self.solution(faults)?),
            (Key::Board, _) => Ok(self.board(faults)?),
            _ => return None,
        };
        Some(value::or_faulty(simple, faults))
    }

    fn anything(&self) -> Value {
        match json(self.source, self.toml) {
            serde_json::Value::String(text) => Value::Text(text.into()),
            data => Value::Data(data.into()),
        }
    }

    fn legend(&self, faults: &mut Faults) -> Option<Value> {
        let table = self.toml.get_ref().as_table();
        let table = table.filter(|table| table.values().all(|one| one.get_ref().is_str()))?;
        let mut reader = LegendReader::default();
        for (sign, meaning) in table {
            let [sign, meaning] = [sign.span(), meaning.span()].map(|span| self.excerpt(span));
            reader.add((&sign, sign.text()), (&meaning, meaning.text()), faults);
        }
        let legend = reader.finish(|| self.place(), faults);
        Some(legend.map_or(Value::Faulty, Value::Legend))
    }

    /// An array of names, or a table of their numbers.
    fn pieces(&self) -> Option<Unread> {
        let parts = match self.toml.get_ref().as_table() {
            Some(table) => (table.iter())
                .map(|(name, times)| {
                    Some((self.excerpt(name.span()), Some(natural(times.get_ref())?)))
                })
                .collect::<Option<_>>()?,
            None => (self.strings()?.into_iter().map(|name| (name, None))).collect(),
        };
        Some(Unread::Pieces(parts))
    }

    /// An array of ranks, or of squares.
    fn solution(&self, faults: &mut Faults) -> Option<Value> {
        let mut placement = Placement::new(self.place());
        if let Some(ranks) = self.each(natural) {
            for (span, rank) in ranks {
                placement.push_rank(span.into(), rank);
            }
        } else if !(self.strings()?.iter()).all(|one| placement.append(one, one.text(), faults)) {
            return Some(Value::Faulty);
        }
        Some(Value::Solution(placement.into()))
    }

    /// An array of rows, which are all arrays or all strings.
    fn board(&self, faults: &mut Faults) -> Option<Value> {
        if (self.each(|row| row.as_array().map(drop))).is_some_and(|rows| !rows.is_empty()) {
            return Some(Value::Board(Excerpt::new(self.source, self.toml.span())));
        }
        let (spans, rows): (Vec<_>, Vec<_>) =
            (self.each(|row| row.as_str().map(String::from))?.into_iter()).unzip();
        // In quotes, leading spaces look like squares and not like indentation.
        let indentation = |row: &str| row.len() - row.trim_start().len();
        let shows_its_squares =
            |sign: char| rows::is_bar(sign) || sign.is_ascii_digit() || "._-·".contains(sign);
        let has_gaps = !rows.iter().any(|row| row.contains(shows_its_squares));
        let is_odd = |row: &String| {
            row.trim().is_empty() || (has_gaps && indentation(row) != indentation(&rows[0]))
        };
        if let Some(odd) = rows.iter().position(is_odd) {
            let fault = Diagnostic::error(
                Code::BadRow,
                self.source.at(spans[odd].clone()),
                "without a frame, the spaces of this row are no squares",
            );
            faults.push(fault.with_help("write `.` for each empty square"));
            return Some(Value::Faulty);
        }
        let lines = strings::lines(self.source, spans.into_iter(), self.toml.span().end);
        Some(Value::Board(lines))
    }
}

fn natural(toml: &DeValue) -> Option<usize> {
    let number = toml.as_integer()?;
    let signed = i128::from_str_radix(number.as_str(), number.radix()).ok()?;
    signed.try_into().ok()
}

/// What JSON has no type for, such as a date, stays as it is written.
fn json(source: &Source, toml: &Spanned<DeValue>) -> serde_json::Value {
    let written = || source.text()[toml.span()].into();
    match toml.get_ref() {
        DeValue::Array(items) => items.iter().map(|item| json(source, item)).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, value)| (key.get_ref().to_string(), json(source, value)))
            .collect(),
        DeValue::Datetime(_) => written(),
        _ => serde_json::Value::deserialize(ValueDeserializer::from(toml.clone()))
            .unwrap_or_else(|_| written()),
    }
}

/// The forms of `key`, as advice.
fn expected(key: Key) -> &'static str {
    match key {
        Key::Size => "write `\"4x3\"`, `[4, 3]`, or `8` for 8x8",
        Key::Legend => "write `\"A = amazon, * = empty\"`, or `{ A = \"amazon\" }`",
        Key::Queens | Key::Stars | Key::Placed => "write a whole number, as in `8`",
        Key::Pieces => "write `\"KRN\"`, `[\"King\", \"Rook\"]` or `{ king = 1, knight = 2 }`",
        Key::Rule => "write a sentence in quotes, or an array of them",
        Key::Board => "draw the board between `'''` lines, or write an array of rows",
        Key::Count | Key::Fundamental => "write a whole number, 0 or more",
        Key::Solution => "write `\"c4, f4\"`, `\"Rc4 Rf4\"`, or ranks, as in `[2, 4, 1, 3]`",
        Key::Unique | Key::Solvable | Key::BlackLights | Key::Independent | Key::Blocking => {
            "write `true` or `false`, without quotes"
        }
        Key::TimeLimit => "write a time with its unit, in quotes, as in `\"10s\"`, or `\"none\"`",
        Key::Skip => "give the reason to skip the puzzle, in quotes",
        _ => "write text, in quotes",
    }
}
