//! A placement that is drawn as a board or given as a FEN, and so has the drawn men too.

use super::Misread;
use crate::chess::{Colour, Grid, Man, Piece};
use crate::diagnostic::{Source, Span};
use crate::puzzle::{Mark, Placed, Puzzle};
use crate::syntax::{parse_drawing, parse_fen};

/// The marks of `lines`, if they are a board of the puzzle's size, and where each is, if that is known.
pub(super) fn board(
    lines: &str,
    puzzle: &Puzzle,
) -> Result<(Grid<Mark>, Option<Grid<Span>>), Misread> {
    let has_men = lines.contains("(Q)") || lines.contains("(*)");
    let plain = (puzzle.has_regions() && has_men).then(|| without_regions(lines));
    let (marks, places) =
        parse_drawing(&Source::of("", plain.as_deref().unwrap_or(lines)), puzzle)?;
    Ok((sized(marks, puzzle)?, plain.is_none().then_some(places)))
}

pub(super) fn fen(line: &str, puzzle: &Puzzle) -> Result<Vec<Placed>, Misread> {
    added_men(
        &sized(parse_fen(&Source::of("", line), puzzle)?, puzzle)?,
        puzzle,
    )
}

fn sized(marks: Grid<Mark>, puzzle: &Puzzle) -> Result<Grid<Mark>, Misread> {
    match (marks.size(), puzzle.size()) {
        (found, size) if found == size => Ok(marks),
        (found, size) => Err(Misread::Wrong(format!("this board is {found}, not {size}"))),
    }
}

/// Where colour means nothing, all men are white.
pub(super) fn as_shown(man: Man, puzzle: &Puzzle) -> Man {
    match puzzle.kind().has_colours() {
        true => man,
        false => man.piece.white(),
    }
}

/// The men that `marks` add to the drawn ones. Solvers draw the other squares as they please.
pub(super) fn added_men(marks: &Grid<Mark>, puzzle: &Puzzle) -> Result<Vec<Placed>, Misread> {
    let (mut men, board) = (Vec::new(), puzzle.marks());
    let wrong = |why| Err(Misread::Wrong(why));
    for (square, &mark) in marks.iter() {
        let man = match mark {
            Mark::Man(man) => Some(as_shown(man, puzzle)),
            Mark::Lit if puzzle.has_regions() => Some(Piece::Queen.white()),
            _ => None,
        };
        match (board[square], man) {
            (Mark::Man(drawn), _) if man == Some(drawn) => {}
            (Mark::Man(_), _) => return wrong(format!("the man drawn on {square} must stay")),
            (_, Some(man)) if man.colour == Colour::Black && !puzzle.places_black_men() => {
                return wrong(format!("the puzzle has no black man on {square}"));
            }
            _ => men.extend(man.map(|man| Placed::of(man, square))),
        }
    }
    Ok(men)
}

/// A board on which `(Q)` or `(*)` stands among the names of regions, as `solve` draws it, with dots for those.
fn without_regions(text: &str) -> String {
    let row = |line: &str| {
        let squares = line
            .split('|')
            .nth(1)?
            .replace("(*)", "(Q)")
            .replace("(Q)", " (Q) ");
        let squares = squares.split_whitespace();
        let marks = squares.map(|square| if square == "(Q)" { 'Q' } else { '.' });
        Some(String::from_iter(marks) + "\n")
    };
    text.lines().filter_map(row).collect()
}
