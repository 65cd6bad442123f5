//! A board that another solver drew, as its answer to a puzzle.

use std::sync::Arc;

use super::board::{self, Hints};
use super::{Legend, Parsed, parse_value};
use crate::chess::{Grid, Square};
use crate::diagnostic::{Source, Span};
use crate::puzzle::{Mark, Puzzle};

/// Reads all of `source` as the first field of a FEN, with the men of `puzzle`.
pub(crate) fn parse_fen(source: &Arc<Source>, puzzle: &Puzzle) -> Parsed<Grid<Mark>> {
    let picture = parse_value(source, |excerpt, text, faults| {
        let excerpt = excerpt.with_legend(&Legend::of(puzzle.roster()));
        Ok(board::read_fen(&excerpt, text, faults))
    })?;
    Ok(picture.ok_or_else(Vec::new)?.marks)
}

/// Reads all of `source` as a board with the men of `puzzle`: its marks, and where each is.
pub(crate) fn parse_drawing(
    source: &Arc<Source>,
    puzzle: &Puzzle,
) -> Parsed<(Grid<Mark>, Grid<Span>)> {
    let hints = &Hints {
        size: Some(puzzle.size()),
        has_numbers: puzzle.has_numbers(),
        legend: Legend::of(puzzle.roster()),
        ..Hints::default()
    };
    let picture = parse_value(source, |excerpt, text, faults| {
        Ok(board::read(excerpt, text, hints, faults))
    })?;
    let mut picture = picture.ok_or_else(Vec::new)?;
    // In a file these are queens. Here they are the puzzle's man, if it has but one kind.
    if let (&[man], false) = (puzzle.army().men_in_use(), hints.has_numbers) {
        for (square, place) in picture.squares.iter() {
            if matches!(&source.text()[place.range()], "1" | "👑") {
                picture.marks[square] = Mark::Man(man);
            }
        }
    }
    if picture.doubt.is_none() {
        return Ok((picture.marks, picture.squares));
    }
    // A program that numbers its rows from the top still draws the board the right way up.
    let size = picture.marks.size();
    let mut in_text: Vec<Square> = size.squares().collect();
    in_text.sort_by_key(|&square| picture.squares[square].range().start);
    let (mut marks, mut places) = (picture.marks.clone(), picture.squares.clone());
    for (square, drawn) in size.rows().flatten().zip(in_text) {
        (marks[square], places[square]) = (picture.marks[drawn], picture.squares[drawn]);
    }
    Ok((marks, places))
}
