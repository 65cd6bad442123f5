//! The lines of a board file that are neither its board nor a key.

use super::lines::{BLANKS, Line, Shape};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::{Faults, quote};
use crate::syntax::grammar::{self, Rule};
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::pieces::{self, Likeness};
use crate::syntax::settings::{Form, Setting};
use crate::syntax::value;

/// Reads the lines above the board, and gives the first that is free text.
pub(super) fn above<'t>(
    excerpt: &Excerpt,
    lines: impl Iterator<Item = &'t Line<'t>>,
    draft: &mut Draft,
) -> Option<&'t str> {
    let mut title = None;
    for line in lines {
        if draft.faults.is_full() {
            break;
        }
        if let Some(fault) = mistyped_setting(excerpt, line.text) {
            draft.faults.push(fault);
            continue;
        }
        match remark(line.text) {
            Remark::Sentence => {}
            Remark::UnknownKey(word) => draft.faults.push(
                unknown_key(word, excerpt.place(word), Format::BoardFile)
                    .with_note("for a title with a colon in it, write `name:` before it"),
            ),
            Remark::Other if line.shape == Shape::Rule || line.is_dashes() => {}
            Remark::Other => title = title.or(Some(line.text)),
        }
    }
    title
}

pub(super) fn below<'t>(
    excerpt: &Excerpt,
    lines: impl Iterator<Item = &'t Line<'t>>,
    draft: &mut Draft,
) {
    for &Line { text, .. } in lines {
        if draft.faults.is_full() {
            break;
        }
        let likeness = if text.ends_with('.') {
            Likeness::Unlike
        } else {
            pieces::likeness(text)
        };
        if likeness == Likeness::Same {
            add(draft, excerpt, Key::Pieces, Form::Bare, text);
        } else if let Some(fault) = mistyped_setting(excerpt, text) {
            draft.faults.push(fault);
        } else if !pieces_sentence(excerpt, text, draft) {
            match remark(text) {
                Remark::Sentence => draft.faults.push(
                    Diagnostic::warning(
                        Code::Prose,
                        excerpt.place(text),
                        "this sentence is prose, so nothing in it is checked",
                    )
                    .with_help("move it above the board, or start it with `note:` or `//`"),
                ),
                Remark::UnknownKey(word) => {
                    draft
                        .faults
                        .push(unknown_key(word, excerpt.place(word), Format::BoardFile))
                }
                Remark::Other if likeness == Likeness::Near => {
                    add(draft, excerpt, Key::Pieces, Form::Bare, text)
                }
                Remark::Other => draft.faults.push(stray_line(excerpt, text)),
            }
        }
    }
}

fn add(draft: &mut Draft, excerpt: &Excerpt, key: Key, form: Form, text: &str) {
    let value = value::read(key, excerpt, text, &mut draft.faults);
    let setting = Setting::new(key, form, value, excerpt.place(text));
    draft.settings.add(setting, &mut draft.faults);
}

enum Remark<'t> {
    Sentence,
    UnknownKey(&'t str),
    Other,
}

fn remark(text: &str) -> Remark<'_> {
    let last = &text[text.floor_char_boundary(text.len().saturating_sub(1))..];
    if grammar::nodes(Rule::ending, last).next().is_some() {
        return Remark::Sentence;
    }
    let key = grammar::nodes(Rule::opening, beginning(text)).next();
    key.map_or(Remark::Other, |key| Remark::UnknownKey(key.as_str()))
}

/// Enough of a line to tell what it is.
fn beginning(text: &str) -> &str {
    &text[..text.floor_char_boundary(1 << 16)]
}

/// The piece list that a line below the board gives, in either form.
pub(super) fn listed_pieces(text: &str) -> Option<&str> {
    let sentence = grammar::parse(Rule::pieces_sentence, beginning(text));
    let list = sentence.and_then(|mut nodes| nodes.next()?.into_inner().next());
    let list = list.map_or(text, |list| list.as_str().trim_end_matches(BLANKS));
    (pieces::likeness(list) != Likeness::Unlike).then_some(list)
}

