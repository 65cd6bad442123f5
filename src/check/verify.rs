//! Judges the placements that another solver gives.

use std::collections::HashMap;
use std::sync::Arc;

use serde::Deserialize;

use super::explain;
use crate::chess::{Colour, Grid};
use crate::diagnostic::{Diagnostic, Encoding, Source};
use crate::puzzle::{Kind, Mark, Placed, Puzzle, Solution};
use crate::syntax::{Key, parse_fen, parse_solution};

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    Repeats { line: usize },
    Wrong { reasons: Vec<String> },
}

pub(crate) struct Verifier<'a> {
    puzzle: &'a Puzzle,
    /// The line on which each solution first came.
    seen: HashMap<Solution, usize>,
}

impl<'a> Verifier<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle) -> Self {
        let seen = HashMap::new();
        Self { puzzle, seen }
    }

    pub(crate) fn judge(&mut self, line: usize, text: &str) -> Judgement {
        let solution = match self.read(text) {
            Ok(solution) => solution,
            Err(reasons) => return Judgement::Wrong { reasons },
        };
        if !self.puzzle.faults(solution.men()).is_empty() {
            let reasons = explain::reasons(self.puzzle, solution.men());
            return Judgement::Wrong { reasons };
        }
        match *self.seen.entry(solution).or_insert(line) {
            first if first == line => Judgement::Right,
            first => Judgement::Repeats { line: first },
        }
    }

    pub(crate) fn has_seen(&self, solution: &Solution) -> bool {
        self.seen.contains_key(solution)
    }

    fn read(&self, text: &str) -> Result<Solution, Vec<String>> {
        let text = without_the_key(text);
        if text.is_empty() {
            return Ok(Solution::new(self.puzzle, &[]));
        }
        let men = if text.starts_with('{') {
            men_of_json(text)?
        } else if text.contains('/') {
            self.men_of_fen(text)?
        } else {
            // A FEN of one rank has no slash to tell it by.
            let as_fen = |reasons| self.men_of_fen(text).map_err(|_| reasons);
            match self.placement(text) {
                Ok(solution) => return Ok(solution),
                Err(reasons) => as_fen(reasons)?,
            }
        };
        self.placement(&men)
    }

    fn placement(&self, text: &str) -> Result<Solution, Vec<String>> {
        parse_solution(&source(text), self.puzzle).map_err(messages)
    }

    /// The men that a FEN adds to the drawn ones, as in `Rc4 Rf4`.
    fn men_of_fen(&self, text: &str) -> Result<String, Vec<String>> {
        let marks = parse_fen(&source(text)).map_err(messages)?;
        let (drawn, size) = (self.puzzle.marks(), self.puzzle.size());
        if marks.size() != size {
            return Err(vec![format!("this board is {}, not {size}", marks.size())]);
        }
        let has_colours = self.puzzle.kind() == Kind::Light;
        let man_on = |marks: &Grid<Mark>, square| match marks[square] {
            Mark::Man(man) if has_colours => Some(man),
            Mark::Man(man) => Some(man.piece.white()),
            _ => None,
        };
        let mut men = Vec::new();
        for square in size.squares() {
            match (man_on(&drawn, square), man_on(&marks, square)) {
                (before, after) if before == after => {}
                (None, Some(man)) if man.colour == Colour::White => {
                    men.push(Placed::new(man.piece, square).to_string());
                }
                (None, _) => return Err(vec![format!("the puzzle has no black man on {square}")]),
                (Some(_), _) => return Err(vec![format!("the man drawn on {square} must stay")]),
            }
        }
        Ok(men.join(" "))
    }
}

/// `c4, f4` from `Solution c4, f4`.
fn without_the_key(text: &str) -> &str {
    let key = Key::Solution.name();
    match text.split_at_checked(key.len()) {
        Some((word, rest)) if word.eq_ignore_ascii_case(key) => rest.trim_start_matches([':', ' ']),
        _ => text,
    }
}

/// The men of a line that `solve --format json` prints, as in `Rc4 Rf4`.
fn men_of_json(text: &str) -> Result<String, Vec<String>> {
    #[derive(Deserialize)]
    struct Line {
        men: Vec<Man>,
    }
    #[derive(Deserialize)]
    struct Man {
        piece: char,
        square: String,
    }
    let line: Line = serde_json::from_str(text)
        .map_err(|error| vec![format!("this is not the JSON of a solution: {error}")])?;
    let men = line.men.iter().map(|Man { piece, square }| {
        format!(
            "{}{} ",
            piece.to_ascii_uppercase(),
            square.to_ascii_lowercase()
        )
    });
    Ok(men.collect())
}

fn source(text: &str) -> Arc<Source> {
    Source::new("<stdin>", text.to_owned(), Encoding::Utf8)
}

fn messages(errors: Vec<Diagnostic>) -> Vec<String> {
    errors.into_iter().map(|error| error.message).collect()
}
