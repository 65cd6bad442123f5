//! The value of each key, read from text.

use std::sync::Arc;
use std::time::Duration;

use num_bigint::BigUint;
use serde_json::Value as Json;

use super::board::{self, Picture};
use super::entry::TimeLimit;
use super::excerpt::Excerpt;
use super::faults::{Faults, Read, nearest, quote, suggesting};
use super::key::Key;
use super::legend::Legend;
use super::pieces::{self, PieceList};
use super::placement;
use super::sentence::Sentence;
use super::text::ITEM_END;
use crate::chess::{MAX_SIDE, Size, Surface};
use crate::diagnostic::{Code, Diagnostic, Place};
use crate::grammar::{self, Rule};
use crate::import::is_number;
use crate::puzzle::{Kind, MAX_MEN};

/// No puzzle within the limits has a count of even 14,000 digits.
const MAX_COUNT_DIGITS: usize = 100_000;

const TRUTHS: [(&str, bool); 4] = [
    ("true", true),
    ("false", false),
    ("yes", true),
    ("no", false),
];

/// Whatever may be large is shared, since a default is cloned for each puzzle.
#[derive(Clone, Debug, strum::EnumTryAs)]
pub(super) enum Value {
    Text(Arc<str>),
    /// What a manifest gives a remark, when that is no string.
    Data(Arc<Json>),
    Kind(Kind),
    Size(Size),
    Surface(Surface),
    Number(usize),
    Pieces(Arc<PieceList>),
    /// None for `rule = []`, which only keeps a default out.
    Rule(Option<Arc<Sentence>>),
    /// A FEN or a code, and the board that it stands for.
    Drawn(Arc<str>, Arc<Picture>),
    /// Still unread, because the other keys say how to read it.
    Board(Excerpt),
    /// Its letters depend on a legend, which may come from the puzzle, its board file or defaults.
    Unread(Excerpt),
    Legend(Legend),
    Flag(bool),
    Count(BigUint),
    TimeLimit(Arc<str>, TimeLimit),
    /// In one of its forms, though only the puzzle can say what it means.
    Solution(Excerpt),
    /// The fault has been reported. The key still counts as given, so that no second fault follows.
    Faulty,
}

