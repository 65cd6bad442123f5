//! Lines above the board that hold a board or a placement, and so must not pass for a title.

use super::lines::{Line, Shape, beginning};
use crate::diagnostic::Code;
use crate::import::{code, forms};
use crate::puzzle::Mark;
use crate::syntax::board::{self, Hints, Picture, alphabet};
use crate::syntax::doubt::{Doubt, Step};
use crate::syntax::draft::Draft;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::grammar::{self, Rule};
use crate::syntax::text::{first_line, has_digit};

/// Reports `line` if it is such a line, and says whether it is.
pub(super) fn report(excerpt: &Excerpt, line: &Line, hints: &Hints, draft: &mut Draft) -> bool {
    let (text, place) = (beginning(line.text), excerpt.place(line.text));
    let drawn = draft.boards().next();
    let is_caption = |fen: Picture| drawn.is_some_and(|drawn| drawn.agrees_with(&fen, true));
    let (what, step) = if is_like_a_fen(text) {
        if board::read_fen(excerpt, text, &mut Faults::default()).is_some_and(is_caption) {
            return false;
        }
        ("a FEN", Step::prefix(&place, "fen:"))
    } else if code::is_meant(text) {
        ("a Star Battle code", Step::prefix(&place, "url:"))
    } else if is_like_a_placement(text) {
        ("an answer", Step::prefix(&place, "solution:"))
    } else if hints.is_sheet && matches!(line.shape, Shape::Form { .. }) {
        let message = "a blank line cuts this row off from the rest of the sheet";
        let fault = excerpt.error(Code::BadRow, first_line(text), message);
        let help = "remove the blank line, or write an empty rank as its commas";
        draft
            .faults
            .extend((!draft.is_unreadable).then(|| fault.with_help(help)));
        return true;
    } else if is_like_a_board(line, drawn, hints) {
        (
            "a board",
            Step::advice("make it the file's one board, on lines of its own"),
        )
    } else {
        return false;
    };
    let message =
        format!("this reads two ways: as a remark, in which nothing is checked, or as {what}");
    let doubt = Doubt::new(excerpt.place(first_line(text)), message)
        .reading("a remark", [Step::prefix(&place, "//")])
        .reading(what, [step]);
    if !draft.is_unreadable {
        draft.faults.doubt(doubt);
    }
    true
}

/// It may have a slip in it. A date has no marks, and `K/Q/R` no numbers.
fn is_like_a_fen(text: &str) -> bool {
    let field = text.split(' ').next().unwrap_or(text);
    let is_sign = |&sign: &char| sign != '/' && !sign.is_ascii_digit();
    let signs = || field.chars().filter(is_sign);
    let is_mark = |sign| alphabet::built_in(sign).is_some();
    let ranks = field.split('/').count();
    let has_marks = 2 * signs().filter(|&sign| is_mark(sign)).count() > signs().count();
    has_digit(field) && ((ranks > 2 && has_marks) || (ranks > 3 && signs().next().is_none()))
}

/// `a1, c2`, `Qa1 Qc2`, `[2, 4, 1, 3]` or `[(0,1), (2,3)]`, but not `B2` or `1 2`.
fn is_like_a_placement(text: &str) -> bool {
    let is_numeric = |sign: char| sign.is_ascii_digit() || "[](), ".contains(sign);
    if text.chars().all(is_numeric)
        && text.contains(|sign| ('2'..='9').contains(&sign))
        && text.matches([']', ')']).count() > 1
    {
        return true;
    }
    if !text.chars().take(4).any(|sign| sign.is_ascii_digit()) {
        return false;
    }
    let nodes = grammar::parse(Rule::solution, text).into_iter().flatten();
    let rules = nodes.map(|node| node.as_rule());
    let items: Vec<_> = rules.filter(|&item| item != Rule::EOI).collect();
    let is_square = |item: &Rule| matches!(item, Rule::square | Rule::placed_man);
    let are_squares = items.iter().all(is_square);
    let are_ranks = items.iter().all(|&item| item == Rule::number);
    (are_squares && items.len() > 1) || (are_ranks && items.len() > 3)
}

fn is_like_a_board(line: &Line, drawn: Option<&Picture>, hints: &Hints) -> bool {
    let text = beginning(line.text);
    let empties = || {
        text.chars()
            .filter(|&sign| sign != '-' && hints.mark(sign) == Some(Mark::Empty))
    };
    let is_a_row = || line.resembles_a_row && 2 * empties().count() >= line.signs().count().max(4);
    matches!(line.shape, Shape::Form { .. })
        || (drawn.is_none() && is_a_row())
        || (text.contains(['[', '{']) && forms::is_in_program(text, hints))
}
