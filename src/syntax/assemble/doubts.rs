//! The doubts that show only once the whole puzzle is read.

use crate::chess::{Colour, Square};
use crate::diagnostic::{Code, Diagnostic, Place, Splice};
use crate::puzzle::{Ground, Kind, Mark, Puzzle, Quantity};
use crate::syntax::board::Picture;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::draft::Draft;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::pieces::{self, PieceList};

pub(super) fn find(draft: &Draft, puzzle: &Puzzle, faults: &mut Faults) {
    if let Some((list, setting)) = draft.list().zip(draft.settings.get(Key::Pieces))
        && !draft.settings.has(Key::Kind)
        && !puzzle.kind().has_colours()
    {
        of_army(list, &setting.place, faults);
    }
    if let Some(board) = draft.board() {
        faults.extend(no_empty_square(draft, board).or_else(|| chequer(draft, board)));
        faults.extend(nothing_left_to_place(draft, board, puzzle));
    }
}

/// Those of a piece list at `place`, in a puzzle that is non-attacking only for want of a `kind`.
fn of_army(list: &PieceList, place: &Place, faults: &mut Faults) {
    let stated = |kind: Kind| [Step::set(Key::Kind, kind)];
    if let Some(man) = &list.other_colour {
        let message =
            "this list reads two ways: as men whose colour means nothing, or as two armies";
        let armies = Step::advice("a `rule` such as `no man attacks an enemy`");
        faults.push(
            Fault::doubt(man.clone(), message)
                .reading(
                    "men of whom none may attack another",
                    stated(Kind::NonAttacking),
                )
                .reading("two armies", [Step::set(Key::Kind, Kind::Custom), armies]),
        );
    }
    if list
        .open()
        .is_some_and(|open| open.quantity == Quantity::Fewest)
    {
        let message = "with no `kind`, this asks for the fewest men that do not attack each other, which is none";
        faults.push(
            Fault::doubt(place.clone(), message)
                .reading("that question", stated(Kind::NonAttacking))
                .reading("the fewest that guard the board", stated(Kind::Dominating)),
        );
    }
}

/// The sign that is drawn on `square`, unless the legend says what it means.
fn built_in_sign(draft: &Draft, board: &Picture, square: Square) -> Option<char> {
    let written = &board.place.source.text()[board.squares[square].range()];
    (written.chars().next()).filter(|&sign| draft.legend.mark(sign).is_none())
}

/// Many programs print `*`, `#` or `x` for an empty square.
fn no_empty_square(draft: &Draft, board: &Picture) -> Option<Fault> {
    let mut others = board.marks.find_all(|mark| !matches!(mark, Mark::Man(_)));
    let (square, &mark) = others.next()?;
    let sign = built_in_sign(draft, board, square)?;
    let define = |meaning| Step::define(&draft.legend, &format!("{sign} = {meaning}"));
    let has = |key| draft.settings.has(key);
    let (meaning, step) = match mark {
        _ if has(Key::Pieces) || has(Key::Queens) => return None,
        Mark::Lit if !has(Key::Kind) => ("a lit square", Step::set(Key::Kind, Kind::Light)),
        Mark::Target if !has(Key::Kind) => ("a target", Step::set(Key::Kind, Kind::Light)),
        Mark::Hole => ("a hole", define("hole")),
        _ => return None,
    };
    let is_doubtful = others.all(|(_, &other)| other == mark)
        && draft.draws(|mark| matches!(mark, Mark::Man(_)))
        && board.marks.size().height() > 1;
    is_doubtful.then(|| {
        let message = format!("this board has no empty square, so each `{sign}` reads two ways: as {meaning}, or as an empty square");
        Fault::doubt(board.first_row.clone(), message)
            .reading(meaning, [step])
            .reading("an empty square", [define("empty")])
    })
}

/// A plain chessboard is often drawn with `#` for its dark squares.
fn chequer(draft: &Draft, board: &Picture) -> Option<Fault> {
    let shade = |square: Square| (square.file + square.rank) % 2;
    let (target, _) = board.marks.find_all(|&mark| mark == Mark::Target).next()?;
    let sign = built_in_sign(draft, board, target)?;
    let fits = |(square, mark): (Square, &Mark)| match mark {
        Mark::Target => shade(square) == shade(target),
        Mark::Empty => shade(square) != shade(target),
        _ => true,
    };
    let size = board.marks.size();
    let is_doubtful = size.width().min(size.height()) > 1
        && board.marks.iter().all(fits)
        && draft.draws(|mark| mark == Mark::Empty)
        && !draft.settings.has(Key::Kind)
        && !draft.settings.has(Key::Count);
    is_doubtful.then(|| {
        let message = format!("this board is chequered, so each `{sign}` reads two ways: as a target of Chess Light, or as a dark square");
        Fault::doubt(board.first_row.clone(), message)
            .reading("a target", [Step::set(Key::Kind, Kind::Light)])
            .reading("a dark square", [Step::define(&draft.legend, &format!("{sign} = empty"))])
    })
}

/// Then the one solution is to place nothing, and `unique` says nothing of the drawn men.
fn nothing_left_to_place(draft: &Draft, board: &Picture, puzzle: &Puzzle) -> Option<Fault> {
    let unique = (draft.settings.flag(Key::Unique)).filter(|unique| unique.value)?;
    let is_diagram = draft.draws(|mark| mark == Mark::Lit);
    if draft.settings.has(Key::Pieces) || !puzzle.pieces().is_empty() || is_diagram {
        return None;
    }
    // In Chess Light the men to place are white, and go on targets.
    let is_light = puzzle.kind().ground() == Ground::Targets;
    let mut men = puzzle.drawn().to_vec();
    men.retain(|(_, man)| !is_light || man.colour == Colour::White);
    let lift = |&(square, _): &(Square, _)| Splice {
        place: board.place_of(square),
        text: if is_light { "#" } else { "." }.into(),
    };
    let lifted = Step::Edit(
        "take them off the board".into(),
        men.iter().map(lift).collect(),
    );
    let pieces = Vec::from_iter(men.iter().map(|&(_, man)| puzzle.as_placed(man)));
    let listed = Step::set(Key::Pieces, pieces::spell(&pieces, None, puzzle.roster()));
    let fixed = match draft.settings.has(Key::Count) {
        true => Step::set(Key::Unique, false),
        false => Step::Set {
            key: Key::Count,
            value: "1".into(),
            over: Key::Unique,
        },
    };
    let message = "nothing is left to place, so `unique` holds whether or not the drawn men could stand elsewhere";
    let fault = Diagnostic::error(Code::Doubtful, board.first_row.clone(), message);
    let doubt = Fault::from(fault.with_also(unique.place, "`unique` is claimed here"));
    Some(
        doubt
            .reading("men that are fixed", [fixed])
            .reading("men that are the answer", [lifted, listed]),
    )
}
