//! JSON and JSON Lines: what `show` and `export` print, or a site's own levels.
//!
//! serde_json checks the text and finds where each value ends. The fields of a puzzle are then read as
//! the keys of a manifest are, each at its own place.

use std::ops::Range;
use std::sync::Arc;

use serde::de::IgnoredAny;
use toml::Spanned;
use toml::de::DeValue;

use super::program;
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::puzzle::Kind;
use crate::syntax::board::rows::is_number;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Item, Reading};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Read, quote};
use crate::syntax::grammar;
use crate::syntax::key::Key;
use crate::syntax::manifest::{self, MAX_DEPTH, MAX_TABLE_TOKENS};
use crate::syntax::settings::{Form, Setting};
use crate::syntax::surroundings::Defaults;
use crate::syntax::value::{self, Value};

/// Where a value is written.
type Written = Range<usize>;

/// Whether a file whose name says nothing starts as JSON with objects in it does.
pub(in crate::syntax) fn is_meant(text: &str) -> bool {
    let text = text.trim_ascii_start();
    let object = text.strip_prefix('[').unwrap_or(text).trim_ascii_start();
    let field = object.strip_prefix('{').map(str::trim_ascii_start);
    let name = field.and_then(|field| field.strip_prefix('"')?.split_once('"'));
    name.is_some_and(|(_, rest)| rest.trim_ascii_start().starts_with(':'))
}

pub(in crate::syntax) fn read(
    source: &Arc<Source>,
    defaults: Option<Arc<Defaults>>,
) -> Reading<'_> {
    let reader = Reader { source, defaults };
    let text = source.text();
    let is_blank = |range: &Written| text[range.clone()].trim_ascii().is_empty();
    let is_a_value = |line: Written| reader.checked(line).is_ok();
    let lines = || source.lines().filter(|line| !is_blank(line));
    let has_lines = || {
        lines().nth(1).is_some()
            && lines().take(2).any(is_a_value)
            && lines()
                .take(2)
                .all(|line| text[line].starts_with(['{', '[']))
    };
    let has_puzzles = |list: &Written| {
        reader.text(list).starts_with('[') && reader.parts(list).any(|part| reader.is_own(&part))
    };
    let (place, each) = (|range| source.at(range), reader.clone());
    match reader.checked(0..text.len()) {
        Err(_) if has_lines() => {
            let lines = lines().map(|line| (source.line_number(line.start), line));
            super::within_the_limit(lines, place, move |(number, line)| {
                match each.checked(line) {
                    Ok(value) => each.puzzles(value, Some(number.to_string())),
                    Err(fault) => vec![named(Item::unreadable(vec![*fault]), number.to_string())],
                }
            })
        }
        Err(fault) => Item::unreadable(vec![*fault]).alone(),
        Ok(list) if has_puzzles(&list) => {
            let parts = (1..).zip(reader.parts(&list));
            super::within_the_limit(parts, place, move |(number, part)| {
                each.puzzles(part, Some(number.to_string()))
            })
        }
        Ok(value) => Box::new(reader.puzzles(value, None).into_iter()),
    }
}

fn named(mut item: Item, name: String) -> Item {
    if let Item::Invalid(invalid) = &mut item {
        Arc::make_mut(invalid).name = name;
    }
    item
}

#[derive(Clone)]
struct Reader<'a> {
    source: &'a Arc<Source>,
    defaults: Option<Arc<Defaults>>,
}

