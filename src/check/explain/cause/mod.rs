//! The plain cause of a puzzle having no solution, where it has one.
//!
//! Each cause but the last is a proof by itself: it is never given for a puzzle that has a solution.

mod regions;

use super::reasons::{culprits, reasons};
use crate::chess::{Grid, Man, Piece, Range, Ride, Square, Step};
use crate::diagnostic::{counted, series};
use crate::puzzle::{Cover, Light, Mark, Open, Puzzle, Quantity, Rule};
use crate::solve::{Budget, Solver};

/// Ticks for the most or the fewest of one man: some milliseconds, and the same on every machine.
const ALLOWANCE: u64 = 2_000_000;
/// Each costs a search.
const MOST_RULES_TRIED: usize = 40;
/// The most squares or regions that a sentence names.
const MOST_NAMES: usize = 6;

pub(in crate::check) struct Cause {
    pub(super) why: String,
    pub(super) mend: String,
    /// The squares to look at.
    pub(super) squares: Vec<Square>,
}

impl Cause {
    fn new(why: impl Into<String>, mend: impl Into<String>) -> Self {
        let (why, mend, squares) = (why.into(), mend.into(), Vec::new());
        Self { why, mend, squares }
    }

    fn on(self, squares: impl IntoIterator<Item = Square>) -> Self {
        let squares = squares.into_iter().collect();
        Self { squares, ..self }
    }

    fn no_room(why: String) -> Self {
        let mend = "place fewer men, or give them more room";
        Self::new(format!("the men cannot fit: {why}"), mend)
    }
}

pub(in crate::check) fn find(puzzle: &Puzzle, budget: &Budget) -> Option<Cause> {
    if let Some(board) = puzzle.as_regions() {
        return regions::find(board);
    }
    let light = puzzle.as_light();
    let at_peace = Some(puzzle).filter(|it| it.forbids_attacks());
    (light.and_then(no_target))
        .or_else(|| drawn_attack(at_peace?))
        .or_else(|| too_few_squares(puzzle))
        .or_else(|| too_few_lines(at_peace?))
        .or_else(|| too_many_of_a_kind(at_peace?, budget))
        .or_else(|| dark_for_good(light?))
        .or_else(|| nothing_to_place(puzzle).filter(|_| light.is_none()))
        .or_else(|| too_few_men(puzzle, budget))
        .or_else(|| one_rule_too_many(puzzle, budget))
}

/// The author's rules and numbered squares, of which dropping any one quickly gives a solution.
fn one_rule_too_many(puzzle: &Puzzle, budget: &Budget) -> Option<Cause> {
    let (rules, budget) = (
        puzzle.rules(),
        budget.clone().with_allowance(10 * ALLOWANCE),
    );
    let is_in_the_way = |&index: &usize| {
        let relaxed = puzzle
            .clone()
            .under(&[&rules[..index], &rules[index + 1..]].concat());
        let found = budget.attempt(ALLOWANCE, |budget| Solver::auto(&relaxed).first(1, budget));
        matches!(found, Ok(Some(found)) if !found.is_empty())
    };
    let added = (puzzle.kind().rules(puzzle).len()..rules.len())
        .rev()
        .take(MOST_RULES_TRIED);
    let culprits = Vec::from_iter(added.filter(is_in_the_way));
    let names = culprits
        .iter()
        .rev()
        .map(|&index| format!("`{}`", puzzle.sentence(rules[index])));
    let why = format!("it would have one without the rule {}", listed(names, "or"));
    let mend = "loosen or remove that rule, or change the pieces";
    (!culprits.is_empty()).then(|| Cause::new(why, mend))
}

fn drawn_attack(puzzle: &Puzzle) -> Option<Cause> {
    let drawn = puzzle.varied(&[Rule::PEACE], &[], None);
    let squares = drawn.faults(&[]).first()?.squares();
    let why = format!("as the board is drawn, {}", reasons(&drawn, &[]).first()?);
    Some(Cause::new(why, "move one of them, or take him off").on(squares))
}

fn too_few_squares(puzzle: &Puzzle) -> Option<Cause> {
    let (men, squares) = (puzzle.pieces().len(), puzzle.free_squares().len());
    let room = counted(squares, "square");
    let why = format!("there are {men} to place, and {room} to stand on");
    (men > squares).then(|| Cause::no_room(why))
}

/// Men who ride along ranks, or files, need one each.
fn too_few_lines(puzzle: &Puzzle) -> Option<Cause> {
    let men = puzzle.drawn().len() + puzzle.pieces().len();
    let shortage = |(step, line): (Step, &str)| {
        let range = Range::Unlimited;
        let riders = puzzle.men_who_ride(Ride { step, range });
        let needed = riders + usize::from(riders < men);
        let lines = puzzle.geometry().lines(step).len();
        let room = match puzzle.geometry().has_walls() {
            true => format!("the walls leave {lines} stretches"),
            false => format!("the board has {lines}"),
        };
        let others = match needed > riders {
            true => " the others need one more,",
            false => "",
        };
        let why = format!("{riders} of them need a {line} each,{others} and {room}");
        (riders > 0 && needed > lines).then(|| Cause::no_room(why))
    };
    [((1, 0), "rank"), ((0, 1), "file")]
        .into_iter()
        .find_map(shortage)
}

