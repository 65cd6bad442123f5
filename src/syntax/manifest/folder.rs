//! A `chesspuz.toml`: the defaults of its folder, which files a walk takes, and where a site keeps each
//! thing in its own files.

use std::ffi::OsStr;
use std::sync::Arc;

use super::document::{self, Toml};
use super::{Top, values};
use crate::diagnostic::{Code, Diagnostic, Source};
use crate::syntax::doubt::Home;
use crate::syntax::entry::Located;
use crate::syntax::faults::{Faults, nearest, quote, suggesting};
use crate::syntax::key::Key;
use crate::syntax::surroundings::Defaults;

/// Each glob is tried on every file of a walk, or every field of a file, so their number must be modest.
const MAX_GLOBS: usize = 1000;
pub(super) const MAX_IGNORED: usize = 100;

/// The keys of `[fields]` but `ignore`: each name, the key that it stands for, and what its field holds.
pub(super) const MAPPED: [(&str, Key, &str); 6] = [
    (
        "board",
        Key::Board,
        "a list of rows, a code or a drawing. It may be a glob",
    ),
    ("name", Key::Name, "the puzzle's name"),
    ("size", Key::Size, "the size"),
    ("stars", Key::Stars, "the number of stars"),
    (
        "solution",
        Key::Solution,
        "the squares of a solution, from 0 at the top left",
    ),
    (
        "given",
        Key::Rule,
        "the squares that hold a man from the start",
    ),
];

/// Globs for paths from the folder of its file.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub(crate) include: Vec<Located<Glob>>,
    pub(crate) exclude: Vec<Located<Glob>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Glob(String);

impl Glob {
    /// Reads it as a shell would, and as it completes the name of a folder: `./drafts/`. A backslash
    /// divides folders, as on Windows, wherever it cannot be meant as an escape.
    pub(crate) fn new(text: &str) -> Result<Self, fast_glob::Error> {
        let divides = |index: usize| {
            let next = text[index + 1..].chars().next();
            cfg!(windows)
                || (next.is_none_or(char::is_alphanumeric) && !text[..index].ends_with('\\'))
        };
        let slashed = |(index, sign)| {
            if sign == '\\' && divides(index) {
                '/'
            } else {
                sign
            }
        };
        let text: String = text.char_indices().map(slashed).collect();
        let text = text.trim_start_matches("./").trim_end_matches('/');
        // The matcher would take a leading `!` for a negation.
        let text = format!("{}{text}", if text.starts_with('!') { "\\" } else { "" });
        fast_glob::validate(&text).map(|()| Self(text))
    }

    pub(crate) fn matches(&self, name: impl AsRef<OsStr>) -> bool {
        fast_glob::glob_match(&self.0, name.as_ref().as_encoded_bytes())
    }
}

/// `[fields]`.
#[derive(Debug, Default)]
pub(crate) struct Mapping {
    names: Vec<(Key, String)>,
    ignored: Vec<Located<Glob>>,
}

impl Mapping {
    pub(in crate::syntax) const NONE: &Self = &Self {
        names: Vec::new(),
        ignored: Vec::new(),
    };

    /// The name or glob that is given for `key`.
    pub(in crate::syntax) fn name_of(&self, key: Key) -> Option<&str> {
        let mut names = self.names.iter();
        names.find_map(|(own, name)| (*own == key).then_some(name.as_str()))
    }

    /// The key for which `field` stands. A glob for the board yields to any other name.
    pub(in crate::syntax) fn key_of(&self, field: &str) -> Option<Key> {
        let exact = self.names.iter().find(|(_, name)| name == field);
        let is_a_board = |glob| fast_glob::glob_match(glob, field) && !self.ignores(field);
        let board = || self.name_of(Key::Board).is_some_and(is_a_board);
        (exact.map(|&(key, _)| key)).or_else(|| board().then_some(Key::Board))
    }

    pub(in crate::syntax) fn ignores(&self, field: &str) -> bool {
        (self.ignored.iter()).any(|ignored| ignored.value.matches(field))
    }
}

