//! The errors for what is no mark: one for each cause, with the mark that may have been meant.

use super::alphabet;
use crate::diagnostic::{Code, Diagnostic};
use crate::import::escapes::unescape;
use crate::puzzle::Mark;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::excerpt::Excerpt;
use crate::syntax::faults::quote;
use crate::syntax::pieces;

/// More unknown marks than this have one cause: the board is not written as it was read.
const MOST_REPORTED: usize = 3;

/// A cell, and its mark if it is one.
type Spot<'t> = (&'t str, Option<Mark>);

/// The errors for `squares`, which are all those of a board, in reading order.
pub(super) fn faults(excerpt: &Excerpt, squares: &[Spot], has_regions: bool) -> Vec<Fault> {
    let mut strays: Vec<&str> = Vec::new();
    for spot in squares.iter().filter(|spot| spot.1.is_none()) {
        if strays.len() <= MOST_REPORTED && !strays.contains(&spot.0) {
            strays.push(spot.0);
        }
    }
    let explain = |&text: &&str| match has_regions {
        true => (no_name(excerpt, text), None),
        false => unknown_mark(excerpt, text, squares),
    };
    let (mut faults, entries): (Vec<_>, Vec<_>) = strays.iter().map(explain).unzip();
    let is_named = |spot: &Spot| spot.0.starts_with(alphabet::is_name_sign);
    if !has_regions && strays.len() > 1 && squares.iter().all(is_named) && !is_two_signs(squares) {
        let help = "if these are regions, set `kind` to `regions`";
        faults = vec![no_mark(excerpt, strays[0]).with_help(help)];
    } else if strays.len() > MOST_REPORTED {
        let others = Vec::from_iter(strays[1..].iter().map(|text| quote(text))).join(", ");
        faults =
            vec![(faults.remove(0)).with_note(format!("the board has others like it: {others}"))];
    }
    let all = Vec::from_iter(entries.iter().flatten().cloned()).join(", ");
    let offer = |(fault, entry): (Diagnostic, Option<_>)| match entry {
        Some(_) => {
            let step = Step::define(excerpt.legend(), &all);
            Fault::from(fault).remedy("or say what it means:".into(), vec![step])
        }
        None => fault.into(),
    };
    faults.into_iter().zip(entries).map(offer).collect()
}

/// One sign for the men and one for the rest are too few to be regions, on all but the smallest board.
fn is_two_signs(squares: &[Spot]) -> bool {
    let first = squares[0].0;
    let texts = squares.iter().map(|spot| spot.0);
    let mut others = texts.filter(|&text| text != first);
    let second = others.next();
    squares.len() > 4 && others.all(|text| Some(text) == second)
}

fn no_mark(excerpt: &Excerpt, text: &str) -> Diagnostic {
    let message = format!("{} is no mark", quote(text));
    excerpt.error(Code::UnknownMark, text, message)
}

fn no_name(excerpt: &Excerpt, text: &str) -> Diagnostic {
    let message = match text.trim() {
        "" => "this square is in no region".into(),
        name => format!("{} is no name for a region", quote(name)),
    };
    let help = "give every square the name of its region, in letters or digits, or `@` for none";
    (excerpt.error(Code::UnknownMark, text, message)).with_help(help)
}

/// The error, with the built-in mark that was likely meant as its fix, and the entry of a legend that
/// would mean the same.
fn unknown_mark(excerpt: &Excerpt, text: &str, squares: &[Spot]) -> (Diagnostic, Option<String>) {
    let Some(sign) = alphabet::only(&unescape(text)) else {
        let message = format!("{} is more than one mark", quote(text));
        let fault = excerpt.error(Code::UnknownMark, text, message);
        let help = "each cell of a grid is one square; a knight is `N`";
        return (fault.with_help(help), None);
    };
    let has_men = (squares.iter()).any(|spot| matches!(spot.1, Some(Mark::Man(_))));
    let times = squares.iter().filter(|spot| spot.0 == text).count();
    let is_most = 2 * times >= squares.len();
    // The queens of a solution stand n times among n x n squares.
    let may_be_a_queen = !has_men && times.pow(2) == squares.len();
    let english = pieces::english_letter(sign).map(String::from);
    let (meant, why) = match sign {
        '…' => ("...", "an editor has turned three dots into an ellipsis"),
        '—' => ("--", "an editor may have turned hyphens into a dash"),
        '–' | '−' => ("-", "an editor may have turned a hyphen into a dash"),
        ',' | ';' | '[' | ']' | '"' | '\'' => ("", LISTS),
        '×' | '✕' | '✗' if !is_most => ("x", "that is a hole"),
        _ if is_most => (".", "that is an empty square"),
        _ if let Some(letter) = &english => (&**letter, "the men are K, Q, R, B, N (knight) and P"),
        _ if may_be_a_queen => ("Q", "that is a queen"),
        'o' | 'O' | '0' | '•' | '∙' | '⋅' | '□' | '■' => (".", "that is an empty square"),
        '1'..='9' => ("", NUMBERS),
        _ => ("", MARKS),
    };
    let meaning = match (pieces::man(meant), pieces::lettered(sign)) {
        (Some(man), _) => man.piece.name(),
        (_, Some(piece)) if meant.is_empty() => piece.name(),
        _ if meant == "x" => "hole",
        _ => "empty",
    };
    let may_be_defined = !",;=\"'[]\\…—".contains(sign) && !sign.is_control();
    let fault = match meant {
        "" => no_mark(excerpt, text).with_help(why),
        _ => (no_mark(excerpt, text).with_fix(excerpt.span(text), meant))
            .with_help(format!("did you mean `{meant}`? ({why})")),
    };
    (fault, may_be_defined.then(|| format!("{sign} = {meaning}")))
}

const LISTS: &str =
    "write the marks of a row with nothing but blanks or bars between them, or every row as a list";
const NUMBERS: &str = "a rank's number stands at the end of its row, with a blank or a bar beside it; for a numbered square, set `kind` to `custom`";
const MARKS: &str = "the marks are `.` (empty), `#` (target), `*` (lit), `x` (hole), `@` (wall), and the men KQRBNP";
