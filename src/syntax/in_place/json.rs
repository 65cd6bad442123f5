//! JSON and JSON Lines: what `show` and `export` print, or a site's own levels.
//!
//! The fields of our own objects are read as the keys of a manifest are, each at its own place.

use std::ops::Range;
use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::program;
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::import::json::{self, fields, parts, string};
use crate::puzzle::Kind;
use crate::syntax::board::rows::is_number;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Item, Reading};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};
use crate::syntax::grammar;
use crate::syntax::key::Key;
use crate::syntax::manifest;
use crate::syntax::settings::{Form, Setting};
use crate::syntax::surroundings::Defaults;
use crate::syntax::value::{self, Value};

const MAX_DEPTH: usize = 64;
/// Room to list the most men, and a solution of as many.
const MAX_TABLE_TOKENS: usize = 200_000;

pub(in crate::syntax) fn read(
    source: &Arc<Source>,
    defaults: Option<Arc<Defaults>>,
) -> Reading<'_> {
    let (reader, text) = (Reader { source, defaults }, source.text());
    let lines = (1..).zip(source.lines().map(|line| &text[line]));
    let lines = Vec::from_iter(
        lines
            .filter(|(_, line)| !line.trim_ascii().is_empty())
            .take(super::MAX_PUZZLES + 1),
    );
    let is_a_value = |(_, line): &(_, &str)| json::value(line).is_ok();
    let has_lines = |first: &[(_, &str)]| {
        first.iter().any(is_a_value) && first.iter().all(|(_, line)| line.starts_with(['{', '[']))
    };
    let values = match json::value(text) {
        Err(_) if lines.get(..2).is_some_and(has_lines) => lines,
        Ok(list) if list.starts_with('[') && parts(list).any(is_own) => (1..)
            .zip(parts(list))
            .take(super::MAX_PUZZLES + 1)
            .collect(),
        _ => return Box::new(reader.puzzles(text, super::stem(source.path())).into_iter()),
    };
    if let Some((_, excess)) = values.get(super::MAX_PUZZLES) {
        return super::too_many(reader.place(excess)).alone();
    }
    let puzzles = move |(number, value): (usize, _)| reader.puzzles(value, number.to_string());
    Box::new(values.into_iter().flat_map(puzzles))
}

fn named(mut item: Item, name: String) -> Item {
    if let Item::Invalid(invalid) = &mut item {
        Arc::make_mut(invalid).name = name;
    }
    item
}

/// Whether it is an object as `show` prints one: with `rows`, and a `kind` of puzzle or else `pieces`.
/// Then every field is a key, and none is passed over.
fn is_own(object: &str) -> bool {
    let (mut has_rows, mut has_rules) = (false, false);
    for (name, _, value) in fields(object) {
        let is_kind = |kind: &Kind| value.trim_matches('"').eq_ignore_ascii_case(kind.name());
        has_rows |= name == "rows" || name == "board";
        has_rules |= name == "pieces" || (name == "kind" && Kind::ALL.iter().any(is_kind));
    }
    has_rows && has_rules
}

struct Reader<'a> {
    source: &'a Arc<Source>,
    defaults: Option<Arc<Defaults>>,
}

impl<'a> Reader<'a> {
    /// Where `part`, a slice of the file's text, lies in it.
    fn range(&self, part: &str) -> Range<usize> {
        let start = part.as_ptr().addr() - self.source.text().as_ptr().addr();
        start..start + part.len()
    }

    fn place(&self, part: &str) -> Place {
        self.source.at(self.range(part))
    }

    fn error(&self, code: Code, part: &str, message: &str, help: &str) -> Box<Diagnostic> {
        let fault = Diagnostic::error(code, self.place(part), message);
        fault.with_help(help).into()
    }

    fn puzzles(&self, text: &'a str, name: String) -> Vec<Item> {
        let value = match json::value(text) {
            Ok(value) => value,
            Err((part, cause)) => {
                let message = format!("this is not valid JSON: {cause}");
                let help =
                    "JSON has double quotes, no comments, and no comma before a closing bracket";
                let fault = self.error(Code::BadJson, part, &message, help);
                return vec![named(Item::unreadable(vec![*fault]), name)];
            }
        };
        let layers = [self.defaults.as_deref(), None];
        let first_line = self.place(value.split(['\n', '\r']).next().unwrap_or(value));
        let is_own = is_own(value);
        if !is_own || program::has_named_boards(layers) {
            let excerpt = Excerpt::new(self.source, self.range(value));
            let found = program::read(&excerpt, &name, layers);
            if !found.is_empty() {
                return found;
            } else if !is_own {
                let fault = program::without_a_board(&excerpt, first_line, layers);
                return vec![named(fault, name)];
            }
        }
        let mut draft = super::draft(first_line, name);
        if let Err(fault) = self.add_fields(&mut draft, value) {
            draft.refuse(*fault);
        }
        draft.settle_legend(layers, []);
        vec![draft.finish(layers)]
    }

