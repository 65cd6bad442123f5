//! JSON and JSON Lines: what `show` and `export` print, or any other JSON with one list of rows.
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
use crate::puzzle::{Kind, Puzzle};
use crate::syntax::board::rows::is_number;
use crate::syntax::draft::Draft;
use crate::syntax::entry::{Entry, Item, Reading};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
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
    let has_lines = lines().nth(1).is_some() && lines().take(2).any(is_a_value);
    let whole = reader.checked(0..text.len());
    let (place, each) = (|range| source.at(range), reader.clone());
    match whole {
        Err(_)
            if has_lines
                && lines()
                    .take(2)
                    .all(|line| text[line].starts_with(['{', '['])) =>
        {
            let lines = lines().map(|line| (source.line_number(line.start), line));
            super::within_the_limit(lines, place, move |(number, line)| {
                match each.checked(line) {
                    Ok(value) => each.puzzle(value, Some(number.to_string())),
                    Err(fault) => named(Item::unreadable(vec![*fault]), number.to_string()),
                }
            })
        }
        Err(fault) => Item::unreadable(vec![*fault]).alone(),
        Ok(list)
            if text[list.clone()].starts_with('[')
                && reader.parts(&list).any(|part| reader.is_own(&part)) =>
        {
            let parts = (1..).zip(reader.parts(&list));
            super::within_the_limit(parts, place, move |(number, part)| {
                each.puzzle(part, Some(number.to_string()))
            })
        }
        Ok(value) => reader.puzzle(value, None).alone(),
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

    /// The one value that `range` holds, without the blanks around it.
    fn checked(&self, range: Written) -> Result<Written, Box<Diagnostic>> {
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
        let place = self
            .source
            .at(range.start + offset..range.start + text.ceil_char_boundary(offset + 1));
        let error = error.to_string();
        let (cause, _) = error.rsplit_once(" at line ").unwrap_or((&error, ""));
        let fault = Diagnostic::error(
            Code::BadJson,
            place,
            format!("this is not valid JSON: {cause}"),
        );
        Err(fault
            .with_help("JSON has double quotes, no comments, and no comma before a closing bracket")
            .into())
    }

    /// The items of a valid array, or the names and values of a valid object in turn.
    fn parts(&self, container: &Written) -> impl Iterator<Item = Written> + use<'a> {
        let (end, mut rest) = (
            container.end,
            self.text(container).get(1..).unwrap_or_default(),
        );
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
        let mut parts = self
            .text(object)
            .starts_with('{')
            .then(|| self.parts(object));
        std::iter::from_fn(move || {
            let (name, value) = parts.as_mut()?.next().zip(parts.as_mut()?.next())?;
            Some((
                serde_json::from_str(self.text(&name)).unwrap_or_default(),
                name,
                value,
            ))
        })
    }

    /// Whether it is an object as `show` prints one: with `rows`, and a `kind` of puzzle or else `pieces`.
    /// Then every field is a key, and none is passed over.
    fn is_own(&self, object: &Written) -> bool {
        let (mut has_rows, mut has_rules) = (false, false);
        for (name, _, value) in self.fields(object) {
            let is_kind = |kind: &Kind| {
                self.text(&value)
                    .trim_matches('"')
                    .eq_ignore_ascii_case(kind.name())
            };
            has_rows |= name == "rows" || name == "board";
            has_rules |= name == "pieces" || (name == "kind" && Kind::ALL.iter().any(is_kind));
        }
        has_rows && has_rules
    }

    fn puzzle(&self, value: Written, name: Option<String>) -> Item {
        let (place, layers) = (
            self.source.at(value.clone()),
            [self.defaults.as_deref(), None],
        );
        let first_line = self.source.at(value.start
            ..value
                .end
                .min(self.source.line(self.source.line_number(value.start)).end));
        if !self.is_own(&value) {
            let excerpt = Excerpt::new(self.source, value.clone());
            let mut found = program::read(&excerpt, name.clone(), layers);
            if let Some(entry) = found.as_mut().and_then(Item::entry_mut) {
                let unread = self.unread_key(&value, entry);
                entry.warnings.extend(unread);
            }
            let name = name.unwrap_or_else(|| super::stem(&place));
            return found.unwrap_or_else(|| named(program::without_a_list(first_line), name));
        }
        let mut draft = super::draft(first_line, name.unwrap_or_else(|| super::stem(&place)));
        if let Err(fault) = self.add_fields(&mut draft, &value) {
            draft.faults.push(*fault);
            draft.is_unreadable = true;
        }
        draft.settle_legend(layers, []);
        draft.finish(layers)
    }

    /// The warning for a field of another program's object that would change the verdict if it were read.
    fn unread_key(&self, object: &Written, entry: &Entry) -> Option<Diagnostic> {
        let matters = |name: &str, value: &str| match (Key::named(name), &entry.puzzle) {
            (Some(Key::Stars), Puzzle::Regions(regions)) => value != regions.stars().to_string(),
            (Some(Key::Unique), _) => value == "true" && entry.claims.unique.is_none(),
            (Some(Key::Count | Key::Fundamental | Key::Placed), _) => is_number(value),
            (Some(Key::Solvable | Key::Surface | Key::Independent | Key::Legend), _) => true,
            _ => false,
        };
        let (name, at, _) =
            (self.fields(object)).find(|(name, _, value)| matters(name, self.text(value)))?;
        let message = format!("only the list of rows is read here, so `{name}` is not checked");
        Some(Diagnostic::warning(Code::Doubtful, self.source.at(at), message).with_help(
            "to have every field read, name the list `rows` and give `kind`; if the field means something else, rename it",
        ))
    }

    fn add_fields(&self, draft: &mut Draft, object: &Written) -> Result<(), Box<Diagnostic>> {
        let has = |wanted: &str, text: &str| {
            self.fields(object).any(|(name, _, value)| {
                name == wanted && self.text(&value).eq_ignore_ascii_case(text)
            })
        };
        let has_regions = has("kind", "\"regions\"");
        let (mut keys, mut others, mut sides) = (Vec::new(), Vec::new(), [None, None]);
        let mut room = MAX_TABLE_TOKENS;
        for (name, name_at, at) in self.fields(object) {
            let text = self.text(&at);
            let mut set = |key, value| {
                others.push(Setting::new(
                    key,
                    Form::Keyed(self.source.at(name_at.clone())),
                    value,
                    self.source.at(at.clone()),
                ))
            };
            match name.as_str() {
                _ if text == "null" => {}
                "version" => {
                    let version = Spanned::new(at.clone(), self.toml(&at, 0, &mut room)?);
                    manifest::version_fault(self.source, &version)
                        .map_or(Ok(()), |fault| Err(Box::new(fault)))?;
                }
                "width" | "height" if is_number(text) => {
                    sides[usize::from(name == "height")] = Some(at)
                }
                "rows" if text.starts_with('[') => set(
                    Key::Board,
                    Value::Board(Excerpt::new(self.source, at.clone())),
                ),
                // The rows are the board. A FEN beside them may show the men of an example too.
                "fen" if text.starts_with('"') => set(
                    Key::Fen,
                    Value::Text(
                        serde_json::from_str::<String>(text)
                            .unwrap_or_default()
                            .into(),
                    ),
                ),
                // `show` lists a man for each star, but the regions say that already.
                "pieces" if has_regions => {}
                "file" => {
                    let fault = Diagnostic::error(
                        Code::BadFile,
                        self.source.at(name_at),
                        "only a manifest can name a `file`",
                    );
                    return Err(fault
                        .with_help("remove it, and give the board in `rows`")
                        .into());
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
            let place = self
                .source
                .at(width.start.min(height.start)..width.end.max(height.end));
            let side = |at| crate::syntax::grammar::number(self.text(at));
            let size = value::size_of(side(&width), side(&height), || place.clone())?;
            others.push(Setting::new(
                Key::Size,
                Form::Bare,
                Value::Size(size),
                place,
            ));
        }
        for setting in others {
            draft.settings.add(setting, &mut draft.faults);
        }
        Ok(())
    }

    /// A value as TOML has it. Each part of it takes one from `room`.
    fn toml(
        &self,
        at: &Written,
        depth: usize,
        room: &mut usize,
    ) -> Result<DeValue<'a>, Box<Diagnostic>> {
        *room = room
            .checked_sub(1)
            .filter(|_| depth < MAX_DEPTH)
            .ok_or_else(|| self.too_large(at))?;
        let text = self.text(at);
        let mut part = |at: Written| {
            self.toml(&at, depth + 1, room)
                .map(|value| Spanned::new(at, value))
        };
        let value = match text.as_bytes().first() {
            Some(b'[') => Some(DeValue::Array(
                self.parts(at).map(part).collect::<Result<_, _>>()?,
            )),
            Some(b'{') => {
                let field = |(name, name_at, value): (String, _, _)| {
                    part(value).map(|value| (Spanned::new(name_at, name.into()), value))
                };
                Some(DeValue::Table(
                    self.fields(at).map(field).collect::<Result<_, _>>()?,
                ))
            }
            Some(b'"') => serde_json::from_str::<String>(text)
                .ok()
                .map(|text| DeValue::String(text.into())),
            _ => DeValue::parse(text).ok().map(Spanned::into_inner),
        };
        value.ok_or_else(|| {
            let fault = Diagnostic::error(
                Code::BadValue,
                self.source.at(at.clone()),
                format!("{} is no value for any key", quote(text)),
            );
            fault
                .with_help("write text, a number, `true` or `false`")
                .into()
        })
    }

    fn too_large(&self, at: &Written) -> Box<Diagnostic> {
        let message = "this object is past the limit of 200,000 values, nested up to 64 deep";
        let fault = Diagnostic::error(
            Code::TooLarge,
            self.source.at(at.start..at.start + 1),
            message,
        );
        fault
            .with_help("keep large data of your own in another file")
            .into()
    }
}
