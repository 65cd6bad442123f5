//! The keys of one table, and those that belong in none.

use std::sync::Arc;

use toml::de::DeTable;

use super::document::Field;
use super::values;
use crate::diagnostic::{Code, Diagnostic, Place, Source};
use crate::syntax::faults::{Faults, nearest, quote};
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::legend::Legend;
use crate::syntax::settings::{Form, Setting, Settings};

pub(in crate::syntax) fn settings<'t>(
    source: &Arc<Source>,
    fields: impl IntoIterator<Item = Field<'t>>,
    faults: &mut Faults,
) -> Settings {
    let mut settings = Settings::default();
    for (name, toml) in fields {
        let key_place = source.at(name.span());
        let name = name.get_ref();
        let Some(key) = Key::named(name) else {
            faults.push(match nearest(name, ["version", "include", "exclude"]) {
                Some("version") => unknown_table(name, key_place)
                    .with_help("`version` goes at the top of the file"),
                Some(meant) => unknown_table(name, key_place).with_help(format!(
                    "`{meant}` goes at the top of a `chesspuz.toml`, above `[defaults]`"
                )),
                None => unknown_key(name, key_place, Format::Manifest),
            });
            continue;
        };
        let value = values::read(key, source, &toml, faults);
        settings.add(
            Setting::new(key, Form::Keyed(key_place), value, source.at(toml.span())).named(name),
            faults,
        );
    }
    settings
}

pub(super) fn defaults(source: &Arc<Source>, table: DeTable, faults: &mut Faults) -> Settings {
    let (allowed, refused): (Vec<_>, Vec<_>) = table
        .into_iter()
        .partition(|(name, _)| Key::named(name.get_ref()).is_none_or(Key::may_be_a_default));
    faults.extend(refused.iter().map(|(name, _)| {
        let message = format!("{} cannot be a default", quote(name.get_ref()));
        Diagnostic::error(Code::BadDefaults, source.at(name.span()), message)
            .with_help("set it on each puzzle")
    }));
    let mut defaults = settings(source, allowed, faults);
    // A puzzle's own legend may yet explain a letter. Any other fault is certain now.
    let mut found = Faults::default();
    defaults.clone().read_with(&Legend::default(), &mut found);
    let is_certain = |fault: &Diagnostic| {
        !matches!(
            fault.code,
            Code::UnknownPiece | Code::UnknownMark | Code::BadRule
        )
    };
    let certain: Vec<_> = found.into_sorted().into_iter().filter(is_certain).collect();
    if !certain.is_empty() {
        defaults.read_with(&Legend::default(), &mut Faults::default());
    }
    faults.extend(certain);
    defaults
}

pub(super) fn unknown_table(name: &str, place: Place) -> Diagnostic {
    let span = place.span.unwrap_or_default();
    let fault = Diagnostic::error(
        Code::UnknownKey,
        place,
        format!("unknown key {}", quote(name)),
    );
    match nearest(name, ["puzzle", "defaults", "version"]) {
        Some(meant) => fault
            .with_help(format!("did you mean `{meant}`?"))
            .with_fix(span, meant),
        None => fault
            .with_help("a manifest has one `[defaults]` table, and a `[[puzzle]]` for each puzzle"),
    }
}

pub(super) fn loose_key(name: &str, place: Place) -> Diagnostic {
    if Key::named(name).is_none() && Key::near(name, Format::Manifest).is_none() {
        return unknown_table(name, place);
    }
    Diagnostic::error(
        Code::UnknownKey,
        place,
        format!("{} belongs to no puzzle", quote(name)),
    )
    .with_help("move it under a `[[puzzle]]`, or under `[defaults]` to apply it to each")
}
