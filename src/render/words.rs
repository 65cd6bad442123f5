//! A puzzle's pieces and task in words.

use crate::chess::Piece;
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

fn counted(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