pub(crate) fn read_defaults(source: &Arc<Source>) -> Defaults {
    let text = document::tidy(source);
    let top = match Top::of(source, document::parse(source, &text)) {
        Ok(top) => top,
        Err(faults) => {
            return Defaults {
                faults,
                ..Defaults::default()
            };
        }
    };
    let (mut folder, mut faults) = (top.defaults, top.faults);
    let mut strays = Vec::from_iter(top.puzzles.first().map(|table| table.place.clone()));
    for (name, value) in &top.loose {
        match name.get_ref().as_ref() {
            key @ "include" => folder.scope.include = globs(source, key, value, &mut faults),
            key @ "exclude" => folder.scope.exclude = globs(source, key, value, &mut faults),
            "fields" => folder.mapping = mapping(source, value, &mut faults),
            _ => strays.push(source.at(name.span())),
        }
    }
    let message = "a `chesspuz.toml` holds only `include`, `exclude`, `[fields]` and `[defaults]`";
    let help = "put keys under a `[defaults]` line, and puzzles in a file of another name";
    let stray = |place| Diagnostic::error(Code::BadDefaults, place, message).with_help(help);
    faults.extend(strays.into_iter().map(stray).chain(folder.faults));
    folder.faults = faults.into_sorted(&Home::Defaults);
    folder
}

fn globs(source: &Arc<Source>, key: &str, list: &Toml, faults: &mut Faults) -> Vec<Located<Glob>> {
    let (most, example) = match key {
        "ignore" => (
            MAX_IGNORED,
            "names of fields, as in `ignore = [\"hint*\"]`".into(),
        ),
        _ => (
            MAX_GLOBS,
            format!("paths from this file's folder, as in `{key} = [\"levels/**/*.ts\"]`"),
        ),
    };
    if let Some(excess) = values::items(list).get(most) {
        let message = format!("`{key}` is past the limit of {most} globs");
        let fault = Diagnostic::error(Code::TooLarge, source.at(excess.span()), message);
        faults.push(fault.with_help("let one glob stand for many names, with `*` and `**`"));
        return Vec::new();
    }
    let pattern = |item: &Toml| {
        let place = source.at(item.span());
        let why = match item.get_ref().as_str().map(|text| (text, Glob::new(text))) {
            Some((text, _)) if text.starts_with('/') || text.starts_with("../") => {
                "it leaves this folder".into()
            }
            Some((_, Ok(value))) => return Some(Located { value, place }),
            Some((_, Err(error))) => error.to_string(),
            None => "it is not in quotes".into(),
        };
        let written = quote(&source.text()[item.span()]);
        let message = format!("{written} is no glob for `{key}`: {why}");
        let fault = Diagnostic::error(Code::BadValue, place, message);
        faults.push(fault.with_help(format!("write {example}")));
        None
    };
    values::items(list).iter().filter_map(pattern).collect()
}

fn mapping(source: &Arc<Source>, table: &Toml, faults: &mut Faults) -> Mapping {
    let (mut mapping, fields) = (Mapping::default(), table.get_ref().as_table());
    if fields.is_none() {
        let help = "put its keys under a `[fields]` line";
        faults.push(values::misfit("fields", source, table, help));
    }
    for (name, value) in fields.into_iter().flatten() {
        let (place, name) = (source.at(name.span()), name.get_ref());
        let is_a_name = |field: &&str| !field.is_empty() && Glob::new(field).is_ok();
        let field = value.get_ref().as_str().filter(is_a_name);
        match (MAPPED.iter().find(|(own, ..)| own == name), field) {
            _ if name == "ignore" => mapping.ignored = globs(source, name, value, faults),
            (Some(&(_, key, _)), Some(field)) => mapping.names.push((key, field.into())),
            (Some(_), None) => {
                let help = "write the name of a field in quotes, as in `board = \"grid\"`";
                faults.push(values::misfit(name, source, value, help));
            }
            (None, _) => {
                let message = format!("{} is no key of `[fields]`", quote(name));
                let help = "its keys are `board`, `name`, `size`, `stars`, `solution`, `given` and `ignore`; what holds for every puzzle goes under `[defaults]`";
                let fault = Diagnostic::error(Code::UnknownKey, place, message).with_help(help);
                let known = MAPPED.into_iter().map(|(own, ..)| own).chain(["ignore"]);
                faults.push(suggesting(fault, nearest(name, known)));
            }
        }
    }
    mapping
}
