//! A puzzle's pieces and task in words.

use crate::chess::Piece;
use crate::diagnostic::{counted, printable};
use crate::puzzle::{BlackMen, Puzzle};

/// Each kind of piece with its number, in the order in which the kinds first appear.
pub(crate) fn tally(pieces: &[Piece]) -> Vec<(Piece, usize)> {
    let mut tally: Vec<(Piece, usize)> = Vec::new();
    for &piece in pieces {
        match tally.iter_mut().find(|(kind, _)| *kind == piece) {
            Some((_, number)) => *number += 1,
            None => tally.push((piece, 1)),
        }
    }
    tally
}

/// `KRNN`, in the order given. A long run of one piece is counted instead: `1K 12N`.
pub(crate) fn letters(pieces: &[Piece]) -> String {
    const LONGEST_RUN: usize = 8;
    let runs: Vec<_> = pieces.chunk_by(Piece::eq).collect();
    if runs.iter().all(|run| run.len() <= LONGEST_RUN) {
        return pieces.iter().map(|piece| piece.letter()).collect();
    }
    let counts = runs
        .iter()
        .map(|run| format!("{}{}", run.len(), run[0].letter()));
    counts.collect::<Vec<_>>().join(" ")
}

/// `1 king, 1 rook and 2 knights`.
pub(crate) fn piece_list(pieces: &[Piece]) -> String {
    let tally = tally(pieces).into_iter();
    let mut kinds: Vec<_> = tally
        .map(|(piece, number)| counted(number, piece.name()))
        .collect();
    match kinds.pop() {
        None => "no pieces".to_owned(),
        Some(only) if kinds.is_empty() => only,
        Some(last) => format!("{} and {last}", kinds.join(", ")),
    }
}

/// `light, 8x8, with 2 rooks to place on 13 targets`.
pub(crate) fn task(puzzle: &Puzzle) -> String {
    let pieces = piece_list(&puzzle.pieces());
    let mut task = format!(
        "{}, {}, with {pieces} to place",
        puzzle.kind(),
        puzzle.size()
    );
    if let Puzzle::Light(light) = puzzle {
        task += &format!(" on {}", counted(light.targets().len(), "target"));
        if light.black_men() == BlackMen::OnlyBlockAndAttack {
            task += " and no light from black men";
        }
    }
    task
}

/// `text` as the content of an HTML or XML element or attribute.
pub(crate) fn escaped(text: &str) -> String {
    let mut markup = String::with_capacity(text.len());
    for character in printable(text).chars() {
        match character {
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
