//! The lines of a board file that are neither its board nor a key.

use super::lines::{BLANKS, Line, Shape, beginning, is_sentence};
use super::statements::unfounded;
use super::{lookalikes, mistyped};
use crate::diagnostic::{Code, Diagnostic, Splice};
use crate::grammar::{self, Rule};
use crate::puzzle::Puzzle;
use crate::syntax::board::Hints;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::draft::Draft;
use crate::syntax::entry::Claims;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::key::{Format, Key, unknown_key};
use crate::syntax::legend::Legend;
use crate::syntax::settings::{Form, Setting};
use crate::syntax::text::first_line;
use crate::syntax::value;

/// A title or a line of prose.
pub(in crate::syntax) struct Remark {
    text: Excerpt,
    role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Title,
    /// Where nothing is drawn the first key stands for the board, so a title that became a key would put
    /// the lines after it below that.
    TitleOverProse,
    Above,
    Below,
}

impl Remark {
    /// Adds `line` to the remarks of `draft`, unless it may be a mistyped key.
    fn add(excerpt: &Excerpt, line: &Line, role: Role, draft: &mut Draft) {
        let text = excerpt.part(line.text);
        let remark = Self { text, role };
        if let Some((but, step)) = mistyped::rule(excerpt, line) {
            (draft.faults).push(remark.doubt(Code::Doubtful, "a rule", &but, step));
        } else if let Some((key, step)) = mistyped::setting(excerpt, line) {
            let what = format!("the key `{}`", key.name());
            (draft.faults).push(remark.doubt(Code::MistypedKey, &what, "", step));
        } else {
            draft.remarks.push(remark);
        }
    }

    /// A doubt if it states what the `puzzle` does not bear out, or else a warning if it is below the board.
    pub(in crate::syntax) fn fault(
        &self,
        puzzle: Option<&Puzzle>,
        claims: &Claims,
    ) -> Option<Fault> {
        if let Some((what, but, step)) = puzzle.and_then(|it| unfounded(&self.text, it, claims)) {
            return Some(self.doubt(Code::Doubtful, what, &format!(", though {but}"), step));
        }
        let place = (self.role == Role::Below).then(|| self.text.place(self.text.text()))?;
        let message = "this sentence is prose, so nothing in it is checked";
        let help = "move it above the board, or start it with `note:` or `//`";
        Some(
            Diagnostic::warning(Code::Prose, place, message)
                .with_help(help)
                .into(),
        )
    }

    /// The doubt between this as a remark, and as `what` a `step` would make it. `but` ends its message.
    fn doubt(&self, code: Code, what: &str, but: &str, step: Step) -> Fault {
        let (text, place) = (self.text.text(), &self.text.place(self.text.text()));
        let steps = match self.role {
            Role::Above | Role::Below => vec![Step::prefix(place, "//")],
            Role::Title => vec![Step::prefix(place, "name:")],
            Role::TitleOverProse => {
                let (source, start) = (&place.source, place.range().start);
                let next = source.line(source.line_number(start) + 1).start;
                let removal = vec![Splice::new(source, start..next, "")];
                vec![
                    Step::Edit("remove it".into(), removal),
                    Step::set(Key::Name, text),
                ]
            }
        };
        let message = format!("this line reads two ways: as a remark, or as {what}{but}");
        let doubt = Fault::from(self.text.error(code, first_line(text), message));
        doubt.reading("a remark", steps).reading(what, [step])
    }
}