impl<'a> Reader<'a> {
    fn text(&self, value: &Written) -> &'a str {
        &self.source.text()[value.clone()]
    }

    fn error(&self, code: Code, at: Written, message: &str, help: &str) -> Box<Diagnostic> {
        let fault = Diagnostic::error(code, self.source.at(at), message);
        fault.with_help(help).into()
    }

    /// The one value that `range` holds, without the blanks around it.
    fn checked(&self, range: Written) -> Read<Written> {
        let text = self.text(&range);
        let Err(error) = serde_json::from_str::<IgnoredAny>(text) else {
            let start = range.end - text.trim_ascii_start().len();
            return Ok(start..start + text.trim_ascii().len());
        };
        let above = text
            .split_inclusive('\n')
            .take(error.line().saturating_sub(1));
        let offset = above.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
        let offset = text.floor_char_boundary(offset.min(text.trim_ascii_end().len()));
        let at = range.start + offset..range.start + text.ceil_char_boundary(offset + 1);
        let error = error.to_string();
        let (cause, _) = error.rsplit_once(" at line ").unwrap_or((&error, ""));
        let message = format!("this is not valid JSON: {cause}");
        let help = "JSON has double quotes, no comments, and no comma before a closing bracket";
        Err(self.error(Code::BadJson, at, &message, help))
    }

    /// The items of a valid array, or the names and values of a valid object in turn.
    fn parts(&self, container: &Written) -> impl Iterator<Item = Written> + use<'a> {
        let end = container.end;
        let mut rest = self.text(container).get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches([',', ':', ' ', '\t', '\r', '\n']);
            let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
            values.next()?.ok()?;
            let start = end - rest.len();
            rest = &rest[values.byte_offset()..];
            Some(start..end - rest.len())
        })
    }

    /// The name of each field of an object, where that is written, and where its value is.
    fn fields(&self, object: &Written) -> impl Iterator<Item = (String, Written, Written)> {
        let is_object = self.text(object).starts_with('{');
        let mut parts = is_object.then(|| self.parts(object)).into_iter().flatten();
        std::iter::from_fn(move || {
            let (name_at, value) = (parts.next()?, parts.next()?);
            Some((self.string(&name_at).unwrap_or_default(), name_at, value))
        })
    }

    /// A string without its quotes and escapes.
    fn string(&self, at: &Written) -> Option<String> {
        serde_json::from_str(self.text(at)).ok()
    }

    /// Whether it is an object as `show` prints one: with `rows`, and a `kind` of puzzle or else `pieces`.
    /// Then every field is a key, and none is passed over.
    fn is_own(&self, object: &Written) -> bool {
        let (mut has_rows, mut has_rules) = (false, false);
        for (name, _, value) in self.fields(object) {
            let word = self.text(&value).trim_matches('"');
            let is_kind = |kind: &Kind| word.eq_ignore_ascii_case(kind.name());
            has_rows |= name == "rows" || name == "board";
            has_rules |= name == "pieces" || (name == "kind" && Kind::ALL.iter().any(is_kind));
        }
        has_rows && has_rules
    }

    fn puzzles(&self, value: Written, name: Option<String>) -> Vec<Item> {
        let layers = [self.defaults.as_deref(), None];
        let name = name.unwrap_or_else(|| super::stem(self.source.path()));
        let line = self.source.line(self.source.line_number(value.start));
        let first_line = self.source.at(value.start..value.end.min(line.end));
        let is_own = self.is_own(&value);
        if !is_own || program::has_named_boards(layers) {
            let excerpt = Excerpt::new(self.source, value.clone());
            let found = program::read(&excerpt, &name, layers);
            if !found.is_empty() {
                return found;
            } else if !is_own {
                return vec![named(
                    program::without_a_board(&excerpt, first_line, layers),
                    name,
                )];
            }
        }
        let mut draft = super::draft(first_line, name);
        if let Err(fault) = self.add_fields(&mut draft, &value) {
            draft.refuse(*fault);
        }
        draft.settle_legend(layers, []);
        vec![draft.finish(layers)]
    }

    fn add_fields(&self, draft: &mut Draft, object: &Written) -> Read<()> {
        let has_regions = self.fields(object).any(|(name, _, value)| {
            name == "kind" && self.text(&value).eq_ignore_ascii_case("\"regions\"")
        });
        let has_no_board = (self.fields(object))
            .any(|(name, _, value)| name == "queens" && self.text(&value) == "0");
        let (mut keys, mut others, mut sides) = (Vec::new(), Vec::new(), [None, None]);
        let mut room = MAX_TABLE_TOKENS;
        for (name, name_at, at) in self.fields(object) {
            let text = self.text(&at);
            let mut set = |key, value| {
                let form = Form::Keyed(self.source.at(name_at.clone()));
                others.push(Setting::new(key, form, value, self.source.at(at.clone())));
            };
            match name.as_str() {
                _ if text == "null" => {}
                "width" | "height" | "rows" if has_no_board && matches!(text, "0" | "[]") => {}
                "version" => {
                    let version = Spanned::new(at.clone(), self.toml(&at, 0, &mut room)?);
                    if let Some(fault) = manifest::version_fault(self.source, &version) {
                        return Err(fault.into());
                    }
                }
                "width" | "height" if is_number(text) => {
                    sides[usize::from(name == "height")] = Some(at)
                }
                "rows" if text.starts_with('[') => {
                    let rows = Excerpt::new(self.source, at.clone());
                    set(Key::Board, Value::Board(rows));
                }
                // The rows are the board. A FEN beside them may show the men of an example too.
                "fen" if text.starts_with('"') => {
                    let fen = self.string(&at).unwrap_or_default();
                    set(Key::Fen, Value::Text(fen.into()));
                }
                // `show` lists a man for each star, but the regions say that already.
                "pieces" if has_regions => {}
                "file" => {
                    let message = "only a manifest can name a `file`";
                    let help = "remove it, and give the board in `rows`";
                    return Err(self.error(Code::BadFile, name_at, message, help));
                }
                _ => keys.push((
                    Spanned::new(name_at, name.into()),
                    Spanned::new(at.clone(), self.toml(&at, 0, &mut room)?),
                )),
            }
            room = room.checked_sub(1).ok_or_else(|| self.too_large(object))?;
        }
        draft.settings = manifest::settings(self.source, keys, &mut draft.faults);
        if let [Some(width), Some(height)] = sides {
            let both = width.start.min(height.start)..width.end.max(height.end);
            let place = self.source.at(both);
            let side = |at| grammar::number(self.text(at));
            let size = value::size_of(side(&width), side(&height), || place.clone())?;
            let size = Value::Size(size);
            others.push(Setting::new(Key::Size, Form::Bare, size, place));
        }
        others.into_iter().for_each(|setting| draft.add(setting));
        Ok(())
    }

    /// A value as TOML has it. Each part of it takes one from `room`.
    fn toml(&self, at: &Written, depth: usize, room: &mut usize) -> Read<DeValue<'a>> {
        if *room == 0 || depth >= MAX_DEPTH {
            return Err(self.too_large(at));
        }
        *room -= 1;
        let text = self.text(at);
        let mut part = |at: Written| {
            self.toml(&at, depth + 1, room)
                .map(|value| Spanned::new(at, value))
        };
        let value = match text.as_bytes().first() {
            Some(b'[') => {
                let items = self.parts(at).map(part).collect::<Read<_>>()?;
                Some(DeValue::Array(items))
            }
            Some(b'{') => {
                let field = |(name, name_at, value): (String, _, _)| {
                    part(value).map(|value| (Spanned::new(name_at, name.into()), value))
                };
                let fields = self.fields(at).map(field).collect::<Read<_>>()?;
                Some(DeValue::Table(fields))
            }
            Some(b'"') => self.string(at).map(|text| DeValue::String(text.into())),
            _ => DeValue::parse(text).ok().map(Spanned::into_inner),
        };
        value.ok_or_else(|| {
            let message = format!("{} is no value for any key", quote(text));
            let help = "write text, a number, `true` or `false`";
            self.error(Code::BadValue, at.clone(), &message, help)
        })
    }

    fn too_large(&self, at: &Written) -> Box<Diagnostic> {
        let message = "this object is past the limit of 200,000 values, nested up to 64 deep";
        let help = "keep large data of your own in another file";
        self.error(Code::TooLarge, at.start..at.start + 1, message, help)
    }
}
