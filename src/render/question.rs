//! What a puzzle asks of a reader, and the rules that the reader must know, as plain text.

use num_traits::One;

use super::{is_lighting_diagram, piece_list};
use crate::diagnostic::counted;
use crate::puzzle::{BlackMen, Independence, Mark, Puzzle};
use crate::syntax::Entry;

/// A heading, and a paragraph that is the same for every puzzle that needs it.
pub(crate) type Rule = (&'static str, &'static str);

const NON_ATTACKING: Rule = (
    "Peaceful placement",
    "Place all the pieces so that no man attacks another, whatever its colour. Men on the board stay \
     where they are, and must be at peace too.",
);
const LIGHT: Rule = (
    "Chess Light",
    "Place all the white pieces on the outlined targets so that every target is lit. A man lights the \
     squares that it attacks, up to and including the first man on each line, but never its own square. \
     A man attacked by one of the other colour lights nothing, though it still blocks and attacks. Men \
     on the board stay where they are, and give light too. White pawns attack up the board and black \
     pawns down.",
);
const DOMINATING: Rule = (
    "Domination",
    "Place all the pieces, on any free squares, so that every outlined target is occupied or attacked. \
     Where none is outlined, every free square is a target. A line ends at the first man. Men on the \
     board stay where they are, and help.",
);
const REGIONS: Rule = (
    "Regions",
    "Place one queen in each rank, each file and each outlined region. No two queens may touch, even at \
     a corner. Long diagonals do not matter. Patches that bear the same name are one region.",
);
const STAR_BATTLE: Rule = (
    "Star Battle",
    "Place the given number of stars in each rank, each file and each outlined region. No two stars may \
     touch, even at a corner. Patches that bear the same name are one region.",
);
const HOLES: Rule = (
    "Holes",
    "A crossed square takes no man, but attacks pass over it.",
);
const WALLS: Rule = (
    "Walls",
    "A bricked square takes no man and stops a line. A leap passes over it.",
);
const JOINED_EDGES: Rule = (
    "Joined edges",
    "A move that leaves the board by a dashed edge comes back by the opposite one. No man attacks its \
     own square.",
);

/// The rule of its kind, and then one for each feature of its board.
pub(crate) fn rules(puzzle: &Puzzle) -> Vec<Rule> {
    let kind = match puzzle {
        Puzzle::NonAttacking(_) => NON_ATTACKING,
        Puzzle::Light(_) => LIGHT,
        Puzzle::Dominating(_) => DOMINATING,
        Puzzle::Regions(regions) if regions.stars() > 1 => STAR_BATTLE,
        Puzzle::Regions(_) => REGIONS,
    };
    let (geometry, marks) = (puzzle.geometry(), puzzle.marks());
    let rules = [
        Some(kind),
        marks.values().contains(&Mark::Hole).then_some(HOLES),
        geometry.has_walls().then_some(WALLS),
        geometry.surface().wraps_files().then_some(JOINED_EDGES),
    ];
    rules.into_iter().flatten().collect()
}

/// Whether the claims make the number of solutions the thing to find.
pub(crate) fn asks_for_a_count(entry: &Entry) -> bool {
    let is_claimed = match &entry.claims.count {
        Some(count) => !count.value.is_one(),
        None => entry.claims.fundamental.is_some(),
    };
    is_claimed && has_men_to_place(&entry.puzzle)
}

/// The task, and the question that the claims of `entry` answer.
pub(crate) fn question(entry: &Entry) -> String {
    let (puzzle, claims) = (&entry.puzzle, &entry.claims);
    let is_extreme = puzzle.extreme().is_some();
    let is_impossible = matches!(&claims.solvable, Some(solvable) if !solvable.value);
    let mut text = task(puzzle);
    let asks = match (is_extreme, asks_for_a_count(entry)) {
        (true, true) => " How many does that come to, and in how many ways",
        (true, false) => " How many does that come to",
        (false, true) => " In how many ways can it be done",
        (false, false) => "",
    };
    if !asks.is_empty() {
        text += asks;
        text += match (&claims.count, &claims.fundamental) {
            (None, Some(_)) => ", if mirror images and rotations count as one?",
            _ => "?",
        };
    } else if has_men_to_place(puzzle) && is_impossible {
        text += " Can it be done?";
    }
    if matches!(puzzle, Puzzle::Light(light) if light.black_men() == BlackMen::OnlyBlockAndAttack) {
        text += " Black men give no light here.";
    }
    text
}

fn has_men_to_place(puzzle: &Puzzle) -> bool {
    !puzzle.pieces().is_empty() || puzzle.open().is_some()
}

fn task(puzzle: &Puzzle) -> String {
    if !has_men_to_place(puzzle) {
        return String::from(match puzzle {
            _ if is_lighting_diagram(puzzle) => "Which squares do these men light?",
            Puzzle::Light(_) => "Is every target lit?",
            Puzzle::Dominating(_) if puzzle.forbids_attacks() => {
                "Are these men at peace, with every target occupied or attacked?"
            }
            Puzzle::Dominating(_) => "Is every target occupied or attacked?",
            Puzzle::NonAttacking(_) | Puzzle::Regions(_) => "Are these men at peace?",
        });
    }
    let pieces = piece_list(puzzle);
    match puzzle {
        Puzzle::NonAttacking(_) => format!("Place {pieces} so that no man attacks another."),
        Puzzle::Light(light) => format!(
            "Place {pieces} to light {}.",
            counted(light.targets().len(), "target")
        ),
        Puzzle::Dominating(board) => {
            let targets = match board.targets_every_square() {
                true => "square",
                false => "target",
            };
            let peace = match board.independence() {
                Independence::Required => ", with no man attacking another",
                Independence::NotRequired => "",
            };
            format!("Place {pieces} to occupy or attack every {targets}{peace}.")
        }
        Puzzle::Regions(regions) => match regions.stars() {
            1 => format!("Place {pieces}, one in each rank, file and region."),
            stars => format!("Place {stars} stars in each rank, file and region."),
        },
    }
}
