//! The lines of a board file that are neither its board nor a key.

use super::lines::{BLANKS, Line, Shape, beginning, is_sentence};
use super::statements::{self, Statement};
use super::{lookalikes, mistyped};
use crate::diagnostic::{Code, Diagnostic, Place, Splice};
use crate::syntax::board::Hints;
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::legend::Legend;
use crate::syntax::pieces::Likeness;
use crate::syntax::settings::{Form, Setting};
use crate::syntax::text::head;
use crate::syntax::value;

/// A title or a line of prose.
pub(in crate::syntax) struct Remark {
    place: Place,
    /// How to say that it is no more than that.
    steps: Vec<Step>,
    pub(in crate::syntax) statements: Vec<Statement>,
}

impl Remark {
    fn prose(place: Place) -> Self {
        let (steps, statements) = (vec![Step::prefix(&place, "//")], Vec::new());
        Self {
            place,
            steps,
            statements,
        }
    }

    /// A doubt whose first reading is that this is only a remark.
    pub(in crate::syntax) fn doubt(&self, code: Code, message: String) -> Doubt {
        let fault = Diagnostic::error(code, self.place.clone(), message);
        Doubt::from(fault).reading("a remark", self.steps.clone())
    }

    /// Notes whatever else its `line` may mean, and says whether that is a doubt already.
    fn weigh(mut self, excerpt: &Excerpt, line: &Line, draft: &mut Draft) -> bool {
        let is_a_rule = || head(line.text, 5).eq_ignore_ascii_case("rule:");
        let (code, what, step) = match mistyped::setting(excerpt, line) {
            Some((key, step)) => (Code::MistypedKey, format!("the key `{}`", key.name()), step),
            None if is_a_rule() => {
                let advice = "choose the `kind` that has it: no other rule is checked";
                (Code::Doubtful, "a rule".into(), Step::advice(advice))
            }
            None => {
                self.statements = statements::of(line.text, excerpt.legend());
                if !self.statements.is_empty() {
                    draft.remarks.push(self);
                }
                return false;
            }
        };
        let message = format!("this line reads two ways: as a remark, or as {what}");
        draft
            .faults
            .doubt(self.doubt(code, message).reading(what, [step]));
        true
    }
}

/// Reads the lines above the board. The first that is free text is the title.
pub(super) fn above<'t>(
    excerpt: &Excerpt,
    lines: impl Iterator<Item = &'t Line<'t>>,
    hints: &Hints,
    draft: &mut Draft,
) {
    let (mut has_title, mut prose) = (false, String::new());
    let mut lines = lines.peekable();
    while let Some(line) = lines.next().filter(|_| !draft.faults.is_full()) {
        // Over a drawing a FEN is only a caption. With none, it was meant for the board.
        let is_drawn = draft.is_unreadable || draft.boards().next().is_some();
        if !is_drawn && let Some(fault) = mistyped::fen(excerpt, line.text) {
            draft.faults.push(fault);
            continue;
        }
        if lookalikes::report(excerpt, line, hints, draft) {
            continue;
        }
        let mut remark = Remark::prose(excerpt.place(line.text));
        match sort(line.text) {
            Sort::UnknownKey(word) if mistyped::setting(excerpt, line).is_none() => {
                let fault = unknown_key(word, excerpt.place(word), Format::BoardFile);
                let note = "for a title with a colon in it, write `name:` before it";
                draft.faults.push(fault.with_note(note));
                continue;
            }
            Sort::Other if line.shape == Shape::Rule || line.is_dashes() => continue,
            // What stands above a sheet is as often the date of the export as a name.
            Sort::Other if !std::mem::replace(&mut has_title, true) => {
                if !hints.is_sheet && !draft.settings.has(Key::Name) {
                    draft.title = line.text.into();
                    let ends_the_heading = draft.pictures.is_empty() && lines.peek().is_some();
                    remark.steps = naming(&remark.place, line.text, ends_the_heading);
                }
            }
            _ => prose.extend([line.text, "\n"]),
        }
        remark.weigh(excerpt, line, draft);
    }
    draft.prose.insert_str(0, &prose);
}

/// How to make a key of the `title` at `place`. Where nothing is drawn the first key stands for the
/// board, so one that `ends_the_heading` early would put the next lines below that.
fn naming(place: &Place, title: &str, ends_the_heading: bool) -> Vec<Step> {
    if !ends_the_heading {
        return vec![Step::prefix(place, "name:")];
    }
    let source = &place.source;
    let next = source
        .line(source.line_number(place.range().start) + 1)
        .start;
    let removal = Splice::new(source, place.range().start..next, "");
    vec![
        Step::Edit("remove it".into(), vec![removal]),
        Step::set(Key::Name, title),
    ]
}

pub(super) fn below<'t>(
    excerpt: &Excerpt,
    lines: impl Iterator<Item = &'t Line<'t>>,
    draft: &mut Draft,
) {
    for line @ &Line { text, .. } in lines {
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
        } else if !pieces_sentence(excerpt, text, draft) {
            match sort(text) {
                Sort::Sentence => {
                    draft.prose.extend([text, "\n"]);
                    if !Remark::prose(excerpt.place(text)).weigh(excerpt, line, draft) {
                        let message = "this sentence is prose, so nothing in it is checked";
                        let fault = Diagnostic::warning(Code::Prose, excerpt.place(text), message);
                        let help = "move it above the board, or start it with `note:` or `//`";
                        draft.faults.push(fault.with_help(help));
                    }
                }
                _ if mistyped::setting(excerpt, line).is_some() => {
                    draft.faults.push(mistyped::stray_line(excerpt, text))
                }
                Sort::UnknownKey(word) => {
                    let fault = unknown_key(word, excerpt.place(word), Format::BoardFile);
                    draft.faults.push(fault);
                }
                Sort::Other if likeness == Likeness::Near => {
                    add(draft, excerpt, Key::Pieces, Form::Bare, text)
                }
                Sort::Other => draft.faults.push(mistyped::stray_line(excerpt, text)),
            }
        }
    }
}

fn add(draft: &mut Draft, excerpt: &Excerpt, key: Key, form: Form, text: &str) {
    let value = value::read(key, excerpt, text, &mut draft.faults);
    draft.add(Setting::new(key, form, value, excerpt.place(text)));
}

enum Sort<'t> {
    Sentence,
    UnknownKey(&'t str),
    Other,
}

fn sort(text: &str) -> Sort<'_> {
    if is_sentence(text) {
        return Sort::Sentence;
    }
    let key = grammar::nodes(Rule::opening, beginning(text)).next();
    key.map_or(Sort::Other, |key| Sort::UnknownKey(key.as_str()))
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
