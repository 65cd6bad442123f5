//! How the men of a puzzle move, and what its board does, in words.

use std::collections::BTreeMap;

use crate::chess::{Movement, Piece, Range, Surface};
use crate::diagnostic::series;
use crate::puzzle::{Blocking, Puzzle};

/// A sentence for each thing that a picture of `puzzle` needs said: each fairy man in use, with the
/// piece that it speaks of, and then what is unusual about its board.
pub(crate) fn captions(puzzle: &Puzzle) -> Vec<(Option<Piece>, String)> {
    let roster = puzzle.roster();
    let in_use = puzzle.army().in_use().iter();
    let fairies = in_use.filter(|piece| !piece.is_orthodox());
    let men = fairies.map(|&piece| {
        let (letter, name) = (roster.letter(piece), roster.name(piece));
        let moves = moves(roster.movement(piece.white()));
        (Some(piece), format!("{letter}, the {name}, {moves}."))
    });
    let numbers = "A number says how many men attack its square, which takes no man.";
    let others = [
        board(puzzle),
        puzzle.has_numbers().then(|| numbers.to_owned()),
        (puzzle.blocking() != Blocking::ByMen).then(|| "Attacks pass through men.".to_owned()),
    ];
    men.chain(others.into_iter().flatten().map(|line| (None, line)))
        .collect()
}

pub(super) fn board(puzzle: &Puzzle) -> Option<String> {
    match (puzzle.stars(), puzzle.geometry().surface()) {
        (stars @ 2.., _) => Some(format!(
            "Each rank, file and region has {stars} stars, and no two touch."
        )),
        (_, Surface::Plane) => None,
        (_, Surface::Cylinder) => Some("The left edge is joined to the right.".into()),
        (_, Surface::Torus) => {
            Some("The left edge is joined to the right, and the top to the bottom.".into())
        }
    }
}

/// `slides along ranks and files, or leaps 1 square one way and 2 the other`.
fn moves(movement: &Movement) -> String {
    // By the range, the lines of single steps; and the longer leaps, each once.
    let mut lines: BTreeMap<Range, Vec<String>> = BTreeMap::new();
    let mut leaps = Vec::new();
    let has = |step| movement.rides().iter().any(|ride| ride.step == step);
    for ride in movement.rides() {
        let names: &[&str] = match ride.step {
            (1, 0) => &["ranks", "files"],
            (1, 1) if has((-1, 1)) => &["diagonals"],
            (1, 1) => &["rising diagonals"],
            (long, short) if long > 1 && (0..=long).contains(&short) => {
                leaps.push(leap(short, long, ride.range));
                continue;
            }
            _ => continue,
        };
        let names = names.iter().map(|&name| name.to_owned());
        lines.entry(ride.range).or_default().extend(names);
    }
    let slides = lines.into_iter().rev().map(|(range, names)| {
        let along = series(&names, "and");
        match range {
            Range::LEAP => format!("steps one square along {along}"),
            Range::UpTo(most) => format!("slides up to {most} squares along {along}"),
            Range::Unlimited => format!("slides along {along}"),
        }
    });
    Vec::from_iter(slides.chain(leaps)).join(", or ")
}

fn leap(short: i8, long: i8, range: Range) -> String {
    let leap = match short {
        0 => format!("leaps {long} squares along a rank or file"),
        _ if short == long => format!("leaps {long} squares along a diagonal"),
        _ => format!("leaps {long} squares one way and {short} the other"),
    };
    match range {
        Range::LEAP => leap,
        Range::UpTo(most) => format!("{leap}, up to {most} times in a line"),
        Range::Unlimited => format!("{leap}, any number of times in a line"),
    }
}
