//! Judges the placements that another solver gives.

use std::collections::HashMap;

use super::explain;
use crate::diagnostic::{Encoding, Source};
use crate::puzzle::{Puzzle, Solution};
use crate::syntax::parse_solution;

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
        if text.is_empty() {
            return Ok(Solution::new(self.puzzle, &[]));
        }
        let source = Source::new("<stdin>", text.to_owned(), Encoding::Utf8);
        parse_solution(&source, self.puzzle)
            .map_err(|errors| errors.into_iter().map(|error| error.message).collect())
    }
}
