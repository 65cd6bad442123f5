//! The lines of a board file that are neither its board nor a key.

use super::lines::{BLANKS, Line, Shape, beginning, is_sentence};
use super::{lookalikes, mistyped};
use crate::diagnostic::{Code, Diagnostic};
use crate::syntax::board::Hints;
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::legend::Legend;
use crate::syntax::pieces::Likeness;
use crate::syntax::settings::{Form, Setting};
use crate::syntax::value;

/// Reads the lines above the board, and gives the first that is free text.
pub(super) fn above<'t>(
    excerpt: &Excerpt,
    lines: impl Iterator<Item = &'t Line<'t>>,
    hints: &Hints,
    draft: &mut Draft,
) -> Option<&'t str> {
    let (mut title, mut misplaced, mut prose) = (None, None, String::new());
    for line in lines {
        if draft.faults.is_full() {
            break;
        }
        // Over a drawing a FEN is only a caption. With none, it was meant for the board.
        let is_drawn = draft.is_unreadable || draft.boards().next().is_some();
        let fen = || (!is_drawn).then(|| mistyped::fen(excerpt, line.text))?;
        if let Some(fault) = mistyped::setting_above(excerpt, line.text).or_else(fen) {
            let is_error = fault.is_error();
            draft.faults.push(fault);
            if is_error {
                continue;
            }
        }
        let drawn = draft.boards().next();
        if let Some(warning) = lookalikes::warning(excerpt, line, drawn, hints) {
            if !draft.is_unreadable {
                draft.faults.push(warning);
            }
            continue;
        }
        match remark(line.text) {
            Remark::Sentence if names_the_pieces(line.text, excerpt.legend()) => {
                misplaced = misplaced.or(Some(line.text))
            }
            Remark::Sentence => prose.extend([line.text, "\n"]),
            Remark::UnknownKey(word) => draft.faults.push(
                unknown_key(word, excerpt.place(word), Format::BoardFile)
                    .with_note("for a title with a colon in it, write `name:` before it"),
            ),
            Remark::Other if line.shape == Shape::Rule || line.is_dashes() => {}
            Remark::Other if title.is_none() => title = Some(line.text),
            Remark::Other => prose.extend([line.text, "\n"]),
        }
    }
    if let Some(text) = misplaced.filter(|_| !draft.settings.has(Key::Pieces)) {
        let message = "above the board this sentence is prose, so it gives no pieces";
        let help = "move it below the board, or write `pieces:` before the list";
        let fault = Diagnostic::warning(Code::Prose, excerpt.place(text), message);
        draft.faults.push(fault.with_help(help));
    }
    draft.prose.insert_str(0, &prose);
    title
}

fn names_the_pieces(sentence: &str, legend: &Legend) -> bool {
    sentence.contains(" are the pieces") && listed_pieces(sentence, legend).is_some()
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
            excerpt.legend().likeness(text)
        };
        if likeness == Likeness::Same {
            add(draft, excerpt, Key::Pieces, Form::Bare, text);
        } else if let Some(fault) = mistyped::setting(excerpt, text) {
            draft.faults.push(fault);
        } else if !pieces_sentence(excerpt, text, draft) {
            match remark(text) {
                Remark::Sentence => {
                    draft.prose.extend([text, "\n"]);
                    let message = "this sentence is prose, so nothing in it is checked";
                    let fault = Diagnostic::warning(Code::Prose, excerpt.place(text), message);
                    let help = "move it above the board, or start it with `note:` or `//`";
                    draft.faults.push(fault.with_help(help));
                }
                Remark::UnknownKey(word) => {
                    let fault = unknown_key(word, excerpt.place(word), Format::BoardFile);
                    draft.faults.push(fault);
                }
                Remark::Other if likeness == Likeness::Near => {
                    add(draft, excerpt, Key::Pieces, Form::Bare, text)
                }
                Remark::Other => draft.faults.push(mistyped::stray_line(excerpt, text)),
            }
        }
    }
}

fn add(draft: &mut Draft, excerpt: &Excerpt, key: Key, form: Form, text: &str) {
    let value = value::read(key, excerpt, text, &mut draft.faults);
    draft.add(Setting::new(key, form, value, excerpt.place(text)));
}

enum Remark<'t> {
    Sentence,
    UnknownKey(&'t str),
    Other,
}

fn remark(text: &str) -> Remark<'_> {
    if is_sentence(text) {
        return Remark::Sentence;
    }
    let key = grammar::nodes(Rule::opening, beginning(text)).next();
    key.map_or(Remark::Other, |key| Remark::UnknownKey(key.as_str()))
}

/// The piece list that a line below the board gives, in either form.
pub(super) fn listed_pieces<'t>(text: &'t str, legend: &Legend) -> Option<&'t str> {
    let sentence = grammar::first(Rule::pieces_sentence, beginning(text));
    let list = sentence.and_then(|sentence| sentence.into_inner().next());
    let list = list.map_or(text, |list| list.as_str().trim_end_matches(BLANKS));
    (legend.likeness(list) != Likeness::Unlike).then_some(list)
}

/// Reads a line such as `RR are the pieces. Solution C4, F4`, and says whether it is one.
fn pieces_sentence(excerpt: &Excerpt, text: &str, draft: &mut Draft) -> bool {
    let sentence = grammar::first(Rule::pieces_sentence, beginning(text));
    let Some(sentence) = sentence.filter(|_| text == beginning(text)) else {
        return false;
    };
    for part in sentence.into_inner() {
        let written = part.as_str().trim_matches(BLANKS);
        match part.as_rule() {
            Rule::listed_pieces if excerpt.legend().likeness(written) == Likeness::Unlike => {
                return false;
            }
            Rule::listed_pieces => add(draft, excerpt, Key::Pieces, Form::Sentence, written),
            Rule::clause => add(draft, excerpt, Key::Solution, Form::Sentence, written),
            Rule::buried_claim => {
                let name = part.into_inner().next();
                let name = name.map_or(written, |name| name.as_str());
                if Key::named(&name.to_lowercase()).is_some_and(|key| !key.takes_free_text()) {
                    let quoted = quote(name);
                    let message =
                        format!("{quoted} in the middle of a sentence would go unchecked");
                    let fault = excerpt.error(Code::StrayLine, name, message);
                    let help = "give it a line of its own";
                    draft.faults.push(fault.with_help(help));
                }
            }
            _ => {}
        }
    }
    true
}
