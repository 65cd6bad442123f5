//! The keys of one table. A value of a type that its key takes is spelt out as text, and read as a
//! board file would read that.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use toml::de::{DeInteger, DeValue, ValueDeserializer};

use super::document::{Field, Toml};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::import::{escapes, offset};
use crate::syntax::board::rows;
use crate::syntax::excerpt::{Excerpt, Tidier};
use crate::syntax::faults::{Faults, Read, nearest};
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::settings::{Form, Setting, Settings};
use crate::syntax::text::{ITEM_END, NAME_END};
use crate::syntax::value::{self, Value};

pub(in crate::syntax) fn settings<'t>(
    source: &Arc<Source>,
    fields: impl IntoIterator<Item = Field<'t>>,
    faults: &mut Faults,
) -> Settings {
    let mut settings = Settings::default();
    for (name, toml) in fields {
        let (place, name) = (source.at(name.span()), name.get_ref());
        let Some(key) = Key::named(name) else {
            let fault = unknown_key(name, place, Format::Manifest);
            faults.push(match nearest(name, ["version", "include", "exclude"]) {
                Some("version") => fault.with_help("`version` goes at the top of the file"),
                Some(meant) => fault.with_help(format!(
                    "`{meant}` goes at the top of a `chesspuz.toml`, above `[defaults]`"
                )),
                None => fault,
            });
            continue;
        };
        // An array of rules is the key repeated, as in a board file.
        let values = match items(&toml) {
            rules @ [_, ..] if key == Key::Rule => rules,
            _ => std::slice::from_ref(&toml),
        };
        for toml in values {
            let value = read(key, source, toml, faults);
            let value = faults.ok(value).unwrap_or(Value::Faulty);
            let form = Form::Keyed(place.clone());
            let setting = Setting::new(key, form, value, source.at(toml.span()));
            settings.add(setting.named(name), faults);
        }
    }
    settings
}

fn read(key: Key, source: &Arc<Source>, toml: &Toml, faults: &mut Faults) -> Read<Value> {
    use DeValue::{Array, Boolean, Float, Integer, Table};
    let (parts, place) = (parts(toml), source.at(toml.span()));
    let all = |fits: fn(&DeValue) -> bool| parts.iter().all(|part| fits(part.get_ref()));
    let (are_texts, are_numbers) = (all(|part| part.is_str()), all(is_natural));
    let takes_a_number = matches!(key, Key::Queens | Key::Stars | Key::Placed);
    let punctuation = match (key, toml.get_ref()) {
        (Key::Extension, _) | (Key::Difficulty, DeValue::String(_) | Integer(_) | Float(_)) => {
            return Ok(match json(source, toml) {
                serde_json::Value::String(text) => Value::Text(text.into()),
                data => Value::Data(data.into()),
            });
        }
        (_, DeValue::String(text)) if key.takes_free_text() || key == Key::File => {
            return value::free_text(key, text, place);
        }
        (Key::Rule, Array(rules)) if rules.is_empty() => return Ok(Value::Rule(None)),
        (Key::Board, Array(_)) if are_texts => return check_rows(source, toml, &parts),
        (Key::Board, Array(_)) if all(|row| row.is_array()) => [""; 3],
        (_, DeValue::String(_)) if !takes_a_number && !key.is_flag() => [""; 3],
        (_, Boolean(_)) if key.is_flag() => [""; 3],
        (_, Integer(_)) if are_numbers && takes_a_number => [""; 3],
        (Key::Size | Key::Count | Key::Fundamental, Integer(_)) if are_numbers => [""; 3],
        (Key::Size, Array(_)) if are_numbers => ["[", ",", "]"],
        (Key::Solution, Array(_)) | (Key::Pieces, Table(_)) if are_numbers => [ITEM_END; 3],
        (Key::Pieces | Key::Solution, Array(_)) if are_texts => [ITEM_END; 3],
        (Key::Legend, Table(_)) if are_texts => [ITEM_END; 3],
        _ => {
            let is_odd = |part: &&Toml| match (key, part.get_ref()) {
                (Key::Legend, part) => !part.is_str(),
                (_, DeValue::String(_)) => toml.get_ref().is_table(),
                (_, part) => !is_natural(part),
            };
            let odd = parts.into_iter().find(is_odd).unwrap_or(toml);
            return Err(misfit(key.name(), source, odd, expected(key)).into());
        }
    };
    let excerpt = &spelt(source, toml, punctuation);
    let text = excerpt.text().trim_ascii();
    Ok(value::read_or_wait(key, excerpt, text, faults))
}

