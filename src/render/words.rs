//! A puzzle's pieces and task in words.

use crate::chess::{Piece, Roster, Surface};
use crate::diagnostic::{counted, printable, series};
use crate::puzzle::{BlackMen, Blocking, Puzzle, Quantity, Solution, tally};
use crate::syntax::spell;

/// The most rules that one line spells out.
const MOST_RULES: usize = 6;

/// Orthodox men as a piece list: `KRNN`, or `1K 12N`.
pub(crate) fn letters(pieces: &[Piece]) -> String {
    let men = Vec::from_iter(pieces.iter().map(|piece| piece.white()));
    spell(&men, None, &Roster::default())
}

/// `1 king, 1 rook and 2 knights`, or `2 kings and as many rooks as possible`.
pub(crate) fn piece_list(puzzle: &Puzzle) -> String {
    let open = puzzle.open().map(|open| {
        let men = puzzle.counted_open(2, open).replacen("2 ", "", 1);
        match open.quantity {
            Quantity::Most => format!("as many {men} as possible"),
            Quantity::Fewest => format!("as few {men} as possible"),
            Quantity::Any => format!("any number of {men}"),
        }
    });
    let fixed = tally(puzzle.army().men()).into_iter();
    let fixed = fixed.map(|(man, number)| puzzle.counted(number, man));
    match Vec::from_iter(fixed.chain(open)).as_slice() {
        [] => "no pieces".to_owned(),
        kinds => series(kinds, "and"),
    }
}

/// As the `solution` key takes it: its squares, or its men where their order would not tell them apart.
pub(crate) fn solution_text(puzzle: &Puzzle, solution: &Solution) -> String {
    if !puzzle.needs_men_named() {
        return solution.to_string();
    }
    solution_men(puzzle, solution)
}

/// `Ra1 Nb2`.
pub(crate) fn solution_men(puzzle: &Puzzle, solution: &Solution) -> String {
    let men = solution.men().iter();
    Vec::from_iter(men.map(|man| man.written(puzzle.roster()))).join(" ")
}

/// `light, 8x8, with 2 rooks to place on 13 targets`.
pub(crate) fn task(puzzle: &Puzzle) -> String {
    let board = match puzzle.geometry().surface() {
        Surface::Plane => puzzle.size().to_string(),
        surface => format!("{} {surface}", puzzle.size()),
    };
    let (kind, pieces) = (puzzle.kind(), piece_list(puzzle));
    let mut task = format!("{kind}, {board}, with {pieces} to place");
    if puzzle.light_givers().is_some() {
        task += &format!(" on {}", counted(puzzle.targets().len(), "target"));
    }
    if puzzle.black_men() == BlackMen::OnlyBlockAndAttack {
        task += " and no light from black men";
    }
    if let Some(squares) = puzzle.squares_to_guard() {
        task += &format!(" to guard {}", counted(squares.len(), "square"));
        if puzzle.forbids_attacks() {
            task += ", none attacking another";
        }
    }
    if puzzle.stars() > 1 {
        task += &format!(", {} in each rank, file and region", puzzle.stars());
    }
    if puzzle.has_numbers() {
        task += ", among numbered squares";
    }
    if puzzle.blocking() != Blocking::ByMen {
        task += ", no man blocking";
    }
    let stated = puzzle.stated_rules();
    let rules = stated
        .iter()
        .take(MOST_RULES)
        .map(|&rule| puzzle.sentence(rule));
    let more = (stated.len() > MOST_RULES).then(|| counted(stated.len() - MOST_RULES, "more rule"));
    if !stated.is_empty() {
        task += &format!(", where {}", series(rules.chain(more), "and"));
    }
    task
}

pub(crate) fn wrapped(sentence: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= columns => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// `text` as the content of an HTML or XML element or attribute.
pub(crate) fn escaped(text: &str) -> String {
    let mut markup = String::with_capacity(text.len());
    // In parts, since markup has an escape of its own for the bracket that a CI log would obey.
    let parts = Vec::from_iter(text.split('[').map(printable));
    for character in parts.join("[").chars() {
        match character {
            '[' if markup.ends_with("##") => markup += "&#91;",
            '&' => markup += "&amp;",
            '<' => markup += "&lt;",
            '>' => markup += "&gt;",
            '"' => markup += "&quot;",
            '\'' => markup += "&#39;",
            other => markup.push(other),
        }
    }
    markup
}