/// Reads the lines above the board. The first that is free text is the title.
pub(super) fn above(excerpt: &Excerpt, lines: &[Line], hints: &Hints, draft: &mut Draft) {
    let (mut has_title, mut prose) = (false, String::new());
    // Over a drawing a FEN is only a caption. With none, it was meant for the board.
    let is_drawn = draft.is_unreadable || draft.board().is_some();
    let mut lines = lines.iter().filter(|line| !line.is_setting()).peekable();
    while let Some(line @ &Line { text, .. }) = lines.next().filter(|_| !draft.faults.is_full()) {
        let other = lookalikes::reading(excerpt, line, hints, draft.board());
        if !is_drawn && let Some(fault) = mistyped::fen(excerpt, text) {
            draft.faults.push(fault);
        } else if let Some((what, step)) = other {
            if draft.is_unreadable {
                continue;
            } else if hints.is_sheet && line.is_form() {
                let message = "a blank line cuts this row off from the rest of the sheet";
                let help = "remove the blank line, or write an empty rank as its commas";
                let fault = excerpt.error(Code::BadRow, first_line(text), message);
                draft.faults.push(fault.with_help(help));
            } else {
                let (text, role) = (excerpt.part(text), Role::Above);
                (draft.faults).push(Remark { text, role }.doubt(Code::Doubtful, what, "", step));
            }
        } else if !is_sentence(text) && (line.shape == Shape::Rule || line.is_dashes()) {
            continue;
        } else if let Some(fault) = unknown(excerpt, line) {
            let note = "for a title with a colon in it, write `name:` before it";
            draft.faults.push(fault.with_note(note));
        } else {
            let mut role = Role::Above;
            if is_sentence(text) || std::mem::replace(&mut has_title, true) {
                prose.extend([text, "\n"]);
            // What stands above a sheet is as often the date of the export as a name.
            } else if !hints.is_sheet && !draft.settings.has(Key::Name) {
                draft.title = text.into();
                let is_followed = draft.pictures.is_empty() && lines.peek().is_some();
                role = if is_followed {
                    Role::TitleOverProse
                } else {
                    Role::Title
                };
            }
            Remark::add(excerpt, line, role, draft);
        }
    }
    draft.prose.insert_str(0, &prose);
}

pub(super) fn below(excerpt: &Excerpt, lines: &[Line], draft: &mut Draft) {
    let legend = excerpt.legend();
    for line @ &Line { text, .. } in lines.iter().filter(|line| !line.is_setting()) {
        if draft.faults.is_full() {
            break;
        } else if !text.ends_with('.') && legend.lists_men(text) {
            add(draft, excerpt, Key::Pieces, Form::Bare, text);
        } else if pieces_sentence(excerpt, text, draft) {
            continue;
        } else if is_sentence(text) {
            draft.prose.extend([text, "\n"]);
            Remark::add(excerpt, line, Role::Below, draft);
        } else if let Some(fault) = unknown(excerpt, line) {
            draft.faults.push(fault);
        } else if legend.nearly_lists_men(text) && mistyped::setting(excerpt, line).is_none() {
            add(draft, excerpt, Key::Pieces, Form::Bare, text);
        } else {
            draft.faults.push(mistyped::stray_line(excerpt, text));
        }
    }
}

fn add(draft: &mut Draft, excerpt: &Excerpt, key: Key, form: Form, text: &str) {
    let value = value::read(key, excerpt, text, &mut draft.faults);
    draft.add(Setting::new(key, form, value, excerpt.place(text)));
}

/// The fault of a line that is written as a key, with a word that is none.
fn unknown(excerpt: &Excerpt, line: &Line) -> Option<Diagnostic> {
    let word = grammar::first(Rule::opening, beginning(line.text))?.as_str();
    (!is_sentence(line.text) && mistyped::setting(excerpt, line).is_none())
        .then(|| unknown_key(word, excerpt.place(word), Format::BoardFile))
}

/// The piece list that a line below the board gives, in either form.
pub(super) fn listed_pieces<'t>(text: &'t str, legend: &Legend) -> Option<&'t str> {
    let sentence = grammar::first(Rule::pieces_sentence, beginning(text));
    let list = sentence.and_then(|sentence| sentence.into_inner().next());
    let list = list.map_or(text, |list| list.as_str().trim_end_matches(BLANKS));
    legend.nearly_lists_men(list).then_some(list)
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
            Rule::listed_pieces if !excerpt.legend().nearly_lists_men(written) => return false,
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
