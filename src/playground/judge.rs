//! What a player's men do, and whether they solve the puzzle.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::check::extreme;
use crate::chess::{Grid, Square};
use crate::diagnostic::counted;
use crate::puzzle::{Fault, Placed, Puzzle};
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
    let mut judgement = effects(puzzle, &men);
    for (piece, wanted) in render::tally(puzzle.pieces()) {
        let found = men.iter().filter(|man| man.piece == piece).count();
        let left = wanted as isize - found as isize;
        judgement.left.insert(puzzle.roster().letter(piece), left);
    }
    let is_unfinished = |fault: &Fault| matches!(fault, Fault::Dark(_) | Fault::Unguarded(_));
    let broken = puzzle.broken_rules(&men).into_iter();
    let (bare, clashes): (Vec<_>, Vec<_>) = broken.partition(is_unfinished);
    let culprits = clashes
        .iter()
        .flat_map(|&fault| fault.squares(puzzle, &men));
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
        sentence(&fault.describe(puzzle))
    } else if judgement.is_lawful {
        let beaten = shortfall.map(|shortfall| format!(", but {shortfall}"));
        format!("This obeys the rules{}.", beaten.unwrap_or_default())
    } else {
        let to_place = (left > 0).then(|| format!("{left} more to place"));
        let to_reach =
            (!bare.is_empty()).then(|| format!("{} to reach", counted(bare.len(), "square")));
        sentence(&Vec::from_iter(to_place.into_iter().chain(to_reach)).join(", and "))
    };
    judgement
}

fn effects(puzzle: &Puzzle, men: &[Placed]) -> Judgement {
    let names = |grid: &Grid<bool>| {
        let found = grid.find_all(|&is| is);
        found.map(|(square, _)| square.to_string()).collect()
    };
    let size = puzzle.size();
    let mut judgement = Judgement::default();
    match puzzle {
        Puzzle::Light(light) => {
            let lighting = light.lighting(men);
            judgement.lit = names(&lighting.lit);
            judgement.switched_off = names(&Grid::from_fn(size, |at| {
                lighting.switched_off_by[at].is_some()
            }));
        }
        Puzzle::Dominating(board) => judgement.lit = names(&board.guarded(men)),
        Puzzle::NonAttacking(board) => judgement.attacked = names(&board.attacked(men)),
        Puzzle::Regions(regions) => judgement.attacked = names(&regions.closed(men)),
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