/// Reads a line such as `RR are the pieces. Solution C4, F4`, and says whether it is one.
fn pieces_sentence(excerpt: &Excerpt, text: &str, draft: &mut Draft) -> bool {
    let sentence =
        grammar::parse(Rule::pieces_sentence, beginning(text)).and_then(|mut nodes| nodes.next());
    let Some(sentence) = sentence.filter(|_| text == beginning(text)) else {
        return false;
    };
    for part in sentence.into_inner() {
        let written = part.as_str().trim_matches(BLANKS);
        match part.as_rule() {
            Rule::listed_pieces if pieces::likeness(written) == Likeness::Unlike => return false,
            Rule::listed_pieces => add(draft, excerpt, Key::Pieces, Form::Sentence, written),
            Rule::clause => add(draft, excerpt, Key::Solution, Form::Sentence, written),
            Rule::buried_claim => {
                let name = part
                    .into_inner()
                    .next()
                    .map_or(written, |name| name.as_str());
                if Key::named(&name.to_lowercase()).is_some_and(|key| !key.takes_free_text()) {
                    let message = format!(
                        "{} in the middle of a sentence would go unchecked",
                        quote(name)
                    );
                    let fault = excerpt.error(Code::StrayLine, name, message);
                    draft
                        .faults
                        .push(fault.with_help("give it a line of its own"));
                }
            }
            _ => {}
        }
    }
    true
}

/// The key that a line is meant for, the word for it, and the value, if that is valid for the key.
fn loose_setting<'t>(
    excerpt: &Excerpt,
    text: &'t str,
    forgives_spelling: bool,
) -> Option<(Key, &'t str)> {
    let mut parts = grammar::parse(Rule::loose_setting, beginning(text))?
        .next()?
        .into_inner();
    let (word, colon, rest) = (
        parts.next()?.as_str(),
        parts.next()?.as_str(),
        parts.next()?.as_str(),
    );
    let letters = |name: &str| {
        name.replace(|sign: char| !sign.is_ascii_alphabetic(), "")
            .to_lowercase()
    };
    let spelt = letters(word);
    let exact = Key::ALL
        .iter()
        .copied()
        .find(|key| letters(key.name()) == spelt);
    // `cuont: 2` is an unknown key, and has a message of its own.
    let may_be_misspelt =
        forgives_spelling || (colon.contains([':', '=']) && !colon.starts_with(": "));
    let key = exact.or_else(|| Key::near(word, Format::BoardFile).filter(|_| may_be_misspelt))?;
    let value = rest.trim_end_matches([' ', '\t', '"', '`', '*', '.']);
    let mut faults = Faults::default();
    if key.takes_free_text() || !key.belongs_in(Format::BoardFile) || value.is_empty() {
        return None;
    }
    value::read(key, excerpt, value, &mut faults);
    let is_heading = key == Key::Solution
        && value.bytes().all(|digit| digit.is_ascii_digit())
        && colon.trim().is_empty();
    let is_word = key == Key::Fen && !value.contains('/');
    (faults.errors() == 0 && !is_heading && !is_word).then_some((key, value))
}

fn spelling(excerpt: &Excerpt, text: &str, (key, value): (Key, &str)) -> Diagnostic {
    let meant = format!("{}: {value}", key.name());
    let message = format!(
        "this line looks like the key `{}`, but is not written as one",
        key.name()
    );
    excerpt
        .error(Code::MistypedKey, text, message)
        .with_help(format!("write {}", quote(&meant)))
        .with_fix(excerpt.span(text), meant)
}

fn mistyped_setting(excerpt: &Excerpt, text: &str) -> Option<Diagnostic> {
    loose_setting(excerpt, text, false).map(|setting| spelling(excerpt, text, setting))
}

fn stray_line(excerpt: &Excerpt, text: &str) -> Diagnostic {
    if let Some(setting) = loose_setting(excerpt, text, true) {
        return spelling(excerpt, text, setting);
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
