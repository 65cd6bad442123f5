//! What a player's men do, and whether they solve the puzzle.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::chess::{Piece, Square};
use crate::diagnostic::counted;
use crate::puzzle::rules::Breach;
use crate::puzzle::{self, Fault, Placed, Puzzle, Quantity, Rule, tally};
use crate::reason::capitalised;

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
    Some(Placed::of(puzzle.roster().man(letter)?, square))
}

pub(super) fn spelt(puzzle: &Puzzle, man: &Placed) -> (String, char) {
    let letter = puzzle.roster().man_letter(man.man());
    (man.square.to_string(), letter)
}

pub(super) fn by_square(puzzle: &Puzzle, men: &[Placed]) -> BTreeMap<String, char> {
    men.iter().map(|man| spelt(puzzle, man)).collect()
}

pub(super) fn names(squares: impl IntoIterator<Item = Square>) -> Value {
    squares.into_iter().map(|at| at.to_string()).collect()
}

/// `placed` is the most or the fewest, if the puzzle asks for it and a search has found it.
pub(super) fn judge(puzzle: &Puzzle, position: &Position, placed: Option<usize>) -> Value {
    let men = position.men(puzzle);
    let on_board = puzzle::Position::new(puzzle, &men);
    let left = BTreeMap::from_iter(tally(puzzle.army().men()).iter().map(|&(kind, wanted)| {
        let found = men.iter().filter(|man| man.man() == kind).count();
        let left = wanted as isize - found as isize;
        (puzzle.roster().man_letter(kind), left)
    }));
    // An excess that none of the player's men has a part in is no move's fault.
    let is_placed = |square: &Square| men.iter().any(|man| man.square == *square);
    let breaches = on_board.breaches();
    let mut clashes = breaches.clone();
    clashes.retain(|breach| breach.is_excess() && breach.squares().iter().any(is_placed));
    let rules = |breaches: &[Breach]| {
        let rules = breaches.iter().map(|breach| breach.rule).dedup();
        Vec::from_iter(rules.map(|rule| stated(puzzle, rule)))
    };

    let faults = puzzle.faults(&men);
    let is_best = |open: puzzle::Open| placed == Some(open.number_in(&men));
    let is_solved = faults.is_empty() && !men.is_empty() && puzzle.extreme().is_none_or(is_best);
    let is_surplus = |fault: &&Fault| matches!(fault, Fault::WrongNumber { wanted, found, .. } if found > wanted);
    let clash = clashes.first().cloned().map(Fault::Broken);
    let missing: isize = left.values().sum();
    let bare = breaches.iter().filter_map(Breach::unreached).count();
    let to_place = (missing > 0).then(|| format!("{missing} more to place"));
    let to_reach = (bare > 0).then(|| format!("{} to reach", counted(bare, "square")));
    let to_do = to_place.into_iter().chain(to_reach).join(", and ");
    let say = |fault: &Fault| sentence(puzzle, &fault.describe(puzzle, &men));
    let status = match clash.as_ref().or(faults.iter().find(is_surplus)) {
        _ if is_solved => "✓ Solved!".to_owned(),
        _ if puzzle.army().squads().is_empty() => "This puzzle has nothing to place.".to_owned(),
        Some(fault) => say(fault),
        None if !to_do.is_empty() => sentence(puzzle, &to_do),
        None if let Some(fault) = faults.first() => say(fault),
        // The number itself is for the player to find.
        None => String::from(match puzzle.extreme().map(|open| open.quantity) {
            _ if men.is_empty() => "The empty board obeys the rules. Place a man.",
            Some(Quantity::Most) if placed.is_some() => "This obeys the rules, but more can stand.",
            Some(_) if placed.is_some() => "This obeys the rules, but fewer will do.",
            _ => "This obeys the rules.",
        }),
    };
    json!({
        "effects": effects(puzzle, &on_board),
        "clashes": names(clashes.iter().flat_map(Breach::squares)),
        "culprits": names(clash.iter().flat_map(Fault::squares)),
        "broken": rules(&clashes),
        "unmet": rules(&breaches),
        "left": left,
        "status": status,
        "isLawful": faults.is_empty(),
        "isSolved": is_solved,
    })
}

/// As the player is told it. All the numbered squares make one rule.
pub(super) fn stated(puzzle: &Puzzle, rule: Rule) -> String {
    let mut numbers = (puzzle.marks().iter()).filter_map(|(at, &mark)| Rule::of_mark(at, mark));
    match rule {
        Rule::APART => sentence(puzzle, "no two men touch, even at a corner"),
        _ if numbers.any(|own| own == rule) => {
            "Each numbered square is attacked by that many men.".to_owned()
        }
        _ => sentence(puzzle, &rule.plainly(puzzle)),
    }
}

fn effects(puzzle: &Puzzle, position: &puzzle::Position<'_>) -> Value {
    let all = |test: &dyn Fn(Square) -> bool| names(puzzle.size().squares().filter(|&at| test(at)));
    let is_attacked = |square| !position.attackers(square).is_empty();
    if puzzle.light_givers().is_some() {
        let (lit, is_off) = (position.lit(), |at| position.switched_off_by(at).is_some());
        json!({ "lit": all(&|square| lit[square]), "off": all(&is_off) })
    } else if puzzle.squares_to_guard().is_some() {
        json!({ "lit": all(&|square| is_attacked(square) || position.man_on(square).is_some()) })
    } else {
        let (crowded, shows_attacks) = (position.crowded_squares(), puzzle.speaks_of_attacks());
        json!({ "attacked": all(&|at| crowded[at] || (shows_attacks && is_attacked(at))) })
    }
}

/// With a full stop, and a capital unless it starts with a square. Among regions the men go by their name.
fn sentence(puzzle: &Puzzle, clause: &str) -> String {
    let words = clause.split(' ').map(|word| match word {
        "man" | "star" if puzzle.has_regions() => puzzle.roster().noun(Piece::Queen),
        "men" | "stars" if puzzle.has_regions() => puzzle.roster().plural(Piece::Queen),
        _ => word.to_owned(),
    });
    let mut words = Vec::from_iter(words);
    if Square::named(&words[0]).is_none() {
        words[0] = capitalised(&words[0]);
    }
    words.join(" ") + "."
}