    fn add_fields(&self, draft: &mut Draft, object: &'a str) -> Read<()> {
        let has = |key: &str, wanted: &str| {
            fields(object).any(|(name, _, value)| name == key && value.eq_ignore_ascii_case(wanted))
        };
        let (mut keys, mut others, mut sides) = (Vec::new(), Vec::new(), [None, None]);
        let mut room = MAX_TABLE_TOKENS;
        let (has_regions, has_no_board) = (has("kind", "\"regions\""), has("queens", "0"));
        for (name, written, text) in fields(object) {
            let mut set = |key, value| {
                let form = Form::Keyed(self.place(written));
                others.push(Setting::new(key, form, value, self.place(text)));
            };
            match name.as_str() {
                _ if text == "null" => {}
                "width" | "height" | "rows" if has_no_board && matches!(text, "0" | "[]") => {}
                "version" => {
                    let version = self.toml(text, 0, &mut room)?;
                    if let Some(fault) = manifest::version_fault(self.source, &version) {
                        return Err(fault.into());
                    }
                }
                "width" | "height" if is_number(text) => {
                    sides[usize::from(name == "height")] = Some(text)
                }
                "rows" if text.starts_with('[') => {
                    let rows = Excerpt::new(self.source, self.range(text));
                    set(Key::Board, Value::Board(rows));
                }
                // The rows are the board. A FEN beside them may show the men of an example too.
                "fen" if text.starts_with('"') => {
                    set(
                        Key::Fen,
                        Value::Text(string(text).unwrap_or_default().into()),
                    );
                }
                // `show` lists a man for each star, but the regions say that already.
                "pieces" if has_regions => {}
                // `export --answers` adds these, which claim nothing.
                "path" | "grade" | "score" => {}
                "file" => {
                    let message = "only a manifest can name a `file`";
                    let help = "remove it, and give the board in `rows`";
                    return Err(self.error(Code::BadFile, written, message, help));
                }
                _ => {
                    let name = Spanned::new(self.range(written), name.into());
                    keys.push((name, self.toml(text, 0, &mut room)?));
                }
            }
            room = room.checked_sub(1).ok_or_else(|| self.too_large(object))?;
        }
        draft.settings = manifest::settings(self.source, keys, &mut draft.faults);
        if let [Some(width), Some(height)] = sides {
            let [one, other] = [width, height].map(|side| self.range(side));
            let place = self
                .source
                .at(one.start.min(other.start)..one.end.max(other.end));
            let [width, height] = [width, height].map(grammar::number);
            let size = Value::Size(value::size_of(width, height, || place.clone())?);
            others.push(Setting::new(Key::Size, Form::Bare, size, place));
        }
        others.into_iter().for_each(|setting| draft.add(setting));
        Ok(())
    }

    /// A value as TOML has it. Each part of it takes one from `room`.
    fn toml(&self, text: &'a str, depth: usize, room: &mut usize) -> Read<Spanned<DeValue<'a>>> {
        if *room == 0 || depth >= MAX_DEPTH {
            return Err(self.too_large(text));
        }
        *room -= 1;
        let mut part = |text| self.toml(text, depth + 1, room);
        let value = match text.as_bytes().first() {
            Some(b'[') => Some(DeValue::Array(parts(text).map(part).collect::<Read<_>>()?)),
            Some(b'{') => {
                let field = |(name, written, value): (String, _, _)| {
                    Ok((Spanned::new(self.range(written), name.into()), part(value)?))
                };
                Some(DeValue::Table(
                    fields(text).map(field).collect::<Read<_>>()?,
                ))
            }
            Some(b'"') => string(text).map(|text| DeValue::String(text.into())),
            _ => DeValue::parse(text).ok().map(Spanned::into_inner),
        };
        let value = value.ok_or_else(|| {
            let message = format!("{} is no value for any key", quote(text));
            let help = "write text, a number, `true` or `false`";
            self.error(Code::BadValue, text, &message, help)
        })?;
        Ok(Spanned::new(self.range(text), value))
    }

    fn too_large(&self, value: &str) -> Box<Diagnostic> {
        let message = "this object is past the limit of 200,000 values, nested up to 64 deep";
        let help = "keep large data of your own in another file";
        self.error(Code::TooLarge, &value[..1], message, help)
    }
}
