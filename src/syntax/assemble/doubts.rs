//! The doubts that show only once the whole puzzle is read.

use crate::chess::{Colour, Man, Piece, Square};
use crate::diagnostic::{Code, Diagnostic, Place, Splice, counted, quote};
use crate::puzzle::{Colours, Ground, Kind, Mark, Open, Puzzle, Quantity};
use crate::syntax::board::Picture;
use crate::syntax::board_file::Statement;
use crate::syntax::doubt::{Fault, Step};
use crate::syntax::draft::Draft;
use crate::syntax::entry::Claims;
use crate::syntax::faults::Faults;
use crate::syntax::key::Key;
use crate::syntax::pieces::{self, PieceList};

pub(super) fn find(draft: &Draft, puzzle: &Puzzle, claims: &Claims, faults: &mut Faults) {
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
    for remark in &draft.remarks {
        let mut statements = remark.statements.iter();
        match statements.find_map(|statement| unfounded(statement, puzzle, claims)) {
            Some((what, but, step)) => {
                let but = format!(", though {but}");
                faults.push(remark.doubt(Code::Doubtful, what, &but, step));
            }
            None => faults.extend(remark.warning.clone()),
        }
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

/// What `statement` gives, why the file does not bear it out, and the key that would. `None` if it does.
fn unfounded(
    statement: &Statement,
    puzzle: &Puzzle,
    claims: &Claims,
) -> Option<(&'static str, String, Step)> {
    let is_counted = claims.count.is_some()
        || claims.fundamental.is_some()
        || claims.solvable.is_some()
        || claims.unique.as_ref().is_some_and(|unique| unique.value);
    let states_rules = puzzle.kind().is_free_form() || !puzzle.stated_rules().is_empty();
    let stars = [puzzle.stars(), puzzle.pieces().len()];
    Some(match statement {
        Statement::Count(key, number) if !is_counted => (
            "a count",
            "no key claims one".into(),
            Step::set(*key, number),
        ),
        Statement::Pieces(written, list) if !are_its_men(list, puzzle) => {
            let but = format!("the pieces are {}", quote(&pieces::spell_army(puzzle)));
            ("the pieces", but, Step::set(Key::Pieces, written))
        }
        Statement::Rule(written, rule) if states_rules && !puzzle.rules().contains(rule) => {
            let step = Step::advice(format!("write {}", quote(&format!("rule: {written}"))));
            ("a rule", "no `rule` states it".into(), step)
        }
        Statement::Stars(stated) if !puzzle.kind().takes_pieces() && !stars.contains(stated) => {
            let but = format!("each region has {}", counted(puzzle.stars(), "star"));
            ("the stars", but, Step::set(Key::Stars, stated))
        }
        Statement::Answer(written, squares) if !is_on_record(squares, puzzle, claims) => {
            let but = "no `solution` states it".into();
            ("an answer", but, Step::set(Key::Solution, written))
        }
        _ => return None,
    })
}

/// Whether `list` has the men to place, with or without the drawn ones. An open man fits any number.
fn are_its_men(list: &PieceList, puzzle: &Puzzle) -> bool {
    // A list with no black man may speak of both colours.
    let minds_colour = list
        .all_men()
        .any(|man| puzzle.as_placed(man).colour == Colour::Black);
    let is = |one: Man, other: Man| one.piece == other.piece && (!minds_colour || one == other);
    let fits = |colours: &[Colour]| {
        let drawn = puzzle.drawn().iter().map(|(_, man)| man);
        let drawn = drawn.filter(|man| colours.contains(&man.colour));
        let real = Vec::from_iter(puzzle.army().men().iter().chain(drawn).copied());
        let mut kinds = (Piece::EVERY.into_iter()).flat_map(|piece| Colours::Each.of(piece));
        kinds.all(|kind| {
            let number = |men: &[Man]| men.iter().filter(|&&man| is(man, kind)).count();
            let is_open = |open: Option<Open>| {
                open.into_iter()
                    .flat_map(Open::men)
                    .any(|man| is(man, kind))
            };
            match (is_open(list.open()), is_open(puzzle.open())) {
                (true, true) => true,
                (true, false) => number(&real) > 0,
                (false, true) => number(&list.men) > 0,
                (false, false) => number(&list.men) == number(&real),
            }
        })
    };
    fits(&[]) || fits(&[Colour::White]) || fits(&[Colour::White, Colour::Black])
}

/// Whether each of the `squares` that is on the board is in the stated solution, or is drawn as a man,
/// a hole or a wall. A list of ranks has no squares, and any stated solution bears it out.
fn is_on_record(squares: &[Square], puzzle: &Puzzle, claims: &Claims) -> bool {
    let solution = claims.solution.as_ref().map(|stated| stated.value.men());
    let marks = puzzle.marks();
    let is_known = |&square: &Square| {
        !marks.size().contains(square)
            || matches!(marks[square], Mark::Man(_) | Mark::Hole | Mark::Wall)
            || solution.is_some_and(|men| men.iter().any(|man| man.square == square))
    };
    squares.iter().all(is_known) && (!squares.is_empty() || solution.is_some())
}
