//! Lines above the board that hold a board or a placement, and so must not pass for a title.

use super::lines::{Line, beginning};
use crate::grammar::{self, Rule};
use crate::import::code;
use crate::puzzle::Mark;
use crate::syntax::board::{self, Hints, Picture, alphabet, forms};
use crate::syntax::doubt::Step;
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::Faults;
use crate::syntax::text::has_digit;

/// What such a `line` may be instead of a remark, and how to say so.
pub(super) fn reading(
    excerpt: &Excerpt,
    line: &Line,
    hints: &Hints,
    drawn: Option<&Picture>,
) -> Option<(&'static str, Step)> {
    let text = beginning(line.text);
    let keyed = |key| Step::prefix(&excerpt.place(line.text), key);
    if is_like_a_fen(text) {
        let fen = board::read_fen(excerpt, text, &mut Faults::default());
        let is_a_caption = fen
            .zip(drawn)
            .is_some_and(|(fen, drawn)| drawn.agrees_with(&fen, true));
        (!is_a_caption).then(|| ("a FEN", keyed("fen:")))
    } else if code::is_meant(text) {
        Some(("a Star Battle code", keyed("url:")))
    } else if is_like_a_placement(text) {
        Some(("an answer", keyed("solution:")))
    } else {
        let advice = "make it the file's one board, on lines of its own";
        is_like_a_board(line, drawn, hints).then(|| ("a board", Step::advice(advice)))
    }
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
    line.is_form()
        || (drawn.is_none() && is_a_row())
        || (text.contains(['[', '{']) && forms::is_in_program(text, hints))
}