/// The items of an array, the values of a table, or else the value itself.
fn parts<'v, 't>(toml: &'v Toml<'t>) -> Vec<&'v Toml<'t>> {
    match toml.get_ref() {
        DeValue::Table(table) => table.values().collect(),
        _ => items(toml).iter().collect(),
    }
}

/// The items of an array, or else the value itself.
pub(super) fn items<'v, 't>(toml: &'v Toml<'t>) -> &'v [Toml<'t>] {
    (toml.get_ref().as_array()).map_or(std::slice::from_ref(toml), |items| items)
}

pub(super) fn misfit(name: &str, source: &Arc<Source>, toml: &Toml, help: &str) -> Diagnostic {
    value::no_value(name, &source.text()[toml.span()], source.at(toml.span())).with_help(help)
}

fn is_natural(toml: &DeValue) -> bool {
    (toml.as_integer())
        .is_some_and(|number| !number.as_str().starts_with('-') || number.as_str() == "-0")
}

/// A value as text, with this punctuation: before it, between its parts, and after it.
fn spelt(source: &Arc<Source>, toml: &Toml, [open, comma, close]: [&str; 3]) -> Excerpt {
    let inside = |span: Range<usize>| {
        let written = &source.text()[span];
        let text = escapes::unquoted(written).unwrap_or(written);
        let start = offset(source.text(), text);
        (start..start + text.len(), written.starts_with('"'))
    };
    let (whole, mut text) = (toml.span(), Tidier::default());
    if comma.is_empty() && !toml.get_ref().is_integer() {
        let (range, has_escapes) = inside(whole);
        return Excerpt::of_string(source, range, has_escapes);
    }
    let table = toml.get_ref().as_table();
    let mut names = table.into_iter().flat_map(|table| table.keys());
    let mut end = whole.start;
    text.insert(open, end);
    for (index, part) in parts(toml).into_iter().enumerate() {
        text.insert(if index == 0 { "" } else { comma }, end);
        if let Some((name, has_escapes)) = names.next().map(|name| inside(name.span())) {
            text.copy(source, name.clone(), has_escapes);
            text.insert(NAME_END, name.end);
        }
        let (range, has_escapes) = inside(part.span());
        end = range.end;
        match part.get_ref().as_integer() {
            Some(number) => text.insert(&in_decimal(number), range.start),
            None => text.copy(source, range, has_escapes),
        }
    }
    text.insert(close, end);
    text.finish(source, end.max(whole.end))
}

fn in_decimal(number: &DeInteger) -> String {
    let digits = number.as_str().trim_start_matches(['+', '-']);
    let value = u128::from_str_radix(digits, number.radix());
    value.map_or_else(
        |_| number.to_string().replace('+', ""),
        |value| value.to_string(),
    )
}

/// An array of strings is a drawing with one to a line. But in quotes, leading spaces look like squares
/// and not like indentation.
fn check_rows(source: &Arc<Source>, array: &Toml, rows: &[&Toml]) -> Read<Value> {
    let texts = Vec::from_iter(rows.iter().filter_map(|row| row.get_ref().as_str()));
    let indentation = |row: &str| row.len() - row.trim_start().len();
    let shows_its_squares =
        |sign: char| rows::is_bar(sign) || sign.is_ascii_digit() || "._-·".contains(sign);
    let has_gaps = !texts.iter().any(|row| row.contains(shows_its_squares));
    let is_odd = |row: &&str| {
        row.trim().is_empty() || (has_gaps && indentation(row) != indentation(texts[0]))
    };
    let Some(odd) = texts.iter().position(is_odd) else {
        return Ok(Value::Board(spelt(source, array, ["", "\n", "\n"])));
    };
    let message = "without a frame, the spaces of this row are no squares";
    let fault = Diagnostic::error(Code::BadRow, source.at(rows[odd].span()), message);
    Err(fault.with_help("write `.` for each empty square").into())
}

/// What JSON has no type for, such as a date, stays as it is written.
fn json(source: &Source, toml: &Toml) -> serde_json::Value {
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
        _ if key.is_flag() => "write `true` or `false`, without quotes",
        Key::TimeLimit => "write a time with its unit, in quotes, as in `\"10s\"`, or `\"none\"`",
        Key::Skip => "give the reason to skip the puzzle, in quotes",
        _ => "write text, in quotes",
    }
}