fn too_many_of_a_kind(puzzle: &Puzzle, budget: &Budget) -> Option<Cause> {
    puzzle.army().in_use().iter().find_map(|&piece| {
        let pieces = puzzle.pieces().iter();
        let wanted = pieces.filter(|&&other| other == piece).count();
        // The search has only white men, and a black pawn moves otherwise.
        let (_, most) = (wanted > 0 && piece != Piece::Pawn)
            .then(|| bounds(puzzle, &[Rule::PEACE], Quantity::Most, piece, budget))??;
        let men = puzzle.roster().counted(wanted, piece);
        (most < wanted)
            .then(|| Cause::no_room(format!("it places {men}, and has room for at most {most}")))
    })
}

fn nothing_to_place(puzzle: &Puzzle) -> Option<Cause> {
    let is_fixed = puzzle.pieces().is_empty() && puzzle.open().is_none();
    let why = is_fixed.then(|| reasons(puzzle, &[]).into_iter().next())??;
    let why = format!("there is no man to place, and {why}");
    Some(Cause::new(why, "list the men in `pieces`").on(culprits(puzzle, &[])))
}

/// With one kind of man, the fewest that would do.
fn too_few_men(puzzle: &Puzzle, budget: &Budget) -> Option<Cause> {
    let verb = match puzzle.as_covering().filter(|_| puzzle.open().is_none())?.0 {
        Cover::Lit(_) => "light",
        Cover::Guarded(_) => "guard",
    };
    let pieces = puzzle.pieces();
    let &piece = pieces
        .first()
        .filter(|&first| pieces.iter().all(|piece| piece == first))?;
    let (fewest, _) = bounds(puzzle, puzzle.rules(), Quantity::Fewest, piece, budget)?;
    let men = puzzle.roster().counted(fewest, piece);
    let why = format!("it takes at least {men} to {verb} every target");
    (fewest > pieces.len()).then(|| Cause::new(why, "place more men, or draw fewer targets"))
}

/// What a short search proves of the most or the fewest of `piece` alone, unless no number will do.
fn bounds(
    puzzle: &Puzzle,
    rules: &[Rule],
    quantity: Quantity,
    piece: Piece,
    budget: &Budget,
) -> Option<(usize, usize)> {
    let puzzle = puzzle.varied(rules, &[], Some(Open::white(quantity, piece)));
    let solver = Solver::auto(&puzzle);
    match solver.placed(&budget.clone().with_allowance(ALLOWANCE)) {
        Ok(placed) => placed.map(|placed| (placed, placed)),
        Err(_) => solver.known().map(|known| known.possible.into_inner()),
    }
}

fn no_target(light: &Light) -> Option<Cause> {
    let why = "no target is drawn, and the men may stand only on targets";
    let mend = "draw a `#` on each square that must be lit";
    (light.targets().is_empty() && !light.pieces().is_empty()).then(|| Cause::new(why, mend))
}

/// A target that no man could light, even if he had the best of every other square.
fn dark_for_good(light: &Light) -> Option<Cause> {
    let (geometry, army, marks) = (light.geometry(), light.army(), light.marks());
    let is_drawn = |square| matches!(marks[square], Mark::Man(_));
    let may_be_taken = |square| is_drawn(square) || marks[square] == Mark::Target;

    // For each colour, the squares that it attacks whatever is placed.
    let mut attacked = Grid::filled(light.size(), [false; 2]);
    for &(from, man) in light.drawn() {
        let squares = geometry.attacks(army.movement(man), from, may_be_taken);
        squares.for_each(|square| attacked[square][man.colour as usize] = true);
    }
    let is_placed = |piece: &&Piece| {
        army.pieces().contains(piece) || army.open().is_some_and(|open| open.piece == **piece)
    };
    let kinds = army.in_use().iter().filter(is_placed);
    let targets = light.targets().iter().copied();
    let placed = kinds.flat_map(|piece| targets.clone().map(|target| (target, piece.white())));
    let men = light.drawn().iter().copied().chain(placed);
    let may_shine = |&(square, man): &(Square, Man)| {
        light.black_men().lets_shine(man) && !attacked[square][1 - man.colour as usize]
    };
    let mut may_be_lit = Grid::filled(light.size(), false);
    for (from, man) in men.filter(may_shine) {
        let squares = geometry.attacks(army.movement(man), from, is_drawn);
        squares.for_each(|square| may_be_lit[square] = true);
    }

    let dark: Vec<_> = targets.filter(|&target| !may_be_lit[target]).collect();
    let names = listed(dark.iter().map(Square::to_string), "or");
    let why = format!("nothing can light {names}");
    let mend = "no man lights his own square, so add a target or a man from which light can come, \
                or take the target away";
    (!dark.is_empty()).then(|| Cause::new(why, mend).on(dark))
}

/// `a, b and c`. A long list ends in a count of the rest.
fn listed(names: impl ExactSizeIterator<Item = String>, conjunction: &str) -> String {
    let unnamed = names.len().saturating_sub(MOST_NAMES);
    let more = (unnamed > 0).then(|| format!("{unnamed} more"));
    series(names.take(MOST_NAMES).chain(more), conjunction)
}
