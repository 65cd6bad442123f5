//! Warnings for puzzles that pass only under an unlikely reading. Each gives the line that settles it.

use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Mark, Puzzle};
use crate::syntax::board::Picture;
use crate::syntax::draft::Draft;
use crate::syntax::key::Key;
use crate::syntax::pieces;

pub(super) fn warning(draft: &Draft, puzzle: &Puzzle) -> Option<Diagnostic> {
    if draft.settings.has(Key::Pieces) {
        return None;
    }
    let board = draft.boards().next()?;
    no_empty_square(draft, board).or_else(|| nothing_left_to_place(draft, board, puzzle))
}

/// Many programs print `*`, `#` or `x` for an empty square.
fn no_empty_square(draft: &Draft, board: &Picture) -> Option<Diagnostic> {
    let mut others = board.marks.find_all(|mark| !matches!(mark, Mark::Man(_)));
    let (square, &mark) = others.next()?;
    let sign = &board.place.source.text()[board.squares[square].range()];
    let has_kind = draft.settings.has(Key::Kind);
    let (meaning, settles) = match mark {
        Mark::Lit if !has_kind => ("a lit square", "kind: light".into()),
        Mark::Target if !has_kind => ("a target", "kind: light".into()),
        Mark::Hole => ("a hole", format!("legend: {sign} = hole")),
        _ => return None,
    };
    let is_doubtful = others.all(|(_, &other)| other == mark)
        && draft.draws(|mark| matches!(mark, Mark::Man(_)))
        && board.marks.size().height() > 1
        && !draft.settings.has(Key::Queens)
        && !draft.settings.has(Key::Legend);
    is_doubtful.then(|| {
        let message = format!("this board has no empty square: each `{sign}` is read as {meaning}, and may be meant as an empty square");
        Diagnostic::warning(Code::Doubtful, board.first_row.clone(), message)
            .with_help(format!("for an empty square, add `legend: {sign} = empty`; for {meaning}, add `{settles}`"))
    })
}

/// Then the one solution is to place nothing, and `unique` says nothing of the drawn men.
fn nothing_left_to_place(draft: &Draft, board: &Picture, puzzle: &Puzzle) -> Option<Diagnostic> {
    let unique = (draft.settings.flag(Key::Unique)).filter(|unique| unique.value)?;
    let is_diagram = draft.draws(|mark| mark == Mark::Lit);
    (puzzle.pieces().is_empty() && puzzle.open().is_none() && !is_diagram).then(|| {
        let drawn: Vec<_> = puzzle.drawn().iter().map(|(_, man)| man.piece).collect();
        let list = pieces::spell(&drawn, None, puzzle.roster());
        let message = "nothing is left to place, so `unique` holds whether or not the drawn men could stand elsewhere";
        Diagnostic::warning(Code::Doubtful, board.first_row.clone(), message)
            .with_also(unique.place, "`unique` is claimed here")
            .with_help(format!(
                "if the men are the answer, take them off the board and add `pieces: {list}`; if they are fixed, claim `count: 1` instead"
            ))
    })
}
