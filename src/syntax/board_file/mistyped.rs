//! Lines that are meant for keys, and are not written as keys are.

use super::lines::{Line, Shape, beginning};
use crate::diagnostic::{Code, Diagnostic};
use crate::grammar::{self, Rule};
use crate::syntax::doubt::Step;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::key::{Format, Key};
use crate::syntax::sentence::{self, Sentence};
use crate::syntax::text::has_digit;
use crate::syntax::{board, pieces, value};

/// The key that a line is meant for, and the value, if that is valid for the key.
fn loose_setting<'t>(
    excerpt: &Excerpt,
    text: &'t str,
    forgives_spelling: bool,
) -> Option<(Key, &'t str)> {
    let mut parts = grammar::first(Rule::loose_setting, beginning(text))?.into_inner();
    let mut next = || Some(parts.next()?.as_str());
    let (word, colon, rest) = (next()?, next()?, next()?);
    let letters = |name: &'t str| {
        name.bytes()
            .filter(u8::is_ascii_alphabetic)
            .map(|letter| letter.to_ascii_lowercase())
    };
    let is_spelt_so = |key: &Key| letters(key.name()).eq(letters(word));
    let exact = Key::ALL.iter().copied().find(is_spelt_so);
    // `cuont: 2` is an unknown key, and has a message of its own.
    let may_be_misspelt =
        forgives_spelling || (colon.contains([':', '=']) && !colon.starts_with(": "));
    let key = exact.or_else(|| may_be_misspelt.then(|| Key::near(word, Format::BoardFile))?)?;
    let value = rest.trim_end_matches([' ', '\t', '"', '`', '*', '.']);
    let is_number = board::rows::is_number(value);
    let is_how_many = key == Key::Solution && exact.is_none() && is_number;
    let key = if is_how_many { Key::Count } else { key };
    if key.takes_free_text() || !key.belongs_in(Format::BoardFile) || value.is_empty() {
        return None;
    }
    let is_heading = key == Key::Solution && is_number && colon.trim().is_empty();
    let is_word = key == Key::Fen && !value.contains('/');
    (!is_heading && !is_word && value::is_valid(key, excerpt, value)).then_some((key, value))
}

fn spelling(excerpt: &Excerpt, text: &str, (key, value): (Key, &str)) -> Diagnostic {
    let name = key.name();
    let meant = format!("{name}: {value}");
    let message = format!("this line looks like the key `{name}`, but is not written as one");
    excerpt
        .error(Code::MistypedKey, text, message)
        .with_help(format!(
            "write {}; for a remark, write `//` before it",
            quote(&meant)
        ))
        .with_fix(excerpt.span(text), meant)
        .with_fix(excerpt.span(text), format!("// {text}"))
}

/// The key that `line` may be meant for, and how to write it as one.
pub(super) fn setting(excerpt: &Excerpt, line: &Line) -> Option<(Key, Step)> {
    let (key, value) = if line.shape == Shape::KeyedSentence {
        let (name, value) = line.setting();
        let value = value.trim_end_matches(['.', '!', '?', ':', ' ']);
        (Key::named(&name.to_lowercase())?, value)
    } else {
        loose_setting(excerpt, line.text, false)?
    };
    let step = match value {
        "" => Step::advice("write its value on the same line"),
        _ => Step::write(
            &excerpt.place(line.text),
            &format!("{}: {value}", key.name()),
        ),
    };
    Some((key, step))
}

/// Why a remark that starts with `Rule:` is no rule, and how to make it one.
pub(super) fn rule(excerpt: &Excerpt, line: &Line) -> Option<(String, Step)> {
    let (name, text) = line.setting();
    let is_meant =
        line.shape == Shape::KeyedSentence && name.eq_ignore_ascii_case(Key::Rule.name());
    let fault = is_meant.then(|| Sentence::read(excerpt, text).err())??;
    let step = match fault.fixes.first().and_then(|fix| fix.splices.first()) {
        Some(fix) => Step::write(&excerpt.place(line.text), &format!("rule: {}", fix.text)),
        None => Step::advice(fault.help.unwrap_or_default().replace('\n', "; ")),
    };
    Some((format!(", though {}", fault.message), step))
}

/// The fault of a FEN without its key.
///
/// `K/Q/R` and `1/1/1` would do for a FEN too, so it must have both men and numbers.
pub(super) fn fen(excerpt: &Excerpt, text: &str) -> Option<Diagnostic> {
    let field = text.split(' ').next()?;
    let is_fen = field.contains('/')
        && has_digit(field)
        && field.contains(|sign| pieces::usual_man(sign).is_some())
        && value::is_valid(Key::Fen, excerpt, text);
    is_fen.then(|| spelling(excerpt, text, (Key::Fen, text)))
}

pub(super) fn stray_line(excerpt: &Excerpt, text: &str) -> Diagnostic {
    if let Some(setting) = loose_setting(excerpt, text, true) {
        return spelling(excerpt, text, setting);
    }
    if sentence::is_sentence(text) {
        return spelling(excerpt, text, (Key::Rule, text));
    }
    if let Some(fault) = fen(excerpt, text) {
        return fault;
    }
    let message = format!("{} is no key, piece list or sentence", quote(text));
    let help = if text.starts_with('#') {
        "a comment starts with `//`"
    } else {
        "write a key as `key: value`; for a remark, start the line with `note:` or `//`"
    };
    excerpt
        .error(Code::StrayLine, text, message)
        .with_help(help)
}
