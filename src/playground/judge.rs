//! What a player's men do, and whether they solve the puzzle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::extreme;
use crate::chess::Square;
use crate::diagnostic::counted;
use crate::puzzle::rules::Breach;
use crate::puzzle::{self, Fault, Placed, Puzzle};
use crate::reason::capitalised;
use crate::render;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Position {
    men: BTreeMap<String, char>,
    crosses: Vec<String>,
    /// A square and the letter of a man that a hint has shown cannot stand there.
    ruled_out: Vec<(String, char)>,
}

impl Position {
    pub(super) fn men(&self, puzzle: &Puzzle) -> Vec<Placed> {
        let man = |(square, &letter): (&String, _)| placed(puzzle, square, letter);
        self.men.iter().filter_map(man).collect()
    }

    pub(super) fn crosses(&self) -> Vec<Square> {
        let names = self.crosses.iter();
        names.filter_map(|name| Square::named(name)).collect()
    }

    pub(super) fn ruled_out(&self, puzzle: &Puzzle) -> Vec<Placed> {
        let man = |(square, letter): &(String, _)| placed(puzzle, square, *letter);
        self.ruled_out.iter().filter_map(man).collect()
    }
}

fn placed(puzzle: &Puzzle, square: &str, letter: char) -> Option<Placed> {
    let square = Square::named(square).filter(|&square| puzzle.size().contains(square))?;
    Some(Placed::new(puzzle.roster().piece(letter)?, square))
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Judgement {
    lit: Vec<String>,
    attacked: Vec<String>,
    switched_off: Vec<String>,
    clashes: Vec<String>,
    left: BTreeMap<char, isize>,
    status: String,
    is_lawful: bool,
    is_solved: bool,
}

/// `placed` is the most or the fewest, if the puzzle asks for it and a search has found it.
pub(super) fn judge(puzzle: &Puzzle, position: &Position, placed: Option<usize>) -> Judgement {
    let men = position.men(puzzle);
    let on_board = puzzle::Position::new(puzzle, &men);
    let mut judgement = effects(puzzle, &on_board);
    for (piece, wanted) in render::tally(puzzle.pieces()) {
        let found = men.iter().filter(|man| man.piece == piece).count();
        let left = wanted as isize - found as isize;
        judgement.left.insert(puzzle.roster().letter(piece), left);
    }
    let breaches = on_board.breaches().into_iter();
    let (clashes, bare): (Vec<_>, Vec<_>) = breaches.partition(Breach::is_excess);
    let bare = bare.iter().filter_map(Breach::unreached).count();
    let clashes: Vec<_> = clashes.into_iter().map(Fault::Broken).collect();
    let culprits = clashes.iter().flat_map(Fault::squares);
    judgement.clashes = culprits.map(|square| square.to_string()).collect();

    let faults = puzzle.faults(&men);
    let is_extreme = puzzle.extreme().is_some();
    let shortfall = placed.and_then(|placed| extreme::shortfall(puzzle, &men, placed));
    judgement.is_lawful = faults.is_empty();
    judgement.is_solved =
        judgement.is_lawful && shortfall.is_none() && (placed.is_some() || !is_extreme);
    let is_surplus = |fault: &&Fault| matches!(fault, Fault::WrongNumber { wanted, found, .. } if found > wanted);
    let left: isize = judgement.left.values().sum();
    judgement.status = if judgement.is_solved {
        "✓ Solved!".to_owned()
    } else if let Some(fault) = clashes.first().or(faults.iter().find(is_surplus)) {
        sentence(&fault.describe(puzzle, &men))
    } else if judgement.is_lawful {
        let beaten = shortfall.map(|shortfall| format!(", but {shortfall}"));
        format!("This obeys the rules{}.", beaten.unwrap_or_default())
    } else {
        let to_place = (left > 0).then(|| format!("{left} more to place"));
        let to_reach = (bare > 0).then(|| format!("{} to reach", counted(bare, "square")));
        sentence(&Vec::from_iter(to_place.into_iter().chain(to_reach)).join(", and "))
    };
    judgement
}

fn effects(puzzle: &Puzzle, position: &puzzle::Position<'_>) -> Judgement {
    let names = |is_meant: &dyn Fn(Square) -> bool| {
        let squares = puzzle.size().squares().filter(|&square| is_meant(square));
        squares.map(|square| square.to_string()).collect()
    };
    let is_attacked = |square| !position.attackers(square).is_empty();
    let mut judgement = Judgement::default();
    if puzzle.light_givers().is_some() {
        let lit = position.lit();
        judgement.lit = names(&|square| lit[square]);
        judgement.switched_off = names(&|square| position.switched_off_by(square).is_some());
    } else if puzzle.squares_to_guard().is_some() {
        judgement.lit = names(&|square| is_attacked(square) || position.man_on(square).is_some());
    } else {
        let (crowded, shows_attacks) = (position.crowded_squares(), puzzle.speaks_of_attacks());
        judgement.attacked = names(&|at| crowded[at] || (shows_attacks && is_attacked(at)));
    }
    judgement
}

/// With a capital and a full stop, unless it starts with a square.
fn sentence(clause: &str) -> String {
    match clause.split_once(' ') {
        Some((first, _)) if first.chars().all(|letter| letter.is_ascii_lowercase()) => {
            capitalised(clause) + "."
        }
        _ => format!("{clause}."),
    }
}