/// As [`read`], but a value that depends on other keys waits for them.
pub(super) fn read_or_wait(key: Key, excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Value {
    match key {
        Key::Pieces | Key::Fen | Key::Rule => Value::Unread(excerpt.part(text)),
        Key::Board => Value::Board(excerpt.clone()),
        _ => read(key, excerpt, text, faults),
    }
}

/// Reads `text`, a slice of `excerpt`, as a value for `key`.
pub(super) fn read(key: Key, excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Value {
    let mut own = Faults::default();
    let value = parse(key, excerpt, text, &mut own);
    // Quotes or a comment around a good value are a better reason than any that its reader gives.
    let bare = || {
        let uncommented = text.split(" //").next().unwrap_or(text);
        uncommented.trim_matches([' ', '\t', '"', '\'', '“', '”', '‘', '’', '`', '.', ',', ';'])
    };
    if value.is_none()
        && !text.contains(ITEM_END)
        && !bare().is_empty()
        && is_valid(key, excerpt, bare())
    {
        let quoted = quote(bare());
        let help =
            format!("write {quoted} with nothing around it; a comment needs a line of its own");
        let fault = no_value(key.name(), text, excerpt.place(text)).with_help(help);
        faults.push(fault.with_fix(excerpt.span(text), bare()));
    } else {
        faults.absorb(own);
    }
    value.unwrap_or(Value::Faulty)
}

pub(super) fn is_valid(key: Key, excerpt: &Excerpt, text: &str) -> bool {
    parse(key, excerpt, text, &mut Faults::default()).is_some()
}

fn parse(key: Key, excerpt: &Excerpt, text: &str, faults: &mut Faults) -> Option<Value> {
    let place = || excerpt.place(text);
    let refuse = |help: &str| Err(no_value(key.name(), text, place()).with_help(help).into());
    let drawn = |picture: Picture| Value::Drawn(text.into(), picture.into());
    let value = match key {
        Key::Kind => one_of(key, excerpt, text, Kind::ALL, Kind::name).map(Value::Kind),
        Key::Surface => one_of(key, excerpt, text, Surface::ALL, Surface::name).map(Value::Surface),
        _ if key.is_flag() => {
            one_of(key, excerpt, text, TRUTHS, |(word, _)| word).map(|(_, flag)| Value::Flag(flag))
        }
        Key::Size => size(excerpt, text).map(Value::Size),
        Key::Queens | Key::Stars | Key::Placed => match (key, grammar::number(text)) {
            _ if !is_number(text) => refuse("write a whole number, as in `8`"),
            (Key::Stars, stars) if !(1..=MAX_SIDE).contains(&stars) => {
                refuse("write a number from 1 to 128")
            }
            (Key::Placed, men) if men > MAX_MEN => {
                refuse("the largest board has room for 16,384 men")
            }
            (Key::Queens, side) if side > MAX_SIDE => Err(board::too_large(place()).into()),
            (_, number) => Ok(Value::Number(number)),
        },
        Key::Count | Key::Fundamental if text.len() > MAX_COUNT_DIGITS => {
            let message = "this number is past the limit of 100,000 digits";
            excerpt.refuse(
                Code::TooLarge,
                text,
                message,
                "no puzzle has so many solutions",
            )
        }
        Key::Count | Key::Fundamental => match grammar::parse(Rule::count, text) {
            Some(_) => Ok(Value::Count(
                text.replace([',', '_', ' '], "").parse().ok()?,
            )),
            None => refuse("write a whole number, 0 or more, in digits"),
        },
        Key::TimeLimit => match time_limit(text) {
            Ok(limit) => Ok(Value::TimeLimit(text.into(), limit)),
            Err(help) => refuse(&help),
        },
        Key::Pieces => pieces::read(excerpt, text, faults).map(|list| Value::Pieces(list.into())),
        Key::Rule => Sentence::read(excerpt, text).map(|it| Value::Rule(Some(it.into()))),
        Key::Solution => placement::check(excerpt, text).map(Value::Solution),
        Key::Legend => Legend::read(excerpt, text, faults).map(Value::Legend),
        Key::Url => board::read_code(excerpt, text, faults).map(drawn),
        Key::Fen => Ok(drawn(board::read_fen(excerpt, text, faults)?)),
        _ => free_text(key, text, place()),
    };
    faults.ok(value)
}

/// The error for the `text` at `place`, which the key of this `name` does not take.
pub(super) fn no_value(name: &str, text: &str, place: Place) -> Diagnostic {
    let message = match text {
        "" => format!("`{name}` has no value"),
        _ => format!("{} is no value for `{name}`", quote(text)),
    };
    Diagnostic::error(Code::BadValue, place, message)
}

pub(super) fn free_text(key: Key, text: &str, place: Place) -> Read<Value> {
    let says_no = |&(word, truth): &(&str, bool)| !truth && word.eq_ignore_ascii_case(text);
    let help = match key {
        Key::Name | Key::File if text.trim().is_empty() => "give one, or remove the key",
        Key::Skip if text.trim().is_empty() || TRUTHS.iter().any(says_no) => {
            "give the reason to skip the puzzle, or remove the key to have it solved"
        }
        _ => return Ok(Value::Text(text.into())),
    };
    Err(no_value(key.name(), text, place).with_help(help).into())
}

/// The one of `all` that `text` is the `name` of. Failing that, the nearest is offered as a fix.
fn one_of<T: Copy, const N: usize>(
    key: Key,
    excerpt: &Excerpt,
    text: &str,
    all: [T; N],
    name: fn(T) -> &'static str,
) -> Read<T> {
    let found = (all.into_iter()).find(|&one| name(one).eq_ignore_ascii_case(text));
    found.ok_or_else(|| {
        let help = format!("write one of `{}`", all.map(name).join("`, `"));
        let fault = no_value(key.name(), text, excerpt.place(text)).with_help(help);
        suggesting(fault, nearest(text, all.map(name))).into()
    })
}

pub(super) fn size(excerpt: &Excerpt, text: &str) -> Read<Size> {
    let nodes = grammar::parse(Rule::size, text).ok_or_else(|| {
        let help = "write the width and the height, as in `4x3`, or `8` for 8x8";
        no_value("size", text, excerpt.place(text)).with_help(help)
    })?;
    let mut sides = nodes
        .filter(|node| node.as_rule() == Rule::number)
        .map(|node| grammar::number(node.as_str()));
    let width = sides.next().unwrap_or(0);
    size_of(width, sides.next().unwrap_or(width), excerpt.place(text))
}

pub(super) fn size_of(width: usize, height: usize, place: Place) -> Read<Size> {
    if width == 0 || height == 0 {
        let message = "a board of this size has no squares";
        let fault = Diagnostic::error(Code::BadValue, place, message);
        return Err(fault.with_help("make each side at least 1").into());
    }
    Size::new(width, height).ok_or_else(|| board::too_large(place).into())
}

/// Reads `10s` or `none`.
pub(crate) fn time_limit(text: &str) -> Result<TimeLimit, String> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(TimeLimit::Unlimited);
    }
    // A deadline further off than this would overflow the clock.
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    match humantime::parse_duration(text) {
        Ok(Duration::ZERO) => Err("give more than no time, or write `none` for no limit".into()),
        Ok(duration) => Ok(TimeLimit::After(duration.min(CENTURY))),
        Err(_) => Err("write a time with its unit, as in `500ms`, `10s` or `2m`, or `none`".into()),
    }
}

impl Value {
    /// Whether two statements of one key say the same. Pieces, solutions and boards are compared when the
    /// puzzle is assembled.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Legend(one), Self::Legend(other)) => one.agrees_with(other),
            (Self::TimeLimit(_, one), Self::TimeLimit(_, other)) => one == other,
            (Self::Drawn(..), _) => true,
            _ => match (self.shown(), other.shown()) {
                // A board file has only text, so its `7` agrees with a manifest's number.
                (Some(Json::String(text)), Some(data)) | (Some(data), Some(Json::String(text))) => {
                    let is_data = |parsed: Json| parsed == data && !data.is_string();
                    data == text || text.parse().is_ok_and(is_data)
                }
                (Some(one), Some(other)) => one == other,
                _ => true,
            },
        }
    }

    /// As JSON, if it is simple enough.
    pub(super) fn shown(&self) -> Option<Json> {
        Some(match self {
            Self::Text(text) | Self::Drawn(text, _) | Self::TimeLimit(text, _) => (**text).into(),
            Self::Data(data) => (**data).clone(),
            Self::Kind(kind) => kind.name().into(),
            Self::Size(size) => size.to_string().into(),
            Self::Surface(surface) => surface.name().into(),
            Self::Number(number) => (*number).into(),
            Self::Count(count) => count.to_string().into(),
            Self::Flag(flag) => (*flag).into(),
            _ => return None,
        })
    }
}
