//! Says why a claim is false, in words and with a picture of the board.

pub(super) mod cause;
mod edits;
mod reasons;
#[cfg(test)]
mod tests;

pub(crate) use reasons::{account, culprits, reasons};

use cause::Cause;

use crate::chess::Square;
use crate::diagnostic::{Code, Diagnostic};
use crate::puzzle::{Placed, Position, Puzzle, Solution};
use crate::render::{self, Scene};
use crate::solve::Budget;
use crate::syntax::{Entry, Located};

/// The most men of a placement that a note names, which is a few lines of them.
const MOST_MEN: usize = 128;

/// Why the stated solution is none, if it is none.
pub(crate) fn wrong_solution(entry: &Entry, stated: &Located<Solution>) -> Option<Diagnostic> {
    let (puzzle, men) = (&entry.puzzle, stated.value.men());
    if puzzle.is_solved_by(men) {
        return None;
    }
    let mut reasons = account(puzzle, men).into_iter();
    let message = format!("this is not a solution: {}", reasons.next()?);
    let mut error = Diagnostic::error(Code::WrongSolution, stated.place.clone(), message);
    let picture = format!("the faults are in [ ]:\n{}", faults_drawn(puzzle, men));
    error.notes.extend(reasons.chain([picture]));
    Some(error.with_help("move the men, or let `chesspuz solve` find a solution"))
}

/// A picture of `men` with their faults marked, and with what they reach where that is the goal.
pub(crate) fn faults_drawn(puzzle: &Puzzle, men: &[Placed]) -> String {
    let scene = Scene::new(puzzle, men).marking(culprits(puzzle, men));
    let is_to_be_reached = puzzle.light_givers().is_some() || puzzle.squares_to_guard().is_some();
    render::excerpt(&match is_to_be_reached {
        true => scene.with_effects(),
        false => scene,
    })
}

/// Why the stars of a lighting diagram are not the squares that its men light, if they are not.
pub(crate) fn wrong_lighting(entry: &Entry, stars: &Located<Vec<Square>>) -> Option<Diagnostic> {
    let puzzle = &entry.puzzle;
    let starred = Position::new(puzzle, &[]).starred();
    let is_wrong = |square: &Square| {
        starred.binary_search(square).is_ok() != stars.value.binary_search(square).is_ok()
    };
    let wrong: Vec<_> = puzzle.size().rows().flatten().filter(is_wrong).collect();
    let place = entry.place_of(*wrong.first()?);
    let mut reasons = reasons::wrong_stars(puzzle, &wrong).into_iter();
    let place = place.unwrap_or_else(|| stars.place.clone());
    let mut error = Diagnostic::error(Code::WrongLighting, place, reasons.next()?);
    let picture = render::excerpt(&Scene::new(&entry.puzzle, &[]).with_effects().marking(wrong));
    let picture = format!("the men light these squares; the differences are in [ ]:\n{picture}");
    error.notes.extend(reasons.chain([picture]));
    Some(error.with_help("`chesspuz show` draws the diagram with the right stars"))
}

/// Adds the puzzle as it was understood, and the plain `cause` of its having no solution. The board is
/// drawn unless its size says all, or one of its `earlier` diagnostics has drawn it.
pub(super) fn with_board(
    mut diagnostic: Diagnostic,
    puzzle: &Puzzle,
    earlier: &[Diagnostic],
    cause: Option<Cause>,
) -> Diagnostic {
    let mut marked = Vec::new();
    if let Some(Cause { why, mend, squares }) = cause {
        marked = squares;
        if diagnostic.code == Code::NoSolution {
            diagnostic.message += &format!(": {why}");
            diagnostic.help = Some(mend);
        } else {
            diagnostic.notes.push(why);
        }
    }
    let reading = format!("the puzzle was read as {}", render::task(puzzle));
    let has_picture = |earlier: &Diagnostic| earlier.notes.iter().any(|note| note.contains('\n'));
    if marked.is_empty() && (puzzle.is_plain() || earlier.iter().any(has_picture)) {
        return diagnostic.with_note(reading);
    }
    let picture = render::excerpt(&Scene::new(puzzle, &[]).marking(marked));
    diagnostic.with_note(format!("{reading}:\n{picture}"))
}

/// Adds a solution, named and drawn.
pub(crate) fn with_solution(
    diagnostic: Diagnostic,
    entry: &Entry,
    solution: &Solution,
) -> Diagnostic {
    let picture = render::excerpt(&Scene::new(&entry.puzzle, solution.men()));
    let men = named(&entry.puzzle, solution);
    diagnostic.with_note(format!("one solution is {men}:\n{picture}"))
}

/// Adds two solutions side by side, the stated one first, and edits that would leave only that one.
pub(crate) fn with_second_solution(
    diagnostic: Diagnostic,
    entry: &Entry,
    found: &[Solution; 2],
    budget: &Budget,
) -> Diagnostic {
    let puzzle = &entry.puzzle;
    let stated = entry.claims.solution.as_ref().map(|stated| &stated.value);
    let stated = stated.filter(|stated| puzzle.is_solved_by(stated.men()));
    let first = stated.unwrap_or(&found[0]);
    let second = &found[usize::from(found[0] == *first)];
    let title = stated.map_or("one solution", |_| "the stated solution");
    let scene = |own: &Solution, other| {
        Scene::new(puzzle, own.men()).marking(squares_only_in(own.men(), other))
    };
    let pictures = render::side_by_side([
        (title, &scene(first, second.men())),
        ("another", &scene(second, first.men())),
    ]);
    let men = if puzzle.roster().has_stars {
        "stars"
    } else {
        "men"
    };
    let mut diagnostic = diagnostic
        .with_note(format!("{title} is {}", named(puzzle, first)))
        .with_note(format!("another is {}", named(puzzle, second)))
        .with_note(format!("the {men} that differ are in [ ]:\n{pictures}"));
    let edits = edits::edits(puzzle, first, second, budget);
    if !edits.is_empty() {
        let kept = stated.map_or("the first", |_| "the stated");
        let advice = format!("to leave only {kept} solution, {}", edits.join(", or "));
        diagnostic.help = Some(match diagnostic.help {
            Some(help) => format!("{advice}; otherwise, {help}"),
            None => advice,
        });
    }
    diagnostic
}

fn squares_only_in(own: &[Placed], other: &[Placed]) -> impl Iterator<Item = Square> {
    let mut other = other.to_vec();
    other.sort_unstable();
    let is_own = move |man: &&Placed| other.binary_search(man).is_err();
    own.iter().filter(is_own).map(|man| man.square)
}

fn named(puzzle: &Puzzle, solution: &Solution) -> String {
    match solution.men().len() {
        1..=MOST_MEN => render::solution_text(puzzle, solution),
        _ => each_named(puzzle, solution),
    }
}

/// `Ka1 Rc2`. A long list ends in a count of the rest.
pub(super) fn each_named(puzzle: &Puzzle, solution: &Solution) -> String {
    let (first, rest) = solution.men().split_at(MOST_MEN.min(solution.men().len()));
    let first = render::solution_men(puzzle, &Solution::new(puzzle, first));
    match rest.len() {
        0 if first.is_empty() => "to place nothing".to_owned(),
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
