//! JSON and JSON Lines: what `show` and `export` print, or a site's own levels.
//!
//! The fields of our own objects are read as the keys of a manifest are, each at its own place.

use std::sync::Arc;

use toml::Spanned;
use toml::de::DeValue;

use super::program;
use crate::diagnostic::{Code, Source};
use crate::grammar;
use crate::import::json::{self, fields, parts, string};
use crate::puzzle::Kind;
use crate::syntax::board::rows::is_number;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Item, Reading};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};
use crate::syntax::key::Key;
use crate::syntax::manifest::{self, Toml};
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
    let text = source.text();
    let reader = Reader {
        file: Excerpt::verbatim(source),
        source,
        defaults,
    };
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
        return super::too_many(reader.file.place(excess)).alone();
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
    file: Excerpt,
    source: &'a Arc<Source>,
    defaults: Option<Arc<Defaults>>,
}

impl<'a> Reader<'a> {
    fn puzzles(&self, text: &'a str, name: String) -> Vec<Item> {
        let value = match json::value(text) {
            Ok(value) => value,
            Err((part, cause)) => {
                let message = format!("this is not valid JSON: {cause}");
                let help =
                    "JSON has double quotes, no comments, and no comma before a closing bracket";
                let fault = self.file.error(Code::BadJson, part, message);
                return vec![named(Item::unreadable(vec![fault.with_help(help)]), name)];
            }
        };
        let is_own = is_own(value);
        if !is_own || program::has_named_boards(&self.defaults) {
            let excerpt = Excerpt::new(self.source, self.file.range(value));
            match program::read(&excerpt, &name, &self.defaults) {
                Ok(levels) => return levels,
                Err(fault) if !is_own => return vec![named(fault, name)],
                Err(_) => {}
            }
        }
        let first_line = value.split(['\n', '\r']).next().unwrap_or(value);
        let mut draft = super::draft(self.file.place(first_line), name, &self.defaults);
        if let Err(fault) = self.add_fields(&mut draft, value) {
            draft.refuse(*fault);
        }
        draft.settle_legend([]);
        vec![draft.finish()]
    }

    fn add_fields(&self, draft: &mut Draft, object: &'a str) -> Read<()> {
        let has = |key: &str, wanted: &str| {
            fields(object).any(|(name, _, value)| name == key && value.eq_ignore_ascii_case(wanted))
        };
        let (mut keys, mut others, mut sides) = (Vec::new(), Vec::new(), [None, None]);
        let mut room = MAX_TABLE_TOKENS;
        let (has_regions, has_no_board) = (has("kind", "\"regions\""), has("queens", "0"));
        for (name, written, text) in fields(object) {
            self.spend(&mut room, object, 0)?;
            let mut set = |key, value| {
                let form = Form::Keyed(self.file.place(written));
                others.push(Setting::new(key, form, value, self.file.place(text)));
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
                    let rows = Excerpt::new(self.source, self.file.range(text));
                    set(Key::Board, Value::Board(rows));
                }
                // The rows are the board. A FEN beside them may show the men of an example too.
                "fen" if let Some(fen) = string(text) => set(Key::Fen, Value::Text(fen.into())),
                // `show` lists a man for each star, but the regions say that already.
                "pieces" if has_regions => {}
                // `export --answers` adds these, which claim nothing.
                "path" | "grade" | "score" => {}
                "file" => {
                    let message = "only a manifest can name a `file`";
                    let help = "remove it, and give the board in `rows`";
                    return self.file.refuse(Code::BadFile, written, message, help);
                }
                _ => {
                    let name = Spanned::new(self.file.range(written), name.into());
                    keys.push((name, self.toml(text, 0, &mut room)?));
                }
            }
        }
        draft.settings = manifest::settings(self.source, keys, &mut draft.faults);
        if let [Some(width), Some(height)] = sides {
            let [one, other] = [width, height].map(|side| self.file.range(side));
            let place = (self.source).at(one.start.min(other.start)..one.end.max(other.end));
            let [width, height] = [width, height].map(grammar::number);
            let size = Value::Size(value::size_of(width, height, place.clone())?);
            others.push(Setting::new(Key::Size, Form::Bare, size, place));
        }
        others.into_iter().for_each(|setting| draft.add(setting));
        Ok(())
    }

    /// A value as TOML has it.
    fn toml(&self, text: &'a str, depth: usize, room: &mut usize) -> Read<Toml<'a>> {
        self.spend(room, text, depth)?;
        let mut part = |text| self.toml(text, depth + 1, room);
        let value = match text.as_bytes().first() {
            Some(b'[') => DeValue::Array(parts(text).map(part).collect::<Read<_>>()?),
            Some(b'{') => {
                let field = |(name, written, value): (String, _, _)| {
                    Ok((
                        Spanned::new(self.file.range(written), name.into()),
                        part(value)?,
                    ))
                };
                DeValue::Table(fields(text).map(field).collect::<Read<_>>()?)
            }
            _ if let Some(text) = string(text) => DeValue::String(text.into()),
            _ if let Ok(value) = DeValue::parse(text) => value.into_inner(),
            _ => {
                let message = format!("{} is no value for any key", quote(text));
                let help = "write text, a number, `true` or `false`";
                return self.file.refuse(Code::BadValue, text, message, help);
            }
        };
        Ok(Spanned::new(self.file.range(text), value))
    }

    /// Takes one from the `room` that an object has for keys and values.
    fn spend(&self, room: &mut usize, value: &str, depth: usize) -> Read<()> {
        if *room == 0 || depth >= MAX_DEPTH {
            let message = "this object is past the limit of 200,000 values, nested up to 64 deep";
            let help = "keep large data of your own in another file";
            return self.file.refuse(Code::TooLarge, &value[..1], message, help);
        }
        *room -= 1;
        Ok(())
    }
}
